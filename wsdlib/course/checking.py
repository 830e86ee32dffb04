"""`check`: try a student's function on a few cases, and recognise the likely mistakes."""

import copy
import tomllib
from collections.abc import Callable, Mapping
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

RIGHT, UNTRIED = "✓ Right.", "Not attempted yet."


@cache
def exercises() -> dict[str, Any]:
    return tomllib.loads((Path(__file__).parent / "exercises.toml").read_text(encoding="utf-8"))


def _argument(value: Any) -> Any:
    """Lists of numbers arrive as arrays, as they do in the lessons."""
    first = value
    while isinstance(first, list) and first:
        first = first[0]
    kind = bool if isinstance(first, bool) else float
    return (
        np.array(value, kind)
        if isinstance(value, list) and isinstance(first, int | float)
        else copy.deepcopy(value)
    )


def _same(got: Any, wanted: Any) -> bool:
    if isinstance(wanted, Mapping):
        return (
            hasattr(got, "keys")
            and set(got.keys()) == set(wanted)
            and all(_same(got[k], v) for k, v in wanted.items())
        )
    if isinstance(wanted, str):
        return isinstance(got, str) and got == wanted
    if isinstance(wanted, list):
        try:
            items = list(got)
        except TypeError:
            return False
        return len(items) == len(wanted) and all(map(_same, items, wanted))
    return isinstance(got, int | float | np.number | np.bool) and bool(
        np.isclose(float(got), wanted, atol=1e-4)
    )


def verdict(function: Callable[..., Any]) -> str:
    name = getattr(function, "__name__", repr(function))
    if name not in exercises():
        raise ValueError(
            f"There is no exercise called {name!r}. Keep the function's name, and write check(name)."
        )
    for number, case in enumerate(exercises()[name]):
        call = f"{name}({', '.join(map(repr, case['given']))})"
        try:
            with np.errstate(all="ignore"):
                got = function(*map(_argument, case["given"]))
        except Exception as error:  # a mistake must not stop Run All
            return f"✗ {call} raised {type(error).__name__}: {error}\n  Hint: {case['hint']}"
        if (got is None or got is ...) and not number:
            return UNTRIED
        if not _same(got, case["wanted"]):
            hint = next(
                (slip["hint"] for slip in case.get("slips", ()) if _same(got, slip["got"])), case["hint"]
            )
            return f"✗ {call} gave\n{got!r}\n  Hint: {hint}"
    return RIGHT


def check(function: Callable[..., Any]) -> None:
    """Say whether an exercise's function is right, and give a hint if it is not. It never raises for a mistake."""
    print(verdict(function))

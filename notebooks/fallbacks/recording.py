"""`recorded`: the real benchmark's results, for a lesson that runs where the benchmark is absent."""

import hashlib
import inspect
import json
import os
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from wsdlib.corpora.downloads import DataUnavailableError
from wsdlib.corpora.files import embedded

from .banners import RECORDED, banner

FOLDER = embedded("notebooks/recordings")
TAPE = "WSDLIB_RECORD_TO"  # names the file to which a kernel adds its results
VERSION = 1
_NOTICE = (
    "The downloaded data is not here, so this cell uses the results of an earlier run of the same code on the "
    "real data. To compute them yourself, run `wsdlib fetch` with a network, and then the lesson again. "
    "`python notebooks/refresh.py` renews the recording."
)


def _encode(value: Any) -> Any:
    if isinstance(value, pd.DataFrame):
        return {"DataFrame": value.to_dict("tight")}
    if isinstance(value, pd.Series):
        return {"Series": [value.to_frame("values"), value.name]}
    if isinstance(value, np.ndarray):
        return {"ndarray": value.tolist()}
    if isinstance(value, np.generic):
        return value.item()
    raise ValueError(f"A {type(value).__name__} cannot be recorded. Return numbers, text, arrays or tables.")


def _decode(stored: dict[str, Any]) -> Any:
    match stored:
        case {"DataFrame": table}:
            return pd.DataFrame.from_dict(table, orient="tight")
        case {"Series": [table, name]}:
            return table["values"].rename(name)
        case {"ndarray": values}:
            return np.array(values)
    return stored


def _as_line(entry: dict[str, Any]) -> str:
    # The last digits of a float differ from one machine to the next.
    plain = json.loads(json.dumps(entry, default=_encode), parse_float=lambda text: round(float(text), 12))
    return json.dumps(plain, ensure_ascii=False) + "\n"


def _result(line: str) -> Any:
    return json.loads(line, object_hook=_decode)["result"]


def _replay(key: dict[str, Any], absence: DataUnavailableError) -> Any:
    start = _as_line(key).removesuffix("}\n")
    for path in [*FOLDER.glob("*.jsonl"), *FOLDER.glob("*/*.jsonl")]:  # a folder serves a release's lessons
        for line in path.read_text("utf-8").split("\n"):
            if line.startswith(start):
                banner(RECORDED, _NOTICE)
                return _result(line)
    raise DataUnavailableError(
        f"{key['call']} needs downloaded data: only the lesson's own code and arguments are recorded. {absence}"
    )


def recorded(function: Callable[..., Any]) -> Callable[..., Any]:
    """Run the function; or if it lacks downloaded data, give its recorded result under a banner that says so."""
    code = hashlib.sha256(inspect.getsource(function).strip().encode()).hexdigest()[:16]
    absence = None  # remembered, as on a bad network each try takes seconds

    @wraps(function)
    def run(*arguments: Any, **named: Any) -> Any:
        nonlocal absence
        given = inspect.signature(function).bind(*arguments, **named).arguments
        call = f"{function.__name__}({json.dumps(given, default=_encode, ensure_ascii=False)[1:-1]})"
        key = {"version": VERSION, "code": code, "call": call}
        if absence:
            return _replay(key, absence)
        try:
            line = _as_line(key | {"result": function(*arguments, **named)})
        except DataUnavailableError as error:
            absence = error
            return _replay(key, absence)
        if tape := os.environ.get(TAPE):
            with Path(tape).open("a", encoding="utf-8") as file:
                file.write(line)
        return _result(line)  # through the same form, so that both ways give the very same value

    return run

"""Finding the package's own files, reading and writing users' files safely, and showing progress."""

import io
import os
import sys
import uuid
import zipfile
import zlib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any, TypeVar

import numpy as np

PathLike = str | os.PathLike[str]
T = TypeVar("T")
_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "gb18030", "big5hkscs", "cp1252"]


def embedded(name: str) -> Path:
    """A path such as `data/senses.tsv`: inside the package in a wheel, beside it in a checkout."""
    package = Path(__file__).parents[1]
    return (package if (package / "data").is_dir() else package.parent) / name


def decoded(binary: IO[bytes], name: object) -> Iterator[str]:
    """The lines of a stream, which is closed at the end."""
    import chardet

    with binary:
        encoding = chardet.detect(binary.read(1 << 20), include_encodings=_ENCODINGS)["encoding"]
        binary.seek(0)
        try:
            with io.TextIOWrapper(binary, encoding or "binary") as text:
                yield from (line.lstrip("\ufeff") for line in text)
        except (UnicodeError, LookupError):
            raise ValueError(f"{name} is cut off, or is not text. Save it again as UTF-8.") from None


def read_lines(path: PathLike) -> Iterator[str]:
    if not Path(path).is_file():
        raise ValueError(f"There is no file {os.fspath(path)}. Check the name and the folder.")
    return decoded(Path(path).open("rb"), path)


def read_text(path: PathLike) -> str:
    return "".join(read_lines(path))


@contextmanager
def replacing(path: PathLike) -> Iterator[IO[bytes]]:
    """Write a file whole or not at all: until the block ends well, an older file stays as it was."""
    path = Path(path)
    if not path.parent.is_dir() or path.is_dir():
        raise ValueError(f"Cannot write {path}. Give the name of a file in a folder that exists.")
    partial = path.with_name(f".{uuid.uuid4().hex}.partial")
    try:
        with partial.open("xb") as file:
            yield file
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def write_text(path: PathLike, text: str, encoding: str = "utf-8") -> Path:
    with replacing(path) as file:
        file.write(text.encode(encoding))
    return Path(path)


def save_arrays(path: PathLike, kind: str, version: int, arrays: Mapping[str, Any]) -> None:
    """Store arrays as a compressed .npz file that names its kind and its format's version."""
    with replacing(path) as file:
        np.savez_compressed(file, kind=kind, version=version, **arrays)


def load_arrays(path: PathLike, kind: str, version: int) -> dict[str, Any]:
    try:
        with Path(path).open("rb") as file, np.lib.npyio.NpzFile(file, allow_pickle=False) as stored:
            arrays = dict(stored)
    except (OSError, ValueError, EOFError, zipfile.BadZipFile, zlib.error) as error:
        raise ValueError(f"{os.fspath(path)} is missing, cut off or not a {kind} file ({error}).") from None
    if str(arrays.get("kind")) != kind:
        raise ValueError(f"{os.fspath(path)} is not a {kind} file.")
    if arrays["version"] > version:
        raise ValueError(
            f"{os.fspath(path)} has format version {arrays['version']}. Upgrade wsdlib to read it."
        )
    return arrays


def pack_words(words: tuple[str, ...]) -> Any:
    return np.frombuffer("".join(word + "\n" for word in words).encode(), np.uint8)


def unpack_words(packed: Any) -> tuple[str, ...]:
    return tuple(packed.tobytes().decode().split("\n")[:-1])


def progress_bar(items: Iterable[T], title: str, shown: bool = True, delay: float = 2) -> Iterable[T]:
    """A bar that appears only once the job proves slow. It uses stdout, as notebooks show stderr in red."""
    if not shown:
        return items
    from tqdm import tqdm

    return tqdm(items, title, file=sys.stdout, delay=delay, leave=False)

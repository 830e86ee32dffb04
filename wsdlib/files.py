"""Finding the package's own files, and reading and writing users' files safely."""

import io
import os
import uuid
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

import numpy as np

from .text import is_garbled

PathLike = str | os.PathLike[str]
_SAMPLE_BYTES = 1 << 20


def embedded(name: str) -> Path:
    """A path such as `data/senses.tsv`: inside the package in a wheel, beside it in a checkout."""
    package = Path(__file__).parent
    return (package if (package / "data").is_dir() else package.parent) / name


def decoded(binary: IO[bytes], name: object) -> Iterator[str]:
    """The lines of a UTF-8, UTF-16 or GBK stream, which is closed at the end."""
    from charset_normalizer import from_bytes

    with binary:
        sample = binary.read(_SAMPLE_BYTES)
        if len(sample) == _SAMPLE_BYTES:
            # A blank at an even offset starts a character in all three encodings.
            blanks = np.flatnonzero(np.frombuffer(sample, np.uint8)[2::2] <= ord(" "))
            sample = sample[: 2 * blanks[-1] + 2] if len(blanks) else sample + binary.read()
        matches = from_bytes(sample, cp_isolation=["utf_8", "utf_16", "gb18030"], threshold=np.inf)
        match = next((m for m in matches if m.encoding != "gb18030" or not is_garbled(str(m))), None)
        unreadable = f"{name} is cut off, or is not text in UTF-8, UTF-16 or GBK. Save it again as UTF-8."
        if match is None or "\0" in str(match):  # as in UTF-16 with no BOM
            raise ValueError(unreadable)
        binary.seek(0)
        try:
            with io.TextIOWrapper(binary, match.encoding) as text:
                for line in text:
                    yield line.lstrip("\ufeff")
        except UnicodeError:
            raise ValueError(unreadable) from None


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

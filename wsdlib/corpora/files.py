"""Finding the package's own files, reading and writing users' files safely, and showing progress."""

import hashlib
import io
import json
import os
import re
import shutil
import sys
import tempfile
import unicodedata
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
_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "gb18030", "big5hkscs", "cp1252"]
# chardet goes by the bulk of a file, and so takes English with a few Chinese words for Windows-1252.
_NOT_WESTERN = re.compile(
    rb"[\x80-\xff]{4}"
    rb"|(?<![A-Za-z])[\xa1-\xff]{2}(?![a-z])"  # two accents or signs outside a word
    rb"|[\xa1-\xa3\xa8][\xa1-\xbf]"  # Chinese punctuation, and pinyin
    rb"|(?<![^,;\t\n])(?![\xc0-\xff][a-z])(?:[\x81-\xfe][\x40-\xfe])+(?![^,;\t\r\n])"  # a whole cell of pairs
)
_COMMON_BIG5 = re.compile(rb"(?:[\0-\x7f]|[\xa1-\xc6][\x40-\x7e\xa1-\xfe])*+.?")
_COMMON_GBK = re.compile(rb"(?:[\0-\x7f]|[\xa1-\xa3\xa8\xb0-\xf7][\xa1-\xfe])*+.?")


def embedded(name: str) -> Path:
    """A path such as `data/senses.tsv`: inside the package in a wheel, beside it in a checkout."""
    package = Path(__file__).parents[1]
    return (package if (package / "data").is_dir() else package.parent) / name


def as_path(path: PathLike) -> Path:
    if not isinstance(path, str | os.PathLike):
        raise ValueError(f"Expected the name of a file or folder, not a {type(path).__name__}.")
    return Path(os.path.expanduser(path))  # noqa: PTH111 (pathlib's fails on a name such as ~notes.csv)


def decoded(binary: IO[bytes], name: object, encoding: str | None = None) -> Iterator[str]:
    """The lines of a stream, which is closed at the end."""
    with binary:
        encoding = encoding or _encoding_of(_sample(binary), name)
        binary.seek(0)
        try:
            with io.TextIOWrapper(binary, encoding) as text:
                yield from (unicodedata.normalize("NFC", line.lstrip("\ufeff")) for line in text)
        except LookupError:
            raise ValueError(f'There is no encoding {encoding!r}. Try "utf-8", "gbk" or "big5".') from None
        except UnicodeError:
            raise ValueError(
                f"{name} is cut off, or is not all in {encoding}. Save it again as UTF-8, or pass encoding=."
            ) from None


def _encoding_of(sample: bytes, name: object) -> str:
    import chardet

    found = chardet.detect(sample, include_encodings=_ENCODINGS)
    if not (encoding := found["encoding"]):
        raise ValueError(f"{name} is not text, but {found['mime_type']}. Unpack it, or save it as UTF-8.")
    if encoding == "Windows-1252" and _NOT_WESTERN.search(sample):
        return (
            "big5hkscs" if _COMMON_BIG5.fullmatch(sample) and not _COMMON_GBK.fullmatch(sample) else "gb18030"
        )
    return encoding


def _sample(binary: IO[bytes]) -> bytes:
    """The start of a stream or, if that is plain ASCII, the first part that tells encodings apart."""
    first = binary.read(1024)
    if first.isascii() and b"\0" not in first:
        first = next((line for line in binary if not line.isascii()), first)
    return first + binary.read(1 << 18)


def existing(path: PathLike) -> Path:
    if not as_path(path).is_file():
        raise ValueError(f"There is no file {os.fspath(path)}. Check the name and the folder.")
    return as_path(path)


def read_lines(path: PathLike, encoding: str | None = None) -> Iterator[str]:
    return decoded(existing(path).open("rb"), path, encoding)


def read_text(path: PathLike, encoding: str | None = None) -> str:
    return "".join(read_lines(path, encoding))


def writable(path: PathLike) -> Path:
    """The file that `open(path, "w")` would write. It fails where that would, but changes nothing."""
    real = as_path(path).resolve()
    if not real.parent.is_dir() or real.is_dir():
        raise ValueError(f"Cannot write {path}. Give the name of a file in a folder that exists.")
    if real.is_file():
        real.open("ab").close()
    return real


@contextmanager
def replacing(path: PathLike) -> Iterator[IO[bytes]]:
    """Write a file whole or not at all: until the block ends well, an older file stays as it was."""
    path = writable(path)
    partial = path.with_name(f".{uuid.uuid4().hex}.partial")
    try:
        with partial.open("xb") as file:
            if path.exists():
                shutil.copymode(path, partial)
            yield file
        if path.exists() and (path.stat().st_nlink > 1 or not path.is_file()):
            path.write_bytes(partial.read_bytes())  # renaming would cut a hard link, or remove a device
        else:
            partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def write_text(path: PathLike, text: str, encoding: str = "utf-8") -> Path:
    with replacing(path) as file:
        file.write(text.encode(encoding))
    return as_path(path)


@contextmanager
def own_files(folder: PathLike, command: str) -> Iterator[Path]:
    """An empty folder to write in. When the block ends well, its files go to `folder`.

    They replace only what `command` wrote there before, and nobody has changed since. Any other file
    of the same name is kept, and a ValueError then names it. What the command no longer writes is removed.
    """
    folder = as_path(folder)
    folder.mkdir(parents=True, exist_ok=True)
    record = writable(folder / f".wsdlib-{command}.json")
    try:
        earlier = json.loads(record.read_bytes())["sha256"]
    except (FileNotFoundError, ValueError, KeyError):
        earlier = {}
    with tempfile.TemporaryDirectory() as scratch:
        yield Path(scratch)
        new = {name: path.read_bytes() for name, path in _files_in(Path(scratch)).items()}
    digests = {name: hashlib.sha256(contents).hexdigest() for name, contents in new.items()}
    kept = []
    for name in sorted(new.keys() | earlier.keys()):
        path = folder / name
        is_ours = path.is_file() and sha256(path) in (earlier.get(name), digests.get(name))
        if name not in new:
            if is_ours and path.resolve().is_relative_to(folder.resolve()):
                path.unlink()
        elif is_ours or not os.path.lexists(path):
            path.parent.mkdir(parents=True, exist_ok=True)
            with replacing(path) as file:
                file.write(new[name])
        else:
            kept.append(name)
            del digests[name]
    write_text(record, json.dumps({"version": 1, "sha256": digests}, indent=1))
    if kept:
        more = f" and {len(kept) - 5} more" * (len(kept) > 5)
        raise ValueError(
            f"Kept {', '.join(kept[:5])}{more} in {folder}: changed since `wsdlib {command}` ran, or not its "
            "own. All else is written. Move the kept files away and run it again, or name another folder."
        )


def _files_in(folder: Path) -> dict[str, Path]:
    return {path.relative_to(folder).as_posix(): path for path in folder.rglob("*") if path.is_file()}


def sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def save_arrays(path: PathLike, kind: str, version: int, arrays: Mapping[str, Any]) -> None:
    """Store arrays as a compressed .npz file that names its kind and its format's version."""
    with replacing(path) as file:
        np.savez_compressed(file, kind=kind, version=version, **arrays)


def load_arrays(path: PathLike, kind: str, version: int) -> dict[str, Any]:
    try:
        with as_path(path).open("rb") as file, np.lib.npyio.NpzFile(file, allow_pickle=False) as stored:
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

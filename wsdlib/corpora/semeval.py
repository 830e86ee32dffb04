"""SemEval-2007 task 5, the paper's benchmark (Jin, Wu and Yu 2007)."""

import io
import tarfile
from functools import cache
from pathlib import Path

from ..downloads import fetch
from ..files import decoded, read_lines
from .corpus import Corpus
from .senseval import apply_key, parse_xml

_FILES = {"train": ("train.tar.bz2",), "test": ("test.tar.bz2", "ChineseLS.test.key")}
_JUNK_LABEL = ("1-1",)  # one training instance has it, and so has no right answer


def load_semeval(split: str = "test") -> Corpus:
    """The 935 "test" or 2,686 "train" instances, downloaded on first use."""
    if split not in tuple(_FILES):
        raise ValueError(f'split must be "test" or "train", not {split!r}.')
    return _read(split, *fetch(*_FILES[split], otherwise="load_practice() needs no download."))


@cache
def _read(split: str, archive: Path, key: Path | None = None) -> Corpus:
    lines = {}
    with tarfile.open(archive, "r|bz2") as tar:  # read in memory: the folder may be read-only
        for member in tar:
            if file := tar.extractfile(member):
                lines[Path(member.name).suffix] = decoded(io.BytesIO(file.read()), member.name)
    name = f"SemEval-2007 task 5, {split}"
    instances = apply_key(
        parse_xml("".join(lines[".xml"]), name), read_lines(key) if key else lines[".key"], name
    )
    return Corpus(
        (item._replace(answers=()) if item.answers == _JUNK_LABEL else item for item in instances), name
    )

"""From bytes to lines of text."""

import io
import re
import unicodedata
from collections.abc import Iterator
from typing import IO

from ..languages.tokens import HAN, simplified

_CHINESE = ("gb18030", "big5hkscs")
_SIGNS = "‘’“”—–…，。、：；！？（）《》é"
_RARE_LETTERS = re.compile("[\u0180-\u07ff\ue000-\uf8ff]{1,4}")
_ACCENT_AS_CHARACTER = re.compile(rf"(?:[A-Za-z]|\d ?)[{HAN}](?![{HAN}])|(?<![{HAN}])[{HAN}][A-Za-z]")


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


def _sample(binary: IO[bytes]) -> bytes:
    """The first stretch that is not plain ASCII, if there is one."""
    blocks = iter(lambda: binary.read(1 << 14), b"")
    return next(
        (block + binary.read(1 << 16) for block in blocks if not block.isascii() or b"\0" in block), b""
    )


def _encoding_of(sample: bytes, name: object) -> str:
    import chardet

    found = chardet.detect(
        sample,
        encoding_era=chardet.EncodingEra.MODERN_WEB,
        exclude_encodings=["utf-16-be"],  # with no BOM, which a small archive can pass for
        prefer_superset=True,
        compat_names=False,
    )
    if not (encoding := found["encoding"]):
        raise ValueError(f"{name} is not text, but {found['mime_type']}. Unpack it, or save it as UTF-8.")
    text, is_unicode = sample.decode(encoding, "ignore"), encoding.startswith("utf")
    if not is_unicode and any(_everyday_share(line, "utf-8") > 0.9 for line in sample.splitlines()):
        return "utf-8"  # with a fault elsewhere, which reading will report
    if found["confidence"] > 0.3 and encoding not in ("cp1252", *_CHINESE) and not _is_stray(text):
        return encoding
    # chardet goes by the bulk of a file, and would garble an English table with Chinese labels.
    shares = {chinese: _everyday_share(sample, chinese) for chinese in _CHINESE}
    if max(shares.values()) > 0.6:
        return max(shares, key=shares.__getitem__)
    if is_unicode or encoding in _CHINESE or text == sample.decode("cp1252", "ignore"):
        return encoding
    raise ValueError(f"Cannot tell whether {name} is in {encoding}. Save it as UTF-8, or pass encoding=.")


def _is_stray(text: str) -> bool:
    """Whether all that is not ASCII is a few rare letters, as when a word in GBK happens to be valid UTF-8."""
    rest = "".join(set(text) - set(map(chr, range(128))))
    return bool(_RARE_LETTERS.fullmatch(rest)) and b"?" in rest.encode("gb2312", "replace")


def _everyday_share(sample: bytes, encoding: str) -> float:
    """How much of what is not ASCII reads as everyday Chinese: GB 2312's characters, once simplified."""
    text = _ACCENT_AS_CHARACTER.sub("\ufffd", simplified(sample.decode(encoding, "replace")))
    rest = [character for character in text if not character.isascii()]
    return sum(c in _SIGNS or c.encode("gb2312", "ignore") >= b"\xb0" for c in rest) / max(1, len(rest))

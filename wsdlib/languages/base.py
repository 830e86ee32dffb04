"""What the method asks of a language, and the one place that decides which language a text is in."""

import re
import unicodedata
from collections.abc import Collection, Iterable, Iterator
from functools import cache, lru_cache
from importlib import import_module
from typing import TYPE_CHECKING, ClassVar

from .tags import common_tag
from .tokens import HAN, Sentence, Token, normalise

if TYPE_CHECKING:
    from ..methods import Method
    from ..senses import Sense, Targets

_MARKS = "".join(c for c in map(chr, range(0x300, 0x2000)) if unicodedata.category(c)[0] == "M")
_LETTER = rf"(?:[^\W_{HAN}]|[{_MARKS}])"  # to `re`, accents and Indic vowels are no part of a word
_EMOJI_TAIL = r"(?:[\ufe0f\U0001f3fb-\U0001f3ff]|\u200d\S)*"
_INVISIBLE = r"\s\x00-\x1f\u200b\ufeff\ud800-\udfff"
_RUN = re.compile(rf"[{HAN}]+|{_LETTER}+(?:(?<=\d)[.,/](?=\d){_LETTER}+)*|[^{_INVISIBLE}]{_EMOJI_TAIL}")
_CHARACTER, _SPELLED_WORD = re.compile(f"[{HAN}]"), re.compile(f"{_LETTER}{{2,}}")
_MODULES = {"zh": "chinese", "en": "english"}


class Language:
    """By itself, this serves any language that puts spaces between its words and for which we have no lexicon."""

    name: ClassVar[str]
    has_spaces: ClassVar[bool] = True
    relations: ClassVar[dict[str, str]] = {"default": "neighbours"}  # what a relation's name means here

    def __init__(self) -> None:
        self.token = lru_cache(maxsize=200_000)(self._token)

    def cut(self, text: str) -> Iterator[Token]:
        """Tokens from raw text of any length."""
        return map(self.token, self.runs(text))

    def runs(self, text: str) -> list[str]:
        """Spelled words, numbers, single signs, and unbroken runs of Chinese characters."""
        return _RUN.findall(text)

    def expose(self, sentence: Sentence, word: str) -> Sentence:
        """The tokens with `word` as one of them, where it stands in several: "hot dog", "e-mail"."""
        parts, tokens = [token.word for token in self.cut(word)], list[Token]()
        for token in sentence:
            tokens.append(token)
            if [token.word for token in tokens[-len(parts) :]] == parts:
                typed = (" " if " " in word else "").join(token.text for token in tokens[-len(parts) :])
                tokens[-len(parts) :] = [Token.of(typed, word, "eng")]
        return tuple(tokens)

    def find(self, sentence: Sentence, words: Collection[str]) -> dict[int, str]:
        """Where these words stand, and which of them stands there."""
        return {at: token.word for at, token in enumerate(sentence) if token.word in words}

    def read(self, sentence: Sentence, words: Collection[str], is_raw: bool) -> Sentence:
        """The tokens as this language's own edges need them, with each of `words` still among them."""
        return sentence

    def tag(self, word: str) -> str:
        """The part of speech of a word on its own."""
        if any(map(str.isalpha, word)):
            return "eng"
        return "m" if any(map(str.isdigit, word)) else "w"

    def ambiguous(self, token: Token) -> tuple["Sense", ...]:
        """The token's senses, if it should be disambiguated without being asked for."""
        return ()

    def senses(self, token: Token) -> tuple["Sense", ...]:
        """The senses of a token that was asked for."""
        raise no_senses(token.word, f"we have no {self.name} lexicon")

    def listed(self, word: str, labels: set[str], pos: str = "") -> tuple["Sense", ...]:
        """The senses among which to score a corpus that uses these labels for the word, if we have them."""
        return ()

    def with_stand_ins(self, sentence: Sentence, targets: "Targets", method: "Method") -> "Targets":
        """The targets with the stand-ins that the method calls for. A bare label is its own definition."""
        from ..senses import defining_words

        return {
            at: tuple(
                s._replace(stand_ins=s.stand_ins or defining_words(s.label, sentence[at].word))
                for s in senses
            )
            for at, senses in targets.items()
        }

    def gloss(self, word: str) -> str:
        """A short English meaning, for a reader who does not know the language."""
        return ""

    def pinyin(self, word: str) -> str:
        return ""

    def in_context(
        self, sentence: Sentence, chosen: "dict[int, Sense] | None" = None
    ) -> tuple[tuple[str, str], ...]:
        """Each token's pinyin and meaning in this sentence, given the senses that were chosen in it."""
        return tuple(("", "") for _ in sentence)

    def _token(self, text: str, tag: str = "") -> Token:
        """A token for one word, tagged as the word alone would be unless a tag is given."""
        word = normalise(text)
        return Token.of(text, word, common_tag(tag, word, not self.has_spaces) if tag else self.tag(word))


def no_senses(word: str, reason: str) -> ValueError:
    return ValueError(
        f"{word} has no senses to choose from: {reason}. Supply them, as in "
        f'senses={{"{word}": {{"one label": ["a stand-in", "another"], "other label": ["a stand-in"]}}}}.'
    )


def language_of(text: object, code: "str | Language | None" = None, words: Iterable[str] = ()) -> Language:
    """The language with this code or, with none, that of the script of the text and of the words sought in it."""
    if isinstance(code, Language):
        return code
    if code is None:
        if not isinstance(text, str):
            items = text if isinstance(text, Iterable) else ()
            text = " ".join(str(item[0] if isinstance(item, tuple) and item else item) for item in items)
        # Chinese text quotes foreign words freely, so a few characters are enough.
        characters = len(_CHARACTER.findall(text, 0, 2000))
        is_mostly = 5 * characters >= len(_SPELLED_WORD.findall(text, 0, 2000))
        code = "zh" if characters and (is_mostly or any(map(_CHARACTER.search, words))) else "en"
    if code not in tuple(_MODULES):
        raise ValueError(f"language must be one of {', '.join(_MODULES)}, not {code!r}.")
    return _load(code)


@cache
def _load(code: str) -> Language:
    """A language's data is loaded only when it is first used."""
    return import_module(f"{__package__}.{_MODULES[code]}").LANGUAGE

"""Chinese: rjieba's cutting, the model-written lexicon, and CC-CEDICT."""

import re
from collections.abc import Iterator
from itertools import chain
from typing import TYPE_CHECKING, ClassVar

from ...senses import Sense, Targets
from ..base import Language, no_senses
from ..tokens import Sentence, Token, has_han
from . import cutting, dictionary, glosses, stand_ins
from .lexicon import everyday_glosses, inventory, lexicon, rough_senses

if TYPE_CHECKING:
    from ...methods import Method

_LETTER = re.compile("[A-Za-zＡ-Ｚａ-ｚ]")


class Chinese(Language):
    name = "Chinese"
    has_spaces = False
    relations: ClassVar[dict[str, str]] = {"default": "companions"}
    gloss = staticmethod(glosses.gloss)
    pinyin = staticmethod(glosses.pinyin)
    in_context = staticmethod(glosses.in_context)

    def cut(self, text: str) -> Iterator[Token]:
        runs = (cutting.cut_run(run) if has_han(run) else [self.token(run)] for run in self.runs(text))
        tokens = chain.from_iterable(runs)
        return cutting.with_lettered_words(tokens) if _LETTER.search(text) else tokens

    def expose(self, sentence: Sentence, word: str) -> Sentence:
        if not has_han(word):
            return super().expose(sentence, word)
        return cutting.cut_out(sentence, word, lambda compound: len(word) == 1 and _is_opaque(compound, word))

    def tag(self, word: str) -> str:
        return cutting.tag_of(word) if has_han(word) else super().tag(word)

    def ambiguous(self, token: Token) -> tuple[Sense, ...]:
        return lexicon().get(token.word, ())

    def senses(self, token: Token) -> tuple[Sense, ...]:
        if senses := lexicon().get(token.word) or rough_senses(token.word):
            return senses
        gloss = self.gloss(token.word)
        raise no_senses(
            token.word, f"CC-CEDICT has only one ({gloss})" if gloss else "it is not in CC-CEDICT"
        )

    def listed(self, word: str, labels: set[str], pos: str = "") -> tuple[Sense, ...]:
        tables = [table[word] for table in (inventory(), lexicon()) if word in table]
        fitting = (senses for senses in tables if labels <= {sense.label for sense in senses})
        return next(fitting, inventory().get(word, ()))

    def with_stand_ins(self, sentence: Sentence, targets: Targets, method: "Method") -> Targets:
        return {at: stand_ins.for_method(senses, sentence, at, method) for at, senses in targets.items()}


def _is_opaque(compound: str, character: str) -> bool:
    """Whether a character has lost its meaning in a name or common word, as 本 (book) has in 日本 (Japan)."""

    def english(word: str) -> set[str]:
        labels = (sense.gloss for sense in lexicon().get(word, ()))
        return set(dictionary.english_words(" ".join([glosses.gloss(word), *labels])))

    is_name = dictionary.is_headword(compound) and glosses.pinyin(compound)[:1].isupper()
    is_common = compound in lexicon() or compound in everyday_glosses()
    return is_name or (is_common and not english(compound) & english(character))


LANGUAGE = Chinese()

"""Chinese: rjieba's cutting, the model-written lexicon, and CC-CEDICT."""

from collections.abc import Iterator
from itertools import chain
from typing import TYPE_CHECKING, ClassVar

from ...relations import neighbour_vectors
from ...relations.words import counts_of
from ...senses import INVENTORY, LEXICON, USER, Sense, Targets, defining_words
from ..base import Language, no_senses
from ..tokens import Sentence, Token, has_han
from . import cutting, dictionary, glosses, mapping
from .lexicon import everyday_glosses, inventory, lexicon, rough_senses

if TYPE_CHECKING:
    from ...methods import Method


class Chinese(Language):
    name = "Chinese"
    has_spaces = False
    relations: ClassVar[dict[str, str]] = {"default": "companions"}
    gloss = staticmethod(glosses.gloss)
    pinyin = staticmethod(glosses.pinyin)
    in_context = staticmethod(glosses.in_context)

    def cut(self, text: str) -> Iterator[Token]:
        runs = (cutting.cut_run(run) if has_han(run) else [self.token(run)] for run in self.runs(text))
        return cutting.with_lettered_words(chain.from_iterable(runs))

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

    def listed(self, word: str, labels: set[str]) -> tuple[Sense, ...]:
        tables = [table[word] for table in (inventory(), lexicon()) if word in table]
        fitting = (senses for senses in tables if labels <= {sense.label for sense in senses})
        return next(fitting, inventory().get(word, ()))

    def with_stand_ins(self, sentence: Sentence, targets: Targets, method: "Method") -> Targets:
        """Chinese stand-ins that the user gave always stay."""
        return {
            at: tuple(self._mapped(sense, sentence, at, senses, method) for sense in senses)
            for at, senses in targets.items()
        }

    def _mapped(
        self, sense: Sense, sentence: Sentence, at: int, rivals: tuple[Sense, ...], method: "Method"
    ) -> Sense:
        word, english = sentence[at].word, sense.label
        if not sense.stand_ins and (has_han(sense.label) or not has_han(word)):
            return sense._replace(stand_ins=defining_words(sense.label, word))
        if sense.source == USER and sense.stand_ins:
            if not has_han(word) or not method.edges(self).language:
                return sense
            if has_han("".join(sense.stand_ins)):
                return _usable(word, sense)
            english = f"{sense.label}; {' '.join(sense.stand_ins)}"  # these edges know only Chinese words
        elif method.stand_ins == "paper":
            context = tuple(token.word for n, token in enumerate(sentence) if token.is_content and n != at)
            labels = tuple(rival.label for rival in rivals)
            counts = counts_of(method.relation)
            found = mapping.paper_stand_ins(word, labels, context, method.likeness, counts)[sense.label]
            return Sense(sense.label, found, sense.source, mapping="stand-in by the paper's mapping")
        elif sense.stand_ins and not (
            method.stand_ins == "automatic" and sense.source in (INVENTORY, LEXICON)
        ):
            return sense
        found = mapping.automatic_stand_ins(word, english)
        mapped = Sense(sense.label, found, sense.source, mapping="automatic stand-ins")
        return _usable(word, mapped) if sense.source == USER else mapped


def _usable(word: str, sense: Sense) -> Sense:
    """A user's sense, in which a stand-in that the embedded edges do not know also stands for its parts."""
    known = neighbour_vectors().index
    parts = (part for item in sense.stand_ins if item not in known for part in defining_words(item, word))
    stand_ins = tuple(dict.fromkeys([*sense.stand_ins, *parts]))
    if not any(item in known for item in stand_ins):
        raise ValueError(
            f"The sense {sense.label!r} of {word} has no stand-in that we know, so it could never win. "
            "Check its spelling, or give it a common Chinese word as a stand-in."
        )
    return sense._replace(stand_ins=stand_ins)


def _is_opaque(compound: str, character: str) -> bool:
    """Whether a character has lost its own meaning in a name or a common word, as 本 (book) has in 日本 (Japan)."""

    def english(word: str) -> set[str]:
        labels = (sense.gloss for sense in lexicon().get(word, ()))
        return set(dictionary.english_words(" ".join([glosses.gloss(word), *labels])))

    is_name = dictionary.is_headword(compound) and glosses.pinyin(compound)[:1].isupper()
    is_common = compound in lexicon() or compound in everyday_glosses()
    return is_name or (is_common and not english(compound) & english(character))


LANGUAGE = Chinese()

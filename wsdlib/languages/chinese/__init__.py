"""Chinese: rjieba's cutting, the model-written inventory, and CC-CEDICT."""

from collections.abc import Iterator
from functools import cache
from typing import TYPE_CHECKING

from ...corpora.files import embedded
from ...corpora.sentences import read_senses
from ...senses import INVENTORY, USER, Sense, Senses, Targets, defining_words, parse_senses
from ..base import Language, no_senses
from ..tokens import Sentence, Token, has_han
from . import cutting, dictionary, mapping, merging

if TYPE_CHECKING:
    from ...methods import Method


@cache
def inventory() -> Senses:
    """The model-written senses in data/senses.tsv."""
    return parse_senses(read_senses(embedded("data/senses.tsv")), INVENTORY)


class Chinese(Language):
    name = "Chinese"
    has_spaces = False
    gloss = staticmethod(dictionary.gloss)
    pinyin = staticmethod(dictionary.pinyin)

    def cut(self, text: str) -> Iterator[Token]:
        for run in self.runs(text):
            yield from cutting.cut_run(run) if has_han(run) else [self.token(run)]

    def expose(self, sentence: Sentence, word: str, inside_words: bool) -> Sentence:
        if not has_han(word):
            return super().expose(sentence, word, inside_words)
        # The segmenter finds ordinary words, and 本 (běn) in 日本 (Japan) is not one.
        is_ordinary = dictionary.is_headword(word) and len(list(self.cut(word))) == 1
        return sentence if is_ordinary and not inside_words else cutting.cut_out(sentence, word)

    def tag(self, word: str) -> str:
        return cutting.tag_of(word) if has_han(word) else super().tag(word)

    def ambiguous(self, token: Token) -> tuple[Sense, ...]:
        return inventory().get(token.word) or merging.common_senses().get(token.word, ()) * token.is_content

    def senses(self, token: Token) -> tuple[Sense, ...]:
        if senses := inventory().get(token.word) or merging.dictionary_senses(token.word):
            return senses
        gloss = self.gloss(token.word)
        raise no_senses(
            token.word, f"CC-CEDICT has only one ({gloss})" if gloss else "it is not in CC-CEDICT"
        )

    def listed(self, word: str, labels: set[str]) -> tuple[Sense, ...]:
        return inventory().get(word, ())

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
            if has_han("".join(sense.stand_ins)) or not has_han(word) or not method.edges(self).language:
                return sense
            english = f"{sense.label}; {' '.join(sense.stand_ins)}"  # these edges know only Chinese words
        elif method.stand_ins == "paper":
            context = tuple(token.word for n, token in enumerate(sentence) if token.is_content and n != at)
            labels = tuple(rival.label for rival in rivals)
            found = mapping.paper_stand_ins(word, labels, context, method.likeness)[sense.label]
            return Sense(sense.label, found, sense.source, mapping="stand-in by the paper's mapping")
        elif sense.stand_ins and not (method.stand_ins == "automatic" and sense.source == INVENTORY):
            return sense
        found = mapping.automatic_stand_ins(word, english)
        return Sense(sense.label, found, sense.source, mapping="automatic stand-ins")


LANGUAGE = Chinese()

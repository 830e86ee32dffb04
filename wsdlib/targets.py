"""Which words of a sentence are to be disambiguated, and among which senses."""

from collections.abc import Iterable
from numbers import Integral

from .dictionary import gloss, is_headword
from .graph import Targets
from .mapping import automatic_stand_ins, common_senses, dictionary_senses, paper_stand_ins
from .methods import SIMILARITIES, Method
from .segmentation import expose, segment
from .senses import INVENTORY, USER, Sense, Senses, inventory
from .text import Sentence, has_han, normalise

Target = str | int | Iterable[str | int] | None


def senses_of(word: str, given: Senses) -> tuple[Sense, ...]:
    """The user's senses, or else the inventory's, or else the dictionary's."""
    senses = given.get(word) or inventory().get(word) or dictionary_senses(word)
    if not senses:
        known = (
            f"CC-CEDICT has only one sense for it ({gloss(word)})"
            if gloss(word)
            else "it is not in CC-CEDICT"
        )
        raise ValueError(
            f"{word} has no senses to choose from: {known}. Supply them, as in "
            f'senses={{"{word}": {{"one label": ["a stand-in", "another"], "other label": ["a stand-in"]}}}}.'
        )
    return senses


def find_targets(sentence: Sentence, target: Target, given: Senses, raw: bool) -> tuple[Sentence, Targets]:
    """The sentence and the senses at each target. In `raw` text, a named word is cut out of its compound."""
    if target is None:
        if raw and given:
            sentence = expose(sentence, filter(is_unusual, given))
            if not targets_among(sentence, given):
                sentence = expose(sentence, given)
        return sentence, targets_among(sentence, given)
    wanted = listed_targets(target)
    words = [normalise(item) for item in wanted if isinstance(item, str)]
    if raw and len(words) == len(wanted):  # cutting again would move the tokens that an index counts
        sentence = expose(sentence, words)
    positions = sorted({position for item in wanted for position in _positions(sentence, item)})
    return sentence, {position: senses_of(sentence[position].word, given) for position in positions}


def listed_targets(target: Target) -> list[object]:
    return [target] if isinstance(target, str) or not isinstance(target, Iterable) else list(target)


def is_unusual(word: str) -> bool:
    """Whether the segmenter could miss the word. It finds ordinary words, and 本 (běn) in 日本 (Japan) is not one."""
    return len(list(segment(word))) > 1 or (has_han(word) and not is_headword(word))


def targets_among(sentence: Sentence, given: Senses) -> Targets:
    """The tokens that have given senses or, if none are given, every ambiguous word."""
    if given:
        return {position: given[token.word] for position, token in enumerate(sentence) if token.word in given}
    listed, common = inventory(), common_senses()
    return {
        position: senses
        for position, token in enumerate(sentence)
        if (senses := listed.get(token.word) or (token.is_content and common.get(token.word)))
    }


def _positions(sentence: Sentence, target: object) -> list[int]:
    shown = " ".join(token.text for token in sentence[:60])
    if isinstance(target, str):
        if found := [position for position, token in enumerate(sentence) if token.word == normalise(target)]:
            return found
        raise ValueError(f"The target {target!r} is not among the sentence's words: {shown}")
    if not isinstance(target, Integral) or isinstance(target, bool):
        raise ValueError(f"A target is a word or a token's index, not {target!r}.")
    if not -len(sentence) <= int(target) < len(sentence):
        raise ValueError(
            f"The target index {target} is outside the sentence's {len(sentence)} tokens: {shown}"
        )
    return [int(target) % len(sentence)]


def with_stand_ins(sentence: Sentence, targets: Targets, method: Method) -> Targets:
    """The targets with the stand-ins that the method calls for. Chinese ones that the user gave always stay."""
    mapped = dict(targets)
    for position, senses in targets.items():
        word = sentence[position].word
        if not has_han(word):
            _check_language(word, senses, method)
        elif method.stand_ins == "paper":
            context = tuple(t.word for at, t in enumerate(sentence) if t.is_content and at != position)
            mapped[position] = tuple(_by_the_paper(word, sense, senses, context, method) for sense in senses)
        else:
            mapped[position] = tuple(_by_gloss(word, sense, method) for sense in senses)
    return mapped


def _check_language(word: str, senses: tuple[Sense, ...], method: Method) -> None:
    chinese_only = isinstance(method.relation, str) and method.relation != "lesk"
    if chinese_only and not any(has_han("".join(sense.stand_ins)) for sense in senses):
        raise ValueError(
            f"The relation {method.relation!r} knows only Chinese, so it cannot tell the senses of {word} apart. "
            'Count a corpus in your language: Method(relation=relations.PPMI(count_file("corpus.txt"))).'
        )


def _by_the_paper(
    word: str, sense: Sense, rivals: tuple[Sense, ...], context: tuple[str, ...], method: Method
) -> Sense:
    if sense.source == USER and sense.stand_ins:
        return _by_gloss(word, sense, method)
    labels = tuple(rival.label for rival in rivals)
    found = paper_stand_ins(word, labels, context, SIMILARITIES[method.similarity])[sense.label]
    return Sense(sense.label, found, f"{sense.source}; stand-in by the paper's mapping")


def _by_gloss(word: str, sense: Sense, method: Method) -> Sense:
    if not sense.stand_ins or (method.stand_ins == "automatic" and sense.source == INVENTORY):
        english = sense.label
    elif sense.source == USER and isinstance(method.relation, str) and not has_han("".join(sense.stand_ins)):
        # An English definition: the embedded edges know only Chinese words.
        english = f"{sense.label}; {' '.join(sense.stand_ins)}"
    else:
        return sense
    return Sense(sense.label, automatic_stand_ins(word, english), f"{sense.source}; automatic stand-ins")

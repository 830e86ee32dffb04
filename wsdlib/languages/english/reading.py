"""From plain tokens to English words: contractions, multi-word entries, names, and verbs with particles."""

from collections.abc import Collection, Iterator
from functools import cache, lru_cache
from itertools import pairwise

from ...corpora.files import embedded, read_lines
from ...records import Sentence, Token
from ..tags import ENGLISH_FUNCTION_WORDS
from .wordnet import VERB, wordnet

NAME = "nz"  # the tag of a name


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


ARTICLES = _words("a an the my your his her its our their every whose no")
_OBJECTS = ARTICLES | _words("each another any some this that these those me you him us them it")
_PARTICLES = _words("up down out off on in over away back through around along apart aside forward together")
_PREPOSITIONS = _words("about after as at by for from into of to upon with")
_ALSO_PREPOSITIONS = _words("in on over through around along")
_NEVER_JOINED = _PREPOSITIONS | {"and"}  # as an entry's second and last word
LOOSE_ENDS = _NEVER_JOINED | _ALSO_PREPOSITIONS | {"it"}  # they follow many words by chance
_CLITICS = _words("'s 've 'm 're 'll 'd")
FUNCTION_WORDS = ENGLISH_FUNCTION_WORDS.union(
    _OBJECTS,
    _CLITICS,
    _words(
        "n't during without please having just either e g etc especially usually something someone may cannot"
    ),
    _words("itself himself herself themselves"),
)
_ALSO_NOUNS = _words("can will might")
_JOINERS = _words("- ' . / _")  # the only signs within an entry
_LONGEST_ENTRY = 6  # tokens
_LONGEST_OBJECT = 3  # tokens between a verb and its particle


@lru_cache(maxsize=200_000)
def has_content(word: str) -> bool:
    return word not in FUNCTION_WORDS and any(map(str.isalpha, word))


def known_words(sentence: Sentence) -> list[bool]:
    """Whether each word is English. Short ones are left out, since WordNet has nearly any as an abbreviation."""
    words = [t.word for t in sentence if t.word.isalpha() and (len(t.word) > 3 or t.word in ("the", "and"))]
    return [word in FUNCTION_WORDS or bool(wordnet().readings(word)) for word in words]


def joined(sentence: Sentence, alone: Collection[int] = ()) -> Iterator[Token]:
    """The tokens, with each contraction and multi-word entry as one. Those at the positions `alone` join no entry."""
    at = 0
    while at < len(sentence):
        rest = sentence[at : at + _LONGEST_ENTRY]
        free = min([len(rest), *[position - at for position in alone if position >= at]])
        size, word = _contraction(rest) or _entry(rest[:free]) or (1, "")
        if size == 1:
            yield rest[0]
        else:
            yield Token(_spelled(rest[:size], "text"), word, "eng", True, rest[0].start, rest[size - 1].end)
        at += size


def _contraction(tokens: Sentence) -> tuple[int, str] | None:
    words = [token.word for token in tokens[:3]]
    if words[1:] == ["'", "t"] and words[0].endswith("n"):
        return 3, "not"
    return (2, "".join(words[:2])) if words[0] == "'" and "".join(words[:2]) in _CLITICS else None


def _entry(tokens: Sentence) -> tuple[int, str] | None:
    """The size and spelling of the longest entry that the tokens begin with."""
    if len(tokens) < 2 or not (has_content(tokens[0].word) or tokens[1].word in _JOINERS):
        return None  # "at home" is seldom the reception
    seconds = _second_words(tokens[0].word)
    if not (seconds and (tokens[1].word[:2] in seconds or tokens[1].word in _JOINERS)):
        return None
    for size in range(len(tokens), 1, -1):
        word = _spelled(tokens[:size], "word").replace("_", " ")
        # One stop would end the sentence: "she was ill." is not about Illinois. A preposition stays, as evidence.
        if word.count(".") != 1 and (rest := word.partition(" ")[2]) not in _NEVER_JOINED:
            for spelling in filter(wordnet().readings, (word, word.replace("-", " "))):
                if rest not in _ALSO_PREPOSITIONS or len(wordnet().candidates(spelling)) > 1:  # not "live in"
                    return size, spelling
    return None


def _spelled(tokens: Sentence, field: str) -> str:
    """With a space wherever the text has one, so that a dash is no hyphen."""
    gaps = ["", *(" " if after.start > before.end else "" for before, after in pairwise(tokens))]
    return "".join(gap + getattr(token, field) for gap, token in zip(gaps, tokens, strict=True))


@lru_cache(maxsize=200_000)
def _second_words(word: str) -> tuple[str, ...]:
    """How the second words of the entries that open with this word begin. It spares most tokens a search."""
    stems = {stem for stem, _ in wordnet().forms(word)}
    rests = (entry[len(stem) :] for stem in stems for entry in wordnet().opening_with(stem))
    return tuple({rest.lstrip(" '.-")[:2] for rest in rests})


def classed(sentence: Sentence) -> Iterator[Token]:
    """The tokens that came with no tag, each as a function word, a name, a verb with its particle, or as it was."""
    words = ["", *(token.word for token in sentence), ""]
    has_small_letters = any(token.text.islower() and has_content(token.word) for token in sentence)
    particle = None  # the position of the last verb's
    for at, token in enumerate(sentence):
        before, after = words[at], words[at + 2]
        if token.tag != "eng":
            yield token
        elif not has_content(token.word) or after == "n't" or at == particle:  # the ca of ca n't
            yield token._replace(is_content=token.word in _ALSO_NOUNS and before in ARTICLES)
        elif token.text.istitle() and _is_name(token.word, before, after, has_small_letters):
            yield token._replace(tag=NAME)
        elif before not in ARTICLES and (entry := _with_particle(token.word, words[at + 2 :])):
            particle = words.index(entry.rpartition(" ")[2], at + 2) - 1
            yield token._replace(word=entry)
        else:
            yield token


def _is_name(word: str, before: str, after: str, has_small_letters: bool) -> bool:
    """A capital shows a name, except in a title and at the start of a sentence: "Mark the page" has no name."""
    if has_small_letters and (before[-1:].isalnum() or before == ","):
        return True
    return word in _names() and after not in _OBJECTS


@cache
def _names() -> frozenset[str]:
    lines = read_lines(embedded("data/english_names.txt"), "utf-8")
    return _words(" ".join(line for line in lines if line[0] != "#"))


def _with_particle(verb: str, following: list[str]) -> str:
    """The entry "turned down", for "turned the offer down". Only next to its verb may it be a preposition."""
    for gap, (word, after) in enumerate(pairwise(following[: _LONGEST_OBJECT + 2])):
        has_object = after in _OBJECTS or (has_content(after) and following[:gap] not in (["it"], ["them"]))
        if (word in _PARTICLES and not (gap and has_object)) or (not gap and word in _PREPOSITIONS):
            entry = f"{verb} {word}"
            return entry if any(pos == VERB or not gap for _, pos in wordnet().readings(entry)) else ""
        if not (word in _OBJECTS or has_content(word)):
            break
    return ""

"""Where an English word's senses come from: the model-written lexicon, or else WordNet."""

from dataclasses import dataclass
from functools import cache, lru_cache
from math import sqrt

from ..corpora.files import embedded
from ..languages.english.hints import CLASSES, pos_odds
from ..languages.english.reading import LOOSE_ENDS, NAME
from ..languages.english.wordnet import LETTERS, VERB, folded, wordnet
from ..records import LEXICON, WORDNET, Sense, Sentence, Token
from ..senses import PRIOR_POWER, defining_words
from .base import Inventory, Needs, no_senses
from .tables import SenseTable
from .wordnet_senses import COUNT_POWER, described, spellings

# Chosen on the development sets
_ONE_FORM = 0.3  # the share of a lemma's uses that one of its inflected forms has
_VERB_ALONE = 0.7  # the odds that "looked at" is only "looked", and no entry of its own
_RARE_ENTRY = 0.1  # the odds of such a pair, as an entry outside the lexicon
_SAME_FORM = 1.8  # the odds of a sense whose examples all have the form that was typed
_NAME_ODDS = 100_000  # of a name's senses, where a word is written as a name
_ANY_NAME = Sense("a name", ("name",), 30, source=LEXICON)  # likelier than its famous bearers in WordNet
_FINE_POWER = 0.8  # a fine sense's frequency is its count times its lexicon sense's frequency, to this power
_FIRST_KEY = 4  # the odds of the most typical fine sense
_UNLISTED = 5.0  # the frequency of a fine sense that the lexicon leaves out


@cache
def lexicon() -> SenseTable:
    return SenseTable(embedded("data/english_lexicon.tsv"), LEXICON, "utf-8")


@dataclass(frozen=True)
class EnglishInventory(Inventory):
    uses_lexicon: bool = True

    def ambiguous(self, token: Token) -> tuple[Sense, ...]:
        found = _offered(token.word, self.uses_lexicon) if token.is_content and token.tag != NAME else ()
        return found if len(found) > 1 else ()

    def senses(self, token: Token) -> tuple[Sense, ...]:
        known, common = wordnet(), _offered(token.word, self.uses_lexicon)
        if not (common or known.readings(token.word)):
            raise no_senses(token.word, "it is not in WordNet 3.0")
        candidates = known.candidates(token.word)
        names = described(tuple(candidates[known.is_name[candidates]].tolist()))
        if names and (token.tag == NAME or not common):
            likely = (name._replace(frequency=_NAME_ODDS * name.frequency) for name in (_ANY_NAME, *names))
            return _merged([*likely, *common])
        return common or described(tuple(candidates.tolist()))

    def listed(self, word: str, labels: set[str], pos: str = "") -> tuple[Sense, ...]:
        """WordNet's senses, if the labels are their keys; or the lexicon's, if the labels are theirs."""
        if not any("%" in label for label in labels):
            own = _offered(word, self.uses_lexicon)
            return own if labels and labels <= {sense.label for sense in own} else ()
        numbers = wordnet().senses(folded(word), LETTERS.index(pos.replace("j", "a")) if pos else None)
        return described(tuple(numbers))

    def prepared(
        self, senses: tuple[Sense, ...], sentence: Sentence, at: int, needs: Needs
    ) -> tuple[Sense, ...]:
        """The prior depends on the place: on the likely part of speech there, and on the word's form."""
        token = sentence[at]
        if reads_companions := needs.relation.reads_companions:  # then a key can replace the stand-ins
            senses = tuple([_with_company(sense) if sense.source == WORDNET else sense for sense in senses])
        senses = tuple([s if s.keys and reads_companions else _with_stand_ins(s, token.word) for s in senses])
        if not any(sense.pos in CLASSES for sense in senses):
            return senses
        odds, typed = dict(zip(CLASSES, pos_odds(sentence, at).tolist(), strict=True)), token.text.lower()
        power = PRIOR_POWER if reads_companions else COUNT_POWER
        mark = "~" if wordnet().base(typed) == typed else f"[{typed}]"
        fits = [sqrt(odds.get(s.pos, 1) * _form_odds(s.examples, mark)) * s.frequency**power for s in senses]
        best = max(fits)
        return tuple([Sense._make((*s[:-1], fit / best)) for s, fit in zip(senses, fits, strict=True)])


def _with_stand_ins(sense: Sense, word: str) -> Sense:
    """A bare label is its own definition."""
    return sense._replace(stand_ins=sense.stand_ins or defining_words(sense.definition or sense.label, word))


def _form_odds(examples: tuple[str, ...], mark: str) -> float:
    """Some senses keep to one form, as "goods" does. `mark` is how an example shows the typed form."""
    return _SAME_FORM ** (sum([mark in example for example in examples]) / max(len(examples), 1))


@lru_cache(maxsize=50_000)
def _with_company(sense: Sense) -> Sense:
    """One of WordNet's fine senses, with the companions and a part of the frequency of the sense that covers it."""
    listed = lexicon().get(folded(sense.key.partition("%")[0]), ())
    if not listed or wordnet().is_name[wordnet().number(sense.key)]:
        return sense
    cover = next((own for own in listed if sense.key in own.keys), Sense("", frequency=_UNLISTED))
    frequency = (cover.frequency * sense.frequency) ** _FINE_POWER
    frequency *= _FIRST_KEY if sense.key == cover.key else 1
    sense = sense._replace(companions=cover.companions, examples=cover.examples)
    return sense._replace(frequency=frequency, source=LEXICON)


@lru_cache(maxsize=20_000)
def _offered(word: str, uses_lexicon: bool) -> tuple[Sense, ...]:
    """The senses of every reading, so that no error about the part of speech can remove the right one."""
    found = []
    for spelling, odds in zip(spellings(word), (_entry_odds(word), _VERB_ALONE), strict=False):
        pairs = [p for form in wordnet().forms(spelling) for p in _of_form(spelling, *form, uses_lexicon)]
        total = sum(count for _, count in pairs)
        found += [
            sense._replace(frequency=float(f"{100 * odds * count / total:.3g}")) for sense, count in pairs
        ]
    return _merged(found)


def _entry_odds(word: str) -> float:
    """A pair such as "works at" or "bought it" is seldom meant as one entry, unless the lexicon has it."""
    listed = (lemma in lexicon() for lemma, _ in wordnet().forms(word))
    return _RARE_ENTRY if word.rpartition(" ")[2] in LOOSE_ENDS and not any(listed) else 1


def _of_form(word: str, lemma: str, pos: int, uses_lexicon: bool) -> list[tuple[Sense, float]]:
    """Each sense with a frequency on the scale of WordNet's counts, so that different lemmas can be compared."""
    known, share = wordnet(), 1 if lemma == word else _ONE_FORM
    if listed := uses_lexicon and lexicon().get(lemma):
        classes = (CLASSES[pos], CLASSES[-1]) if pos == VERB else (CLASSES[pos],)
        senses = [_defined(sense, lemma) for sense in listed if sense.pos in classes]
        share *= (1 + sum(known.weight((lemma, own)) for own in range(len(LETTERS)))) / 100
    else:
        usual = [n for n in known.senses(lemma, pos) if not (known.is_name[n] or known.is_offensive[n])]
        senses = list(described(tuple(usual)))
    return [(sense, sense.frequency * share) for sense in senses]


def _defined(sense: Sense, lemma: str) -> Sense:
    """With the definition of its most typical WordNet sense or, if WordNet lacks it, with its label as that."""
    if not sense.key:
        return _with_stand_ins(sense._replace(definition=sense.definition or sense.label), lemma)
    typical = wordnet().definitions[wordnet().synset[wordnet().number(sense.key)]]
    return sense._replace(definition=sense.definition or typical)


def _merged(senses: list[Sense]) -> tuple[Sense, ...]:
    """Two lemmas may share a sense, as "fill" and "fill in" do. As rivals, its copies would split the votes."""
    labelled: dict[str, Sense] = {}
    for sense in senses:
        if first := labelled.get(sense.label):
            main, other = sorted([first, sense], key=lambda own: -own.frequency)
            keys = tuple(dict.fromkeys(main.keys + other.keys))
            sense = main._replace(keys=keys, frequency=main.frequency + other.frequency)
        labelled[sense.label] = sense
    return tuple(labelled.values())

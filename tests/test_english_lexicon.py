"""The model-written English lexicon against WordNet, and everyday words as people type them."""

import re
from collections import Counter

import pytest

import wsdlib
from wsdlib import disambiguate, english
from wsdlib.inventory.english import lexicon
from wsdlib.languages.english.hints import CLASSES
from wsdlib.languages.english.wordnet import wordnet
from wsdlib.relations.company import MARK


def senses():
    return [(word, sense) for word in lexicon() for sense in lexicon()[word]]


def answers(text, target=None):
    return {choice.word: choice.best for choice in disambiguate(text, target).choices}


def test_it_covers_the_common_words_and_phrasal_verbs():
    assert sum(len(lexicon()[word]) > 1 for word in lexicon()) >= 3000
    assert {"give up", "turn down", "take off", "look after"} <= set(lexicon())
    assert any(not sense.key for sense in lexicon()["stream"])  # WordNet has no streaming of video


def test_every_sense_is_complete():
    def is_complete(sense):
        has_examples = len(sense.examples) >= 2 and all(map(MARK.search, sense.examples))
        is_described = len(sense.label) <= 45 and sense.pos in CLASSES and 1 <= sense.frequency <= 100
        return has_examples and is_described and len(set(sense.companions)) == len(sense.companions) >= 6

    assert not [(word, sense.label) for word, sense in senses() if not is_complete(sense)]


def test_every_key_is_the_words_own_stands_once_and_is_not_offensive():
    keys = [(word, key) for word, sense in senses() for key in sense.keys]
    assert not [key for word, key in keys if key.partition("%")[0].replace("_", " ") != word]
    assert not [key for key, count in Counter(keys).items() if count > 1]
    assert not [key for _, key in keys if wordnet().is_offensive[wordnet().number(key)]]


@pytest.mark.parametrize(
    ("text", "word", "key"),
    [
        ("She works at the bank", "bank", "bank%1:14:00::"),
        ("My phone's battery died", "battery", "battery%1:06:00::"),
        ("Click the left button of the mouse", "mouse", "mouse%1:06:00::"),
        ("I booked a table", "table", "table%1:06:01::"),
        ("They found the stolen goods in his flat", "goods", "good%1:06:00::"),
        ("They found the stolen goods in his flat", "flat", "flat%1:06:00::"),
        ("Bats sleep during the day", "Bats", "bat%1:05:00::"),
        ("Flies landed on the food", "Flies", "fly%1:05:00::"),
        ("It was the second day of term", "second", "second%5:00:00:ordinal:00"),
        ("a can of beans", "can", "can%1:06:00::"),
        ("She named him in her will", "will", "will%1:10:00::"),
        ("He pulled with all his might", "might", "might%1:07:00::"),
        ("Their points of view differ", "points of view", "point_of_view%1:09:00::"),
        ("She turned the offer down", "turned", "turn_down%2:40:00::"),
        ("I smoked, but gave it up last year", "gave", "give_up%2:42:00::"),
        ("She works at the bank", "works", "work%2:41:04::"),
        ("She lives in a small flat", "lives", "live%2:42:08::"),
        ("The soldiers stood in ranks", "stood", "stand%2:35:00::"),
        ("We walked through the park", "walked", "walk%2:38:00::"),
        ("I bought it yesterday", "bought it", "buy%2:40:00::"),
        ("The food is good and cheap", "good", "good%3:00:01::"),
        ("She put on her coat", "put on", "put_on%2:29:00::"),
        ("He took his coat off", "took", "take_off%2:29:03::"),
        ("Send me your résumé", "résumé", "resume%1:10:01::"),
        ("I ate a hot_dog", "hot_dog", "hot_dog%1:13:02::"),
    ],
)
def test_a_word_gets_the_sense_that_a_reader_would_give(text, word, key):
    assert key in answers(text, word if word == "might" else None)[word].keys


def test_a_sense_that_two_lemmas_share_is_offered_once():
    (choice,) = disambiguate("She likes maths", "maths").choices
    assert [sorted(sense.keys) for sense in choice.senses] == [["math%1:09:00::", "maths%1:09:00::"]]
    labels = disambiguate("Fill in the form").choices[0].scores
    assert [label for label in labels if label.startswith("to complete a form")] == ["to complete a form"]


@pytest.mark.parametrize(
    "text", ["John loves Mary", "Peter opened the door", "Then Dick met Bill in Reading"]
)
def test_a_name_is_a_name(text):
    names = set(re.findall(r"\b[A-Z]\w+", text)) - {"Then"}
    assert answers(text) and not names & answers(text).keys()


@pytest.mark.parametrize("name", ["John", "Peter"])
def test_a_name_is_a_name_even_as_the_target(name):
    assert answers(f"Then {name} went to the door", name)[name].label == "a name"


@pytest.mark.parametrize("word", ["john", "peter", "cock", "pussy", "fairy", "dyke", "screw"])
def test_no_obscenity_or_slur_is_offered(word):
    marks = "obscene|vulgar|offensive|derogatory|disparaging|prostitute|sexual intercourse"
    assert any(re.search(marks, sense.definition) for sense in english.senses(word))
    for method in ("default", "glosses"):
        offered = disambiguate(f"we saw the {word}", word, method=method).choices[0].senses
        assert not [sense for sense in offered if re.search(marks, sense.definition)]


def test_wordnets_labels_are_whole_phrases_and_its_definitions_have_no_debris():
    assert english.senses("teacher")[0].label == "person whose occupation is teaching"
    assert english.senses("ducks")[0].label.endswith("bird")
    assert english.senses("duty.n")[0].definition.endswith("demanded by that force")
    assert not [text for text in wordnet().definitions if re.search(r"; *;|; *- ?[A-Z]|[;:,] *$", text)]
    labels = [sense.label for lemma in wordnet().lemmas[::200] for sense in english.senses(lemma)]
    assert not [label for label in labels if re.search(r" (?:a|an|the|whose|which|or|and)$", label)]


@pytest.mark.parametrize(
    ("text", "target", "word"),
    [
        ("He was fishing in the river", "fish", "fishing"),
        ("They are building a wall", "build", "building"),
        ("Obama visits Merkel", "visit", "visits"),
        ("Nguyen phones Okonkwo", "phone", "phones"),
    ],
)
def test_a_target_is_found_in_any_inflection_and_beside_any_name(text, target, word):
    assert list(answers(text, target)) == wsdlib.disambiguate_many([text], target)["word"].tolist() == [word]


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        ("She won´t book it", "She won't book it"),
        ("He can`t park here", "He can't park here"),
        ("The mort\xadgage is due", "The mortgage is due"),
        ("The in\xadterest is high", "The interest is high"),
        ("The night was cold - war was near", "The night was cold ; war was near"),
        ("The tea was hot - dog food was not", "The tea was hot ; dog food was not"),
        (["I", "ca", "n't", "book", "it"], "I can't book it"),
        (["She", "wo", "n't", "book", "it"], "She won't book it"),
    ],
)
def test_odd_signs_give_the_clean_texts_senses(typed, clean):
    assert [sense.label for sense in answers(typed).values()] == [s.label for s in answers(clean).values()]


def test_signals_are_those_of_the_language_that_was_asked():
    def signals(name):
        (choice,) = wsdlib.disambiguate(["bank", name, "loan"], target="bank", language="en").choices
        return choice.signals(2)

    assert signals("中华人民共和国国务院新闻办公室") == signals("中")
    assert signals("中")["financial institution"]["is like the companions"] > 0

"""A sentence's language is that of its bulk, and a third language is refused."""

import subprocess
import sys

import pytest

from wsdlib import Method, count_pairs, disambiguate, disambiguate_many
from wsdlib.languages import CHINESE, ENGLISH, language_of
from wsdlib.relations import PPMI


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("I went to the bank in 北京 to get a loan", ENGLISH),
        ("The bank is in 乌鲁木齐", ENGLISH),
        ("Siobhan Nguyen met Xavier Okonkwo at the bank", ENGLISH),
        ("王小明 plays tennis", ENGLISH),
        ("Our bank uses kubectl and nginx", ENGLISH),
        ("请用 git commit 打个包", CHINESE),
        ("他在 Bank of America 打工", CHINESE),
    ],
)
def test_names_and_borrowed_words_change_nothing(text, language):
    result = disambiguate(text)
    assert result.question.language is language_of(result.tokens) is language and result.choices


@pytest.mark.parametrize(
    ("text", "target", "cause"),
    [
        ("私は銀行に行きました", None, "looks Japanese"),
        ("机の上に本があります", "本", "looks Japanese"),
        ("ありがとうございます", None, "not look English"),
        ("Le chat est sur la table", "table", "not look English"),
        ("Die Kinder sitzen auf der Bank", "Bank", "not look English"),
        ("Ho lasciato la chiave in casa", None, "not look English"),
        ("은행에서 돈을 빌렸습니다", None, "not look English"),
    ],
)
def test_a_third_language_is_refused(text, target, cause):
    with pytest.raises(ValueError, match=cause):
        disambiguate(text, target)


def test_the_caller_may_name_the_language():
    assert disambiguate("Le chat est sur la table", "table", language="en").choices


@pytest.mark.parametrize(
    ("text", "word", "corpus", "stand_ins"),
    [
        ("Die Kinder sitzen auf der Bank", "Bank", ["sitzen Stuhl", "Geld Kasse"], ["Stuhl", "Kasse"]),
        ("図書館で本を読む", "本", [["図書館", "雑誌"], ["読", "雑誌"], ["木", "根"]], ["雑誌", "根"]),
    ],
)
def test_any_language_works_with_ones_own_counts(text, word, corpus, stand_ins):
    method = Method(relation=PPMI(count_pairs(corpus)))
    senses = {word: {"right": stand_ins[:1], "wrong": stand_ins[1:]}}
    assert disambiguate(text, word, senses, method).choices[0].sense == "right"


def test_no_sentence_ends_a_batch():
    texts = [
        "I went to the bank in 北京 to get a loan",
        "Die Kinder sitzen auf der Bank",
        "私は銀行に行きました",
    ]
    with pytest.warns(UserWarning, match="Text 1 was refused"):
        table = disambiguate_many(texts, "bank")
    assert table["text"].tolist() == [0] and [skip.text for skip in table.attrs["skipped"]] == [1, 2]
    with pytest.warns(UserWarning, match="Text 1 was refused"):
        assert disambiguate_many(texts, "river").empty


@pytest.mark.parametrize("text", ["Priya sat on the bank.", "Fresh kombucha needs time."])
def test_plain_english_does_not_load_the_language_identifier(text):
    code = f"import sys, wsdlib; wsdlib.disambiguate({text!r}); print(*sys.modules)"
    assert "py3langid" not in subprocess.check_output([sys.executable, "-c", code], text=True)

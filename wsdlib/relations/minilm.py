"""Edges for English from all-MiniLM-L6-v2, the small encoder from which the embedded vectors were also computed."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import islice
from typing import Any

import numpy as np

from ..arrays import Floats, chunks, shares
from ..corpora.files import progress_bar
from ..graph import Scene
from ..languages.english.vectors import projected, sense_vectors
from ..records import Sense
from .company import MARK
from .encoders import by_length, pretrained
from .votes import CompanionVotes, Evidence

MODEL, REVISION = "sentence-transformers/all-MiniLM-L6-v2", "1110a243fdf4706b3f48f1d95db1a4f5529b4d41"
_TOKENS_AT_ONCE = 120  # so that their pieces stay within the 512 that it can read
_SCENES_AT_ONCE = 10_000
_USUAL = 0.3  # how much of the word's vector out of context is subtracted

Words = tuple[str, ...]


@dataclass(frozen=True)
class ContextVectors(CompanionVotes):
    """`CompanionVotes`, plus an encoder that has read the sentence.

    `itself` weighs how like the ambiguous word's vector is to a sense's gloss, and `examples` how like it is to the
    word's vector in the sense's examples.
    """

    itself: float = 6.0
    examples: float = 4.0

    def all_weights(self, scenes: Sequence[Scene]) -> Iterator[Floats]:
        for chunk in chunks(scenes, _SCENES_AT_ONCE):
            vectors = _encoded([words for scene in chunk for words in _texts(scene)])
            yield from (self.links(scene, self._read(scene, vectors)) for scene in chunk)

    def _read(self, scene: Scene, vectors: dict[Words, Floats]) -> Evidence:
        (words, whole), read = self.evidence(scene), vectors[_typed(scene)]
        for row, (sense, at) in enumerate(zip(scene.senses, scene.sense_positions, strict=True)):
            word = scene.sentence[at].word
            (usual,) = vectors[word,]
            alike = [vectors[text][place] @ (read[at] - usual) for text, place in _examples(sense, word)]
            whole[row] += self.itself * sense_vectors([sense])[0] @ (read[at] - _USUAL * usual)
            whole[row] += self.examples * np.mean(alike or [0])
        return Evidence(words, whole)


def _texts(scene: Scene) -> Iterator[Words]:
    """All that the encoder reads: the sentence, each ambiguous word alone, and the examples of its senses."""
    yield _typed(scene)
    for at, senses in scene.targets.items():
        yield (word := scene.sentence[at].word,)
        yield from (text for sense in senses for text, _ in _examples(sense, word))


def _examples(sense: Sense, word: str) -> Iterator[tuple[Words, int]]:
    """The words of each example, and the place of the marked one."""
    lemma = sense.key.partition("%")[0].replace("_", " ") or word
    for mark in filter(None, map(MARK.search, sense.examples)):
        left, right = mark.string[: mark.start()].split(), mark.string[mark.end() :].split()
        yield (*left, mark[0].strip("[~]") or lemma, *right), len(left)


def _typed(scene: Scene) -> Words:
    return tuple("" if at in scene.removed else token.text for at, token in enumerate(scene.sentence))


def in_context(words: Sequence[str]) -> Floats:
    """[word, 256]: the encoder's vector of each word among the others, comparable with `sense_vectors`."""
    if isinstance(words, str):
        raise ValueError(f"in_context needs a list of words, such as {words.split()!r:.60}.")
    return _encoded([tuple(words)])[tuple(words)]


def _encoded(sentences: Sequence[Words]) -> dict[Words, Floats]:
    """For each sentence, each word's vector: the mean of its pieces' vectors."""
    parts = {own: chunks(own, _TOKENS_AT_ONCE) for own in sentences}
    vectors = iter(_run([part for own in parts.values() for part in own]))
    return {own: projected(np.concatenate(list(islice(vectors, len(its))))) for own, its in parts.items()}


def _run(parts: list[Sequence[str]]) -> list[Floats]:
    tokenizer, model = load_minilm()
    import torch

    pieces, vectors = tokenizer(list(map(list, parts)), is_split_into_words=True, truncation=True), {}
    with torch.inference_mode():
        for numbers, padded in progress_bar(by_length(pieces["input_ids"]), "Batches read by the encoder"):
            layer = model(padded, padded > 0).last_hidden_state.numpy()
            for number, states in zip(numbers, layer, strict=True):
                owners = np.array(pieces.word_ids(number), dtype=float)  # NaN for the encoder's own marks
                is_own = owners == np.arange(len(parts[number]))[:, None]
                vectors[number] = shares(is_own.astype(np.float32)) @ states[: len(owners)]
    return [vectors[number] for number in range(len(parts))]


@cache
def load_minilm() -> tuple[Any, Any]:
    """The tokenizer and the model. The first use downloads 90 MB."""
    return pretrained(MODEL, REVISION, "AutoModel")

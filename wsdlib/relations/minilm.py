"""all-MiniLM-L6-v2, the small English encoder from which the embedded vectors were also computed."""

from functools import cache, lru_cache
from typing import Any

import numpy as np

from ..arrays import Floats, read_only, shares
from .bert import pretrained

MODEL, REVISION = "sentence-transformers/all-MiniLM-L6-v2", "1110a243fdf4706b3f48f1d95db1a4f5529b4d41"
_TOKENS_AT_ONCE = 120  # so that their pieces stay within the 512 that it can read


@cache
def load_minilm() -> tuple[Any, Any]:
    """The tokenizer and the model. The first use downloads 90 MB."""
    return pretrained(MODEL, _load)


def _load(local_only: bool) -> tuple[Any, Any]:
    import transformers

    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    source = {"revision": REVISION, "local_files_only": local_only}
    model = transformers.AutoModel.from_pretrained(MODEL, use_safetensors=True, **source)
    return transformers.AutoTokenizer.from_pretrained(MODEL, **source), model.eval()


@lru_cache(maxsize=5_000)
def encode(words: tuple[str, ...]) -> Floats:
    """[word, 384]: each word's vector among the others, which is the mean of its pieces' vectors."""
    if len(words) > _TOKENS_AT_ONCE:
        half = len(words) // 2
        return read_only(np.concatenate([encode(words[:half]), encode(words[half:])]))
    tokenizer, model = load_minilm()
    import torch

    pieces = tokenizer(list(words), is_split_into_words=True, truncation=True, return_tensors="pt")
    with torch.inference_mode():
        states = model(**pieces).last_hidden_state[0].numpy()
    owners = np.array([-1 if owner is None else owner for owner in pieces.word_ids()])
    return read_only(shares(np.float32(1) * (owners == np.arange(len(words))[:, None])) @ states)

"""What the two pretrained encoders share: loading, and batches."""

from collections.abc import Iterator, Sequence
from importlib.util import find_spec
from typing import Any

from ..arrays import chunks, one_thread
from ..corpora.downloads import DataUnavailableError, is_offline

_BATCH = 32


def is_installed() -> bool:
    return all(map(find_spec, ("torch", "transformers")))


def pretrained(name: str, revision: str, kind: str, **options: Any) -> tuple[Any, Any]:
    """A tokenizer and a model from Hugging Face's cache, with no request if they are there; or else downloaded."""
    if not is_installed():
        raise DataUnavailableError('The neural relation needs an extra: pip install ".[neural]" in a clone.')
    import transformers
    from transformers import logging

    model_class = getattr(transformers, kind)
    logging.set_verbosity_error()
    for local_only in (True,) if is_offline() else (True, False):
        (logging.disable_progress_bar if local_only else logging.enable_progress_bar)()
        source = {"revision": revision, "local_files_only": local_only}
        try:
            model = model_class.from_pretrained(name, use_safetensors=True, **source | options)
            return transformers.AutoTokenizer.from_pretrained(name, **source), model.eval()
        except OSError as error:
            failure = error
    raise DataUnavailableError(f"{name} is not in the cache, and could not be downloaded.") from failure


def by_length(inputs: Sequence[list[int]]) -> Iterator[tuple[Sequence[int], Any]]:
    """Batches of inputs of like length: their numbers, and their pieces padded with 0."""
    import torch

    order = sorted(range(len(inputs)), key=lambda number: len(inputs[number]))
    with one_thread():
        for numbers in chunks(order, _BATCH):
            rows = [torch.tensor(inputs[number]) for number in numbers]
            yield numbers, torch.nn.utils.rnn.pad_sequence(rows, batch_first=True)

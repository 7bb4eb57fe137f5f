"""What an ESM-2 protein language model expects at each residue. Needs the `esm` extra."""

import hashlib
import re
from functools import cached_property
from itertools import pairwise
from typing import Any

import numpy as np

from somaticsql.downloading.transfer import cache_folder
from somaticsql.errors import InputError
from somaticsql.features.sites import RESIDUES, Values
from somaticsql.project.files import replacing

WINDOW = 1022  # the longest sequence that ESM-2 was trained on
OVERLAP = 200


def window_starts(length: int) -> Values:
    """Evenly spaced windows that cover a protein, and overlap by at least OVERLAP."""
    n_windows = max(-(-(length - OVERLAP) // (WINDOW - OVERLAP)), 1)
    return np.linspace(0, max(length - WINDOW, 0), n_windows).round().astype(int)


class ProteinModel:
    def __init__(self, name: str) -> None:
        """`name` is a model on the Hugging Face hub, or a folder that holds one."""
        self.name = name
        self.cache = cache_folder() / "protein_models" / re.sub(r"\W+", "_", name)

    def read(self, sequence: str) -> tuple[Values, Values]:
        """For each residue: the log-probability of each of RESIDUES, and its embedding. Cached per sequence.

        Both come from one pass with nothing masked.
        """
        path = self.cache / f"{hashlib.sha256(sequence.encode()).hexdigest()}.npy"
        if not path.exists():
            result = self._stitched(sequence)
            with replacing(path) as partial, partial.open("wb") as file:
                np.save(file, result.astype(np.float16))
        both = np.load(path).astype(np.float32)
        return both[:, : len(RESIDUES)], both[:, len(RESIDUES) :]

    def _stitched(self, sequence: str) -> Values:
        """Neighbouring windows meet in the middle of their overlap."""
        starts = window_starts(len(sequence))
        edges = [0, *(starts[1:] + starts[:-1] + WINDOW) // 2, len(sequence)]
        parts = [
            self._window(sequence[start : start + WINDOW])[first - start : end - start]
            for start, (first, end) in zip(starts, pairwise(edges), strict=True)
        ]
        return np.concatenate(parts)

    def _window(self, sequence: str) -> Values:
        torch, tokenizer, model = self._loaded
        with torch.inference_mode():
            embedding = model.esm(**tokenizer(sequence, return_tensors="pt").to(model.device))[0][0, 1:-1]
            logits = model.lm_head(embedding)[:, tokenizer.convert_tokens_to_ids(list(RESIDUES))]
            return np.asarray(torch.hstack([logits.log_softmax(-1), embedding]).cpu())

    @cached_property
    def _loaded(self) -> tuple[Any, Any, Any]:
        try:
            import torch
            import transformers
        except ImportError:
            raise InputError("`protein_model` needs the esm extra. In the checkout: pip install '.[esm]'") from None
        transformers.logging.set_verbosity_error()
        transformers.logging.disable_progress_bar()
        try:
            tokenizer = transformers.AutoTokenizer.from_pretrained(self.name)
            model = transformers.EsmForMaskedLM.from_pretrained(self.name)
        except (OSError, ValueError) as error:
            raise InputError(f"The protein model '{self.name}' cannot be loaded: {error}") from None
        return (
            torch,
            tokenizer,
            model.to(torch.accelerator.current_accelerator(check_available=True) or "cpu").eval(),
        )

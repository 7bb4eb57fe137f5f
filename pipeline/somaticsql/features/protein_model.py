"""What an ESM-2 protein language model expects at each residue. Needs the `esm` extra."""

import hashlib
import re
from functools import cached_property
from typing import Any

import numpy as np

from somaticsql.database.writing import replacing
from somaticsql.downloading.transfer import cache_folder
from somaticsql.errors import InputError
from somaticsql.features.sites import RESIDUES, Values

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

    def log_probabilities(self, sequence: str) -> Values:
        """One row per residue, one column for each of RESIDUES; from one unmasked pass. Cached per sequence."""
        path = self.cache / f"{hashlib.sha256(sequence.encode()).hexdigest()}.npy"
        if not path.exists():
            result = self._stitched(sequence)
            with replacing(path) as partial, partial.open("wb") as file:
                np.save(file, result)
        return np.asarray(np.load(path))

    def _stitched(self, sequence: str) -> Values:
        """Each residue takes the window in which it is furthest from an edge."""
        result = np.empty((len(sequence), len(RESIDUES)), np.float32)
        margin = np.full(len(sequence), -1)
        for start in window_starts(len(sequence)):
            values = self._window(sequence[start : start + WINDOW])
            inside = np.arange(len(values))
            own_margin = np.minimum(inside, inside[::-1])
            better = inside[own_margin > margin[start + inside]]
            result[start + better], margin[start + better] = values[better], own_margin[better]
        return result

    def _window(self, sequence: str) -> Values:
        torch, tokenizer, model = self._loaded
        with torch.inference_mode():
            logits = model(**tokenizer(sequence, return_tensors="pt").to(model.device)).logits[0, 1:-1]
            return np.asarray(logits[:, tokenizer.convert_tokens_to_ids(list(RESIDUES))].log_softmax(-1).cpu())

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
        return torch, tokenizer, model.to(torch.accelerator.current_accelerator(check_available=True) or "cpu").eval()

"""Keeps literal secrets out of everything that provctl prints: data, messages and source text."""

from provctl.masking.definition import MASK, is_secret_key
from provctl.masking.masked_source import MaskedSource
from provctl.masking.messages import scrub
from provctl.masking.plain_data import literal_secrets, mask_data

__all__ = ["MASK", "MaskedSource", "is_secret_key", "literal_secrets", "mask_data", "scrub"]

"""Camellia (RFC 3713), the sensible default."""

from ._family import Family as _Family
from ._numbers import *  # noqa: F403

_family = _Family({16: "camellia"})

new = _family.new
block_size = _family.block_size
key_size = (16, 24, 32)

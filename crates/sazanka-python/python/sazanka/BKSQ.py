"""BKSQ, a little-studied cipher for smart cards. Its 96-bit block suits only small volumes."""

from ._family import Family as _Family
from ._numbers import *  # noqa: F403

_family = _Family({12: "bksq"})

new = _family.new
block_size = _family.block_size
key_size = (12, 18, 24)

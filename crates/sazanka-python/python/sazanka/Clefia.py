"""CLEFIA (RFC 6114). It is little used, and its patent status is unknown."""

from ._family import Family as _Family
from ._numbers import *  # noqa: F403

_family = _Family({16: "clefia"})

new = _family.new
block_size = _family.block_size
key_size = (16, 24, 32)

"""Rijndael. `new` takes a `block_size` of 16 (the default, and AES), 20, 24, 28 or 32 bytes."""

from ._family import Family as _Family
from ._numbers import *  # noqa: F403

_family = _Family({size: f"rijndael-b{8 * size}" for size in (16, 20, 24, 28, 32)})

new = _family.new
block_size = _family.block_size
key_size = (16, 20, 24, 28, 32)

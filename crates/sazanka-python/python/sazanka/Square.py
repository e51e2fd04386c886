"""Square, Rijndael's forerunner. Theoretical attacks reach every round: use it for old data."""

from ._family import Family as _Family
from ._numbers import *  # noqa: F403

_family = _Family({16: "square"})

new = _family.new
block_size = _family.block_size
key_size = (16,)

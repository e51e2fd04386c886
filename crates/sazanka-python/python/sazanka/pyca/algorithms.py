"""The ciphers that `Cipher` takes. As in pyca, their sizes count bits."""

from types import ModuleType

from .. import BKSQ as _bksq
from .. import Camellia as _camellia
from .. import Clefia as _clefia
from .. import Rijndael as _rijndael
from .. import Square as _square
from .. import _family
from .._buffers import Buffer, size

__all__ = ["BKSQ", "BlockCipherAlgorithm", "Camellia", "Clefia", "Rijndael", "Square"]


class BlockCipherAlgorithm:
    """A cipher and its key, which for XTS is two keys joined."""

    name: str
    _module: ModuleType

    def __init__(self, key: Buffer) -> None:
        self._set_up(key, None)

    def _set_up(self, key: Buffer, block_bytes: int | None) -> None:
        self._cipher, block_bytes = _family.pick(self._module, block_bytes)
        self.block_size = 8 * block_bytes
        self.key = key
        self.key_size = 8 * size(key)
        factors = (8, 16) if block_bytes == 16 else (8,)
        self.key_sizes = frozenset(n * factor for n in self._module.key_size for factor in factors)
        if self.key_size not in self.key_sizes:
            raise ValueError(f"{self.name} takes no key of {self.key_size} bits")


class Camellia(BlockCipherAlgorithm):
    name = "camellia"
    _module = _camellia


class Clefia(BlockCipherAlgorithm):
    name = "CLEFIA"
    _module = _clefia


class Square(BlockCipherAlgorithm):
    name = "Square"
    _module = _square


class BKSQ(BlockCipherAlgorithm):
    name = "BKSQ"
    _module = _bksq


class Rijndael(BlockCipherAlgorithm):
    name = "Rijndael"
    _module = _rijndael

    def __init__(self, key: Buffer, block_size: int = 128) -> None:
        if block_size not in (128, 160, 192, 224, 256):
            raise ValueError(f"block_size is 128, 160, 192, 224 or 256 bits, not {block_size!r}")
        self._set_up(key, block_size // 8)

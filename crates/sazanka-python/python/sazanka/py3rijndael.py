"""The classes of py3rijndael: `from sazanka.py3rijndael import RijndaelCbc, ZeroPadding`."""

from . import _native
from ._buffers import Buffer, frozen, size

__all__ = ["PaddingBase", "Pkcs7Padding", "Rijndael", "RijndaelCbc", "ZeroPadding"]

_SIZES = (16, 24, 32)


class PaddingBase:
    """Subclass this for a padding of your own."""

    def __init__(self, block_size: int) -> None:
        self.block_size = block_size

    def encode(self, source: bytes) -> bytes:
        raise NotImplementedError

    def decode(self, source: bytes) -> bytes:
        raise NotImplementedError


class ZeroPadding(PaddingBase):
    """Adds nothing to whole blocks, and removes at most a block less one byte."""

    def encode(self, source: Buffer) -> bytes:
        return _native.pad(source, self.block_size, "zero")

    def decode(self, source: Buffer) -> bytes:
        return _native.unpad(source, self.block_size, "zero")


class Pkcs7Padding(PaddingBase):
    """PKCS #7. Like py3rijndael it reads only the last byte, but it refuses an impossible one."""

    def encode(self, source: Buffer) -> bytes:
        return _native.pad(source, self.block_size, "pkcs7")

    def decode(self, source: Buffer) -> bytes:
        return _native.unpad(source, self.block_size, "iso10126")


class Rijndael:
    """Encrypts and decrypts one block at a time."""

    _mode = "ecb"

    def __init__(self, key: Buffer, block_size: int = 16) -> None:
        if block_size not in _SIZES:
            raise ValueError(f"the block size is 16, 24 or 32 bytes, not {block_size!r}")
        if size(key) not in _SIZES:
            raise ValueError(f"the key has 16, 24 or 32 bytes, not {size(key)}")
        self.block_size = block_size
        self.key = key
        self._schedule = _native.Key(f"rijndael-b{8 * block_size}", self._mode, key)

    def _block(self, encrypt: bool, block: Buffer) -> bytes:
        if size(block) != self.block_size:
            raise ValueError(f"a block has {self.block_size} bytes, not {size(block)}")
        return self._schedule.start(encrypt, b"").transform(block)

    def encrypt(self, source: bytes) -> bytes:
        return self._block(True, source)

    def decrypt(self, cipher: bytes) -> bytes:
        return self._block(False, cipher)


class RijndaelCbc(Rijndael):
    """CBC. Every call is a whole message, and starts again from `iv`."""

    _mode = "cbc"

    def __init__(self, key: Buffer, iv: Buffer, padding: PaddingBase, block_size: int = 16) -> None:
        super().__init__(key, block_size)
        self.iv = iv
        self.padding = padding

    def _chain(self, encrypt: bool, data: Buffer) -> bytes:
        # py3rijndael ignores the end of a long IV.
        iv = frozen(self.iv)[: self.block_size]
        return self._schedule.start(encrypt, iv).transform(data, None, self.block_size)

    def encrypt(self, source: bytes) -> bytes:
        return self._chain(True, self.padding.encode(source))

    def decrypt(self, cipher: bytes) -> bytes:
        return self.padding.decode(self._chain(False, cipher))

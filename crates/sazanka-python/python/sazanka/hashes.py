"""Hashes made from a block cipher with a block of 192 bits or more. `weak` has the others."""

from types import ModuleType

from ._buffers import Buffer
from ._digests import Hash, strong_cipher

__all__ = ["davies_meyer", "mmo"]


def davies_meyer(
    data: Buffer = b"", *, ciphermod: ModuleType, block_size: int | None = None, padded: bool = True
) -> Hash:
    """Start a Davies-Meyer hash. Unless `padded`, it takes whole blocks as they are."""
    return Hash(strong_cipher(ciphermod, block_size), "davies-meyer", data, padded)


def mmo(
    data: Buffer = b"", *, ciphermod: ModuleType, block_size: int | None = None, padded: bool = True
) -> Hash:
    """Start a Matyas-Meyer-Oseas hash. Unless `padded`, it takes whole blocks as they are."""
    return Hash(strong_cipher(ciphermod, block_size), "mmo", data, padded)

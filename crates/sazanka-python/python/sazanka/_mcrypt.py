"""PHP's mcrypt functions."""

from typing import Literal

from . import _native
from ._buffers import Buffer, encoded


def mcrypt_encrypt(
    cipher: str,
    key: str | Buffer,
    data: str | Buffer,
    mode: str,
    iv: Buffer | Literal["prefix", "suffix"] | None = None,
) -> bytes:
    """Encrypt as PHP did, padding ECB and CBC with zeros. See `mcrypt_decrypt`."""
    return _native.mcrypt(True, cipher, encoded(key), encoded(data), mode, iv, False)


def mcrypt_decrypt(
    cipher: str,
    key: str | Buffer,
    data: Buffer,
    mode: str,
    iv: Buffer | Literal["prefix", "suffix"] | None = None,
    *,
    trim_zeros: bool = False,
) -> bytes:
    """Decrypt as PHP did. Nothing is authenticated, so a wrong key gives garbage and no error.

    `cipher` and `mode` are libmcrypt's names or PHP's constants: in "rijndael-256" the number is
    the size of the block. A short key is filled with zeros, and the IV is cut or filled; "prefix"
    or "suffix" says that it is stored with the data. The padding stays unless `trim_zeros` is set,
    which also removes zeros that ended the message.
    """
    return _native.mcrypt(False, cipher, encoded(key), data, mode, iv, trim_zeros)

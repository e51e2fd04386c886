"""`Crypto.Util.Padding`, with a check that runs in constant time."""

from . import _native
from ._buffers import Buffer

__all__ = ["pad", "unpad"]


def pad(data_to_pad: Buffer, block_size: int, style: str = "pkcs7") -> bytes:
    """Pad to whole blocks. The styles are pkcs7, x923, iso7816, iso10126 and zero."""
    return _native.pad(data_to_pad, block_size, _name(style))


def unpad(padded_data: Buffer, block_size: int, style: str = "pkcs7") -> bytes:
    """Remove the padding, or raise `ValueError`. Valid padding does not prove the key right."""
    return _native.unpad(padded_data, block_size, _name(style))


def _name(style: str) -> str:
    return "ansix923" if style == "x923" else style

"""CMAC (SP 800-38B), for the ciphers with a 128-bit block."""

from types import ModuleType

from . import _family
from ._buffers import Buffer
from ._digests import Mac

__all__ = ["new"]


def new(
    key: Buffer,
    msg: Buffer | None = None,
    ciphermod: ModuleType | None = None,
    *,
    mac_len: int | None = None,
    update_after_digest: bool = False,
) -> Mac:
    """Start a MAC, as `Crypto.Hash.CMAC.new` does."""
    cipher = _family.pick(ciphermod, None)
    return Mac("cmac", cipher, key, msg, mac_len, update_after_digest=update_after_digest)

"""The PANAMA stream cipher. It has no integrity, and a key and nonce must never recur together."""

from typing import Literal

from ._buffers import Buffer, given_or_random
from ._cipher import Spec
from ._plain import PlainMode

__all__ = ["PanamaCipher", "block_size", "key_size", "new"]

block_size = 1
key_size = 32


class PanamaCipher(PlainMode):
    """PANAMA's keystream, on any number of bytes."""

    def __init__(self, spec: Spec, nonce: Buffer | None) -> None:
        self.nonce = given_or_random(nonce, 32)
        super().__init__(spec, self.nonce)


def new(
    key: Buffer, nonce: Buffer | None = None, *, byteorder: Literal["little", "big"] = "little"
) -> PanamaCipher:
    """Make a cipher object for one message. The nonce has 32 bytes, and is random by default."""
    return PanamaCipher(Spec(_name(byteorder), None, key, block_size), nonce)


def _name(byteorder: str) -> str:
    if byteorder not in ("little", "big"):
        raise ValueError(f"byteorder is 'little' or 'big', not {byteorder!r}")
    return "panama-le" if byteorder == "little" else "panama-be"

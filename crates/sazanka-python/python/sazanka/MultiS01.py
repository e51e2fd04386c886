"""MULTI-S01: authenticated encryption over PANAMA. A repeated nonce loses both guarantees."""

from typing import Literal

from ._buffers import Buffer, given_or_random, size
from ._cipher import Cipher, Spec

__all__ = ["MultiS01Cipher", "block_size", "key_size", "new"]

block_size = 8
key_size = 32


class MultiS01Cipher(Cipher):
    """One whole message, so that no plaintext is released before it is checked."""

    def __init__(
        self, spec: Spec, nonce: Buffer | None, redundancy: Buffer | None, padding: str
    ) -> None:
        super().__init__(spec, ("encrypt", "decrypt"))
        self.nonce = given_or_random(nonce, 32)
        self._always_pads = padding == "iso7816"
        self._encryptor, self._decryptor = (
            self._key.start(encrypt, self.nonce, redundancy=redundancy, padding=padding)
            for encrypt in (True, False)
        )

    def encrypt(self, plaintext: Buffer) -> bytes:
        """Return the padded ciphertext, which ends in 16 bytes that check it."""
        length = size(plaintext)
        padding = 8 - length % 8 if self._always_pads else -length % 8
        with self._lock:
            self._step("encrypt", ())
            return self._encryptor.finish(plaintext, None, padding + 16)

    def decrypt(self, ciphertext: Buffer) -> bytes:
        """Return the plaintext, or raise `ValueError` if it is not authentic."""
        with self._lock:
            self._step("decrypt", ())
            return self._decryptor.finish(ciphertext)


def new(
    key: Buffer,
    nonce: Buffer | None = None,
    *,
    redundancy: Buffer | None = None,
    padding: Literal["iso7816", "zero", "none"] = "iso7816",
) -> MultiS01Cipher:
    """Make a cipher object for one message.

    `nonce` is Q: 32 bytes, random by default. `redundancy` is R: 8 bytes, zeros by default.
    Hitachi's padding is "zero", which decryption cannot remove.
    """
    return MultiS01Cipher(Spec("multi-s01", None, key, block_size), nonce, redundancy, padding)

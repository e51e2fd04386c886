"""Helpers for arguments that may be any buffer."""

import os
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from typing_extensions import Buffer
else:
    # `collections.abc.Buffer` is new in Python 3.12.
    Buffer = bytes | bytearray | memoryview

__all__ = ["Buffer", "encoded", "frozen", "given_or_random", "size"]


def size(data: Buffer) -> int:
    """The length in bytes, which `len` is not for an array of wider items."""
    return len(data) if type(data) is bytes else memoryview(data).nbytes


def frozen(data: Buffer) -> bytes:
    """A copy that the caller cannot change. Unlike `bytes`, this refuses numbers and lists."""
    return data if type(data) is bytes else memoryview(data).tobytes()


def given_or_random(data: Buffer | None, length: int) -> bytes:
    return os.urandom(length) if data is None else frozen(data)


def encoded(text: str | Buffer) -> Buffer:
    return text.encode() if isinstance(text, str) else text

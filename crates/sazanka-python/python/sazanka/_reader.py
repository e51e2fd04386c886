"""Reading the safe file format."""

import errno
import io
from operator import index
from typing import IO

from . import _native
from ._buffers import Buffer


class RawReader(io.RawIOBase):
    """The plaintext of a file. `io.BufferedReader` wraps it, and makes threads take turns."""

    mode = "rb"

    def __init__(self, secret: _native.Secret, file: IO[bytes], owned: bool) -> None:
        self._owned = file if owned else None
        self._open: _native.Reader | None = _native.Reader(secret, file)
        # Checked now, because a reader such as tarfile may never reach the end.
        seekable = hasattr(file, "seekable") and file.seekable()
        self._length = self._open.length() if seekable else None
        self.name = getattr(file, "name", None)

    @property
    def _reader(self) -> _native.Reader:
        if self._open is None:
            raise ValueError("I/O operation on closed file")
        return self._open

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return self._length is not None

    def readinto(self, buffer: Buffer, /) -> int:
        return self._reader.readinto(buffer)

    def readall(self) -> bytes:
        return b"".join(iter(lambda: self.read(1 << 18), b""))

    def tell(self) -> int:
        return self._reader.tell()

    def seek(self, offset: int, whence: int = io.SEEK_SET, /) -> int:
        if self._length is None:
            raise io.UnsupportedOperation("the underlying file cannot seek")
        origins = {io.SEEK_SET: 0, io.SEEK_CUR: self.tell(), io.SEEK_END: self._length}
        if whence not in origins:
            raise ValueError(f"whence is 0, 1 or 2, not {whence}")
        position = origins[whence] + index(offset)
        if not 0 <= position < 1 << 63:
            # The class that a real file raises, and that zipfile looks for.
            raise OSError(errno.EINVAL, f"cannot seek to {position}")
        return self._reader.seek(position)

    def close(self) -> None:
        self._open = None
        try:
            if self._owned is not None:
                self._owned.close()
        finally:
            super().close()

"""Where a new file goes, so that it appears whole or not at all."""

import contextlib
import errno
import os
import stat
from typing import IO


class Destination:
    """A file object of the caller's, which stays open."""

    def __init__(self, file: IO[bytes]) -> None:
        self.file = file

    def commit(self) -> None:
        pass

    def discard(self) -> None:
        pass


class Device(Destination):
    """A pipe or device, which can only be written directly."""

    def commit(self) -> None:
        self.file.close()

    def discard(self) -> None:
        self.file.close()


class Staged(Destination):
    """A temporary file beside the path, which takes its name once it is whole and synced."""

    def __init__(self, path: str, replace: bool, permissions: int | None) -> None:
        self._path = os.path.realpath(path)
        self._replace = replace
        self._process = os.getpid()
        self._temporary = os.path.join(
            os.path.dirname(self._path), f".sazanka-{os.urandom(8).hex()}.tmp"
        )
        mode = 0o666 if permissions is None else permissions
        try:
            file = open(  # noqa: SIM115
                self._temporary, "xb", 0, opener=lambda name, flags: os.open(name, flags, mode)
            )
        except OSError as error:
            raise OSError(error.errno, error.strerror, path) from None
        super().__init__(file)
        if permissions is not None:
            # The umask may have taken some away. Not every file system has them.
            with contextlib.suppress(OSError):
                os.chmod(self._temporary, permissions)

    def commit(self) -> None:
        os.fsync(self.file.fileno())
        self.file.close()
        if self._replace:
            os.replace(self._temporary, self._path)
        else:
            self._rename_if_free()
        # Not every system can sync a directory.
        with contextlib.suppress(OSError):
            directory = os.open(os.path.dirname(self._path), os.O_RDONLY)
            try:
                os.fsync(directory)
            finally:
                os.close(directory)

    def _rename_if_free(self) -> None:
        try:
            os.link(self._temporary, self._path)
        except OSError:
            # Either the name is taken, or this file system has no links.
            _check_free(self._path)
            os.rename(self._temporary, self._path)
        else:
            os.unlink(self._temporary)

    def discard(self) -> None:
        self.file.close()
        # A forked child that exits must leave its parent's file alone.
        if os.getpid() == self._process:
            with contextlib.suppress(FileNotFoundError):
                os.unlink(self._temporary)


def _check_free(path: str) -> None:
    if os.path.lexists(path):
        raise FileExistsError(errno.EEXIST, os.strerror(errno.EEXIST), path)


def at_path(path: str, replace: bool, permissions: int | None = None) -> Destination:
    """Prepare to write `path`. A file that is replaced keeps its permissions."""
    if not replace:
        _check_free(path)
    try:
        mode = os.stat(path).st_mode
    except FileNotFoundError:
        if not os.path.basename(path):
            raise
        return Staged(path, replace, permissions)
    if not stat.S_ISREG(mode):
        return Device(open(path, "wb", 0))  # noqa: SIM115
    if not os.access(path, os.W_OK):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), path)
    return Staged(path, replace, mode & 0o777)

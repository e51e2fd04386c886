"""`sazanka.open`: the files of `sazanka encrypt`, as file objects."""

import builtins
import contextlib
import io
import os
from typing import IO, Literal, TypedDict, Unpack, overload

from . import _destination, _native
from ._buffers import Buffer, encoded
from ._reader import RawReader
from ._writer import FileWriter, TextWriter

_Path = str | bytes | os.PathLike[str] | os.PathLike[bytes]
_PATH_TYPES = (str, bytes, os.PathLike)
_MAX_SECRET_FILE = 64 * 1024
_READ_BUFFER = 16 * 1024


class _Secrets(TypedDict, total=False):
    key: Buffer | None
    key_file: _Path | None
    passphrase: str | Buffer | None
    passphrase_file: _Path | None


@overload
def open(
    file: _Path | IO[bytes], mode: Literal["r", "rb"] = "rb", **secret: Unpack[_Secrets]
) -> io.BufferedReader: ...
@overload
def open(
    file: _Path | IO[bytes],
    mode: Literal["w", "wb", "x", "xb"],
    *,
    cipher: str = ...,
    costs: tuple[int, int, int] | None = ...,
    **secret: Unpack[_Secrets],
) -> FileWriter: ...
@overload
def open(
    file: _Path | IO[bytes],
    mode: Literal["rt", "wt", "xt"],
    *,
    cipher: str = ...,
    costs: tuple[int, int, int] | None = ...,
    encoding: str | None = ...,
    errors: str | None = ...,
    newline: str | None = ...,
    **secret: Unpack[_Secrets],
) -> io.TextIOWrapper: ...
def open(
    file: _Path | IO[bytes],
    mode: str = "rb",
    *,
    cipher: str = "camellia",
    costs: tuple[int, int, int] | None = None,
    encoding: str | None = None,
    errors: str | None = None,
    newline: str | None = None,
    **secret: Unpack[_Secrets],
) -> io.IOBase:
    """Open an encrypted, authenticated file, given its path or a binary file object.

    The modes are "rb", "wb" and "xb" (which keeps an existing file), and for text, in UTF-8 by
    default, "rt", "wt" and "xt". Give one of `key` (32 random bytes), `key_file`, `passphrase` and
    `passphrase_file`. A writer takes a `cipher` ("camellia", "clefia" or "aes") and the `costs` of
    Argon2id (KiB, passes, lanes).

    A reader seeks, gives only authentic bytes, and raises `FileError` otherwise. A writer's file
    appears when it is closed without an exception: see `FileWriter`.
    """
    if not isinstance(mode, str):
        raise TypeError("mode must be a string")
    if mode[:1] not in ("r", "w", "x") or mode[1:] not in ("", "b", "t"):
        raise ValueError(f"the modes are rb, wb, xb, rt, wt and xt, not {mode!r}")
    if not mode.endswith("t") and (encoding, errors, newline) != (None, None, None):
        raise ValueError("encoding, errors and newline are for the text modes")
    reading = mode.startswith("r")
    if not isinstance(file, _PATH_TYPES) and (
        isinstance(file, io.TextIOBase) or not hasattr(file, "read" if reading else "write")
    ):
        raise TypeError(f"file must be a path or a binary file object, not {type(file).__name__}")
    unlocking = _read_secret(secret)

    with contextlib.ExitStack() as on_failure:
        opened: io.IOBase
        if reading:
            source = file
            if isinstance(source, _PATH_TYPES):
                source = on_failure.enter_context(builtins.open(source, "rb", 0))
            opened = io.BufferedReader(
                RawReader(unlocking, source, owned=source is not file), _READ_BUFFER
            )
            if mode == "rt":
                opened = io.TextIOWrapper(opened, encoding or "utf-8", errors, newline)
        else:
            destination = _prepare(file, mode.startswith("w"), secret)
            on_failure.callback(destination.discard)
            opened = FileWriter(
                _native.Writer(unlocking, destination.file, cipher, costs), destination
            )
            on_failure.callback(opened.discard)
            if mode.endswith("t"):
                opened = TextWriter(opened, encoding or "utf-8", errors, newline)
        on_failure.pop_all()
    return opened


def _read_secret(secret: _Secrets) -> _native.Secret:
    if unknown := secret.keys() - _Secrets.__annotations__.keys():
        raise TypeError(f"open() got an unexpected keyword argument {min(unknown)!r}")
    if sum(value is not None for value in secret.values()) != 1:
        raise TypeError("give exactly one of key, key_file, passphrase and passphrase_file")
    if (key := secret.get("key")) is not None:
        if isinstance(key, str):
            raise TypeError("key takes 32 bytes; for text use passphrase, for a path key_file")
        return _native.Secret("key", key)
    if (passphrase := secret.get("passphrase")) is not None:
        return _native.Secret("passphrase", encoded(passphrase))
    kind, path = next(iter(_secret_files(secret).items()))
    with builtins.open(path, "rb") as file:
        contents = file.read(_MAX_SECRET_FILE + 1)
    try:
        if len(contents) > _MAX_SECRET_FILE:
            raise ValueError(f"it is too long for a {kind.replace('_', ' ')}")
        return _native.Secret(kind, contents)
    except ValueError as error:
        raise ValueError(f"{path}: {error}") from None


def _secret_files(secret: _Secrets) -> dict[str, str]:
    paths = {"key_file": secret.get("key_file"), "passphrase_file": secret.get("passphrase_file")}
    return {kind: os.fsdecode(path) for kind, path in paths.items() if path is not None}


def _prepare(file: _Path | IO[bytes], replace: bool, secret: _Secrets) -> _destination.Destination:
    if not isinstance(file, _PATH_TYPES):
        return _destination.Destination(file)
    path = os.fsdecode(file)
    for secret_path in _secret_files(secret).values():
        if os.path.isfile(path) and os.path.samefile(path, secret_path):
            raise ValueError(f"{path} holds the secret, so it cannot be the output")
    return _destination.at_path(path, replace)


def keygen(path: _Path) -> None:
    """Write a new key file that only its owner can read. An existing file is never replaced."""
    destination = _destination.at_path(os.fsdecode(path), replace=False, permissions=0o600)
    try:
        contents = _native.generate_key_file()
        while contents:
            contents = contents[destination.file.write(contents) :]
        destination.commit()
    finally:
        destination.discard()

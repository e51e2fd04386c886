"""Answers from the software: the `oracle` example of sazanka-reference."""

import functools
import json

from .tools import RTL, run


@functools.cache
def _program() -> str:
    build = ["cargo", "build", "--quiet", "-p", "sazanka-reference", "--example", "oracle"]
    messages = map(json.loads, run([*build, "--message-format=json"], RTL.parent).splitlines())
    return next(str(message["executable"]) for message in messages if message.get("executable"))


def _ask(cipher: str, direction: str, *fields: bytes) -> str:
    request = " ".join([cipher, direction, *(field.hex() or "-" for field in fields)])
    return run([_program()], stdin=request + "\n").strip()


def encrypt(cipher: str, *fields: bytes) -> bytes:
    return bytes.fromhex(_ask(cipher, "encrypt", *fields))


def rejects(cipher: str, *fields: bytes) -> bool:
    return _ask(cipher, "decrypt", *fields) == "reject"

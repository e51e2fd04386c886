"""Measures the installed package. `scripts/bench-python` builds what it needs and runs it.

Each figure is the least of many short samples, taken in turn with those of its yardstick.
"""

import subprocess
import sys
from collections.abc import Callable
from functools import partial
from time import perf_counter_ns
from typing import Any

import Crypto
import sazanka
from Crypto.Cipher import AES
from sazanka import Camellia, Clefia, Rijndael

KEY = bytes([7] * 16)
MIB = 1 << 20
ROUNDS = 60

LONG: list[tuple[str, Any, int, str, str]] = [
    ("camellia", Camellia, 16, "ecb", "encrypt"),
    ("camellia", Camellia, 16, "ctr", "encrypt"),
    ("camellia", Camellia, 16, "gcm", "encrypt"),
    ("camellia", Camellia, 16, "cbc", "decrypt"),
    ("clefia", Clefia, 16, "ctr", "encrypt"),
    ("rijndael-b256", Rijndael, 32, "cbc", "decrypt"),
    ("rijndael-b128", Rijndael, 16, "ctr", "encrypt"),
]


def timed(call: Callable[[], object], repeat: int, tries: int) -> float:
    """Nanoseconds a call."""
    samples = []
    for _ in range(tries):
        started = perf_counter_ns()
        for _ in range(repeat):
            call()
        samples.append(perf_counter_ns() - started)
    return min(samples) / repeat


def least(*timers: Callable[[], float]) -> list[float]:
    rounds = [[timer() for timer in timers] for _ in range(ROUNDS)]
    return [min(column) for column in zip(*rounds, strict=True)]


def number(mode: str) -> int:
    return int(getattr(AES, f"MODE_{mode.upper()}"))


def long_calls(program: str) -> None:
    print("| 1 MiB | Library, MB/s | Returning `bytes` | With `output=` |\n|---|--:|--:|--:|")
    data, output = bytes([1]) * MIB, bytearray([1]) * MIB
    pipe = subprocess.PIPE
    with subprocess.Popen(program, stdin=pipe, stdout=pipe, text=True) as library:

        def ask(request: str) -> float:
            assert library.stdin and library.stdout
            print(request, file=library.stdin, flush=True)
            return float(library.stdout.readline())

        for name, module, block_size, mode, direction in LONG:
            call = getattr(module.new(KEY, number(mode), block_size=block_size), direction)
            request = f"{name} {mode} {direction}"
            alone, new, given = least(
                partial(ask, request),
                partial(timed, partial(call, data), 1, 4),
                partial(timed, partial(call, data, output), 1, 4),
            )
            speed = 1000 * MIB / alone
            print(f"| {request} | {speed:,.0f} | {alone / new:.0%} | {alone / given:.0%} |")


def short_calls() -> None:
    print(
        f"| 16 bytes, ns | PyCryptodome {Crypto.__version__} AES | Rijndael | Camellia | CLEFIA |"
    )
    print("|---|--:|--:|--:|--:|")
    modules: tuple[Any, ...] = (AES, Rijndael, Camellia, Clefia)

    def whole(module: Any, mode: str) -> None:
        if mode == "gcm":
            module.new(KEY, AES.MODE_GCM, nonce=KEY[:12]).encrypt_and_digest(KEY)
        elif mode == "cbc":
            module.new(KEY, AES.MODE_CBC, iv=KEY).encrypt(KEY)
        else:
            module.new(KEY, AES.MODE_ECB).encrypt(KEY)

    rows = {
        f"{mode}: `encrypt`": [partial(m.new(KEY, number(mode)).encrypt, KEY) for m in modules]
        for mode in ("ecb", "cbc", "ctr", "gcm")
    } | {
        f"{mode}: `new` and a whole message": [partial(whole, m, mode) for m in modules]
        for mode in ("ecb", "cbc", "gcm")
    }
    for title, calls in rows.items():
        times = least(*(partial(timed, call, 20, 3) for call in calls))
        print(f"| {title} | " + " | ".join(f"{time:,.0f}" for time in times) + " |")


if __name__ == "__main__":
    print(f"Python {sys.version.split()[0]}, back end {sazanka.backend('camellia')}\n")
    long_calls(sys.argv[1])
    print()
    short_calls()

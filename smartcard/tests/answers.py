"""Expected answers: the specifications' examples, outside vectors and the software's."""

import json
import os
import random
import warnings
from functools import cache
from pathlib import Path

from tools.process import output_of

COUNTING = bytes(range(32)).hex()
FIPS_BLOCK = "00112233445566778899aabbccddeeff"
RFC3713 = "0123456789abcdeffedcba9876543210"

# (cipher, key, plaintext, ciphertext)
EXAMPLES = [
    ("camellia", RFC3713, RFC3713, "67673138549669730857065648eabe43"),
    # RFC 6114.
    (
        "clefia",
        "ffeeddccbbaa99887766554433221100",
        COUNTING[:32],
        "de2bf2fd9b74aacdf1298555459494fd",
    ),
    # FIPS 197, appendix C.
    ("rijndael-b128", COUNTING[:32], FIPS_BLOCK, "69c4e0d86a7b0430d8cdb78070b4c55a"),
    ("rijndael-b128", COUNTING[:48], FIPS_BLOCK, "dda97ca4864cdfe06eaf70a0ec0d7191"),
    ("rijndael-b128", COUNTING, FIPS_BLOCK, "8ea2b7ca516745bfeafc49904b496089"),
    # Crypto++'s validation data.
    ("square", COUNTING[:32], COUNTING[:32], "7c3491d94994e70f0ec2e7a5ccb5a14f"),
    # No designers' vector exists. This one comes from a separate reading of the paper.
    ("bksq", COUNTING[:24], COUNTING[:24], "4b2a64b22074d659ffe24425"),
]
OUTSIDE_SAMPLE = 16


@cache
def _outside_vectors():
    folder = os.environ.get("SAZANKA_VECTORS")
    if not folder:
        warnings.warn("SAZANKA_VECTORS is unset: outside vectors were not run", stacklevel=1)
        return []
    records = [
        record
        for path in sorted(Path(folder).glob("*/*.json"))
        for record in json.loads(path.read_text())
        if isinstance(record, dict) and record.get("mode") == "ecb"
    ]
    assert records, f"SAZANKA_VECTORS names {folder}, which holds no vectors"
    return [(r["cipher"], r["key"], r["plaintext"], r["ciphertext"]) for r in records]


def known_answers(routine):
    """(key, input, output) for its examples, and for a spread of the outside vectors."""

    def fitting(records):
        size = routine.block_bytes
        for cipher, *fields in records:
            key, plain, encrypted = map(bytes.fromhex, fields)
            if cipher == routine.cipher and len(key) == routine.key_bytes:
                pair = plain[:size], encrypted[:size]
                yield key, *(reversed(pair) if routine.decrypts else pair)

    outside = list(fitting(_outside_vectors()))
    sample = random.Random(1).sample(outside, min(len(outside), OUTSIDE_SAMPLE))
    return [*fitting(EXAMPLES), *sample]


@cache
def build_with_cargo(*target):
    """The path of a program of this workspace."""
    messages = output_of("cargo", "build", "--quiet", "--message-format=json", *target)
    paths = (json.loads(line).get("executable") for line in messages.splitlines())
    return [path for path in paths if path][-1]


def software_answers(routine, count):
    """(key, input, output) from the reference, for all zeros, all ones and `count` random cases."""
    noise = random.Random(str(routine))
    sizes = routine.key_bytes, routine.block_bytes
    inputs = [tuple(fill * size for size in sizes) for fill in (b"\0", b"\xff")]
    inputs += [tuple(map(noise.randbytes, sizes)) for _ in range(count)]
    direction = "decrypt" if routine.decrypts else "encrypt"
    requests = "".join(f"{routine.cipher} {direction} {k.hex()} {b.hex()}\n" for k, b in inputs)
    oracle = build_with_cargo("-p", "sazanka-reference", "--example", "oracle")
    outputs = map(bytes.fromhex, output_of(oracle, stdin=requests).split())
    return [(*pair, output) for pair, output in zip(inputs, outputs, strict=True)]

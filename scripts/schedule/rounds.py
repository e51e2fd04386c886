"""The rounds to schedule. Each is the Rust function that it names, operation for operation."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from program import ZEROS, Constant, Program, lane
from x86 import Memory


def slice_of(pointer: str, byte: int) -> Memory:
    return Memory(pointer, 32 * byte)


def camellia(p: Program) -> None:
    """`round` in camellia/sliced.rs.

    rdi and rsi are the source and target halves, rdx the keyed lanes and r8 the constant ones.
    """
    partner = {0: 7, 1: 4, 3: 7, 5: 2, 6: 7}
    same_map = [0, 1, 2, 0, 1, 2, 0, 0]
    raw: dict[int, int] = {}
    for byte in (7, 2, 4, 3, 5, 6, 1, 0):
        source = p.load(slice_of("rdi", byte))
        if byte in partner:
            raw[byte] = p.add("vaesenclast", source, raw[partner[byte]])
        else:
            raw[byte] = p.add("vaesenclast", source, memory=ZEROS)
    t8, t3, t5, t48, t36, t78, t25, t18 = (
        p.filter(value, lane("rdx", byte), lane("r8", same_map[byte]))
        for byte, value in raw.items()
    )

    def output(number: int, value: int) -> int:
        stored = p.filter(value, lane("r8", 3), lane("r8", 4)) if number in (4, 7) else value
        p.xor_into(slice_of("rsi", number - 1), stored)
        return value

    t58, t3468 = p.xor(t8, t5), p.xor(t36, t48)
    output(7, p.xor(t3468, t5))
    t2578, t1368 = p.xor(t78, t25), p.xor(t36, t18)
    y4 = output(4, p.xor(t2578, t3468))
    output(2, p.xor(t1368, y4))
    t237 = p.xor(t58, output(6, p.xor(t2578, t3)))
    t123456 = p.xor(output(3, p.xor(t1368, t25)), t48)
    output(1, p.xor(t123456, t2578))
    output(5, p.xor(t237, t1368))
    output(8, p.xor(t237, t123456))


def clefia(p: Program) -> None:
    """`f` in clefia/sliced.rs, for F0 and F1.

    rdi and rsi are F0's source and target, r9 and r10 F1's, rdx the keyed lanes and r8 the
    constant ones.
    """
    u, v, twice_u, twice_v, upper = (lane("r8", index) for index in range(5))
    before_low, before_high, unshift, after_high = (lane("r8", index) for index in range(5, 9))
    eight_low, eight_high, reduction = (lane("r8", index) for index in range(9, 12))

    def s0(value: int, keyed: Constant) -> int:
        low, high = p.nibbles(value)
        first = p.xor(p.shuffle(twice_v, low), p.shuffle(u, high))
        second = p.xor(p.shuffle(v, low), p.shuffle(twice_u, high))
        return p.xor(p.shuffle(upper, first), p.shuffle(keyed, second))

    def s1(value: int, keyed: Constant) -> int:
        ordered = p.shuffle(p.filter(value, before_low, before_high), unshift)
        return p.filter(p.add("vaesenclast", ordered, memory=ZEROS), keyed, after_high)

    def double(value: int) -> int:
        return p.xor(p.add("vpaddb", value, value), p.shuffle(reduction, value))

    for function, (source, target) in enumerate([("rdi", "rsi"), ("r9", "r10")]):
        t = [0] * 4
        for byte in (1 - function, 3 - function, function, 2 + function):
            s_box = s1 if (byte + function) % 2 else s0
            t[byte] = s_box(p.load(slice_of(source, byte)), lane("rdx", 4 * function + byte))
        odd, last = p.xor(t[1], t[3]), p.xor(t[2], t[3])
        total = p.xor(p.xor(t[0], t[1]), last)
        twice = double(total)
        if function == 0:
            m, second, third = double(p.xor(odd, double(last))), twice, double(twice)
        else:
            m = p.xor(p.filter(odd, eight_low, eight_high), double(last))
            second, third = p.filter(total, eight_low, eight_high), twice
        m_second = p.xor(m, second)
        for byte, mixed in enumerate([m, m_second, p.xor(m, third), p.xor(m_second, third)]):
            p.xor_into(slice_of(target, byte), p.xor(t[byte], mixed))


class Round(NamedTuple):
    write: Callable[[Program], None]
    # For each pointer into the state, its offset in successive rounds.
    state: dict[str, list[int]]

    def program(self) -> Program:
        program = Program()
        self.write(program)
        return program


ROUNDS = {
    "camellia": Round(camellia, {"rdi": [0, 256], "rsi": [256, 0]}),
    "clefia": Round(
        clefia,
        {
            pointer: [128 * ((word + turn) % 4) for turn in range(4)]
            for word, pointer in enumerate(("rdi", "rsi", "r9", "r10"))
        },
    ),
}

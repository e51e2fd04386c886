"""Improves an order by hill-climbing on this processor.

The core gives each operation a port without looking ahead, so orders that are equal on paper
differ by a fifth. Only the core itself can tell them apart.
"""

from __future__ import annotations

import random
import time
from typing import NamedTuple

from program import SHIFT_MULTIPLIER
from rounds import Round
from timing import Stopwatch
from x86 import Instruction

SHIFTS = ("vpsrlw", "vpmulhuw")


def rearranged(code: list[Instruction], order: list[int]) -> list[Instruction]:
    """Entry `n` stands for `code[n]`, and `~n` for its other way to shift."""
    return [code[entry] if entry >= 0 else _other_shift(code[~entry]) for entry in order]


def _other_shift(line: Instruction) -> Instruction:
    if line.name == "vpsrlw":
        return line._replace(name="vpmulhuw", memory=SHIFT_MULTIPLIER)
    return line._replace(name="vpsrlw", memory=None)


class Effects(NamedTuple):
    """Sets of registers, as bit masks. No round reads memory after writing it."""

    reads: int
    writes: int

    @staticmethod
    def of(line: Instruction) -> Effects:
        written = 0 if line.name == "store" else 1
        return Effects(
            sum({1 << register for register in line.registers[written:]}),
            sum(1 << register for register in line.registers[:written]),
        )


def _move(order: list[int], effects: dict[int, Effects], start: int, step: int, far: int) -> None:
    """Moves one instruction past `far` others, and drags along those that must stay on its side."""
    places = [at for at in range(start, start + step * (far + 1), step) if 0 <= at < len(order)]
    reads, writes = effects[order[start]]
    passed, dragged = list[int](), [order[start]]
    for at in places[1:]:
        other = effects[order[at]]
        if other.writes & (reads | writes) or other.reads & writes:
            dragged.append(order[at])
            reads, writes = reads | other.reads, writes | other.writes
        else:
            passed.append(order[at])
    for at, entry in zip(places, passed + dragged, strict=True):
        order[at] = entry


def climb(work: Round, code: list[Instruction], best: list[int], seconds: float) -> list[int]:
    entries = [*range(len(code)), *(~n for n, line in enumerate(code) if line.name in SHIFTS)]
    lines = dict(zip(entries, rearranged(code, entries), strict=True))
    encoded = {entry: line.encode() for entry, line in lines.items()}
    effects = {entry: Effects.of(line) for entry, line in lines.items()}
    champion, challenger = Stopwatch(work), Stopwatch(work)
    champion.load(b"".join(map(encoded.__getitem__, best)))

    end, to_beat = time.process_time() + seconds, champion.ticks()
    while time.process_time() < end:
        order, centre = best.copy(), random.randrange(len(best))
        for _ in range(random.choice([1, 1, 2, 4])):
            at = (centre + random.randint(-8, 8)) % len(order)
            if ~order[at] in lines and random.random() < 0.6:
                order[at] = ~order[at]
            else:
                _move(order, effects, at, random.choice([-1, 1]), 1 + int(random.expovariate(0.12)))
        challenger.load(b"".join(map(encoded.__getitem__, order)))
        if challenger.ticks() > to_beat:
            to_beat *= 1.0002
            continue
        # Side by side, because the clock drifts and the other hardware thread comes and goes.
        new, old = zip(*((challenger.ticks(), champion.ticks()) for _ in range(5)), strict=True)
        steady = max(new) < 1.02 * min(new) and max(old) < 1.02 * min(old)
        if steady and sum(new) < 1.0005 * sum(old):
            best, champion, challenger = order, challenger, champion
        to_beat = min(1.002 * to_beat, 1.005 * min(old))
    print(f"{min(champion.ticks() for _ in range(20000)):.2f} time-stamp ticks a round")
    return best

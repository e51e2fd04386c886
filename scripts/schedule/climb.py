"""Improves a schedule by hill-climbing on this processor.

The core gives each operation a port without looking ahead, so orders that are equal on paper
differ by a fifth. Only the core itself can tell them apart.
"""

from __future__ import annotations

import functools
import random
import time

from rounds import Round
from schedule import Schedule
from timing import Stopwatch
from x86 import Instruction

# How much slower a schedule may be and still be taken, at first, to leave a local optimum.
FIRST_SLACK = 0.001


def climb(work: Round, best: Schedule, seconds: float) -> Schedule:
    operations, encode = work.program().operations, functools.cache(Instruction.encode)

    def load(watch: Stopwatch, schedule: Schedule) -> bool:
        code = schedule.instructions(operations)
        if code:
            watch.load(b"".join(map(encode, code)))
        return bool(code)

    first, champion, challenger = Stopwatch(work), Stopwatch(work), Stopwatch(work)
    load(first, best)
    load(champion, best)
    end, to_beat = time.process_time() + seconds, champion.ticks()
    while (left := end - time.process_time()) > 0:
        schedule = best
        for _ in range(random.choice([1, 2, 4, 6])):
            schedule = schedule.neighbour(operations)
        if not load(challenger, schedule) or challenger.ticks() > to_beat:
            to_beat *= 1.0005
            continue
        # Side by side, because the clock drifts and the other hardware thread comes and goes.
        new, old = zip(*((challenger.ticks(), champion.ticks()) for _ in range(4)), strict=True)
        steady = max(new) < 1.015 * min(new) and max(old) < 1.015 * min(old)
        if steady and sum(new) < (1 + FIRST_SLACK * left / seconds) * sum(old):
            best, champion, challenger = schedule, challenger, champion
        to_beat = min(1.002 * to_beat, 1.01 * min(old))

    before, after = zip(*((first.ticks(), champion.ticks()) for _ in range(20000)), strict=True)
    print(f"time-stamp ticks a round: {min(before):.2f} before, {min(after):.2f} after")
    return best

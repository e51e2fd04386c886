"""One way to order a program, and the instructions that it comes to."""

from __future__ import annotations

import random
from typing import NamedTuple

from program import NIBBLE_MASK, SHIFT_MULTIPLIER, Operation
from x86 import Instruction, Memory


class Schedule(NamedTuple):
    """A shift in `variants` becomes a high multiply, which runs on other ports. A table load in
    `variants` is left out if an earlier one has the same table."""

    order: list[int]
    variants: frozenset[int]

    def instructions(self, operations: list[Operation]) -> list[Instruction] | None:
        """None if 16 registers are too few. The last holds the nibble mask throughout."""
        same = [*range(len(operations)), NIBBLE_MASK]
        last_use = same.copy()
        loaded: dict[Memory | None, int] = {}
        for index in self.order:
            name, inputs, memory = operations[index]
            if name == "vbroadcasti128":
                if index in self.variants:
                    same[index] = loaded.get(memory, index)
                loaded[memory] = same[index]
            for value in inputs:
                last_use[same[value]] = index
        last_use[NIBBLE_MASK] = NIBBLE_MASK

        free, register, code = list(range(14, -1, -1)), [15] * len(same), []
        for index in self.order:
            if same[index] != index:
                continue
            name, inputs, memory = operations[index]
            operands: tuple[int, ...] = ()
            for value in inputs:
                source = register[same[value]]
                if last_use[same[value]] == index and source not in operands:
                    free.append(source)
                operands += (source,)
            if name != "store":
                if not free:
                    return None
                register[index] = free.pop()
                operands = (register[index], *operands)
            if name == "vpsrlw" and index in self.variants:
                name, memory = "vpmulhuw", SHIFT_MULTIPLIER
            code.append(Instruction(name, operands, memory))
        return code

    def neighbour(self, operations: list[Operation]) -> Schedule:
        """Another variant of one operation; or the operation moved, along with whatever must stay
        on its side."""
        start = random.randrange(len(self.order))
        group, order = {self.order[start]}, self.order
        if operations[order[start]].name in ("vpsrlw", "vbroadcasti128") and random.random() < 0.5:
            return Schedule(order, self.variants ^ group)
        distance = 1 + int(random.expovariate(1 / random.choice([3, 15])))
        if random.random() < 0.5:
            low, high = max(0, start - distance), start + 1
            for index in reversed(order[low:high]):
                if index in group:
                    group.update(operations[index].inputs)
            span = sorted(order[low:high], key=lambda index: index not in group)
        else:
            low, high = start, start + distance + 1
            for index in order[low:high]:
                if not group.isdisjoint(operations[index].inputs):
                    group.add(index)
            span = sorted(order[low:high], key=lambda index: index in group)
        return Schedule(order[:low] + span + order[high:], self.variants)

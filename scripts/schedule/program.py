"""Straight-line vector code as a graph of operations."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import NamedTuple

from x86 import Memory


class Constant(NamedTuple):
    """A lane that is broadcast into a register for each use."""

    memory: Memory


# An operation's inputs are the indices of the operations that compute them, or the nibble mask.
NIBBLE_MASK = -1
# rax points to these, 32 bytes each.
MASK_BYTES, SHIFT_MULTIPLIER, ZEROS = (Memory("rax", 32 * index) for index in range(3))


class Operation(NamedTuple):
    name: str
    inputs: tuple[int, ...]
    memory: Memory | None


def lane(pointer: str, index: int) -> Constant:
    return Constant(Memory(pointer, 16 * index))


@dataclass
class Program:
    """Operations in an order that is valid and needs few registers."""

    operations: list[Operation] = field(default_factory=list)

    def add(self, name: str, *inputs: int | Constant, memory: Memory | None = None) -> int:
        values = tuple(
            self.add("vbroadcasti128", memory=value.memory)
            if isinstance(value, Constant)
            else value
            for value in inputs
        )
        self.operations.append(Operation(name, values, memory))
        return len(self.operations) - 1

    def load(self, place: Memory) -> int:
        return self.add("vmovdqa", memory=place)

    def xor(self, first: int, second: int) -> int:
        return self.add("vpxor", first, second)

    def shuffle(self, table: int | Constant, indices: int | Constant) -> int:
        return self.add("vpshufb", table, indices)

    def nibbles(self, value: int) -> tuple[int, int]:
        shifted = self.add("vpsrlw", value)
        return self.add("vpand", NIBBLE_MASK, value), self.add("vpand", NIBBLE_MASK, shifted)

    def filter(self, value: int, first: Constant, second: Constant) -> int:
        low, high = self.nibbles(value)
        return self.xor(self.shuffle(first, low), self.shuffle(second, high))

    def xor_into(self, place: Memory, value: int) -> None:
        self.add("store", self.add("vpxor", value, memory=place), memory=place)

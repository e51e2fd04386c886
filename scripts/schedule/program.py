"""Straight-line vector code as a graph of operations."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import NamedTuple

from x86 import Memory


class Constant(NamedTuple):
    """A lane that is broadcast into a register when it is needed, and may stay there."""

    memory: Memory


# The index of the operation that computes a value, or a constant.
Value = int | Constant

# rax points to these, 32 bytes each.
NIBBLE_MASK = Constant(Memory("rax", 0))
SHIFT_MULTIPLIER, ZEROS = Memory("rax", 32), Memory("rax", 64)


class Operation(NamedTuple):
    name: str
    inputs: tuple[Value, ...]
    memory: Memory | None


def lane(pointer: str, index: int) -> Constant:
    return Constant(Memory(pointer, 16 * index))


@dataclass
class Program:
    """Operations in an order that is valid and needs few registers."""

    operations: list[Operation] = field(default_factory=list)

    def add(self, name: str, *inputs: Value, memory: Memory | None = None) -> int:
        self.operations.append(Operation(name, inputs, memory))
        return len(self.operations) - 1

    def load(self, place: Memory) -> int:
        return self.add("vmovdqa", memory=place)

    def xor(self, first: int, second: int) -> int:
        return self.add("vpxor", first, second)

    def shuffle(self, table: Value, indices: Value) -> int:
        return self.add("vpshufb", table, indices)

    def nibbles(self, value: int) -> tuple[int, int]:
        shifted = self.add("vpsrlw", value)
        return self.add("vpand", NIBBLE_MASK, value), self.add("vpand", NIBBLE_MASK, shifted)

    def filter(self, value: int, first: Constant, second: Constant) -> int:
        low, high = self.nibbles(value)
        return self.xor(self.shuffle(first, low), self.shuffle(second, high))

    def xor_into(self, place: Memory, value: int) -> None:
        self.add("store", self.add("vpxor", value, memory=place), memory=place)

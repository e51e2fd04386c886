"""The few AVX2 instructions that a round needs, as text and as machine code."""

from __future__ import annotations

from typing import NamedTuple

POINTERS = {"rax": 0, "rdx": 2, "rsi": 6, "rdi": 7, "r8": 8, "r9": 9, "r10": 10}

# VEX opcode map and opcode. All take the 66 prefix.
OPCODES = {
    "vmovdqa": (1, 0x6F),
    "store": (1, 0x7F),
    "vbroadcasti128": (2, 0x5A),
    "vpxor": (1, 0xEF),
    "vpand": (1, 0xDB),
    "vpaddb": (1, 0xFC),
    "vpshufb": (2, 0x00),
    "vpmulhuw": (1, 0xE4),
    "vpsrlw": (1, 0x71),
    "vaesenclast": (2, 0xDD),
    "vaesdeclast": (2, 0xDF),
}


class Memory(NamedTuple):
    pointer: str
    offset: int

    def __str__(self) -> str:
        return f"[{self.pointer} + {self.offset}]"


class Instruction(NamedTuple):
    name: str
    registers: tuple[int, ...]
    memory: Memory | None

    def text(self) -> str:
        operands = [f"ymm{register}" for register in self.registers]
        if self.name == "store":
            return f"vmovdqa {self.memory}, {operands[0]}"
        if self.memory:
            operands.append(str(self.memory))
        return f"{self.name} {', '.join(operands)}" + (", 4" if self.name == "vpsrlw" else "")

    def encode(self) -> bytes:
        table, opcode = OPCODES[self.name]
        fields = [2, *self.registers] if self.name == "vpsrlw" else list(self.registers)
        last = POINTERS[self.memory.pointer] if self.memory else fields.pop()
        first, second = fields[0], fields[1] if len(fields) > 1 else 0
        if table == 1 and last < 8:
            prefix = [0xC5, (~first & 8) << 4 | (~second & 15) << 3 | 5]
        else:
            high_bits = (~first & 8) << 4 | 0x40 | (~last & 8) << 2
            prefix = [0xC4, high_bits | table, (~second & 15) << 3 | 5]
        mode, tail = 3, b"\x04" if self.name == "vpsrlw" else b""
        if self.memory:
            offset = self.memory.offset
            mode = 0 if offset == 0 else 1 if offset < 128 else 2
            tail = offset.to_bytes(mode * mode, "little")
        return bytes([*prefix, opcode, mode << 6 | (first & 7) << 3 | last & 7]) + tail

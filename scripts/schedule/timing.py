"""Runs a candidate round on this processor."""

from __future__ import annotations

import ctypes
import mmap

from program import MASK_BYTES
from rounds import Round
from x86 import POINTERS, Instruction

BODY_START, DATA_START = 1024, 1 << 15
TURNS, BATCHES, BATCH_BYTES = 60, 4, 512


def _set(pointer: str, address: int) -> bytes:
    number = POINTERS[pointer]
    return bytes([0x48 | number >> 3, 0xB8 | number & 7]) + address.to_bytes(8, "little")


def _add(pointer: str, amount: int) -> bytes:
    number = POINTERS[pointer]
    return bytes([0x48 | number >> 3, 0x81, 0xC0 | number & 7]) + amount.to_bytes(4, "little")


class Stopwatch:
    """Executable memory that holds one candidate, and data for it to work on."""

    def __init__(self, work: Round) -> None:
        self.memory = mmap.mmap(-1, 2 * DATA_START, prot=7)
        address = ctypes.addressof(ctypes.c_char.from_buffer(self.memory))
        data, rounds = address + DATA_START, len(work.state["rdi"])

        # The turns left are in ebx, and the starting time is in r11d.
        read_clock = bytes.fromhex("0faee8 0f31")  # lfence; rdtsc
        code = b"\x53" + read_clock + bytes.fromhex("4189c3 bb") + TURNS.to_bytes(4, "little")
        code += _set("rax", data + 0x900) + _set("rdx", data + 0xA00) + _set("r8", data + 0xC00)
        start = len(code)
        for index in range(rounds):
            for pointer, offsets in work.state.items():
                code += _set(pointer, data + offsets[index])
            code += b"\xb9" + BATCHES.to_bytes(4, "little")  # mov ecx
            code += Instruction("vmovdqa", (15,), MASK_BYTES).encode()
            code += b"\xe8" + (BODY_START - len(code) - 5).to_bytes(4, "little")  # call
        code += bytes.fromhex("ffcb 0f85")  # dec ebx; jnz
        code += (start - len(code) - 4).to_bytes(4, "little", signed=True)
        code += read_clock + bytes.fromhex("4429d8 c5f877 5b c3")  # the time; vzeroupper; return
        self.memory[: len(code)] = code
        self.run = ctypes.CFUNCTYPE(ctypes.c_uint32)(address)
        self.advance = b"".join(_add(pointer, BATCH_BYTES) for pointer in work.state)
        self.batch_rounds = TURNS * rounds * BATCHES

    def load(self, body: bytes) -> None:
        code = body + self.advance + bytes.fromhex("ffc9 0f85")  # dec ecx; jnz
        code += (-len(code) - 4).to_bytes(4, "little", signed=True) + b"\xc3"
        self.memory[BODY_START : BODY_START + len(code)] = code
        self.run()

    def ticks(self) -> float:
        """Time-stamp ticks for one round of one batch."""
        return float(min(self.run(), self.run())) / self.batch_rounds

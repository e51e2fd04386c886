"""Runs a candidate round on this processor."""

from __future__ import annotations

import ctypes
import mmap

from rounds import BATCHES, Round
from x86 import POINTERS

BODY_START, DATA_START = 1024, 1 << 15
TURNS = 40


def _set(pointer: str, address: int) -> bytes:
    number = POINTERS[pointer]
    return bytes([0x48 | number >> 3, 0xB8 | number & 7]) + address.to_bytes(8, "little")


class Stopwatch:
    """Executable memory that holds one candidate, and data for it to work on."""

    def __init__(self, work: Round) -> None:
        self.memory = mmap.mmap(-1, 2 * DATA_START, prot=7)
        address = ctypes.addressof(ctypes.c_char.from_buffer(self.memory))
        data, rounds = address + DATA_START, len(work.state["rdi"])

        # The turns left are in ecx, and the starting time is in r11d.
        read_clock = bytes.fromhex("0faee8 0f31")  # lfence; rdtsc
        code = read_clock + bytes.fromhex("4189c3 b9") + TURNS.to_bytes(4, "little")
        code += _set("rax", data + 0x900) + _set("rdx", data + 0xA00) + _set("r8", data + 0xC00)
        start = len(code)
        for index in range(rounds):
            for pointer, offsets in work.state.items():
                code += _set(pointer, data + offsets[index])
            code += b"\xe8" + (BODY_START - len(code) - 5).to_bytes(4, "little")  # call
        code += bytes.fromhex("ffc9 0f85")  # dec ecx; jnz
        code += (start - len(code) - 4).to_bytes(4, "little", signed=True)
        code += read_clock + bytes.fromhex("4429d8 c5f877 c3")  # sub eax, r11d; vzeroupper; ret
        self.memory[: len(code)] = code
        self.run = ctypes.CFUNCTYPE(ctypes.c_uint32)(address)
        self.batch_rounds = TURNS * rounds * BATCHES

    def load(self, body: bytes) -> None:
        self.memory[BODY_START : BODY_START + len(body) + 1] = body + b"\xc3"  # ret
        self.run()

    def ticks(self) -> float:
        """Time-stamp ticks for one round of one batch."""
        return float(min(self.run(), self.run())) / self.batch_rounds

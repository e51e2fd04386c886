"""Runs one routine on some inputs, and finds what it computes and what it costs."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from .catalogue import Routine
from .link import DRIVER_CYCLES, DRIVER_ROM, link_driver
from .simulate import Case, simulate

# Where the drivers' stacks can lie, from the first byte pushed on.
STACKS = {
    "8051": range(0x70, 0x80),
    "hc08": range(0xFF, 0xBF, -1),
    "z80": range(0xEFFF, 0xEF00, -1),
    "avr": range(0x8FF, 0x800, -1),
}
# Registers that have an address and that C lets a callee change.
SCRATCH = {
    "8051": {0x81, 0x82, 0x83, 0xD0, 0xE0, 0xF0},  # SP, DPL, DPH, PSW, A, B.
    "hc08": set(),
    "z80": set(),
    "avr": {0, *range(18, 28), 30, 31, 0x5F},  # The last is SREG.
}


@dataclass(frozen=True)
class Measurement:
    blocks: list[bytes]  # After each case.
    keys: list[bytes]
    cycles: set[int]  # Every count seen, with the call and the return.
    rom: int
    fixed_ram: int  # The block, the key and working bytes, with the 8051's registers.
    stack: int
    stray_writes: set[int]  # Addresses written that the routine does not declare.


def measure(
    routine: Routine, inputs: Sequence[tuple[bytes, bytes]], extra: str = ""
) -> Measurement:
    """Runs `routine` on each (key, block). `extra` is assembly to link beside the library."""
    cpu = routine.cpu
    entries = [routine.setup, routine.entry] if routine.setup else [routine.entry]
    with TemporaryDirectory() as folder:
        image = link_driver(cpu, entries, Path(folder), extra)
        rom = sum(address not in DRIVER_ROM[cpu] for address in image.contents())
        if cpu == "avr":
            block = image.symbols["operands"]
            key, ram = block + 16, range(block, block + 32)
        else:
            block, key, start, end = (
                image.symbols[f"sazanka_{routine.entry}_{part}"]
                for part in ("block", "key", "ram", "ram_end")
            )
            ram = range(start, end)

        noise = random.Random(0)
        cases = [[*_garbage(cpu, ram, noise), (key, k), (block, b)] for k, b in inputs]
        regions = range(block, block + routine.block_bytes), range(key, key + routine.key_bytes)
        runs = simulate(cpu, image, cases, regions)

    stack = STACKS[cpu]
    registers = set(range(routine.registers))
    declared = {*ram, *registers, *stack[: routine.stack], *SCRATCH[cpu]}
    return Measurement(
        blocks=[memory[: routine.block_bytes] for memory in runs.memory],
        keys=[memory[routine.block_bytes :] for memory in runs.memory],
        cycles={cycles - DRIVER_CYCLES[cpu] for cycles in runs.cycles},
        rom=rom,
        fixed_ram=len(ram) + len(registers & runs.written),
        stack=max(stack.index(at) + 1 for at in runs.written if at in stack),
        stray_writes=runs.written - declared,
    )


def _garbage(cpu: str, ram: range, noise: random.Random) -> Case:
    """Random leftovers, which no routine may depend on. On AVR they also make writes show."""
    regions = [range(2, 32), range(0x100, 0x900)] if cpu == "avr" else [ram]
    return [(region.start, noise.randbytes(len(region))) for region in regions]

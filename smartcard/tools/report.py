"""Measures every routine, writes build/report.json and prints the table of docs/smartcard.md."""

import json
from dataclasses import asdict, dataclass, replace

from .catalogue import ROUTINES, Paper, Routine
from .measure import Measurement, measure
from .process import BUILD


@dataclass(frozen=True)
class Row:
    cpu: str
    routine: str
    cycles: int
    rom: int
    ram: int  # As the routine's paper counts it.
    stack: int  # The high-water mark.
    ram_total: int  # Everything: the block, the key, working bytes and the stack.
    setup_cycles: int | None  # The part of `cycles` that runs only once for a key.
    paper: Paper | None


def _cycles(routine: Routine, measured: Measurement) -> int:
    if len(measured.cycles) != 1:
        raise RuntimeError(f"{routine} takes varying cycles: {sorted(measured.cycles)}")
    return min(measured.cycles)


def _samples(routine: Routine) -> list[tuple[bytes, bytes]]:
    return [(fill * routine.key_bytes, fill * routine.block_bytes) for fill in (b"\0", b"\xa7")]


def row_for(routine: Routine, measured: Measurement) -> Row:
    total = measured.fixed_ram + measured.stack
    if routine.cipher not in ("camellia", "clefia"):
        ram = measured.fixed_ram
    elif routine.cpu == "8051":
        ram = total - routine.block_bytes - routine.key_bytes
    else:
        ram = total

    setup_cycles = None
    if routine.setup:
        setup = replace(routine, entry=routine.setup, setup=None)
        setup_cycles = _cycles(setup, measure(setup, _samples(setup)))
    return Row(
        cpu=routine.cpu,
        routine=routine.name,
        cycles=_cycles(routine, measured),
        rom=measured.rom,
        ram=ram,
        stack=measured.stack,
        ram_total=total,
        setup_cycles=setup_cycles,
        paper=routine.paper,
    )


def table_line(row: Row) -> str:
    def beside(ours: int, theirs: int | None) -> str:
        return f"{ours:,} ({theirs:,})" if theirs else f"{ours:,}"

    paper = row.paper or Paper(0)
    cycles = beside(row.cycles, paper.cycles)
    if row.setup_cycles:
        cycles = f"{row.setup_cycles:,} + {row.cycles - row.setup_cycles:,} = {cycles}"
    saved = f"{100 * (paper.cycles - row.cycles) // paper.cycles}%" if row.paper else ""
    sizes = beside(row.rom, paper.rom), beside(row.ram, paper.ram), str(row.stack)
    return "| " + " | ".join((row.cpu, f"`{row.routine}`", cycles, saved, *sizes)) + " |"


def main() -> None:
    rows = [row_for(routine, measure(routine, _samples(routine))) for routine in ROUTINES]
    (BUILD / "report.json").write_text(json.dumps([asdict(row) for row in rows], indent=2) + "\n")
    print("| CPU | Routine | Cycles | Fewer by | ROM | RAM | Stack |")
    print("|---|---|--:|--:|--:|--:|--:|")
    print("\n".join(map(table_line, rows)))


if __name__ == "__main__":
    main()

"""Writes the library's scheduled rounds from their graphs in rounds.py and their saved orders."""

from __future__ import annotations

import argparse
import json
from pathlib import Path

from climb import climb
from program import MASK_BYTES
from rounds import ROUNDS, Round
from schedule import Schedule
from timing import BATCH_BYTES

HERE = Path(__file__).resolve().parent
ASSEMBLY = HERE.parents[1] / "crates/sazanka/src/arch/x86/scheduled"


def assembly(name: str, work: Round, schedule: Schedule) -> str:
    """A loop over ecx batches. The assembler puts in the direction of AES."""
    code = schedule.instructions(work.program().operations)
    if not code:
        raise SystemExit("the saved order needs more than 16 registers")
    lines = [f"// Written by `python3 scripts/schedule/generate.py {name}`. Do not edit."]
    lines += [f"vmovdqa ymm15, {MASK_BYTES}", "2:"]
    lines += [line.text().replace("vaesenclast", r"vaes\direction\()last") for line in code]
    lines += [f"add {pointer}, {BATCH_BYTES}" for pointer in work.state]
    return "\n".join([*lines, "dec ecx", "jnz 2b", ""])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cipher", choices=ROUNDS)
    action = parser.add_mutually_exclusive_group()
    action.add_argument("--check", action="store_true", help="compare instead of writing")
    action.add_argument(
        "--climb", type=float, metavar="SECONDS", help="first improve the order, on an idle machine"
    )
    arguments = parser.parse_args()

    name = arguments.cipher
    work, saved = ROUNDS[name], HERE / "orders" / f"{name}.json"
    schedule = Schedule(list(range(len(work.program().operations))), frozenset())
    if saved.exists():
        order, variants = json.loads(saved.read_text())
        schedule = Schedule(order, frozenset(variants))
    if arguments.climb:
        schedule = climb(work, schedule, arguments.climb)
        saved.write_text(json.dumps([schedule.order, sorted(schedule.variants)]) + "\n")

    text = assembly(name, work, schedule)
    path = ASSEMBLY / f"{name}.s"
    if not arguments.check:
        path.write_text(text)
    elif path.read_text() != text:
        raise SystemExit(f"{path} is not what this script writes")


if __name__ == "__main__":
    main()

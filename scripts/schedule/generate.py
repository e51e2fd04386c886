"""Writes the library's scheduled rounds from their graphs in rounds.py and their saved orders."""

from __future__ import annotations

import argparse
import json
from pathlib import Path

from climb import climb, rearranged
from rounds import ROUNDS
from scheduler import schedule

HERE = Path(__file__).resolve().parent
ASSEMBLY = HERE.parents[1] / "crates/sazanka/src/arch/x86/scheduled"
SEED = 6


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
    code, saved = schedule(ROUNDS[name].program(), SEED), HERE / "orders" / f"{name}.json"
    order = json.loads(saved.read_text()) if saved.exists() else list(range(len(code)))
    if arguments.climb:
        order = climb(ROUNDS[name], code, order, arguments.climb)
        saved.write_text(json.dumps(order) + "\n")

    text = f"// Written by `python3 scripts/schedule/generate.py {name}`. Do not edit.\n"
    for line in rearranged(code, order):
        text += line.text().replace("vaesenclast", r"vaes\direction\()last") + "\n"
    path = ASSEMBLY / f"{name}.s"
    if not arguments.check:
        path.write_text(text)
    elif path.read_text() != text:
        raise SystemExit(f"{path} is not what this script writes")


if __name__ == "__main__":
    main()

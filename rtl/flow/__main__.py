"""The commands behind the Makefile."""

import argparse
import os
import sys

from . import checks
from .cores import CORES
from .report import write_report
from .simulate import simulate
from .tools import FlowError

COMMANDS = ("format", "lint", "sim", "prove", "package", "report", "docs")


def main() -> None:
    parser = argparse.ArgumentParser(prog="flow", description=__doc__)
    parser.add_argument("command", choices=COMMANDS)
    parser.add_argument("cores", nargs="*", help="for sim and report (default: all)")
    arguments = parser.parse_args()

    known = {core.name: core for core in CORES}
    if unknown := [name for name in arguments.cores if name not in known]:
        parser.error(f"no core is called {unknown[0]}; choose from {', '.join(known)}")
    cores = [known[name] for name in arguments.cores or known]

    if arguments.command in ("sim", "report", "docs") and not os.environ.get("SAZANKA_VECTORS"):
        print("note: SAZANKA_VECTORS is unset, so the only outside answers are the RFCs' examples")

    match arguments.command:
        case "format":
            checks.format_verilog(rewrite=True)
        case "lint":
            checks.lint()
        case "prove":
            checks.prove()
        case "package":
            checks.package()
        case "sim":
            for core in {core.top: core for core in cores}.values():
                result = simulate(core)
                print(f"{core.top}: {result['answers_checked']} answers, {result['cycles']} cycles")
        case "report":
            write_report(cores)
        case "docs":
            from .publish import publish  # Only this command needs matplotlib.

            publish(write_report(CORES))


if __name__ == "__main__":
    try:
        main()
    except FlowError as error:
        sys.exit(f"error: {error}")

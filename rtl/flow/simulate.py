"""Runs the self-checking testbenches, on source or on a netlist."""

import re
from pathlib import Path

from .block_script import block_script
from .cores import Core
from .multi_s01_script import multi_s01_script
from .tools import RTL, Figures, FlowError, cached, run, workspace

# Icarus has unknown values and starts at once. Verilator does not follow glitches.
# With the two optimisations that are off here, Verilator 5.006 gets the unrolled netlist wrong.
ICARUS = "iverilog -g2005 -o sim.vvp"
VERILATOR = (
    "verilator --binary --timing -Wno-fatal -Wno-lint --top-module block_tb --inline-mult 1"
    " -fno-const-bit-op-tree -fno-dfg"
    " -MAKEFLAGS OPT_FAST=-O0 -MAKEFLAGS OPT_GLOBAL=-O0 -MAKEFLAGS VM_PARALLEL_BUILDS=0 -o sim"
)


def testbench(core: Core) -> Path:
    return RTL / "tb" / ("multi_s01_tb.v" if core.cipher == "multi_s01" else "block_tb.v")


def _play(core: Core, directory: Path, script: str) -> str:
    program = ["obj_dir/sim"] if core.glitches else ["vvp", "-n", "sim.vvp"]
    held = ["+key_held"] if core.key_held else []
    return run([*program, f"+script={script}", *held], directory)


def _timing(core: Core, log: str) -> Figures:
    rows = [
        {name: int(value) for name, value in re.findall(r"(\w+)=(\d+)", line)}
        for line in re.findall(r"^timing .*", log, re.MULTILINE)
    ]
    passed = re.search(r"^passed (\d+)", log, re.MULTILINE)
    if not passed or "=-1" in log or tuple(row["key_bits"] for row in rows) != core.key_sizes:
        raise FlowError(f"{core.name}: the simulation did not count cycles:\n{log}")
    return {"timing": rows, "answers_checked": int(passed[1])}


def _must_notice_a_wrong_answer(core: Core, directory: Path, script: list[str]) -> None:
    head, _, answer = script[1].rpartition(" ")
    (directory / "wrong.txt").write_text(f"{script[0]}\n{head} {int(answer, 16) ^ 1:x}\n")
    try:
        _play(core, directory, "wrong.txt")
    except FlowError as error:
        if "wrong answer" in str(error):
            return
        raise
    raise FlowError(f"{core.name}: the testbench passed a wrong answer")


def simulate(core: Core, netlist: str | None = None) -> Figures:
    """Returns the cycle counts, once every answer has been found right."""
    is_netlist = netlist is not None
    directory = workspace(core.name, "gates") if is_netlist else workspace(core.top, "source")
    script = list(multi_s01_script(is_netlist) if core.bits == 64 else block_script(core))
    compiler = VERILATOR if core.glitches else ICARUS
    inputs = {
        "compiler.txt": compiler,
        "design.v": netlist or core.source(),
        "tb.v": testbench(core).read_text(),
        "script.txt": "\n".join(script) + "\n",
    }

    def work() -> Figures:
        macros = [f"-DDUT={core.top}", *(["-DNETLIST"] if is_netlist else [])]
        run([*compiler.split(), *macros, "tb.v", "design.v"], directory)
        if not is_netlist:
            _must_notice_a_wrong_answer(core, directory, script)
        return _timing(core, _play(core, directory, "script.txt"))

    figures = cached(directory, "simulation", inputs, work)
    cycles = figures["timing"][0]["interval" if core.streaming else "latency"]
    if cycles != core.cycles:
        raise FlowError(f"{core.name} takes {cycles} cycles, not {core.cycles}")
    return {"cycles": cycles, **figures}

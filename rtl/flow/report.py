"""Measures the cores and writes build/report.json."""

import json
from collections.abc import Sequence

from . import asic, fpga
from .cores import Core
from .simulate import simulate
from .tools import BUILD, Figures, FlowError

REPORT = BUILD / "report.json"


def measure(core: Core) -> Figures:
    source = simulate(core)
    figures, netlist = asic.synthesise(core)
    gates = simulate(core, netlist)
    if gates["timing"] != source["timing"]:
        raise FlowError(f"{core.name}: the netlist and the source differ in cycle counts")
    return {
        "core": core.name,
        "cycles": source["cycles"],
        **figures,
        "bits_per_cycle_per_kge": round(core.bits / source["cycles"] / figures["ge"] * 1000, 3),
        **(fpga.place_and_route(core) if core.fpga else {}),
        "optimised_for": "speed" if core.for_speed else "area",
        "key_input_must_stay_stable": core.key_held,
        "timing": source["timing"],
        "answers_checked_on_netlist": gates["answers_checked"],
        "paper_cycles": core.paper and core.paper.cycles,
        "paper_ge": core.paper and core.paper.gates,
    }


def write_report(cores: Sequence[Core]) -> list[Figures]:
    # A failed run must not leave an older report that looks current.
    REPORT.unlink(missing_ok=True)
    rows = [measure(core) for core in cores]
    REPORT.write_text(json.dumps(rows, indent=2) + "\n")
    for row in rows:
        print("{core:20} {cycles:4} cycles {ge:7,} GE {delay_ns:7.2f} ns".format(**row))
    return rows

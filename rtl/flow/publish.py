"""Rewrites the tables and the chart of docs/hardware.md from a report."""

import re

import matplotlib.pyplot as plt  # type: ignore[import-not-found, unused-ignore]

from .cores import CORES
from .tools import RTL, Figures, FlowError

PAGE = RTL.parent / "docs/hardware.md"
CHART = PAGE.with_suffix(".svg")
CIPHERS = {
    "camellia": ("Camellia", "#c0392b"),
    "clefia": ("CLEFIA", "#2166ac"),
    "multi_s01": ("MULTI-S01", "#1b7837"),
}


def _table(heading: str, rows: list[list[str]]) -> str:
    rule = "|---|" + "--:|" * heading.count("|")
    return "\n".join([f"| {heading} |", rule, *(f"| {' | '.join(row)} |" for row in rows)])


def _asic_row(row: Figures) -> list[str]:
    paper = ["", ""]
    if row["paper_ge"]:
        beaten = row["ge_with_567_flip_flops"] < row["paper_ge"]
        beaten = beaten and row["cycles"] <= row["paper_cycles"]
        paper = [f"{row['paper_ge']:,} at {row['paper_cycles']}", "yes" if beaten else "no"]
    return [
        f"`{row['core']}`" + " †" * row["key_input_must_stay_stable"],
        *(f"{row[name]:,}" for name in ("cycles", "ge", "ge_with_567_flip_flops", "flip_flops")),
        f"{row['delay_ns']:.2f}",
        f"{row['bits_per_cycle_per_kge']:.2f}",
        *paper,
    ]


def _fpga_row(row: Figures) -> list[str]:
    bits_per_cycle = 128 / row["timing"][0]["interval"]
    return [
        f"`{row['core']}`",
        *(f"{row[f'ecp5_{name}']:,}" for name in ("luts", "flip_flops", "block_rams", "mhz")),
        f"{bits_per_cycle * row['ecp5_mhz']:,.0f}",
    ]


def _draw(rows: list[Figures]) -> None:
    plt.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "sazanka", "font.size": 9})
    figure, axes = plt.subplots(figsize=(8.5, 5), layout="constrained")
    for core, row in zip(CORES, rows, strict=True):
        if core.for_speed:
            continue
        colour = CIPHERS[core.cipher][1]
        ours = row["ge_with_567_flip_flops"] / 1000, core.bits / core.cycles
        if core.paper:
            theirs = core.paper.gates / 1000, core.bits / core.paper.cycles
            axes.plot(*zip(ours, theirs, strict=True), color=colour, linewidth=0.7)
            axes.plot(*theirs, "o", color=colour, markerfacecolor="white")
        axes.plot(*ours, "o", color=colour)
        variant = core.name.rpartition("_")[2]
        offset = (0, 7) if variant in ("loop", "pipeline", "fast") else (-6, -3)
        align = "right" if offset[0] else "center"
        axes.annotate(variant, ours, offset, textcoords="offset points", ha=align, color=colour)
    for name, colour in CIPHERS.values():
        axes.plot([], [], "o", color=colour, label=name)
    axes.plot([], [], "o", color="black", markerfacecolor="white", label="the paper's design")
    axes.set(xscale="log", yscale="log", xlim=(2.5, 300), ylim=(0.5, 200), ylabel="bits per cycle")
    axes.set_xlabel("area in kGE (ours with flip-flops at 5.67 GE)")
    areas, rates = (3, 5, 10, 20, 50, 100, 250), (1, 2, 4, 8, 16, 32, 64, 128)
    axes.set_xticks(areas, map(str, areas))
    axes.set_yticks(rates, map(str, rates))
    axes.minorticks_off()
    axes.grid(linewidth=0.3)
    axes.legend(loc="upper left")
    figure.savefig(CHART, metadata={"Date": None})


def publish(rows: list[Figures]) -> None:
    tables = {
        "asic": _table(
            "Core | Cycles | GE | GE at 5.67 | Flip-flops | Delay, ns | Bits/cycle/kGE"
            " | Paper: GE at cycles | Beaten",
            [_asic_row(row) for row in rows],
        ),
        "ecp5": _table(
            "Core | LUT4s | Flip-flops | Block RAMs | MHz | Mbit/s",
            [_fpga_row(row) for row in rows if "ecp5_mhz" in row],
        ),
    }
    page = PAGE.read_text()
    for name, table in tables.items():
        pattern = rf"(<!-- {name} -->\n).*?(<!-- end -->)"
        page, found = re.subn(pattern, rf"\1\n{table}\n\n\2", page, flags=re.DOTALL)
        if not found:
            raise FlowError(f"{PAGE} has no place for the {name} table")
    PAGE.write_text(page)
    _draw(rows)

"""Reads the library's disassembly, and prints what llvm-mca makes of the bulk kernels' loops."""

from __future__ import annotations

import re
import subprocess
import sys
from collections.abc import Iterator

# Each back end with the processor to model and the bytes in its batch. Zen 3 can be timed too,
# which shows how far to trust the method.
MODELS = {"vaes": ("znver3", 512), "gfni": ("znver4", 512), "avx512": ("znver4", 1024)}
# Each cipher's ECB kernel, and the S-box instructions in one of its 18 rounds.
KERNELS = {
    "Camellia-128": ("camellia::sliced::Batches<false, 4>", 8),
    "CLEFIA-128": ("clefia::sliced::Batches<false>", 4),
}
ROUNDS, FL_LAYERS = 18, 2


def count(loop: list[str], pattern: str) -> int:
    return sum(bool(re.match(pattern, line)) for line in loop)


def blocks(body: str) -> Iterator[list[str]]:
    """The vector instructions between one jump or label and the next."""
    block: list[str] = []
    for line in body.splitlines():
        words = line.split("#")[0].split(None, 1)
        if words and words[0].startswith("v"):
            block.append(" ".join(words))
        elif words and (words[0].startswith("j") or words[0].endswith(":")):
            yield block
            block = []


def cycles(loop: list[str], cpu: str) -> float:
    report = subprocess.run(
        ["llvm-mca-19", f"-mcpu={cpu}", "-iterations=100"],
        input="\n".join(loop),
        stdout=subprocess.PIPE,
        text=True,
        check=True,
    ).stdout
    total = re.search(r"Total Cycles:\s+(\d+)", report)
    if not total:
        raise SystemExit("llvm-mca gave no cycle count")
    return int(total[1]) / 100


def estimate(body: str, s_boxes: int, cpu: str) -> tuple[float, float]:
    """Operations in a round, and cycles for a batch: its rounds, FL layers and two transposes."""
    rounds, others = [], 0.0
    for block in blocks(body):
        if count(block, "vaes|vgf2p8affineinv"):
            rounds += block
        elif count(block, "vp?unpck"):
            others += cycles(block, cpu)
        elif count(block, "vpshufb|vgf2p8affine"):
            others += FL_LAYERS * cycles(block, cpu)
    copies = count(rounds, "vaes|vgf2p8affineinv") / s_boxes
    operations = len(rounds) - count(rounds, "vmov|vp?broadcast|vzero")
    return operations / copies, others + ROUNDS * cycles(rounds, cpu) / copies


def main() -> None:
    functions = dict(re.findall(r"^<(.*)>:\n((?:.+\n)+)", sys.stdin.read(), re.MULTILINE))
    print("| ECB | Back end | Model | Operations a round | Cycles a byte |\n|---|---|---|--:|--:|")
    for cipher, (kernel, s_boxes) in KERNELS.items():
        for backend, (cpu, batch) in MODELS.items():
            [name] = (name for name in functions if f"enter_{backend}:" in name and kernel in name)
            operations, total = estimate(functions[name], s_boxes, cpu)
            print(f"| {cipher} | `{backend}` | {cpu} | {operations:.0f} | {total / batch:.2f} |")


if __name__ == "__main__":
    main()

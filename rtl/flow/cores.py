"""The cores that are checked and measured, with the papers' figures for them."""

import re
from dataclasses import dataclass
from pathlib import Path

from .tools import RTL, run


@dataclass(frozen=True)
class Paper:
    cycles: int
    gates: int


@dataclass(frozen=True)
class Core:
    name: str
    cycles: int  # What simulation must find, with the first key size.
    paper: Paper | None = None
    key_sizes: tuple[int, ...] = (128,)
    streaming: bool = False  # `cycles` is the interval between inputs, not the latency.
    fpga: bool = False
    for_speed: bool = False
    glitches: bool = False  # Logic too deep to simulate event by event.
    apart: tuple[str, ...] = ()  # Modules mapped once, alone, however often they are used.

    @property
    def top(self) -> str:
        return self.name.removesuffix("_speed")

    @property
    def cipher(self) -> str:
        return self.top.rpartition("_")[0]

    @property
    def bits(self) -> int:
        return 64 if self.cipher == "multi_s01" else 128

    @property
    def key_held(self) -> bool:
        return self.cipher == "clefia"

    @property
    def file(self) -> Path:
        return RTL / self.cipher / f"{self.top}.v"

    @property
    def search_path(self) -> list[str]:
        return ["-y", "common", "-y", self.cipher, f"-I{self.cipher}"]

    @property
    def keep_apart(self) -> str:
        return "\n".join(f"setattr -mod -set keep_hierarchy 1 {name}" for name in self.apart)

    def source(self) -> str:
        """All of the core's Verilog, without the comments and layout that cannot affect results."""
        library = {f.stem: f for part in ("common", self.cipher) for f in (RTL / part).glob("*.v")}
        files = [self.file]
        for file in files:
            used = re.findall(r"^ +(\w+) (?:#\(|u_)", file.read_text(), re.MULTILINE)
            files += {library[name] for name in used if name in library} - set(files)
        files[1:] = sorted(files[1:])
        text = run(["iverilog", "-E", "-o", "/dev/stdout", f"-I{self.cipher}", *files])
        return " ".join(re.sub(r"//.*|`.*", "", text).split()).replace("; ", ";\n") + "\n"


CORES = (
    Core("camellia_loop", 18, Paper(21, 8_120), fpga=True),
    Core("camellia_loop_speed", 18, Paper(21, 11_870), for_speed=True),
    Core("camellia_compact", 44, Paper(44, 7_875)),
    Core(
        "camellia_unrolled",
        1,
        Paper(1, 244_900),
        streaming=True,
        glitches=True,
        apart=("camellia_round",),
    ),
    Core("camellia_stored", 21, key_sizes=(128, 192, 256), fpga=True),
    Core("camellia_pipeline", 1, streaming=True, fpga=True, apart=("camellia_round",)),
    Core("clefia_loop", 18, Paper(18, 5_979), fpga=True),
    Core("clefia_loop_speed", 18, Paper(18, 12_009), for_speed=True),
    Core("clefia_compact", 36, Paper(36, 4_950)),
    Core("clefia_serial", 189),
    Core("clefia_192", 22, Paper(22, 8_536), key_sizes=(192,)),
    Core("clefia_256", 26, Paper(26, 8_482), key_sizes=(256,)),
    Core("multi_s01_fast", 1, Paper(1, 102_900), key_sizes=(256,), streaming=True),
    Core(
        "multi_s01_dual",
        1,
        Paper(1, 139_500),
        key_sizes=(256,),
        streaming=True,
        for_speed=True,
        apart=("gf64_parallel",),
    ),
    Core("multi_s01_small", 64, Paper(65, 67_800), key_sizes=(256,), streaming=True),
)

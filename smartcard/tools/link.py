"""Links programs against the libraries. Each passes the label `exchange` once for every case."""

import re
import shutil
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from .process import BUILD, SMARTCARD, output_of


@dataclass(frozen=True)
class Image:
    path: Path  # Intel hex.
    symbols: dict[str, int]  # By their names in C.

    def contents(self) -> dict[int, int]:
        """The image's bytes, by address."""
        contents: dict[int, int] = {}
        for line in self.path.read_text().split():
            record = bytes.fromhex(line[1:])
            if record[3] == 0:
                contents.update(enumerate(record[4:-1], record[1] << 8 | record[2]))
        return contents


@dataclass(frozen=True)
class Sdcc:
    port: str
    assembler: str
    linker: str
    areas: tuple[str, ...]


SDCC = {
    "8051": Sdcc("mcs51", "sdas8051", "sdld", ("CSEG=0x100",)),
    "hc08": Sdcc("hc08", "sdas6808", "sdld6808", ("CSEG=0x8000", "OSEG=0x40")),
    "z80": Sdcc("z80", "sdasz80", "sdldz80", ("_CODE=0x100",)),
}

# The bare programs that measure. They take no ROM outside DRIVER_ROM, and no routine lies inside.
DRIVERS = {
    "8051": """
        .area   REG_BANK_0 (REL,OVR,DATA)
        .ds     8
        .area   DRIVER (ABS,CODE)
        .org    0
        mov     sp, #0x6f
_exchange::
{calls}
        ljmp    _exchange
""",
    "hc08": """
        .area   DRIVER (ABS,CODE)
        .org    0xffc0
reset:  rsp
_exchange::
{calls}
        jmp     _exchange
        .org    0xfffe
        .dw     reset
""",
    "z80": """
        .area   DRIVER (ABS)
        .org    0
        ld      sp, #0xf000
_exchange::
{calls}
        jp      _exchange
""",
    "avr": """
        .section .vectors, "ax", @progbits
        .global exchange, operands
        operands = 0x100
        nop
exchange:
        ldi     r24, lo8(operands)
        ldi     r25, hi8(operands)
        ldi     r22, lo8(operands + 16)
        ldi     r23, hi8(operands + 16)
{calls}
        rjmp    exchange
        .balign 256
""",
}
DRIVER_ROM = {
    "8051": range(256),
    "hc08": range(0xFFC0, 1 << 16),
    "z80": range(256),
    "avr": range(256),
}
CALLS = {
    "8051": "lcall _sazanka_{}_core",
    "hc08": "jsr _sazanka_{}_core",
    "z80": "call _sazanka_{}_core",
    "avr": "call sazanka_{}",
}
# What a driver spends beside its calls: the jump back, and on AVR the two arguments.
DRIVER_CYCLES = {"8051": 2, "hc08": 3, "z80": 10, "avr": 6}


def link_driver(cpu: str, entries: Sequence[str], folder: Path, extra: str = "") -> Image:
    """A program that only calls some routines, over and over. `extra` is further assembly."""
    calls = "\n".join(" " + CALLS[cpu].format(entry) for entry in entries)
    source = folder / "program.s"
    source.write_text(DRIVERS[cpu].format(calls=calls) + extra)
    if cpu == "avr":
        return _link_avr(source, folder, "-nostdlib")

    sdcc = SDCC[cpu]
    includes = (f"-I{SMARTCARD / name}" for name in (cpu, "include"))
    output_of(sdcc.assembler, "-plosgffw", *includes, "program.rel", source.name, cwd=folder)
    areas = (word for area in sdcc.areas for word in ("-b", area))
    library = BUILD / cpu / "sazanka.lib"
    output_of(
        sdcc.linker, "-nj", "-i", "program.ihx", *areas, "-l", library, "program.rel", cwd=folder
    )
    return _sdcc_image(folder)


def link_c(cpu: str, source: Path, folder: Path) -> Image:
    """A C program, built as docs/smartcard.md tells users to build theirs."""
    include = f"-I{SMARTCARD / 'include'}"
    if cpu == "avr":
        return _link_avr(source, folder, include, "-Os", "-Wall", "-Wextra", "-Werror")

    shutil.copy(source, folder / "program.c")
    library = BUILD / cpu / "sazanka.lib"
    flags = (f"-m{SDCC[cpu].port}", "--Werror", "--out-fmt-ihx", "-Wl-j", include)
    output_of("sdcc", *flags, "program.c", library, cwd=folder)
    return _sdcc_image(folder)


def _sdcc_image(folder: Path) -> Image:
    found = re.findall(r"DEF _?(\S+) (0x\w+)", (folder / "program.noi").read_text())
    return Image(folder / "program.ihx", {name: int(value, 16) for name, value in found})


def _link_avr(source: Path, folder: Path, *flags: str) -> Image:
    elf, path = folder / "program.elf", folder / "program.ihx"
    output_of("avr-gcc", "-mmcu=atmega328p", *flags, source, BUILD / "avr/libsazanka.a", "-o", elf)
    output_of("avr-objcopy", "-O", "ihex", elf, path)
    found = re.findall(r"^(\w+) \w (\S+)$", output_of("avr-nm", elf), re.MULTILINE)
    # The upper bits only tell the data space from flash.
    return Image(path, {name: int(value, 16) & 0xFFFF for value, name in found})

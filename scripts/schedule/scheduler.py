"""Orders a program for a core like Zen 3, and gives it registers.

The core looks only about 60 operations ahead, which is less than one round of one batch. So the
next batch's operations are moved up into the cycles in which this one waits.
"""

from __future__ import annotations

import random
from collections import Counter

from program import NIBBLE_MASK, SHIFT_MULTIPLIER, Constant, Operation, Program, Value
from x86 import Instruction

LATENCY = {"vaesenclast": 4, "vpmulhuw": 3}
# Four vector ports. Shuffles and shifts share two; AES has one of those and one more.
PORTS = {"vpshufb": {1, 2}, "vpsrlw": {1, 2}, "vaesenclast": {0, 1}, "vpmulhuw": {0, 3}}
REGISTERS = 16


def schedule(program: Program, seed: int) -> list[Instruction]:
    """The seed picks the settings, and breaks ties."""
    rng = random.Random(seed)
    multiplies = rng.random() ** 2
    # A high multiply shifts too, on other ports.
    operations = [
        Operation("vpmulhuw", op.inputs, SHIFT_MULTIPLIER)
        if op.name == "vpsrlw" and rng.random() < multiplies
        else op
        for op in program.operations
    ]
    return allocate(operations, order(operations, rng))


def _fit_ports(names: list[str]) -> bool:
    needs = [PORTS.get(name, {0, 1, 2, 3}) for name in names]
    groups = [*PORTS.values(), {0, 1, 2}, {0, 1, 3}, {0, 1, 2, 3}]
    return all(sum(need <= group for need in needs) <= len(group) for group in groups)


def order(operations: list[Operation], rng: random.Random) -> list[int]:
    """List scheduling: each cycle takes the earliest ready operations that leave enough registers
    for the rest to finish in their original order."""
    most_live, reach = 11 + int(4 * rng.random()), 30 + int(70 * rng.random())
    patience = 0.4 * rng.random()
    inputs = [{value for value in op.inputs if isinstance(value, int)} for op in operations]
    uses = Counter(value for values in inputs for value in values)
    waiting, done = list(range(len(operations))), list[int]()
    ready_at: dict[int, int] = {}

    def leaves_room(first: list[int]) -> bool:
        live, used = sum(uses[value] > 0 for value in done), Counter[int]()
        for index in first + [index for index in waiting[:reach] if index not in first]:
            used.update(inputs[index])
            live += (uses[index] > 0) - sum(used[value] == uses[value] for value in inputs[index])
            if live > most_live:
                return False
        return True

    cycle = 0
    while waiting:
        issued: list[str] = []
        for index in waiting[:reach]:
            name = operations[index].name
            # A load goes with its first reader: the core starts it early by itself.
            loads = [value for value in inputs[index] if operations[value].name == "vmovdqa"]
            group = [value for value in loads if value not in ready_at] + [index]
            others = inputs[index].difference(loads)
            if name == "vmovdqa" or any(ready_at.get(value, cycle + 1) > cycle for value in others):
                continue
            ports = issued + [name] * (name != "store")
            if not _fit_ports(ports) or not (group[0] == waiting[0] or leaves_room(group)):
                continue
            issued = ports
            for member in group:
                waiting.remove(member)
                done.append(member)
                uses.subtract(inputs[member])
                ready_at[member] = cycle + LATENCY.get(name, 1) + (rng.random() < patience)
        cycle += 1
    return done


def allocate(operations: list[Operation], order: list[int]) -> list[Instruction]:
    """Constants stay in spare registers, and the one that is needed last gives way first."""
    needed_at: dict[Value, list[int]] = {}
    for position, index in enumerate(order):
        for value in operations[index].inputs:
            needed_at.setdefault(value, []).append(position)
    held: list[Value | None] = [None] * REGISTERS
    last_touched = [0] * REGISTERS
    code = []

    def next_need(register: int) -> int:
        value = held[register]
        if value is None or not needed_at[value]:
            # The register that has rested longest, which leaves the search most room to reorder.
            return 2 * len(order) - last_touched[register]
        return needed_at[value][0] if isinstance(value, Constant) and value != NIBBLE_MASK else -1

    def claim(value: Value) -> int:
        register = max(range(REGISTERS), key=next_need)
        if next_need(register) < 0:
            raise ValueError("the order needs more than 16 registers")
        held[register] = value
        return register

    for position, index in enumerate(order):
        name, inputs, memory = operations[index]
        for value in inputs:
            if isinstance(value, Constant) and value not in held:
                code.append(Instruction("vbroadcasti128", (claim(value),), value.memory))
        registers = [held.index(value) for value in inputs]
        for value in inputs:
            needed_at[value].pop(0)
        if name != "store":
            registers.insert(0, claim(index))
        for register in registers:
            last_touched[register] = position
        code.append(Instruction(name, tuple(registers), memory))
    return code

"""Tests the meaning of each instruction against the CPU, or QEMU.

The instructions are the routines' own. Each runs once in symbols, through the same code as in a
proof, and the samples of the resulting forms must equal what the real instruction leaves in every
register, in the modelled flags and in memory.
"""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cache
from random import Random
from typing import Literal

from . import harness
from .algebra.linear import Form
from .algebra.system import System
from .alu import Alu
from .isa import Instruction, Machine
from .isa.s390x_vector import VMSL_OPERAND_BITS
from .isa.x86_64 import VIEWS
from .memory import IMAGE, Region
from .operands import boundary_value
from .words import Word, concat, constant, extract, join, pointer

SAMPLE_COUNT = 96
# These depend on their own address, so only the runs of whole routines test them.
POSITIONAL = {"adrp", "larl", "brasl", "br", "jmp", "ret"}
REGISTER = re.compile(r"%?\b[a-z]\w*")


def distinct(instructions: Iterable[Instruction]) -> list[Instruction]:
    """One of each form. Forms differ by more than displacements and the choice of registers."""
    ordered = sorted(instructions, key=lambda instruction: instruction.address)
    return list({_form(i): i for i in ordered if i.mnemonic not in POSITIONAL}.values())


def _form(instruction: Instruction) -> str:
    names: dict[str, int] = {}

    def rename(match: re.Match[str]) -> str:
        name = match[0]
        whole, kind = VIEWS.get(name) or (name.lstrip("wx"), name.rstrip("0123456789"))
        # x86-64 uses these two without naming them.
        number = whole if whole in ("rax", "rdx") else names.setdefault(whole, len(names))
        return f"{kind}:{number}"

    text = re.sub(r"-?\w+(?=\()|[ #+-]+(0x\w+|\d+)(?=\])", "", instruction.operand_text)
    return f"{instruction.mnemonic} {REGISTER.sub(rename, text)}"


def disagreements(machine: type[Machine], instructions: Sequence[Instruction]) -> list[str]:
    cases = [Case(machine, instruction) for instruction in instructions]
    outcomes = harness.run(machine, [(case.instruction, case.states) for case in cases])
    return [
        f"{case.instruction}: the CPU leaves another value in {place}"
        for case, states in zip(cases, outcomes, strict=True)
        for place in case.differences(states)[:1]
    ]


class Case:
    """One instruction, the states that it starts from, and a machine with those as samples."""

    def __init__(self, machine: type[Machine], instruction: Instruction) -> None:
        self.instruction = instruction
        self.states = [bytearray(state) for state in _states(machine)]
        self._layout = harness.layout(machine)
        self._machine = model = machine(Alu(System(SAMPLE_COUNT)))
        model.registers = {name: self._symbol(self._layout[name]) for name in model.REGISTERS}
        flags = self._symbol(self._layout["flags"])
        model.flags = {n: extract(flags, i, i + 1) for n, i in harness.FLAG_BITS[machine].items()}
        memory, base = self._layout["memory"], harness.STATE_ADDRESS
        model.memory.regions[IMAGE] = Region(
            range(base + memory.start, base + memory.stop),
            True,
            lambda address: self._symbol(slice(address - base, address - base + 1)),
        )
        self._aim_at_memory()
        self._meet_preconditions()

    def differences(self, outcomes: Sequence[bytes]) -> list[str]:
        model, before = self._machine, dict(self._machine.registers)
        model.execute(self.instruction)
        changed = [(self._layout[n], w) for n, w in model.registers.items() if w is not before[n]]
        for address, byte in model.memory.regions[IMAGE].written.items():
            start = address - harness.STATE_ADDRESS
            changed.append((slice(start, start + 1), byte))
        # Symbols read the states lazily, so evaluate every form before overwriting a state.
        results = [(place, self._values(word)) for place, word in changed]
        flags = {name: self._values(word) for name, word in model.flags.items()}
        for place, values in results:
            self._write(place, values)

        places = dict(self._layout)
        real_flags = self._read(places.pop("flags"), outcomes)
        if self.instruction.mnemonic == "ld":
            # The rest of the vector is unpredictable.
            name = self.instruction.operands[0].replace("f", "v")
            places[name] = slice(places[name].start, places[name].start + 8)
        pairs = list(zip(self.states, outcomes, strict=True))
        return [name for name, at in places.items() if any(x[at] != y[at] for x, y in pairs)] + [
            f"the {name} flag"
            for name, bit in harness.FLAG_BITS[type(model)].items()
            if name in flags and flags[name] != [word >> bit & 1 for word in real_flags]
        ]

    def _aim_at_memory(self) -> None:
        """Points each base register, or the instruction itself, at the state's memory."""
        middle = harness.middle_of_memory(type(self._machine))
        mnemonic, text = self.instruction.mnemonic, self.instruction.operand_text
        bases = re.findall(r"\[(\w+)[,#+ ]*(-? ?\w*)\]", text)
        bases += [(base, offset) for offset, base in re.findall(r"(\S+)\((?:\w+,)?(%\w+)\)", text)]
        if mnemonic in ("push", "pop"):
            bases = [("rsp", "")]
        for base, offset in bases:
            if base != "rip" and mnemonic in ("lea", "la", "lay"):
                continue
            address = middle - int(offset.replace(" ", "") or "0", 0)
            if base == "rip":
                start = address - len(self.instruction.encoding)
                self.instruction = replace(self.instruction, address=start)
            else:
                self._set(base, pointer(IMAGE, address))

    def _meet_preconditions(self) -> None:
        operands = self.instruction.operands
        if self.instruction.mnemonic == "vperm":
            self._set(operands[3], constant(Random(str(self.instruction)).getrandbits(128), 128))
        if self.instruction.mnemonic == "vmslg":
            for name in operands[1:3]:
                word, zeros = self._machine.registers[name], constant(0, 64 - VMSL_OPERAND_BITS)
                limbs = (extract(word, start, start + VMSL_OPERAND_BITS) for start in (0, 64))
                self._set(name, concat(*(part for limb in limbs for part in (limb, zeros))))

    def _set(self, register: str, word: Word) -> None:
        self._machine.registers[register] = word
        self._write(self._layout[register], self._values(word))

    def _symbol(self, place: slice) -> Word:
        bits, system = 8 * (place.stop - place.start), self._machine.alu.system
        return Word(
            bits, lambda: Form.of(system.variable(0, 2**bits - 1, self._read(place, self.states)))
        )

    def _values(self, word: Word) -> list[int]:
        """The word's value in each sample. In these tests an address is a known number."""
        numbers = join(
            piece._replace(source=constant(address.offset))
            if (address := piece.source.address)
            else piece
            for piece in word.all_slices()
        )
        return self._machine.alu.unsigned(numbers).samples(SAMPLE_COUNT)

    def _read(self, place: slice, states: Sequence[bytes | bytearray]) -> list[int]:
        return [int.from_bytes(state[place], _byte_order(type(self._machine))) for state in states]

    def _write(self, place: slice, values: Sequence[int]) -> None:
        size, order = place.stop - place.start, _byte_order(type(self._machine))
        for state, value in zip(self.states, values, strict=True):
            state[place] = value.to_bytes(size, order)


@cache
def _states(machine: type[Machine]) -> list[bytes]:
    """In turn: extreme words, words near powers of two, lanes near them, and uniform words."""
    random, layout, states = Random(1), harness.layout(machine), []
    draws = [
        lambda: random.choice([0, 0, 1, 2**64 - 1, 2**64 - 1, 2**64 - 2]),
        lambda: boundary_value(random, 64),
        lambda: boundary_value(random, 64, random.choice([8, 16, 32])),
        lambda: random.getrandbits(64),
    ]
    for i in range(SAMPLE_COUNT):
        words = [draws[i % len(draws)]() for _ in range(layout["memory"].stop // 8)]
        words[layout["flags"].start // 8] = random.getrandbits(64) & harness.FLAG_MASKS[machine]
        states.append(b"".join(word.to_bytes(8, _byte_order(machine)) for word in words))
    return states


def _byte_order(machine: type[Machine]) -> Literal["big", "little"]:
    return "big" if machine.BIG_ENDIAN else "little"

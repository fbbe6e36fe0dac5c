"""s390x's general instructions, and its ELF ABI.

Of the condition code, only the carry of a logical addition or subtraction is modelled. The manual
numbers bits from the most significant; `words` numbers them from the least.
"""

import re
from collections.abc import Iterable

import capstone  # type: ignore[import-untyped]

from ..alu import CLEAR
from ..memory import IMAGE
from ..words import (
    Word,
    constant,
    extract,
    insert,
    pointer,
    rotate_right,
    shift_left,
    shift_right,
    zero_extend,
)
from .machine import Machine, Meanings

# The field of a register that an immediate names: its lowest bit and its width.
FIELDS = {"hf": (32, 32), "lf": (0, 32), "ll": (0, 16)}

meaning = Meanings()


class S390x(Machine):
    NAME = "s390x"
    DISASSEMBLER = capstone.CS_ARCH_SYSTEMZ, capstone.CS_MODE_BIG_ENDIAN
    MEANINGS = meaning
    BIG_ENDIAN = True
    REGISTERS = {**{f"%r{i}": 64 for i in range(16)}, **{f"%v{i}": 128 for i in range(32)}}
    ARGUMENTS = "%r2", "%r3", "%r4"
    STACK_POINTER = "%r15"
    SAVE_AREA = 160

    def link(self, return_address: Word) -> None:
        self.registers["%r14"] = return_address

    def preserved(self) -> Iterable[Word]:
        yield from (self.registers[f"%r{i}"] for i in range(6, 14))
        yield from (extract(self.registers[f"%v{i}"], 64, 128) for i in range(8, 16))

    def effective_address(self, operand: str, offset: int = 0) -> Word:
        displacement, *registers = re.split("[(,]", operand.removesuffix(")"))
        total = constant(int(displacement, 0) + offset)
        for register in registers:
            total = self.alu.add(self.registers[register], total)[0]
        return total

    def read(self, operand: str) -> Word:
        """A register, a signed immediate if the mnemonic has an i, or else 64 bits of memory."""
        if operand[0] == "%":
            return self.registers[operand]
        if "i" in self.instruction.mnemonic:
            return constant(int(operand, 0))
        return self.load(self.effective_address(operand), 8)


def register_range(first: str, last: str) -> list[str]:
    numbers = range(int(first[2:]), int(last[2:]) + 1)
    if not numbers:
        raise ValueError("the range wraps round")
    return [f"{first[:2]}{number}" for number in numbers]


@meaning.of("lg", "lgr", "lghi", "lgfi")
def load(m: S390x, target: str, source: str) -> None:
    m.set_register(target, m.read(source))


@meaning.of("lr")
def load_low_half(m: S390x, target: str, source: str) -> None:
    m.set_register(target, insert(m.read(target), 0, extract(m.read(source), 0, 32)))


@meaning.of("llgfr", "llilf", "llihf")
def load_logical(m: S390x, target: str, source: str) -> None:
    start = 32 if m.instruction.mnemonic == "llihf" else 0
    m.set_register(target, insert(constant(0), start, extract(m.read(source), 0, 32)))


@meaning.of("la", "lay")
def load_address(m: S390x, target: str, address: str) -> None:
    m.set_register(target, m.effective_address(address))


@meaning.of("larl")
def load_relative_address(m: S390x, target: str, address: str) -> None:
    m.set_register(target, m.code_address(address))


@meaning.of("stg")
def store(m: S390x, source: str, address: str) -> None:
    m.store(m.effective_address(address), m.read(source))


@meaning.of("mvghi")
def store_immediate(m: S390x, address: str, immediate: str) -> None:
    store(m, immediate, address)


@meaning.of("lmg")
def load_multiple(m: S390x, first: str, last: str, address: str) -> None:
    names = register_range(first, last)
    words = [m.load(m.effective_address(address, 8 * i), 8) for i in range(len(names))]
    for name, word in zip(names, words, strict=True):
        m.set_register(name, word)


@meaning.of("stmg")
def store_multiple(m: S390x, first: str, last: str, address: str) -> None:
    for i, name in enumerate(register_range(first, last)):
        m.store(m.effective_address(address, 8 * i), m.read(name))


@meaning.of("mvc", "xc")
def block(m: S390x, target: str, source: str) -> None:
    """Goes a byte at a time, as the CPU appears to when the operands overlap."""
    displacement, length, base = re.split("[(,]", target)
    for i in range(int(length, 0)):
        place = m.effective_address(f"{displacement}({base}", i)
        byte = m.load(m.effective_address(source, i), 1)
        if m.instruction.mnemonic == "xc":
            byte, m.flags = m.alu.xor(m.load(place, 1), byte), {}
        m.store(place, byte)


@meaning.of("alg", "algr", "alcg", "alcgr")
def add_logical(m: S390x, target: str, source: str) -> None:
    carry = m.flag("carry") if m.instruction.mnemonic.startswith("alc") else CLEAR
    result, m.flags["carry"] = m.alu.add(m.read(target), m.read(source), carry)
    m.set_register(target, result)


@meaning.of("slg", "slgr", "slbg", "slbgr")
def subtract_logical(m: S390x, target: str, source: str) -> None:
    """The carry is set when there is no borrow."""
    borrow = m.alu.invert(m.flag("carry")) if m.instruction.mnemonic.startswith("slb") else CLEAR
    result, borrow = m.alu.subtract(m.read(target), m.read(source), borrow)
    m.flags["carry"] = m.alu.invert(borrow)
    m.set_register(target, result)


@meaning.of("ag", "agr", "aghi", "sg", "sgr")
def add_or_subtract(m: S390x, target: str, source: str) -> None:
    operation = m.alu.add if m.instruction.mnemonic[0] == "a" else m.alu.subtract
    m.set_register(target, operation(m.read(target), m.read(source))[0])
    m.flags = {}


@meaning.of("lcgr")
def negate(m: S390x, target: str, source: str) -> None:
    m.set_register(target, m.alu.subtract(constant(0), m.read(source))[0])
    m.flags = {}


@meaning.of("mlg", "mlgr")
def multiply_logical(m: S390x, even: str, source: str) -> None:
    odd = f"%r{int(even[2:]) + 1}"
    low, high = m.alu.multiply(m.read(odd), m.read(source))
    m.set_register(odd, low)
    m.set_register(even, high)


@meaning.of("msg", "msgr")
def multiply_single(m: S390x, target: str, source: str) -> None:
    m.set_register(target, m.alu.multiply(m.read(target), m.read(source))[0])


@meaning.of("ngr", "ogr", "xgr", *(f"{kind}i{field}" for kind in "nox" for field in FIELDS))
def logic(m: S390x, target: str, source: str) -> None:
    name, word = m.instruction.mnemonic, m.read(target)
    operation = {"n": m.alu.and_, "o": m.alu.or_, "x": m.alu.xor}[name[0]]
    operand = m.read(source)
    if name[1] == "i":
        start, bits = FIELDS[name[2:]]
        operand = insert(constant(-(name[0] == "n")), start, extract(operand, 0, bits))
    m.set_register(target, operation(word, operand))
    m.flags = {}


@meaning.of("sllg", "srlg")
def shift(m: S390x, target: str, source: str, count: str) -> None:
    operation = shift_left if m.instruction.mnemonic == "sllg" else shift_right
    m.set_register(target, operation(m.read(source), int(count, 0) % 64))


@meaning.of("risbg", "rosbg")
def rotate_selected(m: S390x, target: str, source: str, first: str, last: str, count: str) -> None:
    """Takes the bits from `first` to `last` of the rotated source. They may wrap round."""
    start, clears = 63 - int(last, 0) % 64, int(last, 0) >= 128
    if int(first, 0) >= 64 or (m.instruction.mnemonic == "risbg" and not clears):
        raise ValueError("it only tests, or it keeps the other bits")
    field = extract(
        rotate_right(m.read(source), start - int(count, 0)),
        0,
        (int(last, 0) - int(first, 0)) % 64 + 1,
    )
    selected = rotate_right(zero_extend(field), -start)
    inserts = m.instruction.mnemonic == "risbg"
    m.set_register(target, selected if inserts else m.alu.or_(m.read(target), selected))
    m.flags = {}


@meaning.of("brasl")
def call(m: S390x, link: str, target: str) -> None:
    m.set_register(link, pointer(IMAGE, m.instruction.end))
    m.jump(m.code_address(target))


@meaning.of("br")
def branch(m: S390x, target: str) -> None:
    m.jump(m.registers[target])

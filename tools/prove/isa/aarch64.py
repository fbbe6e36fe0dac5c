"""ARM64's integer instructions, and its procedure call standard."""

import re
from collections.abc import Iterable

import capstone  # type: ignore[import-untyped]

from ..alu import CLEAR
from ..words import (
    Word,
    constant,
    extract,
    funnel,
    insert,
    shift_left,
    shift_right,
    zero_extend,
)
from .machine import Machine, Meanings

meaning = Meanings()


class Arm64(Machine):
    NAME = "aarch64"
    DISASSEMBLER = capstone.CS_ARCH_AARCH64, capstone.CS_MODE_ARM
    MEANINGS = meaning
    REGISTERS = dict.fromkeys([*(f"x{i}" for i in range(31)), "sp"], 64)
    ARGUMENTS = "x0", "x1", "x2"
    STACK_POINTER = "sp"

    def link(self, return_address: Word) -> None:
        self.registers["x30"] = return_address

    def preserved(self) -> Iterable[Word]:
        return (self.registers[f"x{i}"] for i in range(19, 30))

    def read(self, operand: str, bits: int = 64, shift: str | None = None) -> Word:
        """An immediate takes the width given."""
        if operand[0] == "#":
            word = constant(_immediate(operand), bits)
        elif operand in ("xzr", "wzr"):
            word = constant(0, _width(operand))
        else:
            word = extract(self.registers[_whole(operand)], 0, _width(operand))
        if not shift:
            return word
        kind, count = shift.split()
        return {"lsl": shift_left, "lsr": shift_right}[kind](word, _immediate(count))

    def pair(self, left: str, right: str, shift: str | None = None) -> tuple[Word, Word]:
        return self.read(left), self.read(right, _width(left), shift)

    def write(self, operand: str, word: Word) -> None:
        assert word.bits == _width(operand)
        if operand not in ("xzr", "wzr"):
            self.set_register(_whole(operand), zero_extend(word))

    def condition(self, code: str) -> Word:
        carry = self.flag("carry")
        return {"hs": carry, "lo": self.alu.invert(carry)}[code]

    def offset(self, word: Word, amount: int) -> Word:
        return self.alu.add(word, constant(amount))[0]


def _immediate(operand: str) -> int:
    return int(operand.removeprefix("#"), 0)


def _width(register: str) -> int:
    return 32 if register[0] == "w" else 64


def _whole(register: str) -> str:
    return re.sub("^w", "x", register)


@meaning.of("mov")
def move(m: Arm64, target: str, source: str) -> None:
    m.write(target, m.read(source, _width(target)))


@meaning.of("movk")
def move_keeping(m: Arm64, target: str, immediate: str, shift: str = "lsl #0") -> None:
    start = _immediate(shift.removeprefix("lsl "))
    m.write(target, insert(m.read(target), start, m.read(immediate, 16)))


@meaning.of("adrp")
def page_address(m: Arm64, target: str, page: str) -> None:
    m.write(target, m.code_address(page))


@meaning.of("add", "adds", "adc", "adcs")
def add(m: Arm64, target: str, left: str, right: str, shift: str | None = None) -> None:
    name = m.instruction.mnemonic
    carry = m.flag("carry") if name.startswith("adc") else CLEAR
    result, carry = m.alu.add(*m.pair(left, right, shift), carry)
    if name in ("adds", "adcs", "cmn"):
        m.flags = {"carry": carry}
    m.write(target, result)


@meaning.of("sub", "subs", "sbc", "sbcs")
def subtract(m: Arm64, target: str, left: str, right: str, shift: str | None = None) -> None:
    """The carry flag is set when there is no borrow."""
    name = m.instruction.mnemonic
    borrow = m.condition("lo") if name.startswith("sbc") else CLEAR
    result, borrow = m.alu.subtract(*m.pair(left, right, shift), borrow)
    if name in ("subs", "sbcs"):
        m.flags = {"carry": m.alu.invert(borrow)}
    m.write(target, result)


@meaning.of("cmn")
def compare_negative(m: Arm64, left: str, right: str) -> None:
    add(m, left[0] + "zr", left, right)


@meaning.of("neg")
def negate(m: Arm64, target: str, source: str) -> None:
    subtract(m, target, target[0] + "zr", source)


@meaning.of("cset")
def set_on_condition(m: Arm64, target: str, code: str) -> None:
    m.write(target, zero_extend(m.condition(code), _width(target)))


@meaning.of("csel")
def select(m: Arm64, target: str, if_true: str, if_false: str, code: str) -> None:
    m.write(target, m.alu.select(m.condition(code), *m.pair(if_true, if_false)))


@meaning.of("and", "orr", "eor")
def logic(m: Arm64, target: str, left: str, right: str, shift: str | None = None) -> None:
    operation = {"and": m.alu.and_, "orr": m.alu.or_, "eor": m.alu.xor}[m.instruction.mnemonic]
    m.write(target, operation(*m.pair(left, right, shift)))


@meaning.of("lsl", "lsr")
def shift(m: Arm64, target: str, source: str, count: str) -> None:
    m.write(target, m.read(source, shift=f"{m.instruction.mnemonic} {count}"))


@meaning.of("extr")
def extract_from_pair(m: Arm64, target: str, high: str, low: str, count: str) -> None:
    m.write(target, funnel(m.read(low), m.read(high), _immediate(count)))


@meaning.of("sbfx")
def extract_signed(m: Arm64, target: str, source: str, start: str, length: str) -> None:
    field = extract(m.read(source), _immediate(start), _immediate(start) + _immediate(length))
    m.write(target, Word(_width(target), m.alu.signed(field)))


@meaning.of("mul", "umulh", "madd")
def multiply(m: Arm64, target: str, left: str, right: str, addend: str | None = None) -> None:
    half = m.alu.multiply(*m.pair(left, right))[m.instruction.mnemonic == "umulh"]
    m.write(target, m.alu.add(half, m.read(addend))[0] if addend else half)


@meaning.of("umull", "umaddl")
def multiply_long(m: Arm64, target: str, left: str, right: str, addend: str = "xzr") -> None:
    product = Word(64, m.alu.product(*m.pair(left, right)))
    m.write(target, m.alu.add(product, m.read(addend))[0])


@meaning.of("ldr", "ldur", "ldp", "str", "stur", "stp")
def load_or_store(m: Arm64, *operands: str) -> None:
    count = 2 if m.instruction.mnemonic.endswith("p") else 1
    registers, address, after = operands[:count], operands[count], operands[count + 1 :]
    match = re.fullmatch(r"\[(\w+)(?:, #(\S+))?\](!?)", address)
    if not match:
        raise ValueError(address)
    base, size = match[1], _width(registers[0]) // 8
    place = m.offset(m.read(base), int(match[2] or "0", 0))
    if match[3]:
        m.write(base, place)
    for i, register in enumerate(registers):
        if m.instruction.mnemonic.startswith("ld"):
            m.write(register, m.load(m.offset(place, i * size), size))
        else:
            m.store(m.offset(place, i * size), m.read(register))
    if after:
        m.write(base, m.offset(place, _immediate(*after)))


@meaning.of("ret")
def return_(m: Arm64) -> None:
    m.jump(m.registers["x30"])

"""x86-64's integer instructions, in Intel's syntax, and the System V ABI."""

import re
from collections.abc import Iterable

import capstone  # type: ignore[import-untyped]

from ..alu import CLEAR
from ..failure import NotProved
from ..memory import IMAGE, STACK
from ..words import (
    Address,
    Word,
    constant,
    extract,
    funnel,
    insert,
    pointer,
    rotate_right,
    shift_left,
    shift_right,
    zero_extend,
)
from .machine import Machine, Meanings

# The names of each register's low 64, 32 and 8 bits.
NAMES = [
    *((f"r{r}x", f"e{r}x", f"{r}l") for r in "acdb"),
    *((f"r{r}", f"e{r}", f"{r}l") for r in ("sp", "bp", "si", "di")),
    *((f"r{r}", f"r{r}d", f"r{r}b") for r in range(8, 16)),
]
VIEWS = {
    **{n: (names[0], bits) for names in NAMES for n, bits in zip(names, (64, 32, 8), strict=True)},
    **{f"xmm{i}": (f"xmm{i}", 128) for i in range(16)},
}
SIZES = {"byte": 8, "dword": 32, "qword": 64, "xmmword": 128}

meaning = Meanings()


class X86(Machine):
    NAME = "x86_64"
    DISASSEMBLER = capstone.CS_ARCH_X86, capstone.CS_MODE_64
    MEANINGS = meaning
    REGISTERS = {name: bits for name, (whole, bits) in VIEWS.items() if name == whole}
    ARGUMENTS = "rdi", "rsi", "rdx"
    STACK_POINTER = "rsp"
    RED_ZONE = 128
    SAVE_AREA = 8
    POPPED = 8

    def link(self, return_address: Word) -> None:
        self.memory.store(Address(STACK, 0), return_address)

    def preserved(self) -> Iterable[Word]:
        return (self.registers[name] for name in ("rbx", "rbp", "r12", "r13", "r14", "r15"))

    def width(self, operand: str) -> int:
        return VIEWS[operand][1] if operand in VIEWS else SIZES[operand.split()[0]]

    def effective_address(self, operand: str) -> Word:
        match = re.fullmatch(r"(?:\w+ ptr )?\[(.*)\]", operand)
        if not match:
            raise ValueError(operand)
        total = None
        for term in match[1].replace("- ", "+ -").split(" + "):
            name, _, scale = term.partition("*")
            if name == "rip":
                value = pointer(IMAGE, self.instruction.end)
            else:
                value = self.registers[name] if name[0].isalpha() else constant(int(name, 0))
            value = shift_left(value, int(scale).bit_length() - 1) if scale else value
            total = self.alu.add(total, value)[0] if total else value
        assert total
        return total

    def read(self, operand: str, bits: int = 0) -> Word:
        """An immediate takes the width given."""
        if operand in VIEWS:
            name, width = VIEWS[operand]
            return extract(self.registers[name], 0, width)
        if "[" in operand:
            return self.load(self._place(operand), self.width(operand) // 8)
        return constant(int(operand, 0), bits)

    def pair(self, target: str, source: str) -> tuple[Word, Word]:
        x = self.read(target)
        return x, x if source == target else self.read(source, x.bits)

    def write(self, operand: str, word: Word) -> None:
        assert word.bits == self.width(operand)
        if operand not in VIEWS:
            self.store(self._place(operand), word)
            return
        name = VIEWS[operand][0]
        whole = zero_extend(word) if word.bits == 32 else insert(self.registers[name], 0, word)
        self.set_register(name, whole)

    def _place(self, operand: str) -> Word:
        place = self.effective_address(operand)
        if self.width(operand) == 128 and self.instruction.mnemonic not in ("movups", "movdqu"):
            # A call leaves the stack pointer 8 bytes past a multiple of 16.
            region, offset = self.address_in(place)
            if offset % 16 != {STACK: 8, IMAGE: 0}.get(region):
                raise NotProved("the operand may not be aligned")
        return place


@meaning.of("mov", "movabs", "movaps", "movups", "movdqa", "movdqu")
def move(m: X86, target: str, source: str) -> None:
    m.write(target, m.read(source, m.width(target)))


@meaning.of("movzx")
def move_zero_extended(m: X86, target: str, source: str) -> None:
    m.write(target, zero_extend(m.read(source), m.width(target)))


@meaning.of("lea")
def load_effective_address(m: X86, target: str, source: str) -> None:
    m.write(target, extract(m.effective_address(source), 0, m.width(target)))


@meaning.of("add", "adc", "sub", "sbb", "cmp")
def add_or_subtract(m: X86, target: str, source: str) -> None:
    name = m.instruction.mnemonic
    operation = m.alu.add if name in ("add", "adc") else m.alu.subtract
    carry = m.flag("carry") if name in ("adc", "sbb") else CLEAR
    result, carry = operation(*m.pair(target, source), carry)
    m.flags = {"carry": carry, "zero": m.alu.is_zero(result)}
    if name != "cmp":
        m.write(target, result)


@meaning.of("adcx", "adox")
def add_on_one_flag(m: X86, target: str, source: str) -> None:
    flag = "carry" if m.instruction.mnemonic == "adcx" else "overflow"
    result, m.flags[flag] = m.alu.add(*m.pair(target, source), m.flag(flag))
    m.write(target, result)


@meaning.of("clc")
def clear_carry(m: X86) -> None:
    m.flags["carry"] = CLEAR


@meaning.of("neg")
def negate(m: X86, target: str) -> None:
    result, borrow = m.alu.subtract(constant(0, m.width(target)), m.read(target))
    m.flags = {"carry": borrow, "zero": m.alu.is_zero(result)}
    m.write(target, result)


@meaning.of("inc", "dec")
def step(m: X86, target: str) -> None:
    operation = m.alu.add if m.instruction.mnemonic == "inc" else m.alu.subtract
    result = operation(*m.pair(target, "1"))[0]
    m.flags["zero"] = m.alu.is_zero(result)
    m.flags.pop("overflow", None)
    m.write(target, result)


@meaning.of("and", "or", "xor")
def logic(m: X86, target: str, source: str) -> None:
    operation = {"and": m.alu.and_, "or": m.alu.or_, "xor": m.alu.xor}[m.instruction.mnemonic]
    result = operation(*m.pair(target, source))
    m.flags = {"carry": CLEAR, "overflow": CLEAR, "zero": m.alu.is_zero(result)}
    m.write(target, result)


@meaning.of("setb", "setae", "seto", "sete", "setne")
def set_on_condition(m: X86, target: str) -> None:
    condition = m.instruction.mnemonic.removeprefix("set")
    flag = m.flag({"b": "carry", "ae": "carry", "o": "overflow"}.get(condition, "zero"))
    m.write(target, zero_extend(m.alu.invert(flag) if condition in ("ae", "ne") else flag, 8))


@meaning.of("mul")
def multiply(m: X86, source: str) -> None:
    multiply_keeping_flags(m, "rdx", "rax", source, implicit="rax")
    m.flags = {}


@meaning.of("mulx")
def multiply_keeping_flags(m: X86, high: str, low: str, source: str, implicit: str = "rdx") -> None:
    if m.width(source) != 64:
        raise ValueError(source)
    halves = m.alu.multiply(m.read(implicit), m.read(source))
    m.write(low, halves[0])
    m.write(high, halves[1])


@meaning.of("imul")
def multiply_low(m: X86, target: str, source: str, immediate: str | None = None) -> None:
    factors = m.pair(source, immediate) if immediate else m.pair(target, source)
    m.write(target, m.alu.multiply(*factors)[0])
    m.flags = {}


@meaning.of("shl", "shr", "sar")
def shift(m: X86, target: str, count: str) -> None:
    name, word = m.instruction.mnemonic, m.read(target)
    limit = max(word.bits, 32)
    if count == "cl" and name == "shr":
        result = m.alu.apply(lambda x, n: x >> n % limit, word.bits, word, m.read(count))
    else:
        operation = {"shl": shift_left, "shr": shift_right, "sar": m.alu.shift_right_signed}[name]
        result = operation(word, int(count, 0) % limit)
    m.write(target, result)
    m.flags = {}


@meaning.of("shld", "shrd")
def shift_double(m: X86, target: str, source: str, count: str) -> None:
    word, other = m.pair(target, source)
    bits = int(count, 0) % word.bits
    if m.instruction.mnemonic == "shrd":
        m.write(target, funnel(word, other, bits))
    else:
        m.write(target, funnel(other, word, word.bits - bits))
    m.flags = {}


@meaning.of("rorx")
def rotate(m: X86, target: str, source: str, count: str) -> None:
    m.write(target, rotate_right(m.read(source), int(count, 0)))


@meaning.of("push")
def push(m: X86, source: str) -> None:
    word = m.registers[source]
    m.write("rsp", m.effective_address("[rsp - 8]"))
    m.write("qword ptr [rsp]", word)


@meaning.of("pop")
def pop(m: X86, target: str) -> None:
    m.set_register(target, _popped(m))


@meaning.of("ret")
def return_(m: X86) -> None:
    m.jump(_popped(m))


@meaning.of("jmp")
def jump(m: X86, target: str) -> None:
    m.jump(m.code_address(target))


def _popped(m: X86) -> Word:
    word = m.read("qword ptr [rsp]")
    m.write("rsp", m.effective_address("[rsp + 8]"))
    return word

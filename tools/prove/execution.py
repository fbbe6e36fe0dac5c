"""Symbolic execution of one routine, from its call to its return."""

from collections.abc import Sequence
from dataclasses import dataclass

from .algebra.linear import Form
from .algebra.system import System
from .alu import Alu
from .contracts import Contract, Operand
from .failure import NotProved
from .image import Image
from .isa import Instruction, Machine
from .memory import IMAGE, STACK, Region
from .words import Address, Word, constant, pointer

# There are no conditional branches, so a routine that runs this long never ends.
MAX_INSTRUCTIONS = 20_000
MAX_STACK_BYTES = 4096


@dataclass(frozen=True)
class Execution:
    operands: Sequence[Form]
    result: Form
    instructions: Sequence[Instruction]


def execute(
    image: Image, entry: int, contract: Contract, samples: Sequence[Sequence[int]]
) -> Execution:
    """Runs routine(result, a, b) on operands that stand for all values of their widths.

    Fails unless it touches only those, its stack and the program's constants, and keeps to the ABI.
    """
    machine = image.machine(Alu(System(len(samples))))
    alu, memory = machine.alu, machine.memory

    def anything(_: int) -> Word:
        return alu.unknown(8)

    memory.regions = {
        IMAGE: Region(range(1 << 64), False, lambda address: constant(image.byte(address), 8)),
        STACK: Region(range(-MAX_STACK_BYTES, machine.SAVE_AREA), True, anything),
        "result": Region(range(8 * contract.result_words), True, anything),
    }
    operands = []
    for i, operand in enumerate(contract.operands):
        name, values = "ab"[i], [sample[i] for sample in samples]
        memory.regions[name] = Region(range(8 * operand.words), False, anything)
        operands.append(_pass_operand(machine, name, operand, values))
    machine.registers.update(zip(machine.ARGUMENTS, map(pointer, ["result", *"ab"]), strict=True))

    instructions = _call(machine, image, entry)
    words = (memory.load(Address("result", 8 * i), 8) for i in range(contract.result_words))
    return Execution(operands, _integer([*map(alu.unsigned, words)]), instructions)


def _pass_operand(machine: Machine, region: str, operand: Operand, values: Sequence[int]) -> Form:
    words = []
    for i in range(operand.words):
        greatest = min(operand.greatest >> 64 * i, 2**64 - 1)
        samples = [(value >> 64 * i) % 2**64 for value in values]
        variable = machine.alu.system.variable(0, greatest, samples)
        words.append(Form.of(variable) if greatest else Form(0))
        machine.memory.initialise(Address(region, 8 * i), Word(64, words[i]))
    return _integer(words)


def _call(machine: Machine, image: Image, entry: int) -> list[Instruction]:
    caller = pointer("caller")
    machine.registers[machine.STACK_POINTER] = pointer(STACK)
    machine.link(caller)
    preserved = [word.all_slices() for word in machine.preserved()]

    instructions: list[Instruction] = []
    machine.next = Address(IMAGE, entry)
    while machine.next != caller.address:
        if machine.next.region != IMAGE or len(instructions) == MAX_INSTRUCTIONS:
            raise NotProved("it does not return to its caller")
        instructions.append(image.instruction(machine.next.offset))
        machine.execute(instructions[-1])

    if machine.registers[machine.STACK_POINTER].address != Address(STACK, machine.POPPED):
        raise NotProved("it does not restore the stack pointer")
    if [word.all_slices() for word in machine.preserved()] != preserved:
        raise NotProved("it changes a register that belongs to its caller")
    return instructions


def _integer(words: Sequence[Form]) -> Form:
    return Form.combination((1 << 64 * i, word) for i, word in enumerate(words))

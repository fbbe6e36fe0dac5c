"""Runs single instructions on the CPU or under QEMU, from given states.

Each assembly file here has macros that read a state into all the registers, and write them out
again. A state is the registers in the order of `Machine.REGISTERS`, a word of flags, and memory.
"""

from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from .. import programs
from ..isa import X86, Arm64, Instruction, Machine, S390x

STATE_ADDRESS = 0x1000_0000
MEMORY_BYTES = 1024
# The bit of each modelled flag.
FLAG_BITS: dict[type[Machine], dict[str, int]] = {
    X86: {"carry": 0, "zero": 6, "overflow": 11},
    Arm64: {"carry": 29},
    S390x: {"carry": 29},
}
# The flags that may be set at will.
FLAG_MASKS: dict[type[Machine], int] = {X86: 0x8D5, Arm64: 0xF << 28, S390x: 0x3 << 28}


def layout(machine: type[Machine]) -> dict[str, slice]:
    """Where each register, the flags and the memory lie in a state."""
    sizes = {name: bits // 8 for name, bits in machine.REGISTERS.items()}
    places, start = {}, 0
    for name, size in {**sizes, "flags": 8, "memory": MEMORY_BYTES}.items():
        places[name] = slice(start, start + size)
        start += size
    return places


def middle_of_memory(machine: type[Machine]) -> int:
    """An address there that suits any alignment."""
    start: int = layout(machine)["memory"].start
    return (STATE_ADDRESS + start + MEMORY_BYTES // 2) // 16 * 16


def run(
    machine: type[Machine], cases: Sequence[tuple[Instruction, Sequence[bytearray]]]
) -> list[list[bytes]]:
    """The states after each instruction. Each needs the same number of states."""
    size, count = layout(machine)["memory"].stop, len(cases[0][1])
    lines = [
        f".set STATE_BYTES, {size}",
        f".set SAMPLES, {count}",
        f'.include "{Path(__file__).parent}/{machine.NAME}.s"',
        ".text\n.globl _start\n_start:",
        *(f"before\n{_assembly(machine, instruction)}\nafter" for instruction, _ in cases),
        "exit\n",
    ]
    with TemporaryDirectory() as folder:
        program = Path(folder, "harness")
        options = f"-nostdlib -static -Wl,-Tbss={STATE_ADDRESS:#x} -x assembler - -o".split()
        compiler = f"{machine.NAME}-linux-gnu-gcc"
        programs.output_of([compiler, *options, program], "\n".join(lines).encode())
        output = programs.run(machine, [program], b"".join(b"".join(s) for _, s in cases))
    states = [output[i : i + size] for i in range(0, len(output), size)]
    return [states[i : i + count] for i in range(0, len(states), count)]


def _assembly(machine: type[Machine], instruction: Instruction) -> str:
    """Its own bytes, except that an operand relative to rip is aimed at the state's memory."""
    if "rip" not in instruction.operand_text:
        return ".byte " + ", ".join(map(str, instruction.encoding))
    start = ", ".join(map(str, instruction.encoding[:-4]))
    return f".byte {start}\n.long state + {middle_of_memory(machine) - STATE_ADDRESS} - (. + 4)"

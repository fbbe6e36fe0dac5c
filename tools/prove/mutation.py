"""Drops each carry of a routine in turn, and sees whether the prover and the tests notice."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from . import carries, programs, proof
from .contracts import Modulus
from .failure import NotProved, OpenGoal
from .image import Image
from .isa import X86, Instruction
from .programs import KERNELS, Routine

BOUNDARY_CASES = 10_000

Inputs = Sequence[tuple[int, ...]]


class Verdict(Enum):
    CAUGHT = "refused, and the kernel test fails too"
    MISSED = "refused, though the kernel test passes and boundary operands show it wrong"
    SUSPECT = "refused, though no operand tried shows it wrong"
    HARMLESS = "proved, and agrees with the portable twin"
    UNSOUND = "PROVED, BUT DISAGREES WITH THE PORTABLE TWIN"


@dataclass(frozen=True)
class Mutant:
    routine: Routine
    site: Instruction
    patches: carries.Patches

    def image(self) -> Image:
        return programs.image(self.routine.kernel.machine).patched(self.patches)

    def results(self, inputs: Inputs) -> list[int]:
        """Runs it on the CPU or under QEMU."""
        with TemporaryDirectory() as folder:
            program = Path(folder, "mutant")
            program.write_bytes(self.image().data)
            program.chmod(0o700)
            return programs.call(self.routine.kernel, ((self.routine, x) for x in inputs), program)


def mutants(routine: Routine) -> list[Mutant]:
    machine = routine.kernel.machine
    others = (r for r in programs.routines(routine.kernel) if r.modulus != routine.modulus)
    spare = next(r.address for r in others if r.name == "mul")
    return [
        Mutant(routine, instruction, patches)
        for instruction in proof.prove(routine, programs.image(machine)).instructions
        if (patches := carries.drop(machine, instruction, spare))
    ]


def judge(mutant: Mutant) -> Verdict:
    """Only an open goal counts as a refusal. Any other failure means a bad patch."""

    def agrees(draw: Callable[[Routine], Inputs]) -> bool:
        inputs, expected = _twin_results(mutant.routine, draw)
        return mutant.results(inputs) == expected

    try:
        proof.prove(mutant.routine, mutant.image())
    except OpenGoal:
        if not agrees(test_operands):
            return Verdict.CAUGHT
        return Verdict.SUSPECT if agrees(_boundary_operands) else Verdict.MISSED
    except NotProved as failure:
        raise AssertionError(f"the patch of {mutant.site} is wrong") from failure
    is_right = agrees(test_operands) and agrees(_boundary_operands)
    return Verdict.HARMLESS if is_right else Verdict.UNSOUND


def test_operands(routine: Routine) -> Inputs:
    """What src/tests/kernel.rs passes to the product or the square."""
    inputs: list[tuple[int, ...]] = []
    for a, b, wide in _test_draws(routine.modulus):
        operand = wide % (1 << routine.modulus.operand_bits)
        inputs += [(a, b), (operand, b), (b, operand)] if routine.name == "mul" else [(a,)]
    return inputs


@cache
def _test_draws(modulus: Modulus) -> list[list[int]]:
    arguments = "--example=test_operands", "--", str(modulus.value), str(modulus.radix)
    lines = programs.cargo(X86, "run", *arguments).splitlines()
    return [list(map(int, line.split())) for line in lines]


def _boundary_operands(routine: Routine) -> Inputs:
    return proof.samples(routine, BOUNDARY_CASES)


@cache
def _twin_results(routine: Routine, draw: Callable[[Routine], Inputs]) -> tuple[Inputs, list[int]]:
    inputs, portable = draw(routine), KERNELS["portable"]
    twin = programs.find(portable, routine.modulus.name, routine.name)
    return inputs, programs.call(portable, ((twin, operands) for operands in inputs))

"""The proof of one routine."""

from collections.abc import Sequence

from . import operands
from .contracts import Contract, contract
from .execution import Execution, execute
from .image import Image
from .programs import Routine

SAMPLE_COUNT = 64


def samples(routine: Routine, count: int = SAMPLE_COUNT) -> Sequence[tuple[int, ...]]:
    return operands.draw(contract(routine.name, routine.modulus).operands, routine.modulus, count)


def prove(routine: Routine, image: Image, terms: Contract | None = None) -> Execution:
    """Raises `NotProved` unless the code in the image meets the contract, by default its own."""
    terms = terms or contract(routine.name, routine.modulus)
    inputs = operands.draw(terms.operands, routine.modulus, SAMPLE_COUNT)
    execution = execute(image, routine.address, terms, inputs)
    terms.prove(execution.operands, execution.result)
    return execution

"""The proof of one routine."""

from collections.abc import Sequence

from . import operands
from .contracts import contract
from .execution import Execution, execute
from .image import Image
from .programs import Routine

SAMPLE_COUNT = 64


def samples(routine: Routine, count: int = SAMPLE_COUNT) -> Sequence[tuple[int, ...]]:
    return operands.draw(contract(routine.name, routine.modulus).operands, routine.modulus, count)


def prove(routine: Routine, image: Image) -> Execution:
    """Raises `NotProved` unless the code in the image meets the routine's contract."""
    terms = contract(routine.name, routine.modulus)
    execution = execute(image, routine.address, terms, samples(routine))
    terms.prove(execution.operands, execution.result)
    return execution

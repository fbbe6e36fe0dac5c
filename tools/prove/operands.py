"""Seeded test values, with many at the boundaries where carries run."""

from collections.abc import Sequence
from random import Random

from .contracts import Modulus, Operand


def boundary_value(random: Random, bits: int, lane: int = 64) -> int:
    """An integer whose lanes are mostly next to a power of two."""
    value = 0
    for _ in range(-(-bits // lane)):
        power = random.choice([0, 0, lane, lane, lane, lane - 1, lane // 2, random.randrange(lane)])
        near = (1 << power) + random.choice([-2, -1, -1, -1, 0, 1])
        value = value << lane | random.choice([near] * 4 + [random.getrandbits(lane)]) % (1 << lane)
    return value % (1 << bits)


def draw(operands: Sequence[Operand], modulus: Modulus, count: int) -> list[tuple[int, ...]]:
    """Inputs within the operands' bounds. Half are uniform, and the first are the greatest."""
    random = Random(1)

    def value(greatest: int, uniform: bool) -> int:
        if uniform:
            return random.randint(0, greatest)
        edge = random.choice([0, greatest, modulus.value]) + random.randint(-2, 2)
        patterned = boundary_value(random, greatest.bit_length())
        return random.choice([edge, patterned, patterned, patterned]) % (greatest + 1)

    greatest = tuple(operand.greatest for operand in operands)
    return [greatest, *(tuple(value(g, i % 2 == 0) for g in greatest) for i in range(count - 1))]

"""Values whose limbs are at the edges of carries, in each form that a field element is held in."""

import itertools
from collections.abc import Iterator
from dataclasses import dataclass

# Whether the even and the odd limbs are all ones.
FILLS = {
    "all ones": (True, True),
    "all zeros": (False, False),
    "ones then zeros": (True, False),
    "zeros then ones": (False, True),
}


@dataclass(frozen=True)
class Form:
    """Limbs of `radix` bits that hold v, or v * R with R = 2^(radix * count)."""

    modulus: int
    radix: int
    montgomery: bool

    def __str__(self) -> str:
        return f"{'Montgomery' if self.montgomery else 'plain'} {self.radix}-bit limbs"

    @property
    def count(self) -> int:
        return -(-self.modulus.bit_length() // self.radix)

    def value(self, held: int) -> int:
        """The element that this form holds as `held`."""
        exponent = -self.radix * self.count if self.montgomery else 0
        return held * pow(2, exponent, self.modulus) % self.modulus

    def filled(self, fill: str, replaced: dict[int, int]) -> int:
        """The element with these limbs, its top one lowered as far as the modulus requires."""
        *lower, top = (
            replaced.get(index, (2**self.radix - 1) * FILLS[fill][index % 2])
            for index in range(self.count)
        )
        rest = sum(limb << self.radix * index for index, limb in enumerate(lower))
        shift = self.radix * len(lower)
        return self.value(min(top, self.modulus - 1 - rest >> shift) << shift | rest)


def forms(modulus: int) -> list[Form]:
    return [Form(modulus, radix, montgomery) for radix in (64, 52) for montgomery in (False, True)]


def filled_values(form: Form) -> Iterator[tuple[str, int]]:
    """The element for each pattern in `FILLS`, unless it is zero."""
    for fill in FILLS:
        if value := form.filled(fill, {}):
            yield f"{form} {fill}", value


def boundary_values(form: Form) -> Iterator[tuple[str, int]]:
    """Values that a carry, or a borrow, crosses from the bottom to each limb."""
    for shift in range(form.radix, form.radix * form.count, form.radix):
        yield f"{form} hold 2^{shift} - 1", form.value(2**shift - 1)
        yield f"{form} hold 2^{shift}", form.value(2**shift)


@dataclass(frozen=True)
class CentredForm:
    """`count` signed limbs of `radix` bits, centred on zero, that hold v or v * R as in `Form`."""

    modulus: int
    radix: int
    count: int
    montgomery: bool

    def __str__(self) -> str:
        return f"centred {Form(self.modulus, self.radix, self.montgomery)}"

    def fills(self) -> dict[str, list[int]]:
        """Limbs from the lowest up. Halves differ most where Karatsuba's method subtracts them."""
        low, high = -(2 ** (self.radix - 1)), 2 ** (self.radix - 1) - 1
        count, half = self.count, -(-self.count // 2)
        fills = {
            "all highest": [high] * count,
            "all lowest": [low] * count,
            "highest then lowest": [high, low] * half,
            "lowest then highest": [low, high] * half,
            "half highest, half lowest": [high] * half + [low] * half,
            "half lowest, half highest": [low] * half + [high] * half,
            "all zero": [0] * count,
            "-1 then all zero": [-1] + [0] * count,
        }
        return {name: limbs[:count] for name, limbs in fills.items()}

    def values(self, limbs: list[int]) -> Iterator[int]:
        """Elements with these limbs, but for the top one, which steps down in magnitude.

        The top limb starts at the largest magnitude that a product is sure to reach. A product is
        within half the modulus of zero, give or take m / 32 after Montgomery's reduction.
        """
        *lower, top = limbs
        rest = sum(limb << self.radix * index for index, limb in enumerate(lower))
        shift = self.radix * len(lower)
        reach = self.modulus * (15 if self.montgomery else 16) // 32 >> shift
        start, step = max(-reach, min(top, reach)), 1 if top < 0 else -1
        scale = pow(2, -self.radix * self.count if self.montgomery else 0, self.modulus)
        for limb in itertools.count(start + step, step):
            yield ((limb << shift) + rest) * scale % self.modulus


def centred_form(p: int) -> CentredForm:
    """How four lanes hold a coordinate."""
    radix, count, montgomery = {
        256: (29, 9, True),
        384: (28, 14, True),
        521: (29, 18, False),
    }[p.bit_length()]
    return CentredForm(p, radix, count, montgomery)

"""Values whose limbs are all ones or all zeros, in each form that a field element is held in."""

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
    """Every fill but zero itself."""
    for fill in FILLS:
        if value := form.filled(fill, {}):
            yield f"{form} {fill}", value


def boundary_values(form: Form) -> Iterator[tuple[str, int]]:
    """Values that a carry, or a borrow, crosses from the bottom to each limb."""
    for shift in range(form.radix, form.radix * form.count, form.radix):
        yield f"{form} hold 2^{shift} - 1", form.value(2**shift - 1)
        yield f"{form} hold 2^{shift}", form.value(2**shift)

"""Integer variables, and linear forms in them."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class TruthTable:
    """A function of two-valued variables. Bit i of an index is set for a high `support[i]`."""

    support: tuple[Variable, ...]
    values: Sequence[int]


@dataclass(eq=False, slots=True)
class Variable:
    """An integer that a routine's inputs determine."""

    index: int
    low: int
    high: int
    samples: Sequence[int]
    """Its value on each sample input. Samples suggest lemmas, and never prove one."""
    definition: tuple[Form, int] | None = None
    """(f, k), where the variable is exactly f/2^k, and f has earlier variables only."""
    expansion: Form | None = None
    """An equal form in atoms, which are the variables that have no expansion."""
    factors: tuple[Form, Form] | None = None
    """The forms whose product it is."""
    choice: tuple[Form, Form, Form] | None = None
    """(b, x, y), where it is x if b is 1, and y if b is 0."""
    table: TruthTable | None = None
    quotient: Variable | None = None
    """For a remainder, the next variable, whose definition ties it to the dividend."""


class Form:
    """constant + the sum of coefficient * variable. Immutable, with no zero coefficient."""

    __slots__ = ("constant", "terms")

    def __init__(self, constant: int = 0, terms: dict[Variable, int] | None = None) -> None:
        self.constant = constant
        self.terms = terms or {}

    @staticmethod
    def of(variable: Variable) -> Form:
        return Form(0, {variable: 1})

    @staticmethod
    def combination(parts: Iterable[tuple[int, Form]], constant: int = 0) -> Form:
        """constant + the sum of factor * form."""
        terms: dict[Variable, int] = {}
        for factor, form in parts:
            constant += factor * form.constant
            for variable, coefficient in form.terms.items():
                terms[variable] = terms.get(variable, 0) + factor * coefficient
        return Form(constant, {variable: c for variable, c in terms.items() if c})

    def __add__(self, other: Form | int) -> Form:
        if isinstance(other, int):
            return Form(self.constant + other, self.terms)
        return Form.combination([(1, self), (1, other)])

    def __sub__(self, other: Form | int) -> Form:
        return self + -other

    def __neg__(self) -> Form:
        return self * -1

    def __mul__(self, factor: int) -> Form:
        return Form.combination([(factor, self)])

    def __mod__(self, modulus: int) -> Form:
        """A congruent form: each coefficient is reduced."""
        terms = {v: residue for v, c in self.terms.items() if (residue := c % modulus)}
        return Form(self.constant % modulus, terms)

    def __rshift__(self, bits: int) -> Form:
        """Rounds each coefficient down, so that f = (f >> k) * 2^k + f % 2^k."""
        terms = {v: shifted for v, c in self.terms.items() if (shifted := c >> bits)}
        return Form(self.constant >> bits, terms)

    def is_zero(self) -> bool:
        return not self.terms and not self.constant

    def key(self) -> Hashable:
        """Equal for equal forms."""
        return self.constant, frozenset(self.terms.items())

    def interval(self) -> tuple[int, int]:
        """The least and greatest values, were the variables independent."""
        low = high = self.constant
        for variable, c in self.terms.items():
            low += c * (variable.low if c > 0 else variable.high)
            high += c * (variable.high if c > 0 else variable.low)
        return low, high

    def expanded(self) -> Form:
        """The same value, in atoms."""
        parts = ((c, v.expansion or Form.of(v)) for v, c in self.terms.items())
        return Form.combination(parts, self.constant)

    def samples(self, count: int) -> list[int]:
        values = [self.constant] * count
        for variable, c in self.terms.items():
            values = [value + c * x for value, x in zip(values, variable.samples, strict=True)]
        return values

"""The contract of each routine, as `Kernel` in src/arch/kernel.rs states it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from .algebra import bounds, polynomials, smt
from .algebra.linear import Form
from .algebra.smt import Range
from .failure import OpenGoal


@dataclass(frozen=True)
class Modulus:
    name: str
    value: int
    operand_bits: int
    """Bits that a product's operand may have."""

    @property
    def words(self) -> int:
        return -(-self.value.bit_length() // 64)

    @property
    def radix(self) -> int:
        """R."""
        return 1 << 64 * self.words


@dataclass(frozen=True)
class Operand:
    words: int
    greatest: int


@dataclass(frozen=True)
class Contract:
    """A carry in or out counts as one more word, so that it has the weight R."""

    operands: Sequence[Operand]
    result_words: int
    prove: Callable[[Sequence[Form], Form], None]
    """Takes the operands and the result. Raises `OpenGoal` unless the postcondition holds."""


def contract(routine: str, modulus: Modulus) -> Contract:
    m, n, radix = modulus.value, modulus.words, modulus.radix
    factor = Operand(n, (1 << modulus.operand_bits) - 1)
    reduced, anything = Operand(n, m - 1), Operand(n, radix - 1)

    def montgomery(operands: Sequence[Operand], second: Callable[..., Form]) -> Contract:
        return Contract(operands, n + 1, lambda x, r: _prove_product(x[0], second(*x), r, modulus))

    def linear(
        operands: Sequence[Operand], words: int, greatest: int, cases: Callable[..., list[Form]]
    ) -> Contract:
        """The result is at most `greatest`, and one of the cases is zero."""

        def prove(values: Sequence[Form], result: Form) -> None:
            given = [Range(x, 0, o.greatest) for x, o in zip(values, operands, strict=True)]
            claims = [[Range(x, 0, 0), Range(result, 0, greatest)] for x in cases(*values, result)]
            if not smt.proves(claims, given):
                raise OpenGoal("the postcondition")

        return Contract(operands, words, prove)

    def either(x: Form, step: int) -> list[Form]:
        return [x, x + step]

    return {
        "mul": montgomery([factor, factor], lambda a, b: b),
        "square": montgomery([factor], lambda a: a),
        "from_montgomery": montgomery([factor], lambda a: Form(1)),
        "add_mod": linear([reduced] * 2, n, m - 1, lambda a, b, r: either(a + b - r, -m)),
        "sub_mod": linear([reduced] * 2, n, m - 1, lambda a, b, r: either(a - b - r, m)),
        "half_mod": linear([anything], n, radix - 1, lambda a, r: either(a - r * 2, m)),
        "reduce_once": linear(
            [Operand(n + 1, 2 * m - 1)], n, m - 1, lambda a, r: either(a - r, -m)
        ),
        "add": linear([anything] * 2, n + 1, 2 * radix - 1, lambda a, b, r: [a + b - r]),
        # The result is a - b, or else a - b + 2R: one R from wrapping, and one from the borrow.
        "sub": linear(
            [anything] * 2, n + 1, 2 * radix - 1, lambda a, b, r: either(a - b - r, 2 * radix)
        ),
    }[routine]


def _prove_product(a: Form, b: Form, result: Form, modulus: Modulus) -> None:
    """Proves that result * R = a * b + q * m for an integer q < R.

    That is the congruence, and the bound result < m + a * b/R.
    """
    scaled = result * modulus.radix
    product = a
    if b.terms:
        # A guess at a * b in terms of the routine's own products, which is then checked.
        product = Form(0, {v: c for v, c in bounds.eliminated(scaled).terms.items() if v.factors})
    if not (polynomials.is_product(product, a, b)):
        raise OpenGoal("that the products in the result sum to a * b")
    excess = scaled - product
    if not (excess.expanded() % modulus.value).is_zero():
        raise OpenGoal("the congruence")
    if not bounds.at_most(excess, modulus.value * modulus.radix - 1):
        raise OpenGoal("the bound on the result")

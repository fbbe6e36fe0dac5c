"""The variables of one proof, and the operations that are not linear."""

from collections.abc import Callable, Hashable, Sequence
from operator import mul

from . import tables
from .linear import Form, Variable


class System:
    """Makes variables. Each is checked on the samples, which guards against our own mistakes."""

    def __init__(self, sample_count: int) -> None:
        self.sample_count = sample_count
        self._count = 0
        self._products: dict[Hashable, Form] = {}

    def samples(self, form: Form) -> list[int]:
        return form.samples(self.sample_count)

    def variable(self, low: int, high: int, samples: Sequence[int]) -> Variable:
        """A new variable, of which nothing is known but its bounds."""
        if not (low <= min(samples) and max(samples) <= high):
            raise AssertionError("a sample contradicts a bound, so the prover is wrong")
        self._count += 1
        return Variable(self._count, low, high, samples)

    def exact_quotient(self, form: Form, shift: int, low: int, high: int) -> Variable:
        """form/2^shift. Requires that to be an integer between the bounds."""
        samples = self.samples(form)
        if any(sample % (1 << shift) for sample in samples):
            raise AssertionError("a sample contradicts an equation, so the prover is wrong")
        least, greatest = form.interval()
        low, high = max(low, -(-least >> shift)), min(high, greatest >> shift)
        variable = self.variable(low, high, [sample >> shift for sample in samples])
        variable.definition = form, shift
        variable.table = tables.tabulate(lambda value: value >> shift, [form])
        return variable

    def alias(self, form: Form, low: int, high: int) -> Form:
        """The same value, under a name that records bounds which have been proved for it."""
        variable = self.exact_quotient(form, 0, low, high)
        variable.expansion = form.expanded()
        return Form.of(variable)

    def product(self, x: Form, y: Form) -> Form:
        """x * y. Unless one is constant, that is an atom, with the bounds of a product."""
        if not x.terms or not y.terms:
            return y * x.constant if y.terms else x * y.constant
        key = frozenset((x.key(), y.key()))
        if key not in self._products:
            corners = [i * j for i in x.interval() for j in y.interval()]
            samples = list(map(mul, self.samples(x), self.samples(y)))
            variable = self.variable(min(corners), max(corners), samples)
            variable.factors = x, y
            self._products[key] = Form.of(variable)
        return self._products[key]

    def select(self, bit: Form, if_one: Form, if_zero: Form) -> Form:
        """Requires the bit to be 0 or 1."""
        ends = [*if_one.interval(), *if_zero.interval()]
        cases = zip(*map(self.samples, (bit, if_one, if_zero)), strict=True)
        variable = self.variable(min(ends), max(ends), [x if b else y for b, x, y in cases])
        variable.choice = bit, if_one, if_zero
        return Form.of(variable)

    def apply(self, function: Callable[..., int], forms: Sequence[Form], bits: int) -> Form:
        """function(*forms) mod 2^bits. Unless it can be tabulated, only its width is known."""

        def truncated(*arguments: int) -> int:
            return function(*arguments) % (1 << bits)

        table = tables.tabulate(truncated, forms)
        if table and (form := tables.as_form(table)):
            return form
        low, high = (min(table.values), max(table.values)) if table else (0, (1 << bits) - 1)
        variable = self.variable(low, high, list(map(truncated, *map(self.samples, forms))))
        variable.table = table
        return Form.of(variable)

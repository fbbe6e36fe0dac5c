"""Division by a power of two, which is what carries, shifts and truncation all are.

Dividing f by 2^k gives a quotient q and a remainder r, with f = 2^k * q + r and 0 <= r < 2^k. New
variables for both are always right. Each rule here finds that one of them is already known, and
those equalities are what make the final identity hold.
"""

from collections.abc import Hashable

from . import bounds, smt, tables
from .linear import Form, Variable
from .system import System

# How many definitions back the solver may look, to show that two carries are equal.
SWEEP_DEPTH = 3
WORD_BITS = 64

Result = tuple[Form, Form]


class Divider:
    def __init__(self, system: System) -> None:
        self._system = system
        self._results: dict[Hashable, Result] = {}
        self._remainders: dict[Hashable, Form] = {}
        self._carries: dict[tuple[int, ...], Variable] = {}

    def divide(self, form: Form, bits: int) -> Result:
        """The quotient and the remainder of form/2^bits."""
        if result := _by_interval(form, bits):
            return result
        key = form.key(), bits
        if key not in self._results:
            known = _by_quotient_table(form, bits) or self._by_sign(form, bits)
            self._results[key] = known or self._by_parts(form, bits)
        return self._results[key]

    def remainder(self, form: Form, bits: int) -> Form:
        """The remainder alone, which later divisions of a congruent form will share."""
        remainder = self.divide(form, bits)[1]
        self._remainders.setdefault(_congruence_class(remainder.expanded(), bits), remainder)
        return remainder

    def _by_sign(self, form: Form, bits: int) -> Result | None:
        """If -2^bits <= form < 2^bits, the quotient is -1 or 0, the same as for a whole word."""
        low, high = form.interval()
        if bits >= WORD_BITS or (low >> bits, high >> bits) != (-1, 0):
            return None
        sign = self.divide(form, WORD_BITS)[0]
        return sign, self._system.alias(form - sign * (1 << bits), 0, (1 << bits) - 1)

    def _by_parts(self, form: Form, bits: int) -> Result:
        """Sets aside the multiples of the divisor, and cancels a common factor from the rest."""
        whole, rest = [], []
        for variable, c in form.terms.items():
            term = Form.of(variable)
            if c % (1 << bits) == 0:
                whole.append((c >> bits, term))
            elif variable.high >> bits > 0 and (known := self._results.get((term.key(), bits))):
                whole.append((c, known[0]))
                rest.append((c, known[1]))
            else:
                rest.append((c, term))
        form = Form.combination(rest, form.constant)
        common = min([bits, *((c & -c).bit_length() - 1 for c in form.terms.values())])
        if common:
            quotient, remainder = self.divide(form >> common, bits - common)
            remainder = remainder * (1 << common) + form.constant % (1 << common)
        else:
            quotient, remainder = _by_interval(form, bits) or self._by_congruence(form, bits)
        return Form.combination([(1, quotient), *whole]), remainder

    def _by_congruence(self, form: Form, bits: int) -> Result:
        """Congruent forms have one remainder. That is how a reduction's low words vanish."""
        expansion = form.expanded()
        key = _congruence_class(expansion, bits)
        residue = expansion % (1 << bits)
        remainder = self._remainders.get(key) if residue.terms else residue
        if remainder is None:
            if result := self._by_remainder_table(form, bits):
                return result
            result = self._by_sweeping(form, bits) or self._by_new_variables(form, expansion, bits)
            self._remainders[key] = result[1]
            return result
        multiple = expansion - remainder.expanded()
        assert (multiple % (1 << bits)).is_zero()
        quotient = multiple >> bits
        if len(quotient.terms) <= 1 and _width(quotient) <= 1:
            return quotient, remainder
        low, high = form.interval()
        variable = self._system.exact_quotient(form - remainder, bits, low >> bits, high >> bits)
        variable.expansion = quotient
        return Form.of(variable), remainder

    def _by_remainder_table(self, form: Form, bits: int) -> Result | None:
        remainder = tables.linearise(lambda value: value % (1 << bits), form)
        if not remainder:
            return None
        low, high = form.interval()
        quotient = self._system.exact_quotient(form - remainder, bits, low >> bits, high >> bits)
        return Form.of(quotient), remainder

    def _by_sweeping(self, form: Form, bits: int) -> Result | None:
        """Proves the quotient to be what the samples suggest: a constant, or an earlier carry."""
        signature = tuple(sample >> bits for sample in self._system.samples(form))
        earlier = self._carries.get(signature)
        if not earlier and len(set(signature)) > 1:
            return None
        quotient = Form.of(earlier) if earlier else Form(signature[0])
        remainder, top = form - quotient * (1 << bits), (1 << bits) - 1
        if bounds.within(remainder, 0, top) or (
            earlier and smt.proves_lemma(smt.Range(remainder, 0, top), SWEEP_DEPTH)
        ):
            return quotient, self._system.alias(remainder, 0, top)
        return None

    def _by_new_variables(self, form: Form, expansion: Form, bits: int) -> Result:
        top, (low, high) = (1 << bits) - 1, form.interval()
        # A square is 0, 1 or 4 mod 8, so its low word has room for a small carry.
        greatest = top - 3 if bits >= 3 and _is_square(form) else top
        samples = [sample & top for sample in self._system.samples(form)]
        remainder = self._system.variable(0, greatest, samples)
        remainder.table = tables.tabulate(lambda value: value & top, [form])
        multiple = form - Form.of(remainder)
        quotient = self._system.exact_quotient(multiple, bits, low >> bits, high >> bits)
        remainder.quotient = quotient
        remainder.expansion = expansion - Form.of(quotient) * (1 << bits)
        # Rare carries agree on most samples by chance, so they suggest nothing.
        share = quotient.samples.count(quotient.low) / len(quotient.samples)
        if quotient.high - quotient.low == 1 and 1 / 4 < share < 3 / 4:
            self._carries[tuple(quotient.samples)] = quotient
        return Form.of(quotient), Form.of(remainder)


def _by_interval(form: Form, bits: int) -> Result | None:
    low, high = form.interval()
    quotient = low >> bits
    return (Form(quotient), form - (quotient << bits)) if quotient == high >> bits else None


def _by_quotient_table(form: Form, bits: int) -> Result | None:
    quotient = tables.linearise(lambda value: value >> bits, form)
    return (quotient, form - quotient * (1 << bits)) if quotient else None


def _congruence_class(expansion: Form, bits: int) -> Hashable:
    return (expansion % (1 << bits)).key(), bits


def _is_square(form: Form) -> bool:
    if form.constant or list(form.terms.values()) != [1]:
        return False
    factors = next(iter(form.terms)).factors
    return factors is not None and factors[0].key() == factors[1].key()


def _width(form: Form) -> int:
    low, high = form.interval()
    return high - low

"""Bounds on a linear form, by back-substitution.

Replacing a variable by its definition keeps a form's value, so the interval of every form on the
way is a valid bound. Going from the latest variable to the earliest, the carries of a chain cancel,
and what remains is the inequality that a person would write for the whole row.
"""

from collections.abc import Iterator
from heapq import heapify, heappop, heappush

from .linear import Form, Variable

# Definitions divide by powers of two. The form is scaled by this many bits more when they need it.
SCALE_STEP = 640


class BackSubstitution:
    """Holds 2^scale times a form, as `constant` and `terms`."""

    def __init__(self, form: Form) -> None:
        self.scale = 0
        self.constant = form.constant
        self.terms = dict(form.terms)
        self._greatest = form.interval()[1]

    def upper_bounds(self) -> Iterator[int]:
        """An upper bound before each step, and after the last."""
        pending = [(_rank(v), v) for v in self.terms if v.definition]
        heapify(pending)
        yield self._greatest
        while pending:
            variable = heappop(pending)[1]
            assert variable.definition
            form, shift = variable.definition
            while self.terms[variable] % (1 << shift):
                self._rescale()
            factor = self.terms[variable] >> shift
            if not factor:
                continue
            self._add(variable, -self.terms[variable])
            self.constant += factor * form.constant
            self._greatest += factor * form.constant
            for earlier, coefficient in form.terms.items():
                if earlier.definition and not self.terms.get(earlier):
                    heappush(pending, (_rank(earlier), earlier))
                self._add(earlier, factor * coefficient)
            # The form's value is an integer, so its bound rounds down.
            yield self._greatest >> self.scale

    def _add(self, variable: Variable, amount: int) -> None:
        old = self.terms.get(variable, 0)
        self.terms[variable] = new = old + amount
        self._greatest += new * (variable.high if new > 0 else variable.low)
        self._greatest -= old * (variable.high if old > 0 else variable.low)

    def _rescale(self) -> None:
        self.scale += SCALE_STEP
        self.constant <<= SCALE_STEP
        self._greatest <<= SCALE_STEP
        self.terms = {variable: c << SCALE_STEP for variable, c in self.terms.items()}


def _rank(variable: Variable) -> tuple[bool, int]:
    """The order of substitution: newest first, but aliases last, as their bounds may be tighter."""
    assert variable.definition
    return variable.definition[1] == 0, -variable.index


def at_most(form: Form, limit: int) -> bool:
    """True only if the form never exceeds the limit."""
    return any(bound <= limit for bound in BackSubstitution(form).upper_bounds())


def within(form: Form, low: int, high: int) -> bool:
    """True only if low <= form <= high always."""
    return at_most(form, high) and at_most(-form, -low)


def eliminated(form: Form) -> Form:
    """The form with no defined variable left. Its coefficients are rounded: it is only a hint."""
    state = BackSubstitution(form)
    for _ in state.upper_bounds():
        pass
    return Form(state.constant, state.terms) >> state.scale

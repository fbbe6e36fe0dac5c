"""Products, multiplied out."""

from collections import Counter
from collections.abc import Iterable

from .linear import Form


def is_product(form: Form, x: Form, y: Form) -> bool:
    """True only if form = x * y, as polynomials in atoms once each product is multiplied out."""
    parts = [(-1, x, y), (form.constant, Form(1), Form(1))]
    parts += ((c, *(v.factors or (Form.of(v), Form(1)))) for v, c in form.terms.items())
    difference: Counter[tuple[int, int]] = Counter()
    for factor, left, right in parts:
        right_terms = list(_terms(right))
        for i, c in _terms(left):
            for j, d in right_terms:
                difference[min(i, j), max(i, j)] += factor * c * d
    return not any(difference.values())


def _terms(form: Form) -> Iterable[tuple[int, int]]:
    """Each atom's index and coefficient. Index 0 stands for the constant 1."""
    expansion = form.expanded()
    return [(0, expansion.constant), *((v.index, c) for v, c in expansion.terms.items())]

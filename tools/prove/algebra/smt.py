"""Goals that need cases, decided by Z3 in exact linear arithmetic."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import z3  # type: ignore[import-untyped]

from .linear import Form, TruthTable, Variable

# Z3's own count of its work, so that a verdict does not depend on the machine's speed.
LEMMA_EFFORT = 200_000
GOAL_EFFORT = 20_000_000
# A variable with no more steps than this between its bounds is split into cases.
MAX_ENUMERATED = 3


@dataclass(frozen=True)
class Range:
    """The claim that low <= form <= high."""

    form: Form
    low: int
    high: int


def proves_lemma(claim: Range, depth: int) -> bool:
    """Tries the claim over the integers, on the definitions at most `depth` steps behind it."""
    variables, facts = _cone(claim.form.terms, depth)
    return _is_unsatisfiable(variables, "Int", [*facts, _violated(claim)], LEMMA_EFFORT)


def proves(cases: Sequence[Sequence[Range]], assumptions: Sequence[Range]) -> bool:
    """True only if, given the assumptions, all the claims of some case always hold.

    Words are relaxed to real numbers, and only bits stay whole. That admits more counterexamples,
    never fewer, and spares the solver a search among 2^64 integers.
    """
    claims = [*assumptions, *(claim for case in cases for claim in case)]
    variables, facts = _cone((v for claim in claims for v in claim.form.terms), None)
    for variable in variables:
        if variable.high - variable.low <= MAX_ENUMERATED:
            values = map(_integer, range(variable.low, variable.high + 1))
            facts.append(_any(f"(= v{variable.index} {value})" for value in values))
    facts += map(_range, assumptions)
    facts += (_any(map(_violated, case)) for case in cases)
    return _is_unsatisfiable(variables, "Real", facts, GOAL_EFFORT)


def _is_unsatisfiable(
    variables: Iterable[Variable], sort: str, facts: Iterable[str], effort: int
) -> bool:
    declarations = (f"(declare-const v{variable.index} {sort})" for variable in variables)
    solver = z3.SimpleSolver(ctx=z3.Context())
    solver.set(rlimit=effort)
    solver.from_string("".join([*declarations, *(f"(assert {fact})" for fact in facts)]))
    return bool(solver.check() == z3.unsat)


def _cone(roots: Iterable[Variable], depth: int | None) -> tuple[list[Variable], list[str]]:
    """The roots and the variables that define them, and the facts about those, in SMT-LIB."""
    facts = []
    distances = dict.fromkeys(roots, 0)
    queue = list(distances)
    for variable in queue:
        name = f"v{variable.index}"
        facts.append(_range(Range(Form.of(variable), variable.low, variable.high)))
        if distances[variable] == depth:
            continue
        neighbours: list[Variable] = []
        if variable.definition:
            form, shift = variable.definition
            facts.append(f"(= (* {1 << shift} {name}) {_form(form)})")
            neighbours += form.terms
        if variable.choice:
            bit, if_one, if_zero = map(_form, variable.choice)
            facts.append(f"(= {name} (ite (>= {bit} 1) {if_one} {if_zero}))")
            neighbours += (v for form in variable.choice for v in form.terms)
        if variable.table:
            facts.append(f"(= {name} {_table(variable.table)})")
            neighbours += variable.table.support
        if variable.quotient:
            neighbours.append(variable.quotient)
        for neighbour in neighbours:
            if neighbour not in distances:
                distances[neighbour] = distances[variable] + 1
                queue.append(neighbour)
    return queue, facts


def _integer(value: int) -> str:
    return str(value) if value >= 0 else f"(- {-value})"


def _form(form: Form) -> str:
    terms = (f"(* {_integer(c)} v{variable.index})" for variable, c in form.terms.items())
    return f"(+ 0 {_integer(form.constant)} {' '.join(terms)})"


def _range(claim: Range) -> str:
    return f"(<= {_integer(claim.low)} {_form(claim.form)} {_integer(claim.high)})"


def _violated(claim: Range) -> str:
    """The form is an integer, so outside the range it is at least 1 away."""
    form, below, above = _form(claim.form), _integer(claim.low - 1), _integer(claim.high + 1)
    return f"(or (<= {form} {below}) (>= {form} {above}))"


def _any(facts: Iterable[str]) -> str:
    return f"(or false {' '.join(facts)})"


def _table(table: TruthTable) -> str:
    if len(set(table.values)) == 1:
        return _integer(table.values[0])
    rest, last, half = table.support[:-1], table.support[-1], len(table.values) // 2
    low, high = (_table(TruthTable(rest, v)) for v in (table.values[:half], table.values[half:]))
    return f"(ite (<= v{last.index} {_integer(last.low)}) {low} {high})"

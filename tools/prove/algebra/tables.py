"""Values that depend on a few bits, by enumeration.

Masks, logic on carries, and the population counts with which a compiler sums carries are all such
values. The bits are taken to be independent, which can only add cases.
"""

from collections.abc import Callable, Sequence

from .linear import Form, TruthTable, Variable

# The longest population count in the portable code. Each bit more doubles the work.
MAX_SUPPORT = 12


def can_tabulate(form: Form) -> bool:
    return all(v.table or v.high - v.low == 1 for v in form.terms)


def tabulate(function: Callable[..., int], forms: Sequence[Form]) -> TruthTable | None:
    """The table of function(*forms), if they depend on few enough bits."""
    tables: dict[Variable, TruthTable] = {}
    for form in forms:
        for variable in form.terms:
            if variable.high - variable.low == 1:
                tables[variable] = TruthTable((variable,), (variable.low, variable.high))
            elif variable.table:
                tables[variable] = variable.table
            else:
                return None
    support = tuple(dict.fromkeys(bit for table in tables.values() for bit in table.support))
    if len(support) > MAX_SUPPORT:
        return None
    columns = []
    for form in forms:
        column = [form.constant] * (1 << len(support))
        for variable, c in form.terms.items():
            values = _widened(tables[variable], support)
            column = [total + c * value for total, value in zip(column, values, strict=True)]
        columns.append(column)
    return TruthTable(support, list(map(function, *columns)))


def _widened(table: TruthTable, support: Sequence[Variable]) -> list[int]:
    """The table's values over a larger support."""
    indices = [0]
    for bit in support:
        step = 1 << table.support.index(bit) if bit in table.support else 0
        indices += [index + step for index in indices]
    return [table.values[index] for index in indices]


def linearise(function: Callable[[int], int], form: Form) -> Form | None:
    """function(form) as a linear form in a few bits, if it is one."""
    table = tabulate(function, [form])
    return as_form(table) if table else None


def as_form(table: TruthTable) -> Form | None:
    """The linear form with this table, if there is one."""
    base = table.values[0]
    slopes = [table.values[1 << i] - base for i in range(len(table.support))]
    values = [base]
    for slope in slopes:
        values += [value + slope for value in values]
    if values != table.values:
        return None
    bits = (Form.of(bit) - bit.low for bit in table.support)
    return Form.combination(zip(slopes, bits, strict=True), base)

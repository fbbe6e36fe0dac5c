"""Arithmetic and logic on words, as equations over the integers."""

import operator
from collections.abc import Callable
from itertools import groupby
from random import Random

from .algebra import tables
from .algebra.division import Divider
from .algebra.linear import Form
from .algebra.system import System
from .failure import NotProved
from .words import Slice, Word, concat, constant, extract, pointer, to_signed

CLEAR = constant(0, 1)
SET = constant(1, 1)


class Alu:
    def __init__(self, system: System) -> None:
        self.system = system
        self._divider = Divider(system)
        self._random = Random(0)

    def unknown(self, bits: int) -> Word:
        """A word that could hold anything."""

        def number() -> Form:
            samples = [self._random.getrandbits(bits) for _ in range(self.system.sample_count)]
            return Form.of(self.system.variable(0, (1 << bits) - 1, samples))

        return Word(bits, number)

    def unsigned(self, word: Word) -> Form:
        if word.unsigned is None:
            word.unsigned = self._divider.remainder(self._number(word), word.bits)
        return word.unsigned

    def signed(self, word: Word) -> Form:
        half = 1 << (word.bits - 1)
        return self._divider.remainder(self._representative(word) + half, word.bits) - half

    def _number(self, word: Word) -> Form:
        if word.address:
            raise NotProved("an address is used as a number")
        if callable(word.number):
            word.number = word.number()
        if word.number is None:
            parts, position = [], 0
            for piece in word.slices:
                parts.append((1 << position, self._slice(piece)))
                position += piece.end - piece.start
            word.number = Form.combination(parts)
        return word.number

    def _slice(self, piece: Slice) -> Form:
        source, start, end = piece
        number = self._number(source)
        if start:
            # Dividing the unreduced number first caches the simplest form for the lower bits.
            self._divider.remainder(number, start)
        whole = end == source.bits
        low_bits = self.unsigned(source) if whole else self._divider.remainder(number, end)
        return self._divider.divide(low_bits, start)[0] if start else low_bits

    def _representative(self, word: Word) -> Form:
        """Its value; or a small number of either sign, if it holds one in two's complement."""
        value, number = self.unsigned(word), self._number(word)
        terms = {v: signed for v, c in number.terms.items() if (signed := to_signed(c, word.bits))}
        small = Form(to_signed(number.constant, word.bits), terms)
        low, high = small.interval()
        return small if max(~low, high).bit_length() < word.bits else value

    def add(self, x: Word, y: Word, carry: Word = CLEAR) -> tuple[Word, Word]:
        """x + y + carry, and the carry out."""
        return self._add_or_subtract(x, y, carry, 1)

    def subtract(self, x: Word, y: Word, borrow: Word = CLEAR) -> tuple[Word, Word]:
        """x - y - borrow, and the borrow out."""
        return self._add_or_subtract(x, y, borrow, -1)

    def _add_or_subtract(self, x: Word, y: Word, carry: Word, sign: int) -> tuple[Word, Word]:
        assert x.bits == y.bits and carry.bits == 1
        if y.address and sign == 1:
            x, y = y, x
        if x.address and (step := y.known()) is not None and carry is CLEAR:
            offset = x.address.offset + sign * to_signed(step, 64)
            return pointer(x.address.region, offset), self.unknown(1)

        def total(value: Callable[[Word], Form]) -> Form:
            return value(x) + (value(y) + self.unsigned(carry)) * sign

        def carry_out() -> Form:
            # The result takes its form from the same equation, so that the carry cancels later.
            quotient, result.number = self._divider.divide(total(self.unsigned), x.bits)
            return quotient * sign

        result = Word(x.bits, total(self._representative))
        return result, Word(1, carry_out)

    def multiply(self, x: Word, y: Word) -> tuple[Word, Word]:
        """The low and the high word of the unsigned product."""
        assert x.bits == y.bits
        high, low = self._divider.divide(self.product(x, y), x.bits)
        return Word(x.bits, low), Word(x.bits, high)

    def product(self, x: Word, y: Word) -> Form:
        return self.system.product(self.unsigned(x), self.unsigned(y))

    def shift_right_signed(self, word: Word, count: int) -> Word:
        return Word(word.bits, self._divider.divide(self.signed(word), count)[0])

    def is_zero(self, word: Word) -> Word:
        return Word(1, lambda: self.unsigned(self.subtract(word, constant(1, word.bits))[1]))

    def invert(self, word: Word) -> Word:
        return Word(word.bits, lambda: -self.unsigned(word) + ((1 << word.bits) - 1))

    def select(self, condition: Word, if_set: Word, if_clear: Word) -> Word:
        forms = map(self.unsigned, (condition, if_set, if_clear))
        return Word(if_set.bits, self.system.select(*forms))

    def apply(self, function: Callable[..., int], bits: int, *words: Word) -> Word:
        """Any function of the words' unsigned values. Exact only if they depend on a few bits."""
        return Word(bits, lambda: self.system.apply(function, [*map(self.unsigned, words)], bits))

    def and_(self, x: Word, y: Word) -> Word:
        return self._bitwise(operator.and_, x, y)

    def or_(self, x: Word, y: Word) -> Word:
        return self._bitwise(operator.or_, x, y)

    def xor(self, x: Word, y: Word) -> Word:
        return constant(0, x.bits) if x is y else self._bitwise(operator.xor, x, y)

    def _bitwise(self, function: Callable[[int, int], int], x: Word, y: Word) -> Word:
        """Where one operand's bits are constant, the result's are constant, copied or inverted."""
        assert x.bits == y.bits
        if self._is_small(x) and self._is_small(y):
            return self.apply(function, x.bits, x, y)
        fields, start = [], 0
        for (left, right), run in groupby(zip(_known_bits(x), _known_bits(y), strict=True)):
            end = start + len(list(run))
            bit, other = (right, x) if left is None else (left, y)
            field = extract(other, start, end)
            if bit is None:
                field = self.apply(function, field.bits, field, extract(y, start, end))
            elif function(bit, 0) == function(bit, 1):
                field = constant(-function(bit, 0), field.bits)
            elif function(bit, 0):
                field = self.invert(field)
            fields.append(field)
            start = end
        return concat(*fields)

    def _is_small(self, word: Word) -> bool:
        """Whether it depends on a few bits only, as a mask does."""
        return all(tables.can_tabulate(self._number(s.source)) for s in word.all_slices())


def _known_bits(word: Word) -> list[int | None]:
    """Each bit, lowest first, or None where it is not a constant."""
    bits: list[int | None] = []
    for source, start, end in word.all_slices():
        value = source.known()
        bits += (None if value is None else value >> i & 1 for i in range(start, end))
    return bits

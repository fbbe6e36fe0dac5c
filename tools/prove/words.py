"""The contents of registers and memory, and the operations that only move bits about."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import NamedTuple

from .algebra.linear import Form


class Address(NamedTuple):
    region: str
    offset: int


class Slice(NamedTuple):
    """Bits `start` up to `end` of a word that is not itself made of slices."""

    source: Word
    start: int
    end: int


@dataclass(eq=False, slots=True)
class Word:
    """A string of bits: a number, a concatenation of slices, or an address."""

    bits: int
    number: Form | Callable[[], Form] | None = None
    """A form congruent to it mod 2^bits. A flag's is computed only if the flag is read."""
    slices: tuple[Slice, ...] = ()
    """Lowest first."""
    address: Address | None = None
    unsigned: Form | None = None
    """Its value, once that has been needed."""

    def known(self) -> int | None:
        """Its value, if that is a constant."""
        if isinstance(self.number, Form) and not self.number.terms:
            return self.number.constant % (1 << self.bits)
        return None

    def all_slices(self) -> tuple[Slice, ...]:
        return self.slices or (Slice(self, 0, self.bits),)


def constant(value: int, bits: int = 64) -> Word:
    return Word(bits, Form(to_signed(value, bits)))


def pointer(region: str, offset: int = 0) -> Word:
    return Word(64, address=Address(region, offset))


def to_signed(value: int, bits: int) -> int:
    return (value + (1 << bits >> 1)) % (1 << bits) - (1 << bits >> 1)


def join(slices: Iterable[Slice]) -> Word:
    """Concatenates slices, lowest first. A word's own slices, in order, give that very word."""
    merged: list[Slice] = []
    for piece in slices:
        if piece.start >= piece.end:
            continue
        if merged and merged[-1].source is piece.source and merged[-1].end == piece.start:
            merged[-1] = Slice(piece.source, merged[-1].start, piece.end)
        else:
            merged.append(piece)
    bits = sum(end - start for _, start, end in merged)
    if len(merged) == 1 and merged[0].source.bits == bits:
        return merged[0].source
    value = 0
    for source, start, end in reversed(merged):
        known = source.known()
        if known is None:
            return Word(bits, slices=tuple(merged))
        value = value << (end - start) | known % (1 << end) >> start
    return constant(value, bits)


def concat(*words: Word) -> Word:
    """Lowest first."""
    return join(piece for word in words for piece in word.all_slices())


def extract(word: Word, start: int, end: int) -> Word:
    """Bits `start` up to `end`."""
    assert 0 <= start <= end <= word.bits
    if end - start == word.bits:
        return word
    slices, position = [], 0
    for source, low, high in word.all_slices():
        offset = low - position
        slices.append(Slice(source, max(low, start + offset), min(high, end + offset)))
        position += high - low
    return join(slices)


def insert(word: Word, start: int, field: Word) -> Word:
    """Replaces the bits from `start` up."""
    return concat(extract(word, 0, start), field, extract(word, start + field.bits, word.bits))


def lanes(word: Word, bits: int) -> list[Word]:
    """Lowest first."""
    return [extract(word, start, start + bits) for start in range(0, word.bits, bits)]


def zero_extend(word: Word, bits: int = 64) -> Word:
    return word if word.bits == bits else concat(word, constant(0, bits - word.bits))


def funnel(low: Word, high: Word, count: int) -> Word:
    """The lower half of high:low, after a shift to the right."""
    return extract(concat(low, high), count, count + low.bits)


def shift_right(word: Word, count: int) -> Word:
    return funnel(word, constant(0, word.bits), min(count, word.bits))


def shift_left(word: Word, count: int) -> Word:
    return funnel(constant(0, word.bits), word, max(word.bits - count, 0))


def rotate_right(word: Word, count: int) -> Word:
    return funnel(word, word, count % word.bits)

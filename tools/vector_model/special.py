"""Scalars and points at the edges of their ranges, each with a description."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache
from itertools import count, product

from .curve import Curve, Point
from .draws import Draws
from .limbs import FILLS, centred_form, forms


def first_point(lift: Callable[[int], Point | None], coordinates: Iterable[int]) -> Point:
    return next(filter(None, map(lift, coordinates)))


def edge_scalars(curve: Curve) -> Iterator[tuple[str, int]]:
    """Scalars near 0, n / 2 and n, none of them zero."""
    for offset in (*range(1, 19), 31, 32, 33, 63, 64, 65, 127, 128, 129):
        yield f"{offset}", offset
        yield f"n - {offset}", curve.n - offset
    yield "(n - 1) / 2", curve.n // 2
    yield "(n + 1) / 2", curve.n // 2 + 1


@cache
def edge_points(curve: Curve) -> list[tuple[str, Point]]:
    zero = first_point(curve.with_x, [0])
    points = [("x = 0", zero), ("x = 0, the other y", curve.negate(zero))]
    for axis, lift in (("x", curve.with_x), ("y", curve.with_y)):
        points.append((f"{axis} just above 0", first_point(lift, count(1))))
        points.append((f"{axis} just below p", first_point(lift, count(curve.p - 1, -1))))
    for zeros in (1, 2, 8):
        start = 2 ** (8 * (curve.size - zeros)) - 1
        aim = f"x with {zeros} leading zero bytes"
        points.append((aim, first_point(curve.with_x, count(start, -1))))
    return points


@cache
def carry_points(curve: Curve) -> list[tuple[str, Point]]:
    """Points with a coordinate patterned by `FILLS`, but for one limb, drawn to fit the curve."""
    draws = Draws(curve, "carry points")
    points = []
    for form, fill in product(forms(curve.p), FILLS):
        high = form.count - 2
        for axis, lift, free in (
            ("x", curve.with_x, 0),
            ("x", curve.with_x, high),
            ("y", curve.with_y, high),
        ):
            values = (form.filled(fill, {free: draws.below(2**form.radix)}) for _ in count())
            points.append((f"{axis} in {form} {fill} but limb {free}", first_point(lift, values)))
    return points


def centred_points(curve: Curve) -> Iterator[tuple[str, Point]]:
    """Points whose x or 2y, the values that AVX2 lanes hold, has extreme signed limbs."""
    form, half = centred_form(curve.p), pow(2, -1, curve.p)
    for fill, limbs in form.fills().items():
        yield f"x in {form} {fill}", first_point(curve.with_x, form.values(limbs))
        halves = (value * half % curve.p for value in form.values(limbs))
        yield f"2y in {form} {fill}", first_point(curve.with_y, halves)

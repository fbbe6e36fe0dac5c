"""Point addition and scalar multiplication."""

from collections.abc import Iterator
from itertools import count

from ..curve import Curve, Point
from ..draws import Draws
from ..limbs import boundary_values, filled_values, forms
from ..recoding import (
    FIXED_BASE,
    VARIABLE_BASE,
    colliding_scalars,
    extreme_digit_scalars,
    top_window_scalars,
)
from ..special import carry_points, centred_points, edge_points, edge_scalars, first_point
from .fields import Case, number_hex, point_hex


def additions(curve: Curve, draws: Draws) -> Iterator[Case]:
    def case(comment: str, p: Point | None, q: Point | None) -> Case:
        points = {"p": p, "q": q, "sum": curve.add(p, q)}
        return {"comment": comment, **{name: point_hex(curve, at) for name, at in points.items()}}

    yield case("two unrelated points", draws.point(), draws.point())
    yield case("identity + identity", None, None)
    for aim, point in [("G", curve.g), ("any point", draws.point()), *edge_points(curve)]:
        yield case(f"P + P: {aim}", point, point)
        yield case(f"P - P: {aim}", point, curve.negate(point))
        yield case(f"P + identity: {aim}", point, None)

    other = draws.point()
    for aim, point in edge_points(curve):
        yield case(f"sum has {aim}", other, curve.add(point, curve.negate(other)))

    def sharing_y(x: int) -> Point | None:
        """The other roots of the cubic are (-x +- sqrt(12 - 3x^2)) / 2."""
        root = pow(12 - 3 * x * x, (curve.p + 1) // 4, curve.p)
        point = curve.with_x(x)
        twin = point and Point((root - x) * pow(2, -1, curve.p) % curve.p, point.y)
        return twin if twin and curve.contains(twin) else None

    twin = first_point(sharing_y, count(draws.scalar()))
    triplet = first_point(sharing_y, [twin.x])
    yield case("equal y, different x", twin, triplet)
    yield case("opposite y, different x", twin, curve.negate(triplet))

    carries = carry_points(curve)
    for (aim, p), (other_aim, q) in zip(carries[::2], carries[1::2], strict=True):
        yield case(f"{aim}; {other_aim}", p, q)


def _shared_scalars(curve: Curve) -> Iterator[tuple[str, int]]:
    """The scalars that suit any base."""
    yield "0", 0
    yield from edge_scalars(curve)
    yield from extreme_digit_scalars(curve.n)
    for form in forms(curve.n):
        yield from filled_values(form)


def base_multiplications(curve: Curve, _: Draws) -> Iterator[Case]:
    scalars = [*_shared_scalars(curve), *colliding_scalars(curve.n, FIXED_BASE)]
    scalars += top_window_scalars(curve.n)
    for form in forms(curve.n):
        if not form.montgomery:
            scalars += boundary_values(form)
    for aim, k in scalars:
        yield {
            "comment": f"k: {aim}",
            "k": number_hex(curve, k),
            "product": point_hex(curve, curve.multiply(k, curve.g)),
        }


def multiplications(curve: Curve, draws: Draws) -> Iterator[Case]:
    def case(comment: str, k: int, point: Point | None) -> Case:
        return {
            "comment": comment,
            "k": number_hex(curve, k),
            "point": point_hex(curve, point),
            "product": point_hex(curve, curve.multiply(k, point)),
        }

    base = draws.point()
    for aim, k in (*_shared_scalars(curve), *colliding_scalars(curve.n, VARIABLE_BASE)):
        yield case(f"k: {aim}", k, base)
    yield case("point: the identity", draws.scalar(), None)
    yield case("zero times the identity", 0, None)
    for aim, point in edge_points(curve) + carry_points(curve):
        yield case(f"point: {aim}", draws.scalar(), point)
    for aim, product in edge_points(curve):
        k = draws.scalar()
        yield case(f"shared secret: {aim}", k, curve.multiple(pow(k, -1, curve.n), product))
    for aim, point in centred_points(curve):
        # The top digit is 1 in windows of 4 to 6 bits, so these very limbs are squared.
        yield case(f"point: {aim}", 2**240 + draws.below(2**232), point)


def double_multiplications(curve: Curve, draws: Draws) -> Iterator[Case]:
    def case(comment: str, a: int, b: int, point: Point | None) -> Case:
        return {
            "comment": comment,
            "a": number_hex(curve, a % curve.n),
            "b": number_hex(curve, b % curve.n),
            "point": point_hex(curve, point),
            "sum": point_hex(curve, curve.multiply_add(a, b, point)),
        }

    for name, d in (("G", 1), ("-G", -1), ("2G", 2), ("any point", draws.scalar())):
        point = curve.multiple(d)
        for size, b in (("1", 1), ("n - 1", -1), ("large", draws.scalar())):
            yield case(f"aG = bP, P is {name}, b is {size}", b * d, b, point)
            yield case(f"aG = -bP, P is {name}, b is {size}", -b * d, b, point)
    point = draws.point()
    yield case("unrelated halves", draws.scalar(), draws.scalar(), point)
    yield case("a = 0", 0, draws.scalar(), point)
    yield case("b = 0", draws.scalar(), 0, point)
    yield case("a = b = 0", 0, 0, point)
    yield case("P is the identity", draws.scalar(), draws.scalar(), None)

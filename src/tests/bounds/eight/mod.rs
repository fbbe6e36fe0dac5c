//! The bounds of eight lanes: no lane overflows, and no operand passes 52 bits. P-521's words run the
//! same formulas under the same bounds.

mod congruence;
mod intervals;
mod symbolic;

use crate::arch::Portable;
use crate::arch::vector52::{LANES, LIMB_BITS};
use crate::field::{Field, LaneField, Lanes8};
use crate::point::packed::eight::{CachedPoint, CachedPoints, Packed8};
use crate::point::{self, Affine, Base, Curve, Jacobian, Xyzz};
use crate::tests::modulus;
use core::array::from_fn;
use intervals::{Choice, Intervals, for_all_choices};
use num_bigint::BigInt;
use symbolic::Value;

type Element<C, const L: usize> = Lanes8<Base<C>, Intervals, L>;

/// The least and the greatest value, in units of p/2¹⁴.
type Bound = [i64; 2];

const P: i64 = 1 << 14;
/// The p⁺ of the comments.
const P_PLUS: i64 = P + P / 8;

/// Unreduced limbs, except the top one, are at most 2 to this power in magnitude.
const UNREDUCED_BITS: usize = 59;
/// The same in a cached point, whose lanes are sums of several.
const CACHED_BITS: usize = 61;

fn ends<C: Curve>(bound: Bound) -> [BigInt; 2] {
    bound.map(|units| (BigInt::from(modulus::<Base<C>>()) * units) >> P.ilog2())
}

fn any_value<C: Curve>(bound: Bound) -> Value {
    let [least, greatest] = ends::<C>(bound);
    Value::between(least, greatest)
}

/// Builds an element from each lane's value, and a way to choose each limb below the top.
fn element<C: Curve, const L: usize>(
    mut rest: [Value; LANES],
    limb: &dyn Fn(Value) -> Value,
) -> Element<C, L> {
    let limbs: [_; L] = from_fn(|i| {
        let limbs = if i + 1 < L { rest.map(limb) } else { rest };
        rest = from_fn(|lane| rest[lane].plus(-1, limbs[lane]).exact_shr(LIMB_BITS));
        Intervals::each(&|lane| limbs[lane])
    });
    Lanes8::from_fn(|i| limbs[i])
}

/// What a bound on a weakly reduced value comes to, where a weak reduction ends below p⁺.
fn reduced_bound<C: Curve, const L: usize>(greatest: i64) -> i64 {
    if Element::<C, L>::FEW_SPARE_BITS {
        greatest.min(P_PLUS)
    } else {
        greatest
    }
}

/// Any weakly reduced value up to `greatest`. The lanes are alike, so one unknown serves them all.
fn weakly_reduced<C: Curve, const L: usize>(greatest: i64) -> Element<C, L> {
    let greatest = reduced_bound::<C, L>(greatest);
    element([any_value::<C>([0, greatest]); LANES], &|rest| {
        rest.low(LIMB_BITS)
    })
}

fn unreduced<C: Curve, const L: usize>(bounds: [Bound; LANES], bits: usize) -> Element<C, L> {
    let limb = |_| Value::between((-1i64 << bits).into(), (1i64 << bits).into());
    element(bounds.map(any_value::<C>), &limb)
}

#[track_caller]
fn assert_within<C: Curve, const L: usize>(
    element: Element<C, L>,
    bounds: [Bound; LANES],
    bits: usize,
) {
    for (lane, bound) in bounds.into_iter().enumerate() {
        let mut value = Value::constant(0);
        for i in 0..L {
            let limb = element.limb(i).lane(lane);
            let small = (limb.range().iter()).all(|end| *end.magnitude() <= (1u64 << bits).into());
            assert!(
                i + 1 == L || small,
                "limb {i} of lane {lane} can be too wide"
            );
            value = value.plus(BigInt::from(1) << (i * LIMB_BITS), limb);
        }
        let ([least, greatest], [low, high]) = (value.range(), ends::<C>(bound));
        assert!(
            low <= least && greatest <= high,
            "lane {lane} can leave its bound"
        );
    }
}

#[track_caller]
fn assert_weakly_reduced<C: Curve, const L: usize>(element: Element<C, L>, greatest: i64) {
    for (i, lane) in (0..L).flat_map(|i| (0..LANES).map(move |lane| (i, lane))) {
        element.limb(i).operand(lane);
    }
    assert_within(
        element,
        [[0, reduced_bound::<C, L>(greatest)]; LANES],
        LIMB_BITS,
    );
}

for_each_curve!(eight: field_operations, jacobian_formulas, packed_formulas);

fn field_operations<C: Curve, const L: usize>() {
    let (a, b) = (
        weakly_reduced::<C, L>(16 * P),
        weakly_reduced::<C, L>(16 * P),
    );
    assert_weakly_reduced(a * b, P_PLUS);
    assert_weakly_reduced(a.square(), P_PLUS);
    let sum = unreduced::<C, L>([[-6 * P, 10 * P]; LANES], CACHED_BITS);
    assert_weakly_reduced(sum.weak_reduce::<6>(), 16 * P);
    for_all_choices(&|| {
        assert_within(a.half(), [[0, 17 * P / 2]; LANES], UNREDUCED_BITS);
        a.write_singles(&mut []);
    });
}

fn jacobian_formulas<C: Curve, const L: usize>() {
    jacobian_formulas_within::<C, L>(6 * P);
}

fn jacobian_formulas_within<C: Curve, const L: usize>(xy: i64) {
    let z = 2 * P - 1;
    let [a, b] = from_fn(|_| Jacobian {
        x: weakly_reduced::<C, L>(xy),
        y: weakly_reduced(xy),
        z: weakly_reduced(z),
    });
    let check = |point: Jacobian<_>| {
        assert_weakly_reduced(point.x, xy);
        assert_weakly_reduced(point.y, xy);
        assert_weakly_reduced(point.z, z);
    };
    for_all_choices(&|| check(a.double(1)));
    for_all_choices(&|| check(a.add::<false>(&b)));
    let (mut table, mut ratios) = ([a.xy(); 4], [a.z; 4]);
    assert_weakly_reduced(
        point::start_multiples(&a, false, &mut table, &mut ratios),
        z,
    );
    point::finish_multiples(&mut table, &ratios, b.z);
    table.iter().for_each(|entry| check(entry.with_z(a.z)));
    for_all_choices(&|| {
        let mut sum = Xyzz {
            xy: a.xy(),
            zz: a.z,
            zzz: b.z,
        };
        sum.add_affine(&b.xy(), Choice::any());
        check(sum.xy.with_z(sum.zz));
        assert_weakly_reduced(sum.zzz, z);
        check(sum.to_jacobian());
        assert_weakly_reduced(Xyzz::from_jacobian(&a).zzz, z);
    });
    for_all_choices(&|| {
        let mut sum = a;
        sum.add_affine::<false>(&b.xy().neg_if(Choice::any()), Choice::any());
        check(sum);
    });
}

fn packed_formulas<C: Curve, const L: usize>() {
    packed_formulas_within::<C, L>(4 * P);
}

fn packed_formulas_within<C: Curve, const L: usize>(coordinate: i64) {
    let point_bounds = [[0, coordinate]; LANES];
    let cached_bounds = from_fn(|lane| [0, if lane % 2 == 0 { 2 * P } else { 6 * P }]);
    let point = Packed8::<C, _, L>(unreduced(point_bounds, UNREDUCED_BITS));
    let cached = CachedPoint::<C, _, L>(unreduced(cached_bounds, CACHED_BITS));
    let check = |point: Packed8<C, _, L>| assert_within(point.0, point_bounds, UNREDUCED_BITS);
    let check_cached = |cached: CachedPoint<C, _, L>| {
        for signed in [cached, cached.neg()] {
            assert_within(signed.0, cached_bounds, CACHED_BITS);
            check(signed.to_packed());
        }
    };

    check(point.doubled(1));
    check(point.add(&cached));
    check_cached(point.to_cached());
    for_all_choices(&|| _ = point.to_point::<Portable>());

    let [x, y, zz, zzz] = [6 * P, 6 * P, 2 * P - 1, 2 * P - 1].map(weakly_reduced::<C, L>);
    let xy = Affine { x, y };
    for_all_choices(&|| check_cached(CachedPoints::new(&Xyzz { xy, zz, zzz }).get(3)));
}

type Sample = crate::p384::NistP384;

#[test]
#[should_panic = "an operand can be outside 52 bits"]
fn a_looser_jacobian_bound_is_refused() {
    jacobian_formulas_within::<Sample, 8>(6 * P + 1);
}

#[test]
#[should_panic = "an operand can be outside 52 bits"]
fn a_looser_packed_bound_is_refused() {
    packed_formulas_within::<crate::p256::NistP256, 5>(6 * P);
}

#[test]
#[should_panic = "can leave its bound"]
fn a_tighter_result_is_refused() {
    assert_weakly_reduced(weakly_reduced::<Sample, 8>(16 * P).square(), P - 1);
}

#[test]
#[should_panic = "a lane can overflow"]
fn a_long_sum_is_refused() {
    let term = unreduced::<Sample, 8>([[0, P]; LANES], UNREDUCED_BITS);
    (1..32).fold(term, |sum, _| sum + term);
}

//! The bounds of four lanes: no limb or column overflows, and a value that is tested for zero is
//! between −p and p.

mod congruence;
mod intervals;
mod polynomial;

use crate::arch::Portable;
use crate::arch::vector32::LANES;
use crate::bigint::Modulus;
use crate::field::lanes::four::Radix;
use crate::field::{Field, Lanes4};
use crate::point::packed::Packed4;
use crate::point::packed::four::{CachedPoint, Ending, PackedXyzz};
use crate::point::{self, Affine, Base, Curve, Jacobian, Xyzz};
use core::array::from_fn;
use intervals::{Either, Intervals, NEVER_SELECT};
use polynomial::Polynomial;

type Element<C, const H: usize> = Lanes4<Base<C>, Intervals, H>;

/// The greatest weight of a value's limbs, and its greatest magnitude in sixteenths of p.
#[derive(Clone, Copy)]
struct Bound(i128, i128);

const PRODUCT: Bound = Bound(1, 12);
/// What [`Field::is_zero`] requires.
const BELOW_P: Bound = Bound(1, 15);
/// A constant, or an entry of a comb.
const REDUCED: Bound = Bound(1, 16);

/// How far a limb of weight 1 may pass half the radix, by a carry that is not passed on.
const SLACK: i128 = 128;

/// A sum of `weight` products, carried if it would be too heavy to square.
fn sum<C: Curve>(weight: usize, magnitude: i128) -> Bound {
    let room = Radix::<Base<C>>::HEADROOM.isqrt();
    Bound(weight.min(room) as i128, magnitude)
}

/// The greatest magnitude of limb i.
fn limit<C: Curve>(Bound(weight, magnitude): Bound, i: usize) -> i128 {
    let (bits, top) = (Radix::<Base<C>>::BITS as usize, Radix::<Base<C>>::LIMBS - 1);
    let by_weight = weight * ((1 << (bits - 1)) + SLACK);
    match i {
        _ if i < top => by_weight,
        _ if i == top => by_weight.min((magnitude << (Base::<C>::BITS - top * bits - 4)) + SLACK),
        _ => 0,
    }
}

fn any_of<C: Curve, const H: usize>(bounds: [Bound; LANES]) -> Element<C, H> {
    Lanes4::from_fn(|i| {
        Intervals::each(&|lane, half| {
            let limit = limit::<C>(bounds[lane], half * H + i);
            Polynomial::between([-limit, limit])
        })
    })
}

fn any<C: Curve, const H: usize>(bound: Bound) -> Element<C, H> {
    any_of([bound; LANES])
}

#[track_caller]
fn assert_lanes_within<C: Curve, const H: usize>(element: &Element<C, H>, bounds: [Bound; LANES]) {
    for (lane, bound) in bounds.into_iter().enumerate() {
        for i in 0..2 * H {
            let [least, greatest] = element.vector(i % H).limb(lane, i / H).range();
            let (found, limit) = (greatest.max(-least), limit::<C>(bound, i));
            assert!(
                found <= limit,
                "limb {i} of lane {lane} can leave its bound: {found} > {limit}"
            );
        }
    }
}

#[track_caller]
fn assert_within<C: Curve, const H: usize>(element: &Element<C, H>, bound: Bound) {
    assert_lanes_within(element, [bound; LANES]);
}

for_each_curve!(four: conversions, jacobian_formulas, packed_formulas, partial_sums);

/// The bounds of x and y in the Jacobian formulas.
fn xy<C: Curve>() -> [Bound; 2] {
    [sum::<C>(4, 46), sum::<C>(2, 24)]
}

fn conversions<C: Curve, const H: usize>() {
    let constant = any::<C, H>(REDUCED);
    // From words of at most 6p, whose limbs are not negative.
    let words = Lanes4::from_fn(|i| {
        Intervals::each(&|_, half| {
            let (index, bits) = (half * H + i, Radix::<Base<C>>::BITS as usize);
            Polynomial::between(match Radix::<Base<C>>::LIMBS.checked_sub(index + 1) {
                Some(0) => [0, 6 << (Base::<C>::BITS - index * bits)],
                Some(_) => [0, (1 << bits) - 1],
                None => [0, 0],
            })
        })
    });
    assert_within(&constant.mul(&words), PRODUCT);
    // To words, from the heaviest coordinate.
    let heaviest = Bound(sum::<C>(4, 0).0.max(2), 128);
    assert_within(&constant.mul(&any(heaviest)), BELOW_P);
}

fn jacobian_formulas<C: Curve, const H: usize>() {
    jacobian_formulas_within::<C, H>(xy::<C>());
}

fn jacobian_formulas_within<C: Curve, const H: usize>([x, y]: [Bound; 2]) {
    let [a, b] = from_fn(|_| Jacobian::<Element<C, H>> {
        x: any(x),
        y: any(y),
        z: any(PRODUCT),
    });
    let check = |point: Jacobian<_>| {
        assert_within(&point.x, x);
        assert_within(&point.y, y);
        assert_within(&point.z, PRODUCT);
    };
    check(a.double(1));
    check(a.add::<false>(&b));

    // What is squared to test it for zero: x, and the differences of two points' coordinates.
    for bound in [x, y] {
        let difference = (any::<C, H>(bound) - any(PRODUCT)).carry::<25>();
        assert_within(&difference.square(), BELOW_P);
    }

    let entry = Affine {
        x: any(REDUCED),
        y: any(REDUCED),
    }
    .neg_if(Either);
    let mut sum = a;
    sum.add_affine::<false>(&entry, Either);
    check(sum);

    // A table starts from products. Each further entry is like the last.
    let start = Jacobian {
        x: any(PRODUCT),
        y: any(PRODUCT),
        z: a.z,
    };
    let (mut table, mut ratios) = ([a.xy(); 4], [a.z; 4]);
    assert_within(
        &point::start_multiples(&start, false, &mut table, &mut ratios),
        PRODUCT,
    );
    table.iter().for_each(|entry| check(entry.with_z(a.z)));
    table[2] = a.xy();
    point::finish_multiples(&mut table[2..], &ratios[2..], b.z);
    for coordinate in [table[2].x, table[2].y] {
        assert_within(&coordinate, PRODUCT);
    }

    let mut sum = Xyzz {
        xy: a.xy(),
        zz: a.z,
        zzz: b.z,
    };
    sum.add_affine(&entry, Either);
    check(sum.xy.with_z(sum.zz));
    assert_within(&sum.zzz, PRODUCT);
    check(sum.to_jacobian());
    assert_within(&Xyzz::from_jacobian(&a).zzz, PRODUCT);
}

fn packed_formulas<C: Curve, const H: usize>() {
    packed_formulas_within::<C, H>(sum::<C>(3, 48));
}

fn packed_formulas_within<C: Curve, const H: usize>(v: Bound) {
    let (x, z, factor) = (sum::<C>(2, 48), sum::<C>(3, 104), Bound(2, 64));
    let bounds = [v, x, z, PRODUCT];
    let mut start = Packed4::<C, _, H>::new(any_of(bounds));
    let same = &start.coordinates;
    start.factors = Lanes4::diagonal([same, same, &any(factor), same]);
    let check = |point: &Packed4<C, _, H>| {
        assert_lanes_within(&point.coordinates, bounds);
        assert_lanes_within(&point.factors, [v, x, factor, PRODUCT]);
    };

    let cached = CachedPoint::<C, _, H>(any(PRODUCT)).neg_if(Either);
    check(&Packed4::new(cached.coordinates()));
    start.to_point::<Portable>();
    let add = |point: Packed4<C, _, H>, step: &dyn Fn(&mut Packed4<C, _, H>), may_skip| {
        let [mut any_sum, mut plain_sum] = [point; 2];
        NEVER_SELECT.set(true);
        step(&mut plain_sum);
        NEVER_SELECT.set(false);
        check(&plain_sum);
        // Equal points give X = R² − 0, which must be below p. That follows from this bound on X, as
        // its second term is a product, and so reaches p/2.
        assert_lanes_within(&plain_sum.coordinates, [v, Bound(x.0, 23), z, PRODUCT]);
        if may_skip {
            step(&mut any_sum);
            check(&any_sum);
        }
    };
    // With no doubling, a skipped addition leaves the values as they were.
    add(
        start,
        &|point| point.double_and_add(0, &cached, &Either),
        false,
    );

    // Every run of doublings ends in squaring form, and goes on from it.
    let squaring_bounds = [
        sum::<C>(3, 47),
        sum::<C>(3, 47),
        sum::<C>(4, 56),
        Bound(1, 11),
    ];
    let squaring_bounds = match Radix::<Base<C>>::HEADROOM < 16 {
        true => squaring_bounds.map(|Bound(_, magnitude)| Bound(1, magnitude)),
        false => squaring_bounds,
    };
    let squaring_form = Packed4::<C, _, H>::new(any_of(squaring_bounds));
    for (mut point, once, from_squaring_form) in [
        (start, true, false),
        (start, false, false),
        (squaring_form, false, true),
    ] {
        point.double_once_or_twice(once, from_squaring_form);
        assert_lanes_within(&point.coordinates, squaring_bounds);
    }
    add(
        squaring_form,
        &|point| point.double_then(0, Ending::DoubleAndAdd(&cached, &Either)),
        true,
    );
    let mut point = squaring_form;
    point.enter_product_form();
    check(&point);
}

fn partial_sums<C: Curve, const H: usize>() {
    let [x, y] = xy::<C>();
    let bounds = [x, Bound(2, y.1), PRODUCT, PRODUCT];
    let [a, b] = from_fn(|_| PackedXyzz::<C, _, H>(any_of(bounds)));
    assert_lanes_within(&a.add(&b).0, bounds);
    assert_lanes_within(&a.doubled(2).0, bounds);
}

#[test]
#[should_panic = "a column can overflow"]
fn a_heavier_jacobian_bound_is_refused() {
    jacobian_formulas_within::<crate::p256::NistP256, 5>([Bound(4, 46), Bound(2, 24)]);
}

#[test]
#[should_panic = "can overflow"]
fn a_heavier_packed_bound_is_refused() {
    packed_formulas_within::<crate::p521::NistP521, 9>(Bound(2, 48));
}

#[test]
#[should_panic = "a limb can overflow"]
fn a_heavy_first_operand_is_refused_where_products_wrap() {
    any::<crate::p521::NistP521, 9>(Bound(2, 16)).mul(&any(PRODUCT));
}

#[test]
#[should_panic = "can leave its bound"]
fn a_tighter_result_is_refused() {
    assert_within(
        &any::<crate::p384::NistP384, 7>(PRODUCT).square(),
        Bound(1, 7),
    );
}

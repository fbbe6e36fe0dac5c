//! One point spread across eight lanes.
//!
//! A single multiplication of a point is sequential, bound by the latency of each step and not by the
//! number of products. So this uses the complete projective formulas of Renes, Costello and Batina
//! (2016), with B = −bZ carried as a fourth coordinate: doubling and addition are then two rounds
//! of eight products each. Dividing y by s, where s² = 3e and e = ±1, removes their factors of 3.
//! `docs/lanes.md` derives both schedules.

mod cached;
mod linear_map;

pub use cached::{CachedPoint, CachedPoints};

use crate::arch::vector52::LANES;
use crate::arch::{Kernel, Vector52};
use crate::field::{Field, LaneField, Lanes8, Single};
use crate::point::{Base, Coordinate, Curve, Point};
use linear_map::{NEIGHBOUR, OWN, linear_map, scaled};

/// The point (X/Z, s·Y/Z), in the lanes X, X, Y, Y, Z, Z, B, B.
///
/// The values are unreduced, and between 0 and 4p.
#[derive(Clone, Copy)]
pub struct Packed8<C: Curve, V, const L: usize>(pub Lanes8<Base<C>, V, L>);

// The lanes of a point's coordinates, here and in a cached point.
const X: i64 = 0;
const Y: i64 = 2;
const Z: i64 = 4;
const B: i64 = 6;

/// Lane i of the result is the product of lanes `left[i]` and `right[i]`.
#[inline(always)]
fn products<C: Curve, V: Vector52, const L: usize>(
    lanes: Lanes8<Base<C>, V, L>,
    left: [i64; LANES],
    right: [i64; LANES],
) -> Lanes8<Base<C>, V, L> {
    let operands = lanes.to_operand();
    let (left, right) = (operands.permute(left), operands.permute(right));
    Lanes8::sum_of_products([[&left, &right]])
}

impl<C: Curve, V: Vector52, const L: usize> Packed8<C, V, L> {
    /// e, the sign of s².
    const E: i64 = match C::SQRT_THREE.square().to_plain().as_int().bits(0, 64) {
        3 => 1,
        _ => -1,
    };

    #[inline(always)]
    pub fn identity() -> Self {
        Self(Lanes8::zero().blend(0b11 << Y, Lanes8::one()))
    }

    #[inline(always)]
    pub fn new<K: Kernel>(point: &Point<C, K>) -> Self {
        // The projective identity needs a y other than zero.
        let y = Single::select(point.is_identity(), Single::one(), point.y);
        let scale = point.z * Single::new(&C::SQRT_THREE);
        let (x, z) = (point.x * scale, point.z.square() * scale);
        let coordinates = [x, y, z, z * Single::new(&const { C::B.neg() })].map(Single::on);
        Self(V::outlined(
            #[inline(always)]
            || Lanes8::from_singles(|lane| coordinates[lane / 2]),
        ))
    }

    #[inline(always)]
    pub fn to_point<K: Kernel>(self) -> Point<C, K> {
        let mut coordinates = [Single::zero(); 3];
        V::outlined(
            #[inline(always)]
            || {
                self.0
                    .permute([X, Y, Z, X, X, X, X, X])
                    .weak_reduce::<0>()
                    .write_singles(&mut coordinates);
            },
        );
        let [x, y, z] = coordinates.map(Coordinate::<C>::on::<K>);
        Point {
            x: x * z,
            y: y * Single::new(&C::SQRT_THREE) * z.square(),
            z,
        }
    }

    /// Each coordinate is the sum of two neighbouring lanes.
    #[inline(always)]
    fn from_pairs(halves: Lanes8<Base<C>, V, L>) -> Self {
        Self(halves + halves.permute(NEIGHBOUR))
    }

    /// Doubles `count` times, and then adds `cached`. Right for all points.
    ///
    /// One function does both, so that the point stays in registers between them.
    #[inline(always)]
    pub fn advance(&mut self, count: usize, cached: Option<&CachedPoint<C, V, L>>) {
        V::outlined(
            #[inline(always)]
            || {
                let mut point = Self(Lanes8::from_fn(
                    #[inline(always)]
                    |i| self.0.limb(i),
                ));
                for _ in 0..count {
                    point = point.double_once();
                }
                if let Some(cached) = cached {
                    point = point.add_once(cached);
                }
                *self = point;
            },
        );
    }

    #[inline(always)]
    pub fn doubled(mut self, count: usize) -> Self {
        self.advance(count, None);
        self
    }

    #[inline(always)]
    pub fn add(mut self, cached: &CachedPoint<C, V, L>) -> Self {
        self.advance(0, Some(cached));
        self
    }

    #[inline(always)]
    fn double_once(self) -> Self {
        // 0: X   1: T = 2X + B   2: Y   3: 2Y   4: Z   6: B   7: X + 2B
        let operands = linear_map(
            self.0,
            const {
                &[
                    scaled([1, 2, 1, 2, 1, 1, 1, 2], OWN),
                    scaled([0, 1, 0, 0, 0, 0, 0, 1], [X, B, X, X, X, X, X, X]),
                ]
            },
        );
        // 0: ZT   1: X(X + 2B)   2: X²   3: Z²   4: Y²   5: 2XY   6: 2YZ   7: 2BY
        let first = products(operands, [4, 0, 0, 4, 2, 0, 4, 6], [1, 7, 0, 4, 2, 3, 3, 3]);
        // 0: Y² − eZT   1: Y² + eZT   2: Z² − X²   3: 3Z² + X(X + 2B)   4: 2eY²   5: 2XY
        // 6: 2eYZ   7: 2eBY
        let operands = linear_map(
            first,
            const {
                let e = Self::E;
                &[
                    scaled([-e, 0, -1, 3 - e, 2 * e, 1, e, e], OWN),
                    scaled([0, e, 0, e, 0, 0, 0, 0], [0, 0, 2, 3, 4, 5, 6, 7]),
                    scaled([1, 1, 1, 1, 0, 0, 0, 0], [4, 4, 3, 1, 4, 5, 6, 7]),
                ]
            },
        );
        Self::from_pairs(products(
            operands.in_range::<3>(),
            [5, 6, 0, 2, 6, 6, 7, 7],
            [1, 3, 1, 3, 4, 4, 4, 4],
        ))
    }

    #[inline(always)]
    fn add_once(self, other: &CachedPoint<C, V, L>) -> Self {
        // Each lane is a sum of two products, except the first:
        // 0: Y₁Y₂            1: u = Z₁(−B₂ − X₂) − X₁Z₂   2: X₁Y₂ + Y₁X₂
        // 3: Y₁Z₂ + Z₁Y₂     4: Y₁B₂ + B₁Y₂               5: v = X₁(−B₂ − X₂) + Z₁(bX₂ − 3Z₂)
        // 6: w = X₁X₂ − Z₁Z₂                              7: −bw = −X₁·bX₂ − B₁Z₂
        let own = self.0.to_operand();
        let other = other.0.to_operand();
        let first = Lanes8::<Base<C>, V, L>::sum_of_products([
            [
                &own.permute([Y, Z, X, Y, Y, X, X, X]),
                &other.permute([Y, 7, Y, Z, B, 7, X, 1]),
            ],
            [
                &own.permute([X, X, Y, Z, B, Z, Z, B]).clear(1),
                &other.permute([X, 5, X, Y, Y, 3, 5, 5]),
            ],
        ]);
        // 0: Y₁Y₂ − eu   1: Y₁Y₂ + eu   2 to 4: as before   5: ev   6: ew   7: −ebw
        let operands = linear_map(
            first,
            const {
                let e = Self::E;
                &[
                    scaled([1, e, 1, 1, 1, e, e, e], OWN),
                    scaled([-e, 1, 0, 0, 0, 0, 0, 0], NEIGHBOUR),
                ]
            },
        );
        let halves = products(
            operands.in_range::<2>(),
            [2, 3, 1, 6, 3, 2, 4, 2],
            [0, 5, 0, 5, 1, 6, 1, 7],
        );
        let negated = Lanes8::zero().add_multiples(const { [2; LANES] }) - halves;
        Self::from_pairs(halves.blend(0b10, negated))
    }
}

//! The second operand of a packed addition.

use super::mix::{mix, term};
use super::{B, Packed, X, Y, Z};
use crate::arch::vector::{LANES, Vector};
use crate::field::lanes::to_lane_limbs;
use crate::field::{Field, Lanes};
use crate::point::{Base, Curve, Xyzz};

/// A point made ready to be added, in the lanes X, −bX, Y, bX − 3Z, Z, −Z, B, −B − X.
///
/// The values are unsettled and not negative. Coordinates are at most 2p, and the others 6p.
#[derive(Clone, Copy)]
pub struct Addend<C: Curve, V, const L: usize>(pub Lanes<Base<C>, V, L>);

impl<C: Curve, V: Vector, const L: usize> Addend<C, V, L> {
    /// Fills the other lanes from those of X, −bX, Y, Z and B, which must be at most 3p/2.
    #[inline(always)]
    fn complete(lanes: Lanes<Base<C>, V, L>) -> Self {
        let terms = const {
            &[
                term([1, 1, 1, -1, 1, -1, 1, -1], [X, 1, Y, 1, Z, Z, B, B]),
                term([0, 0, 0, -1, 0, 0, 0, -1], [X, X, X, Z, X, X, X, X]),
                term([0, 0, 0, -2, 0, 0, 0, 0], [X, X, X, Z, X, X, X, X]),
            ]
        };
        Self(mix(lanes, terms).add_multiples([0, 0, 0, 6, 0, 2, 0, 3]))
    }

    #[inline(always)]
    pub fn to_packed(self) -> Packed<C, V, L> {
        V::outlined(
            #[inline(always)]
            || Packed(self.0.permute([X, X, Y, Y, Z, Z, B, B])),
        )
    }

    #[inline(always)]
    pub fn identity() -> Self {
        Self(Lanes::zero().blend(1 << Y, Lanes::one()))
    }

    #[inline(always)]
    pub fn neg(&self) -> Self {
        Self(self.0.blend(
            1 << Y,
            (Lanes::zero() - self.0).add_multiples(const { [2; LANES] }),
        ))
    }

    #[inline(always)]
    pub fn select(mask: V::Mask, if_true: &Self, if_false: &Self) -> Self {
        Self(Lanes::select(mask, if_true.0, if_false.0))
    }
}

impl<C: Curve, V: Vector, const L: usize> Packed<C, V, L> {
    #[inline(always)]
    pub fn to_addend(self) -> Addend<C, V, L> {
        V::outlined(
            #[inline(always)]
            || {
                let by = Lanes::one().blend(0b10, minus_b::<C, V, L>());
                let factors = [&self.0.to_factor(), &by.to_factor()];
                Addend::complete(Lanes::sum_of_products([factors]))
            },
        )
    }
}

/// Eight points, one a lane, as X, −bX, Y, Z and B. All are below p⁺, and perhaps unsettled.
pub struct Addends<C: Curve, V, const L: usize>([Lanes<Base<C>, V, L>; 5]);

impl<C: Curve, V: Vector, const L: usize> Addends<C, V, L> {
    #[inline(always)]
    pub fn new(points: &Xyzz<Lanes<Base<C>, V, L>>) -> Self {
        V::outlined(
            #[inline(always)]
            || {
                let Xyzz { xy, zz, zzz } = points;
                let scale = zzz.times(&Lanes::splat(const { to_lane_limbs(&C::SQRT_THREE) }));
                // The projective identity needs a y other than zero.
                let y = Lanes::select(zz.is_zero(), Lanes::one(), xy.y.unsettled_times(zz));
                let (x, z, by) = (xy.x.times(&scale), zz.times(&scale), minus_b::<C, V, L>());
                Self([x, x.unsettled_times(&by), y, z, z.unsettled_times(&by)])
            },
        )
    }

    /// The point in a public lane.
    #[inline(always)]
    pub fn get(&self, lane: usize) -> Addend<C, V, L> {
        V::outlined(
            #[inline(always)]
            || {
                let [x, bx, y, z, b] = &self.0;
                let choices = V::splat(lane as i64) + V::from_array([0, 8, 0, 0, 8, 0, 0, 0]);
                let lanes = Lanes::from_fn(
                    #[inline(always)]
                    |_| choices,
                );
                let lanes = lanes.pick(0b11 << X, x, bx).pick(1 << Y | 1 << Z, y, z);
                Addend::complete(lanes.pick(1 << B, b, b))
            },
        )
    }
}

#[inline(always)]
fn minus_b<C: Curve, V: Vector, const L: usize>() -> Lanes<Base<C>, V, L> {
    Lanes::splat(const { to_lane_limbs(&C::B.neg()) })
}

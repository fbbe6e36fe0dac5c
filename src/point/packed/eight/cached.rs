//! The second operand of a packed addition.

use super::linear_map::{linear_map, scaled};
use super::{B, Packed8, X, Y, Z};
use crate::arch::vector52::{LANES, Vector52};
use crate::field::lanes::eight::to_lane_limbs;
use crate::field::{Field, Lanes8};
use crate::point::{Base, Curve, Xyzz};

/// A point made ready to be added, in the lanes X, −bX, Y, bX − 3Z, Z, −Z, B, −B − X.
///
/// The values are unreduced and not negative. Coordinates are at most 2p, and the others 6p.
#[derive(Clone, Copy)]
pub struct CachedPoint<C: Curve, V, const L: usize>(pub Lanes8<Base<C>, V, L>);

impl<C: Curve, V: Vector52, const L: usize> CachedPoint<C, V, L> {
    /// Fills the other lanes from those of X, −bX, Y, Z and B, which must be at most 3p/2.
    #[inline(always)]
    fn complete(lanes: Lanes8<Base<C>, V, L>) -> Self {
        let parts = const {
            &[
                scaled([1, 1, 1, -1, 1, -1, 1, -1], [X, 1, Y, 1, Z, Z, B, B]),
                scaled([0, 0, 0, -1, 0, 0, 0, -1], [X, X, X, Z, X, X, X, X]),
                scaled([0, 0, 0, -2, 0, 0, 0, 0], [X, X, X, Z, X, X, X, X]),
            ]
        };
        Self(linear_map(lanes, parts).add_multiples([0, 0, 0, 6, 0, 2, 0, 3]))
    }

    #[inline(always)]
    pub fn to_packed(self) -> Packed8<C, V, L> {
        V::outlined(
            #[inline(always)]
            || Packed8(self.0.permute([X, X, Y, Y, Z, Z, B, B])),
        )
    }

    #[inline(always)]
    pub fn identity() -> Self {
        Self(Lanes8::zero().blend(1 << Y, Lanes8::one()))
    }

    #[inline(always)]
    pub fn neg(&self) -> Self {
        Self(self.0.blend(
            1 << Y,
            (Lanes8::zero() - self.0).add_multiples(const { [2; LANES] }),
        ))
    }

    #[inline(always)]
    pub fn select(mask: V::Mask, if_true: &Self, if_false: &Self) -> Self {
        Self(Lanes8::select(mask, if_true.0, if_false.0))
    }
}

impl<C: Curve, V: Vector52, const L: usize> Packed8<C, V, L> {
    #[inline(always)]
    pub fn to_cached(self) -> CachedPoint<C, V, L> {
        V::outlined(
            #[inline(always)]
            || {
                let by = Lanes8::one().blend(0b10, minus_b::<C, V, L>());
                let factors = [&self.0.to_operand(), &by.to_operand()];
                CachedPoint::complete(Lanes8::sum_of_products([factors]))
            },
        )
    }
}

/// Eight points, one a lane, as X, −bX, Y, Z and B. All are below p⁺, and perhaps unreduced.
pub struct CachedPoints<C: Curve, V, const L: usize>([Lanes8<Base<C>, V, L>; 5]);

impl<C: Curve, V: Vector52, const L: usize> CachedPoints<C, V, L> {
    #[inline(always)]
    pub fn new(points: &Xyzz<Lanes8<Base<C>, V, L>>) -> Self {
        V::outlined(
            #[inline(always)]
            || {
                let Xyzz { xy, zz, zzz } = points;
                let scale = zzz.mul(&Lanes8::splat(const { to_lane_limbs(&C::SQRT_THREE) }));
                // The projective identity needs a y other than zero.
                let y = Lanes8::select(zz.is_zero(), Lanes8::one(), xy.y.mul_lazy(zz));
                let (x, z, by) = (xy.x.mul(&scale), zz.mul(&scale), minus_b::<C, V, L>());
                Self([x, x.mul_lazy(&by), y, z, z.mul_lazy(&by)])
            },
        )
    }

    /// The point in a public lane.
    #[inline(always)]
    pub fn get(&self, lane: usize) -> CachedPoint<C, V, L> {
        V::outlined(
            #[inline(always)]
            || {
                let [x, bx, y, z, b] = &self.0;
                let choices = V::splat(lane as i64) + V::from_array([0, 8, 0, 0, 8, 0, 0, 0]);
                let lanes = Lanes8::from_fn(
                    #[inline(always)]
                    |_| choices,
                );
                let lanes = lanes
                    .permute2(0b11 << X, x, bx)
                    .permute2(1 << Y | 1 << Z, y, z);
                CachedPoint::complete(lanes.permute2(1 << B, b, b))
            },
        )
    }
}

#[inline(always)]
fn minus_b<C: Curve, V: Vector52, const L: usize>() -> Lanes8<Base<C>, V, L> {
    Lanes8::splat(const { to_lane_limbs(&C::B.neg()) })
}

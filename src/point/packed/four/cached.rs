//! Affine points in four lanes, as tables hold them and as additions take them.

use super::{Lanes, step};
use crate::arch::Vector32;
use crate::arch::vector32::Stored;
use crate::field::{Field, Lanes4};
use crate::point::{Affine, Curve};

/// A point other than the identity, as x, x, y, y. All have weight 1.
#[derive(Clone, Copy)]
pub struct CachedPoint<C: Curve, V, const H: usize>(pub Lanes<C, V, H>);

impl<C: Curve, V: Vector32, const H: usize> CachedPoint<C, V, H> {
    /// The points in four lanes as a table holds them: two at a time, as x₀, x₁, y₀, y₁.
    #[inline(always)]
    pub fn pairs(points: &Affine<Lanes<C, V, H>>) -> [[Stored; H]; 2] {
        let [mut first, mut second] = [points.x; 2];
        step! {
            from { x @ [_, _, x2, x3] = points.x; y @ [y0, y1, _, _] = points.y; }
            set {
                first => V::diagonal([x, x, y0, y1]);
                second => V::diagonal([x2, x3, y, y]);
            }
        }
        [first.store(), second.store()]
    }

    #[inline(always)]
    pub fn neg_if(&self, mask: V::Mask) -> Self {
        let signed = self.0.neg_if(mask);
        Self(Lanes4::diagonal([&self.0, &self.0, &signed, &signed]))
    }

    /// V, X, Z and Z².
    #[inline(always)]
    pub fn coordinates(&self) -> Lanes<C, V, H> {
        let (mut coordinates, ones) = (self.0, Field::one());
        step! {
            from { x @ [_, _, y, _] = self.0; one = ones; }
            let carried: 4 = V::diagonal([y + y, x, one, one]);
            set { coordinates => carried; }
        }
        coordinates
    }
}

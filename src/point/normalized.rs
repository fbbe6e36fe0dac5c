//! Points in the one form that each has.

use super::{Affine, Base, Coordinate, Curve, Jacobian, Point};
use crate::arch::Kernel;
use crate::bigint::Mask;
use crate::field::{Residue, Single};

/// A point in reduced affine coordinates, or the identity.
#[derive(Clone, Copy)]
pub struct Normalized<C: Curve> {
    /// Zeros for the identity.
    pub xy: Affine<Residue<Base<C>>>,
    pub identity: Mask,
}

impl<C: Curve> Normalized<C> {
    pub const IDENTITY: Self = Self {
        xy: Affine {
            x: Residue::ZERO,
            y: Residue::ZERO,
        },
        identity: Mask::TRUE,
    };
    pub const GENERATOR: Self = Self {
        xy: Affine {
            x: C::GENERATOR[0],
            y: C::GENERATOR[1],
        },
        identity: Mask::FALSE,
    };

    pub const fn coordinates<K: Kernel>(&self) -> Affine<Coordinate<C, K>> {
        Affine {
            x: Single::new(&self.xy.x),
            y: Single::new(&self.xy.y),
        }
    }

    pub const fn to_point(self) -> Point<C> {
        let Affine { x, y } = self.coordinates();
        let z = Single::new(&Residue::select(
            self.identity,
            &Residue::ZERO,
            &Residue::ONE,
        ));
        Jacobian { x, y, z }
    }
}

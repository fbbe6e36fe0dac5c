//! Several field elements at once, one in each lane of a vector.
//!
//! This is the seam to the vector back ends. Each type owns its lane count, radix, limb count and
//! reduction, and the formulas above see only a [`Field`].

/// Implements `+` and `-` for a lane type: limb by limb, with no carry.
macro_rules! limbwise_sums {
    ($lanes:ident, $vector:ident) => {
        limbwise_sums!($lanes, $vector, Add add);
        limbwise_sums!($lanes, $vector, Sub sub);
    };
    ($lanes:ident, $vector:ident, $operator:ident $method:ident) => {
        impl<M: Modulus, V: $vector, const N: usize> core::ops::$operator for $lanes<M, V, N> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self::from_fn(
                    #[inline(always)]
                    |i| core::ops::$operator::$method(self.0[i], other.0[i]),
                )
            }
        }
    };
}

pub mod eight;
pub mod four;

pub use eight::Lanes8;
pub use four::Lanes4;

use super::{Field, Single};
use crate::bigint::Modulus;

/// The lanes of the widest type.
pub const MAX_LANES: usize = 8;

/// A field with one value mod `M` in each lane.
#[cfg_attr(not(feature = "alloc"), allow(dead_code, reason = "batches allocate"))]
pub trait LaneField<M: Modulus>: Field {
    const LANES: usize;

    /// Puts `value(i)` into lane i. Requires weakly reduced values of at most 6m. Ensures a product.
    fn from_singles(value: impl Fn(usize) -> Single<M>) -> Self;

    /// Fills `singles` from the first lanes. Requires weakly reduced values, and ensures reduced ones.
    fn write_singles(&self, singles: &mut [Single<M>]);

    /// Whether it holds in any lane. The mask must be public.
    fn any_vartime(mask: Self::Mask) -> bool;
}

//! Montgomery's trick: many inverses for one inversion and three products each.

use super::{Field, Prime, Residue, Single};
use crate::arch::Kernel;
use crate::bigint::Modulus;

/// A place that can hold a product in the field `F`.
pub trait Scratch<F> {
    fn store(&mut self, value: F);
    fn load(&self) -> F;
}

impl<F: Field> Scratch<F> for F {
    #[inline(always)]
    fn store(&mut self, value: F) {
        *self = value;
    }

    #[inline(always)]
    fn load(&self) -> F {
        *self
    }
}

/// So that a caller's output can serve, and no memory is allocated.
impl<M: Modulus, K: Kernel> Scratch<Single<M, K>> for Residue<M> {
    #[inline(always)]
    fn store(&mut self, value: Single<M, K>) {
        *self = value.to_residue();
    }

    #[inline(always)]
    fn load(&self) -> Single<M, K> {
        Single::new(self)
    }
}

/// Calls `finish(index, item, inverse)` with the inverse of each `value(index, item)`, last first.
/// Returns the inverse of their product, which is the one that `invert` computes.
///
/// `scratch` gives a place in each item, which is overwritten before the item's `finish`. Requires
/// weakly reduced values other than zero. Ensures products.
#[inline(always)]
pub fn invert_nonzero<F: Field, T, S: Scratch<F>>(
    items: &mut [T],
    value: impl Fn(usize, &T) -> F,
    scratch: impl Fn(&mut T) -> &mut S,
    invert: impl FnOnce(F) -> F,
    mut finish: impl FnMut(usize, &mut T, F),
) -> F {
    let mut product = F::one();
    for (i, item) in items.iter_mut().enumerate() {
        scratch(item).store(product);
        product = product.mul(&value(i, item));
    }
    let total = invert(product);
    let mut inverse = total;
    for (i, item) in items.iter_mut().enumerate().rev() {
        let own = inverse.mul(&scratch(item).load());
        inverse = inverse.mul(&value(i, item));
        finish(i, item, own);
    }
    total
}

impl<M: Prime, K: Kernel> Single<M, K> {
    /// As `invert_nonzero`, but the inverse of zero is zero, and a zero is left out of the product.
    /// Requires values below 2m.
    #[inline(always)]
    pub fn invert_each<T>(
        items: &mut [T],
        value: impl Fn(usize) -> Self,
        scratch: impl Fn(&mut T) -> &mut Residue<M>,
        mut finish: impl FnMut(usize, &mut T, Self),
    ) -> Self {
        let unless_zero = |i, instead, other| Self::select(value(i).is_zero(), instead, other);
        invert_nonzero(
            items,
            |i, _| unless_zero(i, Self::one(), value(i)),
            scratch,
            Self::invert,
            |i, item, inverse| finish(i, item, unless_zero(i, Self::zero(), inverse)),
        )
    }
}

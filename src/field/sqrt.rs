//! Square roots.

use super::{Field, Prime, Residue, Single, root_power};
use crate::arch::Kernel;
use crate::bigint::Mask;

impl<M: Prime> Residue<M> {
    /// A root of unity of order 2ˢ, the largest power of two that divides m − 1.
    pub const ROOT_OF_UNITY: Self = match M::SPEC.root_of_unity {
        Some(hex) => Self::from_hex_vartime(hex),
        None => Self::ONE.neg(),
    };
}

impl<M: Prime, K: Kernel> Single<M, K> {
    /// A square root, and whether there is one: Tonelli and Shanks's method in constant time.
    ///
    /// Requires a weakly reduced value below 2m. Ensures a product.
    pub fn sqrt(self) -> (Self, Mask) {
        let power = root_power::<M, Self>(self);
        let mut root = power * self;
        if M::TWO_ADICITY > 1 {
            // root² = self·error throughout. Each round halves the order that the error can have.
            let mut error = root * power;
            let mut unit = Self::new(&Residue::ROOT_OF_UNITY);
            let (unchanged, mut keep) = (error.equals(Self::one()), Mask::TRUE);
            for round in (1..M::TWO_ADICITY).rev() {
                let sign = error.square_repeatedly(round - 1);
                keep = sign.equals(Self::one());
                root = Self::select(keep, root, root * unit);
                unit = unit.square();
                error = Self::select(keep, error, error * unit);
            }
            // Either root is right. Mod P-256's order, negate where that gives RustCrypto's choice.
            if M::TWO_ADICITY == 4 {
                root = Self::select(
                    keep & !unchanged,
                    root * Self::new(&Residue::ONE.neg()),
                    root,
                );
            }
        }
        (root, root.square().equals(self))
    }
}

//! What defines a curve.

use crate::bigint::{Int, IntFor, Modulus, Words};
use crate::field::{Prime, PrimeSpec, Residue};
use core::marker::PhantomData;

/// A curve y² = x³ − 3x + b of prime order n, over a prime p ≡ 3 mod 4 as long as n.
pub trait Curve: Copy + Send + Sync + 'static {
    /// Wide enough for p.
    type Words: Words;

    const P: PrimeSpec;
    const N: PrimeSpec;
    const B: Residue<Base<Self>>;
    const GENERATOR: [Residue<Base<Self>>; 2];

    /// A square root of 3 or of −3, whichever has one, for the formulas on eight lanes.
    const SQRT_THREE: Residue<Base<Self>>;

    /// −Z, and a square root of it, for the simplified SWU map of RFC 9380.
    const MINUS_Z: Residue<Base<Self>>;
    const SQRT_MINUS_Z: Residue<Base<Self>>;
}

/// The modulus p, of coordinates.
#[derive(Clone, Copy, Debug)]
pub struct Base<C>(PhantomData<C>);

/// The modulus n, of scalars.
#[derive(Clone, Copy, Debug)]
pub struct Order<C>(PhantomData<C>);

macro_rules! prime {
    ($($modulus:ident $spec:ident),*) => {$(
        impl<C: Curve> Modulus for $modulus<C> {
            type Words = C::Words;
            const VALUE: IntFor<Self> = Int::from_hex_vartime(C::$spec.hex);
        }

        impl<C: Curve> Prime for $modulus<C> {
            const SPEC: PrimeSpec = C::$spec;
        }
    )*};
}
prime!(Base P, Order N);

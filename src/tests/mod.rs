//! Tests of the layers below the public interface, against big integers and their portable twins.

/// Makes a test for each curve from each generic function `fn name<C>()`.
///
/// After `four:` or `eight:`, the function is `fn name<C, const N: usize>()`, where `N` is the
/// number of vectors in a field element of so many lanes.
macro_rules! for_each_curve {
    (four: $($test:ident),* $(,)?) => {
        for_each_curve!(@tests (four vectors_for) $($test)*);
    };
    (eight: $($test:ident),* $(,)?) => {
        for_each_curve!(@tests (eight limbs_for) $($test)*);
    };
    ($($test:ident),* $(,)?) => {
        for_each_curve!(@tests () $($test)*);
    };
    (@tests $size:tt $($test:ident)*) => {$(
        mod $test {
            with_curves!(for_each_curve, @curves $size $test);
        }
    )*};
    (@curves $size:tt $test:ident [$($module:ident $curve:ident $variant:ident,)*]) => {$(
        #[test]
        fn $module() {
            for_each_curve!(@call $size $test crate::$module::$curve);
        }
    )*};
    (@call ($($lanes:ident $count:ident)?) $test:ident $curve:ty) => {
        super::$test::<$curve $(, { crate::field::lanes::$lanes::$count::<crate::point::Base<$curve>>() })?>()
    };
}

mod backend;
// Only x86-64 has lanes. Elsewhere their tests would take minutes under emulation.
#[cfg(target_arch = "x86_64")]
mod bounds;
mod field;
mod kernel;
#[cfg(target_arch = "x86_64")]
mod lanes;
#[cfg(vmsl)]
mod limbs56;
mod mul;

use crate::bigint::{Int, Modulus, Word, Words};
use crate::field::{Residue, Single};
use num_bigint::BigUint;
use std::vec;
use test_support::{below, check, share_of};

fn big<W: Words>(int: &Int<W>) -> BigUint {
    let mut bytes = vec![0; size_of::<W>()];
    int.write_be_bytes(&mut bytes);
    BigUint::from_bytes_be(&bytes)
}

fn int<W: Words>(value: &BigUint) -> Int<W> {
    assert!(value.bits() <= 8 * size_of::<W>() as u64);
    Int::from_be_bytes(&value.to_bytes_be())
}

fn modulus<M: Modulus>() -> BigUint {
    big(&M::VALUE)
}

/// The Montgomery radix R.
fn radix<M: Modulus>() -> BigUint {
    BigUint::from(1u8) << (M::LEN * Word::BITS as usize)
}

fn residue<M: Modulus>(value: &BigUint) -> Residue<M> {
    Residue::from_raw(int(&(value * radix::<M>() % modulus::<M>())))
}

fn value_of<M: Modulus>(single: Single<M>) -> BigUint {
    big(single.to_plain().as_int())
}

//! Tests of the layers below the public interface, against big integers and their portable twins.

/// Makes a test for each curve from each generic function `fn name<C, const N: usize>()`. `N` is the
/// number of vectors in an element of eight lanes or, after `four:`, of four.
macro_rules! for_each_curve {
    ($($test:ident),* $(,)?) => {
        for_each_curve!(@tests eight limbs_for, $($test),*);
    };
    (four: $($test:ident),* $(,)?) => {
        for_each_curve!(@tests four vectors_for, $($test),*);
    };
    (@tests $lanes:ident $count:ident, $($test:ident),*) => {$(
        mod $test {
            for_each_curve!(@curves $lanes $count $test, p256 NistP256, p384 NistP384, p521 NistP521);
        }
    )*};
    (@curves $lanes:ident $count:ident $test:ident, $($module:ident $curve:ident),*) => {$(
        #[test]
        fn $module() {
            type C = crate::$module::$curve;
            super::$test::<C, { crate::field::lanes::$lanes::$count::<crate::point::Base<C>>() }>();
        }
    )*};
}

/// Runs `$body::<C, K, V, N>()` with `V` as the model, then as the real vector type if there is one.
#[cfg(target_arch = "x86_64")]
macro_rules! on_each_vector_type {
    ($method:ident, $vector:ident, $model:ident, $body:ident::<$count:ident>) => {{
        struct Real<C, const N: usize>(core::marker::PhantomData<C>);

        impl<C: crate::mul::fixed_base::Tables, const N: usize> crate::arch::Job for Real<C, N> {
            type Output = ();

            fn run<K: crate::arch::Kernel>(self) {}

            fn $method<K: crate::arch::Kernel, V: crate::arch::$vector>(self) {
                $body::<C, K, V, N>();
            }
        }
        $body::<C, crate::arch::Portable, crate::arch::model::$model, $count>();
        crate::arch::dispatch(Real::<C, $count>(core::marker::PhantomData));
    }};
}

mod backend;
// Only x86-64 has lanes. Elsewhere their model would take minutes under emulation.
#[cfg(target_arch = "x86_64")]
mod bounds;
#[cfg(target_arch = "x86_64")]
mod eight_lanes;
mod field;
#[cfg(target_arch = "x86_64")]
mod four_lanes;
mod kernel;
#[cfg(target_arch = "x86_64")]
mod lane_mul;
mod mul;

use crate::arch::{Int, Modulus, Word, Words};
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
    Residue::from_montgomery_limbs(int(&(value * radix::<M>() % modulus::<M>())))
}

fn value_of<M: Modulus>(single: Single<M>) -> BigUint {
    big(single.to_plain().limbs())
}

//! The lane code, on array models of the vector types and on the real ones.
//!
//! | Tests named | Run on |
//! |---|---|
//! | `model::` | Any CPU |
//! | `avx2::` | A CPU with AVX2 |
//! | `ifma::` | A CPU with AVX-512 IFMA, or `tools/emulate-ifma`. They are ignored unless asked for. |
//!
//! A test fails if its vector unit is missing, as it would otherwise check nothing.

#![allow(
    clippy::extra_unused_type_parameters,
    reason = "the tests share one signature"
)]

/// Makes the test `$name`, which runs `$body` with `K` as the kernel and `V` as the vector type of
/// a `model32`, a `model52`, `avx2` or `ifma`.
macro_rules! test_on {
    (model32, $name:ident, $body:expr) => {
        test_on!(@model Model32, $name, $body);
    };
    (model52, $name:ident, $body:expr) => {
        test_on!(@model Model52, $name, $body);
    };
    (avx2, $name:ident, $body:expr) => {
        #[cfg(avx2)]
        #[test]
        fn $name() {
            test_on!(@job run_on_four_lanes Vector32 "AVX2", $body);
            crate::arch::dispatch(crate::tests::lanes::WithFourLanes(Test));
        }
    };
    (ifma, $name:ident, $body:expr) => {
        #[cfg(ifma)]
        #[test]
        #[ignore = "needs AVX-512 IFMA"]
        fn $name() {
            test_on!(@job run_on_eight_lanes Vector52 "AVX-512 IFMA", $body);
            crate::arch::dispatch(Test);
        }
    };
    (@model $model:ident, $name:ident, $body:expr) => {
        #[test]
        fn $name() {
            type K = crate::arch::Portable;
            type V = crate::tests::lanes::model::$model;
            $body
        }
    };
    (@job $method:ident $vector:ident $unit:literal, $body:expr) => {
        struct Test;

        impl crate::arch::Job for Test {
            type Output = ();

            fn run<K: crate::arch::Kernel>(self) {
                panic!(concat!("this CPU has no ", $unit));
            }

            fn $method<K: crate::arch::Kernel, V: crate::arch::$vector>(self) {
                $body
            }
        }
    };
}

/// Makes tests of each `fn name<C, K, V, const N: usize>()`: for each curve, on the model and on the
/// vector unit. `N` is the number of vectors in a field element.
macro_rules! on_model_and_unit {
    (four: $($test:ident),*) => {$(
        with_curves!(on_model_and_unit, @tests $test (four vectors_for) model32 avx2);
    )*};
    (eight: $($test:ident),*) => {$(
        with_curves!(on_model_and_unit, @tests $test (eight limbs_for) model52 ifma);
    )*};
    (@tests $test:ident $size:tt $model:ident $unit:ident $curves:tt) => {
        mod $test {
            mod model {
                on_model_and_unit!(@curves $test $size $model $curves);
            }
            mod $unit {
                on_model_and_unit!(@curves $test $size $unit $curves);
            }
        }
    };
    (@curves $test:ident ($lanes:ident $count:ident) $unit:ident
        [$($module:ident $curve:ident $variant:ident,)*]) => {$(
        test_on!($unit, $module, {
            type C = crate::$module::$curve;
            const N: usize = crate::field::lanes::$lanes::$count::<crate::point::Base<C>>();
            super::super::$test::<C, K, V, N>()
        });
    )*};
}

mod eight;
mod four;
#[cfg(avx2)]
mod instructions;
mod model;
mod mul;
#[cfg(feature = "precomputed-tables")]
mod tables;

/// Runs a job on AVX2, even where IFMA would be chosen.
#[cfg(avx2)]
struct WithFourLanes<J>(J);

#[cfg(avx2)]
impl<J: crate::arch::Job> crate::arch::Job for WithFourLanes<J> {
    type Output = J::Output;

    fn run<K: crate::arch::Kernel>(self) -> J::Output {
        K::with_four_lanes(self.0)
    }
}

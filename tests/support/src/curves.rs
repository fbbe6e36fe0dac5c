//! Running a generic test on each curve.

/// Makes the tests `f::p256`, `f::p384` and `f::p521` from each generic function `f::<C>()`.
///
/// The caller must depend on `tautochrone`. This crate does not.
#[macro_export]
macro_rules! test_each_curve {
    ($($test:ident),* $(,)?) => {$(
        mod $test {
            $crate::test_each_curve!(@curves $test, p256 NistP256, p384 NistP384, p521 NistP521);
        }
    )*};
    (@curves $test:ident, $($module:ident $curve:ident),*) => {$(
        #[test]
        fn $module() -> impl ::std::process::Termination {
            super::$test::<tautochrone::$module::$curve>()
        }
    )*};
}

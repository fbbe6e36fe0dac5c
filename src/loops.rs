//! Loops that `for` cannot express.

/// `for $index in $start..$end`, usable in a `const fn`.
macro_rules! for_range {
    ($index:ident in $start:expr, $end:expr, $body:block) => {{
        let mut $index = $start;
        while $index < $end {
            $body
            $index += 1;
        }
    }};
}

/// `for $index in 0..$count`, written out so that the body sees a constant index.
///
/// The optimiser gives up on long nests of loops, and then neither keeps limbs in registers nor
/// drops the zero digits of a modulus. Requires a constant count of at most 12.
#[cfg(unroll)]
macro_rules! written_out {
    ($index:ident in $count:expr, $body:block) => {{
        const { assert!(matches!($count, 0..=12)) };
        written_out!(@each $index, $count, $body, 0 1 2 3 4 5 6 7 8 9 10 11)
    }};
    (@each $index:ident, $count:expr, $body:block, $($value:literal)*) => {
        {$(#[allow(arithmetic_overflow, reason = "the arms past the count never run")]
        if const { $count > $value } {
            let $index: usize = $value;
            $body
        })*}
    };
}

/// A loop over words. It is written out, unless the build wants small code or small stack frames.
macro_rules! unrolled {
    ($index:ident in $count:expr, $body:block) => {
        core::cfg_select! {
            unroll => { written_out!($index in $count, $body) }
            _ => { for_range!($index in 0, $count, $body) }
        }
    };
}

/// A loop over vectors. Written out, these are much of the compiler's work, so they stay loops in
/// a build with no vector back end, and in the unit tests, which compile them for six vector types.
macro_rules! unrolled_in_lanes {
    ($index:ident in $count:expr, $body:block) => {
        core::cfg_select! {
            all(avx2, not(test)) => { written_out!($index in $count, $body) }
            _ => { for_range!($index in 0, $count, $body) }
        }
    };
}

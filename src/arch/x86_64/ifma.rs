//! The vector type on AVX-512 IFMA.

use super::Mulx;
use crate::arch::Job;
use crate::arch::vector52::{LANES, LIMB_MASK, Stored, Vector52};
use core::arch::{asm, x86_64::*};
use core::ops::{Add, BitAnd, BitOr, Not, Sub};

/// Runs `job` on the vector unit.
///
/// # Safety
///
/// The CPU must have AVX-512F, AVX-512 IFMA, BMI2 and ADX.
#[inline(always)]
pub unsafe fn run<J: Job>(job: J) -> J::Output {
    let _timing = J::USES_LANES.then(super::mxcsr::Guard::new);
    job.run_on_eight_lanes::<Mulx, Zmm>()
}

/// Private, so that other code meets it only as the parameter that [`run`] passes to a job.
#[derive(Clone, Copy)]
struct Zmm(__m512i);

/// Lanes of all ones or all zeros.
///
/// Not a mask register: the compiler fuses those with loads, and the secret would then decide which
/// bytes are read.
#[derive(Clone, Copy)]
struct ZmmMask(__m512i);

/// Evaluates intrinsics that touch no memory.
macro_rules! avx512 {
    ($intrinsics:expr) => {
        // SAFETY: code can name the types here only after `run`, whose caller vouches for the CPU.
        unsafe { $intrinsics }
    };
}

#[target_feature(enable = "avx512f,avx512ifma,bmi2,adx")]
#[inline]
fn with_features<R>(body: impl FnOnce() -> R) -> R {
    body()
}

/// Hides a value from the optimiser.
#[target_feature(enable = "avx512f")]
#[inline]
fn opaque(mut value: __m512i) -> __m512i {
    // SAFETY: the assembly is empty.
    unsafe {
        asm!("/* {} */", inout(zmm_reg) value, options(pure, nomem, nostack, preserves_flags))
    };
    value
}

/// The same for a mask. Given constant masks and sources, the optimiser rebuilds a masked sum from
/// narrower sums and slow shuffles.
#[target_feature(enable = "avx512f")]
#[inline]
fn opaque_lanes(lanes: __mmask8) -> __mmask8 {
    // The whole register is set, or its upper bits would be whatever the compiler had at hand.
    let mut register = __mmask16::from(lanes);
    // SAFETY: the assembly is empty.
    unsafe {
        asm!("/* {} */", inout(kreg) register, options(pure, nomem, nostack, preserves_flags))
    };
    register as __mmask8
}

/// Widens a comparison's result, and hides from the optimiser that it was one.
#[target_feature(enable = "avx512f")]
#[inline]
fn widen(lanes: __mmask8) -> ZmmMask {
    ZmmMask(opaque(_mm512_maskz_set1_epi64(lanes, -1)))
}

/// Defines a multiply-add. Its assembly is not `pure`, so the compiler keeps these in the order
/// written; left to itself, it puts dependent ones side by side to save registers.
macro_rules! multiply_add {
    ($name:ident, $instruction:literal) => {
        #[target_feature(enable = "avx512f,avx512ifma")]
        #[inline]
        fn $name(mut sum: __m512i, a: __m512i, b: __m512i) -> __m512i {
            // SAFETY: registers only, and the function's features include the instruction.
            unsafe {
                asm!(
                    concat!($instruction, " {}, {}, {}"),
                    inout(zmm_reg) sum,
                    in(zmm_reg) a,
                    in(zmm_reg) b,
                    options(nomem, nostack, preserves_flags),
                );
            }
            sum
        }
    };
}
multiply_add!(mul_add_low, "vpmadd52luq");
multiply_add!(mul_add_high, "vpmadd52huq");

operators! {
    avx512:
    Zmm Add add _mm512_add_epi64;
    Zmm Sub sub _mm512_sub_epi64;
    ZmmMask BitAnd bitand _mm512_and_si512;
    ZmmMask BitOr bitor _mm512_or_si512;
}

impl Not for ZmmMask {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self(avx512!(_mm512_xor_si512(self.0, _mm512_set1_epi64(-1))))
    }
}

impl Vector52 for Zmm {
    type Mask = ZmmMask;
    const INLINE_LIMBS: usize = 5;

    #[inline(always)]
    fn outlined<R>(body: impl FnOnce() -> R) -> R {
        // rustc ignores `inline(never)` on a function with target features, so a plain one sits
        // between: a function with features is never inlined into one without.
        #[inline(never)]
        fn call<R>(body: impl FnOnce() -> R) -> R {
            avx512!(with_features(body))
        }
        call(body)
    }

    #[inline(always)]
    fn splat(value: i64) -> Self {
        Self(avx512!(_mm512_set1_epi64(value)))
    }

    #[inline(always)]
    fn from_array([a, b, c, d, e, f, g, h]: [i64; LANES]) -> Self {
        Self(avx512!(_mm512_setr_epi64(a, b, c, d, e, f, g, h)))
    }

    #[inline(always)]
    fn load(stored: &Stored) -> Self {
        // SAFETY: both types are 64 bytes, and any bits are valid for either.
        Self(unsafe { core::mem::transmute::<Stored, __m512i>(*stored) })
    }

    #[inline(always)]
    fn store(self) -> Stored {
        // SAFETY: as in `load`.
        unsafe { core::mem::transmute::<__m512i, Stored>(self.0) }
    }

    #[inline(always)]
    fn mul_add_low(self, a: Self, b: Self) -> Self {
        Self(avx512!(mul_add_low(self.0, a.0, b.0)))
    }

    #[inline(always)]
    fn mul_add_high(self, a: Self, b: Self) -> Self {
        Self(avx512!(mul_add_high(self.0, a.0, b.0)))
    }

    #[inline(always)]
    fn low_bits(self) -> Self {
        Self(avx512!(_mm512_and_si512(
            self.0,
            _mm512_set1_epi64(LIMB_MASK)
        )))
    }

    #[inline(always)]
    fn as_operand(self) -> Self {
        self
    }

    #[inline(always)]
    fn shr_each(self, counts: [i64; LANES]) -> Self {
        let counts = Self::from_array(counts);
        Self(avx512!(_mm512_srav_epi64(self.0, counts.0)))
    }

    #[inline(always)]
    fn parity(self) -> Self {
        Self(avx512!(_mm512_and_si512(self.0, _mm512_set1_epi64(1))))
    }

    #[inline(always)]
    fn shl_each(self, counts: [i64; LANES]) -> Self {
        // Seeing unequal counts, the optimiser merges sums of shifts into a 64-bit multiplication.
        let [a, b, c, d, e, f, g, h] = counts;
        let all_equal = (a ^ b) | (a ^ c) | (a ^ d) | (a ^ e) | (a ^ f) | (a ^ g) | (a ^ h) == 0;
        let mut counts = Self::from_array(counts).0;
        if !all_equal {
            counts = avx512!(opaque(counts));
        }
        Self(avx512!(_mm512_sllv_epi64(self.0, counts)))
    }

    #[inline(always)]
    fn permute(self, sources: [i64; LANES]) -> Self {
        // The optimiser has quicker instructions for moves within pairs of lanes.
        let [a, b, c, d, e, f, g, h] = sources;
        let within_pairs = (a | b | (c ^ 2) | (d ^ 2) | (e ^ 4) | (f ^ 4) | (g ^ 6) | (h ^ 6)) < 2;
        let mut sources = Self::from_array(sources).0;
        if !within_pairs {
            sources = avx512!(opaque(sources));
        }
        Self(avx512!(_mm512_permutexvar_epi64(sources, self.0)))
    }

    #[inline(always)]
    fn permute2(self, lanes: u8, low: Self, high: Self) -> Self {
        if lanes == u8::MAX {
            return Self(avx512!(_mm512_permutex2var_epi64(low.0, self.0, high.0)));
        }
        Self(avx512!(_mm512_mask2_permutex2var_epi64(
            low.0,
            self.0,
            opaque_lanes(lanes),
            high.0
        )))
    }

    #[inline(always)]
    fn blend(self, lanes: u8, other: Self) -> Self {
        match lanes {
            0 => self,
            0xff => other,
            _ => Self(avx512!(_mm512_mask_blend_epi64(
                opaque_lanes(lanes),
                self.0,
                other.0
            ))),
        }
    }

    #[inline(always)]
    fn equals(self, other: Self) -> ZmmMask {
        avx512!(widen(_mm512_cmpeq_epi64_mask(self.0, other.0)))
    }

    #[inline(always)]
    fn is_negative(self) -> ZmmMask {
        avx512!(widen(_mm512_cmplt_epi64_mask(
            self.0,
            _mm512_setzero_si512()
        )))
    }

    #[inline(always)]
    fn select(mask: ZmmMask, if_true: Self, if_false: Self) -> Self {
        // The truth table of "second operand ? third : first", so that `if_true` may be a load.
        Self(avx512!(_mm512_ternarylogic_epi64::<0xb8>(
            if_false.0, mask.0, if_true.0
        )))
    }
}

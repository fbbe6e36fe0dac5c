//! One field element in words, on a CPU's kernel.

use super::{Field, Plain, Prime, Residue};
use crate::arch::{Kernel, Portable};
use crate::bigint::{DoubleWord, Int, IntFor, MAX_WORDS, Mask, Modulus, WORD_BITS, Word};
use core::marker::PhantomData;
use core::ops::{Add, Sub};

/// A value in Montgomery form, under the rules of [`Field`].
///
/// It is always below m unless the modulus has spare bits for lazy reduction. Every kernel uses the same
/// representation, so a stored value is held as `Single<M>` and moved to a kernel with
/// [`on`](Self::on).
#[derive(Clone, Copy)]
pub struct Single<M: Modulus, K = Portable>(IntFor<M>, PhantomData<K>);

impl<M: Modulus, K: Kernel> Single<M, K> {
    /// With this many spare bits, the product of two weakly reduced values is below m⁺ without a last
    /// subtraction, and sums are left unreduced, in two's complement.
    const LAZY: bool = M::SPARE_BITS >= 22;

    #[inline(always)]
    pub const fn new(residue: &Residue<M>) -> Self {
        Self::from_raw(residue.0)
    }

    /// Requires the words of a weakly reduced value.
    #[inline(always)]
    pub const fn from_raw(limbs: IntFor<M>) -> Self {
        Self(limbs, PhantomData)
    }

    /// The same value on another kernel.
    #[inline(always)]
    pub const fn on<Other: Kernel>(self) -> Single<M, Other> {
        Single::from_raw(self.0)
    }

    /// The weakly reduced value's words, which need not be below m.
    #[inline(always)]
    pub const fn as_raw(&self) -> &IntFor<M> {
        &self.0
    }

    /// Reduces any integer of the modulus's width.
    #[inline]
    pub fn reduce(int: &IntFor<M>) -> Residue<M> {
        let radix = Self::new(&Residue::RADIX);
        if M::OPERAND_BITS == M::LEN * WORD_BITS {
            return (Self::from_raw(*int) * radix).to_residue();
        }
        // A kernel does not read all of the top word, so that word is reduced separately.
        let (mut low, mut high) = (*int, Int::ZERO);
        core::mem::swap(&mut low[M::LEN - 1], &mut high[0]);
        let high_radix = const { Residue::power_of_two((2 * M::LEN - 1) * WORD_BITS) };
        let [low, high] = [(low, radix), (high, Self::new(&high_radix))]
            .map(|(part, radix)| (Self::from_raw(part) * radix).to_residue());
        Self::sum(&low, &high)
    }

    /// a + b, fully reduced.
    #[inline(always)]
    pub fn sum(a: &Residue<M>, b: &Residue<M>) -> Residue<M> {
        Residue(K::add_mod::<M>(&a.0, &b.0))
    }

    /// a − b, fully reduced.
    #[inline(always)]
    pub fn difference(a: &Residue<M>, b: &Residue<M>) -> Residue<M> {
        Residue(K::sub_mod::<M>(&a.0, &b.0))
    }

    /// Requires a weakly reduced value below 2m.
    #[inline(always)]
    pub fn to_residue(self) -> Residue<M> {
        Residue(if Self::LAZY {
            K::reduce_once::<M>(&self.0, 0)
        } else {
            self.0
        })
    }

    /// Requires a weakly reduced value.
    #[inline]
    pub fn to_plain(self) -> Plain<M> {
        let plain = if cfg!(unroll) {
            Self::from_product(K::from_montgomery::<M>(&self.0))
        } else {
            self * Self::from_raw(Int::from_u64(1))
        };
        Plain(plain.to_residue().0)
    }

    /// Requires weakly reduced values below 2m.
    #[inline]
    pub fn equals(self, other: Self) -> Mask {
        self.to_residue().equals(&other.to_residue())
    }

    #[inline(always)]
    fn from_product((limbs, carry): (IntFor<M>, Word)) -> Self {
        Self::from_raw(if Self::LAZY {
            limbs
        } else {
            K::reduce_once::<M>(&limbs, carry)
        })
    }

    #[inline(never)]
    fn outlined_mul(&self, other: &Self) -> Self {
        Self::from_product(K::mul::<M>(&self.0, &other.0))
    }

    #[inline(never)]
    fn outlined_square(&self) -> Self {
        Self::from_product(K::square::<M>(&self.0))
    }
}

impl<M: Prime, K: Kernel> Single<M, K> {
    /// The inverse, or zero for zero. Requires a weakly reduced value below 2m.
    #[inline(never)]
    pub fn invert(self) -> Self {
        core::cfg_select! {
            target_pointer_width = "64" => {
                Self::new(&super::divsteps::invert::<M, K>(&self.to_residue()))
            }
            _ => super::chain::invert::<M, Self>(self),
        }
    }
}

impl<M: Modulus, K: Kernel> Add for Single<M, K> {
    type Output = Self;

    #[inline(always)]
    fn add(mut self, other: Self) -> Self {
        if Self::LAZY {
            K::add(&mut self.0, &other.0);
            self
        } else {
            Self::from_raw(K::add_mod::<M>(&self.0, &other.0))
        }
    }
}

impl<M: Modulus, K: Kernel> Sub for Single<M, K> {
    type Output = Self;

    #[inline(always)]
    fn sub(mut self, other: Self) -> Self {
        if Self::LAZY {
            K::sub(&mut self.0, &other.0);
            self
        } else {
            Self::from_raw(K::sub_mod::<M>(&self.0, &other.0))
        }
    }
}

impl<M: Modulus, K: Kernel> core::ops::Mul for Single<M, K> {
    type Output = Self;

    #[inline(always)]
    fn mul(self, other: Self) -> Self {
        Field::mul(&self, &other)
    }
}

impl<M: Modulus, K: Kernel> Field for Single<M, K> {
    type Mask = Mask;

    #[inline(never)]
    fn outlined<R>(body: impl FnOnce() -> R) -> R {
        body()
    }

    #[inline(always)]
    fn zero() -> Self {
        Self::new(&Residue::ZERO)
    }

    #[inline(always)]
    fn one() -> Self {
        Self::new(&Residue::ONE)
    }

    #[inline(always)]
    fn mul(&self, other: &Self) -> Self {
        if const { cfg!(unroll) && M::LEN <= K::INLINE_WORDS } {
            Self::from_product(K::mul::<M>(&self.0, &other.0))
        } else {
            self.outlined_mul(other)
        }
    }

    #[inline(always)]
    fn square(&self) -> Self {
        if const { cfg!(unroll) && M::LEN <= K::INLINE_WORDS } {
            Self::from_product(K::square::<M>(&self.0))
        } else {
            self.outlined_square()
        }
    }

    /// Inlines the square. Each waits for the last, so a call would add a store and a load to each.
    #[cfg(unroll)]
    #[inline(always)]
    fn square_repeatedly(mut self, count: usize) -> Self {
        for _ in 0..count {
            self = Self::from_product(K::square::<M>(&self.0));
        }
        self
    }

    #[inline(always)]
    fn half(self) -> Self {
        Self::from_raw(K::half_mod::<M>(&self.0))
    }

    #[inline(always)]
    fn weak_reduce<const MULTIPLE: u8>(self) -> Self {
        if Self::LAZY && MULTIPLE > 0 {
            self + Self::from_raw(const { multiple_of::<M>(MULTIPLE) })
        } else {
            self
        }
    }

    /// Unlike the lanes, this takes any weakly reduced value below 2m.
    #[inline(always)]
    fn is_zero(self) -> Mask {
        let zero = Mask::equal(&self.0, &Int::ZERO);
        if Self::LAZY {
            zero | Mask::equal(&self.0, &M::VALUE)
        } else {
            zero
        }
    }

    /// A lazy value is zero if it is k·m for some k ≤ 16. Its low word gives the only candidate.
    #[inline(always)]
    fn is_congruent_to_zero(&self) -> Mask {
        if !Self::LAZY {
            return self.is_zero();
        }
        let multiple = self.0[0].wrapping_mul(M::NEG_INVERSE.wrapping_neg() as Word);
        let (mut lows, mut highs) = (IntFor::<M>::ZERO, [0; MAX_WORDS + 1]);
        for i in 0..M::LEN {
            let product = DoubleWord::from(M::VALUE[i]).wrapping_mul((multiple & 31).into());
            (lows[i], highs[i + 1]) = (product as Word, (product >> WORD_BITS) as Word);
        }
        K::add(&mut lows, &highs);
        Mask::equal(&self.0, &lows)
    }

    #[inline(always)]
    fn select(mask: Mask, if_true: Self, if_false: Self) -> Self {
        Self::from_raw(K::select(mask, &if_true.0, &if_false.0))
    }
}

/// multiple·m, wrapping at the width.
const fn multiple_of<M: Modulus>(multiple: u8) -> IntFor<M> {
    let mut sum = Int::ZERO;
    for_range!(_term in 0, multiple, { sum = sum.overflowing_add(&M::VALUE).0 });
    sum
}

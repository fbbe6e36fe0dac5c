//! This CPU's kernel and vector unit agree with the portable code, on all six moduli.
//!
//! The library keeps them private, so its source is included, as its `build.rs` does.

#![no_main]
#![allow(
    dead_code,
    unexpected_cfgs,
    unused_imports,
    unused_macros,
    reason = "only part of the library is needed"
)]

/// A curve's public items have no place here.
macro_rules! interface {
    ($($_:tt)*) => {};
}

#[macro_use]
#[path = "../../src/arch/mod.rs"]
mod arch;
#[path = "../../src/field/mod.rs"]
mod field;
#[path = "../../src/mul/layout.rs"]
mod mul;
#[path = "../../src/curves/p256.rs"]
mod p256;
#[path = "../../src/curves/p384.rs"]
mod p384;
#[path = "../../src/curves/p521.rs"]
mod p521;
#[path = "../../src/point/mod.rs"]
mod point;

use arch::vector::LANES;
use arch::{Backend, Int, Job, Kernel, Limbs, Mask, Modulus, Portable, Vector, Word, portable};
use field::lanes::limbs_for;
use field::{Field, Lanes, Prime, Single};
use libfuzzer_sys::arbitrary::{Arbitrary, Unstructured};
use point::{Base, Curve, Order};
use std::array;

libfuzzer_sys::fuzz_target!(
    init: assert_ne!(arch::backend(), Backend::Portable, "this CPU has no kernel"),
    |bytes: &[u8]| {
        let input = &mut Unstructured::new(bytes);
        macro_rules! compare {
            ($curve:ty) => {
                compare::<$curve, { limbs_for::<Base<$curve>>() }>(input)
            };
        }
        match draw::<u8>(input) % 3 {
            0 => compare!(p256::NistP256),
            1 => compare!(p384::NistP384),
            _ => compare!(p521::NistP521),
        }
    }
);

fn compare<C: Curve, const L: usize>(input: &mut Unstructured) {
    match draw::<u8>(input) % 3 {
        0 => arch::dispatch(Operands::<Base<C>>::draw(input)),
        1 => arch::dispatch(Operands::<Order<C>>::draw(input)),
        _ => arch::dispatch(LaneOperands::<Base<C>, L>(array::from_fn(|_| {
            array::from_fn(|_| Single::from_limbs(reduced::<Base<C>>(input)))
        }))),
    }
}

/// Zero once the input is used up.
fn draw<'a, T: Arbitrary<'a>>(input: &mut Unstructured<'a>) -> T {
    input.arbitrary().expect("integers never run out")
}

/// An integer below 2^`bits`. Coverage says nothing about carries in assembly, so a byte a word
/// picks the values at which they happen.
fn integer<M: Modulus>(input: &mut Unstructured, bits: usize) -> Limbs<M> {
    let mut int = M::VALUE;
    for word in int.iter_mut() {
        let choice: u8 = draw(input);
        let offset = Word::from(choice >> 3 & 3);
        *word = match choice & 7 {
            0 => offset,
            1 => Word::MAX - offset,
            2 => word.wrapping_sub(offset),
            3 => (Word::from(1u8) << (draw::<u8>(input) as u32 % Word::BITS)).wrapping_sub(offset),
            _ => draw(input),
        };
    }
    int[M::LEN - 1] &= Word::MAX >> (M::LEN * Word::BITS as usize - bits);
    int
}

/// An integer below m.
fn reduced<M: Modulus>(input: &mut Unstructured) -> Limbs<M> {
    portable::reduce_once(&integer::<M>(input, M::BITS), 0, &M::VALUE)
}

/// Operands within the contracts of [`Kernel`].
struct Operands<M: Modulus> {
    reduced: [Limbs<M>; 2],
    /// The widest that a product takes.
    factor: Limbs<M>,
    any: [Limbs<M>; 2],
    inverts: bool,
}

impl<M: Prime> Operands<M> {
    fn draw(input: &mut Unstructured) -> Self {
        Self {
            // Rarely, as it costs more than all the rest.
            inverts: draw::<u8>(input) >= 240,
            reduced: array::from_fn(|_| reduced::<M>(input)),
            factor: integer::<M>(input, M::OPERAND_BITS),
            any: array::from_fn(|_| integer::<M>(input, M::BITS + M::SPARE_BITS)),
        }
    }

    /// The name, the words and the carry of each result.
    fn results<K: Kernel>(&self) -> [(&'static str, (Limbs<M>, Word)); 14] {
        let ([a, b], factor, [x, y]) = (&self.reduced, &self.factor, &self.any);
        let in_place = |chain: fn(&mut [Word], &[Word]) -> Word| {
            let mut words = *x;
            let carry = chain(&mut words, y);
            (words, carry)
        };
        let (sum, carry) = portable::add(a, b);
        let square_of = if M::OPERAND_BITS > M::BITS { factor } else { a };
        let inverse = match self.inverts {
            true => *Single::<M, K>::from_limbs(*a).invert().limbs(),
            false => Int::ZERO,
        };
        [
            ("add", in_place(K::add)),
            ("sub", in_place(K::sub)),
            ("add_mod", (K::add_mod::<M>(a, b), 0)),
            ("sub_mod", (K::sub_mod::<M>(a, b), 0)),
            ("half_mod", (K::half_mod::<M>(a), 0)),
            ("reduce_once", (K::reduce_once::<M>(&sum, carry), 0)),
            ("mul", K::mul::<M>(a, b)),
            ("mul, wide first", K::mul::<M>(factor, b)),
            ("mul, wide second", K::mul::<M>(b, factor)),
            ("square", K::square::<M>(a)),
            ("square, wide", K::square::<M>(square_of)),
            ("unscale", K::unscale::<M>(factor)),
            ("select", (K::select(Mask::from_bit(x[0] & 1), x, y), 0)),
            ("invert", (inverse, 0)),
        ]
    }
}

impl<M: Prime> Job for Operands<M> {
    type Output = ();

    fn run<K: Kernel>(self) {
        let pairs = self
            .results::<K>()
            .into_iter()
            .zip(self.results::<Portable>());
        for ((name, (words, carry)), (_, expected)) in pairs {
            assert_eq!((&*words, carry), (&*expected.0, expected.1), "{name}");
        }
    }
}

/// Two reduced operands for each lane.
struct LaneOperands<M: Modulus, const L: usize>([[Single<M>; LANES]; 2]);

/// Requires products. Ensures settled values.
#[inline(always)]
fn formulas<F: Field>(a: F, b: F) -> [F; 5] {
    let difference = (a - b).settle::<2>();
    [
        a.times(&b),
        a.square(),
        difference.square(),
        difference.times(&(a + b).settle::<12>()),
        F::select(a.is_zero(), b, a.half().settle::<0>()),
    ]
}

impl<M: Modulus, const L: usize> Job for LaneOperands<M, L> {
    type Output = ();

    fn run<K: Kernel>(self) {}

    #[inline(always)]
    fn run_lanes<K: Kernel, V: Vector>(self) {
        let [a, b] = &self.0;
        let mut results = [[Single::<M>::zero(); LANES]; 5];
        V::outlined(
            #[inline(always)]
            || {
                let lanes = formulas(Lanes::<M, V, L>::from_singles(a), Lanes::from_singles(b));
                for (result, lanes) in results.iter_mut().zip(lanes) {
                    *result = lanes.to_singles();
                }
            },
        );
        for lane in 0..LANES {
            for (result, expected) in results.iter().zip(formulas(a[lane], b[lane])) {
                assert_eq!(
                    **result[lane].to_plain().limbs(),
                    **expected.to_plain().limbs()
                );
            }
        }
    }
}

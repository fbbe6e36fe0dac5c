//! This CPU's kernel and vector unit agree with the portable code, on all six moduli.

#![no_main]

use libfuzzer_sys::arbitrary::{Arbitrary, Unstructured};
use std::array;
use tautochrone::internals::*;
use tautochrone::{Backend, backend, with_curves};

macro_rules! comparisons {
    ([$($module:ident $curve:ident $variant:ident,)*]) => {
        &[$({
            type C = tautochrone::$module::$curve;
            compare::<C, { vectors_for::<Base<C>>() }, { limbs_for::<Base<C>>() }>
        }),*]
    };
}
const CURVES: &[fn(&mut Unstructured)] = with_curves!(comparisons);

libfuzzer_sys::fuzz_target!(
    init: assert_ne!(backend(), Backend::Portable, "this CPU has no kernel"),
    |bytes: &[u8]| {
        let input = &mut Unstructured::new(bytes);
        CURVES[usize::from(draw::<u8>(input)) % CURVES.len()](input);
    }
);

fn compare<C: Curve, const H: usize, const L: usize>(input: &mut Unstructured) {
    match draw::<u8>(input) % 3 {
        0 => dispatch(Operands::<Base<C>>::draw(input)),
        1 => dispatch(Operands::<Order<C>>::draw(input)),
        _ => dispatch(LaneOperands::<Base<C>, H, L>::draw(input)),
    }
}

/// Zero once the input is used up.
fn draw<'a, T: Arbitrary<'a>>(input: &mut Unstructured<'a>) -> T {
    input.arbitrary().expect("integers never run out")
}

/// An integer below 2^`bits`. Coverage says nothing about carries in assembly, so a byte a word
/// picks the values at which they happen.
fn integer<M: Modulus>(input: &mut Unstructured, bits: usize) -> IntFor<M> {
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
fn reduced<M: Modulus>(input: &mut Unstructured) -> IntFor<M> {
    modular::reduce_once(&integer::<M>(input, M::BITS), 0, &M::VALUE)
}

/// Operands within the contracts of [`Kernel`].
struct Operands<M: Modulus> {
    reduced: [IntFor<M>; 2],
    /// The widest that a product takes.
    factor: IntFor<M>,
    any: [IntFor<M>; 2],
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
    fn results<K: Kernel>(&self) -> [(&'static str, (IntFor<M>, Word)); 14] {
        let ([a, b], factor, [x, y]) = (&self.reduced, &self.factor, &self.any);
        let in_place = |chain: fn(&mut [Word], &[Word]) -> Word| {
            let mut words = *x;
            let carry = chain(&mut words, y);
            (words, carry)
        };
        let (sum, carry) = a.overflowing_add(b);
        let square_of = if M::OPERAND_BITS > M::BITS { factor } else { a };
        let inverse = match self.inverts {
            true => *Single::<M, K>::from_raw(*a).invert().as_raw(),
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
            ("from_montgomery", K::from_montgomery::<M>(factor)),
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

/// A value that four lanes hold in chosen limbs. A byte a limb picks an end of its range, or zero.
fn with_centred_limbs<M: Modulus>(input: &mut Unstructured) -> Single<M> {
    let bits = Radix::<M>::BITS as usize;
    let small = |n: u64| Single::<M>::new(&Residue::from_u64(n));
    let mut held = Single::zero();
    for i in (0..Radix::<M>::LIMBS).rev() {
        let range = 1 << bits.min(M::BITS - i * bits);
        let choice: u8 = draw(input);
        let offset = u64::from(choice >> 2 & 3);
        // The limb plus half its range.
        let raised = match choice & 3 {
            0 => offset,
            1 => range - 1 - offset,
            2 => range / 2 + 1 - offset,
            _ => u64::from(draw::<u32>(input)) % range,
        };
        held = (held * small(1 << bits) + small(raised) - small(range / 2)).weak_reduce::<1>();
    }
    let radix_inverse = const {
        let exponent = Radix::<M>::MONTGOMERY_BITS as u64;
        Residue::<M>::HALF.pow_vartime(&[exponent])
    };
    held * Single::new(&radix_inverse)
}

/// Operands within the contracts of both [`Lanes4`] and [`Lanes8`].
struct LaneOperands<M: Modulus, const H: usize, const L: usize> {
    /// Two products for each lane.
    values: [[Single<M>; MAX_LANES]; 2],
    /// The weight of a product's first operand. The second takes the rest of the headroom.
    weight: usize,
}

impl<M: Modulus, const H: usize, const L: usize> LaneOperands<M, H, L> {
    /// The greatest weights that four lanes multiply, square and carry.
    const MULTIPLIED: [usize; 2] = if Radix::<M>::WRAPS { [1, 3] } else { [7, 7] };
    const SQUARED: usize = Radix::<M>::HEADROOM.isqrt();
    const CARRIED: usize = 6;

    fn draw(input: &mut Unstructured) -> Self {
        let weight = 1 + usize::from(draw::<u8>(input)) % Self::MULTIPLIED[0];
        let mut values = [[Single::zero(); MAX_LANES]; 2];
        // Lane by lane, so that a short input still decides both operands of the first.
        for lane in 0..MAX_LANES {
            for operand in &mut values {
                operand[lane] = match draw(input) {
                    true => Single::from_raw(reduced::<M>(input)),
                    false => with_centred_limbs(input),
                };
            }
        }
        Self { values, weight }
    }

    /// The name and the weakly reduced value of each result. Requires products.
    #[inline(always)]
    fn results<F: Field>(&self, a: F, b: F) -> [(&'static str, F); 11] {
        let difference = (a - b).weak_reduce::<2>().carry::<4>();
        let sum = (a + b).weak_reduce::<12>().carry::<4>();
        let other_weight = (Radix::<M>::HEADROOM / self.weight).min(Self::MULTIPLIED[1]);
        let heavy = [multiple(a, self.weight), multiple(b, other_weight)];
        let carried = multiple(a, Self::CARRIED).carry::<{ usize::MAX }>();
        [
            ("conversion", a),
            ("mul", a.mul(&b)),
            ("square", a.square()),
            ("square of a difference", difference.square()),
            ("difference times sum", difference.mul(&sum)),
            ("heaviest mul", heavy[0].mul(&heavy[1])),
            ("heaviest square", multiple(a, Self::SQUARED).square()),
            ("carry", carried.mul(&heavy[1])),
            (
                "difference of products",
                a.mul_sub_product(&b, [&b, &b]).mul(&a),
            ),
            (
                "product less square",
                a.mul_sub_square(&b, &b).neg_if(!a.is_zero()).mul(&a),
            ),
            (
                "half",
                F::select(a.is_zero(), b, a.half().weak_reduce::<0>()),
            ),
        ]
    }

    #[inline(always)]
    fn compare<F: LaneField<M>>(&self) {
        let [a, b] = &self.values;
        let mut results = [[Single::<M>::zero(); MAX_LANES]; 11];
        F::outlined(
            #[inline(always)]
            || {
                let lanes = self.results(F::from_singles(|i| a[i]), F::from_singles(|i| b[i]));
                for (result, (_, lanes)) in results.iter_mut().zip(lanes) {
                    lanes.write_singles(&mut result[..F::LANES]);
                }
            },
        );
        for lane in 0..F::LANES {
            for (result, (name, expected)) in results.iter().zip(self.results(a[lane], b[lane])) {
                // Word for word, as the lanes promise reduced values.
                assert_eq!(
                    **result[lane].as_raw(),
                    **expected.to_residue().as_raw(),
                    "{name}"
                );
            }
        }
    }
}

/// A sum of `weight` copies of a product, whose limbs are as far out as that weight allows.
#[inline(always)]
fn multiple<F: Field>(value: F, weight: usize) -> F {
    let mut sum = value;
    for _ in 1..weight {
        sum = sum + value;
    }
    sum.weak_reduce::<0>()
}

impl<M: Modulus, const H: usize, const L: usize> Job for LaneOperands<M, H, L> {
    type Output = ();

    fn run<K: Kernel>(self) {}

    #[inline(always)]
    fn run_on_four_lanes<K: Kernel, V: Vector32>(self) {
        self.compare::<Lanes4<M, V, H>>();
    }

    #[inline(always)]
    fn run_on_eight_lanes<K: Kernel, V: Vector52>(self) {
        self.compare::<Lanes8<M, V, L>>();
    }
}

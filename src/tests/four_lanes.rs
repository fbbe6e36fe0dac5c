//! Four lanes on the plain-array model, and on this CPU's vector unit if it has one.

use super::{below, big, check, modulus, residue, share_of};
use crate::arch::model::Model32;
use crate::arch::vector32::{LANES, Stored, Wide};
use crate::arch::{Job, Kernel, Modulus, Vector32, dispatch};
use crate::field::lanes::four::Radix;
use crate::field::{Field, LaneField, Lanes4, Single, divsteps};
use crate::mul::fixed_base::Tables;
use crate::point::{Base, Curve, Order};
use core::array::from_fn;
use num_bigint::{BigInt, BigUint};
use proptest::array::{uniform2, uniform4};
use proptest::prelude::*;

for_each_curve!(four: lanes_match_big_integers, lanes_invert_rightly);

fn lanes_match_big_integers<C: Tables, const H: usize>() {
    on_each_vector_type!(run_on_four_lanes, Vector32, Model32, arithmetic::<H>);
}

fn lanes_invert_rightly<C: Tables, const H: usize>() {
    fn both_moduli<C: Curve, K: Kernel, V: Vector32, const H: usize>() {
        inversion::<Base<C>, K, V>();
        inversion::<Order<C>, K, V>();
    }
    on_each_vector_type!(run_on_four_lanes, Vector32, Model32, both_moduli::<H>);
}

fn inversion<M: Modulus, K: Kernel, V: Vector32>() {
    let m = modulus::<M>();
    check(share_of(200), below(m.clone()), |a| {
        let inverse = divsteps::lanes::invert::<M, K, V>(&residue(&a));
        let expected = residue::<M>(&a.modinv(&m).unwrap_or_default());
        assert_eq!(**inverse.montgomery_limbs(), **expected.montgomery_limbs());
    });
}

/// A product's limbs for each lane, often at the ends of their range.
fn products<M: Modulus, const H: usize>() -> impl Strategy<Value = [[i32; 18]; LANES]> + Clone {
    let limbs = (0..3usize, any::<[(u8, i32); 18]>()).prop_map(|(shape, choices)| {
        from_fn(|i| {
            let start = i * Radix::<M>::BITS as usize;
            let Some(bits @ 1..) = M::BITS.checked_sub(start) else {
                return 0;
            };
            let half = 1 << (bits.min(Radix::<M>::BITS as usize) - 1);
            // One lane in three has the same choice throughout, which fills its columns.
            let (choice, random) = choices[if shape == 0 { 0 } else { i }];
            [-half, half - 1, 0, 1, -1, random % half][usize::from(choice) % 6]
        })
    });
    uniform4(limbs)
}

fn arithmetic<C: Curve, K: Kernel, V: Vector32, const H: usize>() {
    type Lanes<C, V, const H: usize> = Lanes4<Base<C>, V, H>;
    let (p, headroom) = (modulus::<Base<C>>(), Radix::<Base<C>>::HEADROOM);
    let radix_inverse = (BigUint::from(1u8) << Radix::<Base<C>>::MONTGOMERY_BITS)
        .modinv(&p)
        .unwrap();
    let value = |limbs: [i32; 18]| {
        let join = |sum: BigInt, &limb: &i32| (sum << Radix::<Base<C>>::BITS) + limb;
        let positive = limbs.iter().rev().fold(BigInt::ZERO, join) + BigInt::from(p.clone());
        positive.magnitude() * &radix_inverse % &p
    };
    let lanes = |limbs: [[i32; 18]; LANES]| {
        Lanes::<C, V, H>::load(&from_fn(|i| {
            Stored(limbs.map(|lane| [lane[i], lane[H + i]]))
        }))
    };
    let values = |lanes: Lanes<C, V, H>| {
        let mut singles = [Single::zero(); LANES];
        lanes.write_singles(&mut singles);
        singles.map(|x| big(x.to_plain().limbs()))
    };
    let times = |x: Lanes<C, V, H>, weight: usize| (1..weight).fold(x, |sum, _| sum + x);

    let inputs = (uniform2(products::<Base<C>, H>()), 1..=7usize);
    check(200, inputs, |([a, b], weight)| {
        let (x, y, a, b) = (lanes(a), lanes(b), a.map(value), b.map(value));
        let expected = |f: &dyn Fn(usize) -> BigUint| from_fn::<_, LANES, _>(|i| f(i) % &p);
        assert_eq!(values(x), a);
        assert_eq!(
            values(Lanes4::from_singles(|i| Single::new(&residue(&a[i])))),
            a
        );

        // The heaviest operands that the headroom allows.
        let first = if Radix::<Base<C>>::WRAPS { 1 } else { weight };
        let (second, root) = ((headroom / first).min(7), headroom.isqrt());
        let product = times(x, first).times(&times(y, second));
        assert_eq!(
            values(product),
            expected(&|i| &a[i] * &b[i] * first * second)
        );
        assert_eq!(
            values(times(x, root).square()),
            expected(&|i| (&a[i] * root).pow(2))
        );
        assert_eq!(
            values(times(x, 6).tighten::<{ usize::MAX }>()),
            expected(&|i| &a[i] * 6u8)
        );

        let less = |i: usize| &a[i] * &b[i] + &p * &p;
        assert_eq!(
            values(x.times_less_square(&y, &y)),
            expected(&|i| less(i) - &b[i] * &b[i])
        );
        assert_eq!(
            values(x.times_less_product(&y, [&x, &x])),
            expected(&|i| less(i) - &a[i] * &a[i])
        );
        assert_eq!(values(x.half()), expected(&|i| &a[i] * (&p + 1u8) / 2u8));

        let one_if = |mask| values(Lanes4::select(mask, Lanes4::one(), Lanes4::zero()));
        let is_zero = expected(&|i| u8::from(&a[i] * &b[i] == BigUint::ZERO).into());
        assert_eq!(one_if(product.is_zero()), is_zero);
        // Two forms of one value differ by a multiple of p, which need not be zero.
        let other_form = Lanes4::from_singles(|i| Single::new(&residue(&(&a[i] * 2u8 % &p))));
        let difference = (x + x - other_form).tighten::<9>();
        assert_eq!(one_if(difference.vanishes()), expected(&|_| 1u8.into()));
    });
}

#[test]
fn the_vector_unit_matches_its_model() {
    fn results<V: Vector32>(
        [a, b]: [[[i32; 2]; LANES]; 2],
        indices: [i32; LANES],
        count: u32,
    ) -> std::vec::Vec<[[i32; 2]; LANES]> {
        let (stored, [a, b]) = (Stored(a), [V::load(&Stored(a)), V::load(&Stored(b))]);
        let mask = a.low_bits([1, 0]).equals(b.low_bits([1, 0]));
        let (wide, other) = (
            a.mul_low(b),
            a.swap().mul_low(b) - Wide::splat(count.into()),
        );
        let mut written = [a; 9];
        b.write(&mut written, 8);
        let mut results = std::vec![
            a + b,
            a - b,
            V::pack([wide + other, other.shr(count + 20)], [32, count]),
            V::pack(
                [wide.shl(count), wide.low_bits(count + 20).shr(19)],
                [count, 32]
            ),
            a.shr([count, 3]).shl([count / 2, 2]),
            a.low_bits([count, 32]).or(b.neighbours()),
            V::high_limbs(&written, 8),
            V::diagonal([
                b,
                a,
                V::splat([1, -2]),
                V::load_half(&stored, count as usize % 2)
            ]),
            V::select(mask & !a.equals(b) | b.equals(a), a, b.neg_if(!mask)),
        ];
        results.extend(V::broadcast(&written, count as usize % 9));
        let mut picker = V::picker(V::load(&Stored(indices.map(|index| [index; 2]))));
        for _ in 0..16 {
            results.push(a.pick(picker));
            V::advance(&mut picker);
        }
        results.into_iter().map(|vector| vector.store().0).collect()
    }

    struct Compare;

    impl Job for Compare {
        type Output = ();

        fn run<K: Kernel>(self) {}

        fn run_on_four_lanes<K: Kernel, V: Vector32>(self) {
            let vector = uniform4(uniform2(-(1 << 30)..1 << 30));
            check(
                200,
                (uniform2(vector), uniform4(-2..35), 0..32u32),
                |(operands, indices, count)| {
                    assert_eq!(
                        results::<V>(operands, indices, count),
                        results::<Model32>(operands, indices, count)
                    );
                },
            );
        }
    }
    dispatch(Compare);
}

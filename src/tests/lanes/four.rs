//! The field in four lanes, against big integers.

use crate::arch::vector32::{LANES, Stored};
use crate::arch::{Kernel, Vector32};
use crate::bigint::Modulus;
use crate::field::lanes::four::Radix;
use crate::field::{Field, LaneField, Lanes4, Single, divsteps};
use crate::point::{Base, Curve, Order};
use crate::tests::{below, big, check, modulus, residue, share_of};
use core::array::from_fn;
use num_bigint::{BigInt, BigUint};
use proptest::array::{uniform2, uniform4};
use proptest::prelude::*;

on_model_and_unit!(four: arithmetic, inversions);

fn inversions<C: Curve, K: Kernel, V: Vector32, const H: usize>() {
    inversion::<Base<C>, K, V>();
    inversion::<Order<C>, K, V>();
}

fn inversion<M: Modulus, K: Kernel, V: Vector32>() {
    let m = modulus::<M>();
    check(share_of(200), below(m.clone()), |a| {
        let inverse = divsteps::lanes::invert::<M, K, V>(&residue(&a));
        let expected = residue::<M>(&a.modinv(&m).unwrap_or_default());
        assert_eq!(**inverse.as_raw(), **expected.as_raw());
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
        singles.map(|x| big(x.to_plain().as_int()))
    };
    let scaled = |x: Lanes<C, V, H>, weight: usize| (1..weight).fold(x, |sum, _| sum + x);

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
        let product = scaled(x, first).mul(&scaled(y, second));
        assert_eq!(
            values(product),
            expected(&|i| &a[i] * &b[i] * first * second)
        );
        assert_eq!(
            values(scaled(x, root).square()),
            expected(&|i| (&a[i] * root).pow(2))
        );
        assert_eq!(
            values(scaled(x, 6).carry::<{ usize::MAX }>()),
            expected(&|i| &a[i] * 6u8)
        );

        let less = |i: usize| &a[i] * &b[i] + &p * &p;
        assert_eq!(
            values(x.mul_sub_square(&y, &y)),
            expected(&|i| less(i) - &b[i] * &b[i])
        );
        assert_eq!(
            values(x.mul_sub_product(&y, [&x, &x])),
            expected(&|i| less(i) - &a[i] * &a[i])
        );
        assert_eq!(values(x.half()), expected(&|i| &a[i] * (&p + 1u8) / 2u8));

        let one_if = |mask| values(Lanes4::select(mask, Lanes4::one(), Lanes4::zero()));
        let is_zero = expected(&|i| u8::from(&a[i] * &b[i] == BigUint::ZERO).into());
        assert_eq!(one_if(product.is_zero()), is_zero);
        // Two forms of one value differ by a multiple of p, which need not be zero.
        let other_form = Lanes4::from_singles(|i| Single::new(&residue(&(&a[i] * 2u8 % &p))));
        let difference = (x + x - other_form).carry::<9>();
        assert_eq!(
            one_if(difference.is_congruent_to_zero()),
            expected(&|_| 1u8.into())
        );
    });
}

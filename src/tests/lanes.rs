//! The lane code on the plain-array model, and on this CPU's vector unit if it has one.

use super::{below, big, check, modulus, residue};
use crate::arch::model::Model;
use crate::arch::vector::{LANES, LIMB_BITS, Stored};
use crate::arch::{Job, Kernel, Vector, dispatch};
use crate::field::{Field, Lanes, Single, chain};
use crate::point::{Base, Curve};
use core::array::from_fn;
use num_bigint::BigUint;
use proptest::array::uniform8;
use proptest::prelude::any;

/// Runs `$body` with `V` as the model, then as the real vector type if there is one.
macro_rules! on_each_vector_type {
    ($body:ident) => {{
        struct Real<C, const L: usize>(core::marker::PhantomData<C>);

        impl<C: crate::mul::fixed_base::Tables, const L: usize> crate::arch::Job for Real<C, L> {
            type Output = ();

            fn run<K: crate::arch::Kernel>(self) {}

            fn run_lanes<K: crate::arch::Kernel, V: crate::arch::Vector>(self) {
                $body::<C, K, V, L>();
            }
        }
        $body::<C, crate::arch::Portable, crate::arch::model::Model, L>();
        crate::arch::dispatch(Real::<C, L>(core::marker::PhantomData));
    }};
}
pub(super) use on_each_vector_type;

for_each_curve!(lanes_match_big_integers);

fn lanes_match_big_integers<C: crate::mul::fixed_base::Tables, const L: usize>() {
    on_each_vector_type!(arithmetic);
}

fn arithmetic<C: Curve, K: Kernel, V: Vector, const L: usize>() {
    let p = modulus::<Base<C>>();
    let values = |lanes: Lanes<Base<C>, V, L>| {
        V::outlined(
            #[inline(always)]
            || lanes.to_singles::<LANES>(),
        )
        .map(|x| big(x.to_plain().limbs()))
    };
    // The edge cases go straight into the limbs, up to the top of the settled range.
    let lanes = |integers: &[BigUint; LANES]| {
        let limb = |x: &BigUint, i: usize| {
            ((x >> (i * LIMB_BITS)) % (1u64 << LIMB_BITS))
                .try_into()
                .unwrap()
        };
        Lanes::<Base<C>, V, L>::load(&from_fn(|i| {
            Stored(integers.each_ref().map(|x| limb(x, i)))
        }))
    };
    let eighths: u8 = if Lanes::<Base<C>, V, L>::TIGHT {
        9
    } else {
        16 * 8
    };
    let settled = uniform8(below(&p * eighths / 8u8 + 1u8));

    check(
        100,
        (settled.clone(), settled, uniform8(below(&p * 2u8))),
        |(a, b, small)| {
            let (x, y, z) = (lanes(&a), lanes(&b), lanes(&small));
            let (a, b, c) = (values(x), values(y), values(z));
            let expected = |f: &dyn Fn(usize) -> BigUint| from_fn::<_, LANES, _>(|i| f(i) % &p);

            let singles = a.each_ref().map(|a| Single::new(&residue(a)));
            assert_eq!(values(Lanes::from_singles(&singles)), a);
            assert_eq!(values(x * y), expected(&|i| &a[i] * &b[i]));
            assert_eq!(values(x.square()), expected(&|i| &a[i] * &a[i]));
            assert_eq!(
                values((x * y - z).settle::<2>()),
                expected(&|i| &a[i] * &b[i] + &p - &c[i])
            );
            assert_eq!(
                values(x.half().settle::<0>()),
                expected(&|i| &a[i] * (&p + 1u8) / 2u8)
            );

            let one_if_zero = values(Lanes::select(z.is_zero(), Lanes::one(), Lanes::zero()));
            assert_eq!(
                one_if_zero,
                small.map(|x| u8::from(x % &p == BigUint::ZERO).into())
            );
        },
    );

    check(2, uniform8(below(p.clone())), |a| {
        let x = Lanes::from_singles(&a.each_ref().map(|a| Single::new(&residue(a))));
        let inverses = values(chain::invert::<Base<C>, _>(x));
        assert_eq!(inverses, a.map(|a| a.modinv(&p).unwrap_or_default()));
    });
}

#[test]
fn the_vector_unit_matches_its_model() {
    fn results<V: Vector>([a, b, c]: [[i64; LANES]; 3], lanes: u8) -> [[i64; LANES]; 14] {
        let (small, [a, b, c]) = (c.map(|x| x & 7), [a, b, c].map(V::from_array));
        [
            a + b,
            a - b,
            a.mul_add_low(b.as_factor(), c.as_factor()),
            a.mul_add_high(b.as_factor(), c.as_factor()),
            a.low_bits(),
            a.high_bits(),
            a.shr_each(small),
            a.parity(),
            a.low_bits().shl_each(small),
            a.permute(small),
            a.pick(lanes, b, c),
            a.blend(lanes, V::load(&b.store())),
            V::select(a.parity().equals(b.parity()) & !c.is_negative(), a, b),
            V::select(a.is_negative() | b.is_negative(), c, V::splat(lanes.into())),
        ]
        .map(|vector| vector.store().0)
    }

    struct Compare;

    impl Job for Compare {
        type Output = ();

        fn run<K: Kernel>(self) {}

        fn run_lanes<K: Kernel, V: Vector>(self) {
            let vector = uniform8(-(1i64 << 61)..1 << 61);
            check(
                200,
                ([vector.clone(), vector.clone(), vector], any::<u8>()),
                |(operands, lanes)| {
                    assert_eq!(
                        results::<V>(operands, lanes),
                        results::<Model>(operands, lanes)
                    );
                },
            );
        }
    }
    dispatch(Compare);
}

//! Eight lanes on the plain-array model, and on this CPU's vector unit if it has one.

use super::{below, big, check, modulus, residue};
use crate::arch::model::Model52;
use crate::arch::vector52::{LANES, LIMB_BITS, Stored};
use crate::arch::{Job, Kernel, Vector52, dispatch};
use crate::field::{Field, LaneField, Lanes8, Single, chain};
use crate::point::{Base, Curve};
use core::array::from_fn;
use num_bigint::BigUint;
use proptest::array::uniform8;
use proptest::prelude::any;

for_each_curve!(lanes_match_big_integers);

fn lanes_match_big_integers<C: crate::mul::fixed_base::Tables, const L: usize>() {
    on_each_vector_type!(run_on_eight_lanes, Vector52, Model52, arithmetic::<L>);
}

fn arithmetic<C: Curve, K: Kernel, V: Vector52, const L: usize>() {
    let p = modulus::<Base<C>>();
    let values = |lanes: Lanes8<Base<C>, V, L>| {
        let mut singles = [Single::zero(); LANES];
        V::outlined(
            #[inline(always)]
            || lanes.write_singles(&mut singles),
        );
        singles.map(|x| big(x.to_plain().limbs()))
    };
    // The edge cases go straight into the limbs, up to the top of the settled range.
    let lanes = |integers: &[BigUint; LANES]| {
        let limb = |x: &BigUint, i: usize| {
            ((x >> (i * LIMB_BITS)) % (1u64 << LIMB_BITS))
                .try_into()
                .unwrap()
        };
        Lanes8::<Base<C>, V, L>::load(&from_fn(|i| {
            Stored(integers.each_ref().map(|x| limb(x, i)))
        }))
    };
    let eighths: u8 = if Lanes8::<Base<C>, V, L>::TIGHT {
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
            assert_eq!(values(Lanes8::from_singles(|i| singles[i])), a);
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

            let one_if_zero = values(Lanes8::select(z.is_zero(), Lanes8::one(), Lanes8::zero()));
            assert_eq!(
                one_if_zero,
                small.map(|x| u8::from(x % &p == BigUint::ZERO).into())
            );
        },
    );

    check(2, uniform8(below(p.clone())), |a| {
        let x = Lanes8::from_singles(|i| Single::new(&residue(&a[i])));
        let inverses = values(chain::invert::<Base<C>, _>(x));
        assert_eq!(inverses, a.map(|a| a.modinv(&p).unwrap_or_default()));
    });
}

#[test]
fn the_vector_unit_matches_its_model() {
    fn results<V: Vector52>([a, b, c]: [[i64; LANES]; 3], lanes: u8) -> [[i64; LANES]; 14] {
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

        fn run_on_eight_lanes<K: Kernel, V: Vector52>(self) {
            let vector = uniform8(-(1i64 << 61)..1 << 61);
            check(
                200,
                ([vector.clone(), vector.clone(), vector], any::<u8>()),
                |(operands, lanes)| {
                    assert_eq!(
                        results::<V>(operands, lanes),
                        results::<Model52>(operands, lanes)
                    );
                },
            );
        }
    }
    dispatch(Compare);
}

//! The field in eight lanes, against big integers.

use crate::arch::vector52::{LANES, LIMB_BITS, Stored};
use crate::arch::{Kernel, Vector52};
use crate::field::{Field, LaneField, Lanes8, Single, chain};
use crate::point::{Base, Curve};
use crate::tests::{below, big, check, modulus, residue, share_of};
use core::array::from_fn;
use num_bigint::BigUint;
use proptest::array::uniform8;

on_model_and_unit!(eight: arithmetic);

fn arithmetic<C: Curve, K: Kernel, V: Vector52, const L: usize>() {
    let p = modulus::<Base<C>>();
    let values = |lanes: Lanes8<Base<C>, V, L>| {
        let mut singles = [Single::zero(); LANES];
        V::outlined(
            #[inline(always)]
            || lanes.write_singles(&mut singles),
        );
        singles.map(|x| big(x.to_plain().as_int()))
    };
    // The edge cases go straight into the limbs, up to the top of the weakly reduced range.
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
    let eighths: u8 = if Lanes8::<Base<C>, V, L>::FEW_SPARE_BITS {
        9
    } else {
        16 * 8
    };
    let operands = uniform8(below(&p * eighths / 8u8 + 1u8));

    check(
        share_of(100),
        (operands.clone(), operands, uniform8(below(&p * 2u8))),
        |(a, b, small)| {
            let (x, y, z) = (lanes(&a), lanes(&b), lanes(&small));
            let (a, b, c) = (values(x), values(y), values(z));
            let expected = |f: &dyn Fn(usize) -> BigUint| from_fn::<_, LANES, _>(|i| f(i) % &p);

            let singles = a.each_ref().map(|a| Single::new(&residue(a)));
            assert_eq!(values(Lanes8::from_singles(|i| singles[i])), a);
            assert_eq!(values(x * y), expected(&|i| &a[i] * &b[i]));
            assert_eq!(values(x.square()), expected(&|i| &a[i] * &a[i]));
            assert_eq!(
                values((x * y - z).weak_reduce::<2>()),
                expected(&|i| &a[i] * &b[i] + &p - &c[i])
            );
            assert_eq!(
                values(x.half().weak_reduce::<0>()),
                expected(&|i| &a[i] * (&p + 1u8) / 2u8)
            );

            let one_if_zero = values(Lanes8::select(z.is_zero(), Lanes8::one(), Lanes8::zero()));
            assert_eq!(
                one_if_zero,
                small.map(|x| u8::from(x % &p == BigUint::ZERO).into())
            );
        },
    );

    check(share_of(2), uniform8(below(p.clone())), |a| {
        let x = Lanes8::from_singles(|i| Single::new(&residue(&a[i])));
        let inverses = values(chain::invert::<Base<C>, _>(x));
        assert_eq!(inverses, a.map(|a| a.modinv(&p).unwrap_or_default()));
    });
}

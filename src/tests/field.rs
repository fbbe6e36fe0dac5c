//! Fields of one value against big integers.

use super::{below, big, check, int, modulus, radix, residue, share_of, value_of};
use crate::arch::{Job, Kernel, Portable, dispatch};
use crate::bigint::Modulus;
use crate::field::{Field, Prime, Residue, Single, chain};
use crate::point::{Base, Curve, Order};
use core::marker::PhantomData;
use num_bigint::BigUint;

for_each_curve!(
    constants_follow_from_the_modulus,
    chains_reach_their_exponents,
    arithmetic_is_right
);

fn constants_follow_from_the_modulus<C: Curve>() {
    fn constants<M: Prime>() {
        let (m, r) = (modulus::<M>(), radix::<M>());
        assert_eq!(big(Residue::<M>::ONE.as_raw()), &r % &m);
        assert_eq!(big(Residue::<M>::RADIX.as_raw()), &r * &r % &m);

        let root = BigUint::from(M::SPEC.generator).modpow(&(&m >> M::TWO_ADICITY), &m);
        assert_eq!(big(Residue::<M>::ROOT_OF_UNITY.to_plain().as_int()), root);
        let half_order = BigUint::from(1u8) << (M::TWO_ADICITY - 1);
        assert_eq!(root.modpow(&half_order, &m), m - 1u8);
    }
    constants::<Base<C>>();
    constants::<Order<C>>();
    assert_eq!(
        (Base::<C>::TWO_ADICITY, Base::<C>::BITS),
        (1, Order::<C>::BITS)
    );
    assert!(
        C::SQRT_MINUS_Z
            .square()
            .equals(&C::MINUS_Z)
            .to_bool_vartime()
    );
}

fn chains_reach_their_exponents<C: Curve>() {
    /// Follows the chain on exponents, and counts its squarings and other multiplications.
    fn cost<M: Prime>() -> (usize, usize) {
        let exponent = M::VALUE.shr(M::TWO_ADICITY + 1);
        let (mut squarings, mut multiplications) = (0, 0);
        let reached = M::SPEC.chain.follow(
            int::<M::Words>(&1u8.into()),
            exponent,
            &exponent,
            |a, n, b| {
                squarings += n;
                multiplications += usize::from(b.is_some());
                int(&((big(a) << n) + b.map_or(BigUint::ZERO, big)))
            },
        );
        let t = (modulus::<M>() - 1u8) >> M::TWO_ADICITY;
        assert_eq!(big(&reached), (t - 1u8) / 2u8);
        (squarings, multiplications)
    }
    let (bits, (p_squarings, p_products), (n_squarings, n_products)) =
        (Base::<C>::BITS, cost::<Base<C>>(), cost::<Order<C>>());
    assert!(
        p_squarings < bits && p_products <= 13,
        "{p_squarings} S, {p_products} M"
    );
    assert!(
        n_squarings < bits && n_products <= bits / 6,
        "{n_squarings} S, {n_products} M"
    );
}

fn arithmetic_is_right<C: Curve>() {
    Arithmetic::<Base<C>>(PhantomData).run::<Portable>();
    Arithmetic::<Order<C>>(PhantomData).run::<Portable>();
    dispatch(Arithmetic::<Base<C>>(PhantomData));
    dispatch(Arithmetic::<Order<C>>(PhantomData));
}

struct Arithmetic<M>(PhantomData<M>);

impl<M: Prime> Job for Arithmetic<M> {
    type Output = ();

    fn run<K: Kernel>(self) {
        let m = modulus::<M>();
        let value = |single: Single<M, K>| value_of(single.on());
        // The edge cases go into the Montgomery form, which is what the arithmetic sees.
        let single = |words: &BigUint| Single::<M, K>::from_raw(int(words));
        let r_inverse = radix::<M>().modinv(&m).unwrap();

        check(
            share_of(500),
            (below(m.clone()), below(m.clone())),
            |(a, b)| {
                let (x, y) = (single(&a), single(&b));
                let (a, b) = (a * &r_inverse % &m, b * &r_inverse % &m);
                assert_eq!(value(x), a);
                assert_eq!(value((x - y).weak_reduce::<1>()), (&a + &m - &b) % &m);
                assert_eq!(value((x.half() + x.half()).weak_reduce::<0>()), a);
                // Operands at the top of the weakly reduced range.
                let product = x.weak_reduce::<15>() * (y + x).weak_reduce::<14>();
                assert_eq!(
                    big(product.to_residue().as_raw()),
                    big(residue::<M>(&(&a * (&a + &b))).as_raw())
                );
                assert_eq!(value(x.weak_reduce::<15>().square()), &a * &a % &m);
                assert_eq!(
                    product.is_zero().to_bool_vartime(),
                    &a * (&a + &b) % &m == BigUint::ZERO
                );
                let zero = Single::<M, K>::zero();
                for multiple in [zero, zero.weak_reduce::<1>(), zero.weak_reduce::<16>()] {
                    assert!(multiple.is_congruent_to_zero().to_bool_vartime());
                }
                assert_eq!(
                    x.weak_reduce::<15>()
                        .is_congruent_to_zero()
                        .to_bool_vartime(),
                    a == BigUint::ZERO
                );
                assert_eq!(value(x.invert()), a.modinv(&m).unwrap_or_default());
            },
        );

        check(share_of(30), below(m.clone()), |a| {
            let x = Single::<M, K>::new(&residue(&a));
            assert_eq!(
                value(chain::invert::<M, _>(x)),
                a.modinv(&m).unwrap_or_default()
            );
            assert_eq!(
                value(Single::new(&residue(&a).const_invert())),
                value(x.invert())
            );
            let (root, exists) = x.sqrt();
            assert_eq!(
                exists.to_bool_vartime(),
                a.modpow(&(&m >> 1), &m) != &m - 1u8
            );
            assert_eq!(value(root.square()) == a, exists.to_bool_vartime());
        });
    }
}

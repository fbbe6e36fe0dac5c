//! This CPU's kernel against the portable one, and both against big integers.

use super::{below, big, check, int, modulus, radix};
use crate::arch::{Job, Kernel, Portable, dispatch};
use crate::bigint::{IntFor, Mask, Modulus, Word};
use crate::point::{Base, Curve, Order};
use core::marker::PhantomData;
use num_bigint::BigUint;
use std::vec::Vec;
use test_support::check_kernel;

for_each_curve!(kernel_meets_its_contracts);

fn kernel_meets_its_contracts<C: Curve>() {
    dispatch(Contracts::<Base<C>>(PhantomData));
    dispatch(Contracts::<Order<C>>(PhantomData));
}

struct Contracts<M>(PhantomData<M>);

impl<M: Modulus> Job for Contracts<M> {
    type Output = ();

    fn run<K: Kernel>(self) {
        scans_find_each_entry::<M, Portable>();
        scans_find_each_entry::<M, K>();

        let (m, r) = (modulus::<M>(), radix::<M>());
        let neg_inverse = &r - m.modinv(&r).unwrap();
        check_kernel(&m, &r, |[a, b, wide, other_wide]| {
            let operand = &wide % (BigUint::from(1u8) << M::OPERAND_BITS);
            // The quotient q < R that makes t + q·m a multiple of R is unique, and so is the result.
            let montgomery = |t: BigUint| (&t * &neg_inverse % &r * &m + t) / &r;
            let expected = [
                &wide + &other_wide,
                (&wide + &r - &other_wide) % &r + &r * u8::from(wide < other_wide),
                (&a + &b) % &m,
                (&a + &m - &b) % &m,
                if a.bit(0) { (&a + &m) / 2u8 } else { &a / 2u8 },
                (&a + &b) % &m,
                montgomery(&a * &b),
                montgomery(&operand * &b),
                montgomery(&b * &operand),
                montgomery(&a * &a),
                montgomery(operand.clone()),
                if wide.bit(0) { a.clone() } else { b.clone() },
            ];
            let operands = [&a, &b, &operand, &wide, &other_wide].map(int);
            assert_eq!(results::<M, Portable>(operands), expected);
            assert_eq!(results::<M, K>(operands), expected);
        });
    }
}

fn results<M: Modulus, K: Kernel>(
    [a, b, operand, wide, other_wide]: [IntFor<M>; 5],
) -> [BigUint; 12] {
    let with_carry = |(words, carry): (IntFor<M>, Word)| big(&words) + radix::<M>() * carry;
    let chain = |chain: fn(&mut [Word], &[Word]) -> Word| {
        let mut words = wide;
        let carry = chain(&mut words, &other_wide);
        with_carry((words, carry))
    };
    let (sum, carry) = a.overflowing_add(&b);
    [
        chain(K::add),
        chain(K::sub),
        big(&K::add_mod::<M>(&a, &b)),
        big(&K::sub_mod::<M>(&a, &b)),
        big(&K::half_mod::<M>(&a)),
        big(&K::reduce_once::<M>(&sum, carry)),
        with_carry(K::mul::<M>(&a, &b)),
        with_carry(K::mul::<M>(&operand, &b)),
        with_carry(K::mul::<M>(&b, &operand)),
        with_carry(K::square::<M>(&a)),
        with_carry(K::from_montgomery::<M>(&operand)),
        big(&K::select(Mask::from_bit(wide[0] & 1), &a, &b)),
    ]
}

fn scans_find_each_entry<M: Modulus, K: Kernel>() {
    let pair = || [below(radix::<M>()), below(radix::<M>())];
    check(3, proptest::collection::vec(pair(), 64), |table| {
        let ints: Vec<_> = table
            .iter()
            .map(|pair| pair.each_ref().map(int::<M::Words>))
            .collect();
        for (position, expected) in (0..).zip([&[BigUint::ZERO; 2]].into_iter().chain(&table)) {
            let found = K::scan(&ints, position, <[_; 2]>::each_ref);
            assert_eq!(found.each_ref().map(big), *expected);
        }
    });
}

#[cfg(target_pointer_width = "64")]
#[test]
fn divsteps_follow_their_definition() {
    use crate::arch::Divsteps;

    struct Steps;

    impl Job for Steps {
        type Output = ();

        fn run<K: Kernel>(self) {
            let word = -(1i64 << 62)..1 << 62;
            check(
                3000,
                (-30i64..30, word.clone(), word, 0..24),
                |(zeta, f, g, zeros)| {
                    let start = Divsteps {
                        zeta,
                        f: f | 1,
                        g: g >> zeros << zeros,
                    };
                    let (mut twice_delta, mut f, mut g) = (-2 * zeta - 1, start.f, start.g);
                    for _ in 0..Divsteps::COUNT {
                        (twice_delta, f, g) = if twice_delta > 0 && g & 1 == 1 {
                            (2 - twice_delta, g, (g - f) / 2)
                        } else {
                            (2 + twice_delta, f, (g + (g & 1) * f) / 2)
                        };
                    }
                    let expected = Divsteps {
                        zeta: (-twice_delta - 1) / 2,
                        f,
                        g,
                    };
                    assert_eq!(
                        [Portable::divsteps(start), K::divsteps(start)],
                        [expected; 2]
                    );
                },
            );
        }
    }
    dispatch(Steps);
}

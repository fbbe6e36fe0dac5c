//! What only some of RustCrypto's three scalar types have, and all of ours do.

use elliptic_curve::ops::ReduceNonZero;

use super::super::our_crate::BlindedScalar;
use super::*;

#[test]
fn right_shifts() {
    const HALF_OF_EIGHT: Scalar = Scalar::from_u64(8).shr_vartime(1);
    assert_eq!(HALF_OF_EIGHT, Scalar::from(4u32));

    check(MANY, (scalars(), 0..700usize), |(a, shift)| {
        let k = scalar(&a);
        let mut assigned = k;
        assigned >>= shift;
        assert_forms!(
            value,
            a >> shift,
            [
                k >> shift,
                &k >> shift,
                assigned,
                k.shr_vartime(shift as u32)
            ]
        );
    });
}

#[test]
fn nonzero_reduction() {
    let expected = |a: &BigUint| a % (order() - 1u32) + 1u32;
    let inputs = |length: usize| {
        prop_oneof![
            integers_of(length),
            integers(8 * length as u64, &[order() - 1u32])
        ]
    };
    check(MANY, inputs(Uint::BYTES), |a| {
        let limbs: Uint = uint(&a);
        assert_forms!(
            value,
            expected(&a),
            [
                Scalar::reduce_nonzero(&limbs),
                *NonZeroScalar::reduce(&limbs)
            ]
        );
    });
    check(MANY, inputs(FIELD_BYTES), |a| {
        let bytes: FieldBytes = array(&a);
        assert_eq!(value(Scalar::reduce_nonzero(&bytes)), expected(&a));
    });
}

#[test]
fn blinded_zero_has_no_inverse() {
    let blinded = BlindedScalar::new_from_rng(Scalar::ZERO, &mut ScriptedRng::new(&[], 0));
    assert!(bool::from(blinded.invert().is_none()));
}

//! NIST P-384, also called secp384r1, with the interface of the `p384` crate.
//!
//! ```
//! use tautochrone::p384::{ProjectivePoint, Scalar};
//!
//! let g = ProjectivePoint::GENERATOR;
//! assert_eq!(g * Scalar::from(3u32), g + g + g);
//! ```

use crate::bigint::{Word, words_for};
use crate::field::{AdditionChain, PrimeSpec, Residue};
use crate::mul::{Comb, Layout};
use crate::point::{Base, Curve};

/// The curve P-384 of NIST SP 800-186, over p = 2³⁸⁴ − 2¹²⁸ − 2⁹⁶ + 2³² − 1.
#[derive(Clone, Copy, Debug, Default, Eq, Hash, Ord, PartialEq, PartialOrd)]
pub struct NistP384;

impl Curve for NistP384 {
    type Words = [Word; words_for(384)];

    const P: PrimeSpec = PrimeSpec {
        hex: "ffffffffffffffffffffffffffffffffffffffffffffffff\
              fffffffffffffffeffffffff0000000000000000ffffffff",
        generator: 19,
        root_of_unity: None,
        // (p − 3)/4 is 255 ones, a zero, 32 ones, 64 zeros and 30 ones.
        chain: AdditionChain::of_runs(&[1, 2, 3, 6, 12, 15, 30, 60, 120, 240, 255]),
    };
    const N: PrimeSpec = PrimeSpec {
        hex: "ffffffffffffffffffffffffffffffffffffffffffffffff\
              c7634d81f4372ddf581a0db248b0a77aecec196accc52973",
        generator: 2,
        root_of_unity: None,
        chain: AdditionChain::of_runs(&[1, 2, 3, 4, 6, 12, 24, 48, 96, 192, 194]),
    };
    const B: Residue<Base<Self>> = Residue::from_hex_vartime(
        "b3312fa7e23ee7e4988e056be3f82d19181d9c6efe814112\
         0314088f5013875ac656398d8a2ed19d2a85c8edd3ec2aef",
    );
    const GENERATOR: [Residue<Base<Self>>; 2] = [
        Residue::from_hex_vartime(
            "aa87ca22be8b05378eb1c71ef320ad746e1d3b628ba79b98\
             59f741e082542a385502f25dbf55296c3a545e3872760ab7",
        ),
        Residue::from_hex_vartime(
            "3617de4a96262c6f5d9e98bf9292dc29f8f41dbd289a147c\
             e9da3113b5f0b8c00a60b1ce1d7e819d7a431d7c90ea0e5f",
        ),
    ];
    const SQRT_THREE: Residue<Base<Self>> = Residue::from_hex_vartime(
        "6a99a5acd4a7edb1c707d7f8be12e81140338e3e14ba563c\
         703c681a319a3f9ce1f90f032bf840f3758e89cb852ceca6",
    );
    const MINUS_Z: Residue<Base<Self>> = Residue::from_u64(12);
    const SQRT_MINUS_Z: Residue<Base<Self>> = Residue::from_hex_vartime(
        "2accb4a656b0249c71f0500e83da2fdd7f98e383d68b5387\
         1f872fcb9ccb80c53c0de1f8a80f7e1914e2ec69f5a626b3",
    );
}

impl Layout for NistP384 {
    const LARGE_COMB: Comb = Comb {
        width: 6,
        passes: 2,
    };
    const FOUR_LANE_COMB: Comb = Comb {
        width: 6,
        passes: 1,
    };
    const EIGHT_LANE_COMB: Comb = Comb {
        width: 6,
        passes: 2,
    };
    const LARGE_NAF_WIDTH: usize = 10;
}

#[cfg(library)]
interface! {
    curve: NistP384,
    module: "p384",
    uint: U384,
    field_bytes: U48,
    oid: "1.3.132.0.34",
    digest: Sha384,
    hash_to_curve: { suite: "P384_XMD:SHA-384", oprf: "P384-SHA384", security: U24, length: U72 },
    names: ["P-384", "p384", "nistp384", "secp384r1"],
    jws_algorithm: "ES384",
    seed: "a335926aa319a27a1d00896a6773a4827acdac73",
    reexports: [bigint::{Odd, U384}, consts::U48],
}

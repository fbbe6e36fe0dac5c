//! NIST P-256, also called secp256r1 and prime256v1, with the interface of the `p256` crate.
//!
//! ```
//! use tautochrone::p256::{ProjectivePoint, Scalar};
//!
//! let g = ProjectivePoint::GENERATOR;
//! assert_eq!(g * Scalar::from(3u32), g + g + g);
//! ```

use crate::bigint::{Word, words_for};
use crate::field::{AdditionChain, PrimeSpec, Residue};
use crate::mul::{Comb, Layout};
use crate::point::{Base, Curve};

/// The curve P-256 of NIST SP 800-186, over p = 2²⁵⁶ − 2²²⁴ + 2¹⁹² + 2⁹⁶ − 1.
#[derive(Clone, Copy, Debug, Default, Eq, Hash, Ord, PartialEq, PartialOrd)]
pub struct NistP256;

impl Curve for NistP256 {
    type Words = [Word; words_for(256)];

    const P: PrimeSpec = PrimeSpec {
        hex: "ffffffff00000001000000000000000000000000ffffffffffffffffffffffff",
        generator: 6,
        root_of_unity: None,
        // (p − 3)/4 is 32 ones, 31 zeros, a one, 96 zeros and 94 ones.
        chain: AdditionChain::of_runs(&[1, 2, 3, 6, 12, 15, 30, 32]),
    };
    const N: PrimeSpec = PrimeSpec {
        hex: "ffffffff00000000ffffffffffffffffbce6faada7179e84f3b9cac2fc632551",
        generator: 7,
        root_of_unity: Some("ffc97f062a770992ba807ace842a3dfc1546cad004378daf0592d7fbb41e6602"),
        chain: AdditionChain::of_runs(&[1, 2, 3, 4, 8, 16, 32]),
    };
    const B: Residue<Base<Self>> = Residue::from_hex_vartime(
        "5ac635d8aa3a93e7b3ebbd55769886bc651d06b0cc53b0f63bce3c3e27d2604b",
    );
    const GENERATOR: [Residue<Base<Self>>; 2] = [
        Residue::from_hex_vartime(
            "6b17d1f2e12c4247f8bce6e563a440f277037d812deb33a0f4a13945d898c296",
        ),
        Residue::from_hex_vartime(
            "4fe342e2fe1a7f9b8ee7eb4a7c0f9e162bce33576b315ececbb6406837bf51f5",
        ),
    ];
    const SQRT_THREE: Residue<Base<Self>> = Residue::from_hex_vartime(
        "6522aed9ea48f2623b8eeae3e213b99da32e74c9421835804d374ce28fcca662",
    );
    const MINUS_Z: Residue<Base<Self>> = Residue::from_u64(10);
    const SQRT_MINUS_Z: Residue<Base<Self>> = Residue::from_hex_vartime(
        "da538e3be1d89b99c978fc675180aab27b8d1ff84c55d5b62ccd3427e433c47f",
    );
}

impl Layout for NistP256 {
    const LARGE_COMB: Comb = Comb {
        width: 6,
        passes: 1,
    };
    const FOUR_LANE_COMB: Comb = Comb {
        width: 6,
        passes: 1,
    };
    // Small enough for the first-level cache. A batch reads each subtable once for eight products.
    const EIGHT_LANE_COMB: Comb = Comb {
        width: 5,
        passes: 2,
    };
    const EIGHT_LANE_BATCH_COMB: Comb = Comb {
        width: 6,
        passes: 1,
    };
    const LARGE_NAF_WIDTH: usize = 10;
}

#[cfg(library)]
interface! {
    curve: NistP256,
    module: "p256",
    uint: U256,
    field_bytes: U32,
    oid: "1.2.840.10045.3.1.7",
    digest: Sha256,
    hash_to_curve: { suite: "P256_XMD:SHA-256", oprf: "P256-SHA256", security: U16, length: U48 },
    names: ["P-256", "p256", "nistp256", "secp256r1", "prime256v1"],
    jws_algorithm: "ES256",
    seed: "c49d360886e704936a6678e1139d26b7819f7e90",
    reexports: [bigint::U256, consts::U32],
}

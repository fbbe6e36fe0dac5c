//! NIST P-521, also called secp521r1, with the interface of the `p521` crate.
//!
//! ```
//! use tautochrone::p521::{ProjectivePoint, Scalar};
//!
//! let g = ProjectivePoint::GENERATOR;
//! assert_eq!(g * Scalar::from(3u32), g + g + g);
//! ```

use crate::bigint::{Word, words_for};
use crate::field::{AdditionChain, PrimeSpec, Residue};
use crate::mul::{Comb, Layout};
use crate::point::{Base, Curve};

/// The curve P-521 of NIST SP 800-186, over p = 2⁵²¹ − 1.
#[derive(Clone, Copy, Debug, Default, Eq, Hash, Ord, PartialEq, PartialOrd)]
pub struct NistP521;

impl Curve for NistP521 {
    type Words = [Word; words_for(521)];

    const P: PrimeSpec = PrimeSpec {
        hex: "00000000000001ffffffffffffffffffffffffffffffffffffffffffffffffffffffffff\
              ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff",
        generator: 3,
        root_of_unity: None,
        // (p − 3)/4 is 519 ones.
        chain: AdditionChain::of_runs(&[1, 2, 4, 8, 16, 32, 64, 128, 129, 258, 259, 518, 519]),
    };
    const N: PrimeSpec = PrimeSpec {
        hex: "00000000000001ffffffffffffffffffffffffffffffffffffffffffffffffffffffffff\
              fffffffa51868783bf2f966b7fcc0148f709a5d03bb5c9b8899c47aebb6fb71e91386409",
        generator: 3,
        root_of_unity: Some(
            "009a0a650d44b28c17f3d708ad2fa8c4fbc7e6000d7c12dafa92fcc5673a305527\
             6d535f79ff391dcdbcd998b7836647d3a72472b3da861ac810a7f9c7b7b63e2205",
        ),
        chain: AdditionChain::of_runs(&[1, 2, 3, 4, 8, 16, 32, 64, 65, 130, 131, 262]),
    };
    const B: Residue<Base<Self>> = Residue::from_hex_vartime(
        "0051953eb9618e1c9a1f929a21a0b68540eea2da725b99b315f3b8b489918ef109\
         e156193951ec7e937b1652c0bd3bb1bf073573df883d2c34f1ef451fd46b503f00",
    );
    const GENERATOR: [Residue<Base<Self>>; 2] = [
        Residue::from_hex_vartime(
            "00c6858e06b70404e9cd9e3ecb662395b4429c648139053fb521f828af606b4d3d\
             baa14b5e77efe75928fe1dc127a2ffa8de3348b3c1856a429bf97e7e31c2e5bd66",
        ),
        Residue::from_hex_vartime(
            "011839296a789a3bc0045c8a5fb42c7d1bd998f54449579b446817afbd17273e66\
             2c97ee72995ef42640c550b9013fad0761353c7086a272c24088be94769fd16650",
        ),
    ];
    const SQRT_THREE: Residue<Base<Self>> = Residue::from_hex_vartime(
        "0064e9248d9de718ab17084cb97d28a98b610c49ab96294d2c6d4e02244e25f95c\
         bf55f40855ad86648ea416233fab0579ab405e87d002691f11ee69bb61683eb673",
    );
    const MINUS_Z: Residue<Base<Self>> = Residue::from_u64(4);
    const SQRT_MINUS_Z: Residue<Base<Self>> = Residue::from_u64(2);
}

impl Layout for NistP521 {
    const LARGE_COMB: Comb = Comb {
        width: 6,
        passes: 4,
    };
    const FOUR_LANE_COMB: Comb = Comb {
        width: 6,
        passes: 2,
    };
    const EIGHT_LANE_COMB: Comb = Comb {
        width: 6,
        passes: 4,
    };
    const LARGE_NAF_WIDTH: usize = 9;
}

#[cfg(library)]
interface! {
    curve: NistP521,
    module: "p521",
    uint: elliptic_curve::bigint::Uint<{ elliptic_curve::bigint::nlimbs(521) }>,
    field_bytes: U66,
    oid: "1.3.132.0.35",
    digest: Sha512,
    hash_to_curve: { suite: "P521_XMD:SHA-512", oprf: "P521-SHA512", security: U32, length: U98 },
    names: ["P-521", "p521", "nistp521", "secp521r1"],
    jws_algorithm: "ES512",
    seed: "d09e8800291cb85396cc6717393284aaa0da64ba",
    reexports: [],
}

//! Every operation that is checked, through the library's public interface.
//!
//! To add one, write a function that draws its inputs from [`Secrets`](crate::Secrets) and returns
//! a [`job`](crate::job), and list it in [`all`]. The result must depend on the secrets.

mod any_curve;
mod batch;
mod keys;
mod points;
mod protocols;
mod scalars;

use crate::Operation;
use events::CURVE_PREFIXES;
use tautochrone::{p256::NistP256, p384::NistP384, p521::NistP521};

macro_rules! on_each_curve {
    ($($module:ident: $($function:ident),*;)*) => {
        vec![$($(
            on_each_curve!($module::$function, p256 NistP256),
            on_each_curve!($module::$function, p384 NistP384),
            on_each_curve!($module::$function, p521 NistP521),
        )*)*]
    };
    ($module:ident::$function:ident, $name:ident $curve:ty) => {
        Operation {
            name: concat!(stringify!($name), "/", stringify!($function)),
            follows_taint: true,
            prepare: $module::$function::<$curve>,
        }
    };
}

pub fn all() -> Vec<Operation> {
    let mut all = on_each_curve! {
        keys: generate_key, generate_scalar, key_bytes, key_equality, export_der, import_der,
            export_pem, import_pem;
        protocols: ecdh, sign, sign_hedged, sign_with_nonce, hash_to_curve, hash_to_scalar;
        scalars: scalar_arithmetic, scalar_comparison, scalar_decoding, scalar_reduction,
            scalar_inversion, chain_inversion, scalar_sqrt;
        points: point_addition, point_comparison, to_affine, point_encoding, mul_generator,
            mul_point, lincomb;
        batch: batch_public_keys, batch_ecdh, batch_sign, batch_inversion;
        any_curve: keys_sign, keys_ecdh;
    };
    // These scan text for punctuation. Memcheck cannot tell that Base64 holds none, and would
    // report each scan.
    let scans = on_each_curve! {
        any_curve: keys_export, keys_load_pem, keys_load_jwk, keys_load_wrapped, keys_load_bare;
    };
    all.extend(scans.into_iter().map(|scan| Operation {
        follows_taint: false,
        ..scan
    }));
    // Otherwise the taint check would skip that curve, and pass.
    let is_listed = |name: &str| CURVE_PREFIXES.iter().any(|curve| name.starts_with(curve));
    assert!(
        all.iter().all(|operation| is_listed(operation.name)),
        "a curve is missing from `events::CURVE_PREFIXES`"
    );
    all
}

//! The places where a value that comes from a secret turns public, each with its reason.
//!
//! Only memcheck is excused at them. Traces run on valid secrets, for which each of these decisions
//! goes the same way, so they must agree there too. They are excused only the listed divisions,
//! whose operands are public.

use crate::binary::Frame;
use crate::matrix::Checker;
use events::Kind::{self, Address, Branch, Division};
use std::fmt;

pub struct Place {
    /// The crate, then the path from its `src`.
    file: &'static str,
    function: &'static str,
    kinds: &'static [Kind],
    reason: &'static str,
}

const fn branch(file: &'static str, function: &'static str, reason: &'static str) -> Place {
    Place {
        file,
        function,
        kinds: &[Branch],
        reason,
    }
}

/// For a decision that the compiler may turn into an index or a length.
const fn index(file: &'static str, function: &'static str, reason: &'static str) -> Place {
    Place {
        file,
        function,
        kinds: &[Branch, Address],
        reason,
    }
}

const fn division(file: &'static str, function: &'static str, reason: &'static str) -> Place {
    Place {
        file,
        function,
        kinds: &[Division],
        reason,
    }
}

const LENGTH: &str = "it divides a length";
const OID: &str = "it divides a byte of an algorithm's identifier";
const ASCII: &str = "whether the Base64 is ASCII, as it always is";
const BASE64: &str = "whether imported text is valid Base64";
const TAG: &str = "the tag of the encoded public key, which gives its length";
const INVERSE: &str = "that a nonzero scalar has an inverse, as it always does";
const SIGNATURE: &str = "r and s are the signature";

#[rustfmt::skip]
const PLACES: &[Place] = &[
    // Key generation.
    branch("tautochrone/group/element_traits.rs", "try_random", "whether a candidate is rejected"),
    // It only calls that, and with LTO the branch can lose its own line.
    branch("tautochrone/group/element_traits.rs", "try_generate_from_rng", "whether a candidate is rejected"),
    branch("crypto-bigint/uint/rand.rs", "random_mod_vartime_core", "whether a candidate is rejected"),
    branch("elliptic-curve/scalar/nonzero.rs", "try_generate_from_rng", "whether a candidate is rejected as zero"),
    branch("elliptic-curve/public_key.rs", "from_affine", "that a public key is not the identity, as it never is"),
    // Import and export.
    branch("elliptic-curve/secret_key.rs", "from_bytes", "whether an imported key is valid"),
    branch("subject/operations/keys.rs", "accepted", "whether an imported key is valid"),
    branch("elliptic-curve/secret_key.rs", "try_from", "whether the public key in a key file matches"),
    index("sec1/point.rs", "from_u8", TAG),
    index("sec1/point.rs", "message_len", TAG),
    index("elliptic-curve/secret_key/pkcs8.rs", "to_pkcs8_der", TAG),
    index("sec1/point.rs", "eq", "it compares public keys"),
    branch("base64ct/encoding.rs", "decode", BASE64),
    branch("base64ct/encoding.rs", "validate_last_block", BASE64),
    index("base64ct/encoder.rs", "finish_with_remaining", ASCII),
    branch("pem-rfc7468/encoder.rs", "encode", ASCII),
    index("pem-rfc7468/encoder.rs", "encode_string", ASCII),
    branch("der/tag.rs", "number", "no secret: on s390x, memcheck sees a tag's padding in a comparison"),
    branch("pkcs8/version.rs", "try_from", "no secret: on s390x, the version's padding likewise"),
    // Signing.
    branch("rfc6979/lib.rs", "fill_next_k", "whether a nonce is rejected"),
    branch("ecdsa/hazmat.rs", "sign_prehashed_rfc6979", "whether a nonce is rejected"),
    branch("elliptic-curve/scalar/nonzero.rs", "invert", INVERSE),
    // The same code, so the compiler may merge the two under this name.
    branch("elliptic-curve/scalar/nonzero.rs", "invert_vartime", INVERSE),
    branch("elliptic-curve/scalar/value.rs", "from_slice", SIGNATURE),
    // That same branch, which debug information can credit to the call before it.
    branch("elliptic-curve/scalar/value.rs", "new", SIGNATURE),
    branch("ecdsa/lib.rs", "from_scalars", SIGNATURE),
    branch("ecdsa/hazmat.rs", "sign_prehashed", "it compares r with the x that r came from"),
    // Divisions that remain where the compiler optimises for size.
    division("base64ct/decoder.rs", "decode", LENGTH),
    division("base64ct/encoder.rs", "encode", LENGTH),
    division("base64ct/encoding.rs", "encoded_len_inner", LENGTH),
    division("base64ct/encoding.rs", "last_block_start", LENGTH),
    division("pem-rfc7468/encoder.rs", "base64_len_wrapped", LENGTH),
    division("const-oid/arcs.rs", "try_from", OID),
    division("const-oid/arcs.rs", "first_arc", OID),
    division("const-oid/arcs.rs", "second_arc", OID),
];

/// The standard library's iterators over slices and vectors, which compute only with lengths.
const SLICE_ITERATORS: Place = division("core/slice/iter.rs", "any function", LENGTH);

/// The listed place, if any, at which a finding was made. `frames` begins with the innermost.
pub fn place(checker: Checker, kind: Kind, frames: &[Frame]) -> Option<&'static Place> {
    if kind == Division && divides_a_slice(frames) {
        return Some(&SLICE_ITERATORS);
    }
    let frame = frames.iter().find(|frame| !acts_for_its_caller(frame))?;
    PLACES.iter().find(|place| {
        (checker == Checker::Taint || kind == Division)
            && place.kinds.contains(&kind)
            && frame.function == place.function
            && is_in(frame, place.file)
    })
}

/// Whether the innermost frames are an iterator's own arithmetic, and no closure of its caller's.
fn divides_a_slice(frames: &[Frame]) -> bool {
    let in_std = |frame: &Frame, path| frame.file.contains(&format!("library/{path}"));
    let mut callers = frames
        .iter()
        .skip_while(|frame| in_std(frame, "core/src/num/") || in_std(frame, "core/src/ptr/"));
    callers.next().is_some_and(|frame| {
        in_std(frame, "core/src/slice/iter")
            || (in_std(frame, "core/src/slice/mod.rs") && frame.function.starts_with("as_chunks"))
            || in_std(frame, "alloc/src/vec/into_iter")
    })
}

/// Whether the frame is the standard library's, or a conversion or comparison that is openly
/// variable-time. A branch there is the caller's decision.
fn acts_for_its_caller(frame: &Frame) -> bool {
    let is = |file, functions: &[&str]| is_in(frame, file) && functions.contains(&&*frame.function);
    ["library/core/src/", "library/alloc/src/"]
        .iter()
        .any(|folder| frame.file.contains(folder))
        // A standard library that was built from source has symbols alone.
        || (frame.file.is_empty() && frame.function.starts_with("core::"))
        || is("subtle/lib.rs", &["from", "into_option", "unwrap"])
        || is("tautochrone/arch/word.rs", &["opaque"])
        || is("tautochrone/bigint/mask.rs", &["from_bit", "to_bool_vartime"])
        || is("ctutils/choice.rs", &["from", "to_bool", "to_u8"])
        || is("hybrid-array/lib.rs", &["eq"])
        || (frame.file.is_empty()
            && ["memcmp", "bcmp"]
                .iter()
                .any(|f| frame.function.contains(f)))
}

fn is_in(frame: &Frame, file: &str) -> bool {
    let (name, path) = file.split_once('/').expect("a crate and a path");
    let Some((folder, found)) = frame.file.rsplit_once("/src/") else {
        return false;
    };
    // A dependency's folder is its name and version. The library's own can be called anything.
    let folder = folder.rsplit('/').next().unwrap_or_default();
    let is_crate =
        folder.trim_end_matches(|c: char| c.is_ascii_digit() || c == '.') == format!("{name}-");
    found == path && (is_crate || folder == name || name == "tautochrone")
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} in {}: {}", self.function, self.file, self.reason)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn frame(function: &str, file: &str) -> Frame {
        Frame {
            function: function.into(),
            file: file.into(),
            line: 1,
        }
    }

    fn listed() -> Frame {
        frame("from_scalars", "/registry/src/ecdsa-0.17.1/src/lib.rs")
    }

    #[test]
    fn a_place_excuses_only_memcheck_and_only_its_kinds() {
        assert!(place(Checker::Taint, Branch, &[listed()]).is_some());
        assert!(place(Checker::Taint, Address, &[listed()]).is_none());
        assert!(place(Checker::Trace, Branch, &[listed()]).is_none());
    }

    #[test]
    fn a_place_does_not_excuse_what_it_calls() {
        let under =
            |function, file| place(Checker::Taint, Branch, &[frame(function, file), listed()]);
        assert!(under("into_option", "/subtle-2.6.1/src/lib.rs").is_some());
        assert!(under("core::str::converts::from_utf8", "").is_some());
        assert!(under("tautochrone::arch::portable::add", "").is_none());
        assert!(under("conditional_select", "/subtle-2.6.1/src/lib.rs").is_none());
        assert!(under("add", "/checkout/src/bigint/int.rs").is_none());
        assert!(under("from_scalars", "/ecdsa-fork-0.1.0/src/lib.rs").is_none());
    }
}

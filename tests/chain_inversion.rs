//! Inversion by addition chain, on the project's vectors. `tautochrone vectors` covers divsteps.

use serde_json::Value;
use tautochrone::elliptic_curve::subtle::CtOption;
use tautochrone::{FieldElement, NistCurve, Scalar};

fn check<C: NistCurve>(file: &str) {
    let file: Value = serde_json::from_str(file).unwrap();
    let cases = file["cases"].as_array().unwrap();
    assert!(cases.iter().any(|case| case["inverse"].is_null()));
    for case in cases {
        let bytes = |name| case[name].as_str().map(|text| hex::decode(text).unwrap());
        let a = bytes("a").unwrap();

        let scalar = Scalar::<C>::from_slice(&a).unwrap();
        let inverse = scalar.invert_by_chain().into_option();
        let inverse = inverse.map(|inverse| inverse.to_bytes().to_vec());
        assert_eq!(inverse, bytes("inverse"), "case {}", case["id"]);

        // The file has no inverses mod p, so there the product and divsteps are the judges.
        let element = FieldElement::<C>::from_slice(&a).unwrap();
        for x in [element, -element] {
            let inverses = [x.invert_by_chain(), x.invert()].map(CtOption::into_option);
            assert_eq!(inverses[0], inverses[1], "case {}", case["id"]);
            let one = inverse.is_some().then_some(FieldElement::<C>::ONE);
            assert_eq!(inverses[0].map(|y| x * y), one, "case {}", case["id"]);
        }
    }
}

#[test]
fn p256() {
    check::<tautochrone::p256::NistP256>(include_str!("../vectors/p256-scalar.json"));
}

#[test]
fn p384() {
    check::<tautochrone::p384::NistP384>(include_str!("../vectors/p384-scalar.json"));
}

#[test]
fn p521() {
    check::<tautochrone::p521::NistP521>(include_str!("../vectors/p521-scalar.json"));
}

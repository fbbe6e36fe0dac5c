//! Fills the `vector_files` target's corpus with a small file in each format and shape.

use cli_test_support::{samples, shapes};
use serde_json::Value;
use std::{error::Error, fs, path::Path};

fn main() -> Result<(), Box<dyn Error>> {
    let fuzz = Path::new(env!("CARGO_MANIFEST_DIR"));
    let corpus = fuzz.join("corpus/vector_files");
    fs::create_dir_all(&corpus)?;

    for (index, sample) in samples::all().iter().enumerate() {
        fs::write(corpus.join(format!("sample-{index}")), &sample.text)?;
    }
    for (index, text) in other_shapes().iter().enumerate() {
        fs::write(corpus.join(format!("shape-{index}")), text)?;
    }
    for entry in fs::read_dir(fuzz.join("../vectors"))? {
        let entry = entry?;
        let mut file: Value = serde_json::from_slice(&fs::read(entry.path())?)?;
        file["cases"].as_array_mut().ok_or("no cases")?.truncate(1);
        fs::write(corpus.join(entry.file_name()), file.to_string())?;
    }
    Ok(())
}

/// The byte 1C starts another file.
fn other_shapes() -> Vec<String> {
    let mut seeds = shapes::requests();
    seeds.push(shapes::key_derivation());
    seeds.push(format!("// a comment\n{}", samples::text("keyVer")));
    seeds.push(samples::text("SigVer").replace(",SHA-256", ""));
    seeds.push(samples::text("KASValidity").replace("P (0 - Correct", "F (8 - Z changed"));
    let fault = r#"false, "testCaseDisposition": "FailAssuranceIutStaticPublicKey""#;
    seeds.push(samples::text("KAS-ECC").replace("true", fault));
    for name in shapes::ACVP {
        let [prompt, expected] = shapes::halves(name, 0);
        seeds.push(format!("{prompt}\x1c{expected}"));
        seeds.push(format!(
            "{prompt}\x1c{expected}\x1c{}",
            shapes::set(name, 0)
        ));
    }
    let [questions, answers] = shapes::halves("keyVer", 1);
    let [other_questions, other_answers] = shapes::foreign_halves(2);
    let requests = shapes::sessions([&questions, &other_questions]);
    let responses = shapes::sessions([&answers, &other_answers]);
    for (request, response) in requests.iter().zip(responses) {
        seeds.push(format!("{request}\x1c{response}"));
    }
    seeds
}

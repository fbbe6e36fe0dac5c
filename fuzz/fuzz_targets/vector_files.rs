//! The readers of vector files never panic, report each file once, and never take a file for one
//! that has no cases. The byte 1C divides the input into files, two to a folder, to reach pairing.

#![no_main]

use std::path::PathBuf;
use tautochrone_cli::vectors::Batch;

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let files: Vec<_> = input.splitn(8, |&byte| byte == 0x1c).collect();
    let (mut batch, mut results) = (Batch::default(), Vec::new());
    for (index, file) in files.iter().enumerate() {
        let path = PathBuf::from(format!("{}/{index}", index / 2));
        results.extend(batch.add(&path, file));
    }
    results.extend(batch.finish().into_iter().map(|(_, result)| result));
    assert_eq!(results.len(), files.len());
    for result in results {
        match result {
            Ok(cases) => assert!(!cases.is_empty()),
            Err(error) => assert!(!error.to_string().is_empty()),
        }
    }
});

//! The readers of vector files never panic, and never take a file for one that has no cases.

#![no_main]

use tautochrone_cli::vectors;

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    match vectors::cases(file) {
        Ok(cases) => assert!(!cases.is_empty()),
        Err(error) => assert!(!error.to_string().is_empty()),
    }
});

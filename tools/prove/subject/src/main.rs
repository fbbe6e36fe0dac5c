//! The program whose machine code is proved: each kernel routine as a function of its own.
//!
//! With no argument, it lists the routines of this CPU's kernel and of the portable one. With
//! `call`, it makes the calls that its input describes.

mod routines;

use routines::{Entry, Operand};
use std::collections::HashMap;
use std::io::{self, Read, Write};
use tautochrone::internals::{Job, Kernel, Portable, dispatch};
use tautochrone::{Backend, backend};

struct List;

impl Job for List {
    type Output = Vec<Entry>;

    fn run<K: Kernel>(self) -> Vec<Entry> {
        routines::all::<K>()
    }
}

fn main() -> io::Result<()> {
    let kernels = [
        (backend(), dispatch(List)),
        (Backend::Portable, List.run::<Portable>()),
    ];
    if std::env::args().nth(1).as_deref() == Some("call") {
        let entries = kernels.iter().flat_map(|(_, entries)| entries);
        return call(&entries.map(|entry| (entry.address(), entry)).collect());
    }
    for (backend, entries) in kernels {
        for entry in entries {
            println!("{backend:?} {} {}", entry.description, entry.address());
        }
    }
    Ok(())
}

/// For each routine's address and two operands that it reads, writes a result. Each of the four is
/// a little-endian `Operand`.
fn call(entries: &HashMap<usize, &Entry>) -> io::Result<()> {
    let mut input = Vec::new();
    io::stdin().read_to_end(&mut input)?;
    let words: Vec<u64> = (input.as_chunks().0.iter())
        .map(|bytes| u64::from_le_bytes(*bytes))
        .collect();
    let mut output = Vec::new();
    for [address, a, b] in words.as_chunks().0.as_chunks::<3>().0 {
        let entry = entries.get(&(address[0] as usize));
        let routine = entry.ok_or(io::ErrorKind::NotFound)?.routine;
        let mut result = Operand::default();
        routine(&mut result, a, b);
        output.extend(result.iter().flat_map(|word| word.to_le_bytes()));
    }
    io::stdout().write_all(&output)
}

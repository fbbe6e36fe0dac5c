//! Chooses the back ends to build, and computes the generators' tables with the library's own
//! portable arithmetic. Also adapts the manual for rustdoc.

#![allow(
    dead_code,
    unused_imports,
    reason = "the tables need only part of the library"
)]

extern crate alloc;

/// A curve's public items have no place here.
macro_rules! interface {
    ($($_:tt)*) => {};
}

#[macro_use]
#[path = "src/arch/mod.rs"]
mod arch;
#[path = "src/field/mod.rs"]
mod field;
#[path = "build/manual.rs"]
mod manual;
#[path = "src/mul"]
mod mul {
    mod layout;
    pub mod tables;
    pub use layout::*;
}
#[path = "src/curves/p256.rs"]
mod p256;
#[path = "src/curves/p384.rs"]
mod p384;
#[path = "src/curves/p521.rs"]
mod p521;
#[path = "src/point/mod.rs"]
mod point;
#[path = "build/target.rs"]
mod target;

use arch::{Modulus, vector52};
use field::lanes::{eight::limbs_for, four::vectors_for};
use field::{Field, Residue, Single};
use mul::{Layout, tables};
use point::{Affine, Base, Coordinate};
use std::{env, error::Error, fs, path::Path};
use target::Target;

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rerun-if-env-changed=TAUTOCHRONE_BACKEND");
    let variable = |name: &str| {
        let value = env::var_os(name)?;
        Some(value.to_string_lossy().into_owned())
    };
    let target = match Target::new(variable) {
        Ok(target) => target,
        Err(message) => {
            println!("cargo::error={message}");
            return Ok(());
        }
    };
    for cfg in &target.cfgs {
        println!("cargo::rustc-cfg={cfg}");
    }
    let out_dir = env::var_os("OUT_DIR").ok_or("Cargo did not set OUT_DIR")?;
    manual::write(Path::new(&out_dir))?;
    macro_rules! write_tables {
        ($($module:ident $curve:ident),*) => {$(
            fs::write(
                Path::new(&out_dir).join(concat!(stringify!($module), ".rs")),
                tables::<
                    $module::$curve,
                    { vectors_for::<Base<$module::$curve>>() },
                    { limbs_for::<Base<$module::$curve>>() },
                >(&target),
            )?;
        )*};
    }
    write_tables!(p256 NistP256, p384 NistP384, p521 NistP521);
    Ok(())
}

type Entry<C> = Affine<Coordinate<C>>;

/// The source of a curve's `impl Tables`.
fn tables<C: Layout, const H: usize, const L: usize>(target: &Target) -> String {
    let [x, y] = C::GENERATOR.map(|coordinate| Coordinate::<C>::new(&coordinate));
    let generator = Affine { x, y }.with_z(Single::one());
    let comb = tables::comb::<C, _>(&generator, C::COMB, C::COMB.rows::<C>());
    let odd_multiples = tables::multiples::<C, _>(&generator, true, 1 << (C::NAF_WIDTH - 2));
    // The library's tests run the lane code on a model, whatever the target; the linker drops a
    // table that nothing reads.
    let large = cfg!(feature = "precomputed-tables");
    let (four, four_odd) = match large {
        true => (
            tables::four_lane_comb::<C, _, H>(&generator, C::FOUR_LANE_COMB),
            tables::four_lane_odd_multiples::<C, _, H>(&generator),
        ),
        false => Default::default(),
    };
    let eight_lane_comb = |shape, rows| match large {
        true => tables::eight_lane_comb::<C, _, L>(&generator, shape, rows),
        false => Vec::new(),
    };
    let (shape, batch_shape) = (C::EIGHT_LANE_COMB, C::EIGHT_LANE_BATCH_COMB);
    let eight = eight_lane_comb(shape, shape.padded_rows::<C>(vector52::LANES));
    let batch =
        (batch_shape != shape).then(|| eight_lane_comb(batch_shape, batch_shape.rows::<C>()));

    let entry_bytes = 2 * Base::<C>::BITS.next_multiple_of(target.word_bits) / 8;
    let bytes = (comb.len() + odd_multiples.len()) * entry_bytes
        + size_of_val(&*four)
        + size_of_val(&*four_odd)
        + size_of_val(&*eight)
        + batch.as_deref().map_or(0, size_of_val);
    let limit = if large { 512_000 } else { 4_000 };
    assert!(
        bytes <= limit,
        "the tables take {bytes} bytes; the limit is {limit}"
    );

    // The target's Montgomery radix, which depends on its words.
    let radix = Single::new(&Residue::power_of_two(entry_bytes / 2 * 8));
    let words = |value: Coordinate<C>| -> Vec<u64> {
        let (plain, starts) = (
            (value * radix).to_plain(),
            (0..Base::<C>::BITS).step_by(target.word_bits),
        );
        starts
            .map(|start| plain.limbs().bits(start, target.word_bits))
            .collect()
    };
    let entries = |name: &str, entries: &[Entry<C>]| {
        let items = entries
            .iter()
            .map(|p| format!("entry::<C>({:?}, {:?}),\n", words(p.x), words(p.y)));
        table(
            name,
            "crate::point::Affine<crate::point::Coordinate<C>>",
            items.collect(),
        )
    };
    macro_rules! vectors {
        ($name:literal, $module:ident, $vectors:expr) => {{
            let item_type = concat!("crate::arch::", stringify!($module), "::Stored");
            let items = $vectors
                .iter()
                .map(|v| format!("{item_type}({:?}),\n", v.0));
            table($name, item_type, items.collect())
        }};
    }
    [
        "impl Tables for C {\n",
        &entries("COMB_TABLE", &comb),
        &entries("ODD_MULTIPLES", &odd_multiples),
        &vectors!("FOUR_LANE_TABLE", vector32, four),
        &vectors!("FOUR_LANE_ODD_MULTIPLES", vector32, four_odd),
        &vectors!("EIGHT_LANE_TABLE", vector52, eight),
        &batch.map_or_else(String::new, |batch| {
            vectors!("EIGHT_LANE_BATCH_TABLE", vector52, batch)
        }),
        "}\n",
    ]
    .concat()
}

/// A constant slice over a `static`, so that a program holds one copy.
fn table(name: &str, item_type: &str, items: Vec<String>) -> String {
    let (length, items) = (items.len(), items.concat());
    format!(
        "const {name}: &'static [{item_type}] = {{
            static {name}: Aligned<[{item_type}; {length}]> = Aligned([\n{items}]);
            &{name}.0
        }};\n"
    )
}

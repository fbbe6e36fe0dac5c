//! Computes the generators' tables, in the target's words, and writes them as Rust source.

use super::target::Target;
use crate::arch::vector52;
use crate::bigint::Modulus;
use crate::field::lanes::{eight::limbs_for, four::vectors_for};
use crate::field::{Field, Residue, Single};
use crate::mul::{Layout, tables};
use crate::point::{Affine, Base, Coordinate};
use std::{fs, io, path::Path};

/// Writes a file for each curve, named after its module.
pub fn write(out_dir: &Path, target: &Target) -> io::Result<()> {
    macro_rules! write_each {
        ([$($module:ident $curve:ident $variant:ident,)*]) => {$({
            type C = crate::curves::$module::$curve;
            let source = source::<C, { vectors_for::<Base<C>>() }, { limbs_for::<Base<C>>() }>(target);
            fs::write(out_dir.join(concat!(stringify!($module), ".rs")), source)?;
        })*};
    }
    with_curves!(write_each);
    Ok(())
}

type Entry<C> = Affine<Coordinate<C>>;

/// The source of a curve's `impl Tables`.
fn source<C: Layout, const H: usize, const L: usize>(target: &Target) -> String {
    let [x, y] = C::GENERATOR.map(|coordinate| Coordinate::<C>::new(&coordinate));
    let generator = Affine { x, y }.with_z(Single::one());
    let comb = tables::comb::<C, _>(&generator, C::COMB, C::COMB.subtables::<C>());
    let odd_multiples = tables::multiples::<C, _>(&generator, true, 1 << (C::NAF_WIDTH - 2));
    // The library's tests run the lane code on a model, whatever the target; the linker drops a
    // table that nothing reads.
    let large = cfg!(feature = "precomputed-tables");
    let (four, four_odd) = match large {
        true => (
            tables::four_lane_comb::<C, _, H>(&generator),
            tables::four_lane_odd_multiples::<C, _, H>(&generator),
        ),
        false => Default::default(),
    };
    let eight_lane_comb = |shape, subtables| match large {
        true => tables::eight_lane_comb::<C, _, L>(&generator, shape, subtables),
        false => Vec::new(),
    };
    let (shape, batch_shape) = (C::EIGHT_LANE_COMB, C::EIGHT_LANE_BATCH_COMB);
    let eight = eight_lane_comb(shape, shape.padded_subtables::<C>(vector52::LANES));
    let batch =
        (batch_shape != shape).then(|| eight_lane_comb(batch_shape, batch_shape.subtables::<C>()));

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
            .map(|start| plain.as_int().bits(start, target.word_bits))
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

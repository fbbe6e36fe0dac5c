//! Every entry of the generator's tables for lanes.

use crate::field::Residue;
use crate::field::lanes::{eight, four};
use crate::mul::fixed_base::Tables;
use crate::mul::layout::{BLOCK_ENTRIES, Block, ODD_DIGIT_WIDTH, four_lane_position};
use crate::point::{Affine, Base, Curve, Point};
use crate::tests::mul::{generator, walk};

for_each_curve!(eight: eight_lane_combs);
for_each_curve!(four: four_lane_comb, four_lane_odd_multiples);

fn coordinates<C: Curve>(point: Point<C>) -> [Residue<Base<C>>; 2] {
    let Affine { x, y } = point.xy().scale(&point.z.invert());
    [x.to_residue(), y.to_residue()]
}

fn eight_lane_combs<C: Tables, const L: usize>() {
    for (comb, table) in [
        (C::EIGHT_LANE_COMB, C::EIGHT_LANE_TABLE),
        (C::EIGHT_LANE_BATCH_COMB, C::EIGHT_LANE_BATCH_TABLE),
    ] {
        let blocks: &[Block<L>] = table.as_chunks().0.as_chunks().0.as_chunks().0;
        walk::<C>(comb, |subtable, entry, point| {
            let block = blocks[(subtable * comb.entries_per_subtable() + entry) / BLOCK_ENTRIES];
            let found = block.map(|limbs| limbs.map(|half| half[entry / 8 % 2].0[entry % 8]));
            assert_eq!(
                found,
                coordinates(point).map(|it| eight::to_lane_limbs::<_, L>(&it))
            );
        });
    }
}

fn four_lane_comb<C: Tables, const H: usize>() {
    let elements = C::FOUR_LANE_TABLE.as_chunks::<H>().0;
    walk::<C>(C::FOUR_LANE_COMB, |subtable, entry, point| {
        let found = [0, 1].map(|coordinate| {
            let (first, half) = four_lane_position::<C>(subtable, coordinate);
            elements[first + entry / 2].map(|vector| vector.0[2 * half + entry % 2])
        });
        assert_eq!(
            found,
            coordinates(point).map(|it| four::to_lane_limbs::<_, H>(&it))
        );
    });
}

fn four_lane_odd_multiples<C: Tables, const H: usize>() {
    let (mut point, step) = (generator::<C>(), generator::<C>().double(1));
    let pairs = C::FOUR_LANE_ODD_MULTIPLES.as_chunks::<H>().0;
    for entry in 0..1 << (ODD_DIGIT_WIDTH - 1) {
        let found = [0, 2].map(|lane| pairs[entry / 2].map(|vector| vector.0[lane + entry % 2]));
        assert_eq!(
            found,
            coordinates(point).map(|it| four::to_lane_limbs::<_, H>(&it))
        );
        point = point.add::<false>(&step);
    }
}

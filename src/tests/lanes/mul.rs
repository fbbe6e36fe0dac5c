//! The multiplication routines in lanes, against plain double-and-add.

use crate::arch::{Kernel, Vector32, Vector52};
use crate::field::{Lanes4, Lanes8};
use crate::mul::fixed_base::Tables;
use crate::mul::{MAX_PACKED_TERMS, straus};
use crate::ops::single::{InLanes, Multiply};
use crate::ops::strategy::Strategy;
use crate::point::Base;
use crate::point::packed::{Packed4, Packed8};
use crate::tests::mul::{check_products, check_sums, sums};

on_model_and_unit!(eight: eight_lanes);
on_model_and_unit!(four: four_lanes);

fn eight_lanes<C: Tables, K: Kernel, V: Vector52, const L: usize>() {
    check_lanes::<C, K, Lanes8<Base<C>, V, L>>();
    check_sums::<C, 2>(sums::<C, K, Packed8<C, V, L>>);
}

fn four_lanes<C: Tables, K: Kernel, V: Vector32, const H: usize>() {
    check_lanes::<C, K, Lanes4<Base<C>, V, H>>();
    // These formulas add equal points only in variable time.
    check_sums::<C, 1>(|terms| {
        [V::outlined(
            #[inline(always)]
            || straus::sum_vartime::<C, K, Packed4<C, V, H>, MAX_PACKED_TERMS>(terms),
        )]
    });
}

fn check_lanes<C: Tables, K: Kernel, F: Strategy<C>>() {
    check_products::<C>(
        InLanes::<K, F>::mul_generator::<false>,
        InLanes::<K, F>::mul,
        InLanes::<K, F>::add_generator_multiple_vartime,
    );
    #[cfg(all(feature = "alloc", feature = "precomputed-tables"))]
    check_batches::<C, K, F>();
}

/// Checks a multiplication in each lane, and a prepared point's table.
#[cfg(all(feature = "alloc", feature = "precomputed-tables"))]
fn check_batches<C: Tables, K: Kernel, F: Strategy<C>>() {
    use crate::mul::fixed_base;
    use crate::mul::per_lane::{self, Digits};
    use crate::point::Order;
    use crate::tests::mul::{assert_same, multiple, multiplier};
    use crate::tests::{below, check, modulus, share_of};
    use proptest::collection::vec;
    use std::vec::Vec;

    let n = modulus::<Order<C>>();
    let each = |bound| vec(below(bound), F::LANES);
    let inputs = (each(n.clone()), each(&n - 1u8), 0..F::LANES);
    check(share_of(3), inputs, |(mut scalars, mut logs, special)| {
        // In one lane the key is the generator, and the digits of the two scalars meet.
        (scalars[special], logs[special]) = (1u8.into(), 0u8.into());
        let logs: Vec<_> = logs.iter().map(|log| log + 1u8).collect();
        let points: Vec<_> = logs.iter().map(multiple::<C>).collect();
        let multipliers = || scalars.iter().map(multiplier::<C>);
        let tables = per_lane::tables::<C, K, F>(&points.repeat(2));
        let digits = [(); 2].map(|()| Digits::new::<C>(multipliers()));
        let [fixed, variable, twice, twice_vartime, both] = [
            per_lane::mul_generator::<C, F>(multipliers()),
            per_lane::sum::<C, F, true>(&tables[..1], &digits),
            // The second group meets equal points at once.
            per_lane::sum::<C, F, false>(&tables, &digits),
            per_lane::sum_vartime::<C, F>(&tables, &digits),
            F::add_generator_multiples_vartime(multipliers(), &tables[0], &digits[0]),
        ]
        .map(|points| per_lane::to_points::<C, F>(&points).collect::<Vec<_>>());
        for (lane, k) in scalars.iter().enumerate() {
            assert_same::<C>(fixed[lane], multiple::<C>(k));
            assert_same::<C>(variable[lane], multiple::<C>(&(k * &logs[lane] % &n)));
            assert_same::<C>(twice[lane], variable[lane].double(1));
            assert_same::<C>(twice_vartime[lane], twice[lane]);
            assert_same::<C>(both[lane], fixed[lane].add::<false>(&variable[lane]));
        }

        let table = F::table::<K>(&points[0].on());
        let sum = F::sum_lanes::<K>(&[
            &fixed_base::partial_sums::<C, F, true>(F::TABLE, &multiplier::<C>(&scalars[1])),
            &fixed_base::partial_sums::<C, F, true>(&table, &multiplier::<C>(&scalars[0])),
        ]);
        assert_same::<C>(sum, fixed[1].add::<false>(&variable[0]));
    });
}

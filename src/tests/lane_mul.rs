//! The multiplication routines in lanes, against plain double-and-add.

use super::lanes::on_each_vector_type;
use super::mul::{assert_same, check_products, check_sums, sums};
#[cfg(all(feature = "alloc", feature = "precomputed-tables"))]
use super::{below, check, modulus, mul::multiple, mul::multiplier, share_of};
use crate::arch::{Kernel, Vector};
use crate::mul::fixed_base::{self, Tables};
use crate::mul::{variable_base, vartime};
use crate::point::Order;
use crate::point::packed::Packed;

for_each_curve!(lanes_multiply_rightly);

fn lanes_multiply_rightly<C: Tables, const L: usize>() {
    fn routines<C: Tables, K: Kernel, V: Vector, const L: usize>() {
        check_products::<C>(
            fixed_base::mul_in_lanes::<C, K, V, L>,
            variable_base::mul::<C, K, Packed<C, V, L>>,
            vartime::add_generator_multiple_in_lanes_vartime::<C, K, V, L>,
        );
        check_sums::<C>(sums::<C, K, Packed<C, V, L>>);
        #[cfg(all(feature = "alloc", feature = "precomputed-tables"))]
        check_batches::<C, K, V, L>();
    }
    on_each_vector_type!(routines);
}

/// Checks eight multiplications abreast, and a prepared point's table.
#[cfg(all(feature = "alloc", feature = "precomputed-tables"))]
fn check_batches<C: Tables, K: Kernel, V: Vector, const L: usize>() {
    use crate::mul::abreast::{self, Digits};
    use proptest::array::uniform8;

    let n = modulus::<Order<C>>();
    let inputs = (uniform8(below(n.clone())), uniform8(below(&n - 1u8)));
    check(share_of(3), inputs, |(scalars, logs)| {
        let logs = logs.map(|log| log + 1u8);
        let points = logs.each_ref().map(multiple::<C>);
        let multipliers = || scalars.iter().map(multiplier::<C>);
        let fixed =
            abreast::to_points::<C, V, L>(&abreast::mul_generator::<C, V, L>(multipliers()));
        let rows = abreast::rows::<C, K, V, L>(&[points; 2]);
        let digits = [(); 2].map(|()| Digits::new::<C>(multipliers()));
        let variable =
            abreast::to_points::<C, V, L>(&abreast::sum::<C, V, L, true>(&rows[..1], &digits));
        // The second group meets equal points at once.
        let twice = abreast::to_points::<C, V, L>(&abreast::sum::<C, V, L, false>(&rows, &digits));
        for (lane, k) in scalars.iter().enumerate() {
            assert_same::<C>(fixed[lane], multiple::<C>(k));
            assert_same::<C>(twice[lane], variable[lane].double(1));
            assert_same::<C>(variable[lane], multiple::<C>(&(k * &logs[lane] % &n)));
        }

        let (comb, rows) = (C::LANE_COMB, C::LANE_COMB.padded_rows::<C>());
        let table = crate::mul::tables::lane_comb::<C, K, L>(&points[0].on(), comb, rows);
        let sum = fixed_base::join::<C, V, L>(&[
            &fixed_base::shares(C::LANE_TABLE, &multiplier::<C>(&scalars[1])),
            &fixed_base::shares(&table, &multiplier::<C>(&scalars[0])),
        ]);
        assert_same::<C>(sum.to_point(), fixed[1].add::<false>(&variable[0]));
    });
}

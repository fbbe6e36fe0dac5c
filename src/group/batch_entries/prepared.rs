//! Making and using a point's own table.

use super::Prepared;
use crate::arch::{Kernel, Vector};
use crate::group::{NistCurve, ProjectivePoint, Scalar};
use crate::mul::fixed_base::{self, Tables};
use crate::mul::tables;
use crate::point::Point;

pub fn prepare<C: Tables, K: Kernel>(point: &ProjectivePoint<C>) -> Prepared<C> {
    Prepared::Words(tables::comb::<C, K>(
        &point.0.on(),
        C::COMB,
        C::COMB.rows::<C>(),
    ))
}

pub fn prepare_lanes<C: Tables, K: Kernel, const L: usize>(
    point: &ProjectivePoint<C>,
) -> Prepared<C> {
    if C::LANE_TABLE.is_empty() {
        return prepare::<C, K>(point);
    }
    let rows = C::LANE_COMB.padded_rows::<C>();
    Prepared::Lanes(tables::lane_comb::<C, K, L>(
        &point.0.on(),
        C::LANE_COMB,
        rows,
    ))
}

pub fn add_prepared_multiple_vartime<C: NistCurve + Tables, K: Kernel>(
    g: &Scalar<C>,
    k: &Scalar<C>,
    point: &Prepared<C>,
) -> Point<C> {
    let Prepared::Words(table) = point else {
        unreachable!("a process keeps its back end");
    };
    C::add(
        &fixed_base::mul_vartime::<C, K>(C::COMB_TABLE, &g.to_plain()),
        &fixed_base::mul_vartime::<C, K>(table, &k.to_plain()),
    )
}

pub fn add_prepared_multiple_in_lanes_vartime<
    C: NistCurve + Tables,
    K: Kernel,
    V: Vector,
    const L: usize,
>(
    g: &Scalar<C>,
    k: &Scalar<C>,
    point: &Prepared<C>,
) -> Point<C> {
    let Prepared::Lanes(table) = point else {
        return add_prepared_multiple_vartime::<C, K>(g, k, point);
    };
    let sum = fixed_base::join::<C, V, L>(&[
        &fixed_base::shares(C::LANE_TABLE, &g.to_plain()),
        &fixed_base::shares(table, &k.to_plain()),
    ]);
    sum.to_point::<K>().on()
}

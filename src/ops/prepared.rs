//! Making and using a point's own table.

use super::Claim;
use super::single::{add, plain};
use crate::arch::{Kernel, vector32, vector52};
use crate::mul::fixed_base::{self, Tables};
use crate::mul::{MulLanes, tables};
use crate::point::{Affine, Coordinate, Curve, Point};
use alloc::vec::Vec;

/// A point's comb, in the form that this CPU's back end reads.
#[derive(Clone)]
pub enum Prepared<C: Curve> {
    Words(Vec<Affine<Coordinate<C>>>),
    FourLanes(Vec<vector32::Stored>),
    EightLanes(Vec<vector52::Stored>),
}

/// What a lane type's comb is made of.
pub trait Part: Sized {
    fn wrap<C: Curve>(table: Vec<Self>) -> Prepared<C>;
    fn table<C: Curve>(prepared: &Prepared<C>) -> Option<&[Self]>;
}

macro_rules! parts {
    ($($module:ident $variant:ident),*) => {$(
        impl Part for $module::Stored {
            fn wrap<C: Curve>(table: Vec<Self>) -> Prepared<C> {
                Prepared::$variant(table)
            }

            fn table<C: Curve>(prepared: &Prepared<C>) -> Option<&[Self]> {
                match prepared {
                    Prepared::$variant(table) => Some(table),
                    _ => None,
                }
            }
        }
    )*};
}
parts!(vector32 FourLanes, vector52 EightLanes);

pub fn prepare<C: Tables, K: Kernel>(point: &Point<C>) -> Prepared<C> {
    Prepared::Words(tables::comb::<C, K>(
        &point.on(),
        C::COMB,
        C::COMB.rows::<C>(),
    ))
}

pub fn prepare_for_lanes<C: Tables, K: Kernel, F: MulLanes<C, Stored: Part>>(
    point: &Point<C>,
) -> Prepared<C> {
    if const { F::TABLE.is_empty() } {
        prepare::<C, K>(point)
    } else {
        Part::wrap(F::table::<K>(&point.on()))
    }
}

pub fn check_vartime<C: Tables, K: Kernel>(claim: &Claim<C>, point: &Prepared<C>) -> bool {
    let Prepared::Words(table) = point else {
        unreachable!("a process keeps its back end");
    };
    claim.holds_vartime::<K>(&add::<C, K>(
        &fixed_base::mul_vartime::<C, K>(C::COMB_TABLE, &plain::<_, K>(&claim.g)),
        &fixed_base::mul_vartime::<C, K>(table, &plain::<_, K>(&claim.k)),
    ))
}

pub fn check_in_lanes_vartime<C: Tables, K: Kernel, F: MulLanes<C, Stored: Part>>(
    claim: &Claim<C>,
    point: &Prepared<C>,
) -> bool {
    let Some(table) = Part::table(point) else {
        return check_vartime::<C, K>(claim, point);
    };
    let sum = F::join::<K>(&[
        &fixed_base::shares::<C, F, true>(F::TABLE, &plain::<_, K>(&claim.g)),
        &fixed_base::shares::<C, F, true>(table, &plain::<_, K>(&claim.k)),
    ]);
    claim.holds_vartime::<K>(&sum.on())
}

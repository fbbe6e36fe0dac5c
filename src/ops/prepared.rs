//! Making and using a point's own table.

use super::Equation;
use super::single::plain;
use crate::arch::{Kernel, vector32, vector52};
use crate::mul::fixed_base::{self, Tables};
use crate::mul::{MulLanes, tables};
use crate::point::{Affine, Coordinate, Curve, Point, add};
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
        C::COMB.subtables::<C>(),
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

pub fn check_vartime<C: Tables, K: Kernel>(equation: &Equation<C>, point: &Prepared<C>) -> bool {
    let Prepared::Words(table) = point else {
        unreachable!("a process keeps its back end");
    };
    equation.holds_vartime::<K>(&add::<C, K>(
        &fixed_base::mul_vartime::<C, K>(C::COMB_TABLE, &plain::<_, K>(&equation.g)),
        &fixed_base::mul_vartime::<C, K>(table, &plain::<_, K>(&equation.k)),
    ))
}

pub fn check_in_lanes_vartime<C: Tables, K: Kernel, F: MulLanes<C, Stored: Part>>(
    equation: &Equation<C>,
    point: &Prepared<C>,
) -> bool {
    let Some(table) = Part::table(point) else {
        return check_vartime::<C, K>(equation, point);
    };
    let sum = F::sum_lanes::<K>(&[
        &fixed_base::partial_sums::<C, F, true>(F::TABLE, &plain::<_, K>(&equation.g)),
        &fixed_base::partial_sums::<C, F, true>(table, &plain::<_, K>(&equation.k)),
    ]);
    equation.holds_vartime::<K>(&sum)
}

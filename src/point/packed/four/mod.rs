//! One Jacobian point spread across four lanes.
//!
//! Write V = 2Y, γ = V², α = 3(X² − Z⁴) and β = Xγ. A doubling gives X′ = α² − 2β and Z′ = VZ, and
//!
//! ```text
//! V′ = 2α(β − X′) − γ²       in three rounds, whose last has room to begin the next step
//!    = γ(6αX − γ) − 2α³      in two rounds, if α is known
//! ```
//!
//! An addition that has been begun takes two rounds. So five doublings and an addition take 15.

mod addition;
mod cached;
mod doubling;
mod xyzz;

#[cfg(all(test, target_arch = "x86_64"))]
pub use addition::Ending;
pub use cached::CachedPoint;
pub use xyzz::PackedXyzz;

use crate::arch::{Kernel, Vector32};
use crate::field::lanes::four::to_lane_limbs;
use crate::field::{Field, LaneField, Lanes4, Residue, Single};
use crate::point::{Base, Coordinate, Curve, Point};

type Lanes<C, V, const H: usize> = Lanes4<Base<C>, V, H>;

/// The linear work between two rounds. It goes a vector at a time, so its sums stay in registers.
///
/// - `from` names the sources. `name = source` binds the source's vector, which costs nothing where a
///   value stays in its lane. `[a, b, c, d] = source` binds each lane, broadcast to all four.
/// - `let name: LOAD = value`, if present, binds one value after a [carry](Field::carry).
/// - `set` writes the results.
macro_rules! step {
    (from $sources:tt set $results:tt) => {
        step!(from $sources let _unused: 0 = V::splat([0; 2]); set $results)
    };
    (from $sources:tt let $tight:ident: $load:literal = $vector:expr;
        set { $($result:expr => $value:expr;)* }) => {
        Lanes::<C, V, H>::carry_each::<$load, true>(
            #[inline(always)]
            |i| {
                step!(@bind i $sources);
                $vector
            },
            #[inline(always)]
            |i, $tight| {
                step!(@bind i $sources);
                $($result.write(i, $value);)*
            },
        )
    };
    (@bind $i:ident { $($($own:ident)? $(@)? $([$($lane:pat),*])? = $source:expr;)* }) => {$(
        let source: &Lanes<C, V, H> = &$source;
        $(#[allow(unused_variables)] let $own = source.vector($i);)?
        $(#[allow(unused_variables)] let [$($lane),*] = source.broadcast($i);)?
    )*};
}
use step;

/// The point (X/Z², V/2Z³), or the identity if Z is zero.
#[derive(Clone, Copy)]
pub struct Packed4<C: Curve, V, const H: usize> {
    /// V, X, Z/f and Z². An addition has no lane left for Z's last factor f, so the next step
    /// multiplies it in. Weights are 3 at most, and 2 for X.
    pub coordinates: Lanes<C, V, H>,
    /// The same with f in lane 2, where its weight is 2 at most.
    pub factors: Lanes<C, V, H>,
    /// Room for operands. Local variables would be zeroed at every step.
    scratch: [Lanes<C, V, H>; 4],
    /// 1, ½, 2 and 1, kept in memory for steps that are loops.
    constants: Lanes<C, V, H>,
}

impl<C: Curve, V: Vector32, const H: usize> Packed4<C, V, H> {
    /// From V, X, Z and Z².
    #[inline(always)]
    pub fn new(coordinates: Lanes<C, V, H>) -> Self {
        let one = Field::one();
        let half = Lanes4::splat(const { to_lane_limbs(&Residue::<Base<C>>::HALF) });
        Self {
            coordinates,
            factors: Lanes4::diagonal([&coordinates, &coordinates, &one, &coordinates]),
            scratch: [Field::zero(); 4],
            constants: Lanes4::diagonal([&one, &half, &(one + one), &one]),
        }
    }

    #[inline(always)]
    pub fn to_point<K: Kernel>(self) -> Point<C, K> {
        let mut singles = [Single::zero(); 4];
        V::outlined(
            #[inline(always)]
            || {
                let mut values = self.coordinates;
                step! {
                    from { own = self.coordinates; [_, _, factor, _] = self.factors; }
                    set { values => V::diagonal([own, own, own, factor]); }
                }
                values.write_singles(&mut singles);
            },
        );
        let [v, x, z, factor] = singles.map(Coordinate::<C>::on::<K>);
        Point {
            x,
            y: v.half().weak_reduce::<0>(),
            z: z * factor,
        }
    }
}

/// Whether one lane's value is zero, as a mask for all four. Requires a product there.
#[inline(always)]
fn is_zero<C: Curve, V: Vector32, const H: usize>(values: &Lanes<C, V, H>, lane: usize) -> V::Mask {
    Lanes::<C, V, H>::from_fn(
        #[inline(always)]
        |i| values.broadcast(i)[lane],
    )
    .is_zero()
}

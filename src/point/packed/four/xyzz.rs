//! One XYZZ point across four lanes, for adding up the lanes' partial sums.

use super::{Lanes, Packed4, is_zero, step};
use crate::arch::{Kernel, Vector32};
use crate::field::{Field, LaneField, Single};
use crate::point::{Affine, Coordinate, Curve, Point, Xyzz};

/// An [`Xyzz`] point in the lanes X, Y, ZZ, ZZZ, with the same weights.
#[derive(Clone, Copy)]
pub struct PackedXyzz<C: Curve, V, const H: usize>(pub Lanes<C, V, H>);

impl<C: Curve, V: Vector32, const H: usize> PackedXyzz<C, V, H> {
    /// The point in a public lane.
    #[inline(always)]
    pub fn of(points: &Xyzz<Lanes<C, V, H>>, lane: usize) -> Self {
        Self(Lanes::<C, V, H>::from_fn(
            #[inline(always)]
            |i| {
                V::diagonal([
                    points.xy.x.broadcast(i)[lane],
                    points.xy.y.broadcast(i)[lane],
                    points.zz.broadcast(i)[lane],
                    points.zzz.broadcast(i)[lane],
                ])
            },
        ))
    }

    /// The addition of [`Xyzz`], for two such points, in four rounds. Wrong when both are the same
    /// point, other than the identity.
    #[inline(always)]
    pub fn add(&self, other: &Self) -> Self {
        V::outlined(
            #[inline(always)]
            || {
                let (a, b) = (&self.0, &other.0);
                let [mut left, mut right, mut differences, mut x] = [Lanes::<C, V, H>::zero(); 4];
                // U₁, S₁, U₂, S₂: both points' X and Y over the same denominators.
                step! {
                    from { own = a; [x, y, zz, zzz] = b; }
                    set {
                        left => V::diagonal([own, own, x, y]);
                        right => V::diagonal([zz, zzz, own, own]);
                    }
                }
                let scaled = right.mul(&left);
                // P², R², and those denominators.
                step! {
                    from { own @ [_, _, u, s] = scaled; first = a; second = b; }
                    let both: 4 = V::diagonal([u - own, s - own, first, first]);
                    set { differences => both; right => V::diagonal([both, both, second, second]); }
                }
                let squares = differences.mul(&right);
                // Q = U₁P², P³, ZZ₃.
                step! {
                    from { u = scaled; [p, _, _, _] = differences; zz @ [pp, _, _, _] = squares; }
                    set { left => pp; right => V::diagonal([u, p, zz, zz]); }
                }
                let cubes = left.mul(&right);
                // S₁P³, R(Q − X₃), and ZZZ₃ in lane 3.
                step! {
                    from {
                        [_, s, _, _] = scaled;
                        r = differences;
                        zzz @ [_, rr, _, _] = squares;
                        [q, ppp, _, _] = cubes;
                    }
                    let sum_x: 17 = rr - ppp - q - q;
                    set {
                        left => V::diagonal([ppp, r, ppp, ppp]);
                        right => V::diagonal([s, q - sum_x, zzz, zzz]);
                        x => sum_x;
                    }
                }
                let last = left.mul(&right);
                let (only_a, only_b) = (is_zero(b, 2), is_zero(a, 2));
                step! {
                    from { sum_x = x; own @ [less, _, _, _] = last; zz = cubes; first = a; second = b; }
                    set {
                        left => {
                            let sum = V::diagonal([sum_x, own - less, zz, own]);
                            V::select(only_a, first, V::select(only_b, second, sum))
                        };
                    }
                }
                Self(left)
            },
        )
    }

    /// Doubles `count` times, which must not be zero.
    #[inline(always)]
    pub fn doubled(&self, count: usize) -> Self {
        V::outlined(
            #[inline(always)]
            || {
                let [mut left, mut right] = [Lanes::<C, V, H>::zero(); 2];
                let ones = Field::one();
                // The Jacobian form whose Z is ZZ.
                step! {
                    from { [x, y, zz, zzz] = self.0; one = ones; }
                    let own: 4 = V::diagonal([y, x, zz, zz]);
                    set { left => own; right => V::diagonal([zzz + zzz, zz, one, zz]); }
                }
                let mut point = Packed4::<C, V, H>::new(left.mul(&right));
                point.double(count);
                step! {
                    from {
                        [v, x, z, zz] = point.coordinates;
                        [one, half, _, _] = point.constants;
                    }
                    set { left => V::diagonal([x, v, zz, z]); right => V::diagonal([one, half, one, zz]); }
                }
                Self(left.mul(&right))
            },
        )
    }

    #[inline(always)]
    pub fn to_point<K: Kernel>(self) -> Point<C, K> {
        let mut singles = [Single::zero(); 4];
        V::outlined(
            #[inline(always)]
            || self.0.write_singles(&mut singles),
        );
        let [x, y, zz, zzz] = singles.map(Coordinate::<C>::on::<K>);
        let xy = Affine { x, y };
        Xyzz { xy, zz, zzz }.to_jacobian()
    }
}

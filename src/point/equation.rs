//! Finding and checking points with the curve's equation.

use super::{Affine, Base, Coordinate, Curve, Point};
use crate::arch::Kernel;
use crate::bigint::Mask;
use crate::field::{Field, Residue, Single, root_power};

/// x³ − 3x·d² + b·d³: the right-hand side at x/d, times d³. Requires products.
#[inline(always)]
fn right_hand_side<C: Curve, K: Kernel>(
    x: Coordinate<C, K>,
    d_squared: Coordinate<C, K>,
    b_d_cubed: Coordinate<C, K>,
) -> Residue<Base<C>> {
    let factor = (x.square() - d_squared - d_squared - d_squared).weak_reduce::<4>();
    (x * factor).to_residue().add(&b_d_cubed.to_residue())
}

/// y², as the curve has it at `x`.
fn y_squared<C: Curve, K: Kernel>(x: &Residue<Base<C>>) -> Coordinate<C, K> {
    Single::new(&right_hand_side::<C, K>(
        Single::new(x),
        Single::one(),
        Single::new(&C::B),
    ))
}

/// y or −y, whichever has the parity asked for. Requires a product.
fn with_parity<C: Curve, K: Kernel>(y: Coordinate<C, K>, odd: Mask) -> Residue<Base<C>> {
    let reduced = y.to_residue();
    Residue::select(y.to_plain().is_odd() ^ odd, &reduced.neg(), &reduced)
}

pub fn is_on_curve<C: Curve, K: Kernel>(point: &Affine<Residue<Base<C>>>) -> Mask {
    Single::new(&point.y)
        .square()
        .equals(y_squared::<C, K>(&point.x))
}

/// The y of the given parity that goes with `x`, and whether there is one.
pub fn decompress<C: Curve, K: Kernel>(
    x: &Residue<Base<C>>,
    odd: Mask,
) -> (Residue<Base<C>>, Mask) {
    let (y, exists) = y_squared::<C, K>(x).sqrt();
    (with_parity::<C, K>(y, odd), exists)
}

/// The simplified SWU map of RFC 9380, section 6.6.2, with x left as a fraction so that it needs no
/// inversion, and the square root of a ratio from appendix F.2.1.2.
pub fn map_to_curve<C: Curve, K: Kernel>(u: &Residue<Base<C>>) -> Point<C, K> {
    let single = Coordinate::<C, K>::new;
    let (u, b, z) = (single(u), single(&C::B), const { C::MINUS_Z.neg() });

    // x₁ = b·(w + 1)/3w for w = Z²u⁴ + Zu², or b/(−3Z) where w is zero.
    let z_u2 = single(&z) * u.square();
    let w = z_u2 * (z_u2 + Single::one()).weak_reduce::<0>();
    let numerator = b * (w + Single::one()).weak_reduce::<0>();
    let third = Single::select(w.is_zero(), single(&C::MINUS_Z), w).to_residue();
    let denominator = single(&third.add(&third).add(&third));

    // y₁ is the root of g(x₁) = g/d³ if it has one, and else of −g(x₁).
    let d_squared = denominator.square();
    let d_cubed = d_squared * denominator;
    let g = single(&right_hand_side::<C, K>(numerator, d_squared, b * d_cubed));
    let g_d_cubed = g * d_cubed;
    let y1 = root_power::<Base<C>, _>(g_d_cubed * d_cubed.square()) * g_d_cubed;
    let on_curve = (y1.square() * d_cubed).equals(g);

    // Otherwise x₂ = Zu²·x₁ is on the curve, as g(x₂) = Z³u⁶·g(x₁).
    let x = Single::select(on_curve, numerator, z_u2 * numerator);
    let y = Single::select(on_curve, y1, y1 * single(&C::SQRT_MINUS_Z) * z_u2 * u);
    let y = single(&with_parity::<C, K>(y, u.to_plain().is_odd()));
    Affine {
        x: x * denominator,
        y: y * d_cubed,
    }
    .with_z(denominator)
}

/// Whether the point has an x, and it is r mod n, with no inversion: x is r, or r + n if that is
/// below p.
#[cfg(feature = "alloc")]
pub fn has_x_vartime<C: Curve, K: Kernel>(
    point: &Point<C, K>,
    r: &crate::field::Plain<super::Order<C>>,
) -> bool {
    use crate::bigint::Modulus;

    let (x, zz) = (point.x * Single::one(), point.z.square());
    let is = |x_value| {
        (Single::new(&Coordinate::<C, K>::reduce(x_value)) * zz)
            .equals(x)
            .to_bool_vartime()
    };
    let (wrapped, carry) = r.as_int().overflowing_add(&super::Order::<C>::VALUE);
    let may_wrap = carry == 0 && wrapped.is_below_vartime(&Base::<C>::VALUE);
    !point.is_identity().to_bool_vartime() && (is(r.as_int()) || may_wrap && is(&wrapped))
}

//! The macros that give a curve its operations.

/// Defines functions that each wrap their arguments in a `Job`, and dispatch it.
///
/// - A `kernel` body is generic over the kernel `K`.
/// - A `lanes` body replaces it on a vector back end, and also has the lane type `F`.
/// - An `any` body serves as both, and has `B`, which implements `Multiply` for the back end.
macro_rules! jobs {
    ($(fn $name:ident($($argument:ident: $type:ty),*) -> $output:ty
        $(: $kind:ident $body:block)+)*) => {$(
        #[inline(never)]
        fn $name($($argument: $type),*) -> $output {
            struct Call<Arguments>(Arguments);
            jobs!(@job ($($argument,)*): ($($type,)*) => $output, $($kind $body)+);
            $crate::arch::dispatch(Call(($($argument,)*)))
        }
    )*};
    (@job $arguments:tt: $types:ty => $output:ty, any $body:block) => {
        #[inline(always)]
        fn on<K: Kernel, B: AnyMultiply<C>>($arguments: $types) -> $output $body
        jobs!(@job arguments: $types => $output,
            kernel { on::<K, OnKernel<K>>(arguments) } lanes { on::<K, InLanes<K, F>>(arguments) });
    };
    (@job $arguments:tt: $types:ty => $output:ty, kernel $body:block $(lanes $lanes:block)?) => {
        $(
            #[inline(never)]
            fn in_lanes<K: Kernel, F: AnyLanes<C>>($arguments: $types) -> $output $lanes
        )?

        impl $crate::arch::Job for Call<$types> {
            type Output = $output;

            #[inline(never)]
            fn run<K: Kernel>(self) -> $output {
                let $arguments = self.0;
                $body
            }

            $(jobs!(@lanes $output, $lanes);)?
        }
    };
    (@lanes $output:ty, $_lanes:block) => {
        const USES_LANES: bool = true;

        #[inline(always)]
        fn run_on_four_lanes<K: Kernel, V: $crate::arch::Vector32>(self) -> $output {
            in_lanes::<K, Lanes4<Base<C>, V, { four::vectors_for::<Base<C>>() }>>(self.0)
        }

        #[inline(always)]
        fn run_on_eight_lanes<K: Kernel, V: $crate::arch::Vector52>(self) -> $output {
            in_lanes::<K, Lanes8<Base<C>, V, { eight::limbs_for::<Base<C>>() }>>(self.0)
        }
    };
}
pub(crate) use jobs;

// The bounds that the jobs need, which are more with batches and prepared keys.
core::cfg_select! {
    feature = "alloc" => {
        pub use super::batch::MultiplyEach as AnyMultiply;

        pub trait AnyLanes<C: Tables>: Strategy<C, Stored: super::prepared::Part> {}
        impl<C: Tables, F: Strategy<C, Stored: super::prepared::Part>> AnyLanes<C> for F {}
    }
    _ => {
        pub use super::single::Multiply as AnyMultiply;
        pub use Strategy as AnyLanes;
    }
}
pub use super::strategy::Strategy;
#[cfg(feature = "alloc")]
use crate::mul::fixed_base::Tables;

/// Implements the traits of [`ops`](super) for a curve, given its public types.
macro_rules! implement {
    ($curve:ty, $projective:ty, $affine:ty, $scalar:ty, $field_element:ty) => {
        const _: () = {
            use $crate::arch::Kernel;
            use $crate::bigint::{IntFor, Mask};
            use $crate::field::lanes::{eight, four};
            use $crate::field::{Field, Lanes4, Lanes8, Plain, Residue, Single};
            use $crate::ops::implement::{AnyLanes, AnyMultiply, implement, jobs};
            use $crate::ops::single::{self, InLanes, OnKernel, plain};
            use $crate::ops::{MontgomeryScalar, FieldOps, PointOps, Wraps, sums};
            use $crate::point::{self, Affine, Base, Normalized, Order, Point};

            type C = $curve;
            type P = $projective;
            type A = $affine;
            type S = $scalar;

            implement!(@field Base<C>, $field_element);
            implement!(@field Order<C>, S);

            impl PointOps<P, A, S> for C {
                jobs! {
                    fn double(p: &Point<C>) -> Point<C>: kernel { p.on::<K>().double(1).on() }
                    fn add_points(p: &Point<C>, q: &Point<C>) -> Point<C>: kernel { point::add::<C, K>(p, q) }
                    fn add_affine(p: &Point<C>, q: &Normalized<C>) -> Point<C>: kernel {
                        let mut sum = p.on::<K>();
                        sum.add_affine::<false>(&q.coordinates(), q.identity);
                        sum.on()
                    }
                    fn equals(p: &Point<C>, q: &Point<C>) -> Mask: kernel { p.on::<K>().equals(&q.on()) }
                    fn normalize(points: &[P], affine: &mut [A]) -> (): kernel {
                        single::normalize::<C, K>(|i| points[i].inner(), affine)
                    }

                    fn is_on_curve(p: &Affine<Residue<Base<C>>>) -> Mask: kernel { point::is_on_curve::<C, K>(p) }
                    fn decompress(x: &Residue<Base<C>>, odd: Mask) -> (Residue<Base<C>>, Mask): kernel {
                        point::decompress::<C, K>(x, odd)
                    }
                    fn map_to_curve(u: &Residue<Base<C>>) -> Point<C>: kernel { point::map_to_curve::<C, K>(u).on() }

                    fn mul_generator(k: &MontgomeryScalar<C>) -> Point<C>: any { B::mul_generator::<false>(&plain::<_, K>(k)) }
                    fn mul_generator_vartime(k: &MontgomeryScalar<C>) -> Point<C>: any { B::mul_generator::<true>(&plain::<_, K>(k)) }
                    fn mul_point(p: &Point<C>, k: &MontgomeryScalar<C>) -> Point<C>: any { B::mul(p, &plain::<_, K>(k)) }
                    fn mul_point_vartime(p: &Point<C>, k: &MontgomeryScalar<C>) -> Point<C>: any {
                        B::mul_vartime(&(*p, plain::<_, K>(k)))
                    }
                    fn add_generator_multiple_vartime(g: &MontgomeryScalar<C>, p: &Point<C>, k: &MontgomeryScalar<C>) -> Point<C>: any {
                        B::add_generator_multiple_vartime(&plain::<_, K>(g), &(*p, plain::<_, K>(k)))
                    }
                    fn sum(terms: &[(P, S)]) -> Point<C>
                        : kernel { sums::on_kernel::<C, K>(terms) }
                        : lanes { sums::in_lanes::<C, K, F>(terms) }
                    fn sum_vartime(terms: &[(P, S)]) -> Point<C>
                        : kernel { sums::on_kernel_vartime::<C, K>(terms) }
                        : lanes { sums::in_lanes_vartime::<C, K, F>(terms) }
                }
            }

            #[cfg(feature = "alloc")]
            const _: () = {
                use $crate::ops::prepared::{self, Prepared};
                use $crate::ops::{BatchOps, Equation, batch};

                impl BatchOps<A, S> for C {
                    jobs! {
                        fn mul_generator_each(scalars: &[S], out: &mut [A]) -> (): any {
                            batch::normalized::<C, K, _>(scalars, B::mul_generator_each, out)
                        }
                        fn mul_each(products: &[(S, A)], out: &mut [A]) -> (): any {
                            batch::normalized::<C, K, _>(products, B::mul_each, out)
                        }
                        fn check_vartime(equation: &Equation<C>, point: &A) -> bool: any {
                            equation.holds_vartime::<K>(&equation.sum_vartime::<B>(point.inner()))
                        }
                        fn check_each_vartime(equations: &[(Equation<C>, A)], out: &mut [bool]) -> (): any {
                            batch::check_each_vartime::<C, K, B>(equations, out)
                        }
                        fn prepare(point: &Point<C>) -> Prepared<C>
                            : kernel { prepared::prepare::<C, K>(point) }
                            : lanes { prepared::prepare_for_lanes::<C, K, F>(point) }
                        fn check_prepared_vartime(equation: &Equation<C>, point: &Prepared<C>) -> bool
                            : kernel { prepared::check_vartime::<C, K>(equation, point) }
                            : lanes { prepared::check_in_lanes_vartime::<C, K, F>(equation, point) }
                    }
                }
            };
        };
    };
    (@field $m:ty, $element:ty) => {
        impl FieldOps<$m, $element> for C {
            jobs! {
                fn add(a: &Residue<$m>, b: &Residue<$m>) -> Residue<$m>: kernel { Single::<_, K>::sum(a, b) }
                fn sub(a: &Residue<$m>, b: &Residue<$m>) -> Residue<$m>: kernel { Single::<_, K>::difference(a, b) }
                fn mul(a: &Residue<$m>, b: &Residue<$m>) -> Residue<$m>: kernel {
                    (Single::<_, K>::new(a) * Single::new(b)).to_residue()
                }
                fn square(a: &Residue<$m>) -> Residue<$m>: kernel { Single::<_, K>::new(a).square().to_residue() }
                fn invert(a: &Residue<$m>) -> Residue<$m>: kernel { Single::<_, K>::new(a).invert().to_residue() }
                fn invert_by_chain(a: &Residue<$m>) -> Residue<$m>: kernel {
                    $crate::field::chain::invert::<$m, _>(Single::<_, K>::new(a)).to_residue()
                }
                fn invert_each(values: &[$element], inverses: &mut [$element]) -> Residue<$m>: kernel {
                    let store = |_, out: &mut $element, inverse: Single<$m, K>| *out.inner_mut() = inverse.to_residue();
                    Single::invert_each(inverses, |i| Single::new(values[i].inner()), Wraps::inner_mut, store).to_residue()
                }
                fn sqrt(a: &Residue<$m>) -> (Residue<$m>, Mask): kernel {
                    let (root, exists) = Single::<_, K>::new(a).sqrt();
                    (root.to_residue(), exists)
                }
                fn reduce(int: &IntFor<$m>) -> Residue<$m>: kernel { Single::<$m, K>::reduce(int) }
                fn to_plain(a: &Residue<$m>) -> Plain<$m>: kernel { plain::<_, K>(a) }
            }
        }
    };
}
pub(crate) use implement;

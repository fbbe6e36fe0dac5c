//! The curves. Each file holds one curve's parameters and table shapes, and names its public items.

/// The one list of curves: each one's module, its type, and its variant in the enums of `keys`.
///
/// Calls `$callback!` with any further arguments, and then the list in brackets.
#[cfg_attr(feature = "internals", macro_export, doc(hidden))]
macro_rules! with_curves {
    ($callback:ident $(, $($argument:tt)*)?) => {
        $callback! { $($($argument)*)? [
            p256 NistP256 P256,
            p384 NistP384 P384,
            p521 NistP521 P521,
        ] }
    };
}

#[cfg(library)]
#[macro_use]
mod interface;

macro_rules! modules {
    ([$($module:ident $curve:ident $variant:ident,)*]) => {
        $(pub mod $module;)*
    };
}
with_curves!(modules);

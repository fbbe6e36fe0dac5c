//! The curves that vector files name.

pub use tautochrone::keys::Curve;

/// Any of NIST's fifteen curves. Cases for all of them are read, so that damage is found even
/// where it would be skipped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NamedCurve {
    pub name: &'static str,
    /// Bytes in a coordinate or a scalar.
    pub size: usize,
}

const NAMES: [&str; 15] = [
    "P-192", "P-224", "P-256", "P-384", "P-521", "K-163", "K-233", "K-283", "K-409", "K-571",
    "B-163", "B-233", "B-283", "B-409", "B-571",
];

impl NamedCurve {
    pub fn from_name(name: &str) -> Option<Self> {
        let name = NAMES
            .into_iter()
            .find(|known| known.eq_ignore_ascii_case(name))?;
        let bits: usize = name[2..].parse().ok()?;
        Some(Self {
            name,
            size: bits.div_ceil(8),
        })
    }

    pub fn implemented(self) -> Option<Curve> {
        self.name.parse().ok()
    }
}

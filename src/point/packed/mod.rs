//! One point spread across the lanes of a vector.
//!
//! A single multiplication of a point is sequential. Its time is the number of *rounds* of products
//! in sequence, so each width has the formulas that fit it best. `docs/lanes.md` derives them.

pub mod eight;
pub mod four;

pub use eight::Packed8;
pub use four::Packed4;

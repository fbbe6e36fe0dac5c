//! Proofs, for all inputs, that limbs keep to their bounds, and that the lanes' products are right.
//!
//! Those for lanes run the library's own code on symbolic values, from the widest inputs that the
//! comments allow, and check that the outputs are such inputs again.

mod eight;
mod four;

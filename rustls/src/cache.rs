//! rustls holds some parts of a provider by `&'static`, so ours must be leaked. Leaking once for
//! each base lets a program make a provider for every connection.

use std::sync::{Mutex, PoisonError};

pub struct Cache<K, V>(Mutex<Vec<(K, V)>>);

impl<K, V: Copy> Cache<K, V> {
    pub const fn new() -> Self {
        Self(Mutex::new(Vec::new()))
    }

    /// The value of the first stored key that is the `same`. If none is, stores and gives `make()`.
    pub fn get(&self, key: K, same: impl Fn(&K) -> bool, make: impl FnOnce() -> V) -> V {
        let mut made = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, value)) = made.iter().find(|(earlier, _)| same(earlier)) {
            return *value;
        }
        let value = make();
        made.push((key, value));
        value
    }
}

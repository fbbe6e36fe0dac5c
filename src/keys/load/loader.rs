//! The loader's options, and the call that runs it.

use super::search::Search;
use super::{Key, KeyFile, asn1, bare, foreign, layers};
use crate::keys::{Curve, Error, Result, error::require_curve, private::making_key};
use crate::ops::scrub::{Encrypting, Loading, scrub_after};
use core::fmt;

/// Loads a key with a password, a curve or a `kid`, and tells what else its file has.
///
/// ```
/// use tautochrone::keys::{Curve, Loader};
///
/// let bare = "07".repeat(32);
/// let key = Loader::new().curve(Curve::P256).load(bare)?.key.into_private_key()?;
/// assert_eq!(*key.to_secret_bytes(), [7; 32]);
/// # Ok::<(), tautochrone::keys::Error>(())
/// ```
#[derive(Clone, Copy, Default)]
#[must_use]
pub struct Loader<'a> {
    password: Option<&'a [u8]>,
    curve: Option<Curve>,
    kid: Option<&'a str>,
}

impl<'a> Loader<'a> {
    /// Loads as [`Key::load`] does.
    pub fn new() -> Self {
        Self::default()
    }

    /// Opens an encrypted key with this password. It is ignored for any other.
    pub fn password(self, password: &'a (impl AsRef<[u8]> + ?Sized)) -> Self {
        let password = Some(password.as_ref());
        Self { password, ..self }
    }

    /// Requires this curve, and so also takes a bare secret or point, in hex or base64.
    pub fn curve(self, curve: Curve) -> Self {
        let curve = Some(curve);
        Self { curve, ..self }
    }

    /// Takes only a JWK that has this `kid`.
    pub fn kid(self, kid: &'a str) -> Self {
        let kid = Some(kid);
        Self { kid, ..self }
    }

    /// Loads the key in a file.
    ///
    /// # Errors
    ///
    /// An [`Error`] that names the cause.
    pub fn load(self, file: impl AsRef<[u8]>) -> Result<KeyFile> {
        // `making_key` erases enough stack for cloning a key, but cloning the parameters takes more.
        scrub_after(|| self.scrubbed(|| self.search(file.as_ref())))
    }

    /// Loads only the key, and applies `convert` to it before the stack is erased.
    #[inline(always)]
    pub(super) fn key<K: Clone>(self, file: &[u8], convert: fn(Key) -> Result<K>) -> Result<K> {
        self.scrubbed(|| convert(self.search(file)?.key))
    }

    #[inline(always)]
    fn scrubbed<R: Clone>(self, load: impl FnOnce() -> R) -> R {
        match self.password {
            None => making_key::<Loading, _>(load),
            Some(_) => making_key::<Encrypting, _>(load),
        }
    }

    fn search(self, file: &[u8]) -> Result<KeyFile> {
        let mut search = Search::new(self.kid);
        // A bare secret comes first, so that the other readers never branch on its bytes.
        let bare = self.curve.and_then(|curve| bare::item(file, curve));
        let is_bare = bare.is_some();
        match bare {
            Some(item) => search.add(item),
            None => layers::search(file, &mut |item| search.add(item))
                .map_err(|cause| self.explain(cause, file))?,
        }
        let found =
            (search.finish(self.password, is_bare)).map_err(|cause| self.explain(cause, file))?;
        if let Some(curve) = self.curve {
            require_curve(curve, found.key.curve())?;
        }
        Ok(found)
    }

    fn explain(self, cause: Error, file: &[u8]) -> Error {
        match (cause, self.curve) {
            (Error::UnknownFormat, Some(curve)) => Error::NotBare(curve),
            _ => foreign::without_futile_advice(cause, file, asn1::recognises(file)),
        }
    }
}

/// Shows no password.
impl fmt::Debug for Loader<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Loader")
            .field("curve", &self.curve)
            .field("kid", &self.kid)
            .finish_non_exhaustive()
    }
}

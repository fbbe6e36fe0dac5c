//! Owners, modes and signals.

use super::Access;
use crate::{files::path::folder, terminal};
use nix::sys::signal::{SigSet, SigmaskHow};
use std::{
    fs::{File, Permissions},
    io::{self, ErrorKind},
    os::unix::fs::{MetadataExt, OpenOptionsExt, PermissionsExt, fchown},
    path::Path,
};

/// Blocks signals until it is dropped, so that none ends the program while a temporary file exists.
pub struct HeldSignals(SigSet);

impl HeldSignals {
    pub fn hold() -> io::Result<Self> {
        Ok(Self(SigSet::all().thread_swap_mask(SigmaskHow::SIG_BLOCK)?))
    }
}

impl Drop for HeldSignals {
    fn drop(&mut self) {
        let _ = self.0.thread_set_mask();
    }
}

pub fn create(path: &Path, access: Access) -> io::Result<File> {
    let mut options = File::options();
    options.write(true).create_new(true).mode(access.mode());
    options.open(path)
}

/// Gives the still empty `file` the owner and permissions of the one at `path`.
///
/// A file that was open to everyone says nothing of who should read a secret, so then only its
/// owner may.
pub fn inherit(file: &File, path: &Path, access: Access) -> io::Result<()> {
    let (old, new) = (path.metadata()?, file.metadata()?);
    let is_secret = access == Access::Owner;
    if is_secret && old.uid() != new.uid() {
        // Linux's `protected_regular` has the same rule.
        let folder = folder(path).metadata()?;
        if folder.mode() & 0o002 != 0 && folder.uid() != old.uid() {
            return Err(io::Error::other(
                "another user put it in a folder that anyone can write to, and would get the secret",
            ));
        }
    }
    if (old.uid(), old.gid()) != (new.uid(), new.gid()) {
        fchown(file, Some(old.uid()), Some(old.gid())).map_err(|error| {
            io::Error::other(format!("its owner and group cannot be kept: {error}"))
        })?;
    }
    let mut mode = old.mode() & 0o777;
    if is_secret && mode & 0o006 != 0 {
        mode &= 0o700;
        let path = path.display();
        terminal::tell(&format!(
            "note: {path} was open to everyone; it gets mode {mode:04o}, as it holds a secret"
        ));
    } else {
        #[cfg(target_os = "linux")]
        super::linux::copy_access_control(path, file)?;
    }
    file.set_permissions(Permissions::from_mode(mode))
}

/// Flushes the folder's entries to the disk. Does nothing if the folder cannot be opened, or its file
/// system does not support that.
pub fn sync_folder(folder: &Path) -> io::Result<()> {
    use ErrorKind::{InvalidInput, PermissionDenied, Unsupported};
    match File::open(folder).and_then(|it| it.sync_all()) {
        Err(error) if matches!(error.kind(), InvalidInput | PermissionDenied | Unsupported) => {
            Ok(())
        }
        outcome => outcome,
    }
}

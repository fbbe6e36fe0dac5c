//! Writes a file whole or not at all, and leaves no other file behind.

mod access;
#[cfg(target_os = "linux")]
mod linux;
#[cfg(unix)]
mod unix;

pub use access::Access;

use super::path::folder;
use std::{
    fs::File,
    io::{self, Write},
    path::Path,
};
use tempfile::{Builder, NamedTempFile};
#[cfg(unix)]
use unix as system;

/// Fails with `AlreadyExists` if `path` has appeared meanwhile.
pub fn create(path: &Path, content: &[u8], access: Access) -> io::Result<()> {
    save(path, access, false, |mut file| file.write_all(content))
}

/// Keeps the old file's owner, and its permissions as far as `access` allows.
pub fn replace(path: &Path, content: &[u8], access: Access) -> io::Result<()> {
    save(path, Access::Owner, true, |mut file| {
        system::inherit(file, path, access)?;
        file.write_all(content)
    })
}

/// Calls `fill` to write a temporary file, and names that `path` once it is on the disk.
fn save(
    path: &Path,
    access: Access,
    replaces: bool,
    fill: impl Fn(&File) -> io::Result<()>,
) -> io::Result<()> {
    let _signals = system::HeldSignals::hold()?;
    let fill = |file: &File| fill(file).and_then(|()| file.sync_all());

    #[cfg(target_os = "linux")]
    if let Some(file) = linux::UnnamedFile::new(folder(path), access) {
        fill(file.as_ref())?;
        if replaces {
            beside(path, |name| file.link(name))?.persist(path)?;
        } else {
            file.link(path)?;
        }
        return system::sync_folder(folder(path));
    }

    let file = beside(path, |name| system::create(name, access))?;
    fill(file.as_file())?;
    if replaces {
        file.persist(path)?;
    } else {
        file.persist_noclobber(path)?;
    }
    system::sync_folder(folder(path))
}

/// Calls `make` to create a file with an unused name beside `path`. Dropping the result removes it.
fn beside<F>(
    path: &Path,
    make: impl FnMut(&Path) -> io::Result<F>,
) -> io::Result<NamedTempFile<F>> {
    Builder::new()
        .prefix(".tautochrone-")
        .make_in(folder(path), make)
}

/// There are no modes or signals here: a file takes its folder's permissions.
#[cfg(not(unix))]
mod system {
    use super::{Access, File, Path, io};

    pub struct HeldSignals;

    impl HeldSignals {
        pub fn hold() -> io::Result<Self> {
            Ok(Self)
        }
    }

    pub fn create(path: &Path, _: Access) -> io::Result<File> {
        File::create_new(path)
    }

    pub fn inherit(_: &File, _: &Path, _: Access) -> io::Result<()> {
        Ok(())
    }

    pub fn sync_folder(_: &Path) -> io::Result<()> {
        Ok(())
    }
}

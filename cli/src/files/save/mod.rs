//! Writes a file whole or not at all, and leaves no other file behind.

#[cfg(target_os = "linux")]
mod linux;
#[cfg(unix)]
mod unix;

use std::{
    fs::File,
    io::{self, Write},
    path::Path,
};
use tempfile::{Builder, NamedTempFile};
#[cfg(unix)]
use unix as system;

/// Who may read a new file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    /// Mode 0600.
    Owner,
    /// Whoever the umask allows.
    Anyone,
}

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

/// The folder that `path` is in.
pub fn folder(path: &Path) -> &Path {
    let parent = path.parent().filter(|it| !it.as_os_str().is_empty());
    parent.unwrap_or(Path::new("."))
}

/// Has `fill` write a temporary file, and gives it the name `path` once it is on the disk.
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

/// Has `make` create a file under a fresh name beside `path`. Dropping the result removes it.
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

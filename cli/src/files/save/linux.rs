//! Files that have no name yet, and access control lists.

use super::Access;
use rustix::fs::{self, AtFlags, CWD, Mode, OFlags, XattrFlags};
use rustix::io::Errno;
use std::{
    fs::File,
    io,
    os::fd::AsRawFd,
    path::{Path, PathBuf},
};

/// A file that vanishes with the process, even one that is killed, unless it has been linked.
pub struct UnnamedFile {
    file: File,
    descriptor: PathBuf,
}

impl UnnamedFile {
    /// Needs a file system that has such files, and `/proc`.
    pub fn new(folder: &Path, access: Access) -> Option<Self> {
        let flags = OFlags::TMPFILE | OFlags::WRONLY | OFlags::CLOEXEC;
        let file = File::from(fs::open(folder, flags, Mode::from_raw_mode(access.mode())).ok()?);
        let descriptor = PathBuf::from(format!("/proc/self/fd/{}", file.as_raw_fd()));
        descriptor.exists().then_some(Self { file, descriptor })
    }

    /// Fails if `name` exists.
    pub fn link(&self, name: &Path) -> io::Result<()> {
        Ok(fs::linkat(
            CWD,
            &self.descriptor,
            CWD,
            name,
            AtFlags::SYMLINK_FOLLOW,
        )?)
    }
}

impl AsRef<File> for UnnamedFile {
    fn as_ref(&self) -> &File {
        &self.file
    }
}

/// Gives `new` the access control list and SELinux label of `old`.
pub fn copy_access_control(old: &Path, new: &File) -> io::Result<()> {
    const LIST: &str = "system.posix_acl_access";
    // A label that the policy does not let this user set is left to the policy.
    let _ = copy_attribute("security.selinux", old, new);
    let outcome = match copy_attribute(LIST, old, new) {
        // The folder's default list may name people whom the old file kept out.
        Err(Errno::NODATA) => fs::fremovexattr(new, LIST),
        outcome => outcome,
    };
    match outcome {
        Err(Errno::NODATA | Errno::NOTSUP) => Ok(()),
        outcome => Ok(outcome?),
    }
}

fn copy_attribute(name: &str, old: &Path, new: &File) -> Result<(), Errno> {
    /// The kernel's limit.
    const MAX_SIZE: usize = 64 << 10;
    let mut value = vec![0; MAX_SIZE];
    let length = fs::getxattr(old, name, &mut value[..])?;
    fs::fsetxattr(new, name, &value[..length], XattrFlags::empty())
}

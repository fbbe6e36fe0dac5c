//! Parts of a path.

use std::path::Path;

/// The folder that `path` is in.
pub fn folder(path: &Path) -> &Path {
    let parent = path.parent().filter(|it| !it.as_os_str().is_empty());
    parent.unwrap_or(Path::new("."))
}

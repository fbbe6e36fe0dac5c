//! Turns the README and the manual into rustdoc pages whose links and chart work.
//!
//! Editing a page does not run this again, as that would rebuild the whole library.

use std::{fs, io, path::Path};

/// Writes `README.md`, and `manual.rs` with a module for each other page. A page that is missing,
/// as in sources that were stripped for a build, is left out.
pub fn write(out_dir: &Path) -> io::Result<()> {
    let entries = [".", "docs"].into_iter().flat_map(fs::read_dir).flatten();
    let mut pages: Vec<_> = entries.flatten().map(|entry| entry.path()).collect();
    pages.retain(|path| path.extension().is_some_and(|it| it == "md"));
    pages.sort();

    let (mut front, mut modules) = (String::new(), String::new());
    for path in &pages {
        let page = with_rustdoc_links(&fs::read_to_string(path).unwrap_or_default(), path);
        match module(path) {
            Some(name) => modules += &format!("#[doc = {page:?}]\npub mod {name} {{}}\n"),
            None if path.ends_with("README.md") => front = page,
            None => {}
        }
    }
    fs::write(out_dir.join("README.md"), front)?;
    fs::write(out_dir.join("manual.rs"), modules)
}

fn module(page: &Path) -> Option<&str> {
    match page.file_stem()?.to_str()? {
        "CHANGELOG" => Some("changelog"),
        "CONTRIBUTING" => Some("contributing"),
        "SECURITY" => Some("reporting"),
        name => name
            .bytes()
            .all(|it| it.is_ascii_lowercase())
            .then_some(name),
    }
}

fn with_rustdoc_links(page: &str, path: &Path) -> String {
    let mut pieces = page.split("](");
    let mut adapted = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let (file, rest) = piece.split_at(piece.find(['#', ')']).unwrap_or(0));
        let target = rustdoc_target(&path.with_file_name(file));
        adapted.extend(["](", target.as_deref().unwrap_or(file), rest]);
    }
    adapted
}

fn rustdoc_target(file: &Path) -> Option<String> {
    match file.extension()?.to_str()? {
        "md" => Some(format!("crate::manual::{}", module(file)?)),
        "svg" => {
            let escape = |byte: u8| match byte {
                b'0'..=b'9' | b'a'..=b'z' | b'.' | b'-' | b'=' => char::from(byte).into(),
                _ => format!("%{byte:02X}"),
            };
            let image: String = fs::read(file).ok()?.into_iter().map(escape).collect();
            Some(format!("data:image/svg+xml,{image}"))
        }
        _ => None,
    }
}

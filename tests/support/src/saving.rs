//! What editors, shells and clipboards do to a text file.

/// The same text, as it may be saved.
pub fn any_text(text: &str) -> Vec<(&'static str, Vec<u8>)> {
    let marked = format!("\u{feff}{text}");
    let utf16 = |text: &str, order: fn(u16) -> [u8; 2]| {
        let windows = text.replace('\n', "\r\n");
        windows.encode_utf16().flat_map(order).collect()
    };
    vec![
        ("unchanged", text.into()),
        ("CRLF", text.replace('\n', "\r\n").into()),
        ("CR", text.replace('\n', "\r").into()),
        ("no last line end", text.trim_end().into()),
        (
            "blank lines",
            format!("\n{}\n", text.replace('\n', "\n\n")).into(),
        ),
        (
            "indented",
            format!("\t{}", text.replace('\n', " \n    ")).into(),
        ),
        ("one line", text.replace('\n', " ").into()),
        ("fenced", format!("// Ours:\n```\n{text}\n```\n").into()),
        ("C string", format!("{text}\0").into()),
        ("UTF-16LE", utf16(&marked, u16::to_le_bytes)),
        ("UTF-16BE", utf16(&marked, u16::to_be_bytes)),
        ("unmarked UTF-16LE", utf16(text, u16::to_le_bytes)),
        ("unmarked UTF-16BE", utf16(text, u16::to_be_bytes)),
        ("byte-order mark", marked.into()),
    ]
}

/// The same PEM block, as it may be saved, wrapped or surrounded.
pub fn pem(block: &str) -> Vec<(&'static str, Vec<u8>)> {
    let lines: Vec<_> = block.lines().collect();
    let [begin, body @ .., end] = &lines[..] else {
        panic!("not a PEM block: {block}");
    };
    let base64 = body.concat();
    let wrapped = |width| {
        let lines: Vec<_> = base64.as_bytes().chunks(width).collect();
        [begin.as_bytes(), &lines.join(&b'\n'), end.as_bytes()].join(&b'\n')
    };
    let mut files = any_text(block);
    files.extend([
        ("width 1", wrapped(1)),
        ("width 63", wrapped(63)),
        ("width 76", wrapped(76)),
        ("unwrapped", wrapped(usize::MAX)),
        ("no markers", body.join("\n").into()),
        ("twice", block.repeat(2).into()),
        ("no-break spaces", block.replace('\n', "\n\u{a0}").into()),
        (
            "prose",
            format!("0 is ours:\n---\n{block}-- \nRegards").into(),
        ),
        ("braces", format!("{{note}}\n{block}").into()),
        ("Latin-1 prose", [b"cl\xe9\n", block.as_bytes()].concat()),
        (
            "variable",
            format!("KEY=\"{}\"", block.replace('\n', "\\n")).into(),
        ),
    ]);
    files
}

//! Tells a vector file that is slightly off from prose or source code that quotes one.

use super::own;

/// Whether text has the marks with which one of the JSON formats begins, and is meant as JSON.
pub fn json(text: &str) -> bool {
    const MARKS: [&[&str]; 6] = [
        &["\"vsId\""],
        &["\"testGroups\"", "\"tgId\""],
        &[own::FORMAT],
        &["\"L\"", "\"Z\"", "\"0x"],
        &["\"DST\"", "\"hash\""],
        &["\"curve\"", "\"P-", "\"d\""],
    ];
    let has_all = |marks: &&[&str]| marks.iter().all(|mark| text.contains(mark));
    // Markdown's links open with a bracket too.
    let opens_json = |line: &str| {
        let rest = line.trim_start_matches(['[', ' ', '\t']);
        !line.starts_with([' ', '\t']) && (rest.is_empty() || rest.starts_with('{'))
    };
    MARKS.iter().any(has_all)
        && (text
            .lines()
            .map(str::trim)
            .find(|line| !line.is_empty())
            .is_some_and(opens_json)
            || lines(text).next().is_some_and(opens_json)
            || is_mostly(text, |line| line.starts_with(['{', '}', '[', ']', '"'])))
}

/// Whether text has a public key as CAVP writes one, and is meant as a CAVP file.
pub fn cavp(text: &str) -> bool {
    fn field(line: &str) -> Option<(&str, &str)> {
        let (name, value) = line.split_once('=')?;
        let is_word = |text: &str| text.chars().all(|letter| letter.is_ascii_alphanumeric());
        let (name, value) = (name.trim(), value.trim());
        (is_word(name) && (is_word(value) || name == "Result")).then_some((name, value))
    }
    let is_key = |(name, value): (&str, &str)| {
        matches!(name, "Qx" | "QCAVSx" | "QsCAVSx" | "QeCAVSx")
            && value.chars().all(|digit| digit.is_ascii_hexdigit())
    };
    (text.contains("Qx") || text.contains("CAVSx"))
        && lines(text).filter_map(field).any(is_key)
        && is_mostly(text, |line| line.starts_with('[') || field(line).is_some())
}

/// The lines that are neither blank nor comments, with their indentation.
fn lines(text: &str) -> impl Iterator<Item = &str> {
    const COMMENTS: [&str; 7] = ["#", "//", "/*", "*", ";", "--", "<!--"];
    let lines = text.split(['\n', '\r']).map(|line| {
        let line = line.trim_start_matches('\u{feff}').trim_end();
        let after_comment = line
            .strip_prefix("/*")
            .and_then(|rest| rest.split_once("*/"));
        after_comment.map_or(line, |(_, rest)| rest.trim_start())
    });
    lines.filter(|line| {
        let line = line.trim_start();
        !line.is_empty() && !COMMENTS.iter().any(|mark| line.starts_with(mark))
    })
}

/// Whether most of the text is in lines that `belong`, and nothing sets those off as a quotation:
/// indentation, a Markdown fence, or the brackets and long strings of a program.
fn is_mostly(text: &str, belongs: impl Fn(&str) -> bool) -> bool {
    const QUOTES: [&str; 6] = ["r#\"", "```", "~~~", "\"\"\"", "'''", "<<"];
    // A fence around the whole file came with pasting it, and sets it off from nothing.
    let fenced = text.trim().strip_prefix("```");
    let text = fenced
        .and_then(|rest| rest.strip_suffix("```"))
        .unwrap_or(text);
    let (mut inside, mut outside, mut at_margin) = (0, 0, false);
    for line in lines(text) {
        if QUOTES.iter().any(|mark| line.contains(mark)) || line.ends_with(';') {
            return false;
        } else if belongs(line.trim_start()) {
            inside += line.len();
            at_margin |= !line.starts_with([' ', '\t']);
        } else if line.ends_with(['{', '[', '(', '\\', '`']) {
            return false;
        } else {
            outside += line.len();
        }
    }
    at_margin && inside > outside
}

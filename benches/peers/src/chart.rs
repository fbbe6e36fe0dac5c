//! The single calls as an SVG chart: a panel for each call, and in it a bar for each library.
//!
//! The chart has its own background, so it reads the same on a light page and a dark one.

use crate::libraries::Library;
use crate::report::{Baseline, Row, figure, ratio};

const MARGIN: usize = 20;
const HEADER: usize = 80;
/// Room for the header's text, however few the panels.
const LEAST_WIDTH: usize = 760;
const PANEL_WIDTH: usize = 306;
const PANEL_HEIGHT: usize = 40 + Library::ALL.len() * LINE;
const LINE: usize = 18;
const NAME_WIDTH: usize = 100;
const LONGEST_BAR: f64 = 130.0;

const INK: &str = "#1f2328";
const FAINT_INK: &str = "#59636e";
const OUR_COLOUR: &str = "#0b62d6";
const PEER_COLOUR: &str = "#a5aeb8";

fn text(x: usize, y: usize, colour: &str, attributes: &str, content: &str) -> String {
    let content = content.replace('&', "&amp;").replace('<', "&lt;");
    format!(r#"<text x="{x}" y="{y}" fill="{colour}" {attributes}>{content}</text>"#)
}

/// Bars are in proportion to calls a second, and the fastest has the full length.
fn panel(row: &Row, x: usize, y: usize) -> Vec<String> {
    let fastest = row.best_of(&Library::ALL);
    let title = format!(
        "{}: {} the fastest peer",
        row.label,
        ratio(row.ratio_to(&Baseline::FOUR_PEERS))
    );
    let mut elements = vec![text(
        x,
        y + 12,
        INK,
        r#"font-size="13" font-weight="bold""#,
        &title,
    )];
    let times = Library::ALL
        .into_iter()
        .filter_map(|library| Some((library, row.time(library)?)));
    for (line, (library, time)) in times.enumerate() {
        let (fill, ink) = match library {
            Library::Tautochrone | Library::Keys => (OUR_COLOUR, OUR_COLOUR),
            _ => (PEER_COLOUR, FAINT_INK),
        };
        let (left, top) = (x + NAME_WIDTH, y + 22 + line * LINE);
        let length = LONGEST_BAR * fastest / time;
        let time = format!("{} µs", figure(time));
        elements.extend([
            text(x, top + 11, ink, "", library.name()),
            format!(
                r#"<rect x="{left}" y="{top}" width="{length:.1}" height="13" fill="{fill}"/>"#
            ),
            text(left + length as usize + 6, top + 11, ink, "", &time),
        ]);
    }
    elements
}

/// Each curve gets a column. Requires the rows in order of curve, `per_curve` of each.
pub fn svg(machine: &str, rows: &[Row], per_curve: usize) -> String {
    let width = LEAST_WIDTH.max(2 * MARGIN + rows.len() / per_curve * PANEL_WIDTH);
    let height = HEADER + per_curve * PANEL_HEIGHT;
    let title = "Calls a second (bars) and time a call (figures)";
    let mut elements = vec![
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}""#
        ),
        r#"role="img" font-family="Helvetica, Arial, sans-serif" font-size="12">"#.to_owned(),
        format!("<title>{title}</title>"),
        r##"<rect width="100%" height="100%" rx="8" fill="#f6f8fa"/>"##.to_owned(),
        text(
            MARGIN,
            34,
            INK,
            r#"font-size="18" font-weight="bold""#,
            title,
        ),
        text(
            MARGIN,
            56,
            FAINT_INK,
            "",
            &format!("{machine} Longer is faster; each panel has its own scale."),
        ),
    ];
    for (index, row) in rows.iter().enumerate() {
        let (column, line) = (index / per_curve, index % per_curve);
        elements.extend(panel(
            row,
            MARGIN + column * PANEL_WIDTH,
            HEADER + line * PANEL_HEIGHT,
        ));
    }
    elements.join("\n") + "\n</svg>\n"
}

//! Keeps text from a user's files from steering a terminal or marking up a page.

/// With each character that does not print, such as an escape or a change of direction, spelled
/// out. Lines and tabs stay. What is left is valid in XML too.
pub(super) fn printable(text: &str) -> String {
    const KEPT: [char; 5] = ['\\', '"', '\'', '\n', '\t'];
    let pieces = text.split_inclusive(KEPT).map(|piece| {
        let plain = piece.trim_end_matches(KEPT);
        format!("{}{}", plain.escape_debug(), &piece[plain.len()..])
    });
    pieces.collect()
}

/// As one line of Markdown that shows just this text.
pub(super) fn markdown(text: &str) -> String {
    comrak::escape_commonmark_inline(&printable(&super::output::one_line(text)))
}

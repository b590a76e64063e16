//! Printing results: colour, tables and JSON.

use std::io::{ErrorKind, Write};

use anstyle::{AnsiColor, Style};
use comfy_table::{Table, presets};
use serde::Serialize;

use crate::Result;

pub(super) const GOOD: Style = AnsiColor::Green.on_default();
pub(super) const NOTABLE: Style = AnsiColor::Yellow.on_default();
pub(super) const BAD: Style = AnsiColor::Red.on_default().bold();
pub(super) const FAINT: Style = Style::new().dimmed();

pub(super) fn paint(text: &str, style: Style) -> String {
    format!("{style}{text}{style:#}")
}

/// Writes to standard output, without colour unless that is a terminal that wants it.
pub(super) fn print(text: &str) -> Result {
    let mut output = anstream::stdout().lock();
    match writeln!(output, "{}", text.trim_end()).and_then(|()| output.flush()) {
        // The reader, such as `head`, has seen enough.
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        result => Ok(result?),
    }
}

pub(super) fn json(value: &impl Serialize) -> Result<String> {
    Ok(serde_json::to_string_pretty(value)?)
}

/// Rows of text under a header, for a terminal or for Markdown.
pub(super) struct Grid {
    header: Vec<String>,
    rows: Vec<Vec<String>>,
}

impl Grid {
    pub(super) fn new<T: Into<String>>(header: impl IntoIterator<Item = T>) -> Self {
        Self { header: header.into_iter().map(Into::into).collect(), rows: Vec::new() }
    }

    pub(super) fn row<T: Into<String>>(&mut self, cells: impl IntoIterator<Item = T>) {
        self.rows
            .push(cells.into_iter().map(|cell| super::escape::printable(&cell.into())).collect());
    }

    /// Aligned columns. In the rows, each word of `styles` is coloured where it fills a cell.
    pub(super) fn table(&self, styles: &[(&str, Style)]) -> String {
        let mut table = Table::new();
        table.load_preset(presets::NOTHING).set_header(&self.header).add_rows(&self.rows);
        for column in table.column_iter_mut() {
            column.set_padding((0, 2));
        }
        // Colour goes on after the layout, since escape codes have no width.
        let colour = |cell: &str| match styles.iter().find(|(word, _)| *word == cell.trim()) {
            Some((_, style)) => paint(cell, *style),
            None => cell.to_owned(),
        };
        let mut text = String::new();
        for (index, line) in table.trim_fmt().lines().enumerate() {
            match index {
                0 => text += &paint(line, Style::new().bold()),
                _ => text += &line.split("  ").map(colour).collect::<Vec<_>>().join("  "),
            }
            text.push('\n');
        }
        text
    }

    /// Unaligned, so that a change to one cell of a committed page is a change to one line.
    pub(super) fn markdown(&self) -> String {
        let line = |cells: &Vec<String>| {
            let cells = cells.iter().map(|cell| one_line(cell).replace('|', "\\|"));
            format!("| {} |\n", cells.collect::<Vec<_>>().join(" | "))
        };
        let rule = format!("{}|\n", "|---".repeat(self.header.len()));
        line(&self.header) + &rule + &self.rows.iter().map(line).collect::<String>()
    }
}

/// `text` with each run of white space as one space.
pub(super) fn one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

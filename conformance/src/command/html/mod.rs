//! `--html`: each report as one file, with no script and nothing to fetch.

mod agreement;
pub(super) mod bench;
mod chart;
pub(super) mod check;
pub(super) mod compare;
mod misses;

use std::fmt::Display;
use std::path::PathBuf;

use clap::Args;

use crate::Result;

#[derive(Args)]
pub(super) struct Html {
    /// Also write the results to FILE, as a page that works offline
    #[arg(long = "html", value_name = "FILE")]
    path: Option<PathBuf>,
}

impl Html {
    /// Writes the page if one was asked for. `body` gives its markup.
    pub(super) fn write(&self, title: &str, body: impl FnOnce() -> String) -> Result {
        let Some(path) = &self.path else { return Ok(()) };
        let (title, style) = (escape(title), include_str!("style.css"));
        let page = format!(
            "<!doctype html>\n<html lang=en>\n<meta charset=utf-8>\n\
             <meta name=viewport content='width=device-width, initial-scale=1'>\n\
             <meta http-equiv=Content-Security-Policy content=\"default-src 'none'; style-src 'unsafe-inline'\">\n\
             <title>{title} · anyphys</title>\n<style>\n{style}</style>\n\
             <main>\n<p class=brand>anyphys {}</p>\n<h1>{title}</h1>\n{}\n</main>\n</html>\n",
            env!("CARGO_PKG_VERSION"),
            body(),
        );
        let written = anyphys::replace_file(path, page.as_bytes());
        Ok(written.map(drop).map_err(|error| format!("{}: {error}", path.display()))?)
    }
}

/// `text` as markup that shows it, in an element or in an attribute.
fn escape(text: impl Display) -> String {
    let entities = [('&', "&amp;"), ('<', "&lt;"), ('>', "&gt;"), ('"', "&quot;"), ('\'', "&#39;")];
    entities.iter().fold(text.to_string(), |text, (sign, entity)| text.replace(*sign, entity))
}

/// A number with `digits` significant digits and no trailing zeros.
fn number(value: f64, digits: usize) -> String {
    let rounded: f64 = format!("{value:.*e}", digits - 1).parse().unwrap_or(value);
    if rounded == 0.0 || (1e-4..1e7).contains(&rounded.abs()) {
        (rounded + 0.0).to_string()
    } else {
        format!("{rounded:e}")
    }
}

/// A table whose cells are markup. On a phone each row is a card whose cells carry their labels.
fn table(header: &[&str], rows: impl IntoIterator<Item = Vec<String>>) -> String {
    let head: String =
        header.iter().map(|cell| format!("<th scope=col>{}", escape(cell))).collect();
    let row = |cells: Vec<String>| {
        let cells = cells
            .iter()
            .zip(header)
            .map(|(cell, label)| format!("<td data-label='{}'>{cell}", escape(label)));
        format!("<tr>{}\n", String::from_iter(cells))
    };
    let rows: String = rows.into_iter().map(row).collect();
    format!("<div class=scroll tabindex=0><table><thead><tr>{head}<tbody>\n{rows}</table></div>\n")
}

/// A word with a sign and a colour, so that no reader depends on the colour.
#[derive(Clone, Copy)]
enum Tone {
    Good,
    Absent,
    Notable,
    Bad,
}

impl Tone {
    fn mark(self, word: impl Display) -> String {
        let (class, sign) = match self {
            Self::Good => ("good", '✓'),
            Self::Absent => ("absent", '○'),
            Self::Notable => ("notable", '≈'),
            Self::Bad => ("bad", '✕'),
        };
        format!(
            "<span class='mark {class}'><span aria-hidden=true>{sign}</span> {}</span>",
            escape(word)
        )
    }
}

/// A list of lines of text; nothing if there are none.
fn list(lines: impl IntoIterator<Item = impl Display>) -> String {
    let items: String = lines.into_iter().map(|line| format!("<li>{}", escape(line))).collect();
    if items.is_empty() { items } else { format!("<ul>{items}</ul>\n") }
}

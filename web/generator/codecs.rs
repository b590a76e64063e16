//! The named functions that carry one type over the wire, a pair for each.

use std::collections::BTreeMap;

/// Each has a Rust and a JavaScript half.
#[derive(Default)]
pub(crate) struct Codecs(BTreeMap<String, (String, String)>);

impl Codecs {
    pub(crate) fn add(&mut self, name: &str, rust: String, javascript: String) {
        self.0.insert(name.to_owned(), (rust, javascript));
    }

    pub(crate) fn rust(&self) -> String {
        self.0.values().map(|(rust, _)| format!("{rust}\n\n")).collect()
    }

    pub(crate) fn javascript(&self) -> String {
        self.0.values().map(|(_, javascript)| format!("{javascript}\n")).collect()
    }
}

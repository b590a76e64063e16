//! What an item's attributes say: its docs, its derives and its serde options.

use std::collections::BTreeMap;

use syn::punctuated::Punctuated;
use syn::{Attribute, Expr, Lit, Meta, Token};

#[derive(Clone, Debug, Default)]
pub(crate) struct Attributes {
    pub(crate) docs: Vec<String>,
    /// Whether it is `#[doc(hidden)]` or only for tests.
    pub(crate) hidden: bool,
    /// The traits that it derives or implements.
    pub(crate) traits: Vec<String>,
    serde: BTreeMap<String, String>,
}

impl Attributes {
    pub(crate) fn of(attributes: &[Attribute]) -> Self {
        let mut found = Self::default();
        for attribute in attributes {
            let parser = Punctuated::<Meta, Token![,]>::parse_terminated;
            let list = attribute.parse_args_with(parser).unwrap_or_default();
            let mut names = list.iter().map(name_of);
            match name_of(&attribute.meta).as_str() {
                "doc" if list.is_empty() => found.docs.push(value_of(&attribute.meta)),
                "doc" | "cfg" => {
                    found.hidden |= names.any(|name| name == "hidden" || name == "test")
                }
                "derive" => found.traits.extend(names),
                "serde" => found.serde.extend(names.zip(list.iter().map(value_of))),
                _ => {}
            }
        }
        found
    }

    /// The value of a serde option; empty for one that takes none.
    pub(crate) fn serde(&self, option: &str) -> Option<&str> {
        self.serde.get(option).map(String::as_str)
    }

    pub(crate) fn has_serde(&self, option: &str) -> bool {
        self.serde.contains_key(option)
    }

    pub(crate) fn implements(&self, name: &str) -> bool {
        self.traits.iter().any(|found| found == name)
    }
}

fn name_of(meta: &Meta) -> String {
    meta.path().segments.last().map(|last| last.ident.to_string()).unwrap_or_default()
}

fn value_of(meta: &Meta) -> String {
    if let Meta::NameValue(pair) = meta
        && let Expr::Lit(literal) = &pair.value
        && let Lit::Str(text) = &literal.lit
    {
        return text.value();
    }
    String::new()
}

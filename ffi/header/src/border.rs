//! The headers that declare to each backend's C++ what its Rust shares with it.
//!
//! They hold every type with a `repr` that a function `anyphys_…` of an `extern "C"` block reaches. The
//! C++ defines those functions under the same declarations, so a difference does not compile.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use cbindgen::{Builder, Config};
use quote::ToTokens;
use syn::visit_mut::{self, VisitMut};
use syn::{ForeignItem, Item, Type};

use crate::Result;

/// Each backend's folder has a `cpp/border.toml` for cbindgen.
pub(crate) const BACKENDS: [&str; 2] = ["backends/jolt", "backends/physx"];

pub(crate) fn generate(backend: &Path) -> Result<String> {
    let mut config = Config::from_file(backend.join("cpp/border.toml"))?;
    let own = read_items(&backend.join("src"))?;
    let shared = read_items(Path::new("facade/core/src"))?;
    let mut source = String::new();
    for (items, is_own) in
        own.into_iter().map(|it| (it, true)).chain(shared.into_iter().map(|it| (it, false)))
    {
        let mut aliases = Aliases::of(&items, &config);
        for mut item in items.into_iter().filter(|item| is_shared(item, is_own)) {
            aliases.visit_item_mut(&mut item);
            source += &item.to_token_stream().to_string();
        }
    }
    let file = tempfile::Builder::new().suffix(".rs").tempfile()?;
    fs::write(&file, source)?;

    config.autogen_warning = Some(
        "// Written by `cargo xtask header` from the backend's Rust, which has the comments."
            .into(),
    );
    let mut bytes = Vec::new();
    Builder::new().with_config(config).with_src(&file).generate()?.write(&mut bytes);
    Ok(String::from_utf8(bytes)?.trim_start().to_owned())
}

/// The top-level items of each file under `folder`, in the order of their paths.
fn read_items(folder: &Path) -> Result<Vec<Vec<Item>>> {
    let mut paths: Vec<PathBuf> = Vec::new();
    for entry in fs::read_dir(folder)? {
        paths.push(entry?.path());
    }
    paths.sort();
    let mut files = Vec::new();
    for path in paths {
        if path.is_dir() {
            files.extend(read_items(&path)?);
        } else {
            // syn does not take a `safe fn` apart.
            let text = fs::read_to_string(path)?.replace(" safe fn ", " fn ");
            files.push(syn::parse_file(&text)?.items);
        }
    }
    Ok(files)
}

fn is_shared(item: &Item, is_own: bool) -> bool {
    let has_repr =
        |attributes: &[syn::Attribute]| attributes.iter().any(|it| it.path().is_ident("repr"));
    let is_ours = |item: &ForeignItem| matches!(item, ForeignItem::Fn(it) if it.sig.ident.to_string().starts_with("anyphys_"));
    match item {
        Item::Struct(item) => has_repr(&item.attrs),
        Item::Enum(item) => has_repr(&item.attrs),
        Item::ForeignMod(block) => is_own && block.items.iter().all(is_ours),
        _ => false,
    }
}

/// Writes out a file's type aliases, whose names other files use for other types. Those that the
/// configuration excludes stand for the engine's own types, and stay.
struct Aliases(BTreeMap<String, Type>);

impl Aliases {
    fn of(items: &[Item], config: &Config) -> Self {
        let all = items.iter().filter_map(|item| match item {
            Item::Type(alias) => Some((alias.ident.to_string(), (*alias.ty).clone())),
            _ => None,
        });
        Self(all.filter(|(name, _)| !config.export.exclude.contains(name)).collect())
    }
}

impl VisitMut for Aliases {
    fn visit_type_mut(&mut self, value: &mut Type) {
        if let Some(meant) = self.0.get(&value.to_token_stream().to_string()) {
            *value = meant.clone();
        }
        visit_mut::visit_type_mut(self, value);
    }
}

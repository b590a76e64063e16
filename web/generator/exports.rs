//! Works out which names the facade exports, by following its `pub use` lines.

use std::collections::{BTreeMap, BTreeSet};

use syn::{Item, UseTree, Visibility};

/// A module's path, starting with its crate.
pub(crate) type ModulePath = Vec<String>;

#[derive(Debug, Default)]
struct Module {
    names: Vec<String>,
    globs: Vec<ModulePath>,
}

#[derive(Debug, Default)]
pub(crate) struct Exports(BTreeMap<ModulePath, Module>);

impl Exports {
    pub(crate) fn read(&mut self, path: &[String], items: &[Item]) {
        let mut module = Module::default();
        for item in items {
            let (visibility, name) = match item {
                Item::Struct(item) => (&item.vis, &item.ident),
                Item::Enum(item) => (&item.vis, &item.ident),
                Item::Type(item) => (&item.vis, &item.ident),
                Item::Fn(item) => (&item.vis, &item.sig.ident),
                Item::Use(item) if matches!(item.vis, Visibility::Public(_)) => {
                    module.add(&item.tree, path.to_vec());
                    continue;
                }
                Item::Mod(syn::ItemMod { ident, content: Some((_, items)), .. }) => {
                    self.read(&[path, &[ident.to_string()]].concat(), items);
                    continue;
                }
                _ => continue,
            };
            if matches!(visibility, Visibility::Public(_)) {
                module.names.push(name.to_string());
            }
        }
        self.0.insert(path.to_vec(), module);
    }

    /// What `use path::*` brings in.
    pub(crate) fn names(&self, path: &[String]) -> BTreeSet<String> {
        let Some(module) = self.0.get(path) else { return BTreeSet::new() };
        let through_globs = module.globs.iter().flat_map(|glob| self.names(glob));
        module.names.iter().cloned().chain(through_globs).collect()
    }
}

impl Module {
    fn add(&mut self, tree: &UseTree, mut from: ModulePath) {
        match tree {
            UseTree::Name(leaf) => self.names.push(leaf.ident.to_string()),
            UseTree::Rename(leaf) => self.names.push(leaf.rename.to_string()),
            UseTree::Glob(_) => self.globs.push(from),
            UseTree::Group(group) => {
                group.items.iter().for_each(|item| self.add(item, from.clone()))
            }
            UseTree::Path(step) => {
                match step.ident.to_string() {
                    name if name == "self" => {}
                    name if name == "crate" => from.truncate(1),
                    name if name == "super" => from.truncate(from.len() - 1),
                    name if name.starts_with("anyphys_") => from = vec![name],
                    name => from.push(name),
                }
                self.add(&step.tree, from);
            }
        }
    }
}

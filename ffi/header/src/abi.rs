//! Reads the public items of `ffi/src`, with their types as C sees them.

use std::fs;
use std::path::{Path, PathBuf};

use syn::visit_mut::{self, VisitMut};
use syn::{GenericArgument, Item, PathArguments, Type, Visibility, parse_quote};

use crate::Result;

/// The modules in the order of the header, with their headings.
const AREAS: [(&str, &str); 24] = [
    ("boundary", "Errors"),
    ("library", "The library"),
    ("math", "Poses"),
    ("id", "Ids"),
    ("world", "Worlds"),
    ("shape", "Shapes"),
    ("body", "Bodies"),
    ("collider", "Colliders"),
    ("query", "Queries"),
    ("event", "Contacts and sensors"),
    ("debug", "Debug lines"),
    ("joint", "Joints"),
    ("articulation", "Articulations"),
    ("ragdoll", "Ragdolls"),
    ("animation", "Animation"),
    ("character", "Characters"),
    ("vehicle", "Vehicles"),
    ("soft_body", "Soft bodies"),
    ("field", "Gravity, wind and explosions"),
    ("water", "Water"),
    ("terrain", "Terrain"),
    ("state", "Snapshots, checkpoints and recordings"),
    ("network", "Multiplayer"),
    ("gltf", "glTF"),
];

pub(crate) struct Abi {
    /// Each heading with its items.
    pub(crate) areas: Vec<(&'static str, Vec<Item>)>,
}

impl Abi {
    pub(crate) fn read(source: &Path) -> Result<Self> {
        let mut files = files(source)?;
        files.retain(|file| !file.ends_with("lib.rs"));
        let mut areas = Vec::new();
        for (module, heading) in AREAS {
            let is_inside =
                |file: &mut PathBuf| file.with_extension("").starts_with(source.join(module));
            let mut items = Vec::new();
            for file in files.extract_if(.., is_inside) {
                let mut parsed = syn::parse_file(&fs::read_to_string(&file)?)?;
                Pointers.visit_file_mut(&mut parsed);
                items.extend(parsed.items.into_iter().filter(|item| name(item).is_some()));
            }
            areas.push((heading, items));
        }
        match files.first() {
            Some(file) => Err(format!("{} is in none of the `AREAS`", file.display()).into()),
            None => Ok(Self { areas }),
        }
    }

    pub(crate) fn items(&self) -> impl Iterator<Item = &Item> {
        self.areas.iter().flat_map(|(_, items)| items)
    }

    pub(crate) fn find(&self, wanted: &str) -> Option<&Item> {
        self.items().find(|item| name(item).is_some_and(|name| name == wanted))
    }
}

/// The name of an item that belongs in the header.
pub(crate) fn name(item: &Item) -> Option<String> {
    let (visibility, name) = match item {
        Item::Const(item) => (&item.vis, &item.ident),
        Item::Enum(item) => (&item.vis, &item.ident),
        Item::Fn(item) => (&item.vis, &item.sig.ident),
        Item::Struct(item) => (&item.vis, &item.ident),
        Item::Type(item) => (&item.vis, &item.ident),
        Item::Union(item) => (&item.vis, &item.ident),
        _ => return None,
    };
    let name = name.to_string();
    let is_ours = name.to_lowercase().starts_with("anyphys");
    (is_ours && matches!(visibility, Visibility::Public(_))).then_some(name)
}

/// Every Rust file under `folder`: in each folder the descriptors, then `mod.rs`, then the rest.
fn files(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut entries = Vec::new();
    for entry in fs::read_dir(folder)? {
        entries.push(entry?.path());
    }
    entries
        .sort_by_key(|path| (!path.ends_with("desc.rs"), !path.ends_with("mod.rs"), path.clone()));
    let mut found = Vec::new();
    for path in entries {
        if path.is_dir() {
            found.extend(files(&path)?);
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            found.push(path);
        }
    }
    Ok(found)
}

/// Replaces the transparent wrappers with what they are in C.
struct Pointers;

impl VisitMut for Pointers {
    fn visit_type_mut(&mut self, written: &mut Type) {
        visit_mut::visit_type_mut(self, written);
        let Type::Path(path) = written else { return };
        let Some(last) = path.path.segments.last() else { return };
        let inner = match &last.arguments {
            PathArguments::AngleBracketed(list) => match list.args.first() {
                Some(GenericArgument::Type(Type::Array(array))) => Some(&*array.elem),
                Some(GenericArgument::Type(inner)) => Some(inner),
                _ => None,
            },
            _ => None,
        };
        *written = match (last.ident.to_string().as_str(), inner) {
            ("In", Some(inner)) => parse_quote!(*const #inner),
            ("Out", Some(inner)) => parse_quote!(*mut #inner),
            ("Enum", Some(inner)) => inner.clone(),
            ("Context", None) => parse_quote!(*mut c_void),
            _ => return,
        };
    }
}

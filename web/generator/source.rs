//! Reads the types and the public functions of the facade, and the additions in `src/api`.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use syn::parse::{ParseStream, Parser};
use syn::{
    Attribute, FnArg, Ident, ImplItem, Item, LitStr, Pat, ReturnType, Token, Visibility, braced,
};

use crate::attributes::Attributes;
use crate::exports::{Exports, ModulePath};
use crate::table;
use crate::text::pascal_case;
use crate::types::Type;

#[derive(Debug, Default)]
pub(crate) struct Source {
    pub(crate) definitions: BTreeMap<String, Definition>,
    pub(crate) functions: Vec<Function>,
    exported: BTreeSet<String>,
    /// Pairs of a type and a trait that it implements by hand.
    implementations: Vec<(String, String)>,
}

#[derive(Debug)]
pub(crate) struct Definition {
    pub(crate) attributes: Attributes,
    pub(crate) public: bool,
    /// Whether it has a lifetime, so that JavaScript cannot own one.
    pub(crate) borrows: bool,
    pub(crate) body: Body,
}

#[derive(Debug)]
pub(crate) enum Body {
    Struct(Vec<Field>),
    Enum(Vec<Variant>),
    Alias(Type),
    Id,
}

#[derive(Debug)]
pub(crate) struct Field {
    /// `None` in a tuple.
    pub(crate) name: Option<String>,
    pub(crate) attributes: Attributes,
    pub(crate) public: bool,
    pub(crate) value: Type,
}

#[derive(Debug)]
pub(crate) struct Variant {
    pub(crate) name: String,
    pub(crate) attributes: Attributes,
    /// `None` for a unit variant.
    pub(crate) fields: Option<Vec<Field>>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Receiver {
    None,
    Shared,
    Mutable,
    Owned,
}

#[derive(Clone, Debug)]
pub(crate) struct Function {
    /// The type that it belongs to; empty for a free function.
    pub(crate) owner: String,
    pub(crate) name: String,
    /// How generated code calls it.
    pub(crate) path: String,
    /// Whether it is from `src/api`.
    pub(crate) added: bool,
    pub(crate) docs: Vec<String>,
    pub(crate) receiver: Receiver,
    pub(crate) parameters: Vec<(String, Type)>,
    pub(crate) result: Type,
}

impl Source {
    /// `crates` are pairs of a name and a folder, the facade first.
    pub(crate) fn read(crates: &[(&str, &str)], additions: &str) -> Self {
        let mut exports = Exports::default();
        let mut items = Vec::new();
        for (name, folder) in crates {
            for (path, file) in modules(Path::new(folder), &[(*name).to_owned()]) {
                exports.read(&path, &file.items);
                items.extend(file.items);
            }
        }
        let exported = exports.names(&[crates[0].0.to_owned()]);
        let mut source = Self { exported, ..Self::default() };
        for item in items {
            source.read_item(item, None);
        }
        for (path, file) in modules(Path::new(additions), &[]) {
            for item in file.items {
                source.read_item(item, Some(path.first().map_or("", String::as_str)));
            }
        }
        for (owner, name) in source.implementations.drain(..) {
            if let Some(definition) = source.definitions.get_mut(&owner) {
                definition.attributes.traits.push(name);
            }
        }
        for (name, stored) in table::STORED_AS {
            if let Some(mut stored) = source.definitions.remove(*stored)
                && let Some(definition) = source.definitions.get_mut(*name)
            {
                stored.attributes.docs = std::mem::take(&mut definition.attributes.docs);
                *definition = Definition { public: definition.public, ..stored };
            }
        }
        source
    }

    /// `addition` is the item's module in `src/api`, if it is from there.
    fn read_item(&mut self, item: Item, addition: Option<&str>) {
        let is_public = |visibility: &Visibility| match visibility {
            Visibility::Public(_) => true,
            Visibility::Restricted(_) => addition.is_some(),
            Visibility::Inherited => false,
        };
        let exported =
            |name: &Ident| addition.is_some() || self.exported.contains(&name.to_string());
        let definition =
            |name: &Ident, attributes: &[Attribute], visibility, generics: &syn::Generics, body| {
                let attributes = Attributes::of(attributes);
                let public = is_public(visibility) && exported(name) && !attributes.hidden;
                let borrows = generics.lifetimes().next().is_some();
                Definition { attributes, public, borrows, body }
            };
        match &item {
            Item::Struct(item) => {
                let body = Body::Struct(fields(&item.fields, &item.ident, is_public));
                self.define(
                    &item.ident,
                    definition(&item.ident, &item.attrs, &item.vis, &item.generics, body),
                );
            }
            Item::Enum(item) => {
                let variants = item.variants.iter().map(|variant| Variant {
                    name: variant.ident.to_string(),
                    attributes: Attributes::of(&variant.attrs),
                    fields: (!matches!(variant.fields, syn::Fields::Unit))
                        .then(|| fields(&variant.fields, &item.ident, |_| true)),
                });
                self.define(
                    &item.ident,
                    definition(
                        &item.ident,
                        &item.attrs,
                        &item.vis,
                        &item.generics,
                        Body::Enum(variants.collect()),
                    ),
                );
            }
            Item::Type(item) => {
                self.define(
                    &item.ident,
                    definition(
                        &item.ident,
                        &item.attrs,
                        &item.vis,
                        &item.generics,
                        Body::Alias(Type::of(&item.ty, "")),
                    ),
                );
            }
            Item::Impl(item) if !Attributes::of(&item.attrs).hidden => {
                self.read_implementation(item)
            }
            Item::Fn(item) if is_public(&item.vis) && exported(&item.sig.ident) => match addition {
                None => self.add_function("", "anyphys", &item.attrs, &item.sig),
                Some("") => self.add_function("", "crate::api", &item.attrs, &item.sig),
                Some(file) => self.add_function(
                    &pascal_case(file),
                    &format!("crate::api::{file}"),
                    &item.attrs,
                    &item.sig,
                ),
            },
            Item::Macro(item) => {
                let name = item.mac.path.segments.last().map(|last| last.ident.to_string());
                let read = |input: ParseStream| match name.as_deref() {
                    Some("bitflags") => self.read_flags(input),
                    Some("capabilities") => self.read_capabilities(input),
                    Some("ids") => self.read_ids(input),
                    _ => skip_rest(input),
                };
                read.parse2(item.mac.tokens.clone())
                    .unwrap_or_else(|error| panic!("{name:?}: {error}"));
            }
            _ => {}
        }
    }

    /// A private type never takes the name of a public one.
    fn define(&mut self, name: &impl ToString, definition: Definition) {
        let name = name.to_string();
        if definition.public || !self.definitions.contains_key(&name) {
            self.definitions.insert(name, definition);
        }
    }

    fn read_implementation(&mut self, block: &syn::ItemImpl) {
        let syn::Type::Path(written) = &*block.self_ty else { return };
        let owner =
            written.path.segments.last().map(|last| last.ident.to_string()).unwrap_or_default();
        if let Some((_, path, _)) = &block.trait_ {
            let name = path.segments.last().map(|last| last.ident.to_string());
            self.implementations.push((owner, name.unwrap_or_default()));
            return;
        }
        for item in &block.items {
            if let ImplItem::Fn(method) = item
                && matches!(method.vis, Visibility::Public(_))
            {
                self.add_function(&owner, &owner, &method.attrs, &method.sig);
            }
        }
    }

    fn add_function(
        &mut self,
        owner: &str,
        parent: &str,
        attributes: &[Attribute],
        signature: &syn::Signature,
    ) {
        let Attributes { docs, hidden: false, .. } = Attributes::of(attributes) else { return };
        let mut receiver = Receiver::None;
        let mut parameters = Vec::new();
        for input in &signature.inputs {
            let (name, written) = match input {
                FnArg::Receiver(this) => ("this".to_owned(), &this.ty),
                FnArg::Typed(typed) => match &*typed.pat {
                    Pat::Ident(pattern) => (pattern.ident.to_string(), &typed.ty),
                    _ => (format!("value{}", parameters.len()), &typed.ty),
                },
            };
            match (name == "this", Type::of(written, owner)) {
                (true, Type::Reference { mutable: true, .. }) => receiver = Receiver::Mutable,
                (true, Type::Reference { .. }) => receiver = Receiver::Shared,
                (true, _) => receiver = Receiver::Owned,
                (false, value) => parameters.push((name, value)),
            }
        }
        let result = match &signature.output {
            ReturnType::Default => Type::Unit,
            ReturnType::Type(_, written) => Type::of(written, owner),
        };
        self.functions.push(Function {
            owner: owner.to_owned(),
            name: signature.ident.to_string(),
            path: format!("{parent}::{}", signature.ident),
            added: parent.starts_with("crate::api"),
            docs,
            receiver,
            parameters,
            result,
        });
    }

    /// `pub struct Name: u8 { .. }`, whose attributes name the list that it is stored as.
    fn read_flags(&mut self, input: ParseStream) -> syn::Result<()> {
        let attributes = Attributes::of(&input.call(Attribute::parse_outer)?);
        let public = matches!(input.parse()?, Visibility::Public(_));
        input.parse::<Token![struct]>()?;
        let name: Ident = input.parse()?;
        self.define(
            &name,
            Definition { attributes, public, borrows: false, body: Body::Struct(Vec::new()) },
        );
        skip_rest(input)
    }

    /// `Area { Variant = "name", .. } ..`
    fn read_capabilities(&mut self, input: ParseStream) -> syn::Result<()> {
        let mut variants = Vec::new();
        while !input.is_empty() {
            input.parse::<Ident>()?;
            let area;
            braced!(area in input);
            while !area.is_empty() {
                let attributes = Attributes::of(&area.call(Attribute::parse_outer)?);
                area.parse::<Ident>()?;
                area.parse::<Token![=]>()?;
                let name = area.parse::<LitStr>()?.value();
                area.parse::<Token![,]>()?;
                variants.push(Variant { name, attributes, fields: None });
            }
        }
        let docs = "A feature that an engine may have, approximate or lack.";
        self.define(&"Capability", made_by_macro(docs, Body::Enum(variants)));
        Ok(())
    }

    /// `Name = 1, "kind"; ..`
    fn read_ids(&mut self, input: ParseStream) -> syn::Result<()> {
        while !input.is_empty() {
            let name: Ident = input.parse()?;
            input.parse::<Token![=]>()?;
            input.parse::<syn::LitInt>()?;
            input.parse::<Token![,]>()?;
            let kind = input.parse::<LitStr>()?.value();
            input.parse::<Token![;]>()?;
            let docs = format!(
                "Names one {kind} of one world. Once that is removed, using its id is an error."
            );
            self.define(&name, made_by_macro(&docs, Body::Id));
        }
        Ok(())
    }
}

/// Every file under `folder`, parsed, with its module's path below `parent`.
fn modules(folder: &Path, parent: &[String]) -> Vec<(ModulePath, syn::File)> {
    println!("cargo::rerun-if-changed={}", folder.display());
    let entries =
        fs::read_dir(folder).unwrap_or_else(|error| panic!("{}: {error}", folder.display()));
    let mut files: Vec<_> = entries.flatten().map(|entry| entry.path()).collect();
    files.sort();
    let mut found = Vec::new();
    for file in files {
        let stem = file.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        let path = match stem.as_str() {
            // The backends' types share names with those of games.
            "backend" | "tests" => continue,
            "lib" | "mod" => parent.to_vec(),
            _ => [parent, &[stem]].concat(),
        };
        if file.is_dir() {
            found.extend(modules(&file, &path));
        } else if file.extension().is_some_and(|extension| extension == "rs") {
            let text = fs::read_to_string(&file)
                .unwrap_or_else(|error| panic!("{}: {error}", file.display()));
            found.push((
                path,
                syn::parse_file(&text)
                    .unwrap_or_else(|error| panic!("{}: {error}", file.display())),
            ));
        }
    }
    found
}

fn made_by_macro(docs: &str, body: Body) -> Definition {
    let mut attributes = Attributes::default();
    attributes.docs.push(docs.to_owned());
    attributes.traits.extend(["Serialize", "Deserialize"].map(String::from));
    Definition { attributes, public: true, borrows: false, body }
}

fn skip_rest(input: ParseStream) -> syn::Result<()> {
    input.step(|cursor| {
        let mut rest = *cursor;
        while let Some((_, next)) = rest.token_tree() {
            rest = next;
        }
        Ok(((), rest))
    })
}

fn fields(
    fields: &syn::Fields,
    owner: &Ident,
    is_public: impl Fn(&Visibility) -> bool,
) -> Vec<Field> {
    let field = |field: &syn::Field| Field {
        name: field.ident.as_ref().map(Ident::to_string),
        attributes: Attributes::of(&field.attrs),
        public: is_public(&field.vis),
        value: Type::of(&field.ty, &owner.to_string()),
    };
    fields.iter().map(field).collect()
}

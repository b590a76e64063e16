//! Decides what each of the facade's types is in JavaScript.

use std::collections::BTreeMap;

use crate::source::{Body, Definition, Function, Source};
use crate::table;
use crate::types::Type;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Kind {
    /// A class whose objects own a Rust value.
    Resource,
    /// A class whose objects are a world and an id.
    View,
    /// A plain value. Its functions go into a constant of its name.
    Data,
}

/// How the methods of one Rust view type are reached.
#[derive(Clone, Debug)]
pub(crate) struct Access {
    pub(crate) class: String,
    /// The Rust type.
    pub(crate) view: String,
    /// The method of `World` that takes the id.
    pub(crate) method: String,
    pub(crate) mutable: bool,
}

pub(crate) struct Classes<'a> {
    source: &'a Source,
    views: BTreeMap<String, Access>,
}

impl<'a> Classes<'a> {
    /// `World::body` and `World::body_mut` make `Body`, `BodyView` and `BodyMut` one class.
    pub(crate) fn new(source: &'a Source) -> Self {
        let mut classes = Self { source, views: BTreeMap::new() };
        for function in source.functions.iter().filter(|function| function.owner == "World") {
            let Type::Named(view) = function.result.success() else { continue };
            let takes_id = matches!(&function.parameters[..], [(_, id)] if classes.is_id(id));
            if takes_id && source.definitions.get(view).is_some_and(|view| view.borrows) {
                let class = view.trim_end_matches("Mut").to_owned();
                let access = Access {
                    mutable: class != *view,
                    class,
                    view: view.clone(),
                    method: function.name.clone(),
                };
                if !access.mutable {
                    classes.views.insert(format!("{view}View"), access.clone());
                }
                classes.views.insert(view.clone(), access);
            }
        }
        classes
    }

    pub(crate) fn definition(&self, value: &Type) -> Option<&'a Definition> {
        self.source.definitions.get(value.name()?)
    }

    pub(crate) fn is_id(&self, value: &Type) -> bool {
        self.definition(value).is_some_and(|definition| matches!(definition.body, Body::Id))
    }

    pub(crate) fn can_clone(&self, value: &Type) -> bool {
        self.definition(value).is_some_and(|definition| definition.attributes.implements("Clone"))
    }

    /// Whether it is a plain object in JavaScript.
    pub(crate) fn is_record(&self, value: &Type) -> bool {
        self.definition(value).is_some_and(|Definition { attributes, body, .. }| {
            let has_own_form = ["from", "try_from", "transparent"].iter().any(|option| attributes.has_serde(option));
            !has_own_form && matches!(body, Body::Struct(fields) if fields.iter().all(|field| field.name.is_some()))
        })
    }

    pub(crate) fn view(&self, name: &str) -> Option<&Access> {
        self.views.get(name)
    }

    /// The function in `src/api` that gives a result of this type its JavaScript form.
    pub(crate) fn converter(&self, name: &str) -> Option<&'a Function> {
        self.source
            .functions
            .iter()
            .find(|function| function.added && function.owner == name && function.name == "convert")
    }

    /// `None` for a type that games cannot name, or that is never in JavaScript as it is.
    pub(crate) fn kind(&self, name: &str) -> Option<Kind> {
        if self.views.contains_key(name) {
            return Some(Kind::View);
        }
        let definition =
            self.source.definitions.get(name).filter(|definition| definition.public)?;
        if self.converter(name).is_some() || table::is_left_out(name) {
            return None;
        }
        let is_serde =
            ["Serialize", "Deserialize"].iter().any(|name| definition.attributes.implements(name));
        let is_opaque = matches!(&definition.body, Body::Struct(fields) if fields.iter().any(|field| !field.public));
        let is_resource =
            table::RESOURCES.contains(&name) || is_opaque && !is_serde && !definition.borrows;
        Some(if is_resource { Kind::Resource } else { Kind::Data })
    }

    pub(crate) fn is_resource(&self, value: &Type) -> bool {
        value.name().is_some_and(|name| self.kind(name) == Some(Kind::Resource))
    }
}

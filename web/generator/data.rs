//! The TypeScript form of the types that cross as JSON, by serde's rules.
//!
//! In an argument a field with a default may be left out, and a vector may be an object, so a type can
//! have two forms. They are named as in the DOM: `Pose` comes out and `PoseInit` goes in. A
//! descriptor mostly goes in, so that is `BodyDesc`, and `CompleteBodyDesc` comes out.

use std::collections::{BTreeMap, BTreeSet};

use crate::attributes::Attributes;
use crate::source::{Body, Definition, Field, Source, Variant};
use crate::table;
use crate::text::{comment, renamed};
use crate::types::Type;

/// The one class that can stand inside JSON.
pub(crate) const SHAPE: &str = "Shape";

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Direction {
    In,
    Out,
}

impl Direction {
    pub(crate) fn serde_trait(self) -> &'static str {
        match self {
            Self::In => "Deserialize",
            Self::Out => "Serialize",
        }
    }
}

/// Writes the declaration of each type that it is asked to name.
pub(crate) struct Declarations<'a> {
    source: &'a Source,
    written: BTreeMap<String, String>,
}

impl<'a> Declarations<'a> {
    pub(crate) fn new(source: &'a Source) -> Self {
        Self { source, written: BTreeMap::new() }
    }

    /// Adds a declaration that serde has no part in.
    pub(crate) fn add(&mut self, name: &str, text: String) {
        self.written.insert(name.to_owned(), text);
    }

    pub(crate) fn finish(self) -> String {
        self.written.into_values().collect::<Vec<_>>().join("\n")
    }

    /// The TypeScript type of `value` as JSON, or why it has none.
    pub(crate) fn name(&mut self, value: &Type, direction: Direction) -> Result<String, String> {
        Ok(match value.owned() {
            Type::Unit => "null".into(),
            Type::Bool => "boolean".into(),
            Type::Float(_) | Type::Integer(_) => "number".into(),
            Type::Text => "string".into(),
            Type::Vector(name, 2..=4) => vector(name, direction),
            Type::Vector(name, _) => name.clone(),
            Type::Array(..) if value.floats() == Some(3) => vector("Vec3", direction),
            Type::Array(..) if value.floats() == Some(4) => vector("Quat", direction),
            Type::Array(item, length @ ..=6) => tuple(vec![self.name(item, direction)?; *length]),
            Type::List(item) | Type::Array(item, _) => {
                format!("ReadonlyArray<{}>", self.name(item, direction)?)
            }
            Type::Optional(item) => format!("{} | null", self.name(item, direction)?),
            Type::Tuple(items) => tuple(
                items.iter().map(|item| self.name(item, direction)).collect::<Result<_, _>>()?,
            ),
            Type::Map(item) => format!("Readonly<Record<string, {}>>", self.name(item, direction)?),
            Type::Named(name) if name == SHAPE => name.clone(),
            Type::Named(name) => self.declare(name, direction)?,
            other => return Err(format!("`{}` is not plain data", other.rust())),
        })
    }

    fn declare(&mut self, name: &str, direction: Direction) -> Result<String, String> {
        let definition = self.source.definitions.get(name).ok_or(format!("`{name}` is unknown"))?;
        if let Body::Alias(target) = &definition.body {
            return self.name(target, direction);
        }
        if !definition.attributes.implements(direction.serde_trait()) {
            return Err(format!("`{name}` is not `{}`", direction.serde_trait()));
        }
        let is_loose = |with_vectors| {
            self.is_loose(&Type::Named(name.into()), with_vectors, &mut BTreeSet::new())
        };
        let has_defaults = is_loose(false);
        let two_forms =
            has_defaults || definition.attributes.implements("Serialize") && is_loose(true);
        if two_forms && !has_defaults && direction == Direction::In {
            // The plain name is declared too, since a value of it may go in.
            self.declare(name, Direction::Out)?;
        }
        let declared = match (direction, table::mostly_goes_in(name)) {
            (Direction::In, false) if two_forms => format!("{name}Init"),
            (Direction::Out, true) if two_forms => format!("Complete{name}"),
            _ => name.to_owned(),
        };
        if !self.written.contains_key(&declared) {
            // Entered first, since a type may hold itself.
            self.written.insert(declared.clone(), String::new());
            let text = self.declaration(&declared, definition, direction).inspect_err(|_| {
                self.written.remove(&declared);
            })?;
            self.written.insert(declared.clone(), comment(&definition.attributes.docs, "") + &text);
        }
        Ok(declared)
    }

    fn declaration(
        &mut self,
        name: &str,
        definition: &Definition,
        direction: Direction,
    ) -> Result<String, String> {
        let attributes = &definition.attributes;
        let form = match (stand_in(attributes, direction), &definition.body) {
            (Some(stand_in), _) => format!(" {}", self.name(&stand_in, direction)?),
            (_, Body::Alias(target)) => format!(" {}", self.name(target, direction)?),
            (_, Body::Id) => format!(" number & {{ readonly __id: \"{name}\" }}"),
            (_, Body::Struct(fields)) => {
                let form =
                    self.fields(fields, attributes, attributes.serde("rename_all"), direction, "")?;
                if form.starts_with('{') && form.ends_with('}') {
                    return Ok(format!("export interface {name} {form}\n"));
                }
                format!(" {form}")
            }
            (_, Body::Enum(variants)) => {
                let mut form = String::new();
                for variant in
                    variants.iter().filter(|variant| !is_skipped(&variant.attributes, direction))
                {
                    let docs = comment(&variant.attributes.docs, "  ");
                    form +=
                        &format!("\n{docs}  | {}", self.variant(variant, attributes, direction)?);
                }
                form
            }
        };
        Ok(format!("export type {name} ={form};\n"))
    }

    fn variant(
        &mut self,
        variant: &Variant,
        parent: &Attributes,
        direction: Direction,
    ) -> Result<String, String> {
        let own = &variant.attributes;
        let name = own
            .serde("rename")
            .map_or_else(|| renamed(&variant.name, parent.serde("rename_all")), String::from);
        let rule = own.serde("rename_all").or(parent.serde("rename_all_fields"));
        let content = variant
            .fields
            .as_ref()
            .map(|fields| self.fields(fields, own, rule, direction, "    "))
            .transpose()?;
        let untagged = parent.has_serde("untagged") || own.has_serde("untagged");
        Ok(match (parent.serde("tag"), parent.serde("content"), content) {
            (_, _, content) if untagged => content.unwrap_or("null".into()),
            (None, _, None) => format!("\"{name}\""),
            (None, _, Some(content)) => format!("{{ {name}: {content} }}"),
            (Some(tag), _, None) => format!("{{ {tag}: \"{name}\" }}"),
            (Some(tag), None, Some(content)) => format!("{{ {tag}: \"{name}\" }} & {content}"),
            (Some(tag), Some(key), Some(content)) => {
                format!("{{ {tag}: \"{name}\"; {key}: {content} }}")
            }
        })
    }

    fn fields(
        &mut self,
        fields: &[Field],
        parent: &Attributes,
        rule: Option<&str>,
        direction: Direction,
        indent: &str,
    ) -> Result<String, String> {
        let fields: Vec<_> =
            fields.iter().filter(|field| !is_skipped(&field.attributes, direction)).collect();
        let (mut lines, mut flattened, mut items) = (String::new(), String::new(), Vec::new());
        for field in &fields {
            let own = &field.attributes;
            // `metered` reads a plain list.
            if ["with", "serialize_with", "deserialize_with"]
                .iter()
                .any(|option| own.serde(option).is_some_and(|form| !form.ends_with("metered")))
            {
                return Err(format!("the field {:?} has a serde form of its own", field.name));
            }
            let value = self.name(&field.value, direction)?;
            match &field.name {
                Some(_) if own.has_serde("flatten") => flattened += &format!(" & {value}"),
                Some(name) if !parent.has_serde("transparent") => {
                    let name =
                        own.serde("rename").map_or_else(|| renamed(name, rule), String::from);
                    let optional = match direction {
                        Direction::In => has_default(field, parent),
                        Direction::Out => own.has_serde("skip_serializing_if"),
                    };
                    let mark = if optional { "?" } else { "" };
                    lines += &comment(&own.docs, &format!("{indent}  "));
                    lines += &format!("{indent}  {name}{mark}: {value};\n");
                }
                _ => items.push(value),
            }
        }
        Ok(match &items[..] {
            [] if fields.is_empty() => "Record<never, never>".into(),
            [] => format!("{{\n{lines}{indent}}}{flattened}"),
            [only] => only.clone(),
            _ => tuple(items),
        })
    }

    /// Whether a field may be left out anywhere inside `value`, or is a vector if those count.
    fn is_loose(&self, value: &Type, with_vectors: bool, seen: &mut BTreeSet<String>) -> bool {
        let name = match value.owned() {
            _ if value.floats().is_some() => return with_vectors,
            Type::Optional(item) | Type::List(item) | Type::Array(item, _) | Type::Map(item) => {
                return self.is_loose(item, with_vectors, seen);
            }
            Type::Tuple(items) => {
                return items.iter().any(|item| self.is_loose(item, with_vectors, seen));
            }
            Type::Named(name) if name != SHAPE && seen.insert(name.clone()) => name,
            _ => return false,
        };
        let Some(Definition { attributes, body, .. }) = self.source.definitions.get(name) else {
            return false;
        };
        if let Some(stand_in) = stand_in(attributes, Direction::In) {
            return !attributes.has_serde("into") || self.is_loose(&stand_in, with_vectors, seen);
        }
        let readable = attributes.implements("Deserialize");
        let mut any = |fields: &[Field]| {
            fields.iter().any(|field| {
                readable && has_default(field, attributes)
                    || self.is_loose(&field.value, with_vectors, seen)
            })
        };
        match body {
            Body::Struct(fields) => readable && any(fields),
            Body::Enum(variants) => {
                readable && variants.iter().filter_map(|variant| variant.fields.as_deref()).any(any)
            }
            Body::Alias(target) => self.is_loose(target, with_vectors, seen),
            Body::Id => false,
        }
    }
}

/// The type that serde converts through.
fn stand_in(attributes: &Attributes, direction: Direction) -> Option<Type> {
    let written = match direction {
        Direction::In => attributes.serde("from").or(attributes.serde("try_from")),
        Direction::Out => attributes.serde("into"),
    };
    Some(Type::of(&syn::parse_str(written?).ok()?, ""))
}

fn has_default(field: &Field, parent: &Attributes) -> bool {
    let optional = matches!(field.value, Type::Optional(_));
    field.name.is_some()
        && (optional || field.attributes.has_serde("default") || parent.has_serde("default"))
}

fn is_skipped(attributes: &Attributes, direction: Direction) -> bool {
    let option = match direction {
        Direction::In => "skip_deserializing",
        Direction::Out => "skip_serializing",
    };
    attributes.has_serde("skip") || attributes.has_serde(option)
}

fn vector(name: &str, direction: Direction) -> String {
    if direction == Direction::In { format!("{name}Like") } else { name.to_owned() }
}

fn tuple(items: Vec<String>) -> String {
    format!("readonly [{}]", items.join(", "))
}

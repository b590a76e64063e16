//! How one argument gets from JavaScript to Rust.

use crate::classes::Classes;
use crate::codecs::Codecs;
use crate::data::{Declarations, Direction};
use crate::result::Answers;
use crate::source::{Body, Definition};
use crate::table;
use crate::text::{camel_case, renamed};
use crate::types::Type;

/// Stands in a parameter's `read` for the world of the call.
pub(crate) const WORLD: &str = "WORLD";

pub(crate) struct Parameter {
    pub(crate) name: String,
    pub(crate) typescript: String,
    /// The JavaScript value that it has when it is left out.
    pub(crate) default: Option<&'static str>,
    /// The JavaScript expression that checks it and puts it on the wire.
    pub(crate) put: String,
    /// The Rust expression that reads it from `call`.
    pub(crate) read: String,
    /// The Rust expression that passes on what was read, with `$` for that.
    pub(crate) pass: String,
}

impl Parameter {
    pub(crate) fn in_javascript(&self) -> String {
        self.default.map_or(self.name.clone(), |default| format!("{} = {default}", self.name))
    }

    pub(crate) fn in_typescript(&self) -> String {
        let mark = if self.default.is_some() { "?" } else { "" };
        format!("{}{mark}: {}", self.name, self.typescript)
    }

    pub(crate) fn new(
        rust_name: &str,
        value: &Type,
        answers: &mut Answers<'_, '_>,
    ) -> Result<Self, String> {
        let classes = answers.classes;
        let name = camel_case(rust_name.trim_start_matches('_'));
        let make = |typescript: &str, function: &str, extra: &str, read: &str| Self {
            name: name.clone(),
            typescript: typescript.to_owned(),
            default: None,
            put: format!("put{function}({name}, \"{name}\"{extra})"),
            read: read.to_owned(),
            pass: if matches!(value, Type::Reference { .. }) { "&$" } else { "$" }.to_owned(),
        };
        let mutable = matches!(value, Type::Reference { mutable: true, .. });
        let rust = value.rust();

        if classes.is_resource(value) {
            let pass = match value {
                _ if mutable => "&mut *$.write()?",
                Type::Reference { .. } => "&*$.read()?",
                _ if classes.can_clone(value) => "$.read()?.clone()",
                _ => return Err(format!("it consumes a `{rust}`")),
            };
            let read = format!("call.object::<{rust}>()?");
            let put = put_handle(&name, &rust);
            return Ok(Self { pass: pass.into(), put, ..make(&rust, "", "", &read) });
        }
        if mutable {
            return Err(format!("it writes to `{rust_name}`"));
        }
        let declarations = &mut *answers.declarations;
        if let Some((function, read)) = plain_form(rust_name, value) {
            let typescript = match value.floats() {
                Some(_) => format!("{function}Like"),
                None => declarations.name(value, Direction::In)?,
            };
            return Ok(make(&typescript, function, "", &read));
        }

        Ok(match value.owned() {
            Type::Text => make("string", "Text", "", "call.text()"),
            Type::Integer(_) => {
                make("number", "Integer", &range(&rust), &format!("call.number() as {rust}"))
            }
            Type::Named(_) if classes.is_id(value) => make(
                &declarations.name(value, Direction::In)?,
                "Id",
                "",
                &format!("call.id::<{rust}>()?"),
            ),
            Type::Named(name) if name == "QueryFilter" => {
                declare_filter(value, answers)?;
                let filter = make(
                    name,
                    "Filter",
                    ", takeParticipant",
                    &format!("Filter::read(call, {WORLD})?"),
                );
                Self { default: Some("undefined"), pass: filter.pass.clone() + ".get()", ..filter }
            }
            Type::Named(name) if table::goes_in_often(name) => {
                let read = add_reader(name, classes.definition(value), answers.codecs)?;
                make(&declarations.name(value, Direction::In)?, name, "", &read)
            }
            Type::Optional(item)
                if !classes.is_resource(item) && item.name() != Some("QueryFilter") =>
            {
                let inner = Self::new(rust_name, item, answers)?;
                let pass = match (&**item, item.owned()) {
                    (Type::Reference { .. }, Type::Text | Type::List(_)) => "$.as_deref()",
                    (Type::Reference { .. }, _) => "$.as_ref()",
                    _ => "$",
                };
                Self {
                    typescript: format!("{} | null", inner.typescript),
                    default: Some("null"),
                    put: format!(
                        "putRaw({name} === null ? 0 : 1); if ({name} !== null) {}",
                        inner.put
                    ),
                    read: format!("if call.boolean() {{ Some({}) }} else {{ None }}", inner.read),
                    pass: pass.into(),
                    name,
                }
            }
            Type::List(item) if classes.is_id(item) => {
                let typescript = format!("Iterable<{}>", declarations.name(item, Direction::In)?);
                make(&typescript, "Ids", "", &format!("call.ids::<{}>()?", item.rust()))
            }
            Type::List(item) if item.rust() == "u8" => {
                make("Uint8Array | ArrayBuffer", "Bytes", "", "call.bytes()")
            }
            Type::List(item) if item.rust() == "(String, Vec<u8>,)" => make(
                "Readonly<Record<string, Uint8Array | ArrayBuffer>>",
                "Files",
                "",
                "call.files()",
            ),
            Type::List(item) if item.numbers().is_some() => {
                let (typescript, extra, read) = list_of_numbers(item, declarations)?;
                make(&typescript, "Numbers", &extra, &read)
            }
            _ => {
                let typescript = declarations.name(value, Direction::In)?;
                let (typescript, function) = match value.name() {
                    Some("ColliderDesc") => (typescript + " | Shape", "Collider"),
                    _ if classes.is_record(value) => (typescript, "Record"),
                    _ => (typescript, "Json"),
                };
                let mut parameter =
                    make(&typescript, function, ", Shape", &format!("call.json::<{rust}>()?"));
                if has_all_defaults(value, classes)
                    && matches!(rust_name, "desc" | "options" | "settings")
                {
                    parameter.default = Some("{}");
                }
                parameter
            }
        })
    }
}

/// The JavaScript expression that puts the handle of the variable `name` on the wire.
pub(crate) fn put_handle(name: &str, class: &str) -> String {
    format!("putRaw(handleOf({name}, {class}, \"{class}\", \"{name}\"))")
}

/// For a value of a few numbers, the name of its `put` function and the Rust that reads it.
fn plain_form(name: &str, value: &Type) -> Option<(&'static str, String)> {
    if let Some(length) = value.floats() {
        let function = ["Vec2", "Vec3", "Quat"][length - 2];
        let form = if matches!(value.owned(), Type::Vector(..)) { "" } else { ".to_array()" };
        return Some((function, format!("call.{}(){form}", function.to_lowercase())));
    }
    match value.owned() {
        Type::Bool => Some(("Boolean", "call.boolean()".into())),
        Type::Float(rust) => Some(("Number", format!("call.number() as {rust}"))),
        Type::Integer(_) if matches!(name, "mask" | "category") => {
            Some(("Bits", "call.number() as u32".into()))
        }
        _ => None,
    }
}

/// Its TypeScript type, the last arguments of `putNumbers`, and the Rust that reads it.
fn list_of_numbers(
    item: &Type,
    declarations: &mut Declarations<'_>,
) -> Result<(String, String, String), String> {
    let (number, width) = item.numbers().unwrap_or_default();
    let (array, method) =
        if number == "f32" { ("Float32Array", "floats") } else { ("Uint32Array", "indices") };
    let read = match item.owned() {
        _ if width == 1 => format!("call.{method}()"),
        Type::Vector(name, _) => format!("grouped(call.{method}(), {name}::from_array)"),
        _ => format!("grouped::<_, _, {width}>(call.{method}(), |item| item)"),
    };
    let nested = match width {
        1 => String::new(),
        _ => format!(" | Iterable<{}>", declarations.name(item, Direction::In)?),
    };
    Ok((format!("Iterable<number>{nested}"), format!(", {array}, {width}"), read))
}

/// Adds the functions that send a struct field by field. Returns the Rust that reads one.
fn add_reader(
    name: &str,
    definition: Option<&Definition>,
    codecs: &mut Codecs,
) -> Result<String, String> {
    let Some(Definition { attributes, body: Body::Struct(fields), .. }) = definition else {
        return Err(format!("`{name}` is no struct"));
    };
    let has_defaults = attributes.has_serde("default");
    let (mut keys, mut puts, mut reads) = (Vec::new(), String::new(), String::new());
    for field in fields {
        let rust = field.name.as_deref().unwrap_or_default();
        let (function, read) =
            plain_form(rust, &field.value).ok_or(format!("`{name}::{rust}` is not plain"))?;
        let key = camel_case(rust);
        let put = format!("put{function}({key}, name, \".{key}\");");
        if has_defaults {
            puts += &format!(" if ({key} === undefined) putNone(); else {put}");
            reads += &format!("if call.is_given() {{ value.{rust} = {read}; }} ");
        } else {
            puts += &format!(" {put}");
            reads += &format!("{rust}: {read}, ");
        }
        keys.push(key);
    }
    let function = format!("read_{}", renamed(name, Some("snake_case")));
    let body = match has_defaults {
        true => format!("let mut value = {name}::default(); {reads}value"),
        false => format!("{name} {{ {reads}}}"),
    };
    codecs.add(
        &function,
        format!("fn {function}(call: &mut Call) -> {name} {{ {body} }}"),
        format!(
            "const fieldsOf{name} = {keys:?};\n\
             function put{name}(value, name) {{ const {{ {} }} = knownFields(value, name, fieldsOf{name});{puts} }}",
            keys.join(", ")
        ),
    );
    Ok(format!("{function}(call)"))
}

/// Its way over the wire is written by hand, in `putFilter` and `src/filter.rs`.
fn declare_filter(filter: &Type, answers: &mut Answers<'_, '_>) -> Result<(), String> {
    let body = answers.classes.definition(filter).map(|definition| &definition.body);
    if !matches!(body, Some(Body::Struct(fields)) if fields.len() == 5) {
        return Err("`QueryFilter` has a field that `putFilter` does not know".into());
    }
    let rules = answers.declarations.name(filter, Direction::In)?;
    let candidate = answers.of(&Type::Named("Participant".into()), true)?.typescript;
    answers.declarations.add(
        "QueryFilter",
        format!(
            "/** What a query may hit. The default is everything but sensors. */\n\
         export interface QueryFilter extends {rules} {{\n  \
         /** Skips whatever it refuses. It may read the world, but not change it. */\n  \
         predicate?: (candidate: {candidate}) => boolean;\n}}\n"
        ),
    );
    Ok(())
}

fn has_all_defaults(value: &Type, classes: &Classes<'_>) -> bool {
    classes.definition(value).is_some_and(|found| found.attributes.has_serde("default"))
}

/// The least and the most of an integer type that a JavaScript number holds exactly.
fn range(integer: &str) -> String {
    let bits: u32 = integer[1..].parse().unwrap_or(32);
    match integer.starts_with('i') {
        true => format!(", {}, {}", -(1_i64 << (bits - 1)), (1_i64 << (bits - 1)) - 1),
        false => format!(", 0, {}", (1_i64 << bits.min(53)) - 1),
    }
}

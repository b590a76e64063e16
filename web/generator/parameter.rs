//! How one argument gets from JavaScript to Rust.

use crate::classes::Classes;
use crate::data::{Declarations, Direction};
use crate::text::camel_case;
use crate::types::Type;

pub(crate) struct Parameter {
    pub(crate) name: String,
    pub(crate) typescript: String,
    /// The JavaScript value that it has when it is left out.
    pub(crate) default: Option<&'static str>,
    /// The JavaScript expression that checks it.
    pub(crate) check: String,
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
        classes: &Classes<'_>,
        declarations: &mut Declarations<'_>,
    ) -> Result<Self, String> {
        let name = camel_case(rust_name.trim_start_matches('_'));
        let make = |typescript: &str, function: &str, extra: &str, read: &str| Self {
            name: name.clone(),
            typescript: typescript.to_owned(),
            default: None,
            check: format!("runtime.{function}({name}, \"{name}\"{extra})"),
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
            return Ok(Self {
                pass: pass.into(),
                ..make(&rust, "handle", &format!(", \"{rust}\""), &read)
            });
        }
        if mutable {
            return Err(format!("it writes to `{rust_name}`"));
        }
        if let Some(length) = value.floats() {
            let typescript = ["Vec2", "Vec3", "Quat"][length - 2];
            let read = match value.owned() {
                Type::Vector(..) => format!("{rust}::from_array(call.vector())"),
                _ => format!("call.vector::<{length}>()"),
            };
            return Ok(make(typescript, "vector", &format!(", {length}"), &read));
        }

        Ok(match value.owned() {
            Type::Bool => make("boolean", "primitive", ", \"boolean\"", "call.boolean()"),
            Type::Text => make("string", "primitive", ", \"string\"", "call.text()"),
            Type::Float(_) => make("number", "number", "", &format!("call.number() as {rust}")),
            Type::Integer(_) => {
                make("number", "integer", &range(&rust), &format!("call.number() as {rust}"))
            }
            Type::Named(_) if classes.is_id(value) => make(
                &declarations.name(value, Direction::In)?,
                "id",
                "",
                &format!("call.id::<{rust}>()?"),
            ),
            Type::Named(name) if name == "QueryFilter" => {
                let rules = declarations.name(value, Direction::In)?;
                let candidate =
                    declarations.name(&Type::Named("Participant".into()), Direction::Out)?;
                declarations.add(name, format!(
                    "/** What a query may hit. The default is everything but sensors. */\n\
                     export interface QueryFilter extends {rules} {{\n  \
                     /** Skips whatever it refuses. It may read the world, but not change it. */\n  \
                     predicate?: (candidate: {candidate}) => boolean;\n}}\n"
                ));
                let filter = make(name, "queryFilter", "", "call.filter()?");
                Self { default: Some("undefined"), pass: filter.pass.clone() + ".get()", ..filter }
            }
            Type::Optional(item)
                if !classes.is_resource(item) && item.name() != Some("QueryFilter") =>
            {
                let item_parameter = Self::new(rust_name, item, classes, declarations)?;
                let pass = match (&**item, item.owned()) {
                    (Type::Reference { .. }, Type::Text | Type::List(_)) => "$.as_deref()",
                    (Type::Reference { .. }, _) => "$.as_ref()",
                    _ => "$",
                };
                Self {
                    typescript: format!("{} | null", item_parameter.typescript),
                    default: Some("null"),
                    check: format!("{name} === null ? null : {}", item_parameter.check),
                    read: format!("call.optional(|call| Ok({}))?", item_parameter.read),
                    pass: pass.into(),
                    name,
                }
            }
            Type::List(item) if classes.is_id(item) => {
                let typescript = format!("Iterable<{}>", declarations.name(item, Direction::In)?);
                make(
                    &typescript,
                    "numbers",
                    ", Float64Array, 1",
                    &format!("call.ids::<{}>()?", item.rust()),
                )
            }
            Type::List(item) if item.rust() == "u8" => {
                make("Uint8Array | ArrayBuffer", "bytes", "", "call.bytes()")
            }
            Type::List(item) if item.rust() == "(String, Vec<u8>,)" => make(
                "Readonly<Record<string, Uint8Array | ArrayBuffer>>",
                "files",
                "",
                "call.files()",
            ),
            Type::List(item) if item.numbers().is_some() => {
                let (number, width) = item.numbers().unwrap_or_default();
                let (array, method) = if number == "f32" {
                    ("Float32Array", "floats")
                } else {
                    ("Uint32Array", "indices")
                };
                let (nested, read) = match width {
                    1 => (String::new(), format!("call.{method}()")),
                    _ => (
                        format!(" | Iterable<{}>", declarations.name(item, Direction::In)?),
                        match item.owned() {
                            Type::Vector(name, _) => {
                                format!("grouped(call.{method}(), {name}::from_array)")
                            }
                            _ => format!("grouped::<_, _, {width}>(call.{method}(), |item| item)"),
                        },
                    ),
                };
                make(
                    &format!("Iterable<number>{nested}"),
                    "numbers",
                    &format!(", {array}, {width}"),
                    &read,
                )
            }
            _ => {
                let typescript = declarations.name(value, Direction::In)?;
                let mut parameter = make(
                    &typescript,
                    if classes.is_record(value) { "record" } else { "json" },
                    "",
                    &format!("call.json::<{rust}>()?"),
                );
                let all_defaults = classes
                    .definition(value)
                    .is_some_and(|found| found.attributes.has_serde("default"));
                if all_defaults && matches!(rust_name, "desc" | "options" | "settings") {
                    parameter.default = Some("{}");
                }
                parameter
            }
        })
    }
}

/// The least and the most of an integer type that a JavaScript number holds exactly.
fn range(integer: &str) -> String {
    let bits: u32 = integer[1..].parse().unwrap_or(32);
    match integer.starts_with('i') {
        true => format!(", {}, {}", -(1_i64 << (bits - 1)), (1_i64 << (bits - 1)) - 1),
        false => format!(", 0, {}", (1_i64 << bits.min(53)) - 1),
    }
}

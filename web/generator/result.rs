//! How a result gets from Rust to JavaScript.

use crate::classes::Classes;
use crate::codecs::Codecs;
use crate::data::{Declarations, Direction};
use crate::source::{Body, Definition, Field};
use crate::table;
use crate::text::{camel_case, comment, renamed};
use crate::types::Type;

pub(crate) struct Answer {
    pub(crate) typescript: String,
    /// The Rust statements that put the variable `value` on the wire.
    pub(crate) put: String,
    /// The JavaScript expression that takes it off.
    pub(crate) take: String,
}

impl Answer {
    pub(crate) fn new(typescript: &str, put: &str, take: &str) -> Self {
        Self { typescript: typescript.into(), put: put.into(), take: take.into() }
    }

    pub(crate) fn in_list(self) -> Self {
        let Self { typescript, put, take } = self;
        Self {
            typescript: format!("Array<{typescript}>"),
            put: format!(
                "for value in value {{ call.put_flag(true); {put} }} call.put_flag(false);"
            ),
            take: format!("takeList(() => ({take}))"),
        }
    }
}

pub(crate) const PUT_ID: &str = "call.put(u64::from(value.clone()) as f64);";

pub(crate) struct Answers<'a, 'b> {
    pub(crate) classes: &'a Classes<'b>,
    pub(crate) declarations: &'a mut Declarations<'b>,
    pub(crate) codecs: &'a mut Codecs,
}

impl Answers<'_, '_> {
    /// `borrowed` says that `value` is a reference even if its type is not.
    pub(crate) fn of(&mut self, value: &Type, borrowed: bool) -> Result<Answer, String> {
        let borrowed = borrowed || matches!(value, Type::Reference { .. });
        let make = |typescript: &str, put: &str, take: &str| Ok(Answer::new(typescript, put, take));
        if let Some(length) = value.floats() {
            let name = ["Vec2", "Vec3", "Quat"][length - 2];
            let put = match value.owned() {
                Type::Vector(_, 3 | 4) => format!("call.put_{}(&value);", name.to_lowercase()),
                _ => format!(
                    "for part in <[f32; {length}]>::from(value.clone()) {{ call.put(part.into()); }}"
                ),
            };
            return make(name, &put, &format!("take{name}()"));
        }
        match value.owned() {
            Type::Unit => make("void", "", "undefined"),
            Type::Bool => make("boolean", "call.put_flag(value.clone());", "takeBoolean()"),
            Type::Float(_) | Type::Integer(_) => {
                let number = if borrowed { "*value" } else { "value" };
                make("number", &format!("call.put({number} as f64);"), "takeNumber()")
            }
            Type::Text => make("string", "call.put_text(&value);", "takeValue()"),
            Type::IdArray(id) => {
                let typescript = format!("IdArray<{}>", self.json_name(id)?);
                make(&typescript, "call.put_doubles(&value.numbers);", "takeValue()")
            }
            Type::Optional(item) => {
                let Answer { typescript, put, take } = self.of(item, borrowed)?;
                make(
                    &format!("{typescript} | null"),
                    &format!(
                        "call.put_flag(value.is_some()); if let Some(value) = value {{ {put} }}"
                    ),
                    &format!("(takeBoolean() ? {take} : null)"),
                )
            }
            Type::List(item) => self.list(value, item, borrowed),
            Type::Named(name) if name == "BigInt" => {
                make("bigint", "call.put_value(value.into());", "takeValue()")
            }
            Type::Named(_) if self.classes.is_id(value) => {
                make(&self.json_name(value)?, PUT_ID, "takeNumber()")
            }
            Type::Named(name) if self.classes.is_resource(value) => {
                if borrowed && !self.classes.can_clone(value) {
                    return Err(format!("it lends out a `{name}`"));
                }
                let owned = if borrowed { "value.clone()" } else { "value" };
                let put = format!("call.put_object(Object::new({owned}));");
                make(name, &put, &format!("takeResource({name})"))
            }
            Type::Named(name) => self.named(value, name),
            _ => self.json(value),
        }
    }

    fn json_name(&mut self, value: &Type) -> Result<String, String> {
        self.declarations.name(value, Direction::Out)
    }

    fn json(&mut self, value: &Type) -> Result<Answer, String> {
        Ok(Answer::new(&self.json_name(value)?, "call.put_json(&value)?;", "takeJson(Shape)"))
    }

    fn list(&mut self, list: &Type, item: &Type, borrowed: bool) -> Result<Answer, String> {
        let scalar = item.rust();
        let numbers = item.numbers().or(["u8", "f64"].contains(&&*scalar).then_some((&*scalar, 1)));
        if let Some((number, width)) = numbers {
            let (typescript, function) = match number {
                "f32" => ("Float32Array", "floats"),
                "f64" => ("Float64Array", "doubles"),
                "u8" => ("Uint8Array", "bytes"),
                _ => ("Uint32Array", "indices"),
            };
            let item = match width {
                1 => "[item.clone()]".to_owned(),
                _ => format!("<[{number}; {width}]>::from(item.clone())"),
            };
            let items = format!("value.into_iter().map(|item| {item})");
            let put = format!(
                "let items = {items}.collect::<Vec<[{number}; {width}]>>(); call.put_{function}(items.as_flattened());"
            );
            return Ok(Answer::new(typescript, &put, "takeValue()"));
        }
        let answer = self.of(item, borrowed)?;
        Ok(match self.json(list) {
            // One text for the whole list is much faster than one for each item.
            Ok(whole) if answer.take == whole.take => Answer {
                put: "call.put_json(&value.into_iter().collect::<Vec<_>>())?;".into(),
                take: whole.take,
                ..answer.in_list()
            },
            _ => answer.in_list(),
        })
    }

    fn named(&mut self, value: &Type, name: &str) -> Result<Answer, String> {
        if let Some(converter) = self.classes.converter(name) {
            let answer = self.of(&converter.result, false)?;
            let put = format!("let value = {}(&value); {}", converter.path, answer.put);
            return Ok(Answer { put, ..answer });
        }
        match self.classes.definition(value) {
            Some(definition) if !definition.attributes.implements("Serialize") => {
                let (answer, declaration) = self.piecewise(name, definition)?;
                self.declarations
                    .add(name, comment(&definition.attributes.docs, "") + &declaration);
                Ok(answer)
            }
            Some(definition) if table::comes_out_often(name) => {
                let typescript = self.json_name(value)?;
                Ok(Answer { typescript, ..self.piecewise(name, definition)?.0 })
            }
            _ => self.json(value),
        }
    }

    /// Sends a struct or an enum field by field, which is fast and can hold typed arrays. Also
    /// returns its declaration.
    fn piecewise(
        &mut self,
        name: &str,
        definition: &Definition,
    ) -> Result<(Answer, String), String> {
        let (declaration, put, take) = match &definition.body {
            Body::Struct(fields) => {
                let Answer { typescript, put, take } = self.record(fields, None, "value.")?;
                (format!("export interface {name} {typescript}\n"), put, format!("return {take};"))
            }
            Body::Enum(variants) => {
                let (mut forms, mut arms, mut cases) =
                    (String::new(), String::new(), String::new());
                for (index, variant) in variants.iter().enumerate() {
                    let own = variant.fields.as_deref().unwrap_or_default();
                    let (pattern, fields, owner) = self.unpacked(own)?;
                    let Answer { typescript, put, take } =
                        self.record(fields, Some(&camel_case(&variant.name)), owner)?;
                    let docs = comment(&variant.attributes.docs, "  ");
                    forms += &format!("\n{docs}  | {}", typescript.replace('\n', "\n    "));
                    arms += &format!(
                        "{name}::{}{pattern} => {{ call.put({index}.0); {put} }}\n",
                        variant.name
                    );
                    cases += &format!("case {index}: return {take}; ");
                }
                (
                    format!("export type {name} ={forms};\n"),
                    format!("match value {{ {arms} _ => unreachable!() }}"),
                    format!("switch (takeNumber()) {{ {cases}}}"),
                )
            }
            Body::Alias(_) | Body::Id => return Err(format!("`{name}` is not a record")),
        };
        let function = format!("put_{}", renamed(name, Some("snake_case")));
        self.codecs.add(
            &function,
            format!("pub(crate) fn {function}(call: &mut Call, value: &{name}) -> Outcome {{\n{put}\nOk(()) }}"),
            format!("function take{name}() {{ {take} }}"),
        );
        let put = format!("{function}(call, &value)?;");
        Ok((Answer::new(name, &put, &format!("take{name}()")), declaration))
    }

    /// A variant's pattern, its fields, and what stands before their names. As in serde, a struct
    /// that it wraps gives it its fields.
    fn unpacked<'f>(
        &self,
        fields: &'f [Field],
    ) -> Result<(String, &'f [Field], &'static str), String>
    where
        Self: 'f,
    {
        let [Field { name: None, value, .. }] = fields else {
            let names = fields.iter().flat_map(|field| &field.name);
            return Ok((
                format!(" {{ {}.. }}", names.map(|name| format!("{name}, ")).collect::<String>()),
                fields,
                "*",
            ));
        };
        match self.classes.definition(value).map(|definition| &definition.body) {
            Some(Body::Struct(fields)) => Ok(("(value)".into(), fields, "value.")),
            _ => Err(format!("a variant wraps `{}`, which is no struct", value.rust())),
        }
    }

    fn record(
        &mut self,
        fields: &[Field],
        tag: Option<&str>,
        owner: &str,
    ) -> Result<Answer, String> {
        let mut form = tag.map_or(String::new(), |tag| format!("  type: \"{tag}\";\n"));
        let mut entries = tag.map_or(String::new(), |tag| format!("type: \"{tag}\", "));
        let mut statements = String::new();
        for field in fields {
            let name = field.name.as_ref().ok_or("a field has no name")?;
            let Answer { typescript, put, take } = self.of(&field.value, true)?;
            let key = camel_case(name);
            // A private field has a getter of its name.
            let place =
                if field.public { format!("&{owner}{name}") } else { format!("{owner}{name}()") };
            form += &format!("{}  {key}: {typescript};\n", comment(&field.attributes.docs, "  "));
            entries += &format!("{key}: {take}, ");
            statements += &format!("{{ let value = {place}; {put} }}\n");
        }
        Ok(Answer::new(&format!("{{\n{form}}}"), &statements, &format!("{{ {entries}}}")))
    }
}

//! How a result gets from Rust to JavaScript.

use crate::classes::Classes;
use crate::data::{Declarations, Direction};
use crate::source::{Body, Definition, Field};
use crate::text::{camel_case, comment};
use crate::types::Type;

pub(crate) struct Answer {
    pub(crate) typescript: String,
    /// The Rust expression that makes a `JsValue` of the variable `value`.
    pub(crate) convert: String,
}

pub(crate) struct Answers<'a, 'b> {
    pub(crate) classes: &'a Classes<'b>,
    pub(crate) declarations: &'a mut Declarations<'b>,
}

impl Answers<'_, '_> {
    /// `borrowed` says that `value` is a reference even if its type is not.
    pub(crate) fn of(&mut self, value: &Type, borrowed: bool) -> Result<Answer, String> {
        let borrowed = borrowed || matches!(value, Type::Reference { .. });
        let make = |typescript: &str, convert: &str| {
            Ok(Answer { typescript: typescript.into(), convert: convert.into() })
        };
        if let Some(length) = value.floats() {
            let convert = format!("answer::vector(&<[f32; {length}]>::from(value.clone()))");
            return make(["Vec2", "Vec3", "Quat"][length - 2], &convert);
        }
        match value.owned() {
            Type::Unit => make("void", "JsValue::UNDEFINED"),
            Type::Bool => make("boolean", "JsValue::from(value.clone())"),
            Type::Float(_) | Type::Integer(_) => {
                make("number", "JsValue::from(value.clone() as f64)")
            }
            Type::Text => make("string", "JsValue::from_str(&value)"),
            Type::IdArray(id) => make(
                &format!("IdArray<{}>", self.json_name(id)?),
                "answer::doubles(&value.numbers)",
            ),
            Type::Optional(item) => {
                let Answer { typescript, convert } = self.of(item, borrowed)?;
                let convert =
                    format!("match value {{ Some(value) => {convert}, None => JsValue::NULL }}");
                make(&format!("{typescript} | null"), &convert)
            }
            Type::List(item) => self.list(value, item, borrowed),
            Type::Named(name) if name == "BigInt" => make("bigint", "JsValue::from(value)"),
            Type::Named(_) if self.classes.is_id(value) => {
                make(&self.json_name(value)?, "answer::id(value.clone())")
            }
            Type::Named(name) if self.classes.is_resource(value) => {
                let can_clone = self.classes.can_clone(value);
                if borrowed && !can_clone {
                    return Err(format!("it lends out a `{name}`"));
                }
                make(
                    name,
                    &format!(
                        "answer::object(\"{name}\", value{})",
                        if borrowed { ".clone()" } else { "" }
                    ),
                )
            }
            Type::Named(name) => self.named(value, name, borrowed),
            _ => self.json(value),
        }
    }

    fn json_name(&mut self, value: &Type) -> Result<String, String> {
        self.declarations.name(value, Direction::Out)
    }

    fn json(&mut self, value: &Type) -> Result<Answer, String> {
        Ok(Answer { typescript: self.json_name(value)?, convert: "answer::json(&value)?".into() })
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
            let items = format!(
                "value.into_iter().map(|item| {item}).collect::<Vec<[{number}; {width}]>>()"
            );
            let convert = format!("answer::{function}({items}.as_flattened())");
            return Ok(Answer { typescript: typescript.into(), convert });
        }
        let Answer { typescript, convert } = self.of(item, borrowed)?;
        let convert = match self.json(list) {
            // One text for the whole list is much faster than one for each item.
            Ok(_) if convert.starts_with("answer::json") => {
                "answer::json(&value.into_iter().collect::<Vec<_>>())?".into()
            }
            _ => format!("answer::list(value.into_iter().map(|value| Ok({convert})))?"),
        };
        Ok(Answer { typescript: format!("Array<{typescript}>"), convert })
    }

    fn named(&mut self, value: &Type, name: &str, borrowed: bool) -> Result<Answer, String> {
        if let Some(converter) = self.classes.converter(name) {
            let Answer { typescript, convert } = self.of(&converter.result, false)?;
            let convert = format!("{{ let value = {}(&value); {convert} }}", converter.path);
            return Ok(Answer { typescript, convert });
        }
        match self.classes.definition(value) {
            Some(definition) if !definition.attributes.implements("Serialize") => {
                self.piecewise(name, definition, borrowed)
            }
            _ => self.json(value),
        }
    }

    /// A struct or an enum without serde goes field by field, so it can hold typed arrays.
    fn piecewise(
        &mut self,
        name: &str,
        definition: &Definition,
        borrowed: bool,
    ) -> Result<Answer, String> {
        let (declaration, arms) = match &definition.body {
            Body::Struct(fields) => {
                let (form, arm) = self.record(name, fields, None, borrowed)?;
                (format!("export interface {name} {form}\n"), arm)
            }
            Body::Enum(variants) => {
                let (mut forms, mut arms) = (String::new(), String::new());
                for variant in variants {
                    let (path, tag) =
                        (format!("{name}::{}", variant.name), camel_case(&variant.name));
                    let fields = variant.fields.as_deref().unwrap_or_default();
                    let (form, arm) = self.record(&path, fields, Some(&tag), borrowed)?;
                    forms += &format!(
                        "\n{}  | {}",
                        comment(&variant.attributes.docs, "  "),
                        form.replace('\n', "\n    ")
                    );
                    arms += &arm;
                }
                (format!("export type {name} ={forms};\n"), arms)
            }
            Body::Alias(target) => return self.of(target, borrowed),
            Body::Id => return Err(format!("`{name}` is not a record")),
        };
        self.declarations.add(name, comment(&definition.attributes.docs, "") + &declaration);
        Ok(Answer { typescript: name.into(), convert: format!("match value {{ {arms} }}") })
    }

    /// The TypeScript form of some fields, and the match arm that converts them.
    fn record(
        &mut self,
        path: &str,
        fields: &[Field],
        tag: Option<&str>,
        borrowed: bool,
    ) -> Result<(String, String), String> {
        let mut form = tag.map_or(String::new(), |tag| format!("  type: \"{tag}\";\n"));
        let mut entries =
            tag.map_or(String::new(), |tag| format!("(\"type\", JsValue::from_str(\"{tag}\")), "));
        let mut pattern = String::new();
        for field in fields {
            let name = field
                .name
                .as_ref()
                .filter(|_| field.public)
                .ok_or(format!("`{path}` has no public field names"))?;
            let Answer { typescript, convert } = self.of(&field.value, borrowed)?;
            let key = camel_case(name);
            form += &format!("{}  {key}: {typescript};\n", comment(&field.attributes.docs, "  "));
            entries += &format!("(\"{key}\", {{ let value = field_{name}; {convert} }}), ");
            pattern += &format!("{name}: field_{name}, ");
        }
        Ok((
            format!("{{\n{form}}}"),
            format!("{path} {{ {pattern}.. }} => answer::record(&[{entries}]), "),
        ))
    }
}

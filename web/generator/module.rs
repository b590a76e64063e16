//! Puts the methods together into classes, and those into the generated file.

use std::collections::BTreeMap;

use crate::classes::{Classes, Kind};
use crate::data::Declarations;
use crate::method::Method;
use crate::source::{Body, Function, Receiver, Source};
use crate::table;
use crate::text::{camel_case, comment};
use crate::types::Type;

const RUNTIME: &str = include_str!("../js/runtime.js");
const RUNTIME_TYPES: &str = include_str!("../js/declarations.d.ts");

/// The JavaScript functions that Rust calls.
const IMPORTS: &str = r#"
        pub(crate) fn connect(invoke: JsValue, release: JsValue);
        #[wasm_bindgen(js_name = createError)]
        pub(crate) fn create_error(code: &str, message: &str) -> JsValue;
        pub(crate) fn parse(text: &str, shapes: Option<js_sys::Array>) -> JsValue;
        #[wasm_bindgen(js_name = reportPanic)]
        pub(crate) fn report_panic(message: &str);
        pub(crate) fn warn(message: &str);
        pub(crate) fn wrap(class: &str, handle: usize) -> JsValue;
"#;

/// The methods of a class, the functions of a data type, or those of the module.
#[derive(Default)]
struct Group {
    kind: Option<Kind>,
    names: Vec<String>,
    javascript: String,
    typescript: String,
    has_constructor: bool,
}

/// The text of `generated.rs`, or a line for each function that cannot be bound.
pub(crate) fn generate(source: &Source) -> Result<String, Vec<String>> {
    let classes = Classes::new(source);
    let mut declarations = Declarations::new(source);
    let mut groups: BTreeMap<String, Group> = BTreeMap::new();
    for name in source.definitions.keys().filter(|name| classes.kind(name) == Some(Kind::Resource))
    {
        groups.entry(name.clone()).or_default().kind = Some(Kind::Resource);
    }

    let (mut bodies, mut problems) = (Vec::new(), Vec::new());
    // The additions come first, so that they take the names of what they replace.
    let (added, original): (Vec<_>, Vec<_>) =
        source.functions.iter().partition(|function| function.added);
    for function in added.into_iter().chain(original.iter().copied()) {
        let kind = classes.kind(&function.owner);
        let class = classes.view(&function.owner).map_or(&function.owner, |access| &access.class);
        let name = camel_case(&function.name);
        if !is_wanted(function, kind, &classes)
            || groups.get(class).is_some_and(|group| group.names.contains(&name))
        {
            continue;
        }
        match Method::new(function, kind, bodies.len(), &classes, &mut declarations) {
            Ok(method) => {
                let group = groups.entry(class.clone()).or_default();
                group.kind = kind;
                group.names.push(name);
                group.javascript += &method.javascript;
                group.typescript += &method.typescript;
                group.has_constructor |= method.is_constructor;
                bodies.push(method.rust);
            }
            // Such a getter of a result cannot be handed its result back, and its fields are in view.
            Err(_)
                if kind == Some(Kind::Data)
                    && function.receiver != Receiver::None
                    && !is_readable(function, source) => {}
            Err(reason) => problems.push(format!("{} cannot be bound: {reason}", function.path)),
        }
    }
    if !problems.is_empty() {
        return Err(problems);
    }
    let typescript =
        format!("{RUNTIME_TYPES}\n{}\n{}", typescript(&groups, source), declarations.finish());
    Ok(rust(&bodies, &groups, &typescript))
}

fn is_readable(function: &Function, source: &Source) -> bool {
    source.definitions[&function.owner].attributes.implements("Deserialize")
}

fn is_wanted(function: &Function, kind: Option<Kind>, classes: &Classes<'_>) -> bool {
    let owner = Type::Named(function.owner.clone());
    let makes_owner = *function.result.success() == owner;
    let is_transparent = || {
        let body = classes.definition(&owner).map(|definition| &definition.body);
        matches!(body, Some(Body::Struct(fields)) if fields.iter().all(|field| field.public))
    };
    let returns_view_to_change = function
        .result
        .success()
        .name()
        .and_then(|name| classes.view(name))
        .is_some_and(|access| access.mutable);
    match kind {
        _ if table::is_left_out(&function.path) || returns_view_to_change => false,
        None => function.owner.is_empty(),
        // An object literal does the work of a builder, and of a constructor that only fills fields.
        Some(Kind::Data) if makes_owner && function.receiver == Receiver::Owned => {
            function.parameters.is_empty()
        }
        Some(Kind::Data) if makes_owner && function.name == "new" => !is_transparent(),
        Some(_) => true,
    }
}

fn javascript(groups: &BTreeMap<String, Group>) -> String {
    // The generated code reaches the runtime through one name, which no parameter shadows.
    let exported =
        RUNTIME.lines().filter_map(|line| line.strip_prefix("export function ")?.split('(').next());
    let mut text = format!(
        "{RUNTIME}\nconst runtime = {{ {} }};\n\n",
        exported.collect::<Vec<_>>().join(", ")
    );
    for (name, Group { kind, javascript, .. }) in groups {
        text += &match kind {
            None => javascript.clone(),
            Some(Kind::Data) => format!("export const {name} = {{\n{javascript}}};\n"),
            Some(Kind::View) => format!("export class {name} extends View {{\n{javascript}}}\n"),
            Some(Kind::Resource) => format!(
                "export class {name} extends Resource {{\n{javascript}}}\nregister({{ {name} }});\n"
            ),
        };
    }
    text
}

fn typescript(groups: &BTreeMap<String, Group>, source: &Source) -> String {
    let mut text = String::new();
    for (name, Group { kind, typescript, has_constructor, .. }) in groups {
        let hidden = if *has_constructor { "" } else { "  private constructor();\n" };
        text += &match kind {
            None => typescript.clone(),
            Some(Kind::Data) => format!(
                "/** Functions on `{name}` values. */\nexport const {name}: {{\n{typescript}}};\n"
            ),
            Some(Kind::View) => format!(
                "/** One `{name}` of a world, to read and change. It needs no freeing, and throws once its object is removed. */\n\
                 export class {name} {{\n{hidden}{typescript}}}\n"
            ),
            Some(Kind::Resource) => {
                let docs = comment(&source.definitions[name].attributes.docs, "");
                format!("{docs}export class {name} extends Resource {{\n{hidden}{typescript}}}\n")
            }
        };
        text.push('\n');
    }
    text
}

fn rust(bodies: &[String], groups: &BTreeMap<String, Group>, typescript: &str) -> String {
    let exports = groups.iter().flat_map(|(name, group)| match group.kind {
        None => group.names.clone(),
        Some(_) => vec![name.clone()],
    });
    // Classes too are declared as functions, since only those can go without a TypeScript stub.
    let mut reexports = String::new();
    for (place, name) in exports.chain(["PhysicsError", "Resource"].map(String::from)).enumerate() {
        reexports += &format!(
            "        #[wasm_bindgen(reexport, skip_typescript, js_name = \"{name}\")]\n        fn export{place}();\n"
        );
    }
    let mut functions = String::new();
    for (index, body) in bodies.iter().enumerate() {
        functions +=
            &format!("fn function{index}(call: &mut Call) -> Outcome {{\n    {body}\n}}\n\n");
    }
    let table: Vec<_> = (0..bodies.len()).map(|index| format!("function{index}")).collect();
    format!(
        "use anyphys::glam::{{Mat3, Mat4}};\n\
         use anyphys::*;\n\
         use wasm_bindgen::prelude::*;\n\n\
         use crate::answer;\n\
         use crate::api::records::*;\n\
         use crate::call::{{Call, grouped}};\n\
         use crate::failure::Outcome;\n\n\
         pub(crate) mod runtime {{\n    use wasm_bindgen::prelude::*;\n\n    \
         #[wasm_bindgen(inline_js = {javascript:?})]\n    extern \"C\" {{{IMPORTS}{reexports}    }}\n}}\n\n\
         #[wasm_bindgen(typescript_custom_section)]\nconst TYPES: &str = {typescript:?};\n\n\
         pub(crate) static FUNCTIONS: &[fn(&mut Call) -> Outcome] = &[{table}];\n\n{functions}",
        javascript = javascript(groups),
        table = table.join(", "),
    )
}

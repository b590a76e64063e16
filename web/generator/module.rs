//! Puts the methods together into classes, and those into the generated file.

use std::collections::BTreeMap;

use crate::classes::{Classes, Kind};
use crate::codecs::Codecs;
use crate::data::Declarations;
use crate::method::Method;
use crate::result::Answers;
use crate::source::{Body, Function, Receiver, Source};
use crate::table;
use crate::text::{camel_case, comment};
use crate::types::Type;

/// What the generated classes stand on. The build joins these modules into one.
const RUNTIME: [&str; 7] = [
    include_str!("../js/errors.js"),
    include_str!("../js/wire.js"),
    include_str!("../js/objects.js"),
    include_str!("../js/arguments.js"),
    include_str!("../js/results.js"),
    include_str!("../js/pose.js"),
    include_str!("../js/json.js"),
];
const RUNTIME_TYPES: &str = include_str!("../js/declarations.d.ts");

/// The JavaScript functions that Rust calls.
const IMPORTS: [(&str, &str); 8] = [
    ("ask_predicate", "(predicate: &JsValue, base: usize) -> bool"),
    ("connect", "(exports: JsValue)"),
    ("keep_value", "(value: JsValue) -> usize"),
    ("kept_value", "(index: usize) -> JsValue"),
    ("report_failure", "(code: &str, message: &str)"),
    ("report_panic", "(message: &str)"),
    ("report_warning", "(message: &str)"),
    ("report_wire", "(address: usize, length: usize)"),
];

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
    let mut codecs = Codecs::default();
    let mut groups: BTreeMap<String, Group> = BTreeMap::new();
    let names = source.definitions.keys().filter(|name| !table::is_too_heavy(name));
    for name in names.filter(|name| classes.kind(name) == Some(Kind::Resource)) {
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
        let mut answers =
            Answers { classes: &classes, declarations: &mut declarations, codecs: &mut codecs };
        match Method::new(function, kind, bodies.len(), &mut answers) {
            Ok(method) => {
                let group = groups.entry(class.clone()).or_default();
                group.kind = kind;
                group.typescript += &method.typescript;
                group.has_constructor |= method.is_constructor;
                match (class.as_str(), name.as_str()) {
                    ("Body", "position" | "rotation") => {}
                    ("Body", "pose") => {
                        group.javascript += &(method.javascript + &pose_parts(bodies.len()));
                        bodies.push(method.rust);
                    }
                    _ => {
                        group.javascript += &method.javascript;
                        bodies.push(method.rust);
                    }
                }
                group.names.push(name);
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
    Ok(rust(&bodies, &groups, &codecs, &typescript))
}

/// The methods that `js/pose.js` serves from the function for the whole pose.
fn pose_parts(index: usize) -> String {
    let part = |name| format!("  {name}(target) {{ return {name}Of({index}, this, target); }}\n");
    ["position", "rotation"].map(part).concat()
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
    let types = function.parameters.iter().map(|(_, it)| it).chain([function.result.success()]);
    let mut names = types.filter_map(Type::name).chain([&*function.owner, &function.name]);
    match kind {
        _ if table::is_left_out(&function.path) || returns_view_to_change => false,
        _ if names.any(table::is_too_heavy) => false,
        None => function.owner.is_empty(),
        // An object literal does the work of a builder, and of a constructor that only fills fields.
        Some(Kind::Data) if makes_owner && function.receiver == Receiver::Owned => {
            function.parameters.is_empty()
        }
        Some(Kind::Data) if makes_owner && function.name == "new" => !is_transparent(),
        Some(_) => true,
    }
}

fn javascript(groups: &BTreeMap<String, Group>, codecs: &Codecs) -> String {
    let lines = RUNTIME.iter().flat_map(|module| module.split_inclusive('\n'));
    let mut text: String = lines.filter(|line| !line.starts_with("import ")).collect();
    text += &codecs.javascript();
    for (name, Group { kind, javascript, .. }) in groups {
        text += &match kind {
            None => javascript.clone(),
            Some(Kind::Data) => format!("export const {name} = {{\n{javascript}}};\n"),
            Some(Kind::View) => format!("export class {name} extends View {{\n{javascript}}}\n"),
            Some(Kind::Resource) => {
                format!("export class {name} extends Resource {{\n{javascript}}}\n")
            }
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

fn rust(
    bodies: &[String],
    groups: &BTreeMap<String, Group>,
    codecs: &Codecs,
    typescript: &str,
) -> String {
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
    let import = |(name, signature)| {
        let javascript = camel_case(name);
        format!(
            "\n        #[wasm_bindgen(js_name = {javascript})]\n        pub(crate) fn {name}{signature};\n"
        )
    };
    let imports = IMPORTS.map(import).concat();
    let mut functions = codecs.rust();
    for (index, body) in bodies.iter().enumerate() {
        functions +=
            &format!("fn function{index}(call: &mut Call) -> Outcome {{\n    {body}\n}}\n\n");
    }
    let table: Vec<_> = (0..bodies.len()).map(|index| format!("function{index}")).collect();
    format!(
        "use anyphys::glam::{{Mat3, Mat4}};\n\
         use anyphys::*;\n\
         use wasm_bindgen::prelude::*;\n\n\
         use crate::api::records::*;\n\
         use crate::arguments::grouped;\n\
         use crate::failure::Outcome;\n\
         use crate::filter::Filter;\n\
         use crate::objects::Object;\n\
         use crate::wire::Call;\n\n\
         pub(crate) mod runtime {{\n    use wasm_bindgen::prelude::*;\n\n    \
         #[wasm_bindgen(inline_js = {javascript:?})]\n    extern \"C\" {{{imports}{reexports}    }}\n}}\n\n\
         #[wasm_bindgen(typescript_custom_section)]\nconst TYPES: &str = {typescript:?};\n\n\
         pub(crate) static FUNCTIONS: &[fn(&mut Call) -> Outcome] = &[{table}];\n\n{functions}",
        javascript = javascript(groups, codecs),
        table = table.join(", "),
    )
}

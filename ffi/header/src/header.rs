//! The text of the header.

use std::fs;

use cbindgen::{Builder, Config};
use heck::ToUpperCamelCase;
use quote::ToTokens;
use syn::{Item, parse_quote};

use crate::Result;
use crate::abi::{self, Abi};

/// Marks a line of documentation that is a heading.
const HEADING: &str = "/// @@";

/// Some compilers warn about anything but ASCII.
const PLAIN: [(char, &str); 7] =
    [('²', "^2"), ('³', "^3"), ('·', "*"), ('π', "pi"), ('±', "+-"), ('°', " degrees"), ('×', "x")];

pub(crate) fn generate(abi: &Abi) -> Result<String> {
    let mut source = String::new();
    for (heading, items) in &abi.areas {
        let mut heading = Some(format!(" @@{heading}"));
        for mut item in items.iter().cloned() {
            if let Item::Fn(function) = &mut item
                && let Some(heading) = heading.take()
            {
                function.attrs.insert(0, parse_quote!(#[doc = #heading]));
            }
            source += &item.to_token_stream().to_string();
        }
    }
    let file = tempfile::Builder::new().suffix(".rs").tempfile()?;
    fs::write(&file, source)?;

    let mut config = Config::from_file("ffi/header/cbindgen.toml")?;
    config.export.include = abi.items().filter_map(abi::name).collect();
    let mut bytes = Vec::new();
    Builder::new().with_config(config).with_src(&file).generate()?.write(&mut bytes);

    let mut declarations = String::new();
    for line in String::from_utf8(bytes)?.trim().lines() {
        declarations += &polish(line);
        declarations.push('\n');
    }
    let text = fs::read_to_string("ffi/header/frame.h")?
        .replace("@DECLARATIONS@", declarations.trim())
        .replace("@DEFAULTS@", defaults(abi).trim());
    let text = PLAIN.iter().fold(text, |text, (sign, plain)| text.replace(*sign, plain));
    match text.chars().find(|sign| !sign.is_ascii()) {
        Some(sign) => Err(format!("the header would hold `{sign}`: add it to `PLAIN`").into()),
        None => Ok(text),
    }
}

/// Does to a line what cbindgen has no setting for.
fn polish(line: &str) -> String {
    if let Some(heading) = line.strip_prefix(HEADING) {
        format!("// {:-<97}\n", format!("---- {heading} "))
    } else if let Some(Ok(number)) =
        line.strip_prefix("#define ANYPHYS_UNSET ").map(str::parse::<f32>)
    {
        // With all its digits, for languages that read it as a `double`.
        format!("#define ANYPHYS_UNSET ({:e}f)", f64::from(number))
    } else if line.starts_with("typedef") && line.ends_with('{') {
        line.to_owned()
    } else {
        line.replace("struct Anyphys", "Anyphys").replace("union Anyphys", "Anyphys")
    }
}

/// An inline `x_default` for each `x_init`, and `x_name` for each `x_init_name`. An exported one
/// could not return a struct that grows.
fn defaults(abi: &Abi) -> String {
    let mut text = String::new();
    for item in abi.items() {
        let Item::Fn(function) = item else { continue };
        let name = function.sig.ident.to_string();
        let Some((subject, preset)) = name.split_once("_init") else { continue };
        let preset = if preset.is_empty() { "_default" } else { preset };
        let size = if function.sig.inputs.len() == 2 { ", sizeof value" } else { "" };
        let kind = subject.to_upper_camel_case();
        text += &format!(
            "static inline {kind} {subject}{preset}(void) {{\n    \
                 {kind} value;\n    \
                 memset(&value, 0, sizeof value);\n    \
                 {name}(&value{size});\n    \
                 return value;\n\
             }}\n\n"
        );
    }
    text
}

//! Lists what the facade has and C lacks.
//!
//! | In Rust | In C |
//! |---|---|
//! | `Type::name` | `anyphys_type_name`, `anyphys_type_get_name` or `anyphys_type_create_name` |
//! | a constructor, builder or getter of a plain struct | that struct's fields |
//! | `World::thing(id)` and `World::thing_mut(id)` | `anyphys_thing_check` |
//! | a public field or a variant | the one of the same name in `AnyphysType` |

use std::collections::BTreeSet;

use heck::{ToSnakeCase, ToUpperCamelCase};
use syn::Item;

use crate::abi::Abi;
use crate::exceptions::{LEFT_OUT, RENAMED};
use crate::source::{Body, Function, Receiver, Source};
use crate::table::STORED_AS;
use crate::types::Type;

pub(crate) fn gaps(facade: &Source, abi: &Abi) -> Vec<String> {
    let mut missing = BTreeSet::new();
    for function in &facade.functions {
        let owner = facade.definitions.get(&function.owner);
        let is_public = function.owner.is_empty() || owner.is_some_and(|owner| owner.public);
        if is_public && !has_function(abi, function) {
            missing.insert(format!("{}::{}", subject(&function.owner), function.name));
        }
    }
    for (name, definition) in &facade.definitions {
        // For these the reader gives the private form in which they are stored.
        if !definition.public || STORED_AS.iter().any(|(stored, _)| stored == name) {
            continue;
        }
        let members: Vec<String> = match &definition.body {
            Body::Struct(fields) => {
                let public = fields.iter().filter(|field| field.public);
                public.filter_map(|field| field.name.clone()).collect()
            }
            Body::Enum(variants) => variants.iter().map(|variant| variant.name.clone()).collect(),
            Body::Alias(_) | Body::Id => continue,
        };
        let twins = [members_of(abi, name), members_of(abi, &format!("{name}Kind"))].concat();
        for member in members {
            let getter = format!("anyphys_{}_get_{member}", name.to_snake_case());
            if !twins.contains(&plain(&member)) && abi.find(&getter).is_none() {
                missing.insert(format!("{name}::{member}"));
            }
        }
    }

    let mut problems = Vec::new();
    for (rust, c) in RENAMED {
        let found = missing.extract_if(.., |name| matches(rust, name)).count();
        if found == 0 || abi.find(c).is_none() {
            problems.push(format!("`{rust}` is not renamed to `{c}`: mend `RENAMED`"));
        }
    }
    for pattern in LEFT_OUT {
        if missing.extract_if(.., |name| matches(pattern, name)).count() == 0 {
            problems.push(format!("C lacks nothing like `{pattern}`: take it out of `LEFT_OUT`"));
        }
    }
    problems.extend(missing.iter().map(|name| {
        format!("C lacks `{name}`: add it to ffi/src, or to ffi/header/src/exceptions.rs")
    }));
    problems
}

/// In a pattern, `*` stands for the start of a name, or for any member.
fn matches(pattern: &str, name: &str) -> bool {
    match pattern.strip_suffix("::*") {
        Some(owner) => name.split("::").next().is_some_and(|name| matches(owner, name)),
        None => pattern.strip_prefix('*').map_or(pattern == name, |end| name.ends_with(end)),
    }
}

/// `Body` for `BodyView` and `BodyMut`.
fn subject(owner: &str) -> &str {
    owner.strip_suffix("View").or(owner.strip_suffix("Mut")).unwrap_or(owner)
}

fn has_function(abi: &Abi, function: &Function) -> bool {
    let (owner, name) = (subject(&function.owner), function.name.as_str());
    let prefix = format!("anyphys_{}_", owner.to_snake_case()).replace("__", "_");
    let mut names = ["", "get_", "create_"].map(|verb| format!("{prefix}{verb}{name}")).to_vec();
    match (owner, name) {
        (_, "new") => names.push(format!("{prefix}create")),
        ("World", _) => names.push(format!("anyphys_{}_check", name.trim_end_matches("_mut"))),
        _ => {}
    }
    let fields = members_of(abi, owner);
    let is_plain = !fields.is_empty() && fields != ["bits"];
    let builds = matches!(function.receiver, Receiver::None | Receiver::Owned)
        && function.result == Type::Named(owner.to_owned());
    (is_plain && (builds || fields.contains(&plain(name))))
        || names.iter().any(|name| abi.find(name).is_some())
}

/// The fields or the variants of a type's twin, as [`plain`] names.
fn members_of(abi: &Abi, name: &str) -> Vec<String> {
    let twin = format!("Anyphys{}", name.replace("PhysX", "Physx").to_upper_camel_case());
    let names: Vec<_> = match abi.find(&twin) {
        Some(Item::Struct(item)) => item.fields.iter().flat_map(|field| &field.ident).collect(),
        Some(Item::Enum(item)) => item.variants.iter().map(|variant| &variant.ident).collect(),
        _ => Vec::new(),
    };
    names.iter().map(|name| plain(&name.to_string())).collect()
}

fn plain(name: &str) -> String {
    name.replace('_', "").to_lowercase()
}

//! A Rust type, reduced to what matters on the way to JavaScript.

use quote::ToTokens;
use syn::{GenericArgument, PathArguments, PathSegment, TypeParamBound};

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Type {
    Unit,
    Bool,
    /// With its Rust name, as for the next two.
    Float(String),
    Integer(String),
    /// One of glam's types, with its number of floats.
    Vector(String, usize),
    Text,
    Named(String),
    /// The ids of one kind in a typed array, as in `src/api`.
    IdArray(Box<Type>),
    Optional(Box<Type>),
    /// A vector, a slice or an iterator.
    List(Box<Type>),
    Array(Box<Type>, usize),
    Tuple(Vec<Type>),
    Map(Box<Type>),
    Result(Box<Type>),
    Reference {
        to: Box<Type>,
        mutable: bool,
    },
    /// Anything else, as it was written.
    Unknown(String),
}

impl Type {
    /// `owner` is what `Self` stands for.
    pub(crate) fn of(written: &syn::Type, owner: &str) -> Self {
        let inner = |written| Box::new(Self::of(written, owner));
        let known = match written {
            syn::Type::Tuple(tuple) if tuple.elems.is_empty() => Some(Self::Unit),
            syn::Type::Tuple(tuple) => {
                Some(Self::Tuple(tuple.elems.iter().map(|item| Self::of(item, owner)).collect()))
            }
            syn::Type::Slice(slice) => Some(Self::List(inner(&slice.elem))),
            syn::Type::Array(array) => {
                Some(match array.len.to_token_stream().to_string().parse() {
                    Ok(length) => Self::Array(inner(&array.elem), length),
                    Err(_) => Self::List(inner(&array.elem)),
                })
            }
            syn::Type::Reference(reference) => Some(Self::Reference {
                to: inner(&reference.elem),
                mutable: reference.mutability.is_some(),
            }),
            syn::Type::Path(path) => {
                path.path.segments.last().and_then(|last| Self::of_path(last, owner))
            }
            syn::Type::ImplTrait(traits) => {
                traits.bounds.iter().find_map(|bound| Self::of_bound(bound, owner))
            }
            _ => None,
        };
        known.unwrap_or_else(|| Self::Unknown(written.to_token_stream().to_string()))
    }

    fn of_path(segment: &PathSegment, owner: &str) -> Option<Self> {
        let name = segment.ident.to_string();
        let arguments = type_arguments(segment, owner);
        let first = || arguments.first().cloned().map(Box::new);
        Some(match name.as_str() {
            "bool" => Self::Bool,
            "f32" | "f64" => Self::Float(name),
            "u8" | "u16" | "u32" | "u64" | "usize" | "i8" | "i16" | "i32" => Self::Integer(name),
            "Vec2" => Self::Vector(name, 2),
            "Vec3" => Self::Vector(name, 3),
            "Quat" => Self::Vector(name, 4),
            "Mat3" => Self::Vector(name, 9),
            "Mat4" => Self::Vector(name, 16),
            "str" | "String" => Self::Text,
            "Self" => Self::Named(owner.to_owned()),
            "IdArray" => Self::IdArray(first()?),
            "Option" => Self::Optional(first()?),
            "Result" => Self::Result(first()?),
            "Vec" | "BTreeSet" | "VecDeque" => Self::List(first()?),
            "SmallVec" => match *first()? {
                Self::Array(item, _) | Self::List(item) => Self::List(item),
                _ => return None,
            },
            "BTreeMap" | "HashMap" => Self::Map(Box::new(arguments.get(1)?.clone())),
            "Arc" | "Box" | "Cow" => *first()?,
            _ if arguments.is_empty() => Self::Named(name),
            _ => return None,
        })
    }

    fn of_bound(bound: &TypeParamBound, owner: &str) -> Option<Self> {
        let TypeParamBound::Trait(bound) = bound else { return None };
        let segment = bound.path.segments.last()?;
        let argument = type_arguments(segment, owner).into_iter().next()?;
        match segment.ident.to_string().as_str() {
            "Into" => Some(argument),
            name if name.ends_with("Iterator") => Some(Self::List(Box::new(argument))),
            _ => None,
        }
    }

    /// The type behind any references.
    pub(crate) fn owned(&self) -> &Self {
        match self {
            Self::Reference { to, .. } => to.owned(),
            _ => self,
        }
    }

    /// The type inside a `Result`.
    pub(crate) fn success(&self) -> &Self {
        match self {
            Self::Result(value) => value,
            _ => self,
        }
    }

    pub(crate) fn name(&self) -> Option<&str> {
        match self.owned() {
            Self::Named(name) => Some(name),
            _ => None,
        }
    }

    /// How many `f32` it is, if it is a vector, a quaternion or a short array of them.
    pub(crate) fn floats(&self) -> Option<usize> {
        match self.owned() {
            Self::Vector(_, length @ 2..=4) => Some(*length),
            Self::Array(item, length @ 2..=4) if **item == Self::Float("f32".into()) => {
                Some(*length)
            }
            _ => None,
        }
    }

    /// The kind and the count of its numbers, if a list of it fits a typed array.
    pub(crate) fn numbers(&self) -> Option<(&str, usize)> {
        match self.owned() {
            Self::Float(name) | Self::Integer(name) if name == "f32" || name == "u32" => {
                Some((name, 1))
            }
            Self::Vector(_, length @ 2..=4) => Some(("f32", *length)),
            Self::Array(item, length) => {
                Some((item.numbers().filter(|(_, width)| *width == 1)?.0, *length))
            }
            _ => None,
        }
    }

    /// An owned Rust type that can be passed where this one is expected.
    pub(crate) fn rust(&self) -> String {
        match self.owned() {
            Self::Unit => "()".into(),
            Self::Bool => "bool".into(),
            Self::Text => "String".into(),
            Self::Float(name)
            | Self::Integer(name)
            | Self::Vector(name, _)
            | Self::Named(name)
            | Self::Unknown(name) => name.clone(),
            Self::Optional(item) => format!("Option<{}>", item.rust()),
            Self::List(item) => format!("Vec<{}>", item.rust()),
            Self::Array(item, length) => format!("[{}; {length}]", item.rust()),
            Self::Tuple(items) => {
                format!("({},)", items.iter().map(Self::rust).collect::<Vec<_>>().join(", "))
            }
            Self::IdArray(_) | Self::Map(_) | Self::Result(_) | Self::Reference { .. } => {
                "_".into()
            }
        }
    }
}

fn type_arguments(segment: &PathSegment, owner: &str) -> Vec<Type> {
    let PathArguments::AngleBracketed(arguments) = &segment.arguments else {
        return Vec::new();
    };
    let types = arguments.args.iter().filter_map(|argument| match argument {
        GenericArgument::Type(written) => Some(written),
        GenericArgument::AssocType(item) => Some(&item.ty),
        _ => None,
    });
    types.map(|written| Type::of(written, owner)).collect()
}

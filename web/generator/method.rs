//! One function, in Rust, JavaScript and TypeScript.

use crate::classes::{Classes, Kind};
use crate::data::Declarations;
use crate::parameter::Parameter;
use crate::result::{Answer, Answers};
use crate::source::{Function, Receiver};
use crate::text::{camel_case, comment};
use crate::types::Type;

pub(crate) struct Method {
    /// The body of a Rust function of `call`.
    pub(crate) rust: String,
    pub(crate) javascript: String,
    pub(crate) typescript: String,
    pub(crate) is_constructor: bool,
}

/// What stands before a method's own arguments.
#[derive(Default)]
struct This {
    /// JavaScript expressions.
    values: &'static str,
    /// Rust statements before and after the arguments are read.
    read: String,
    borrow: String,
}

impl Method {
    /// `kind` is that of the owner, if there is one. `index` is what JavaScript calls it by.
    pub(crate) fn new<'a>(
        function: &Function,
        kind: Option<Kind>,
        index: usize,
        classes: &Classes<'a>,
        declarations: &mut Declarations<'a>,
    ) -> Result<Self, String> {
        let mut inputs = function.parameters.clone();
        let is_method = function.receiver != Receiver::None;
        if is_method && kind == Some(Kind::Data) {
            // A plain value has no methods, so it becomes the first argument.
            let to = Box::new(Type::Named(function.owner.clone()));
            let value = match function.receiver {
                Receiver::Owned => *to,
                receiver => Type::Reference { to, mutable: receiver == Receiver::Mutable },
            };
            inputs.insert(0, ("self".to_owned(), value));
        }
        let parameter =
            |(name, value): &(String, Type)| Parameter::new(name, value, classes, declarations);
        let mut parameters = inputs.iter().map(parameter).collect::<Result<Vec<_>, _>>()?;
        // `setMass()` is a mistake, where `setMass(null)` is meant.
        let is_setter = function.name.starts_with("set_");
        let last_required =
            parameters.iter().rposition(|parameter| is_setter || parameter.default.is_none());
        for parameter in &mut parameters[..last_required.map_or(0, |last| last + 1)] {
            parameter.default = None;
        }
        let this = match kind {
            Some(Kind::Resource | Kind::View) if is_method => Some(This::new(function, classes)?),
            _ => None,
        };
        let (answer, wrapper) = answer(function, classes, declarations)?;

        let is_constructor = kind == Some(Kind::Resource) && function.name == "new";
        let head = match kind {
            _ if is_constructor => "constructor".to_owned(),
            None => format!("export function {}", camel_case(&function.name)),
            Some(Kind::Resource) if !is_method => format!("static {}", camel_case(&function.name)),
            // In a type, a bare `new` would declare a constructor.
            Some(Kind::Data) if function.name == "new" => "\"new\"".to_owned(),
            _ => camel_case(&function.name),
        };
        let indent = if kind.is_some() { "  " } else { "" };

        let names: Vec<_> = parameters.iter().map(Parameter::in_javascript).collect();
        let signature: Vec<_> = parameters.iter().map(Parameter::in_typescript).collect();
        let own = this.iter().map(|this| this.values.replace("CLASS", &function.owner));
        let values: Vec<_> =
            own.chain(parameters.iter().map(|parameter| parameter.check.clone())).collect();
        let call = wrapper.replace('$', &format!("runtime.call({index}, [{}])", values.join(", ")));
        let first = if is_constructor { "super(); " } else { "" };
        let separator = if kind == Some(Kind::Data) { "," } else { "" };
        let result =
            if is_constructor { String::new() } else { format!(": {}", answer.typescript) };

        Ok(Self {
            javascript: format!(
                "{indent}{head}({}) {{ {first}return {call}; }}{separator}\n",
                names.join(", ")
            ),
            typescript: format!(
                "{}{indent}{head}({}){result};\n",
                comment(&docs(function), indent),
                signature.join(", ")
            ),
            rust: rust(function, this.as_ref(), &parameters, &answer),
            is_constructor,
        })
    }
}

impl This {
    fn new(function: &Function, classes: &Classes<'_>) -> Result<Self, String> {
        let owner = &function.owner;
        if let Some(access) = classes.view(owner) {
            let lock = if access.mutable { "write" } else { "read" };
            return Ok(Self {
                values: "runtime.worldOf(this), runtime.idOf(this)",
                read: "let world = call.object::<World>()?; let id = call.id()?;".into(),
                borrow: format!(
                    "let mut world = world.{lock}()?; let mut this = world.{}(id)?;",
                    access.method
                ),
            });
        }
        let can_clone = classes.can_clone(&Type::Named(owner.clone()));
        let borrow = match function.receiver {
            Receiver::Mutable => "write()?",
            Receiver::Owned if can_clone => "read()?.clone()",
            Receiver::Owned => return Err("it consumes its object".into()),
            _ => "read()?",
        };
        Ok(Self {
            values: "runtime.handle(this, \"this\", \"CLASS\")",
            read: format!("let object = call.object::<{owner}>()?;"),
            borrow: format!("let mut this = object.{borrow};"),
        })
    }
}

/// The result, and the JavaScript around the call, with `$` for that.
fn answer<'a>(
    function: &Function,
    classes: &Classes<'a>,
    declarations: &mut Declarations<'a>,
) -> Result<(Answer, String), String> {
    // A view crosses as its id, and JavaScript pairs that with the world.
    let class = |value: &Type| {
        classes
            .view(value.name()?)
            .filter(|_| function.owner == "World")
            .map(|access| &access.class)
    };
    let result = function.result.success();
    if let Some(class) = class(result) {
        let answer = Answer { typescript: class.clone(), convert: "answer::id(value.id())".into() };
        return Ok((answer, format!("new {class}(this, $)")));
    }
    if let Type::List(item) = result
        && let Some(class) = class(item)
    {
        let convert =
            "answer::list(value.into_iter().map(|view| Ok(answer::id(view.id()))))?".into();
        let answer = Answer { typescript: format!("Array<{class}>"), convert };
        return Ok((answer, format!("$.map((id) => new {class}(this, id))")));
    }
    if let Type::Reference { to, mutable: false } = &function.result
        && classes.is_resource(to)
        && !classes.can_clone(to)
    {
        let class = to.rust();
        let convert = format!("runtime::wrap(\"{class}\", object.lend({}).keep())", function.path);
        return Ok((Answer { typescript: class, convert }, "$".into()));
    }
    Ok((Answers { classes, declarations }.of(result, false)?, "$".into()))
}

fn rust(
    function: &Function,
    this: Option<&This>,
    parameters: &[Parameter],
    answer: &Answer,
) -> String {
    let mut text = this.map_or(String::new(), |this| this.read.clone());
    let mut passed = Vec::new();
    for (place, parameter) in parameters.iter().enumerate() {
        text += &format!("\n    let argument{place} = {};", parameter.read);
        passed.push(parameter.pass.replace('$', &format!("argument{place}")));
    }
    let passed = passed.join(", ");
    let invocation = match (this, function.receiver) {
        (None, _) => format!("{}({passed})", function.path),
        (Some(_), _) if !function.added => format!("this.{}({passed})", function.name),
        (Some(_), Receiver::Mutable) => format!("{}(&mut this, {passed})", function.path),
        (Some(_), _) => format!("{}(&this, {passed})", function.path),
    };
    let borrow = this.map_or("", |this| &this.borrow);
    let question = if matches!(function.result, Type::Result(_)) { "?" } else { "" };
    format!(
        "{text}\n    {borrow}\n    let value = {invocation}{question};\n    Ok({})",
        answer.convert
    )
}

fn docs(function: &Function) -> Vec<String> {
    let mut docs = function.docs.clone();
    if let Type::List(item) = function.result.success().owned()
        && let Some((_, width @ 2..)) = item.numbers()
    {
        docs.extend([
            String::new(),
            format!("@returns One flat array, with {width} numbers for each."),
        ]);
    }
    docs
}

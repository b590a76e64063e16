//! One function, in Rust, JavaScript and TypeScript.

use crate::classes::Kind;
use crate::parameter::{Parameter, WORLD, put_handle};
use crate::result::{Answer, Answers, PUT_ID};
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

/// How a method gets its object.
#[derive(Default)]
struct This {
    /// A JavaScript statement.
    put: String,
    /// The Rust around the method's own, with `$` for that. It provides `this`.
    frame: String,
    /// The Rust expression on which the function is called.
    receiver: &'static str,
}

/// The caller's own vector, pose or array that a result may be written into.
struct Target {
    typescript: &'static str,
    /// What replaces the answer's.
    answer: Answer,
    /// Whether Rust does the writing.
    is_passed: bool,
}

impl Method {
    /// `kind` is that of the owner, if there is one. `index` is what JavaScript calls it by.
    pub(crate) fn new(
        function: &Function,
        kind: Option<Kind>,
        index: usize,
        answers: &mut Answers<'_, '_>,
    ) -> Result<Self, String> {
        let is_method = function.receiver != Receiver::None;
        let parameters = parameters(function, kind, answers)?;
        let mut this = match kind {
            Some(Kind::Resource | Kind::View) if is_method => Some(This::new(function, answers)?),
            _ => None,
        };
        let mut answer = answer(function, this.as_mut(), answers)?;
        let reads = this.is_some() && function.receiver == Receiver::Shared;
        let target = Target::new(function.result.success(), &answer).filter(|_| reads);

        let name = camel_case(&function.name);
        let is_constructor = kind == Some(Kind::Resource) && name == "new";
        let head = match kind {
            _ if is_constructor => "constructor".to_owned(),
            None => format!("export function {name}"),
            Some(Kind::Resource) if !is_method => format!("static {name}"),
            // In a type, a bare `new` would declare a constructor.
            Some(Kind::Data) if name == "new" => "\"new\"".to_owned(),
            _ => name,
        };
        let indent = if kind.is_some() { "  " } else { "" };

        let signature: Vec<_> = parameters.iter().map(Parameter::in_typescript).collect();
        let result =
            if is_constructor { String::new() } else { format!(": {}", answer.typescript) };
        let mut typescript = format!(
            "{}{indent}{head}({}){result};\n",
            comment(&docs(function), indent),
            signature.join(", ")
        );
        let mut names: Vec<_> = parameters.iter().map(Parameter::in_javascript).collect();
        let own = this.iter().map(|this| &this.put);
        let mut puts: String = own
            .chain(parameters.iter().map(|parameter| &parameter.put))
            .map(|put| format!("{put}; "))
            .collect();
        let mut last_read = "";
        if let Some(target) = target {
            typescript += &target.overload(&head, &parameters);
            names.push("target".into());
            if target.is_passed {
                puts += "putTarget(target); ";
                last_read = "let target = call.target();";
            }
            answer = target.answer;
        }

        let (first, last) = match &answer.take {
            _ if is_constructor => (
                "super(); if (hasHandle(this)) return; ",
                "adoptHandle(this, takeNumber())".to_owned(),
            ),
            take if !is_method && *take == format!("takeResource({})", function.owner) => {
                ("", format!("return takeResource({}, this)", function.owner))
            }
            take => ("", format!("return {take}")),
        };
        let separator = if kind == Some(Kind::Data) { "," } else { "" };
        Ok(Self {
            javascript: format!(
                "{indent}{head}({}) {{ {first}const $base = openCall(); \
                 try {{ {puts}runCall({index}, $base); {last}; }} finally {{ closeCall($base); }} }}{separator}\n",
                names.join(", ")
            ),
            typescript,
            rust: rust(function, this.as_ref(), &parameters, last_read, &answer),
            is_constructor,
        })
    }
}

fn parameters(
    function: &Function,
    kind: Option<Kind>,
    answers: &mut Answers<'_, '_>,
) -> Result<Vec<Parameter>, String> {
    let mut inputs = function.parameters.clone();
    if function.receiver != Receiver::None && kind == Some(Kind::Data) {
        // A plain value has no methods, so it becomes the first argument.
        let to = Box::new(Type::Named(function.owner.clone()));
        let value = match function.receiver {
            Receiver::Owned => *to,
            receiver => Type::Reference { to, mutable: receiver == Receiver::Mutable },
        };
        inputs.insert(0, ("self".to_owned(), value));
    }
    let parameter = |(name, value): &(String, Type)| Parameter::new(name, value, answers);
    let mut parameters = inputs.iter().map(parameter).collect::<Result<Vec<_>, _>>()?;
    // `setMass()` is a mistake, where `setMass(null)` is meant.
    let is_setter = function.name.starts_with("set_");
    let last_required =
        parameters.iter().rposition(|parameter| is_setter || parameter.default.is_none());
    for parameter in &mut parameters[..last_required.map_or(0, |last| last + 1)] {
        parameter.default = None;
    }
    if let ("from_json", [text]) = (function.name.as_str(), &mut parameters[..]) {
        text.typescript += " | object";
        text.put = text.put.replace("putText", "putJsonText");
    }
    Ok(parameters)
}

impl This {
    fn new(function: &Function, answers: &mut Answers<'_, '_>) -> Result<Self, String> {
        let owner = &function.owner;
        if let Some(access) = answers.classes.view(owner) {
            let (frame, view) = (format!("with_{}", access.method), &access.view);
            let lock = if access.mutable { "write" } else { "read" };
            let shared = format!(
                "#[inline(never)]\nfn {frame}(call: &mut Call, method: fn(&mut Call, {view}<'_>) -> Outcome) -> Outcome {{\n\
                 let (world, id) = (call.object::<World>()?, call.id()?);\n\
                 method(call, world.{lock}()?.{}(id)?) }}",
                access.method
            );
            answers.codecs.add(&frame, shared, String::new());
            let receiver = if access.mutable { "(&mut this)" } else { "(&this)" };
            let frame = format!("{frame}(call, |call, mut this| {{ $ }})");
            return Ok(Self { put: "putView(this)".into(), frame, receiver });
        }
        let can_clone = answers.classes.can_clone(&Type::Named(owner.clone()));
        let (lock, receiver) = match function.receiver {
            Receiver::Mutable => ("writing", "this"),
            Receiver::Owned if can_clone => ("reading", "this.clone()"),
            Receiver::Owned => return Err("it consumes its object".into()),
            _ => ("reading", "this"),
        };
        let frame = format!("call.{lock}::<{owner}>(|call, this| {{ $ }})");
        Ok(Self { put: put_handle("this", owner), frame, receiver })
    }

    /// Gives the method its `object` too.
    fn keep_object(&mut self, owner: &str) {
        self.frame =
            format!("let object = call.object::<{owner}>()?; let this = object.read()?; $");
    }
}

impl Target {
    fn new(result: &Type, answer: &Answer) -> Option<Self> {
        let in_javascript = |typescript| {
            let into = answer.take.replace("()", "Into(target)");
            let take = format!("target === undefined ? {} : {into}", answer.take);
            Self { typescript, answer: Answer::new("", &answer.put, &take), is_passed: false }
        };
        Some(match (result.owned(), answer.typescript.as_str()) {
            (_, "Vec3") if answer.take == "takeVec3()" => in_javascript("Vec3Target"),
            (_, "Quat") if answer.take == "takeQuat()" => in_javascript("QuatTarget"),
            (_, "Pose") => in_javascript("PoseTarget"),
            (Type::List(_), "Float32Array") => {
                let put = answer.put.replace(
                    "put_floats(items.as_flattened())",
                    "put_floats_into(target, items.as_flattened())?",
                );
                Self {
                    typescript: "Float32Array",
                    answer: Answer::new("", &put, &answer.take),
                    is_passed: true,
                }
            }
            _ => return None,
        })
    }

    fn overload(&self, head: &str, parameters: &[Parameter]) -> String {
        let required =
            |parameter: &Parameter| format!("{}: {}, ", parameter.name, parameter.typescript);
        format!(
            "  /** The same, written into `target`, which it returns. */\n  \
             {head}<Into extends {}>({}target: Into): Into;\n",
            self.typescript,
            parameters.iter().map(required).collect::<String>()
        )
    }
}

fn answer(
    function: &Function,
    this: Option<&mut This>,
    answers: &mut Answers<'_, '_>,
) -> Result<Answer, String> {
    let (classes, owner, result) = (answers.classes, &function.owner, function.result.success());
    // A view crosses as its id, and JavaScript pairs that with the world.
    let view = |value: &Type| {
        let class = &classes.view(value.name()?).filter(|_| owner == "World")?.class;
        let put = format!("let value = value.id(); {PUT_ID}");
        Some(Answer::new(class, &put, &format!("new {class}(this, takeNumber())")))
    };
    let views = if let Type::List(item) = result { view(item).map(Answer::in_list) } else { None };
    if let Some(answer) = view(result).or(views) {
        return Ok(answer);
    }
    let resource =
        |class: &str, put: &str| Ok(Answer::new(class, put, &format!("takeResource({class})")));
    match (this, &function.result) {
        (Some(this), Type::Reference { to, mutable: false })
            if classes.is_resource(to) && !classes.can_clone(to) =>
        {
            this.keep_object(owner);
            resource(&to.rust(), &format!("call.put_object(object.lend({}));", function.path))
        }
        // A builder's method sets its object, and gives another handle to it. `with_` makes a copy.
        (Some(this), _)
            if function.receiver == Receiver::Owned
                && result.name() == Some(owner)
                && !function.name.starts_with("with_") =>
        {
            this.keep_object(owner);
            resource(owner, "drop(this); *object.write()? = value; call.put_object(object);")
        }
        _ => answers.of(result, false),
    }
}

fn rust(
    function: &Function,
    this: Option<&This>,
    parameters: &[Parameter],
    last_read: &str,
    answer: &Answer,
) -> String {
    let (mut text, mut passed, mut world) = (String::new(), Vec::new(), "this".to_owned());
    for (place, parameter) in parameters.iter().enumerate() {
        text += &format!("\n    let argument{place} = {};", parameter.read.replace(WORLD, &world));
        passed.push(parameter.pass.replace('$', &format!("argument{place}")));
        if parameter.typescript == "World" {
            world = format!("&*argument{place}.read()?");
        }
    }
    let passed = passed.join(", ");
    let invocation = match this {
        None => format!("{}({passed})", function.path),
        Some(this) if function.added => format!("{}({}, {passed})", function.path, this.receiver),
        Some(this) => format!("{}.{}({passed})", this.receiver, function.name),
    };
    let question = if matches!(function.result, Type::Result(_)) { "?" } else { "" };
    let put = if answer.put.is_empty() {
        String::new()
    } else {
        format!("call.begin_result(); {}", answer.put)
    };
    let body = format!(
        "{text} {last_read}\n    let value = {invocation}{question};\n    {put}\n    Ok(())"
    );
    this.map_or(body.clone(), |this| this.frame.replace('$', &body))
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

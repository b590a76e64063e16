//! Errors, as JavaScript sees them.

use anyphys::Error;

use crate::generated::runtime;

pub(crate) type Outcome<T = ()> = Result<T, Failure>;

/// JavaScript has been told why the call failed, and throws a `PhysicsError` once it has returned.
pub(crate) struct Failure(());

impl Failure {
    pub(crate) fn new(code: &str, message: &str) -> Self {
        runtime::report_failure(code, message);
        Self(())
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        let message = match &error {
            Error::EngineNotBuilt { engine } => format!(
                "{engine} is not in this module: import \"anyphys/{}\" or \"anyphys\"",
                engine.name()
            ),
            Error::InvalidArgument { argument: name, .. } => with_javascript_name(&error, name),
            Error::LimitReached { limit: name, .. } => with_javascript_name(&error, name),
            _ => error.to_string(),
        };
        Self::new(error.code(), &message)
    }
}

/// The error's message, with the argument's name as the caller wrote it.
fn with_javascript_name(error: &Error, name: &str) -> String {
    let mut words = name.split('_');
    let mut camel_case = words.next().unwrap_or_default().to_owned();
    for word in words {
        let mut letters = word.chars();
        camel_case.extend(letters.next().map(|first| first.to_ascii_uppercase()));
        camel_case.extend(letters);
    }
    error.to_string().replacen(name, &camel_case.replace(".len()", ".length"), 1)
}

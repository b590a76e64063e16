//! The one error type.

use std::fmt::{self, Display};

use crate::{Capability, Engine};

/// The result of a call that can be refused.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a call was refused. A refused call changes nothing.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// An argument lies outside what the call accepts.
    #[error("`{argument}` is {value}, but must be {allowed}")]
    #[non_exhaustive]
    InvalidArgument {
        /// The argument's name, with the path to it inside a descriptor.
        argument: String,
        /// The value that was given.
        value: String,
        /// What would have been accepted.
        allowed: String,
    },
    /// An id names nothing in this world.
    #[error("{kind} id {id} {problem}")]
    #[non_exhaustive]
    InvalidId {
        /// The kind of object that was expected, such as `"body"`.
        kind: &'static str,
        /// The id as a number.
        id: u64,
        /// What is wrong with it.
        problem: IdProblem,
    },
    /// The arguments are sound, but the object is in no state for the call.
    #[error("cannot {operation}: {reason}")]
    #[non_exhaustive]
    NotAllowed {
        /// What was tried.
        operation: String,
        /// Why it cannot be done, and what to do instead.
        reason: String,
    },
    /// The world has no room for one more object.
    #[error("`{limit}` is {maximum}, and that many exist already")]
    #[non_exhaustive]
    LimitReached {
        /// The name of the limit, such as `"max_bodies"`.
        limit: &'static str,
        /// Its value.
        maximum: u64,
    },
    /// The engine lacks a feature that the call needs.
    #[error("{engine} does not support `{capability}`")]
    Unsupported {
        /// The missing feature.
        capability: Capability,
        /// The engine that lacks it.
        engine: Engine,
    },
    /// The engine lacks features that a world requires or a snapshot holds.
    #[error("{engine} does not support {}", quoted_list(.capabilities))]
    MissingCapabilities {
        /// Every missing feature.
        capabilities: Vec<Capability>,
        /// The engine that lacks them.
        engine: Engine,
    },
    /// The engine is not compiled into this program.
    #[error("{engine} is not compiled in: turn on the cargo feature `{}` of anyphys", .engine.name())]
    EngineNotBuilt {
        /// The engine that was asked for.
        engine: Engine,
    },
    /// The engine itself failed.
    #[error("{engine} failed: {message}")]
    #[non_exhaustive]
    EngineFailed {
        /// The engine.
        engine: Engine,
        /// What it could not do.
        message: String,
    },
    /// Stored data could not be read or written.
    #[error("{}{}{cause}", prefix(.file), prefix(.place))]
    #[non_exhaustive]
    BadData {
        /// The file, when the data came from one.
        file: Option<String>,
        /// Where in the data, when that is known.
        place: Option<String>,
        /// What went wrong.
        cause: String,
    },
}

impl Error {
    /// An [`Error::InvalidArgument`]; `allowed` completes "must be".
    #[cold]
    pub fn invalid(argument: impl Display, value: impl Display, allowed: impl Display) -> Self {
        Self::InvalidArgument {
            argument: argument.to_string(),
            value: value.to_string(),
            allowed: allowed.to_string(),
        }
    }

    /// An [`Error::InvalidId`].
    #[cold]
    pub fn invalid_id(kind: &'static str, id: u64, problem: IdProblem) -> Self {
        Self::InvalidId { kind, id, problem }
    }

    /// An [`Error::NotAllowed`]; `operation` completes "cannot".
    #[cold]
    pub fn not_allowed(operation: impl Display, reason: impl Display) -> Self {
        Self::NotAllowed { operation: operation.to_string(), reason: reason.to_string() }
    }

    /// An [`Error::LimitReached`].
    #[cold]
    pub fn limit_reached(limit: &'static str, maximum: u64) -> Self {
        Self::LimitReached { limit, maximum }
    }

    /// An [`Error::EngineFailed`].
    #[cold]
    pub fn engine_failed(engine: Engine, message: impl Display) -> Self {
        Self::EngineFailed { engine, message: message.to_string() }
    }

    /// An [`Error::BadData`].
    #[cold]
    pub fn bad_data(file: Option<String>, place: Option<String>, cause: impl Display) -> Self {
        Self::BadData { file, place, cause: cause.to_string() }
    }

    /// Puts `parent` before the name of a refused argument, as in `colliders[2].density`.
    #[cold]
    #[must_use]
    pub fn within(mut self, parent: impl Display) -> Self {
        if let Self::InvalidArgument { argument, .. } = &mut self {
            *argument = format!("{parent}.{argument}");
        }
        self
    }

    /// A stable name for the kind of error, such as `"invalid_argument"`.
    pub fn code(&self) -> &'static str {
        match self {
            Self::InvalidArgument { .. } => "invalid_argument",
            Self::InvalidId { .. } => "invalid_id",
            Self::NotAllowed { .. } => "not_allowed",
            Self::LimitReached { .. } => "limit_reached",
            Self::Unsupported { .. } => "unsupported",
            Self::MissingCapabilities { .. } => "missing_capabilities",
            Self::EngineNotBuilt { .. } => "engine_not_built",
            Self::EngineFailed { .. } => "engine_failed",
            Self::BadData { .. } => "bad_data",
        }
    }
}

/// What is wrong with an id.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum IdProblem {
    /// Its object was removed, or never existed.
    Stale,
    /// Another world handed it out.
    OtherWorld,
    /// It is not an id of the expected kind.
    OtherKind,
}

impl Display for IdProblem {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::Stale => "is stale: its object was removed",
            Self::OtherWorld => "belongs to another world",
            Self::OtherKind => "is not an id of that kind",
        })
    }
}

fn quoted_list(capabilities: &[Capability]) -> String {
    let names: Vec<_> = capabilities.iter().map(|capability| format!("`{capability}`")).collect();
    names.join(", ")
}

fn prefix(part: &Option<String>) -> String {
    part.as_ref().map(|text| format!("{text}: ")).unwrap_or_default()
}

//! The parts of an articulation's description that engines see too.

pub(crate) mod backend;
pub(crate) mod coupling;

use serde::{Deserialize, Serialize};

use crate::allowance::metered;
use crate::validate::{self, Validate};
use crate::{Error, Freedom, Result, setters};

/// How a link moves on its parent. Its axis is the X of its frames, and its limits are hard.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[non_exhaustive]
pub enum LinkJoint {
    /// Not at all.
    #[default]
    Fixed,
    /// It turns about the axis. Without a limit, its position and its motor count whole turns.
    Hinge(Freedom),
    /// It moves along the axis.
    Slider(Freedom),
}

impl LinkJoint {
    /// Its limit, motor and friction, unless it is fixed.
    pub fn freedom(&self) -> Option<&Freedom> {
        match self {
            Self::Fixed => None,
            Self::Hinge(freedom) | Self::Slider(freedom) => Some(freedom),
        }
    }
}

impl Validate for LinkJoint {
    fn validated(self) -> Result<Self> {
        let Some(freedom) = self.freedom() else { return Ok(self) };
        match freedom.validated()?.limit.and_then(|limit| limit.spring) {
            None => Ok(self),
            Some(spring) => Err(Error::invalid(
                "limit.spring",
                format_args!("a spring of {} Hz", spring.frequency),
                "none: the limits of a link are hard",
            )),
        }
    }
}

/// Holds one link's joint position at `ratio` times another's, plus `offset`. Force passes both
/// ways, as through gears.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Mimic {
    /// The index of a link that follows no other.
    pub leader: u32,
    /// The index of the link that follows.
    pub follower: u32,
    /// From -1,000 to 1,000.
    pub ratio: f32,
    /// In metres or radians, at most 1e6 in size. Default: 0.
    #[serde(default)]
    pub offset: f32,
}

impl Mimic {
    /// Makes the link `follower` move `ratio` times as far as the link `leader`.
    pub fn new(leader: u32, follower: u32, ratio: f32) -> Self {
        Self { leader, follower, ratio, offset: 0.0 }
    }

    setters! { offset: f32 }
}

impl Validate for Mimic {
    fn validated(self) -> Result<Self> {
        validate::in_range("ratio", self.ratio, -1000.0..=1000.0)?;
        validate::in_range("offset", self.offset, -1e6..=1e6)?;
        Ok(self)
    }
}

/// A spring on a weighted sum of joint positions, which is the tendon's length.
///
/// Its links hang from one body, directly or through each other. Where one hangs from another, as
/// the bones of a finger do, both are hinges about the same direction.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase", deny_unknown_fields)]
#[non_exhaustive]
pub struct Tendon {
    /// The index of each link, and the metres of length for each metre or radian of its joint, from
    /// -1,000 to 1,000. From 1 to 32 of them.
    #[serde(deserialize_with = "metered")]
    pub terms: Vec<(u32, f32)>,
    /// The length at which it pulls nothing, in metres, at most 1e6 in size. Default: 0.
    pub rest_length: f32,
    /// In N/m. Default: 0.
    pub stiffness: f32,
    /// In N·s/m. Default: 0.
    pub damping: f32,
}

impl Tendon {
    /// A tendon of `stiffness` N/m and `damping` N·s/m, as yet on no link.
    pub fn new(stiffness: f32, damping: f32) -> Self {
        Self { stiffness, damping, ..Self::default() }
    }

    /// Adds `weight` times the joint position of the link with the index `link`.
    #[must_use]
    pub fn term(mut self, link: u32, weight: f32) -> Self {
        self.terms.push((link, weight));
        self
    }

    setters! { rest_length: f32 }
}

impl Validate for Tendon {
    fn validated(self) -> Result<Self> {
        validate::in_range("terms.len()", self.terms.len(), 1..=32)?;
        for (index, &(_, weight)) in self.terms.iter().enumerate() {
            validate::in_range(&format!("terms[{index}]"), weight, -1000.0..=1000.0)?;
        }
        validate::in_range("rest_length", self.rest_length, -1e6..=1e6)?;
        validate::non_negative("stiffness", self.stiffness)?;
        validate::non_negative("damping", self.damping)?;
        Ok(self)
    }
}

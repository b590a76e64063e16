//! What an engine does for joints.
//!
//! The `World` lowers each joint to one or two constraints, in the few forms on which
//! engines agree. It reads angles and positions from the bodies, turns frequencies into gains,
//! breaks joints, wakes bodies and keeps jointed bodies from colliding.
//!
//! [`Constraint`] and its parts have C's layout, so that the built-in backends' C++ can read them as
//! they are. The layout is no part of the API.

use std::f32::consts::PI;

use glam::Vec3;

use crate::backend::{BodySlot, JointSlot};
use crate::{Pose, Reaction, Result};

/// The joints of an engine. A constraint leaves contacts between its bodies alone.
pub trait JointBackend {
    /// Creates a constraint. At least one of its bodies is dynamic. It wakes neither.
    fn create_joint(&mut self, joint: JointSlot, spec: &JointSpec) -> Result<()>;

    /// Changes anything but the bodies and the kind, without waking them. A game may move a drive's
    /// target or a frame before every step.
    fn update_joint(&mut self, joint: JointSlot, spec: &JointSpec) -> Result<()>;

    /// Removes a constraint.
    fn remove_joint(&mut self, joint: JointSlot) -> Result<()>;

    /// What all rows of a constraint, drives too, did to its second body during the last step in
    /// which that was solved. Zero before the first.
    fn joint_reaction(&self, joint: JointSlot) -> Reaction;
}

/// A constraint and where it acts.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct JointSpec {
    /// The first body, or the world.
    pub first: Option<BodySlot>,
    /// The second body.
    pub second: BodySlot,
    /// The frame in each body, measured from the body's origin.
    pub frames: [Pose; 2],
    /// What holds between the frames.
    pub constraint: Constraint,
}

impl JointSpec {
    /// Gathers the fields.
    pub fn new(
        first: Option<BodySlot>,
        second: BodySlot,
        frames: [Pose; 2],
        constraint: Constraint,
    ) -> Self {
        Self { first, second, frames, constraint }
    }

    /// The same constraint after `offset` was subtracted from every position in the world.
    #[must_use]
    pub fn shifted(mut self, offset: Vec3) -> Self {
        if self.first.is_none() {
            self.frames[0].position -= offset;
        }
        if self.constraint.kind == ConstraintKind::Pulley {
            let points = &mut self.constraint.points;
            *points = points.map(|point| (Vec3::from(point) - offset).into());
        }
        self
    }
}

/// What holds between two frames. Its layout in memory may change between releases.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
#[non_exhaustive]
pub struct Constraint {
    /// Which of the other fields count.
    pub kind: ConstraintKind,
    /// Movement along the first frame's X, Y and Z, then twist about X and swing about Y and Z.
    ///
    /// Either both swings are locked or neither is, and the twist's range is centred on zero. Only
    /// a hinge's rotation has a soft limit. Where both swings are locked, the twist is driven to
    /// its `position` the shorter way round; elsewhere all rotations are driven to `target`.
    pub axes: [AxisSpec; 6],
    /// The bits of the `AxisLocks` that all its dynamic bodies have.
    pub body_locks: u32,
    /// A bit for each of `axes` that the bodies' own locks keep still, as those of a planar world
    /// do. Its rows would be zero but for rounding, so a solver that scales rows must leave them out.
    pub held: u32,
    /// The largest swing in any direction, in radians, where both swings are free; π for none.
    pub cone: f32,
    /// A rotation of the second frame within the first, as xyzw, that lies within the limits.
    pub target: [f32; 4],
    /// The ratio of a gear, a rack or a pulley.
    pub ratio: f32,
    /// A pulley's fixed points.
    pub points: [[f32; 3]; 2],
}

impl Constraint {
    /// A constraint with every axis free.
    pub fn new(kind: ConstraintKind) -> Self {
        Self {
            kind,
            axes: [AxisSpec::FREE; 6],
            body_locks: 0,
            held: 0,
            cone: PI,
            target: [0.0, 0.0, 0.0, 1.0],
            ratio: 1.0,
            points: [[0.0; 3]; 2],
        }
    }

    /// Whether the bodies' locks may make some rows depend on others. A solver that makes rows
    /// orthogonal would be left with rounding, and must take these one by one.
    pub fn may_be_redundant(&self) -> bool {
        let free = |bits: u32, shift: u32| (!bits >> shift & 0b111).count_ones();
        let (moves, turns) = (free(self.body_locks, 0), free(self.body_locks, 3));
        let aligned = turns <= 1 && free(self.held, 0) <= moves && free(self.held, 3) <= turns;
        self.kind == ConstraintKind::Axes && self.body_locks != 0 && !aligned
    }

    /// Whether the second frame can swing, as opposed to only twist.
    #[inline]
    pub fn swings(&self) -> bool {
        self.axes[4].travel != Travel::Locked
    }
}

/// The forms of [`Constraint`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u32)]
#[non_exhaustive]
pub enum ConstraintKind {
    /// Each of `axes` holds, and `cone`.
    Axes,
    /// The limit of `axes[0]` holds for the distance between the origins. Its `max` is above zero.
    Distance,
    /// The second body's spin about its frame's X is `ratio` times the first's about its own.
    Gear,
    /// The speed of the second body's centre of mass along its frame's X is `ratio` times the first
    /// body's spin about its own.
    RackAndPinion,
    /// The first origin's distance from its point, plus `ratio` times the second's, is at most
    /// `axes[0].max`.
    Pulley,
}

/// What holds on one axis. Lengths are in metres and angles in radians.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
#[non_exhaustive]
pub struct AxisSpec {
    /// How far it may move.
    pub travel: Travel,
    /// The lower end of a limit.
    pub min: f32,
    /// The upper end; equal to `min` only on a soft limit or a distance.
    pub max: f32,
    /// The spring beyond the ends; [`Gains::RIGID`] for a hard limit.
    pub limit_gains: Gains,
    /// The largest force or torque of the drive: zero for no drive, `f32::MAX` for any.
    pub max_effort: f32,
    /// The position that the drive pulls toward.
    pub position: f32,
    /// The speed that the drive pulls toward.
    pub velocity: f32,
    /// The drive's spring; [`Gains::RIGID`] holds `velocity` exactly and ignores `position`.
    pub drive_gains: Gains,
}

impl AxisSpec {
    /// Nothing holds.
    pub const FREE: Self = Self {
        travel: Travel::Free,
        min: 0.0,
        max: 0.0,
        limit_gains: Gains::RIGID,
        max_effort: 0.0,
        position: 0.0,
        velocity: 0.0,
        drive_gains: Gains::RIGID,
    };
    /// Held at zero.
    pub const LOCKED: Self = Self { travel: Travel::Locked, ..Self::FREE };

    /// Whether it has a drive. A locked axis has none.
    #[inline]
    pub fn is_driven(&self) -> bool {
        self.max_effort > 0.0
    }
}

/// How far an axis may move. There are no other ways.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u32)]
pub enum Travel {
    /// Without end.
    Free,
    /// From `min` to `max`.
    Limited,
    /// Not from zero.
    Locked,
}

/// A spring in units of force, whatever it moves.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
#[non_exhaustive]
pub struct Gains {
    /// In N/m or N·m/rad.
    pub stiffness: f32,
    /// In N·s/m or N·m·s/rad.
    pub damping: f32,
}

impl Gains {
    /// Stands for no give at all.
    pub const RIGID: Self = Self { stiffness: 0.0, damping: 0.0 };

    /// Gathers the fields.
    #[inline]
    pub const fn new(stiffness: f32, damping: f32) -> Self {
        Self { stiffness, damping }
    }

    /// Whether this is [`RIGID`](Self::RIGID).
    #[inline]
    pub fn is_rigid(&self) -> bool {
        self.stiffness == 0.0
    }
}

//! The descriptor of a joint.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::freedom::{effort, optional};
use crate::validate::{self, Validate};
use crate::{
    BodyId, Error, Freedom, Grab, JointKind, Limit, Pose, Pulley, Result, SixDof, Spring,
    SwingTwist, setters,
};

/// A joint between two bodies, or between the world and a body.
///
/// A joint is a frame in each body. Give those as [`frames`](#structfield.frames), or let them be
/// worked out at creation from an anchor and an axis in world space; angles and positions then
/// count from how the bodies lie at that moment.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[non_exhaustive]
#[doc(alias("ImpulseJoint", "Constraint", "PxJoint", "Joint", "Joint3D"))]
pub struct JointDesc {
    /// The first body. Default: none, which is the world.
    #[serde(default)]
    pub first: Option<BodyId>,
    /// The second body.
    pub second: BodyId,
    /// How the two are tied.
    pub kind: JointKind,
    /// The frame in each body, or for the world in world space. It rules out anchors and axes.
    /// Default: none.
    #[serde(default)]
    pub frames: Option<[Pose; 2]>,
    /// The origin of both frames, in world space and metres. Default: none, which means the second
    /// body's origin; for a distance, gear, rack or pulley joint, each body's own.
    #[serde(default)]
    pub anchor: Option<Vec3>,
    /// Another origin for the second frame, in world space and metres. Default: none.
    #[serde(default)]
    pub second_anchor: Option<Vec3>,
    /// The X axis of both frames, in world space. Default: none, which means the world's X.
    #[serde(default)]
    pub axis: Option<Vec3>,
    /// Another X axis for the second frame, in world space. Default: none.
    #[serde(default)]
    pub second_axis: Option<Vec3>,
    /// Whether the two bodies collide with each other. Default: false.
    #[serde(default)]
    pub collide: bool,
    /// Whether it acts. Default: true.
    #[serde(default = "yes")]
    pub enabled: bool,
    /// The reaction force above which it breaks, in newtons. Default: none.
    #[serde(default)]
    pub break_force: Option<f32>,
    /// The reaction torque above which it breaks, in newton metres. Default: none.
    #[serde(default)]
    pub break_torque: Option<f32>,
    /// The game's own number. Default: 0.
    #[serde(default)]
    pub user_data: u64,
}

fn yes() -> bool {
    true
}

impl JointDesc {
    /// A joint of any kind. A `first` of `None` is the world.
    pub fn new(first: impl Into<Option<BodyId>>, second: BodyId, kind: JointKind) -> Self {
        Self {
            first: first.into(),
            second,
            kind,
            frames: None,
            anchor: None,
            second_anchor: None,
            axis: None,
            second_axis: None,
            collide: false,
            enabled: true,
            break_force: None,
            break_torque: None,
            user_data: 0,
        }
    }

    /// A weld.
    pub fn fixed(first: impl Into<Option<BodyId>>, second: BodyId) -> Self {
        Self::new(first, second, JointKind::Fixed)
    }

    /// A ball joint, or in a planar world a pin.
    pub fn point(first: impl Into<Option<BodyId>>, second: BodyId) -> Self {
        Self::new(first, second, JointKind::Point)
    }

    /// A hinge about the axis.
    pub fn hinge(first: impl Into<Option<BodyId>>, second: BodyId, freedom: Freedom) -> Self {
        Self::new(first, second, JointKind::Hinge(freedom))
    }

    /// A slider along the axis.
    pub fn slider(first: impl Into<Option<BodyId>>, second: BodyId, freedom: Freedom) -> Self {
        Self::new(first, second, JointKind::Slider(freedom))
    }

    /// Keeps the anchors within a range of distances, in metres.
    pub fn distance(first: impl Into<Option<BodyId>>, second: BodyId, range: Limit) -> Self {
        Self::new(first, second, JointKind::Distance(range))
    }

    /// Keeps the anchors exactly `length` metres apart.
    pub fn rod(first: impl Into<Option<BodyId>>, second: BodyId, length: f32) -> Self {
        Self::distance(first, second, Limit::new(length, length))
    }

    /// Keeps the anchors at most `length` metres apart.
    pub fn rope(first: impl Into<Option<BodyId>>, second: BodyId, length: f32) -> Self {
        Self::distance(first, second, Limit::new(0.0, length))
    }

    /// Pushes and pulls the anchors toward `length` metres apart.
    pub fn spring(
        first: impl Into<Option<BodyId>>,
        second: BodyId,
        length: f32,
        spring: Spring,
    ) -> Self {
        Self::distance(first, second, Limit::new(length, length).spring(spring))
    }

    /// A ball joint whose second axis stays within `angle` radians of the first.
    pub fn cone(first: impl Into<Option<BodyId>>, second: BodyId, angle: f32) -> Self {
        Self::swing_twist(first, second, SwingTwist::default().swing(angle))
    }

    /// A ball joint with limits, friction or a motor.
    pub fn swing_twist(
        first: impl Into<Option<BodyId>>,
        second: BodyId,
        joint: SwingTwist,
    ) -> Self {
        Self::new(first, second, JointKind::SwingTwist(joint))
    }

    /// A joint described one degree of freedom at a time.
    pub fn six_dof(first: impl Into<Option<BodyId>>, second: BodyId, joint: SixDof) -> Self {
        Self::new(first, second, JointKind::SixDof(Box::new(joint)))
    }

    /// Makes `second` spin `ratio` times as fast as `first`.
    pub fn gear(first: BodyId, second: BodyId, ratio: f32) -> Self {
        Self::new(first, second, JointKind::Gear { ratio })
    }

    /// Moves `rack` by `ratio` metres for each radian of `pinion`.
    pub fn rack_and_pinion(pinion: BodyId, rack: BodyId, ratio: f32) -> Self {
        Self::new(pinion, rack, JointKind::RackAndPinion { ratio })
    }

    /// Hangs two bodies on one rope.
    pub fn pulley(first: BodyId, second: BodyId, pulley: Pulley) -> Self {
        Self::new(first, second, JointKind::Pulley(pulley))
    }

    /// Picks `body` up at `point`, in world space and metres. The target starts at that point.
    pub fn grab(body: BodyId, point: impl Into<[f32; 3]>, grab: Grab) -> Self {
        Self::new(None, body, JointKind::Grab(grab)).anchor(point)
    }

    /// Sets [`frames`](#structfield.frames).
    #[must_use]
    pub fn frames(mut self, first: impl Into<Pose>, second: impl Into<Pose>) -> Self {
        self.frames = Some([first.into(), second.into()]);
        self
    }

    setters! {
        anchor: (some vector),
        second_anchor: (some vector),
        axis: (some vector),
        second_axis: (some vector),
        collide: bool,
        enabled: bool,
        break_force: (some f32),
        break_torque: (some f32),
        user_data: u64,
    }

    fn check_bodies(&self) -> Result<()> {
        if self.first == Some(self.second) {
            return Err(Error::invalid("second", self.second, "another body than `first`"));
        }
        let couples = matches!(
            self.kind,
            JointKind::Gear { .. } | JointKind::RackAndPinion { .. } | JointKind::Pulley(_)
        );
        if couples && self.first.is_none() {
            let allowed = format_args!("a body for a {} joint", self.kind.name());
            return Err(Error::invalid("first", "the world", allowed));
        }
        Ok(())
    }

    fn checked_frames(&self, [first, second]: [Pose; 2]) -> Result<[Pose; 2]> {
        let helpers = [
            ("anchor", self.anchor),
            ("second_anchor", self.second_anchor),
            ("axis", self.axis),
            ("second_axis", self.second_axis),
        ];
        if let Some((name, Some(value))) = helpers.into_iter().find(|(_, value)| value.is_some()) {
            return Err(Error::invalid(name, value, "left out when `frames` is given"));
        }
        let first = match self.first {
            Some(_) => validate::local_pose("frames[0]", first)?,
            None => validate::pose("frames[0]", first)?,
        };
        Ok([first, validate::local_pose("frames[1]", second)?])
    }
}

impl Validate for JointDesc {
    fn validated(self) -> Result<Self> {
        self.check_bodies()?;
        let point = |name, point| optional(point, |point| validate::position(name, point));
        let axis = |name, axis| optional(axis, |axis| validate::direction(name, axis));
        Ok(Self {
            frames: optional(self.frames, |frames| self.checked_frames(frames))?,
            anchor: point("anchor", self.anchor)?,
            second_anchor: point("second_anchor", self.second_anchor)?,
            axis: axis("axis", self.axis)?,
            second_axis: axis("second_axis", self.second_axis)?,
            break_force: effort("break_force", self.break_force)?,
            break_torque: effort("break_torque", self.break_torque)?,
            kind: self.kind.validated()?,
            ..self
        })
    }
}

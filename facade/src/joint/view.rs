//! Reading a joint.

use std::fmt::{self, Debug};
use std::ops::Deref;

use super::JointRecord;
use crate::rigid::Bodies;
use crate::{BodyId, JointAxis, JointDesc, JointId, JointKind, Pose, Reaction, World};

/// A joint whose id was checked: a [`Joint`] to read, or a [`JointMut`] to read and change.
#[derive(Clone, Copy)]
pub struct JointView<W> {
    pub(super) world: W,
    pub(super) id: JointId,
}

/// A joint to read, from [`World::joint`].
pub type Joint<'world> = JointView<&'world World>;
/// A joint to read and change, from [`World::joint_mut`].
pub type JointMut<'world> = JointView<&'world mut World>;

impl<W: Deref<Target = World>> JointView<W> {
    fn record(&self) -> &JointRecord {
        &self.world.areas().joints.records[self.id]
    }

    fn bodies(&self) -> &Bodies {
        self.world.rigid().bodies()
    }

    /// Its id.
    pub fn id(&self) -> JointId {
        self.id
    }

    /// Its first body; none for the world.
    pub fn first(&self) -> Option<BodyId> {
        self.record().data.first
    }

    /// Its second body.
    pub fn second(&self) -> BodyId {
        self.record().data.second
    }

    /// Its kind, with its limits, motors and friction.
    pub fn kind(&self) -> &JointKind {
        &self.record().data.kind
    }

    /// Its frame in each body, or for the world in world space.
    pub fn frames(&self) -> [Pose; 2] {
        self.record().data.frames
    }

    /// Its frames in world space.
    pub fn world_frames(&self) -> [Pose; 2] {
        self.record().data.world_frames(self.bodies())
    }

    /// A hinge's angle or a swing-twist joint's twist, in radians; a slider's travel or the length
    /// of a pulley's rope, in metres; for any other kind, the distance between its origins.
    ///
    /// An angle lies within half a turn of the middle of its limit, or without one of zero.
    pub fn position(&self) -> f32 {
        self.record().data.coordinate(self.bodies()).0
    }

    /// The rate of [`position`](Self::position), in rad/s or m/s.
    pub fn velocity(&self) -> f32 {
        self.record().data.coordinate(self.bodies()).1
    }

    /// Where the second frame is on one degree of freedom of the first, in metres or radians.
    pub fn position_of(&self, axis: JointAxis) -> f32 {
        self.record().data.position_of(axis, self.bodies())
    }

    /// How fast the second frame moves along or about an axis of the first, in m/s or rad/s.
    pub fn velocity_of(&self, axis: JointAxis) -> f32 {
        self.record().data.velocity_of(axis, self.bodies())
    }

    /// The angle between the X axes of its frames, in radians from 0 to π.
    pub fn swing(&self) -> f32 {
        self.record().data.swing(self.bodies())
    }

    /// The force and torque that it put on its second body, motors and friction included, as the
    /// mean over the last substep. Sleeping keeps them; a joint that is off or new has none.
    pub fn reaction(&self) -> Reaction {
        self.record().reaction(self.world.rigid())
    }

    /// Whether it is switched on. Breaking switches it off.
    pub fn is_enabled(&self) -> bool {
        self.record().enabled
    }

    /// Whether its bodies collide with each other while it is on.
    pub fn collides(&self) -> bool {
        self.record().collide
    }

    /// The reaction force above which it breaks, in newtons.
    pub fn break_force(&self) -> Option<f32> {
        self.record().break_force
    }

    /// The reaction torque above which it breaks, in newton metres.
    pub fn break_torque(&self) -> Option<f32> {
        self.record().break_torque
    }

    /// The game's own number.
    pub fn user_data(&self) -> u64 {
        self.record().user_data
    }

    /// A description that creates a joint like this one as it is now.
    pub fn desc(&self) -> JointDesc {
        self.record().desc()
    }
}

impl JointRecord {
    pub(super) fn desc(&self) -> JointDesc {
        let mut desc = JointDesc::new(self.data.first, self.data.second, self.data.kind.clone());
        desc.frames = Some(self.data.frames);
        (desc.break_force, desc.break_torque) = (self.break_force, self.break_torque);
        desc.collide(self.collide).enabled(self.enabled).user_data(self.user_data)
    }
}

impl<W: Deref<Target = World>> Debug for JointView<W> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{:?}: {} at {}", self.id, self.kind().name(), self.position())
    }
}

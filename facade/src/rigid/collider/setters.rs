//! The methods that change a collider.

use glam::Vec3;

use crate::{ColliderEdit, ColliderMut, CollisionFilter, Material, Pose, Result, Shape};

/// Each change applies at once, also to pairs that touch already, and wakes the body and what lies
/// near. The body's mass follows.
impl ColliderMut<'_> {
    /// Makes a change that is given as data.
    pub fn edit(&mut self, edit: ColliderEdit) -> Result<()> {
        self.world.edit_collider(self.id, edit)
    }

    /// Replaces its shape.
    pub fn set_shape(&mut self, shape: &Shape) -> Result<()> {
        self.edit(ColliderEdit::SetShape(shape.clone()))
    }

    /// Sets its pose in its body's frame.
    pub fn set_pose(&mut self, pose: impl Into<Pose>) -> Result<()> {
        self.edit(ColliderEdit::SetPose(pose.into()))
    }

    /// Sets its friction and restitution.
    pub fn set_material(&mut self, material: Material) -> Result<()> {
        self.edit(ColliderEdit::SetMaterial(material))
    }

    /// Sets its density, in kg/m³.
    pub fn set_density(&mut self, density: f32) -> Result<()> {
        self.edit(ColliderEdit::SetDensity(density))
    }

    /// Sets which colliders it touches.
    pub fn set_filter(&mut self, filter: CollisionFilter) -> Result<()> {
        self.edit(ColliderEdit::SetFilter(filter))
    }

    /// Makes it a sensor, or solid.
    pub fn set_sensor(&mut self, sensor: bool) -> Result<()> {
        self.edit(ColliderEdit::SetSensor(sensor))
    }

    /// Sets the velocity of its surface in its own frame, in m/s.
    pub fn set_surface_velocity(&mut self, velocity: impl Into<[f32; 3]>) -> Result<()> {
        self.edit(ColliderEdit::SetSurfaceVelocity(velocity.into().into()))
    }

    /// Sets the only side from which it blocks, as a direction in its own frame.
    pub fn set_one_way(&mut self, side: Option<Vec3>) -> Result<()> {
        self.edit(ColliderEdit::SetOneWay(side))
    }

    /// Sets whether its contacts are reported when they begin and end.
    pub fn set_contact_events(&mut self, on: bool) -> Result<()> {
        self.edit(ColliderEdit::SetContactEvents(on))
    }

    /// Sets whether its contacts are reported in every step.
    pub fn set_persisted_events(&mut self, on: bool) -> Result<()> {
        self.edit(ColliderEdit::SetPersistedEvents(on))
    }

    /// Sets the impulse, in N·s, below which no contact begins or persists for its events.
    pub fn set_impulse_threshold(&mut self, impulse: f32) -> Result<()> {
        self.edit(ColliderEdit::SetImpulseThreshold(impulse))
    }

    /// Sets the game's own number for it, without waking anything.
    pub fn set_user_data(&mut self, user_data: u64) -> Result<()> {
        self.edit(ColliderEdit::SetUserData(user_data))
    }
}

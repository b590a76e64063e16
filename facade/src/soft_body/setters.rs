//! The methods that change a soft body.

use glam::Vec3;

use crate::{BodyId, CollisionFilter, Result, SoftAnchor, SoftBodyEdit, SoftBodyMut, SoftMaterial};

/// Each change wakes the body. Vectors are in world space, and pinned vertices ignore forces,
/// impulses and velocities.
impl SoftBodyMut<'_> {
    /// Makes a change that is given as data.
    pub fn edit(&mut self, edit: SoftBodyEdit) -> Result<()> {
        self.world.edit_soft_body(self.id, edit)
    }

    /// Holds a vertex, in place of whatever held it.
    pub fn set_anchor(&mut self, anchor: SoftAnchor) -> Result<()> {
        self.edit(SoftBodyEdit::SetAnchor(anchor))
    }

    /// Pins a vertex to the world, where it is.
    pub fn pin(&mut self, vertex: u32) -> Result<()> {
        self.set_anchor(SoftAnchor::pin(vertex))
    }

    /// Pins a vertex to a point of the world, in metres. It moves there evenly during the next
    /// step, and drags the body along.
    pub fn move_pin(&mut self, vertex: u32, point: impl Into<[f32; 3]>) -> Result<()> {
        self.set_anchor(SoftAnchor::pin(vertex).point(point))
    }

    /// Pins a vertex, where it is, to a body that carries it and does not feel it.
    pub fn pin_to(&mut self, vertex: u32, body: BodyId) -> Result<()> {
        self.set_anchor(SoftAnchor::pin_to(vertex, body))
    }

    /// Attaches a vertex, where it is, to a body, so that each pulls on the other.
    pub fn attach(&mut self, vertex: u32, body: BodyId) -> Result<()> {
        self.set_anchor(SoftAnchor::attach(vertex, body))
    }

    /// Frees a vertex from its pin or attachment, if it has one. It keeps its velocity.
    pub fn release(&mut self, vertex: u32) -> Result<()> {
        self.edit(SoftBodyEdit::Release(vertex))
    }

    /// Adds a force in newtons for the next step, spread over the vertices by their mass.
    pub fn apply_force(&mut self, force: impl Into<[f32; 3]>) -> Result<()> {
        self.edit(SoftBodyEdit::ApplyForce(force.into().into()))
    }

    /// Adds a force in newtons on one vertex for the next step.
    pub fn apply_vertex_force(&mut self, vertex: u32, force: impl Into<[f32; 3]>) -> Result<()> {
        self.edit(SoftBodyEdit::ApplyVertexForce(vertex, force.into().into()))
    }

    /// Applies an impulse in N·s at once, spread over the vertices by their mass.
    pub fn apply_impulse(&mut self, impulse: impl Into<[f32; 3]>) -> Result<()> {
        self.edit(SoftBodyEdit::ApplyImpulse(impulse.into().into()))
    }

    /// Applies an impulse in N·s to one vertex at once.
    pub fn apply_vertex_impulse(
        &mut self,
        vertex: u32,
        impulse: impl Into<[f32; 3]>,
    ) -> Result<()> {
        self.edit(SoftBodyEdit::ApplyVertexImpulse(vertex, impulse.into().into()))
    }

    /// Gives every vertex this velocity, in m/s.
    pub fn set_velocity(&mut self, velocity: impl Into<[f32; 3]>) -> Result<()> {
        self.edit(SoftBodyEdit::SetVelocity(velocity.into().into()))
    }

    /// Teleports each vertex, in metres, with any pin that it has to the world. The velocities and
    /// the rest shape stay. It costs as much as creating the body.
    pub fn set_vertex_positions(&mut self, positions: &[Vec3]) -> Result<()> {
        self.edit(SoftBodyEdit::SetVertexPositions(positions.to_vec()))
    }

    /// Teleports every vertex by `offset` metres, as
    /// [`set_vertex_positions`](Self::set_vertex_positions) does.
    pub fn translate(&mut self, offset: impl Into<[f32; 3]>) -> Result<()> {
        self.edit(SoftBodyEdit::Translate(offset.into().into()))
    }

    /// Sets the pressure of the gas inside at the rest volume, in Pa from 0 to 1e9.
    pub fn set_pressure(&mut self, pressure: f32) -> Result<()> {
        self.edit(SoftBodyEdit::SetPressure(pressure))
    }

    /// Sets its material. It costs as much as creating the body.
    pub fn set_material(&mut self, material: SoftMaterial) -> Result<()> {
        self.edit(SoftBodyEdit::SetMaterial(material))
    }

    /// Sets what it touches. It costs as much as creating the body.
    pub fn set_filter(&mut self, filter: CollisionFilter) -> Result<()> {
        self.edit(SoftBodyEdit::SetFilter(filter))
    }

    /// Takes it out of the simulation and of queries, or puts it back as it was.
    pub fn set_enabled(&mut self, enabled: bool) -> Result<()> {
        self.edit(SoftBodyEdit::SetEnabled(enabled))
    }

    /// Sets the game's number for it. This wakes nothing.
    pub fn set_user_data(&mut self, user_data: u64) -> Result<()> {
        self.edit(SoftBodyEdit::SetUserData(user_data))
    }

    /// Wakes it, or restarts its countdown to sleep.
    pub fn wake(&mut self) -> Result<()> {
        self.edit(SoftBodyEdit::Wake)
    }
}

//! The description of a soft body.

use std::ops::RangeInclusive;

use glam::{Quat, Vec3};
use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use super::SoftMesh;
use crate::allowance::metered;
use crate::validate::{self, Validate};
use crate::{BodyId, Capability, CollisionFilter, Error, Pose, Result, setters};

const MASSES: RangeInclusive<f32> = 1e-6..=1e9;
const COMPLIANCES: RangeInclusive<f32> = 0.0..=1e9;

/// What simulates a soft body. Soft bodies on different solvers pass through each other.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum SoftSolver {
    /// The engine's own, until the body needs something that only the shared one has.
    #[default]
    Automatic,
    /// The engine's own. What that lacks is an [`Error::Unsupported`].
    Engine,
    /// The solver of anyphys, which behaves the same on every engine.
    Shared,
}

/// How a soft body gives way, and how its surface behaves.
///
/// A compliance is the inverse of a stiffness, from 0 to 1e9. Zero is as stiff as the solver can
/// make it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase", deny_unknown_fields)]
#[non_exhaustive]
pub struct SoftMaterial {
    /// How far each edge stretches under a pull, in m/N. Default: 0.
    pub stretch_compliance: f32,
    /// The same for each shear edge, in m/N. Default: 0.01.
    pub shear_compliance: f32,
    /// How much a surface curves under a bending moment for each metre of its width, in 1/(N·m):
    /// the inverse of its flexural rigidity. Ropes are always limp. Default: none, which is limp.
    pub bend_compliance: Option<f32>,
    /// The share of its volume that each tetrahedron loses under pressure, in 1/Pa. Default: 0.
    pub volume_compliance: f32,
    /// The rate `c` in 1/s, from 0 to 1000, at which every vertex's speed decays as `exp(-c t)`.
    /// Default: 0.1.
    pub damping: f32,
    /// The friction coefficient, from 0 to 1000. It combines with a collider's by that collider's
    /// rule. Default: 0.5.
    pub friction: f32,
    /// The thickness in metres, from 0.001 to 10: vertices keep half of it from what they touch.
    /// Default: 0.02.
    pub thickness: f32,
}

impl Default for SoftMaterial {
    fn default() -> Self {
        Self {
            stretch_compliance: 0.0,
            shear_compliance: 0.01,
            bend_compliance: None,
            volume_compliance: 0.0,
            damping: 0.1,
            friction: 0.5,
            thickness: 0.02,
        }
    }
}

impl SoftMaterial {
    setters! {
        stretch_compliance: f32,
        shear_compliance: f32,
        bend_compliance: (some f32),
        volume_compliance: f32,
        damping: f32,
        friction: f32,
        thickness: f32,
    }
}

impl Validate for SoftMaterial {
    fn validated(self) -> Result<Self> {
        validate::in_range("stretch_compliance", self.stretch_compliance, COMPLIANCES)?;
        validate::in_range("shear_compliance", self.shear_compliance, COMPLIANCES)?;
        validate::in_range("bend_compliance", self.bend_compliance.unwrap_or(0.0), COMPLIANCES)?;
        validate::in_range("volume_compliance", self.volume_compliance, COMPLIANCES)?;
        validate::in_range("damping", self.damping, 0.0..=1000.0)?;
        validate::in_range("friction", self.friction, 0.0..=1000.0)?;
        validate::in_range("thickness", self.thickness, 0.001..=10.0)?;
        Ok(self)
    }
}

/// Holds one vertex to a point of the world or of a rigid body.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[non_exhaustive]
pub struct SoftAnchor {
    /// The vertex.
    pub vertex: u32,
    /// The body that holds it. Default: none, which means the world.
    #[serde(default)]
    pub body: Option<BodyId>,
    /// The point in the frame of that body's origin, or of the world, in metres. The vertex moves
    /// there during the next step. Default: none, which means where the vertex is now.
    #[serde(default)]
    pub point: Option<Vec3>,
    /// Whether the vertex pulls on the body in turn, while that is dynamic. It needs a body, and
    /// the capability `two_way_attachments`. Default: false.
    #[serde(default)]
    pub two_way: bool,
}

impl SoftAnchor {
    /// Pins a vertex to the world.
    pub fn pin(vertex: u32) -> Self {
        Self { vertex, body: None, point: None, two_way: false }
    }

    /// Pins a vertex to a body, which carries it and does not feel it.
    pub fn pin_to(vertex: u32, body: BodyId) -> Self {
        Self { body: Some(body), ..Self::pin(vertex) }
    }

    /// Attaches a vertex to a body, so that each pulls on the other.
    pub fn attach(vertex: u32, body: BodyId) -> Self {
        Self { two_way: true, ..Self::pin_to(vertex, body) }
    }

    setters! { point: (some vector) }
}

impl Validate for SoftAnchor {
    fn validated(self) -> Result<Self> {
        match (self.body, self.point) {
            (Some(_), Some(point)) => validate::local_position("point", point)?,
            (_, point) => validate::position("point", point.unwrap_or_default())?,
        };
        let has_partner = !self.two_way || self.body.is_some();
        validate::require("two_way", self.two_way, has_partner, "false without a body")?;
        Ok(self)
    }
}

/// A soft body to create: cloth, rope, a balloon or jelly.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[non_exhaustive]
#[doc(alias("SoftBody", "SoftBodyCreationSettings", "PxSoftBody", "Cloth", "SoftBody3D"))]
pub struct SoftBodyDesc {
    /// Its rest shape.
    pub mesh: SoftMesh,
    /// Where the mesh's origin starts, in metres. Default: zero.
    #[serde(default)]
    pub position: Vec3,
    /// How the mesh starts turned. Default: none.
    #[serde(default)]
    pub rotation: Quat,
    /// The velocity that every vertex starts with, in m/s. Default: zero.
    #[serde(default)]
    pub velocity: Vec3,
    /// Its mass in kg, from 1e-6 to 1e9, spread by volume, area or length. Default: 1.
    #[serde(default = "one")]
    pub mass: f32,
    /// A mass for each vertex in place of `mass`, in kg from 1e-9 to 1e9. Default: empty.
    #[serde(default, deserialize_with = "metered")]
    pub vertex_masses: Vec<f32>,
    /// A start for each vertex in place of `position` and `rotation`, in world space and metres.
    /// The rest shape stays the mesh's. Default: empty.
    #[serde(default, deserialize_with = "metered")]
    pub vertex_positions: Vec<Vec3>,
    /// A velocity for each vertex in place of `velocity`, in m/s. Default: empty.
    #[serde(default, deserialize_with = "metered")]
    pub vertex_velocities: Vec<Vec3>,
    /// Its compliances and its surface.
    #[serde(default)]
    pub material: SoftMaterial,
    /// The pressure of the gas inside at the rest volume, in Pa from 0 to 1e9. It varies inversely
    /// with the volume, and there is none outside. It needs a closed mesh. Default: 0.
    #[serde(default)]
    pub pressure: f32,
    /// The factor on gravity, from -1000 to 1000. Default: 1.
    #[serde(default = "one")]
    pub gravity_scale: f32,
    /// Which colliders and soft bodies it touches, and which queries see it.
    #[serde(default)]
    pub filter: CollisionFilter,
    /// Whether it collides with itself. Default: false.
    #[serde(default)]
    pub self_collision: bool,
    /// Whether it collides with other soft bodies that have this set. Default: false.
    #[serde(default)]
    pub soft_collision: bool,
    /// What holds its vertices, at most one for each. Default: none.
    #[serde(default, deserialize_with = "metered")]
    pub anchors: Vec<SoftAnchor>,
    /// Whether it may fall asleep. Default: true.
    #[serde(default = "yes")]
    pub can_sleep: bool,
    /// Whether it takes part in steps and queries. Default: true.
    #[serde(default = "yes")]
    pub enabled: bool,
    /// What simulates it. Default: automatic.
    #[serde(default)]
    pub solver: SoftSolver,
    /// A number of the game's, which hits and events carry. Default: 0.
    #[serde(default)]
    pub user_data: u64,
}

fn one() -> f32 {
    1.0
}

fn yes() -> bool {
    true
}

impl SoftBodyDesc {
    /// A body of 1 kg in the shape of `mesh`, at the origin.
    pub fn new(mesh: &SoftMesh) -> Self {
        Self {
            mesh: mesh.clone(),
            position: Vec3::ZERO,
            rotation: Quat::IDENTITY,
            velocity: Vec3::ZERO,
            mass: 1.0,
            vertex_masses: Vec::new(),
            vertex_positions: Vec::new(),
            vertex_velocities: Vec::new(),
            material: SoftMaterial::default(),
            pressure: 0.0,
            gravity_scale: 1.0,
            filter: CollisionFilter::default(),
            self_collision: false,
            soft_collision: false,
            anchors: Vec::new(),
            can_sleep: true,
            enabled: true,
            solver: SoftSolver::Automatic,
            user_data: 0,
        }
    }

    setters! {
        position: (vector),
        rotation: (quaternion),
        velocity: (vector),
        mass: f32,
        vertex_masses: (into Vec<f32>),
        material: SoftMaterial,
        pressure: f32,
        gravity_scale: f32,
        filter: CollisionFilter,
        self_collision: bool,
        soft_collision: bool,
        can_sleep: bool,
        enabled: bool,
        solver: SoftSolver,
        user_data: u64,
    }

    /// Sets the position and the rotation.
    #[must_use]
    pub fn pose(self, pose: impl Into<Pose>) -> Self {
        let Pose { position, rotation } = pose.into();
        Self { position, rotation, ..self }
    }

    /// Sets [`vertex_positions`](#structfield.vertex_positions).
    #[must_use]
    pub fn vertex_positions(mut self, points: impl IntoIterator<Item: Into<[f32; 3]>>) -> Self {
        self.vertex_positions = points.into_iter().map(|point| point.into().into()).collect();
        self
    }

    /// Sets [`vertex_velocities`](#structfield.vertex_velocities).
    #[must_use]
    pub fn vertex_velocities(mut self, values: impl IntoIterator<Item: Into<[f32; 3]>>) -> Self {
        self.vertex_velocities = values.into_iter().map(|value| value.into().into()).collect();
        self
    }

    /// Adds an anchor.
    #[must_use]
    pub fn anchor(mut self, anchor: SoftAnchor) -> Self {
        self.anchors.push(anchor);
        self
    }

    /// Pins vertices to the world, where they start.
    #[must_use]
    pub fn pin(mut self, vertices: impl IntoIterator<Item = u32>) -> Self {
        self.anchors.extend(vertices.into_iter().map(SoftAnchor::pin));
        self
    }

    /// The capabilities that simulating it takes.
    pub fn capabilities(&self) -> impl Iterator<Item = Capability> + use<> {
        let solid = !self.mesh.elements().tetrahedra.is_empty();
        let sheet = !solid && !self.mesh.triangles().is_empty();
        let needs = [
            (Capability::SoftVolumes, solid),
            (Capability::Pressure, self.pressure > 0.0),
            (Capability::Cloth, sheet),
            (Capability::Rope, !(solid || sheet) || !self.mesh.rope_edges().is_empty()),
            (Capability::TwoWayAttachments, self.anchors.iter().any(|anchor| anchor.two_way)),
            (Capability::SoftAgainstSoft, self.soft_collision),
            (Capability::SelfCollision, self.self_collision),
        ];
        needs.into_iter().filter_map(|(capability, needed)| needed.then_some(capability))
    }

    /// Checks a pressure against the mesh.
    #[doc(hidden)]
    pub fn check_pressure(&self, pressure: f32) -> Result<f32> {
        validate::in_range("pressure", pressure, 0.0..=1e9)?;
        let Some(leak) = self.mesh.leak().filter(|_| pressure > 0.0) else { return Ok(pressure) };
        let allowed = format_args!("0 unless the mesh is one closed surface, and {leak}");
        Err(Error::invalid("pressure", pressure, allowed))
    }

    /// Checks the number of a vertex.
    #[doc(hidden)]
    pub fn check_vertex(&self, vertex: u32) -> Result<u32> {
        validate::in_range("vertex", vertex, 0..=self.mesh.vertices().len() as u32 - 1)
    }

    /// Checks a list that has a value for each vertex.
    #[doc(hidden)]
    pub fn check_list<T: Copy>(
        &self,
        name: &str,
        values: &[T],
        check: impl Fn(&str, T) -> Result<T>,
    ) -> Result<()> {
        let count = self.mesh.vertices().len();
        if values.len() != count {
            let allowed = format_args!("a list of {count}, one for each vertex");
            return Err(Error::invalid(name, format_args!("a list of {}", values.len()), allowed));
        }
        let bad = values.iter().position(|&value| check(name, value).is_err());
        bad.map_or(Ok(()), |index| check(&format!("{name}[{index}]"), values[index]).map(drop))
    }
}

impl From<&SoftMesh> for SoftBodyDesc {
    fn from(mesh: &SoftMesh) -> Self {
        Self::new(mesh)
    }
}

impl Validate for SoftBodyDesc {
    fn validated(mut self) -> Result<Self> {
        self.rotation = Pose::new(self.position, self.rotation).validated()?.rotation;
        validate::vector("velocity", self.velocity)?;
        validate::in_range("mass", self.mass, MASSES)?;
        if !self.vertex_masses.is_empty() {
            let check = |name: &str, mass| validate::in_range(name, mass, 1e-9..=1e9);
            self.check_list("vertex_masses", &self.vertex_masses, check)?;
        }
        if !self.vertex_positions.is_empty() {
            self.check_list("vertex_positions", &self.vertex_positions, validate::position)?;
        }
        if !self.vertex_velocities.is_empty() {
            self.check_list("vertex_velocities", &self.vertex_velocities, validate::vector)?;
        }
        self.material.validated().map_err(|error| error.within("material"))?;
        self.check_pressure(self.pressure)?;
        validate::in_range("gravity_scale", self.gravity_scale, -1000.0..=1000.0)?;
        let mut held = FxHashSet::default();
        for (index, anchor) in self.anchors.iter().enumerate() {
            let first = held.insert(anchor.vertex);
            self.check_vertex(anchor.vertex)
                .and_then(|vertex| validate::require("vertex", vertex, first, "in one anchor only"))
                .and_then(|_| anchor.validated())
                .map_err(|error| error.within(format_args!("anchors[{index}]")))?;
        }
        Ok(self)
    }
}

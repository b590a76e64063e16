//! The parts of a glTF document that bear on physics. All else is skipped.

use std::collections::{BTreeMap, BTreeSet};

use glam::{Quat, Vec3};
use serde::Deserialize;
use serde::de::IgnoredAny;

use super::omi;
use super::warnings::NodeName;

/// An index or a count, which glTF lets a file write as `3.0`.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, Deserialize)]
#[serde(try_from = "f64")]
pub(super) struct Int(pub(super) usize);

impl TryFrom<f64> for Int {
    type Error = String;

    fn try_from(number: f64) -> Result<Self, String> {
        let whole = number as u32;
        let wrong = || format!("{number} is not a whole number from 0 to {}", u32::MAX);
        (f64::from(whole) == number).then_some(Self(whole as usize)).ok_or_else(wrong)
    }
}

/// An index, which is -1 for none.
#[derive(Clone, Copy, Default, Deserialize)]
#[serde(try_from = "f64")]
pub(super) struct Choice(pub(super) Option<usize>);

impl TryFrom<f64> for Choice {
    type Error = String;

    fn try_from(number: f64) -> Result<Self, String> {
        Ok(Self(if number == -1.0 { None } else { Some(Int::try_from(number)?.0) }))
    }
}

/// Accessors, by the name of their attribute.
pub(super) type Attributes = BTreeMap<String, Int>;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Document {
    pub(super) asset: Asset,
    pub(super) scene: Option<Int>,
    #[serde(default)]
    pub(super) scenes: Vec<Scene>,
    #[serde(default)]
    pub(super) nodes: Vec<Node>,
    #[serde(default)]
    pub(super) meshes: Vec<Mesh>,
    #[serde(default)]
    pub(super) accessors: Vec<Accessor>,
    #[serde(default)]
    pub(super) buffer_views: Vec<BufferView>,
    #[serde(default)]
    pub(super) buffers: Vec<Buffer>,
    #[serde(default)]
    pub(super) materials: Vec<RenderMaterial>,
    #[serde(default)]
    pub(super) skins: Vec<Skin>,
    #[serde(default)]
    pub(super) animations: Vec<Animation>,
    #[cfg(not(feature = "gltf"))]
    #[serde(default)]
    pub(super) extensions_required: Vec<String>,
    #[serde(default)]
    pub(super) extensions: Extensions,
}

#[derive(Deserialize)]
pub(super) struct Asset {
    pub(super) version: String,
    #[serde(default)]
    pub(super) generator: String,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct RenderMaterial {
    pub(super) double_sided: bool,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Skin {
    pub(super) joints: Vec<Int>,
    pub(super) inverse_bind_matrices: Option<Int>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Animation {
    pub(super) channels: Vec<Channel>,
}

#[derive(Deserialize)]
pub(super) struct Channel {
    pub(super) target: Target,
}

#[derive(Deserialize)]
pub(super) struct Target {
    #[serde(default)]
    pub(super) node: Choice,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Scene {
    pub(super) nodes: Vec<Int>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Node {
    pub(super) name: Option<String>,
    pub(super) children: Vec<Int>,
    pub(super) mesh: Option<Int>,
    pub(super) skin: Option<Int>,
    pub(super) weights: Vec<f32>,
    pub(super) matrix: Option<Box<[f32; 16]>>,
    pub(super) translation: Vec3,
    pub(super) rotation: Quat,
    pub(super) scale: Option<Vec3>,
    pub(super) extensions: NodeExtensions,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct NodeExtensions {
    #[serde(rename = "KHR_physics_rigid_bodies")]
    pub(super) physics: Option<Box<NodePhysics>>,
    #[serde(rename = "EXT_mesh_gpu_instancing")]
    pub(super) instancing: Option<Box<Instancing>>,
    #[serde(rename = "OMI_physics_body")]
    pub(super) omi_body: Option<Box<omi::Body>>,
    #[serde(rename = "OMI_physics_shape", alias = "OMI_collider")]
    pub(super) omi_shape: Option<Box<omi::Part>>,
    #[serde(rename = "OMI_physics_joint")]
    pub(super) omi_joint: Option<Box<omi::BodyJoint>>,
    #[serde(flatten)]
    pub(super) others: BTreeMap<String, IgnoredAny>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Instancing {
    pub(super) attributes: Attributes,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct NodePhysics {
    pub(super) motion: Option<Motion>,
    pub(super) collider: Option<Collider>,
    pub(super) trigger: Option<Collider>,
    pub(super) joint: Option<Joint>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Motion {
    pub(super) is_kinematic: bool,
    pub(super) mass: Option<f32>,
    pub(super) center_of_mass: Option<Vec3>,
    pub(super) inertia_diagonal: Option<Vec3>,
    pub(super) inertia_orientation: Quat,
    pub(super) linear_velocity: Vec3,
    pub(super) angular_velocity: Vec3,
    pub(super) gravity_factor: Option<f32>,
    /// A fixed body that has the colliders under it.
    #[serde(skip)]
    pub(super) is_static: bool,
    /// The velocities are in world space, and not the node's.
    #[serde(skip)]
    pub(super) is_in_world: bool,
}

/// A collider or a trigger.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Collider {
    pub(super) geometry: Option<Geometry>,
    pub(super) physics_material: Option<Int>,
    pub(super) collision_filter: Option<Int>,
    /// The parts of a compound trigger, which are triggers themselves.
    pub(super) nodes: Vec<Int>,
    /// It has no shape, and gathers those under it into one body.
    #[serde(skip)]
    pub(super) is_group: bool,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Geometry {
    pub(super) shape: Option<Int>,
    pub(super) node: Option<Int>,
    /// Later drafts name a mesh in place of a node.
    pub(super) mesh: Option<Int>,
    pub(super) convex_hull: bool,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Joint {
    pub(super) connected_node: Int,
    pub(super) joint: Int,
    #[serde(default)]
    pub(super) enable_collision: bool,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Extensions {
    #[serde(rename = "KHR_physics_rigid_bodies")]
    pub(super) physics: Physics,
    #[serde(rename = "KHR_implicit_shapes")]
    pub(super) implicit: ImplicitShapes,
    #[serde(rename = "OMI_physics_body")]
    pub(super) omi_body: Physics,
    #[serde(rename = "OMI_physics_shape", alias = "OMI_collider")]
    pub(super) omi_shape: omi::Shapes,
    #[serde(rename = "OMI_physics_joint")]
    pub(super) omi_joint: Physics,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Physics {
    pub(super) physics_materials: Vec<Material>,
    pub(super) collision_filters: Vec<Filter>,
    pub(super) physics_joints: Vec<JointSettings>,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Material {
    pub(super) static_friction: Option<f32>,
    pub(super) dynamic_friction: Option<f32>,
    pub(super) restitution: f32,
    pub(super) friction_combine: Option<Combine>,
    pub(super) restitution_combine: Option<Combine>,
}

/// Of two rules, the earlier in this list wins.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) enum Combine {
    Average,
    Minimum,
    Maximum,
    Multiply,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Filter {
    pub(super) collision_systems: BTreeSet<String>,
    pub(super) collide_with_systems: Option<BTreeSet<String>>,
    pub(super) not_collide_with_systems: BTreeSet<String>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct JointSettings {
    pub(super) limits: Vec<Limit>,
    pub(super) drives: Vec<KinematicTarget>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Limit {
    pub(super) linear_axes: Vec<Int>,
    pub(super) angular_axes: Vec<Int>,
    pub(super) min: Option<f32>,
    pub(super) max: Option<f32>,
    pub(super) stiffness: Option<f32>,
    pub(super) damping: f32,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct KinematicTarget {
    #[serde(rename = "type")]
    pub(super) kind: DriveKind,
    pub(super) mode: DriveMode,
    pub(super) axis: Int,
    pub(super) max_force: Option<f32>,
    pub(super) position_target: Option<f32>,
    #[serde(default)]
    pub(super) velocity_target: f32,
    #[serde(default)]
    pub(super) stiffness: f32,
    #[serde(default)]
    pub(super) damping: f32,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) enum DriveKind {
    Linear,
    Angular,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) enum DriveMode {
    Force,
    Acceleration,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct ImplicitShapes {
    pub(super) shapes: Vec<ImplicitShape>,
}

#[derive(Deserialize)]
pub(super) struct ImplicitShape {
    #[serde(rename = "type")]
    pub(super) kind: String,
    #[serde(default, rename = "plane", alias = "box", alias = "sphere")]
    #[serde(alias = "capsule", alias = "cylinder")]
    pub(super) dimensions: Dimensions,
}

/// The numbers of any implicit shape.
#[derive(Clone, Copy, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Dimensions {
    pub(super) size: Vec3,
    pub(super) radius: f32,
    pub(super) height: f32,
    pub(super) radius_top: f32,
    pub(super) radius_bottom: f32,
    pub(super) size_x: Option<f32>,
    pub(super) size_z: Option<f32>,
    pub(super) double_sided: bool,
}

impl Default for Dimensions {
    fn default() -> Self {
        Self {
            size: Vec3::ONE,
            radius: 0.5,
            height: 0.5,
            radius_top: 0.25,
            radius_bottom: 0.25,
            size_x: None,
            size_z: None,
            double_sided: false,
        }
    }
}

#[derive(Deserialize)]
pub(super) struct Mesh {
    pub(super) primitives: Vec<Primitive>,
    #[serde(default)]
    pub(super) weights: Vec<f32>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Primitive {
    pub(super) attributes: Attributes,
    pub(super) indices: Option<Int>,
    pub(super) material: Choice,
    pub(super) mode: Option<Int>,
    pub(super) targets: Vec<Attributes>,
    #[cfg(feature = "gltf")]
    pub(super) extensions: super::compression::PrimitiveExtensions,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Accessor {
    pub(super) buffer_view: Option<Int>,
    #[serde(default)]
    pub(super) byte_offset: Int,
    pub(super) component_type: Int,
    #[serde(default)]
    pub(super) normalized: bool,
    pub(super) count: Int,
    #[serde(rename = "type")]
    pub(super) kind: String,
    pub(super) sparse: Option<Sparse>,
}

#[derive(Deserialize)]
pub(super) struct Sparse {
    pub(super) count: Int,
    pub(super) indices: SparsePart,
    pub(super) values: SparsePart,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct SparsePart {
    pub(super) buffer_view: Int,
    #[serde(default)]
    pub(super) byte_offset: Int,
    #[serde(default)]
    pub(super) component_type: Int,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct BufferView {
    pub(super) buffer: Int,
    #[serde(default)]
    pub(super) byte_offset: Int,
    pub(super) byte_length: Int,
    pub(super) byte_stride: Option<Int>,
    #[cfg(feature = "gltf")]
    #[serde(default)]
    pub(super) extensions: super::compression::ViewExtensions,
}

#[derive(Deserialize)]
pub(super) struct Buffer {
    pub(super) uri: Option<String>,
}

impl Document {
    pub(super) fn name(&self, index: usize) -> NodeName<'_> {
        NodeName { index, name: self.nodes[index].name.as_deref() }
    }
}

impl Node {
    pub(super) fn physics(&self) -> Option<&NodePhysics> {
        self.extensions.physics.as_deref()
    }
}

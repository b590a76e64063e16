//! Colliders from meshes, and meshes that follow soft bodies.

use std::collections::HashMap;

use anyphys::{Decomposition, Shape, SoftMesh};
use bevy_app::App;
use bevy_asset::{AssetId, Assets};
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::InternedScheduleLabel;
use bevy_mesh::{Indices, Mesh, Mesh3d, PrimitiveTopology, VertexAttributeValues};
use bevy_reflect::Reflect;
use bevy_transform::prelude::*;
use glam::Vec3;

use crate::sync::Errors;
use crate::{Collider, Physics, PhysicsSystems, SoftBody};

/// Gives way to a [`Collider`] made from the entity's `Mesh3d`, once that has loaded.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[reflect(Component, Clone, Debug, PartialEq)]
#[doc(alias = "AsyncCollider")]
pub enum ColliderConstructor {
    /// Its triangles, for a body that is not dynamic.
    TrimeshFromMesh,
    /// The hull of its vertices.
    ConvexHullFromMesh,
    /// Hulls that follow a closed mesh. It takes up to seconds.
    ConvexDecompositionFromMesh,
}

/// Gives a [`ColliderConstructor`] to each mesh without a collider at or below this entity, once its
/// scene has been spawned.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq, Eq)]
#[reflect(Component, Clone, Debug, PartialEq)]
#[doc(alias = "AsyncSceneCollider")]
pub struct ColliderConstructorHierarchy(pub ColliderConstructor);

type Geometry<'a> = (&'a [[f32; 3]], Vec<[u32; 3]>);

fn geometry(mesh: &Mesh) -> Result<Geometry<'_>> {
    let positions = mesh.try_attribute(Mesh::ATTRIBUTE_POSITION)?.as_float3();
    let positions = positions.ok_or("the mesh's positions are not three floats each")?;
    let indices: Vec<u32> = match mesh.try_indices_option()? {
        Some(Indices::U16(indices)) => indices.iter().copied().map(u32::from).collect(),
        Some(Indices::U32(indices)) => indices.clone(),
        None => (0..positions.len() as u32).collect(),
    };
    let triangles = match mesh.primitive_topology() {
        PrimitiveTopology::TriangleList => indices.as_chunks().0.to_vec(),
        PrimitiveTopology::TriangleStrip => {
            let wound = |(at, it): (usize, &[u32])| [it[at % 2], it[1 - at % 2], it[2]];
            indices.windows(3).enumerate().map(wound).collect()
        }
        _ => Vec::new(),
    };
    Ok((positions, triangles))
}

impl ColliderConstructor {
    /// Makes the collider now. The mesh must have kept its data in the main world.
    pub fn build(self, mesh: &Mesh) -> Result<Collider> {
        let (positions, triangles) = geometry(mesh)?;
        let positions = positions.iter().copied();
        Ok(Collider::from(match self {
            Self::TrimeshFromMesh => Shape::triangle_mesh(positions, triangles)?,
            Self::ConvexHullFromMesh => Shape::convex_hull(positions)?,
            Self::ConvexDecompositionFromMesh => {
                Shape::convex_decomposition(positions, triangles, Decomposition::default())?
            }
        }))
    }
}

impl SoftBody {
    /// Cloth, or a skin if the mesh is closed, with default settings.
    pub fn from_mesh(mesh: &Mesh) -> Result<Self> {
        let (positions, triangles) = geometry(mesh)?;
        let mesh = SoftMesh::triangle_mesh(positions.iter().copied(), triangles)?;
        Ok(Self(anyphys::SoftBodyDesc::new(&mesh)))
    }
}

pub(crate) fn install(app: &mut App, schedule: InternedScheduleLabel) {
    app.register_type::<ColliderConstructorHierarchy>();
    let has_meshes = resource_exists::<Assets<Mesh>>;
    let construct = (hand_down, construct).chain().run_if(has_meshes);
    app.add_systems(schedule, construct.before(PhysicsSystems::Sync));
    app.add_systems(schedule, deform.run_if(has_meshes).in_set(PhysicsSystems::Writeback));
}

fn hand_down(
    roots: Query<(Entity, &ColliderConstructorHierarchy), With<Children>>,
    children: Query<&Children>,
    meshes: Query<Has<Collider>, With<Mesh3d>>,
    mut commands: Commands,
) {
    for (root, &ColliderConstructorHierarchy(constructor)) in &roots {
        for entity in children.iter_descendants(root).chain([root]) {
            let Ok(has_collider) = meshes.get(entity) else { continue };
            commands.entity(root).try_remove::<ColliderConstructorHierarchy>();
            if !has_collider {
                commands.entity(entity).try_insert_if_new(constructor);
            }
        }
    }
}

fn construct(
    waiting: Query<(Entity, Option<&Name>, &ColliderConstructor, &Mesh3d)>,
    meshes: Res<Assets<Mesh>>,
    mut errors: ResMut<Errors>,
    mut commands: Commands,
) {
    let mut made: HashMap<(AssetId<Mesh>, ColliderConstructor), Result<Collider, String>> =
        HashMap::new();
    for (entity, name, &constructor, handle) in &waiting {
        let Some(mesh) = meshes.get(handle) else { continue };
        let build = || constructor.build(mesh).map_err(|error| first_line(&error));
        let collider = made.entry((handle.id(), constructor)).or_insert_with(build).clone();
        let mut entity = commands.entity(entity);
        entity.try_remove::<ColliderConstructor>();
        errors.report((entity.id(), name), "mesh", collider.map(|it| _ = entity.try_insert(it)));
    }
}

/// Bevy's errors go on with a backtrace.
fn first_line(error: &BevyError) -> String {
    error.to_string().lines().next().unwrap_or_default().to_owned()
}

fn deform(
    bodies: Query<(Entity, &Mesh3d, &GlobalTransform), With<SoftBody>>,
    physics: Res<Physics>,
    mut meshes: ResMut<Assets<Mesh>>,
) {
    for (entity, handle, transform) in &bodies {
        let body = physics.soft_body_id(entity).and_then(|id| physics.soft_body(id).ok());
        let Some(body) = body.filter(|body| !body.is_sleeping()) else { continue };
        let Some(mut mesh) = meshes.get_mut(handle) else { continue };
        let mut positions = vec![[0.0; 3]; body.mesh().source_vertices().len()];
        let mut normals = positions.clone();
        let count =
            mesh.try_attribute(Mesh::ATTRIBUTE_POSITION).map_or(0, VertexAttributeValues::len);
        if count != positions.len()
            || body.copy_vertices(positions.as_flattened_mut(), normals.as_flattened_mut()).is_err()
        {
            continue;
        }
        let (inverse, turn) = (transform.affine().inverse(), transform.rotation().inverse());
        positions.iter_mut().for_each(|it| *it = inverse.transform_point3(Vec3::from(*it)).into());
        normals.iter_mut().for_each(|it| *it = (turn * Vec3::from(*it)).into());
        mesh.insert_attribute(Mesh::ATTRIBUTE_POSITION, positions);
        mesh.insert_attribute(Mesh::ATTRIBUTE_NORMAL, normals);
    }
}

//! Putting a scene into a world.

use rustc_hash::FxHashMap;
use serde::Serialize;

use super::solids::decomposed;
use super::warnings::NodeName;
use super::{GltfScene, Warnings, fault};
use crate::{
    BodyDesc, BodyId, BodyKind, Capability, Geometry, JointDesc, JointId, Result, Shape, World,
};

/// What [`World::import_gltf`] created. The user data of each body, collider and joint is the index
/// of its node.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct GltfImport {
    /// The bodies: one for each node with a motion, and one for each fixed collider or instance of one.
    pub bodies: Vec<GltfBody>,
    /// The joints. A node may have made several.
    pub joints: Vec<GltfJoint>,
    /// What was approximated or left out, in the file or for this engine, a sentence each.
    pub warnings: Vec<String>,
}

/// A body that came from a glTF node.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct GltfBody {
    /// The node's index in the file.
    pub node: u32,
    /// Its name, if it has one.
    pub name: Option<String>,
    /// The body, whose pose is that of the node, or of its instance, in world space.
    pub body: BodyId,
}

/// A joint that came from a glTF node.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct GltfJoint {
    /// The node's index in the file.
    pub node: u32,
    /// Its name, if it has one.
    pub name: Option<String>,
    /// The joint.
    pub joint: JointId,
}

impl GltfImport {
    /// The first body whose node has this name.
    pub fn body(&self, name: &str) -> Option<BodyId> {
        self.bodies.iter().find(|body| body.name.as_deref() == Some(name)).map(|body| body.body)
    }

    /// The first joint whose node has this name.
    pub fn joint(&self, name: &str) -> Option<JointId> {
        let named = self.joints.iter().find(|joint| joint.name.as_deref() == Some(name));
        named.map(|joint| joint.joint)
    }
}

#[expect(clippy::wildcard_enum_match_arm, reason = "other errors pass unchanged")]
pub(super) fn import(world: &mut World, scene: &GltfScene) -> Result<GltfImport> {
    let joint_needs: Vec<_> =
        scene.joints.list.iter().flat_map(|joint| joint.kind.capabilities()).collect();
    world.rigid().require_all(&joint_needs)?;
    let mut warnings = Warnings(scene.warnings.clone());
    let mut hulls = FxHashMap::default();
    let mut descs = Vec::with_capacity(scene.bodies.len());
    for body in &scene.bodies {
        let place = NodeName { index: body.node, name: body.name.as_deref() };
        let desc = fitted(world, &body.desc, &mut hulls, &mut |text| warnings.add(place, text));
        descs.push(world.rigid().checked_body(desc).map_err(|error| match error {
            crate::Error::InvalidArgument { .. } => fault(place, error),
            other => other,
        })?);
    }
    let ids = world.create_bodies(descs)?;
    let mut joints = Vec::with_capacity(scene.joints.list.len());
    for joint in &scene.joints.list {
        let [first, second] = joint.bodies.map(|index| ids[index]);
        let desc = JointDesc::new(first, second, joint.kind.clone())
            .frames(joint.frames[0], joint.frames[1]);
        match world.create_joint(desc.collide(joint.collide).user_data(joint.node as u64)) {
            Ok(id) => joints.push(GltfJoint {
                node: joint.node as u32,
                name: joint.name.clone(),
                joint: id,
            }),
            Err(error) => return world.remove_bodies(ids).and(Err(error)),
        }
    }
    for &[first, second] in &scene.joints.ignored {
        if let Err(error) = world.set_pair_ignored(ids[first], ids[second], true) {
            return world.remove_bodies(ids).and(Err(error));
        }
    }
    let bodies = scene.bodies.iter().zip(ids);
    let bodies = bodies.map(|(body, id)| GltfBody {
        node: body.node as u32,
        name: body.name.clone(),
        body: id,
    });
    Ok(GltfImport { bodies: bodies.collect(), joints, warnings: warnings.0 })
}

/// The body without what this engine lacks.
fn fitted(
    world: &World,
    desc: &BodyDesc,
    known: &mut FxHashMap<Shape, Option<Shape>>,
    warn: &mut dyn FnMut(&str),
) -> BodyDesc {
    let lacks = |capability| !world.support(capability).is_usable();
    let mut desc = desc.clone();
    let moves = desc.kind == BodyKind::Dynamic;
    desc.colliders.retain_mut(|collider| {
        if collider
            .material
            .static_friction
            .take_if(|_| lacks(Capability::StaticFriction))
            .is_some()
        {
            warn(&format!(
                "{} has no static friction, so the dynamic one holds at rest too",
                world.engine()
            ));
        }
        let shape = collider.shape.clone();
        let Geometry::TriangleMesh(mesh) = shape.geometry() else { return true };
        if !moves || !lacks(Capability::DynamicMeshes) {
            return true;
        }
        let hulls = known.entry(shape.clone()).or_insert_with(|| decomposed(mesh).ok());
        let outcome =
            if hulls.is_some() { "it is decomposed into hulls" } else { "this one is left out" };
        warn(&format!("{} cannot move a mesh, so {outcome}", world.engine()));
        hulls.clone().map(|hulls| collider.shape = hulls).is_some()
    });
    desc
}

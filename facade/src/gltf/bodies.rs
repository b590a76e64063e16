//! Bodies and colliders from nodes.

use std::collections::BTreeSet;

use anyphys_core::validate::{self, Validate};
use glam::{Affine3A, Mat3, Vec3};

use super::buffers::Buffers;
use super::geometry::Shapes;
use super::hierarchy::{Hierarchy, split};
use super::meshes::Meshes;
use super::schema::{Collider, Document, Geometry, Motion, NodePhysics};
use super::{Warnings, at, entry, surfaces};
use crate::{
    AxisLocks, BodyDesc, BodyKind, ColliderDesc, CollisionFilter, Error, Inertia, Pose, Result,
};

/// How much larger than the others a moment of inertia is made to stand in for an infinite one.
const STIFF_MOMENT: f32 = 1e4;

#[derive(Clone, Debug)]
pub(super) struct NodeBody {
    pub(super) node: usize,
    pub(super) name: Option<String>,
    pub(super) desc: BodyDesc,
}

pub(super) struct Bodies {
    pub(super) list: Vec<NodeBody>,
    /// For each node, the body that it moves with, or the fixed one at or above it.
    pub(super) of_node: Vec<Option<usize>>,
}

impl Bodies {
    /// Adds a body at a node, with the node's index as its user data.
    pub(super) fn add(
        &mut self,
        document: &Document,
        tree: &Hierarchy,
        node: usize,
        desc: BodyDesc,
    ) -> Result<usize> {
        let desc = desc.pose(split(&tree.world[node]).0).user_data(node as u64).validated()?;
        self.list.push(NodeBody { node, name: document.nodes[node].name.clone(), desc });
        self.of_node[node] = Some(self.list.len() - 1);
        Ok(self.list.len() - 1)
    }

    /// A pose in the world, as seen from a body.
    pub(super) fn within(&self, body: usize, pose: Pose) -> Result<Pose> {
        let desc = &self.list[body].desc;
        validate::local_pose("pose", Pose::new(desc.position, desc.rotation).inverse() * pose)
    }
}

struct Reader<'a> {
    document: &'a Document,
    tree: &'a Hierarchy,
    shapes: Shapes<'a>,
    filters: Vec<CollisionFilter>,
    bodies: Bodies,
    /// The body, the place among its colliders, and the material of each solid collider.
    materials: Vec<(usize, usize, Option<usize>)>,
    warnings: &'a mut Warnings,
}

pub(super) fn read(
    document: &Document,
    tree: &Hierarchy,
    buffers: Buffers<'_>,
    warnings: &mut Warnings,
) -> Result<Bodies> {
    let physics = &document.extensions.physics;
    let mut reader = Reader {
        document,
        tree,
        shapes: Shapes::new(document, tree, Meshes::new(document, buffers)),
        filters: surfaces::filters(physics, warnings),
        bodies: Bodies { list: Vec::new(), of_node: vec![None; document.nodes.len()] },
        materials: Vec::new(),
        warnings,
    };
    let has_physics = tree.shown.iter().any(|&index| document.nodes[index].physics().is_some());
    if !has_physics {
        reader.warnings.add("nodes", "none has physics, so each mesh becomes a fixed body");
    }
    for &index in &tree.shown {
        let node = &document.nodes[index];
        let level = node.mesh.filter(|_| !has_physics).map(|mesh| {
            let geometry = Some(Geometry { mesh: Some(mesh), ..Geometry::default() });
            NodePhysics {
                collider: Some(Collider { geometry, ..Collider::default() }),
                ..NodePhysics::default()
            }
        });
        reader.bodies.of_node[index] =
            tree.parents[index].and_then(|parent| reader.bodies.of_node[parent]);
        if let Some(physics) = node.physics().or(level.as_ref()) {
            reader.node(index, physics).map_err(at(format_args!("nodes[{index}]")))?;
        }
    }
    let Reader { mut bodies, materials: placed, warnings, .. } = reader;
    let moves = |body: usize| bodies.list[body].desc.kind == BodyKind::Dynamic;
    let uses: BTreeSet<_> =
        placed.iter().map(|&(body, _, material)| (material, moves(body))).collect();
    let materials = surfaces::materials(physics, &uses, warnings)?;
    for (body, collider, material) in placed {
        bodies.list[body].desc.colliders[collider].material =
            material.map(|index| materials[index]).unwrap_or_default();
    }
    Ok(bodies)
}

impl Reader<'_> {
    fn node(&mut self, index: usize, physics: &NodePhysics) -> Result<()> {
        let place = format_args!("nodes[{index}]");
        if self.document.nodes[index].extensions.instancing.is_some() {
            self.warnings.add(place, "its instances are left out");
        }
        if let Some(motion) = &physics.motion {
            let desc = moving(motion, &self.tree.world[index], &mut |text| {
                self.warnings.add(place, text)
            })?;
            self.bodies.add(self.document, self.tree, index, desc)?;
        }
        if let Some(collider) = &physics.collider {
            self.collider(index, collider, false)?;
        }
        match &physics.trigger {
            Some(trigger) if trigger.nodes.is_empty() => self.collider(index, trigger, true)?,
            Some(_) => self
                .warnings
                .add(place, "each part of this compound trigger is a sensor of its own"),
            None => {}
        }
        Ok(())
    }

    fn collider(&mut self, index: usize, collider: &Collider, sensor: bool) -> Result<()> {
        let place = format_args!("nodes[{index}]");
        let geometry =
            collider.geometry.ok_or_else(|| Error::invalid("geometry", "missing", "given"))?;
        let mut transform = self.tree.world[index];
        if geometry.shape.is_some() {
            // An implicit shape takes only the size of its node's scale.
            transform *= Affine3A::from_scale(
                self.document.nodes[index].scale.unwrap_or(Vec3::ONE).signum(),
            );
        }
        let (pose, stretch) = split(&transform);
        if stretch.determinant() == 0.0 {
            if stretch != Mat3::ZERO {
                self.warnings.add(place, "its scale flattens it, and it is left out");
            }
            return Ok(());
        }
        // Each fixed collider is a body of its own, so that hits name its node.
        let is_own = |body: &usize| {
            self.bodies.list[*body].desc.kind != BodyKind::Fixed
                || self.bodies.list[*body].node == index
        };
        let owner = self.bodies.of_node[index].filter(is_own);
        let kind = owner.map_or(BodyKind::Fixed, |body| self.bodies.list[body].desc.kind);
        let Some(shape) = self.shapes.get(geometry, stretch, kind, (&place, self.warnings))? else {
            return Ok(());
        };
        let body = match owner {
            Some(body) => body,
            None => self.bodies.add(self.document, self.tree, index, BodyDesc::fixed())?,
        };
        let mut desc = ColliderDesc::new(&shape)
            .pose(self.bodies.within(body, pose)?)
            .sensor(sensor)
            .user_data(index as u64);
        if let Some(filter) = collider.collision_filter {
            desc.filter = *entry(&self.filters, "collisionFilter", filter)?;
        }
        let colliders = &mut self.bodies.list[body].desc.colliders;
        if !sensor {
            let materials = &self.document.extensions.physics.physics_materials;
            collider
                .physics_material
                .map(|index| entry(materials, "physicsMaterial", index))
                .transpose()?;
            self.materials.push((body, colliders.len(), collider.physics_material));
        }
        colliders.push(desc);
        Ok(())
    }
}

/// In glTF a mass or a moment of 0 is infinite, and vectors are in the node's frame.
fn moving(motion: &Motion, transform: &Affine3A, warn: &mut dyn FnMut(&str)) -> Result<BodyDesc> {
    let (pose, stretch) = split(transform);
    let mirror = Vec3::new(stretch.x_axis.x.signum(), 1.0, 1.0);
    let (immovable, unturnable) =
        (motion.mass == Some(0.0), motion.inertia_diagonal == Some(Vec3::ZERO));
    let kinematic = motion.is_kinematic || (immovable && unturnable);
    let mut desc = BodyDesc::new(if kinematic { BodyKind::Kinematic } else { BodyKind::Dynamic })
        .linear_velocity(pose.rotation * (motion.linear_velocity * mirror))
        .angular_velocity(pose.rotation * (motion.angular_velocity * mirror * mirror.x))
        .gravity_scale(motion.gravity_factor.unwrap_or(1.0));
    desc.mass = motion.mass.filter(|_| !immovable);
    desc.center_of_mass = motion.center_of_mass.map(|center| stretch * center);
    desc.locks.set(AxisLocks::TRANSLATION, immovable);
    desc.locks.set(AxisLocks::ROTATION, unturnable);
    let is_stopped = (immovable && motion.linear_velocity != Vec3::ZERO)
        || (unturnable && motion.angular_velocity != Vec3::ZERO);
    if is_stopped && !kinematic {
        warn("an infinite mass or inertia becomes a lock, so that velocity is left out");
    }
    if let Some(moments) = motion.inertia_diagonal.filter(|_| !unturnable) {
        if moments.min_element() == 0.0 {
            warn("an infinite moment of inertia is approximated by a large one");
        }
        let moments =
            moments.map(
                |moment| if moment == 0.0 { moments.max_element() * STIFF_MOMENT } else { moment },
            );
        desc.inertia = Some(Inertia { moments, frame: motion.inertia_orientation });
    }
    Ok(desc)
}

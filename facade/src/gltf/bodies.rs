//! Bodies and colliders from nodes.

use anyphys_core::internal::sorted_set;
use anyphys_core::validate::{self, Validate};
use glam::{Affine3A, Quat, Vec3};

use super::accessors::Accessors;
use super::geometry::{Form, Shapes};
use super::hierarchy::{Hierarchy, split};
use super::meshes::{MeshSource, Meshes};
use super::schema::{Collider, Document, Geometry, Int, Motion, NodePhysics};
use super::solids::Role;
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
        self.add_at(document, node, desc.pose(split(&tree.world[node]).0))
    }

    fn add_at(&mut self, document: &Document, node: usize, desc: BodyDesc) -> Result<usize> {
        let desc = desc.user_data(node as u64).validated()?;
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

/// What a collider or a trigger has, or takes from the compound above it.
#[derive(Clone, Copy, Default)]
struct Surface {
    material: Option<Int>,
    filter: Option<Int>,
}

/// What a node passes on to those under it.
#[derive(Clone, Copy, Default)]
struct Heritage {
    /// The body that takes their colliders. Without one, each fixed collider is a body of its own,
    /// so that hits name its node.
    owner: Option<usize>,
    /// For colliders, and for triggers.
    surfaces: [Surface; 2],
}

struct Reader<'a> {
    document: &'a Document,
    tree: &'a Hierarchy,
    shapes: Shapes<'a>,
    filters: Vec<(CollisionFilter, bool)>,
    bodies: Bodies,
    /// The body, the place among its colliders, and the material of each solid collider.
    materials: Vec<(usize, usize, Option<usize>)>,
    warnings: &'a mut Warnings,
}

pub(super) fn read<'a>(
    document: &'a Document,
    tree: &'a Hierarchy,
    accessors: Accessors<'a>,
    warnings: &'a mut Warnings,
) -> Result<Bodies> {
    let physics = &document.extensions.physics;
    let mut reader = Reader {
        document,
        tree,
        shapes: Shapes::new(document, Meshes::new(document, tree, accessors)),
        filters: surfaces::filters(physics),
        bodies: Bodies { list: Vec::new(), of_node: vec![None; document.nodes.len()] },
        materials: Vec::new(),
        warnings,
    };
    let has_physics = tree.shown.iter().any(|&index| document.nodes[index].physics().is_some());
    if !has_physics {
        reader.warnings.add("nodes", "none has physics, so each mesh becomes a fixed body");
    }
    let mut heritages = vec![Heritage::default(); document.nodes.len()];
    for &index in &tree.shown {
        let node = &document.nodes[index];
        let level = node.mesh.filter(|_| !has_physics).map(|mesh| {
            let geometry = Some(Geometry { mesh: Some(mesh), ..Geometry::default() });
            NodePhysics {
                collider: Some(Collider { geometry, ..Collider::default() }),
                ..NodePhysics::default()
            }
        });
        if let Some(parent) = tree.parents[index] {
            reader.bodies.of_node[index] = reader.bodies.of_node[parent];
            heritages[index] = heritages[parent];
        }
        if let Some(physics) = node.physics().or(level.as_ref()) {
            reader.node(index, physics, &mut heritages[index]).map_err(at(document.name(index)))?;
        }
    }
    let Reader { mut bodies, materials: placed, warnings, .. } = reader;
    let moves = |body: usize| bodies.list[body].desc.kind == BodyKind::Dynamic;
    let uses = sorted_set(placed.iter().map(|&(body, _, material)| (material, moves(body))));
    let materials = surfaces::materials(physics, &uses, warnings)?;
    for (body, collider, material) in placed {
        let collider = &mut bodies.list[body].desc.colliders[collider];
        if let Some((material, notes)) = material.map(|index| &materials[index]) {
            collider.material = *material;
            notes.tell(document.name(collider.user_data as usize), warnings);
        }
    }
    Ok(bodies)
}

impl Reader<'_> {
    fn node(&mut self, index: usize, physics: &NodePhysics, heritage: &mut Heritage) -> Result<()> {
        let name = self.document.name(index);
        if let Some(motion) = &physics.motion {
            let desc =
                moving(motion, &self.tree.world[index], &mut |text| self.warnings.add(name, text))?;
            let owner = Some(self.bodies.add(self.document, self.tree, index, desc)?);
            *heritage = Heritage { owner, ..Heritage::default() };
        }
        for (sensor, part) in [(false, &physics.collider), (true, &physics.trigger)] {
            let Some(part) = part else { continue };
            let inherited = &mut heritage.surfaces[usize::from(sensor)];
            let surface = Surface {
                material: part.physics_material.or(inherited.material),
                filter: part.collision_filter.or(inherited.filter),
            };
            if part.nodes.len() > 1 {
                self.warnings
                    .add(name, "each part of this compound trigger is a sensor of its own");
            }
            if part.is_group || !part.nodes.is_empty() {
                *inherited = surface;
            } else {
                let geometry =
                    part.geometry.ok_or_else(|| Error::invalid("geometry", "missing", "given"))?;
                self.collider(
                    Site { node: index, owner: heritage.owner, sensor, surface },
                    geometry,
                )?;
            }
            if part.is_group && heritage.owner.is_none() {
                heritage.owner =
                    Some(self.bodies.add(self.document, self.tree, index, BodyDesc::fixed())?);
            }
        }
        Ok(())
    }

    fn collider(&mut self, site: Site, geometry: Geometry) -> Result<()> {
        let (node, mut transform) = (&self.document.nodes[site.node], self.tree.world[site.node]);
        let of = |source| Form::Mesh { source, as_hull: geometry.convex_hull };
        let own = match node.mesh {
            Some(mesh) if node.skin.is_none() && node.weights.is_empty() => {
                MeshSource::Mesh(mesh.0)
            }
            _ => MeshSource::Node(site.node),
        };
        let instances = self.shapes.meshes.instances(site.node)?;
        let form = match (geometry.shape, geometry.node, geometry.mesh) {
            (Some(shape), ..) => {
                // An implicit shape takes only the size of its node's scale.
                transform *= Affine3A::from_scale(node.scale.unwrap_or(Vec3::ONE).signum());
                Form::Implicit(shape.0)
            }
            (_, Some(Int(root)), _) if root == site.node && instances.is_some() => {
                self.place(site, of(MeshSource::Children(root)), transform, false)?;
                of(own)
            }
            (_, Some(Int(root)), _) if root == site.node && node.children.is_empty() => of(own),
            (_, Some(root), _) => of(MeshSource::Tree(root.0)),
            (.., Some(mesh)) if node.mesh == Some(mesh) => of(own),
            (.., Some(mesh)) => of(MeshSource::Mesh(mesh.0)),
            _ => return Err(Error::invalid("geometry", "empty", "a shape, a node or a mesh")),
        };
        match instances {
            Some(instances) => {
                instances.iter().try_for_each(|&it| self.place(site, form, transform * it, true))
            }
            None => self.place(site, form, transform, false),
        }
    }

    fn place(
        &mut self,
        site: Site,
        form: Form,
        transform: Affine3A,
        is_instance: bool,
    ) -> Result<()> {
        let (index, name) = (site.node, self.document.name(site.node));
        let (pose, stretch) = split(&transform);
        match [stretch.x_axis, stretch.y_axis, stretch.z_axis]
            .iter()
            .filter(|&&axis| axis != Vec3::ZERO)
            .count()
        {
            // That is how glTF switches a collider off.
            0 => return Ok(()),
            1 => {
                self.warnings.add(name, "its scale makes it a line, and it is left out");
                return Ok(());
            }
            _ => {}
        }
        let is_own = |body: &usize| !is_instance && self.bodies.list[*body].node == index;
        let owner = site.owner.or(self.bodies.of_node[index].filter(is_own));
        let role = match owner.map(|body| self.bodies.list[body].desc.kind) {
            _ if site.sensor && matches!(form, Form::Mesh { .. }) => Role::Trigger,
            Some(BodyKind::Dynamic) => Role::Dynamic,
            Some(BodyKind::Kinematic) => Role::Kinematic,
            _ => Role::Fixed,
        };
        let made = self.shapes.get(form, stretch, role)?;
        made.notes.tell(name, self.warnings);
        if made.shapes.is_empty() {
            return Ok(());
        }
        let body = match owner {
            Some(body) => body,
            None if is_instance => {
                self.bodies.add_at(self.document, index, BodyDesc::fixed().pose(pose))?
            }
            None => self.bodies.add(self.document, self.tree, index, BodyDesc::fixed())?,
        };
        let filter = site.surface.filter.map(|it| entry(&self.filters, "collisionFilter", it.0));
        let (filter, is_exact) =
            filter.transpose()?.copied().unwrap_or((CollisionFilter::default(), true));
        if !is_exact {
            self.warnings.add(name, "there are over 31 sets of systems, so it counts as in none");
        }
        let material = site.surface.material.map(|it| it.0).filter(|_| !site.sensor);
        let materials = &self.document.extensions.physics.physics_materials;
        material.map(|index| entry(materials, "physicsMaterial", index)).transpose()?;
        let pose = self.bodies.within(body, pose)?;
        let colliders = &mut self.bodies.list[body].desc.colliders;
        for shape in &made.shapes {
            if !site.sensor {
                self.materials.push((body, colliders.len(), material));
            }
            let desc = ColliderDesc::new(shape).pose(pose).sensor(site.sensor);
            colliders.push(desc.filter(filter).user_data(index as u64));
        }
        Ok(())
    }
}

/// Where a collider or a trigger stands in the file, and what it gets from there.
#[derive(Clone, Copy)]
struct Site {
    node: usize,
    owner: Option<usize>,
    sensor: bool,
    surface: Surface,
}

/// In glTF a mass or a moment of 0 is infinite, and vectors are in the node's frame.
fn moving(motion: &Motion, transform: &Affine3A, warn: &mut dyn FnMut(&str)) -> Result<BodyDesc> {
    if motion.is_static {
        return Ok(BodyDesc::fixed());
    }
    let (pose, stretch) = split(transform);
    let (turn, mirror) = match motion.is_in_world {
        true => (Quat::IDENTITY, Vec3::ONE),
        false => (pose.rotation, Vec3::new(stretch.x_axis.x.signum(), 1.0, 1.0)),
    };
    let (immovable, unturnable) =
        (motion.mass == Some(0.0), motion.inertia_diagonal == Some(Vec3::ZERO));
    let kinematic = motion.is_kinematic || (immovable && unturnable);
    let mut desc = BodyDesc::new(if kinematic { BodyKind::Kinematic } else { BodyKind::Dynamic })
        .linear_velocity(turn * (motion.linear_velocity * mirror))
        .angular_velocity(turn * (motion.angular_velocity * mirror * mirror.x))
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

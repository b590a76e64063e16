//! Joints between the bodies of nodes.

use anyphys_core::internal::sorted_set;
use anyphys_core::validate::{self, Validate};

use super::bodies::{Bodies, NodeBody};
use super::hierarchy::{Hierarchy, split};
use super::limits::Plan;
use super::schema::{Document, Joint};
use super::{Warnings, at, entry};
use crate::{
    BodyDesc, BodyKind, Freedom, Inertia, JointAxis, JointKind, Limit, Pose, Quat, Result, SixDof,
    Vec3,
};

/// The most pairs that all joints may keep from colliding with the parts of fixed compounds.
const MOST_IGNORED: usize = 1 << 20;

#[derive(Clone, Debug)]
pub(super) struct NodeJoint {
    pub(super) node: usize,
    pub(super) name: Option<String>,
    /// Indices into the scene's bodies.
    pub(super) bodies: [usize; 2],
    pub(super) frames: [Pose; 2],
    pub(super) kind: JointKind,
    pub(super) collide: bool,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Joints {
    pub(super) list: Vec<NodeJoint>,
    /// Bodies that do not collide, beyond those of each joint.
    pub(super) ignored: Vec<[usize; 2]>,
}

/// A body, and a frame within it.
type End = (usize, Pose);

struct Reader<'a> {
    document: &'a Document,
    tree: &'a Hierarchy,
    bodies: &'a mut Bodies,
    list: Vec<NodeJoint>,
    /// Each moving body, with a fixed one that it is jointed to and must not collide with.
    kept_apart: Vec<[usize; 2]>,
}

pub(super) fn read(
    document: &Document,
    tree: &Hierarchy,
    bodies: &mut Bodies,
    warnings: &mut Warnings,
) -> Result<Joints> {
    let plans = document.extensions.physics.physics_joints.iter().enumerate();
    let plans = plans.map(|(index, settings)| {
        Plan::new(settings).map_err(at(format_args!("physicsJoints[{index}]")))
    });
    let plans = plans.collect::<Result<Vec<_>>>()?;
    let mut reader = Reader { document, tree, bodies, list: Vec::new(), kept_apart: Vec::new() };
    for &node in &tree.shown {
        if let Some(joint) =
            document.nodes[node].physics().and_then(|physics| physics.joint.as_ref())
        {
            let name = document.name(node);
            let plan = entry(&plans, "joint", joint.joint.0).map_err(at(name))?;
            match reader.joint(node, joint, plan).map_err(at(name))? {
                true => plan.notes.tell(name, warnings),
                false => warnings.add(name, "its joint moves nothing, and is left out"),
            }
        }
    }
    Ok(Joints { ignored: reader.ignored().map_err(at("nodes"))?, list: reader.list })
}

impl Reader<'_> {
    /// Whether it moves anything.
    fn joint(&mut self, node: usize, joint: &Joint, plan: &Plan) -> Result<bool> {
        let ends = [self.end(node)?, self.end(joint.connected_node.0)?];
        let pair = ends.map(|(body, _)| body);
        let kinds = pair.map(|body| self.bodies.list[body].desc.kind);
        if pair[0] == pair[1] || !kinds.contains(&BodyKind::Dynamic) {
            return Ok(false);
        }
        if let Some(side) = kinds.iter().position(|&kind| kind == BodyKind::Fixed)
            && !joint.enable_collision
        {
            self.kept_apart.push([pair[1 - side], pair[side]]);
        }
        for (kind, turn) in &plan.direct {
            self.add(node, ends, kind.clone(), *turn, joint.enable_collision);
        }
        for &(axis, range) in &plan.around {
            self.around(node, ends, axis, range)?;
        }
        Ok(true)
    }

    fn end(&mut self, node: usize) -> Result<End> {
        let transform = entry(&self.tree.world, "connectedNode", node)?;
        let body = match self.bodies.of_node[node] {
            Some(body) => body,
            None => self.bodies.add(self.document, self.tree, node, BodyDesc::fixed())?,
        };
        Ok((body, self.bodies.within(body, split(transform).0)?))
    }

    fn add(&mut self, node: usize, ends: [End; 2], kind: JointKind, turn: Quat, collide: bool) {
        self.list.push(NodeJoint {
            node,
            name: self.document.nodes[node].name.clone(),
            bodies: ends.map(|(body, _)| body),
            frames: ends.map(|(_, frame)| frame * Pose::new(Vec3::ZERO, turn)),
            kind,
            collide,
        });
    }

    /// No joint keeps a distance from a line, so a light carriage rides the line level with the
    /// second end, and the distance is kept from that.
    fn around(&mut self, node: usize, ends: [End; 2], axis: usize, range: Limit) -> Result<()> {
        let descs = ends.map(|(body, _)| &self.bodies.list[body].desc);
        let [line, point] =
            [0, 1].map(|side| Pose::new(descs[side].position, descs[side].rotation) * ends[side].1);
        let direction = line.rotation * Vec3::AXES[axis];
        let foot = line.position + (point.position - line.position).project_onto(direction);
        let mass_of = |desc: &BodyDesc| {
            let solids = desc.colliders.iter().filter(|collider| !collider.sensor);
            let volume: f32 = solids.map(|collider| collider.shape.volume()).sum();
            desc.mass.unwrap_or(if volume > 0.0 { 1000.0 * volume } else { 1.0 })
        };
        let moving = descs.into_iter().filter(|desc| desc.kind == BodyKind::Dynamic);
        let mass = 1e-3 * moving.map(mass_of).fold(f32::MAX, f32::min);
        let mut desc = BodyDesc::dynamic().pose(Pose::new(foot, line.rotation)).mass(mass);
        desc.inertia = Some(Inertia { moments: Vec3::splat(mass), frame: Quat::IDENTITY });
        let desc = desc.gravity_scale(0.0).user_data(node as u64).validated()?;
        self.bodies.list.push(NodeBody { node, name: None, desc });

        let carriage = (self.bodies.list.len() - 1, Pose::IDENTITY);
        let turn = Quat::from_rotation_arc(Vec3::X, Vec3::AXES[axis]);
        let mut level = SixDof::default();
        level.freedoms = [Freedom::FREE; 6];
        let level = Box::new(level.with(JointAxis::ALL[axis], Freedom::LOCKED));
        self.add(node, [ends[0], carriage], JointKind::Slider(Freedom::FREE), turn, false);
        self.add(node, [carriage, ends[1]], JointKind::SixDof(level), Quat::IDENTITY, false);
        self.add(node, [carriage, ends[1]], JointKind::Distance(range), Quat::IDENTITY, false);
        Ok(())
    }

    /// The fixed colliders under one that is fixed are one object to glTF, and bodies here.
    fn ignored(&self) -> Result<Vec<[usize; 2]>> {
        let list = &self.bodies.list;
        let is_solid = |body: &NodeBody| {
            body.desc.kind == BodyKind::Fixed && body.desc.colliders.iter().any(|it| !it.sensor)
        };
        let solid: Vec<_> = list.iter().map(is_solid).collect();
        let (mut wholes, mut parts) =
            (Vec::with_capacity(list.len()), vec![Vec::new(); list.len()]);
        for (index, body) in list.iter().enumerate() {
            let above = self.tree.parents[body.node].and_then(|parent| self.bodies.of_node[parent]);
            let has_motion =
                self.document.nodes[body.node].physics().is_some_and(|it| it.motion.is_some());
            let above = above.filter(|&above| above < index && !has_motion && solid[above]);
            wholes.push(above.map_or(index, |above| wholes[above]));
            if solid[index] {
                parts[wholes[index]].push(index);
            }
        }
        let mut pairs = Vec::new();
        let kept_apart = sorted_set(self.kept_apart.iter().copied());
        for [body, whole] in sorted_set(kept_apart.iter().map(|&[body, part]| [body, wholes[part]]))
        {
            let others = parts[whole].iter().map(|&part| [body, part]);
            pairs.extend(others.filter(|pair| kept_apart.binary_search(pair).is_err()));
            let name = "the count of jointed bodies times the parts that they hang from";
            validate::in_range(name, pairs.len(), 0..=MOST_IGNORED)?;
        }
        Ok(pairs)
    }
}

//! Joints from lists of limits and drives.

use std::f32::consts::{PI, TAU};

use anyphys_core::validate::{self, Validate};

use super::bodies::Bodies;
use super::hierarchy::{Hierarchy, split};
use super::schema::{self, Document, DriveKind, DriveMode, JointSettings};
use super::{Warnings, at, entry};
use crate::{
    BodyDesc, BodyKind, Freedom, JointKind, Limit, Motor, Pose, Quat, Result, SixDof, Spring, Vec3,
};

/// What stands for the missing end of a range, in metres.
const FAR: f32 = 1e5;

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

pub(super) fn read(
    document: &Document,
    tree: &Hierarchy,
    bodies: &mut Bodies,
    warnings: &mut Warnings,
) -> Result<Vec<NodeJoint>> {
    let settings =
        document.extensions.physics.physics_joints.iter().enumerate().map(|(index, settings)| {
            let place = format_args!("physicsJoints[{index}]");
            kinds(settings, &mut |text| warnings.add(place, text)).map_err(at(place))
        });
    let settings = settings.collect::<Result<Vec<_>>>()?;
    let mut joints = Vec::new();
    for &node in &tree.shown {
        let Some(joint) = document.nodes[node].physics().and_then(|physics| physics.joint.as_ref())
        else {
            continue;
        };
        let place = format_args!("nodes[{node}]");
        let mut side = |node: usize| {
            let transform = entry(&tree.world, "connectedNode", node)?;
            let body = match bodies.of_node[node] {
                Some(body) => body,
                None => bodies.add(document, tree, node, BodyDesc::fixed())?,
            };
            Ok((body, bodies.within(body, split(transform).0)?))
        };
        let (first, second) =
            (side(node).map_err(at(place))?, side(joint.connected_node).map_err(at(place))?);
        let (kinds, turn) = entry(&settings, "joint", joint.joint).map_err(at(place))?;
        let pair = [first.0, second.0];
        if pair[0] == pair[1]
            || pair.iter().all(|&body| bodies.list[body].desc.kind != BodyKind::Dynamic)
        {
            warnings.add(place, "its joint moves nothing, and is left out");
            continue;
        }
        let frames = [first.1, second.1].map(|frame| frame * Pose::new(Vec3::ZERO, *turn));
        let collide = joint.enable_collision;
        joints.extend(kinds.iter().map(|kind| NodeJoint {
            node,
            name: document.nodes[node].name.clone(),
            bodies: pair,
            frames,
            kind: kind.clone(),
            collide,
        }));
    }
    Ok(joints)
}

/// One joint for all that is by axis, one more for a range of distances, and how their frames are
/// turned from the file's.
fn kinds(settings: &JointSettings, warn: &mut dyn FnMut(&str)) -> Result<(Vec<JointKind>, Quat)> {
    let (mut freedoms, mut distance) = ([Freedom::FREE; 6], None);
    for limit in &settings.limits {
        for (axes, first) in [(&limit.linear_axes, 0), (&limit.angular_axes, 3)] {
            let range = range(limit, axes.len(), first == 3)?;
            if first == 0 && axes.len() == 3 && range.max > 0.0 {
                let mut range = range;
                range.min = limit.min.unwrap_or(0.0).max(0.0);
                distance = Some(JointKind::Distance(range));
                continue;
            }
            if axes.len() > 1 && range.max > 0.0 {
                warn("a limit over several axes is approximated by one for each");
            }
            for &axis in axes {
                freedoms[first + validate::in_range("axis", axis, 0..=2)?].limit = Some(range);
            }
        }
    }
    for drive in &settings.drives {
        let axis = validate::in_range("axis", drive.axis, 0..=2)?
            + if drive.kind == DriveKind::Angular { 3 } else { 0 };
        if drive.stiffness != 0.0 || drive.damping != 0.0 {
            let spring = spring(drive.stiffness, drive.damping, drive.mode)?;
            let mut motor =
                Motor::to_position(drive.position_target, spring).velocity(drive.velocity_target);
            motor.max_effort = drive.max_force.filter(|force| *force < validate::MAX_MAGNITUDE);
            freedoms[axis].motor = Some(motor);
        }
    }
    let turn = turn_to_x(&mut freedoms);
    let by_axis =
        (distance.is_none() || freedoms != [Freedom::FREE; 6]).then(|| simplest(freedoms, warn));
    let kinds = by_axis.into_iter().chain(distance).map(JointKind::validated);
    Ok((kinds.collect::<Result<_>>()?, turn))
}

/// Makes a lone free axis the X of the frames, where a hinge or a slider has it.
fn turn_to_x(freedoms: &mut [Freedom; 6]) -> Quat {
    let mut free = (0..6).filter(|&axis| freedoms[axis] != Freedom::LOCKED);
    let (Some(axis), None) = (free.next(), free.next()) else { return Quat::IDENTITY };
    freedoms.swap(axis, axis - axis % 3);
    Quat::from_rotation_arc(Vec3::X, Vec3::AXES[axis % 3])
}

/// The range of each of `count` axes. Over several, glTF limits the distance or angle they span.
fn range(limit: &schema::Limit, count: usize, is_angle: bool) -> Result<Limit> {
    let widest = if is_angle { PI } else { FAR };
    let max = limit.max.unwrap_or(widest).min(if count > 1 { widest } else { FAR });
    let min = if count > 1 { 0.0 - max } else { limit.min.unwrap_or(-widest).max(-FAR) };
    let soft = limit.stiffness.map(|stiffness| spring(stiffness, limit.damping, DriveMode::Force));
    let mut range = Limit::new(min, max);
    range.spring = soft.transpose()?;
    Ok(range)
}

fn spring(stiffness: f32, damping: f32, mode: DriveMode) -> Result<Spring> {
    let (stiffness, damping) = (
        validate::non_negative("stiffness", stiffness)?,
        validate::non_negative("damping", damping)?,
    );
    // A pure damper becomes the weakest spring that can carry its damping.
    let rate = stiffness.sqrt().max(damping / 2000.0).clamp(0.0011 * TAU, 9000.0 * TAU);
    let spring = Spring::new(rate / TAU, (damping / (2.0 * rate)).min(1000.0));
    Ok(if mode == DriveMode::Force { spring.mass(1.0) } else { spring })
}

fn simplest(mut freedoms: [Freedom; 6], warn: &mut dyn FnMut(&str)) -> JointKind {
    let locked = |axes: &[usize]| axes.iter().all(|&axis| freedoms[axis] == Freedom::LOCKED);
    if locked(&[0, 1, 2, 3, 4, 5]) {
        return JointKind::Fixed;
    } else if locked(&[0, 1, 2, 4, 5]) {
        return JointKind::Hinge(freedoms[3]);
    } else if locked(&[1, 2, 3, 4, 5]) {
        return JointKind::Slider(freedoms[0]);
    } else if locked(&[0, 1, 2]) && freedoms[3..] == [Freedom::FREE; 3] {
        return JointKind::Point;
    }
    for limit in freedoms[3..].iter_mut().filter_map(|freedom| freedom.limit.as_mut()) {
        if limit.spring.take().is_some() {
            warn("a soft limit of a rotation is made hard");
        }
    }
    let mut joint = SixDof::default();
    joint.freedoms = freedoms;
    let twist = 3 + joint.twist_axis();
    for (_, freedom) in
        joint.freedoms.iter_mut().enumerate().skip(3).filter(|(axis, _)| *axis != twist)
    {
        if let Some(limit) = &mut freedom.limit {
            (limit.min, limit.max) = (limit.min.clamp(-PI, PI), limit.max.clamp(-PI, PI));
        }
    }
    JointKind::SixDof(Box::new(joint))
}

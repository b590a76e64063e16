//! Ragdolls of eleven capsules, dropped in heaps of ten.

use std::f32::consts::{FRAC_PI_2, TAU};

use anyphys::Result;
use anyphys::prelude::*;
use anyphys_twins::{Freedom, Plan, PlannedJoint, Role};

use super::plans::{Draft, lattice};
use crate::scene::Random;

const HEAP: usize = 10;

/// A capsule of a figure that stands with its arms out, and its joint to its parent at `start`.
struct Bone {
    start: Vec3,
    end: Vec3,
    radius: f32,
    joint: Option<(usize, Freedom)>,
}

fn skeleton() -> Vec<Bone> {
    let bone = |start: [f32; 2], end: [f32; 2], radius, joint| Bone {
        start: Vec3::new(start[0], start[1], 0.0),
        end: Vec3::new(end[0], end[1], 0.0),
        radius,
        joint,
    };
    let ball = |parent, swing, twist| Some((parent, Freedom::Ball { swing, twist }));
    let hinge = |parent| Some((parent, Freedom::Hinge { range: [-0.1, 2.3] }));
    let mut bones = vec![
        bone([0.0, -0.14], [0.0, 0.14], 0.12, None),
        bone([0.0, 0.14], [0.0, 0.52], 0.12, ball(0, 0.5, 0.5)),
        bone([0.0, 0.52], [0.0, 0.8], 0.1, ball(1, 0.7, 0.9)),
    ];
    for side in [-1.0, 1.0] {
        let next = bones.len();
        bones.extend([
            bone([0.14 * side, 0.44], [0.46 * side, 0.44], 0.06, ball(1, 1.4, 0.8)),
            bone([0.46 * side, 0.44], [0.82 * side, 0.44], 0.055, hinge(next)),
            bone([0.1 * side, -0.1], [0.12 * side, -0.55], 0.08, ball(0, 1.1, 0.4)),
            bone([0.12 * side, -0.55], [0.12 * side, -1.0], 0.065, hinge(next + 2)),
        ]);
    }
    bones
}

pub(super) fn ragdolls(count: usize) -> Result<Plan> {
    let (bones, mut random) = (skeleton(), Random::new(5));
    let mut draft = Draft::new(count * bones.len());
    draft.0.figure_size = bones.len();
    for bone in &bones {
        let half_height = bone.start.distance(bone.end) / 2.0 - bone.radius;
        draft.shape(Shape::capsule(half_height, bone.radius)?);
    }
    let heaps = lattice(count.div_ceil(HEAP), 1, 6.0);
    let places =
        heaps.flat_map(|heap| (0..HEAP).map(move |level| heap.with_y(0.2 + 0.3 * level as f32)));
    for place in places.take(count) {
        let lying =
            Quat::from_rotation_y(random.number(0.0..TAU)) * Quat::from_rotation_x(FRAC_PI_2);
        let figure = Pose::new(place + random.vector(-0.3..0.3).with_y(0.0), lying);
        let first = draft.0.bodies.len();
        for (index, bone) in bones.iter().enumerate() {
            let along = (bone.end - bone.start).normalize();
            let turned = |from, to| Quat::from_rotation_arc(from, to);
            let middle = Pose::new(bone.start.midpoint(bone.end), turned(Vec3::Y, along));
            draft.add(Role::Awake, index, figure * middle);
            let Some((parent, freedom)) = bone.joint else { continue };
            let axis = match freedom {
                Freedom::Hinge { .. } => along.cross(Vec3::Z),
                _ => along,
            };
            let frame = figure * Pose::new(bone.start, turned(Vec3::X, axis));
            let bodies = [first + parent, first + index];
            draft.0.joints.push(PlannedJoint { bodies, frame, freedom });
        }
    }
    draft.floor(50.0)?;
    Ok(draft.0)
}

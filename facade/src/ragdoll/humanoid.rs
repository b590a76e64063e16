//! A ready skeleton.

use anyphys_core::validate;
use glam::{Quat, Vec3};

use crate::{
    BodyDesc, BoneDesc, ColliderDesc, Freedom, JointKind, Limit, RagdollDesc, Result, Shape,
    SwingTwist,
};

/// The height, in metres, of the figure whose measures stand below.
const HEIGHT: f32 = 1.8;
/// The friction in each joint of an 80 kg figure of that height, in newton metres. Without it a
/// head or an arm would rock for a long time.
const FRICTION: f32 = 1.0;
/// Each body's angular damping, in 1/s.
const DAMPING: f32 = 0.5;

/// A capsule between two points, and its share of the mass.
struct Segment([f32; 3], [f32; 3], f32, f32);

impl RagdollDesc {
    /// A human figure of 12 capsules, `height` metres tall (0.1 to 20) and of `mass` kg (0.01 to
    /// 1e6), standing on the origin with its arms out along X, facing +Z.
    ///
    /// Its bones are `pelvis`, `belly`, `chest` and `head`, then `upperArm`, `forearm`, `thigh` and
    /// `shin` with `Left` appended, then the same with `Right`. At rest no body is rotated.
    pub fn humanoid(height: f32, mass: f32) -> Result<Self> {
        let scale = validate::in_range("height", height, 0.1..=20.0)? / HEIGHT;
        let mass = validate::in_range("mass", mass, 0.01..=1e6)?;
        let friction = FRICTION * scale * mass / 80.0;
        let bone = |name: &str, Segment(from, to, radius, share): Segment| -> Result<BoneDesc> {
            let [from, to] = [from, to].map(|point| Vec3::from(point) * scale);
            let (direction, length) = (to - from).normalize_and_length();
            let capsule = ColliderDesc::new(&Shape::capsule(0.5 * length, radius * scale)?);
            let capsule = capsule.rotation(Quat::from_rotation_arc(Vec3::Y, direction));
            let body = BodyDesc::dynamic().position(from.midpoint(to)).collider(capsule);
            // A thin limb's true inertia about its length is too small for the solvers to hold.
            let reach = 0.5 * length + radius * scale;
            let body = body.mass(share * mass).inertia([0.4 * share * mass * reach * reach; 3]);
            Ok(BoneDesc::new(name, body.angular_damping(DAMPING)))
        };
        let ball = |swing: f32, twist: f32| {
            let twist = Limit::new(-twist.to_radians(), twist.to_radians());
            JointKind::SwingTwist(
                SwingTwist::default().swing(swing.to_radians()).twist(twist).friction(friction),
            )
        };
        let hinge = |bend: f32| {
            JointKind::Hinge(Freedom::limited(0.0, bend.to_radians()).friction(friction))
        };
        let at = |x: f32, y: f32| Vec3::new(x, y, 0.0) * scale;
        let across = |y: f32, half: f32, radius: f32, share: f32| {
            Segment([-half, y, 0.0], [half, y, 0.0], radius, share)
        };

        let mut bones = vec![
            bone("pelvis", across(0.99, 0.07, 0.11, 0.14))?,
            bone("belly", across(1.17, 0.05, 0.10, 0.14))?
                .parent(0)
                .joint(ball(25.0, 15.0))
                .anchor(at(0.0, 1.08))
                .axis(Vec3::Y),
            bone("chest", across(1.38, 0.07, 0.12, 0.18))?
                .parent(1)
                .joint(ball(25.0, 20.0))
                .anchor(at(0.0, 1.27))
                .axis(Vec3::Y),
            bone("head", Segment([0.0, 1.64, 0.0], [0.0, 1.70, 0.0], 0.10, 0.08))?
                .parent(2)
                .joint(ball(40.0, 60.0))
                .anchor(at(0.0, 1.53))
                .axis(Vec3::Y),
        ];
        for (side, x) in [("Left", 1.0), ("Right", -1.0)] {
            let first = bones.len() as u32;
            let arm = |from: f32, to: f32, radius, share| {
                Segment([x * from, 1.44, 0.0], [x * to, 1.44, 0.0], radius, share)
            };
            let leg = |from: f32, to: f32, radius, share| {
                Segment([x * 0.1, from, 0.0], [x * 0.1, to, 0.0], radius, share)
            };
            bones.extend([
                bone(&format!("upperArm{side}"), arm(0.26, 0.46, 0.05, 0.035))?
                    .parent(2)
                    .joint(ball(95.0, 50.0))
                    .anchor(at(x * 0.21, 1.44))
                    .axis(Vec3::X * x)
                    .cone_axis([x, -0.2, 0.4]),
                bone(&format!("forearm{side}"), arm(0.55, 0.84, 0.045, 0.03))?
                    .parent(first)
                    .joint(hinge(140.0))
                    .anchor(at(x * 0.51, 1.44))
                    .axis(Vec3::NEG_Y * x),
                bone(&format!("thigh{side}"), leg(0.85, 0.57, 0.075, 0.105))?
                    .parent(0)
                    .joint(ball(60.0, 30.0))
                    .anchor(at(x * 0.1, 0.93))
                    .axis(Vec3::NEG_Y)
                    .cone_axis([x * 0.2, -1.0, 0.7]),
                bone(&format!("shin{side}"), leg(0.44, 0.06, 0.06, 0.06))?
                    .parent(first + 2)
                    .joint(hinge(135.0))
                    .anchor(at(x * 0.1, 0.5))
                    .axis(Vec3::X),
            ]);
        }
        Ok(Self { bones, ..Self::default() })
    }
}

//! Chains, bridges and cranes: joints under loads that a raw engine needs substeps for.

use anyphys::Result;
use anyphys::prelude::*;
use anyphys_twins::{Freedom, Plan, PlannedJoint, Role};

use super::plans::{Draft, lattice, pile};

/// From one link of a chain to the next, in metres.
const PITCH: f32 = 0.3;

impl Draft {
    /// Adds a body at `pose`, joined at `anchor` to the one before it.
    fn attach(&mut self, role: Role, shape: usize, pose: Pose, anchor: Pose, freedom: Freedom) {
        let index = self.0.bodies.len();
        self.add(role, shape, pose);
        self.0.joints.push(PlannedJoint { bodies: [index - 1, index], frame: anchor, freedom });
    }

    /// Hangs links of 1.3 kg from the last body, at `top` and `lean` radians from the vertical, and
    /// then a ball of `load` kg if that is any.
    fn chain(&mut self, top: Vec3, lean: f32, links: usize, load: f32) -> Result<()> {
        let (turn, link) = (Quat::from_rotation_z(lean), self.shape(Shape::capsule(0.1, 0.04)?));
        let at = |length: f32| Pose::new(top + turn * Vec3::NEG_Y * length, turn);
        for start in (0..links).map(|index| PITCH * index as f32) {
            self.attach(Role::Awake, link, at(start + PITCH / 2.0), at(start), Freedom::Point);
        }
        if load > 0.0 {
            let (end, radius) = (PITCH * links as f32, (load / 4189.0).cbrt());
            let ball = self.shape(Shape::sphere(radius)?);
            self.attach(Role::Awake, ball, at(end + radius + 0.05), at(end), Freedom::Point);
        }
        Ok(())
    }

    /// A small fixed block, clear of what is joined to it at `place`.
    fn post(&mut self, place: Vec3) -> Result<()> {
        let block = self.shape(Shape::cuboid([0.05; 3])?);
        self.add(Role::Fixed, block, place + Vec3::Z * 1.5);
        Ok(())
    }

    /// Sixteen planks of 8 kg in a V that is 0.4 m deep, with a crate of 90 kg on them.
    fn bridge(&mut self, start: Vec3) -> Result<()> {
        let (slope, plank) = (0.1_f32.asin(), self.shape(Shape::cuboid([0.2, 0.02, 0.25])?));
        let pin =
            |at: f32| start + Vec3::new(0.5 * at * slope.cos(), 0.05 * (at - 8.0).abs() - 0.4, 0.0);
        let hinge = |at: f32| Pose::new(pin(at), Quat::from_rotation_arc(Vec3::X, Vec3::Z));
        let freedom = Freedom::Hinge { range: [-2.0, 2.0] };
        self.post(start)?;
        for at in (0..16_u8).map(f32::from) {
            let pose = Pose::new(pin(at + 0.5), Quat::from_rotation_z(slope.copysign(at - 7.5)));
            self.attach(Role::Awake, plank, pose, hinge(at), freedom);
        }
        self.post(pin(16.0))?;
        let last = self.0.bodies.len() - 1;
        self.0.joints.push(PlannedJoint { bodies: [last, last - 1], frame: hinge(16.0), freedom });
        let load = self.shape(Shape::cuboid([0.225; 3])?);
        self.add(Role::Awake, load, pin(8.0) + Vec3::Y * 0.28);
        Ok(())
    }

    /// A boom of six welded blocks, from which 200 kg swing on six links.
    fn crane(&mut self, start: Vec3) -> Result<()> {
        let block = self.shape(Shape::cuboid([0.2, 0.1, 0.1])?);
        let at = |length: f32| Pose::from(start + Vec3::X * length);
        self.post(start)?;
        for length in (0..6_u8).map(|index| 0.5 * f32::from(index)) {
            self.attach(Role::Awake, block, at(length + 0.25), at(length), Freedom::Weld);
        }
        self.chain(at(3.0).position, 0.4, 6, 200.0)
    }
}

/// Chains of twelve links that swing 100 kg, bridges and cranes in turn, over a floor.
pub(super) fn rigs(count: usize) -> Result<Plan> {
    let mut draft = Draft::new(20 * count);
    draft.floor(200.0)?;
    for (index, place) in lattice(count, 1, 12.0).map(|place| place.with_y(8.0)).enumerate() {
        match index % 3 {
            0 => draft.post(place).and_then(|()| draft.chain(place, 0.8, 12, 100.0))?,
            1 => draft.bridge(place)?,
            _ => draft.crane(place)?,
        }
    }
    Ok(draft.0)
}

/// One swinging chain.
pub(super) fn chain(links: usize) -> Result<Plan> {
    let (mut draft, top) = (Draft::new(links), Vec3::Y * (PITCH * links as f32 + 1.0));
    draft.floor(200.0)?;
    draft.post(top)?;
    draft.chain(top, 0.3, links, 0.0)?;
    Ok(draft.0)
}

/// Balls 1 m apart and 20 cm clear of each other, which hang from a fixed row at 0.3 rad.
pub(super) fn net(count: usize) -> Result<Plan> {
    let (mut draft, side) = (Draft::new(count), count.isqrt());
    let ball = draft.shape(Shape::sphere(0.4)?);
    let down = Quat::from_rotation_x(0.3) * Vec3::NEG_Y;
    let place = |index: usize| {
        Vec3::new((index % side) as f32, side as f32 + 5.0, 0.0) + down * (index / side) as f32
    };
    for index in 0..side * side {
        draft.add(if index < side { Role::Fixed } else { Role::Awake }, ball, place(index));
    }
    for index in side..side * side {
        for other in [index - side].into_iter().chain((index % side > 0).then(|| index - 1)) {
            let frame = place(index).midpoint(place(other)).into();
            let (bodies, freedom) = ([other, index], Freedom::Point);
            draft.0.joints.push(PlannedJoint { bodies, frame, freedom });
        }
    }
    draft.floor(200.0)?;
    Ok(draft.0)
}

/// The pile, and high over it a chain that swings 100 kg.
pub(super) fn pile_and_chain(count: usize) -> Result<Plan> {
    let (mut draft, top) = (Draft(pile(count)?), Vec3::Y * 30.0);
    draft.post(top)?;
    draft.chain(top, 0.8, 12, 100.0)?;
    Ok(draft.0)
}

//! A scene with one of everything, and a script that edits it as it runs.

use anyphys::{SoftAnchor, SoftMesh};

use crate::prelude::*;

/// The ids of a scene with every kind of object, for tests of saving and restoring.
#[derive(Clone, Debug)]
pub struct Yard {
    /// A kinematic block that reaches the crates near step 80.
    pub pusher: BodyId,
    /// 27 crates in a cube.
    pub crates: Vec<BodyId>,
    hinge: JointId,
    arm: ArticulationId,
    walker: CharacterId,
    car: VehicleId,
    flag: SoftBodyId,
}

impl Yard {
    /// Builds the scene in an empty world.
    pub fn build(world: &mut World) -> Result<Self> {
        add_floor(world)?;
        world.create_body(fixed_at([1.0, 1.0, 0.0], cube(2.0)?.sensor(true)))?;
        let pusher = kinematic_at([-3.3, 0.5, 0.1], block([0.5, 1.0, 2.0])?);
        let pusher = world.create_body(pusher.linear_velocity([2.0, 0.0, 0.0]))?;
        let collider = cube(0.5)?.contact_events(true);
        let crates = world.create_bodies((0..27).map(|index| {
            let place = Vec3::new(
                (index % 3) as f32,
                (index / 9) as f32 + 0.5,
                (index / 3 % 3) as f32 - 1.0,
            );
            dynamic_at(place * 0.501, collider.clone()).user_data(index)
        }))?;
        let bob = add_ball(world, 0.2, [1.0, 3.0, 10.0])?;
        let hinge =
            JointDesc::hinge(None, bob, Freedom::default()).anchor([0.0, 3.0, 10.0]).axis(Vec3::Z);
        let hinge = world.create_joint(hinge)?;
        let link =
            |x: f32| anyphys::Result::<_>::Ok(dynamic_at([x, 3.0, 15.0], block([0.9, 0.1, 0.1])?));
        let elbow = |parent: Option<u32>, x: f32| -> Result<_> {
            let link = LinkDesc::hinge(parent, link(x)?, Freedom::limited(-1.0, 1.0));
            Ok(link.anchor([x - 0.5, 3.0, 15.0]).axis(Vec3::Z))
        };
        let arm = ArticulationDesc::new(link(0.0)?.kind(BodyKind::Fixed));
        let arm =
            world.create_articulation(arm.link(elbow(None, 1.0)?).link(elbow(Some(0), 2.0)?))?;
        let walker =
            CharacterDesc::default().position([-3.0, 0.0, -5.0]).desired_velocity([1.0, 0.0, 0.0]);
        let walker = world.create_character(walker)?;
        let car = world.create_vehicle(VehicleDesc::car().position([20.0, 0.0, -20.0]))?;
        let cloth =
            SoftBodyDesc::new(&SoftMesh::cloth([1.0, 1.0], [4, 4])?).position([0.0, 3.0, -10.0]);
        let flag =
            world.create_soft_body(cloth.anchor(SoftAnchor::pin(0)).anchor(SoftAnchor::pin(3)))?;
        Ok(Self { pusher, crates, hinge, arm, walker, car, flag })
    }

    /// Makes the script's calls for the coming step and takes it. The text holds all that the step
    /// showed: new ids, events and the state's hash.
    pub fn play_step(&self, world: &mut World) -> Result<String> {
        let mut made = String::new();
        match world.step_count() {
            10 => world
                .vehicle_mut(self.car)?
                .set_input(VehicleInput::default().throttle(0.6).steering(0.2))?,
            95 | 135 => world.character_mut(self.walker)?.jump(3.0)?,
            100 | 150 => made = format!("{:?}", add_ball(world, 0.3, [1.0, 3.0, 0.1])?),
            110 => world.remove_body(self.crates[13])?,
            125 => world.body_mut(self.crates[20])?.apply_impulse([0.0, 400.0, 50.0])?,
            130 => world.remove_joint(self.hinge)?,
            140 => {
                let rope = JointDesc::rope(self.crates[0], self.crates[26], 2.0);
                made = format!("{:?}", world.create_joint(rope)?);
            }
            145 => world.body_mut(self.crates[5])?.set_mass(Some(20.0))?,
            155 => made = format!("{:?}", world.create_collider(self.crates[7], ball(0.3)?)?),
            160 => world.remove_soft_body(self.flag)?,
            165 => world.remove_articulation(self.arm)?,
            170 => world.remove_vehicle(self.car)?,
            175 => world.remove_character(self.walker)?,
            180 => world.body_mut(self.pusher)?.set_kind(BodyKind::Dynamic)?,
            _ => {}
        }
        // An id's debug form leaves out its world, and a float's keeps all its bits.
        Ok(format!("{made} {:?} {}", world.step(DT)?.events(), world.state_hash()))
    }

    /// Plays until the world has taken `end` steps.
    pub fn play_until(&self, world: &mut World, end: u64) -> Result<Vec<String>> {
        (world.step_count()..end).map(|_| self.play_step(world)).collect()
    }
}

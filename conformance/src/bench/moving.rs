//! The scenes that have no twin, since no two engines offer the same: characters, vehicles, cloth.

use anyphys::prelude::*;
use anyphys::{
    CharacterDesc, CharacterId, Error, SoftBodyDesc, SoftBodyId, SoftMesh, SoftSolver, VehicleDesc,
    VehicleId, VehicleInput,
};
use anyphys_twins::{DT, Plan, Role};

use super::Quality;
use super::entrants::{Entrant, Side};
use super::plans::{Draft, lattice, terrain};
use crate::Result;
use crate::scene::largest;

/// How high the hills under characters are, in metres from their middle.
const HILLS: f32 = 0.5;
const CLOTH_WIDTH: f32 = 2.0;
const BALL_RADIUS: f32 = 0.5;

/// Hills with a fixed block in every character's round.
pub(super) fn park(count: usize) -> anyphys::Result<Plan> {
    let mut draft = Draft::new(2 * count);
    let height = terrain(&mut draft, HILLS)?;
    let block = draft.shape(Shape::cuboid([0.6, 0.3, 0.6])?);
    for place in lattice(count, 1, 6.0).map(|place| place + Vec3::new(2.0, 0.0, 2.0)) {
        draft.add(Role::Fixed, block, place.with_y(height(place)));
    }
    Ok(draft.0)
}

/// Characters that walk in circles at 3 m/s.
pub(super) fn characters<'a>(mut world: World, count: usize) -> Result<Box<dyn Entrant + 'a>> {
    let create = |place: Vec3| {
        world.create_character(CharacterDesc::default().position(place.with_y(2.0 * HILLS + 0.3)))
    };
    let ids = lattice(count, 1, 6.0).map(create).collect::<anyphys::Result<_>>()?;
    Ok(Box::new(Crowd { world, ids, positions: vec![Vec3::ZERO; count] }))
}

struct Crowd {
    world: World,
    ids: Vec<CharacterId>,
    positions: Vec<Vec3>,
}

impl Entrant for Crowd {
    fn sample(&mut self) -> Result {
        let (sine, cosine) = (1.5 * self.world.time() as f32).sin_cos();
        for &id in &self.ids {
            self.world.character_mut(id)?.set_desired_velocity([3.0 * cosine, 0.0, 3.0 * sine])?;
        }
        self.world.step(DT)?;
        for (&id, position) in self.ids.iter().zip(&mut self.positions) {
            *position = self.world.character(id)?.position();
        }
        Ok(())
    }

    fn quality(&self) -> Result<Quality> {
        let mut depths = vec![0.0];
        for (&id, &feet) in self.ids.iter().zip(&self.positions) {
            let CharacterDesc { radius, height, .. } = self.world.character(id)?.desc();
            let capsule = Shape::capsule(height / 2.0 - radius, radius)?;
            let others = QueryFilter::default().exclude_character(id);
            let overlaps =
                self.world.overlap_shape(&capsule, feet + Vec3::Y * height / 2.0, &others)?;
            depths.extend(overlaps.iter().map(|overlap| overlap.depth));
        }
        let lost = self.positions.iter().filter(|feet| feet.y < -0.5).count();
        Ok(Quality { penetration: Some(largest(depths)), lost, ..Quality::default() })
    }
}

/// A flat plain.
pub(super) fn plain(count: usize) -> anyphys::Result<Plan> {
    let mut draft = Draft::new(count);
    draft.floor(1000.0)?;
    Ok(draft.0)
}

/// Cars that all pull away into the same gentle turn.
pub(super) fn vehicles<'a>(mut world: World, count: usize) -> Result<Box<dyn Entrant + 'a>> {
    let starts: Vec<_> = lattice(count, 1, 12.0).collect();
    let create = |&start: &Vec3| world.create_vehicle(VehicleDesc::car().position(start));
    let ids = starts.iter().map(create).collect::<anyphys::Result<_>>()?;
    Ok(Box::new(Traffic { world, ids, starts, poses: Vec::new() }))
}

struct Traffic {
    world: World,
    ids: Vec<VehicleId>,
    starts: Vec<Vec3>,
    /// Of each chassis and its wheels.
    poses: Vec<Pose>,
}

impl Entrant for Traffic {
    fn sample(&mut self) -> Result {
        let input = VehicleInput::default().throttle(0.5).steering(0.1);
        for &id in &self.ids {
            self.world.vehicle_mut(id)?.set_input(input)?;
        }
        self.world.step(DT)?;
        self.poses.clear();
        for vehicle in self.world.vehicles() {
            self.poses.push(vehicle.pose());
            self.poses.extend(vehicle.wheels().map(|wheel| wheel.world_pose));
        }
        Ok(())
    }

    /// Equal cars with equal input drive equal ways, upright and away from their start.
    fn quality(&self) -> Result<Quality> {
        let poses: Vec<_> = self.world.vehicles().map(|vehicle| vehicle.pose()).collect();
        let ways = || poses.iter().zip(&self.starts).map(|(pose, &start)| pose.position - start);
        let mean = ways().sum::<Vec3>() / poses.len() as f32;
        let drives = |(pose, way): &(&Pose, Vec3)| {
            (pose.rotation * Vec3::Y).y > 0.9 && way.y.abs() < 0.3 && way.length() > 0.1
        };
        Ok(Quality {
            drift: Some(largest(ways().map(|way| way.distance(mean)))),
            lost: self.ids.len() - poses.iter().zip(ways()).filter(drives).count(),
            ..Quality::default()
        })
    }
}

/// A fixed ball at the origin.
pub(super) fn ball(_vertices: usize) -> anyphys::Result<Plan> {
    let mut draft = Draft::new(1);
    let ball = draft.shape(Shape::sphere(BALL_RADIUS)?);
    draft.add(Role::Fixed, ball, Vec3::ZERO);
    Ok(draft.0)
}

/// A square cloth that drapes over the ball; none if the side's solver is not on this engine.
pub(super) fn cloth<'a>(
    mut world: World,
    vertices: usize,
    side: Side,
) -> Result<Option<Box<dyn Entrant + 'a>>> {
    let across = vertices.isqrt();
    let solver = if side == Side::EngineSolver { SoftSolver::Engine } else { SoftSolver::Shared };
    let desc = SoftBodyDesc::new(&SoftMesh::cloth([CLOTH_WIDTH; 2], [across as u32; 2])?);
    let desc = desc.position(Vec3::Y * (BALL_RADIUS + 0.05)).can_sleep(false).solver(solver);
    match world.create_soft_body(desc) {
        Err(Error::Unsupported { .. }) if side == Side::EngineSolver => Ok(None),
        id => Ok(Some(Box::new(Drape { id: id?, world, across, positions: Vec::new() }))),
    }
}

struct Drape {
    world: World,
    id: SoftBodyId,
    across: usize,
    positions: Vec<Vec3>,
}

impl Entrant for Drape {
    fn sample(&mut self) -> Result {
        self.world.step(DT)?;
        self.positions.clear();
        self.positions.extend_from_slice(self.world.soft_body(self.id)?.vertex_positions());
        Ok(())
    }

    /// Its threads keep their length, and it hangs on the ball, outside it.
    fn quality(&self) -> Result<Quality> {
        let length =
            |row: &[Vec3]| row.windows(2).map(|edge| edge[0].distance(edge[1])).sum::<f32>();
        let rows = self.positions.chunks(self.across);
        let distances = || self.positions.iter().map(|position| position.length());
        Ok(Quality {
            drift: Some(largest(rows.map(|row| (length(row) - CLOTH_WIDTH).abs()))),
            penetration: Some(largest(distances().map(|far| (BALL_RADIUS - far).max(0.0)))),
            lost: self.positions.len() - distances().filter(|&far| far < 2.0 * CLOTH_WIDTH).count(),
            ..Quality::default()
        })
    }
}

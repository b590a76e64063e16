//! The scenes of rigid bodies. Lengths are in metres, and the ground is at `y = 0`.

use anyphys::Result;
use anyphys::prelude::*;
use anyphys_twins::{Plan, PlannedBody, Role};

use crate::scene::{GRAVITY, Random};

/// The distance between neighbours in a pile, a little more than the widest of them.
const PILE_PITCH: f32 = 1.05;
const PILE_LAYERS: usize = 10;

/// A plan in the making.
pub(super) struct Draft(pub(super) Plan);

impl Draft {
    /// With room for a number of bodies and a few more.
    pub(super) fn new(bodies: usize) -> Self {
        let world = WorldDesc::default().max_bodies(bodies as u32 + 256);
        let contacts = (8 * bodies as u32).clamp(8192, 1 << 18);
        Self(Plan { world: world.max_contacts(contacts), ..Plan::default() })
    }

    pub(super) fn shape(&mut self, shape: Shape) -> usize {
        self.0.shapes.push(shape);
        self.0.shapes.len() - 1
    }

    pub(super) fn add(
        &mut self,
        role: Role,
        shape: usize,
        pose: impl Into<Pose>,
    ) -> &mut PlannedBody {
        let (pose, linear_velocity, angular_velocity) = (pose.into(), Vec3::ZERO, Vec3::ZERO);
        let index = self.0.bodies.len();
        self.0.bodies.push(PlannedBody { role, shape, pose, linear_velocity, angular_velocity });
        &mut self.0.bodies[index]
    }

    pub(super) fn floor(&mut self, half_width: f32) -> Result<()> {
        let slab = self.shape(Shape::cuboid([half_width, 1.0, half_width])?);
        self.add(Role::Fixed, slab, Vec3::NEG_Y);
        Ok(())
    }

    /// A box, a sphere, a capsule and a hull of twelve corners, which each fit a ball of `radius`.
    fn mixed_shapes(&mut self, radius: f32) -> Result<[usize; 4]> {
        let (short, long) = (0.525 * radius, 0.85 * radius);
        let corners = [(short, long), (short, -long), (-short, long), (-short, -long)]
            .into_iter()
            .flat_map(|(a, b)| [[0.0, a, b], [a, b, 0.0], [b, 0.0, a]]);
        let shapes = [
            Shape::cuboid([0.57 * radius; 3])?,
            Shape::sphere(radius)?,
            Shape::capsule(0.4 * radius, 0.6 * radius)?,
            Shape::convex_hull(corners)?,
        ];
        Ok(shapes.map(|shape| self.shape(shape)))
    }
}

/// `count` points of a lattice with `layers` layers from `y = 0` up, centred on the Y axis.
pub(super) fn lattice(count: usize, layers: usize, pitch: f32) -> impl Iterator<Item = Vec3> {
    let side = (count.div_ceil(layers) as f32).sqrt().ceil() as usize;
    let middle = Vec3::new(1.0, 0.0, 1.0) * (side - 1) as f32 / 2.0;
    (0..count).map(move |index| {
        let cell = [index % side, index / (side * side), index / side % side];
        (Vec3::from(cell.map(|along| along as f32)) - middle) * pitch
    })
}

/// The pyramid of Jolt's performance test: each layer starts half a metre above the one below.
pub(super) fn pyramid(count: usize) -> Result<Plan> {
    const LAYERS: usize = 15;
    let mut draft = Draft::new(count);
    draft.floor(50.0)?;
    let cube = draft.shape(Shape::cuboid([1.0; 3])?);
    for layer in 0..LAYERS {
        for place in lattice((LAYERS - layer).pow(2), 1, 2.0) {
            draft.add(Role::Awake, cube, place.with_y(1.0 + 2.5 * layer as f32));
        }
    }
    Ok(draft.0)
}

/// A box of the pyramid ends straight below its start, on the layer under it.
pub(super) fn stacked(body: &PlannedBody, _seconds: f32) -> Vec3 {
    let start = body.pose.position;
    start.with_y(1.0 + (start.y - 1.0) / 2.5 * 2.0)
}

/// Ten layers of mixed bodies that drop into a walled pit.
pub(super) fn pile(count: usize) -> Result<Plan> {
    let (mut draft, mut random) = (Draft::new(count), Random::new(1));
    let places = || lattice(count, PILE_LAYERS, PILE_PITCH);
    let reach = places().map(|place| place.x).fold(0.0, f32::max) + PILE_PITCH / 2.0;
    draft.floor(reach + 2.0)?;
    let walls = [[1.0, 8.0, reach], [reach, 8.0, 1.0]].map(Shape::cuboid);
    for (wall, outward) in walls.into_iter().zip([Vec3::X, Vec3::Z]) {
        let wall = draft.shape(wall?);
        for side in [outward, -outward] {
            draft.add(Role::Fixed, wall, side * (reach + 1.0) + Vec3::Y * 8.0);
        }
    }
    let shapes = draft.mixed_shapes(0.5)?;
    for place in places() {
        let position = place + Vec3::Y * 0.55 + random.vector(-0.02..0.02);
        draft.add(Role::Awake, shapes[random.index(4)], Pose::new(position, random.rotation()));
    }
    Ok(draft.0)
}

/// Rays in all directions, from anywhere in the space of a plan's dynamic bodies or a little above.
pub(super) fn rays(plan: &Plan, count: usize) -> Vec<Ray> {
    let dynamic = plan.bodies.iter().filter(|body| body.role.is_dynamic());
    let space = Bounds::around(dynamic.map(|body| body.pose.position));
    let (low, high) = space.map_or((Vec3::ZERO, Vec3::ONE), |space| (space.min, space.max));
    let mut random = Random::new(2);
    let ray = |_| {
        let origin = low + (high + Vec3::Y * 3.0 - low) * random.vector(0.0..1.0);
        Ray::new(origin, random.direction().normalize(), 50.0)
    };
    (0..count).map(ray).collect()
}

/// Rolling ground of 2,048 triangles, 96 m square, that rises toward its rim.
pub(super) fn terrain(draft: &mut Draft, bumps: f32) -> Result<impl Fn(Vec3) -> f32 + use<>> {
    const SIDE: u32 = 33;
    let height = move |at: Vec3| {
        bumps * (1.0 + (0.35 * at.x).sin() * (0.35 * at.z).cos())
            + 4.0 * (at.with_y(0.0).abs().max_element() / 48.0).powi(8)
    };
    let vertices = lattice((SIDE * SIDE) as usize, 1, 3.0).map(|at| at.with_y(height(at)));
    let corners = (0..SIDE - 1).flat_map(|z| (0..SIDE - 1).map(move |x| z * SIDE + x));
    let triangles =
        corners.flat_map(|at| [[at, at + SIDE, at + SIDE + 1], [at, at + SIDE + 1, at + 1]]);
    let mesh = draft.shape(Shape::triangle_mesh(vertices, triangles)?);
    draft.add(Role::Fixed, mesh, Vec3::ZERO);
    Ok(height)
}

pub(super) fn convex_vs_mesh(count: usize) -> Result<Plan> {
    let (mut draft, mut random) = (Draft::new(count), Random::new(3));
    let height = terrain(&mut draft, 1.0)?;
    let shapes = draft.mixed_shapes(1.0)?;
    for (index, place) in lattice(count, 1, 3.2).enumerate() {
        let pose = Pose::new(place.with_y(height(place) + 1.6), random.rotation());
        draft.add(Role::Awake, shapes[index % 4], pose);
    }
    Ok(draft.0)
}

/// Mixed bodies 3 m apart in a cube, which spin and fall together.
pub(super) fn cloud(count: usize) -> Result<Plan> {
    let (mut draft, mut random) = (Draft::new(count), Random::new(4));
    let shapes = draft.mixed_shapes(0.5)?;
    for place in lattice(count, (count as f32).cbrt().ceil() as usize, 3.0) {
        let pose = Pose::new(place + random.vector(-0.5..0.5), random.rotation());
        draft.add(Role::Awake, shapes[random.index(4)], pose).angular_velocity =
            random.vector(-2.0..2.0);
    }
    Ok(draft.0)
}

pub(super) fn falling(body: &PlannedBody, seconds: f32) -> Vec3 {
    body.pose.position - Vec3::Y * GRAVITY * seconds * seconds / 2.0
}

/// The cloud without gravity, growing evenly so that no two bodies ever meet.
pub(super) fn free_flight(count: usize) -> Result<Plan> {
    let mut plan = cloud(count)?;
    plan.world.gravity = Vec3::ZERO;
    plan.bodies.iter_mut().for_each(|body| body.linear_velocity = body.pose.position * 0.1);
    Ok(plan)
}

pub(super) fn coasting(body: &PlannedBody, seconds: f32) -> Vec3 {
    body.pose.position + body.linear_velocity * seconds
}

/// Half of `count` are pedestals, and half crates asleep on them. One more for every twenty is a
/// sensor in the air above. A hundred pedestals, spread over the world, have an awake crate.
pub(super) fn open_world(count: usize) -> Result<Plan> {
    const AWAKE: usize = 100;
    let mut draft = Draft::new(count + count / 20 + 2 * AWAKE);
    draft.0.world.max_contacts = 8192;
    let [pedestal, cube, zone] = [[1.5, 0.5, 1.5], [0.5; 3], [1.0; 3]].map(Shape::cuboid);
    let [pedestal, cube, zone] = [pedestal?, cube?, zone?].map(|shape| draft.shape(shape));
    let sites = count / 2 + AWAKE;
    for (index, place) in lattice(sites, 1, 5.0).enumerate() {
        let awake = index * AWAKE / sites != (index + 1) * AWAKE / sites;
        draft.add(Role::Fixed, pedestal, place.with_y(-0.5));
        draft.add(if awake { Role::Awake } else { Role::Asleep }, cube, place.with_y(0.5));
        if index % 10 == 0 && index < count / 2 {
            draft.add(Role::Sensor, zone, place.with_y(3.0));
        }
    }
    Ok(draft.0)
}

pub(super) fn resting(body: &PlannedBody, _seconds: f32) -> Vec3 {
    body.pose.position
}

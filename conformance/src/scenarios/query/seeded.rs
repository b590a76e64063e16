//! Thousands of seeded queries against turned and scaled primitives.

use super::solid::Solid;
use crate::prelude::*;

pub(super) const SCENARIOS: &[Scenario] = &[
    Scenario::new(
        "query/seeded_rays",
        "A ray hits a primitive where the primitive's closed-form distance first reaches zero.",
        |context| run(context, 50, rays),
    )
    .needs(ROUND),
    Scenario::new(
        "query/seeded_casts",
        "A ball and a primitive, either one cast at the other, touch where the primitive's \
         closed-form distance from the ball's centre first equals its radius.",
        |context| run(context, 25, casts),
    )
    .needs(ROUND),
    Scenario::new(
        "query/seeded_overlaps",
        "A ball overlaps a primitive by its radius less the closed-form distance of its centre.",
        |context| run(context, 25, overlaps),
    )
    .needs(ROUND),
    Scenario::new(
        "query/seeded_closest_points",
        "The closest point of a primitive lies on its surface, at the closed-form distance.",
        |context| run(context, 25, closest_points),
    )
    .needs(ROUND),
];

const ROUND: &[Capability] = &[Capability::Cylinders, Capability::Cones];
/// The contract lets a surface be off by 5 mm, so what passes nearer than this may go either way.
const GRAZE: f32 = 0.01;
const RADIUS: f32 = 0.4;

/// One primitive, and a ball at the origin of another world to query with that primitive.
struct Stage {
    solid: Solid,
    with_solid: World,
    with_ball: World,
    ball: Shape,
}

#[derive(Default)]
struct Errors {
    wrong_answers: u32,
    /// In metres, across the surface.
    lengths: Vec<f32>,
    /// In degrees.
    normals: Vec<f32>,
}

fn run(
    context: &mut Context,
    each: u32,
    query: fn(&Stage, &mut Random, &mut Errors) -> Result,
) -> Result {
    let mut random = Random::new(3);
    let ball = Shape::sphere(RADIUS)?;
    let (mut with_solid, mut with_ball) = (context.world()?, context.world()?);
    with_ball.create_body(fixed_at(Vec3::ZERO, &ball))?;
    for name in Solid::NAMES {
        let mut errors = Errors::default();
        for _ in 0..12 {
            let solid = Solid::random(name, &mut random)?;
            let body = with_solid
                .create_body(BodyDesc::fixed().pose(solid.pose).collider(&solid.shape))?;
            let stage = Stage { solid, with_solid, with_ball, ball: ball.clone() };
            (0..each).try_for_each(|_| query(&stage, &mut random, &mut errors))?;
            (with_solid, with_ball) = (stage.with_solid, stage.with_ball);
            with_solid.remove_body(body)?;
        }
        context.equal(format!("{name}: wrong hits and misses"), errors.wrong_answers, 0);
        context.at_least(format!("{name}: hits"), errors.lengths.len(), each * 2);
        context.at_most(format!("{name}: error in metres"), largest(errors.lengths), 0.005);
        context.at_most(
            format!("{name}: error of the normal in degrees"),
            largest(errors.normals),
            3.0,
        );
    }
    Ok(())
}

impl Errors {
    /// Counts a wrong answer, and passes on a right hit. `clearance` is negative for a hit.
    fn judge<T>(&mut self, found: Option<T>, clearance: f32) -> Option<T> {
        if clearance.abs() < GRAZE {
            return None;
        }
        self.wrong_answers += u32::from(found.is_some() != (clearance < 0.0));
        found.filter(|_| clearance < 0.0)
    }

    fn normal(&mut self, found: Vec3, expected: Option<Vec3>) {
        self.normals.extend(expected.map(|expected| found.angle_between(expected).to_degrees()));
    }

    /// Compares a ball of `radius` that went along `ray`, and the solid's normal where it stopped.
    fn sweep(&mut self, solid: &Solid, ray: &Ray, radius: f32, found: Option<(f32, Vec3)>) {
        let (limit, least) = solid.nearest_pass(ray);
        if let Some((distance, normal)) = self.judge(found, least - radius) {
            let exact = solid.first_touch(ray, radius, limit);
            // Along a slanting ray, a small error across the surface is a large one.
            let across = solid.distance(ray.point_at(distance)) - radius;
            self.lengths.push(if distance > limit { distance - exact } else { across.abs() });
            self.normal(normal, solid.normal(ray.point_at(distance), GRAZE));
        }
    }
}

fn ray_toward(solid: &Solid, random: &mut Random) -> Ray {
    let origin = solid.pose.position + random.direction() * 4.0;
    let aim = solid.pose.position + random.vector(-1.0..1.0);
    Ray::new(origin, (aim - origin).normalize(), 10.0)
}

fn rays(stage: &Stage, random: &mut Random, errors: &mut Errors) -> Result {
    let ray = ray_toward(&stage.solid, random);
    let hit = stage.with_solid.cast_ray(ray, &QueryFilter::default())?;
    errors.sweep(&stage.solid, &ray, 0.0, hit.map(|hit| (hit.distance, hit.normal)));
    Ok(())
}

fn casts(stage: &Stage, random: &mut Random, errors: &mut Errors) -> Result {
    let (solid, filter) = (&stage.solid, QueryFilter::default());
    let ray = ray_toward(solid, random);
    let hit = stage.with_solid.cast_shape(&stage.ball, ray.origin, ray.direction, 10.0, &filter)?;
    errors.sweep(solid, &ray, RADIUS, hit.map(|hit| (hit.distance, hit.normal)));
    let start = Pose::from(-ray.origin) * solid.pose;
    let hit = stage.with_ball.cast_shape(&solid.shape, start, -ray.direction, 10.0, &filter)?;
    errors.sweep(solid, &ray, RADIUS, hit.map(|hit| (hit.distance, -hit.normal)));
    Ok(())
}

fn overlaps(stage: &Stage, random: &mut Random, errors: &mut Errors) -> Result {
    let (solid, filter) = (&stage.solid, QueryFilter::default());
    let center = solid.pose.position + random.vector(-1.2..1.2);
    let distance = solid.distance(center);
    let of_ball = stage.with_solid.overlap_shape(&stage.ball, center, &filter)?;
    let of_solid =
        stage.with_ball.overlap_shape(&solid.shape, Pose::from(-center) * solid.pose, &filter)?;
    for (found, sign) in [(of_ball, 1.0), (of_solid, -1.0)] {
        if let Some(overlap) = errors.judge(found.first(), distance - RADIUS) {
            errors.lengths.push((overlap.depth - (RADIUS - distance)).abs());
            // From deep inside a round shape, many ways out are almost equally short.
            errors.normal(
                overlap.normal * sign,
                solid.normal(center, GRAZE).filter(|_| distance > GRAZE),
            );
        }
    }
    errors.judge(stage.with_solid.overlap_point(center, &filter)?.first(), distance);
    Ok(())
}

fn closest_points(stage: &Stage, random: &mut Random, errors: &mut Errors) -> Result {
    let solid = &stage.solid;
    let point = solid.pose.position + random.vector(-2.0..2.0);
    let distance = solid.distance(point).max(0.0);
    let hit = stage.with_solid.closest_point(point, 1.5, &QueryFilter::default())?;
    if let Some(hit) = errors.judge(hit, distance - 1.5) {
        errors.lengths.push((hit.distance - distance).abs().max(solid.distance(hit.point)));
        errors.normal(hit.normal, solid.normal(point, GRAZE).filter(|_| distance > 0.1));
    }
    Ok(())
}

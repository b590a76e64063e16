//! Stepping a scene and reading a figure from it.

use crate::prelude::*;

/// A body and where it started, in metres.
pub(super) type Placed = (BodyId, Vec3);

/// Creates a body, and remembers where.
pub(super) fn place(world: &mut World, desc: BodyDesc) -> Result<Placed> {
    let start = desc.position;
    Ok((world.create_body(desc)?, start))
}

/// The number of steps that comes nearest to `seconds`.
pub(super) fn steps_in(seconds: f32) -> u32 {
    (seconds / DT).round() as u32
}

/// Steps for `seconds`, and takes a reading after each step.
pub(super) fn readings(
    world: &mut World,
    seconds: f32,
    mut read: impl FnMut(&World) -> Result<f32>,
) -> Result<Vec<f32>> {
    let step = |_| {
        world.step(DT)?;
        read(world)
    };
    (0..steps_in(seconds)).map(step).collect()
}

/// Steps for `seconds`, and returns the largest reading after any step.
pub(super) fn peak(
    world: &mut World,
    seconds: f32,
    read: impl FnMut(&World) -> Result<f32>,
) -> Result<f32> {
    Ok(largest(readings(world, seconds, read)?))
}

/// The mean of `values`.
pub(super) fn mean(values: &[f32]) -> f32 {
    values.iter().sum::<f32>() / values.len() as f32
}

/// Steps until `is_over`, or for `limit` seconds. Returns the time taken, in seconds.
pub(super) fn time_until(
    world: &mut World,
    limit: f32,
    mut is_over: impl FnMut(&World) -> Result<bool>,
) -> Result<f32> {
    for step in 1..=steps_in(limit) {
        world.step(DT)?;
        if is_over(world)? {
            return Ok(step as f32 * DT);
        }
    }
    Ok(limit)
}

/// Whether all that can sleep does. A crowd cannot.
pub(super) fn is_asleep(world: &World) -> bool {
    !world.awake_bodies().any(|body| body.can_sleep())
}

/// The seconds until the scene sleeps, up to `limit`.
pub(super) fn time_to_sleep(world: &mut World, limit: f32) -> Result<f32> {
    time_until(world, limit, |world| Ok(is_asleep(world)))
}

/// How far each body is from where it started, in metres.
pub(super) fn shifts(world: &World, bodies: &[Placed]) -> Result<Vec<Vec3>> {
    bodies.iter().map(|&(body, start)| Ok(position_of(world, body)? - start)).collect()
}

/// The mean level distance of bodies from where they started, in metres.
pub(super) fn scatter(world: &World, bodies: &[Placed]) -> Result<f32> {
    let level = shifts(world, bodies)?.into_iter().map(|shift| shift.with_y(0.0).length());
    Ok(mean(&Vec::from_iter(level)))
}

/// The speed of the fastest of `bodies`, in m/s.
pub(super) fn top_speed(world: &World, bodies: &[Placed]) -> Result<f32> {
    let speeds = bodies.iter().map(|&(body, _)| Ok(velocity_of(world, body)?.length()));
    Ok(largest(speeds.collect::<Result<Vec<_>>>()?))
}

/// 1 if something happened and 0 if not, so that the mean is the share of variants.
pub(super) fn count(happened: bool) -> f32 {
    f32::from(u8::from(happened))
}

//! Finding what the wheels stand on.

use glam::Vec3;

use super::{VehicleRecord, Vehicles, WheelContact, vehicle_slot};
use crate::backend::{ColliderSlot, RawHit, Search, WheelGround};
use crate::rigid::{Rigid, body_slot, keep_nearest};
use crate::{Bounds, Material, Pose, Ray, Result, VehicleDesc, VehicleId, WheelDesc};

/// A surface that leans more than 80° from the suspension's axis is a wall.
const WALL_COSINE: f32 = 0.17;
/// A one-way collider carries a wheel that comes from within 60° of its side.
const ONE_WAY_COSINE: f32 = 0.5;

/// From the top of a wheel that is fully compressed to the bottom of one that hangs free.
fn wheel_ray(desc: &VehicleDesc, wheel: &WheelDesc, chassis: &Pose) -> Ray {
    let origin = chassis.transform_point(wheel.position + desc.up * wheel.radius);
    Ray::new(origin, chassis.rotation * -desc.up, wheel.travel + 2.0 * wheel.radius)
}

fn cast_wheel(rigid: &Rigid, record: &VehicleRecord, ray: &Ray) -> Option<RawHit> {
    let accepts = |slot: ColliderSlot| {
        rigid.colliders().at(slot.0).is_some_and(|(id, collider)| {
            let faces = |side: Vec3| (rigid.collider_pose(id).rotation * side).dot(-ray.direction);
            collider.body != record.chassis
                && !collider.desc.sensor
                && collider.desc.filter.allows(&record.desc.filter)
                && collider.desc.one_way.is_none_or(|side| faces(side) >= ONE_WAY_COSINE)
                && rigid.bodies()[collider.body].is_visible()
                && !rigid.ignored().contains(record.chassis, collider.body)
        })
    };
    let mut nearest = None;
    rigid.backend().cast_ray(ray, Search::Closest, Some(&accepts), &mut |hit| {
        keep_nearest(&mut nearest, hit);
    });
    // A ray that starts inside something says nothing of where its surface is.
    let mut hit = nearest.filter(|hit| hit.distance > 0.0)?;
    let cosine = -hit.normal.dot(ray.direction);
    hit.point = ray.origin + ray.direction * hit.distance;
    hit.normal *= cosine.signum();
    (cosine.abs() >= WALL_COSINE).then_some(hit)
}

impl Vehicles {
    /// Brings the tree of wheels up to date with a vehicle's place.
    pub(super) fn update_wheel_bounds(&mut self, rigid: &Rigid, id: VehicleId) {
        let record = &self.records[id];
        let reaches =
            record.desc.wheels.iter().map(|it| it.position.length() + it.travel + it.radius);
        let center = rigid.bodies()[record.chassis].pose.position;
        let bounds = Bounds::new(center, center).grown(reaches.fold(0.0, f32::max));
        self.wheels.update(vehicle_slot(id), &bounds, 2.0);
    }

    /// Casts each wheel's ray. A contact keeps the load and the slip of the one before.
    pub(super) fn find_ground(&mut self, rigid: &Rigid, id: VehicleId) {
        let full_grip = Material::default().friction;
        for index in 0..self.records[id].drives.len() {
            let record = &self.records[id];
            let (wheel, chassis) = (&record.desc.wheels[index], &rigid.bodies()[record.chassis]);
            let ray = wheel_ray(&record.desc, wheel, &chassis.pose);
            let found = cast_wheel(rigid, record, &ray).and_then(|hit| {
                let (id, collider) = rigid.colliders().at(hit.collider.0)?;
                let friction = wheel.grip * (collider.desc.material.friction / full_grip).min(1.0);
                let extension = (hit.distance - 2.0 * wheel.radius).min(wheel.travel);
                let (body, met) = (body_slot(collider.body), rigid.participant(id));
                let before = record.contacts[index];
                let contact = WheelContact {
                    target: met.target,
                    user_data: met.user_data,
                    collider_user_data: met.collider_user_data,
                    point: hit.point,
                    normal: hit.normal,
                    friction,
                    load: before.map_or(0.0, |before| before.load),
                    slip_ratio: before.map_or(0.0, |before| before.slip_ratio),
                    slip_angle: before.map_or(0.0, |before| before.slip_angle),
                };
                Some((WheelGround::new(body, hit.point, hit.normal, extension, friction), contact))
            });
            let record = &mut self.records[id];
            (record.drives[index].ground, record.contacts[index]) = found.unzip();
        }
    }

    /// Wakes a vehicle with a wheel in `bounds`. Its chassis may be well clear of them.
    pub(super) fn wake_wheels_within(
        &mut self,
        rigid: &mut Rigid,
        id: VehicleId,
        bounds: &Bounds,
    ) -> Result<()> {
        let record = &mut self.records[id];
        let (desc, chassis) = (&record.desc, record.chassis);
        let pose = &rigid.bodies()[chassis].pose;
        let is_near = desc.wheels.iter().any(|wheel| {
            let Ray { origin, direction, max_distance } = wheel_ray(desc, wheel, pose);
            let end = origin + direction * max_distance;
            Bounds::new(origin.min(end), origin.max(end)).intersects(bounds)
        });
        if !is_near || !rigid.bodies()[chassis].is_simulated() {
            return Ok(());
        }
        record.is_disturbed = true;
        rigid.wake_body(chassis)
    }
}

//! Lines that show what the simulation sees.

mod api;
mod outline;

use anyphys_core::setters;
use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::areas::Areas;
use crate::rigid::Rigid;
use crate::{BodyKind, Geometry};

/// The length of a contact's normal, in metres.
const NORMAL_LENGTH: f32 = 0.25;

/// What [`World::debug_lines`](crate::World::debug_lines) draws.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct DebugOptions {
    /// The outlines of colliders, characters, wheels and soft bodies. Default: true.
    pub shapes: bool,
    /// The box around each collider. Default: false.
    pub bounds: bool,
    /// The normal at each point of the contacts that are kept. Default: true.
    pub contacts: bool,
    /// Joints. Default: true.
    pub joints: bool,
}

impl Default for DebugOptions {
    fn default() -> Self {
        Self { shapes: true, bounds: false, contacts: true, joints: true }
    }
}

impl DebugOptions {
    setters! { shapes: bool, bounds: bool, contacts: bool, joints: bool }
}

/// What a line shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum DebugKind {
    /// A collider of a fixed body.
    Fixed,
    /// A collider of a kinematic body, or a character.
    Kinematic,
    /// A collider of an awake dynamic body, or a wheel.
    Dynamic,
    /// A collider of a sleeping body.
    Sleeping,
    /// A sensor.
    Sensor,
    /// The box around a collider.
    Bounds,
    /// The normal at a contact point.
    Contact,
    /// A joint.
    Joint,
    /// An edge of a soft body.
    SoftBody,
}

impl DebugKind {
    /// A colour for it, as sRGB from 0 to 1.
    pub fn color(self) -> [f32; 3] {
        match self {
            Self::Fixed => [0.6, 0.6, 0.6],
            Self::Kinematic => [0.34, 0.71, 0.91],
            Self::Dynamic => [0.9, 0.62, 0.0],
            Self::Sleeping => [0.0, 0.45, 0.7],
            Self::Sensor => [0.0, 0.62, 0.45],
            Self::Bounds => [0.35, 0.35, 0.35],
            Self::Contact => [0.84, 0.2, 0.0],
            Self::Joint => [0.94, 0.89, 0.26],
            Self::SoftBody => [0.8, 0.47, 0.65],
        }
    }
}

/// A line in world space.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct DebugLine {
    /// One end, in metres.
    pub start: Vec3,
    /// The other end, in metres.
    pub end: Vec3,
    /// What it shows.
    pub kind: DebugKind,
}

fn draw(rigid: &Rigid, areas: &Areas, options: &DebugOptions, lines: &mut Vec<DebugLine>) {
    lines.clear();
    for (id, collider) in rigid.colliders().iter() {
        let (body, shape) = (&rigid.bodies()[collider.body], &collider.desc.shape);
        let kind = match body.kind {
            _ if !body.enabled => continue,
            _ if collider.desc.sensor => DebugKind::Sensor,
            _ if body.sleeping => DebugKind::Sleeping,
            BodyKind::Fixed => DebugKind::Fixed,
            BodyKind::Kinematic => DebugKind::Kinematic,
            BodyKind::Dynamic => DebugKind::Dynamic,
        };
        if options.shapes {
            outline::draw_shape(shape, &rigid.collider_pose(id), kind, lines);
        }
        if options.bounds && !matches!(shape.geometry(), Geometry::Plane) {
            outline::draw_bounds(&rigid.collider_bounds(id), lines);
        }
    }
    if options.contacts {
        for contact in rigid.contacts().sorted().into_iter().map(|kept| &kept.contact) {
            lines.extend(contact.points().iter().map(|point| DebugLine {
                start: point.position,
                end: point.position + contact.normal * NORMAL_LENGTH,
                kind: DebugKind::Contact,
            }));
        }
    }
    for area in areas.all() {
        area.debug_lines(rigid, options, lines);
    }
}

//! Pebble: a small rigid-body engine behind anyphys, made only from the public API.
//!
//! Parry does its geometry, and sequential impulses solve its contacts. It has no joints, remembers
//! no impulse from one step to the next, and lets a body sleep only when told to.
//!
//! ```
//! use anyphys::prelude::*;
//! use anyphys_example_backend::Pebble;
//!
//! let mut world = World::with_backend(WorldDesc::default(), Pebble::create)?;
//! world.create_body(BodyDesc::fixed().collider(Shape::plane()))?;
//! let ball = BodyDesc::dynamic().position([0.0, 2.0, 0.0]).collider(Shape::sphere(0.5)?);
//! let ball = world.create_body(ball)?;
//! for _ in 0..120 {
//!     world.step(1.0 / 60.0)?;
//! }
//! assert!((world.body(ball)?.position().y - 0.5).abs() < 0.005);
//! # anyphys::Result::<()>::Ok(())
//! ```

#![forbid(unsafe_code)]

mod body;
mod collider;
mod contacts;
mod query;
mod solver;

use std::fmt::Debug;

use anyphys::backend::{
    Backend, BodyMotion, BodySlot, ColliderSlot, ContactRules, SlotMap, StepOutput,
};
use anyphys::{BodyKind, Capability, Engine, EngineInfo, Error, Result, Support, Vec3, WorldDesc};

use crate::body::Body;
use crate::collider::Collider;

/// One world of the engine.
pub struct Pebble {
    gravity: Vec3,
    bounce_threshold: f32,
    bodies: SlotMap<BodySlot, Body>,
    colliders: SlotMap<ColliderSlot, Collider>,
    rules: ContactRules,
}

impl Pebble {
    /// An empty world, in the form that [`anyphys::World::with_backend`] asks for.
    pub fn create(desc: &WorldDesc) -> Result<Box<dyn Backend>> {
        Ok(Box::new(Self {
            gravity: desc.gravity,
            bounce_threshold: desc.bounce_threshold,
            bodies: SlotMap::default(),
            colliders: SlotMap::default(),
            rules: ContactRules::default(),
        }))
    }
}

impl Backend for Pebble {
    fn info(&self) -> EngineInfo {
        EngineInfo::custom("pebble", env!("CARGO_PKG_VERSION"))
    }

    fn support(&self, capability: Capability) -> Support {
        match capability {
            Capability::OriginShift
            | Capability::Cylinders
            | Capability::Cones
            | Capability::ContactImpulses
            | Capability::SurfaceVelocity
            | Capability::OneWayColliders => Support::NATIVE,
            _ => Support::unsupported("Pebble has only rigid bodies and their contacts."),
        }
    }

    fn set_gravity(&mut self, gravity: Vec3) {
        self.gravity = gravity;
    }

    fn shift_origin(&mut self, offset: Vec3) -> Result<()> {
        self.bodies.iter_mut().for_each(|(_, body)| body.pose.position -= offset);
        Ok(())
    }

    fn step(&mut self, dt: f32, output: &mut StepOutput) -> Result<()> {
        let mut points = self.find_contacts(dt);
        self.rules.end_step();
        for (_, body) in self.bodies.iter_mut() {
            body.accelerate(self.gravity, dt);
        }
        solver::solve(&mut self.bodies, &mut points, self.bounce_threshold, dt);

        let is_reported = |slot| self.rules.surface(slot).is_some_and(|it| it.report_contacts);
        let contacts = points.iter().map(|point| point.contact);
        output.contacts.extend(contacts.filter(|it| it.colliders.into_iter().any(is_reported)));
        for (slot, body) in self.bodies.iter() {
            if body.kind != BodyKind::Fixed && !body.sleeping {
                let [linear, angular] = body.velocity;
                output.moved.push(BodyMotion::new(slot, body.pose, linear, angular, false));
            }
        }
        Ok(())
    }
}

fn empty(slot: impl Debug) -> Error {
    Error::engine_failed(Engine::Custom, format_args!("{slot:?} holds nothing"))
}

/// For a change or a shape that a later anyphys has added.
fn unknown(what: impl Debug) -> Error {
    Error::engine_failed(Engine::Custom, format_args!("Pebble does not know {what:?}"))
}

#[cfg(doctest)]
#[doc = include_str!("../../../docs/backends.md")]
mod guide {}

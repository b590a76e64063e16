//! A real backend with a fault put in on purpose.

use anyphys::backend::*;
use anyphys::prelude::*;
use anyphys::{EngineInfo, Result, Support};
use anyphys_conformance::{Ledger, Subject};

/// Hooks that tamper with what passes between the `World` and the engine.
#[derive(Clone, Copy)]
pub(crate) struct Fault {
    pub(crate) world: fn(&mut WorldDesc),
    pub(crate) body: fn(&mut BodySpec<'_>),
    pub(crate) collider: fn(&mut ColliderSpec),
    /// Returns whether the change reaches the engine.
    pub(crate) body_change: fn(&BodyChange) -> bool,
    pub(crate) collider_change: fn(&ColliderChange) -> bool,
    /// Takes the step in the engine's place.
    pub(crate) step: fn(&mut Broken, f32, &mut StepOutput) -> Result<()>,
    /// Sees the hits of rays and of shape casts.
    pub(crate) hit: fn(&mut RawHit),
    pub(crate) overlap: fn(&mut RawOverlap),
}

impl Fault {
    pub(crate) const NONE: Self = Self {
        world: |_| {},
        body: |_| {},
        collider: |_| {},
        body_change: |_| true,
        collider_change: |_| true,
        step: |broken, dt, output| broken.engine.step(dt, output),
        hit: |_| {},
        overlap: |_| {},
    };

    /// `engine` with this fault, and with its ledger.
    pub(crate) fn in_engine(self, engine: Engine) -> Subject {
        let subject = Subject::custom("broken", move |desc| {
            let mut desc = desc.clone();
            (self.world)(&mut desc);
            let engine = anyphys::backend::create(engine, &desc)?;
            Ok(Box::new(Broken { engine, fault: self, loads: Vec::new(), contacts: Vec::new() }))
        });
        subject.with_ledger(Ledger::embedded(engine))
    }
}

pub(crate) struct Broken {
    pub(crate) engine: Box<dyn Backend>,
    fault: Fault,
    /// The last load on each body.
    pub(crate) loads: Vec<(BodySlot, BodyChange)>,
    /// For a fault to keep contacts in.
    pub(crate) contacts: Vec<RawContact>,
}

impl Broken {
    fn tampered(&self, collider: &ColliderSpec) -> ColliderSpec {
        let mut collider = collider.clone();
        (self.fault.collider)(&mut collider);
        collider
    }

    fn tampered_hit(&self, mut hit: RawHit) -> RawHit {
        (self.fault.hit)(&mut hit);
        hit
    }
}

macro_rules! forward_areas {
    ($($shared:ident, $exclusive:ident: $area:ident;)*) => {$(
        fn $shared(&self) -> Option<&dyn $area> {
            self.engine.$shared()
        }

        fn $exclusive(&mut self) -> Option<&mut dyn $area> {
            self.engine.$exclusive()
        }
    )*};
}

impl Backend for Broken {
    fn info(&self) -> EngineInfo {
        EngineInfo::custom("broken", "0")
    }

    fn support(&self, capability: Capability) -> Support {
        self.engine.support(capability)
    }

    fn set_gravity(&mut self, gravity: Vec3) {
        self.engine.set_gravity(gravity);
    }

    fn shift_origin(&mut self, offset: Vec3) -> Result<()> {
        self.engine.shift_origin(offset)
    }

    fn step(&mut self, dt: f32, output: &mut StepOutput) -> Result<()> {
        (self.fault.step)(self, dt, output)
    }

    fn checkpoints_mut(&mut self) -> Option<&mut dyn CheckpointBackend> {
        self.engine.checkpoints_mut()
    }

    forward_areas! {
        joints, joints_mut: JointBackend;
        articulations, articulations_mut: ArticulationBackend;
        characters, characters_mut: CharacterBackend;
        vehicles, vehicles_mut: VehicleBackend;
        soft_bodies, soft_bodies_mut: SoftBodyBackend;
    }
}

impl BodyBackend for Broken {
    fn create_bodies(&mut self, bodies: &[BodySpec<'_>]) -> Result<()> {
        let colliders: Vec<Vec<ColliderSpec>> = (bodies.iter())
            .map(|body| body.colliders.iter().map(|collider| self.tampered(collider)).collect())
            .collect();
        let mut bodies = bodies.to_vec();
        for (body, colliders) in bodies.iter_mut().zip(&colliders) {
            body.colliders = colliders;
            (self.fault.body)(body);
        }
        self.engine.create_bodies(&bodies)
    }

    fn remove_bodies(&mut self, bodies: &[BodySlot]) -> Result<()> {
        self.loads.retain(|(body, _)| !bodies.contains(body));
        self.contacts.clear();
        self.engine.remove_bodies(bodies)
    }

    fn update_body(&mut self, body: BodySlot, change: &BodyChange) -> Result<()> {
        if matches!(change, BodyChange::Load { .. }) {
            self.loads.retain(|(other, _)| *other != body);
            self.loads.push((body, change.clone()));
        }
        if (self.fault.body_change)(change) {
            self.engine.update_body(body, change)
        } else {
            Ok(())
        }
    }

    fn set_pair_ignored(&mut self, first: BodySlot, second: BodySlot, ignored: bool) -> Result<()> {
        self.engine.set_pair_ignored(first, second, ignored)
    }
}

impl ColliderBackend for Broken {
    fn set_screen(&mut self, collider: ColliderSlot, screen: Option<SharedScreen>) -> Result<()> {
        self.engine.set_screen(collider, screen)
    }

    fn create_collider(&mut self, body: BodySlot, collider: &ColliderSpec) -> Result<()> {
        let collider = self.tampered(collider);
        self.engine.create_collider(body, &collider)
    }

    fn remove_collider(&mut self, collider: ColliderSlot) -> Result<()> {
        self.contacts.clear();
        self.engine.remove_collider(collider)
    }

    fn update_collider(&mut self, collider: ColliderSlot, change: &ColliderChange) -> Result<()> {
        match (self.fault.collider_change)(change) {
            true => self.engine.update_collider(collider, change),
            false => Ok(()),
        }
    }
}

impl QueryBackend for Broken {
    fn cast_ray(
        &self,
        ray: &Ray,
        search: Search,
        accepts: Accepts<'_>,
        found: &mut dyn FnMut(RawHit),
    ) {
        self.engine.cast_ray(ray, search, accepts, &mut |hit| found(self.tampered_hit(hit)));
    }

    fn cast_shape(
        &self,
        shape: &Shape,
        pose: &Pose,
        direction: Vec3,
        max_distance: f32,
        search: Search,
        accepts: Accepts<'_>,
        found: &mut dyn FnMut(RawHit),
    ) -> Result<()> {
        let found = &mut |hit| found(self.tampered_hit(hit));
        self.engine.cast_shape(shape, pose, direction, max_distance, search, accepts, found)
    }

    fn overlap(
        &self,
        shape: &Shape,
        pose: &Pose,
        accepts: Accepts<'_>,
        found: &mut dyn FnMut(RawOverlap),
    ) -> Result<()> {
        self.engine.overlap(shape, pose, accepts, &mut |mut overlap| {
            (self.fault.overlap)(&mut overlap);
            found(overlap);
        })
    }

    fn closest_point(
        &self,
        point: Vec3,
        max_distance: f32,
        accepts: Accepts<'_>,
        found: &mut dyn FnMut(RawHit),
    ) -> Result<()> {
        self.engine.closest_point(point, max_distance, accepts, found)
    }

    fn colliders_near(&self, bounds: &Bounds, found: &mut dyn FnMut(ColliderSlot)) {
        self.engine.colliders_near(bounds, found);
    }
}

//! Colliders: one PhysX shape each, or one for each part of a compound.

use std::ptr::NonNull;
use std::sync::Arc;

use anyphys_core::backend::{
    BodySlot, ColliderBackend, ColliderChange, ColliderSlot, ColliderSpec, ColliderSurface,
    SharedScreen, Slot,
};
use anyphys_core::internal::unlisted;
use anyphys_core::{AxisLocks, Capability, Engine, Error, Geometry, Pose, Result, Shape};
use physx_sys::{self as px, PxFilterData, PxShape, PxShapeFlag, PxShapeFlags};
use smallvec::SmallVec;

use crate::actor::{Actor, Class};
use crate::body::Body;
use crate::convert::{finite_pose, tag, to_transform, user_data};
use crate::material::{self, SharedMaterial};
use crate::sdk::Sdk;
use crate::shape::Cooked;
use crate::{PhysXBackend, failure};

/// What a shape asks of its pairs.
#[repr(u32)]
enum Wants {
    Reports = 1,
    Modification = 2,
    Ccd = 4,
    Screening = 8,
    /// Its body is dynamic, and large or of many parts.
    Counting = 16,
}

/// PhysX counts an actor's shapes in 16 bits, and does not check that they fit.
const MOST_SHAPES: usize = u16::MAX as usize;

pub(crate) struct Collider {
    // Dropped before the material, which the parts use.
    parts: SmallVec<[Part; 1]>,
    material: Arc<SharedMaterial>,
    screened: bool,
    /// Whether tens of thousands of others could touch it.
    is_vast: bool,
}

/// A live shape of an idle scene, or of none: what every `SAFETY` comment here relies on.
struct Part {
    raw: NonNull<PxShape>,
    /// PhysX does not keep custom geometry alive.
    _geometry: Arc<Cooked>,
}

impl Part {
    fn new(
        sdk: &Sdk,
        slot: ColliderSlot,
        geometry: Arc<Cooked>,
        pose: Pose,
        material: &SharedMaterial,
        sensor: bool,
    ) -> Result<Self> {
        let mut flags = PxShapeFlags::SceneQueryShape;
        flags.set(PxShapeFlags::SimulationShape, !sensor);
        let pose = pose * geometry.pose();
        let _table = material::lock_table();
        // SAFETY: the geometry and material are alive, and the shape is checked before its use.
        unsafe {
            let raw = px::PxPhysics_createShape_mut(
                sdk.physics(),
                geometry.raw(),
                material.raw(),
                true,
                flags,
            );
            let raw = NonNull::new(raw).ok_or_else(|| failure("it could not make a shape"))?;
            (*raw.as_ptr()).userData = user_data(slot.0);
            if pose != Pose::IDENTITY {
                px::PxShape_setLocalPose_mut(raw.as_ptr(), &to_transform(&pose));
            }
            Ok(Self { raw, _geometry: geometry })
        }
    }
}

impl Drop for Part {
    fn drop(&mut self) {
        let _table = material::lock_table();
        // SAFETY: the shape is alive, and no actor has it any more.
        unsafe { px::PxShape_release_mut(self.raw.as_ptr()) };
    }
}

impl Collider {
    /// Makes the shapes of `spec` and attaches them to `body`, or leaves nothing.
    fn attached(sdk: &Sdk, body: &Body, spec: &ColliderSpec) -> Result<Self> {
        finite_pose(&spec.pose)?;
        check_shape(&body.actor, &spec.shape)?;
        let count = body.actor.shape_count() + spec.shape.parts().count();
        if count > MOST_SHAPES {
            return Err(failure(format_args!(
                "a body holds at most 65,535 colliders and parts of compounds, not {count}"
            )));
        }
        let material = SharedMaterial::get(sdk, &spec.surface.material)?;
        let is_vast = spec.shape.bounds().half_extents().max_element() >= 2.0;
        let mut collider = Self { parts: SmallVec::new(), material, screened: false, is_vast };
        for (pose, shape) in spec.shape.parts() {
            let geometry = Cooked::of(sdk, shape)?;
            let (pose, sensor) = (spec.pose * pose, spec.surface.sensor);
            let part = Part::new(sdk, spec.slot, geometry, pose, &collider.material, sensor)?;
            collider.parts.push(part);
        }
        collider.refilter(spec.slot, &spec.surface, body);

        // SAFETY: the actor and the shapes are alive, and the shapes are on no other actor.
        let attach = |shape| unsafe { px::PxRigidActor_attachShape_mut(body.actor.raw(), shape) };
        if !collider.shapes().all(attach) {
            collider.detach(&body.actor);
            return Err(failure("it refused a collider; the log says why"));
        }
        Ok(collider)
    }

    /// Its PhysX shapes. Each one's `userData` is the [`tag`] of the collider.
    pub(crate) fn shapes(&self) -> impl Iterator<Item = *mut PxShape> {
        self.parts.iter().map(|part| part.raw.as_ptr())
    }

    pub(crate) fn detach(&self, actor: &Actor) {
        for shape in self.shapes() {
            // SAFETY: the actor and the shape are alive.
            unsafe {
                if px::PxShape_getActor(shape) == actor.raw() {
                    px::PxRigidActor_detachShape_mut(actor.raw(), shape, false);
                }
            }
        }
    }

    /// A sensor is left out of the simulation altogether.
    fn set_sensor(&self, sensor: bool) {
        for shape in self.shapes() {
            // SAFETY: the shape is alive.
            unsafe { px::PxShape_setFlag_mut(shape, PxShapeFlag::SimulationShape, !sensor) };
        }
    }

    fn set_material(&mut self, material: Arc<SharedMaterial>) {
        if Arc::ptr_eq(&material, &self.material) {
            return;
        }
        let table = material::lock_table();
        for shape in self.shapes() {
            // SAFETY: the shape and the material are alive, and the material is kept below.
            unsafe { px::PxShape_setMaterials_mut(shape, &material.raw(), 1) };
        }
        drop(table);
        self.material = material;
    }

    /// Has PhysX find the collider's pairs anew, since it never starts to report a pair that
    /// touches already. Not for a sensor, which has none.
    fn forget_pairs(&self, actor: &Actor) {
        let shapes: Vec<_> = self.shapes().collect();
        // SAFETY: the actor is alive, and these are simulated shapes of it.
        unsafe {
            let scene = px::PxActor_getScene(actor.raw().cast());
            if !scene.is_null() {
                px::PxScene_resetFiltering_mut_1(
                    scene,
                    actor.raw(),
                    shapes.as_ptr(),
                    shapes.len() as u32,
                );
            }
        }
    }

    /// Sets the filter data, which makes PhysX judge the collider's pairs again.
    fn refilter(&self, slot: ColliderSlot, surface: &ColliderSurface, body: &Body) {
        // PhysX's CCD takes a body of infinite mass for a kinematic one, and writes past an array
        // when such a body has more pairs with fixed ones than there are bodies.
        let is_pinned = body.options.locks.contains(AxisLocks::TRANSLATION);
        let is_simulated = body.actor.simulated().is_some();
        let wants = [
            (Wants::Reports as u32, surface.report_contacts),
            (
                Wants::Modification as u32,
                surface.modifies_contacts() || surface.material.static_friction.is_some(),
            ),
            (Wants::Screening as u32, self.screened),
            (Wants::Ccd as u32, body.options.ccd && !is_pinned && is_simulated),
            (Wants::Counting as u32, is_simulated && (self.is_vast || body.shape_bound >= 64)),
        ];
        let wants = wants.into_iter().filter_map(|(bit, wanted)| wanted.then_some(bit)).sum();
        let data = PxFilterData {
            word0: tag(slot.0),
            word1: wants,
            word2: body.shape_bound,
            word3: body.actor.tag(),
        };
        for shape in self.shapes() {
            // SAFETY: the shape is alive.
            unsafe { px::PxShape_setSimulationFilterData_mut(shape, &data) };
        }
    }
}

impl PhysXBackend {
    /// Keeps a body's [`shape_bound`](Body::shape_bound) true, at a cost that doubling spreads.
    fn raise_shape_bound(&mut self, slot: BodySlot) {
        let Some(body) = self.bodies.get_mut(slot) else { return };
        let count = body.actor.shape_count() as u32;
        if count > body.shape_bound {
            body.shape_bound = count.next_power_of_two();
            self.refilter_body(slot);
        }
    }

    /// Makes PhysX ask [`ContactRules`](anyphys_core::backend::ContactRules) again about every
    /// pair of a body.
    pub(crate) fn refilter_body(&mut self, slot: BodySlot) {
        let Some(body) = self.bodies.get(slot) else { return };
        for &slot in &body.colliders {
            if let (Some(collider), Some(surface)) =
                (self.colliders.get(slot), self.rules.surface(slot))
            {
                collider.refilter(slot, surface, body);
            }
        }
    }
}

impl ColliderBackend for PhysXBackend {
    fn create_collider(&mut self, body: BodySlot, spec: &ColliderSpec) -> Result<()> {
        self.colliders.check_free(spec.slot)?;
        let collider = Collider::attached(self.sdk, self.body(body)?, spec)?;
        self.colliders.insert(spec.slot, collider);
        self.rules.set_collider(spec.slot, body, spec.surface);
        if let Some(body) = self.bodies.get_mut(body) {
            body.colliders.push(spec.slot);
        }
        self.raise_shape_bound(body);
        Ok(())
    }

    fn remove_collider(&mut self, slot: ColliderSlot) -> Result<()> {
        let body = self.rules.body(slot).and_then(|body| self.bodies.get_mut(body));
        let body = body.ok_or_else(|| slot.vacant())?;
        self.colliders.take(slot)?.detach(&body.actor);
        body.colliders.iter().position(|&other| other == slot).map(|at| body.colliders.remove(at));
        self.rules.remove_collider(slot);
        Ok(())
    }

    fn update_collider(&mut self, slot: ColliderSlot, change: &ColliderChange) -> Result<()> {
        let (Some(collider), Some(owner), Some(&old)) =
            (self.colliders.get_mut(slot), self.rules.body(slot), self.rules.surface(slot))
        else {
            return Err(slot.vacant());
        };
        let body = self.bodies.get(owner).ok_or_else(|| slot.vacant())?;
        match change {
            ColliderChange::Shape(shape, pose) => {
                let spec = ColliderSpec::new(slot, shape.clone(), *pose, old);
                let mut replacement = Collider::attached(self.sdk, body, &spec)?;
                replacement.screened = collider.screened;
                replacement.refilter(slot, &old, body);
                std::mem::replace(collider, replacement).detach(&body.actor);
                self.raise_shape_bound(owner);
            }
            ColliderChange::Surface(surface) => {
                collider.set_material(SharedMaterial::get(self.sdk, &surface.material)?);
                if surface.sensor != old.sensor {
                    collider.set_sensor(surface.sensor);
                }
                collider.refilter(slot, surface, body);
                if surface.report_contacts != old.report_contacts && !surface.sensor {
                    collider.forget_pairs(&body.actor);
                }
                self.rules.set_collider(slot, owner, *surface);
            }
            _ => return Err(failure(format_args!("the backend does not know {change:?}"))),
        }
        Ok(())
    }

    fn set_screen(&mut self, slot: ColliderSlot, screen: Option<SharedScreen>) -> Result<()> {
        let collider = self.colliders.find_mut(slot)?;
        collider.screened = screen.is_some();
        if self.rules.set_screen(slot, screen)
            && let Some(surface) = self.rules.surface(slot)
            && let Some(body) = self.rules.body(slot).and_then(|body| self.bodies.get(body))
        {
            collider.refilter(slot, surface, body);
        }
        Ok(())
    }
}

/// PhysX makes a shape of each part of each compound, and does not check that it got the memory.
pub(crate) fn check_memory<'a>(colliders: impl Iterator<Item = &'a ColliderSpec>) -> Result<()> {
    const BYTES_PER_PART: usize = 1024;
    let count = |spec: &ColliderSpec| match spec.shape.geometry() {
        Geometry::Compound(parts) => parts.len(),
        Geometry::Cuboid { .. }
        | Geometry::Sphere { .. }
        | Geometry::Capsule { .. }
        | Geometry::Cylinder { .. }
        | Geometry::Cone { .. }
        | Geometry::Plane
        | Geometry::ConvexHull(_)
        | Geometry::TriangleMesh(_)
        | Geometry::HeightField(_) => 1,
        _ => unlisted(),
    };
    let parts = colliders.map(count).fold(0, usize::saturating_add);
    let mut trial = Vec::<u8>::new();
    if parts >= 4096 && trial.try_reserve(parts.saturating_mul(BYTES_PER_PART)).is_err() {
        return Err(failure(format_args!("there is no memory for {parts} shapes")));
    }
    // An allocation that is never used may be left out.
    std::hint::black_box(trial);
    Ok(())
}

/// A release build of PhysX would accept these, and crash in the next step.
fn check_shape(actor: &Actor, shape: &Shape) -> Result<()> {
    let simulated = actor.simulated().is_some();
    match shape.geometry() {
        Geometry::TriangleMesh(_) if simulated => {
            Err(Error::Unsupported { capability: Capability::DynamicMeshes, engine: Engine::PhysX })
        }
        Geometry::HeightField(_) if simulated => Err(failure("a height field cannot be dynamic")),
        Geometry::Plane if actor.class() != Class::Static => Err(failure("a plane must be fixed")),
        Geometry::Cuboid { .. }
        | Geometry::Sphere { .. }
        | Geometry::Capsule { .. }
        | Geometry::Cylinder { .. }
        | Geometry::Cone { .. }
        | Geometry::Plane
        | Geometry::ConvexHull(_)
        | Geometry::TriangleMesh(_)
        | Geometry::HeightField(_)
        | Geometry::Compound(_) => Ok(()),
        _ => unlisted(),
    }
}

//! Characters, on PhysX's capsule controller. The Rust side of `cpp/character.cpp`.

use std::ffi::c_void;
use std::ptr::NonNull;
use std::sync::Arc;

use anyphys_core::backend::{CapsuleSlide, CharacterBackend, ColliderSlot, RawTouch};
use anyphys_core::validate::Validate;
use anyphys_core::{Capability, Material, Result, Support};
use glam::Vec3;
use physx_sys::{PxMaterial, PxScene};

use crate::convert::tagged_collider;
use crate::material::{SharedMaterial, lock_table};
use crate::{PhysXBackend, failure};

pub(crate) fn support(_capability: Capability) -> Support {
    Support::native("PhysX's capsule controller slides the capsule.")
}

#[repr(C)]
struct Slide {
    center: Vec3,
    up: Vec3,
    half_height: f32,
    radius: f32,
    skin: f32,
    displacement: Vec3,
    context: *mut c_void,
    accepts: unsafe extern "C" fn(*mut c_void, u32) -> bool,
    touched: unsafe extern "C" fn(*mut c_void, u32, &Vec3, &Vec3),
}

unsafe extern "C" {
    fn anyphys_controller_create(scene: *mut PxScene, material: *mut PxMaterial) -> *mut c_void;
    fn anyphys_controller_release(controller: *mut c_void);
    fn anyphys_controller_slide(controller: *mut c_void, slide: &Slide, end: &mut Vec3);
}

/// The one controller that moves all the characters of a scene. It must be dropped before the scene.
pub(crate) struct Controller {
    raw: NonNull<c_void>,
    /// That of the controller's own actor.
    _material: Arc<SharedMaterial>,
}

impl Controller {
    fn new(backend: &mut PhysXBackend) -> Result<Self> {
        let material = SharedMaterial::get(backend.sdk, &Material::default())?;
        let raw = {
            let _table = lock_table();
            // SAFETY: the scene is borrowed exclusively, and the material outlives the controller.
            unsafe { anyphys_controller_create(backend.scene.raw(), material.raw()) }
        };
        let raw = NonNull::new(raw).ok_or_else(|| failure("it made no character controller"))?;
        Ok(Self { raw, _material: material })
    }
}

impl Drop for Controller {
    fn drop(&mut self) {
        let _table = lock_table();
        // SAFETY: the controller is live and so is its scene, and it is not used again.
        unsafe { anyphys_controller_release(self.raw.as_ptr()) };
    }
}

type Context<'a> = (&'a dyn Fn(ColliderSlot) -> bool, &'a mut dyn FnMut(RawTouch));

unsafe extern "C" fn call_accepts(context: *mut c_void, tag: u32) -> bool {
    // SAFETY: it is the slide's context, used by one call at a time on the caller's thread.
    let (accepts, _) = unsafe { &*context.cast::<Context<'_>>() };
    accepts(tagged_collider(tag))
}

unsafe extern "C" fn call_touched(context: *mut c_void, tag: u32, point: &Vec3, normal: &Vec3) {
    // SAFETY: as in `call_accepts`.
    let (_, touched) = unsafe { &mut *context.cast::<Context<'_>>() };
    touched(RawTouch::new(tagged_collider(tag), *point, *normal));
}

impl CharacterBackend for PhysXBackend {
    fn slide_capsule(
        &mut self,
        slide: &CapsuleSlide,
        accepts: &dyn Fn(ColliderSlot) -> bool,
        touched: &mut dyn FnMut(RawTouch),
    ) -> Result<Vec3> {
        let CapsuleSlide { center, up, half_height, radius, skin, displacement, .. } =
            slide.validated()?;
        let controller = match self.controller.take() {
            Some(controller) => controller,
            None => Controller::new(self)?,
        };
        let controller = self.controller.insert(controller);
        let mut context: Context<'_> = (accepts, touched);
        let slide = Slide {
            center,
            up,
            half_height,
            radius,
            skin,
            displacement,
            context: (&raw mut context).cast(),
            accepts: call_accepts,
            touched: call_touched,
        };
        let mut end = center;
        // SAFETY: the scene is borrowed exclusively, and the context outlives the call.
        unsafe { anyphys_controller_slide(controller.raw.as_ptr(), &slide, &mut end) };
        Ok(end)
    }
}

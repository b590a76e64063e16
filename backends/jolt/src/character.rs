//! Characters, on Jolt's `CharacterVirtual`. The Rust side of `cpp/character.cpp`.

use std::ffi::c_void;

use anyphys_core::backend::{CapsuleSlide, CharacterBackend, ColliderSlot, RawTouch};
use anyphys_core::validate::Validate;
use anyphys_core::{Capability, Result, Support};
use glam::Vec3;
use oxijolt_sys::JPH_PhysicsSystem;

use crate::JoltBackend;
use crate::raw::Part;
use crate::tables::Tables;

pub(crate) fn support(_capability: Capability) -> Support {
    Support::native("Jolt's `CharacterVirtual` slides the capsule.")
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
    accepts: unsafe extern "C" fn(*mut c_void, &Part) -> bool,
    touched: unsafe extern "C" fn(*mut c_void, &Part, &Vec3, &Vec3),
}

unsafe extern "C" {
    fn anyphys_jolt_slide_capsule(world: *mut JPH_PhysicsSystem, slide: &Slide, end: &mut Vec3);
}

struct Context<'a> {
    tables: &'a Tables,
    accepts: &'a dyn Fn(ColliderSlot) -> bool,
    touched: &'a mut dyn FnMut(RawTouch),
}

unsafe extern "C" fn call_accepts(context: *mut c_void, part: &Part) -> bool {
    // SAFETY: it is the slide's context, used by one call at a time on the caller's thread.
    let context = unsafe { &*context.cast::<Context<'_>>() };
    context.tables.collider_at(part).is_some_and(context.accepts)
}

unsafe extern "C" fn call_touched(context: *mut c_void, part: &Part, point: &Vec3, normal: &Vec3) {
    // SAFETY: as in `call_accepts`.
    let context = unsafe { &mut *context.cast::<Context<'_>>() };
    if let Some(collider) = context.tables.collider_at(part) {
        (context.touched)(RawTouch::new(collider, *point, *normal));
    }
}

impl CharacterBackend for JoltBackend {
    fn slide_capsule(
        &mut self,
        slide: &CapsuleSlide,
        accepts: &dyn Fn(ColliderSlot) -> bool,
        touched: &mut dyn FnMut(RawTouch),
    ) -> Result<Vec3> {
        let CapsuleSlide { center, up, half_height, radius, skin, displacement, .. } =
            slide.validated()?;
        let mut context = Context { tables: &self.tables, accepts, touched };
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
        // SAFETY: the world is borrowed exclusively, and the context outlives the call.
        crate::raw::with_stack(|| unsafe {
            anyphys_jolt_slide_capsule(self.system.as_ptr(), &slide, &mut end)
        });
        Ok(end)
    }
}

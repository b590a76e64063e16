//! What a collider is made from.

use anyphys::{ColliderDesc, CollisionFilter, CombineRule, Material, Shape};

use crate::boundary::{Descriptor, ReadC, ToC, choices, descriptor, from_c, guard, to_c};
use crate::{AnyphysQuat, AnyphysShape, AnyphysStatus, AnyphysVec3, Enum, Out};

/// How two colliders' values become the one of their contact. When their rules differ, the later in
/// this list wins.
#[derive(Clone, Copy, Debug)]
#[repr(u32)]
pub enum AnyphysCombineRule {
    /// Their mean.
    Average = 0,
    /// The smaller.
    Min = 1,
    /// Their product.
    Multiply = 2,
    /// The larger.
    Max = 3,
}

choices!(CombineRule, AnyphysCombineRule: Average, Min, Multiply, Max);

/// The surface of a collider.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
#[macro_rules_derive(crate::boundary::padded!)]
pub struct AnyphysMaterial {
    /// The friction coefficient, from 0 to 1000. Default: 0.5.
    pub friction: f32,
    /// The friction coefficient at rest, from `friction` to 1000. It needs the capability
    /// `static_friction`. Default: `ANYPHYS_UNSET`, which means `friction`.
    pub static_friction: f32,
    /// The share of its approach speed that a body keeps in a bounce, from 0 to 1. Default: 0.
    pub restitution: f32,
    /// The arm, in metres from 0 to 100, at which a contact's normal force resists rolling and
    /// spinning. A contact takes the larger of its two. Default: 0.
    pub rolling_resistance: f32,
    /// How both kinds of friction combine. Default: average.
    pub friction_combine: Enum<AnyphysCombineRule>,
    /// How restitution combines. Default: average.
    pub restitution_combine: Enum<AnyphysCombineRule>,
}

from_c! {
    AnyphysMaterial => Material, |_| Material::default(),
    {
        friction, static_friction, restitution, rolling_resistance, friction_combine,
        restitution_combine,
    }
}

to_c! {
    Material => AnyphysMaterial
    {
        friction, static_friction, restitution, rolling_resistance, friction_combine,
        restitution_combine,
    }
}

/// Writes the defaults of an `AnyphysMaterial`.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_material_init(value: Out<AnyphysMaterial>) -> AnyphysStatus {
    guard(|| value.put("value", Material::default()))
}

/// Decides which colliders touch each other, and which a sensor sees.
///
/// Two colliders of one group other than 0 always touch when it is positive and never when it is
/// negative. Any others touch when each one's category shares a bit with the other's mask.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
#[macro_rules_derive(crate::boundary::padded!)]
pub struct AnyphysCollisionFilter {
    /// What this collider is, as bits. Default: 1.
    pub category: u32,
    /// The categories that it touches. Default: all.
    pub mask: u32,
    /// Its group, or 0 for none. Default: 0.
    pub group: i32,
}

from_c! {
    AnyphysCollisionFilter => CollisionFilter, |_| CollisionFilter::default(),
    { category, mask, group }
}

to_c! {
    CollisionFilter => AnyphysCollisionFilter
    { category, mask, group }
}

/// Writes the defaults of an `AnyphysCollisionFilter`.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_collision_filter_init(
    value: Out<AnyphysCollisionFilter>,
) -> AnyphysStatus {
    guard(|| value.put("value", CollisionFilter::default()))
}

/// Whether colliders with these two filters touch.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_collision_filter_allows(
    filter: AnyphysCollisionFilter,
    other: AnyphysCollisionFilter,
    touch: Out<bool>,
) -> AnyphysStatus {
    guard(|| {
        touch.put("touch", filter.read::<CollisionFilter>("filter")?.allows(&other.read("other")?))
    })
}

/// A shape on a body, and how it touches others.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
#[macro_rules_derive(crate::boundary::padded!)]
pub struct AnyphysColliderDesc {
    /// The size of this struct in bytes, which its default sets.
    pub size: u32,
    /// Its shape, which must be set.
    pub shape: AnyphysShape,
    /// The shape's origin in the body's frame, in metres. Default: zero.
    pub position: AnyphysVec3,
    /// The shape's rotation in the body's frame, as xyzw. Default: none.
    pub rotation: AnyphysQuat,
    /// Its friction and restitution.
    pub material: AnyphysMaterial,
    /// Its density in kg/m³, above zero. Default: 1000.
    pub density: f32,
    /// Which colliders it touches. Default: all.
    pub filter: AnyphysCollisionFilter,
    /// Whether it only reports what is inside it. A sensor blocks nothing and adds no mass.
    /// Default: false.
    pub sensor: bool,
    /// The velocity of its surface in its own frame, in m/s up to 1000 on each axis, as on a
    /// conveyor belt. Default: zero.
    pub surface_velocity: AnyphysVec3,
    /// The only side from which it blocks, as a direction in its own frame: with +Y, bodies jump up
    /// through it and land on top. Default: `ANYPHYS_UNSET_VEC3`, so it blocks from all sides.
    pub one_way: AnyphysVec3,
    /// Whether its contacts are reported when they begin and end, and can be read. Default: false.
    pub contact_events: bool,
    /// Whether they are also reported in every step between; this implies `contact_events`.
    /// Default: false.
    pub persisted_events: bool,
    /// The impulse in a step, in N·s, below which no contact begins or persists for its events.
    /// Where both colliders have events, the lower counts. Default: 0.
    pub impulse_threshold: f32,
    /// A number of the game's own, which hits and events carry. Default: 0.
    pub user_data: u64,
}

from_c! {
    AnyphysColliderDesc => ColliderDesc, |desc| ColliderDesc::new(&desc.shape.read("shape")?),
    {
        position, rotation, material, density, filter, sensor, surface_velocity, one_way,
        contact_events, persisted_events, impulse_threshold, user_data,
    }
}

to_c! {
    ColliderDesc => AnyphysColliderDesc
    {
        position, rotation, material, density, filter, sensor, surface_velocity, one_way,
        contact_events, persisted_events, impulse_threshold, user_data,
    }
    other |rust| { size: size_of::<AnyphysColliderDesc>() as u32, shape: rust.shape.to_c() }
}

descriptor!(
    AnyphysColliderDesc,
    AnyphysColliderDesc {
        shape: AnyphysShape { bits: 0 },
        ..ColliderDesc::new(&Shape::plane()).to_c()
    }
);

/// Writes the defaults of an `AnyphysColliderDesc` of `size` bytes.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_collider_desc_init(
    desc: Out<AnyphysColliderDesc>,
    size: usize,
) -> AnyphysStatus {
    guard(|| desc.initialize("desc", size, Descriptor::initial()))
}

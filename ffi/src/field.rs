//! Zones of gravity and wind, and explosions.

use anyphys::{Explosion, FieldDesc, FieldKind, Vec3};

use crate::boundary::{Buffer, Descriptor, Outcome, ReadC, ToC, descriptor, from_c, guard, to_c};
use crate::{
    AnyphysFieldId, AnyphysPose, AnyphysShape, AnyphysStatus, AnyphysVec3, AnyphysWorld, Enum, In,
    Out,
};

/// What a field does.
#[derive(Clone, Copy, Debug)]
#[repr(u32)]
pub enum AnyphysFieldKind {
    /// Gravity in one direction: `acceleration`.
    Gravity = 0,
    /// Gravity toward the field's origin, as of a planet: `strength`, `radius` and `falloff`.
    PointGravity = 1,
    /// Air, which drags with `density * drag * area * speed² / 2`: `velocity`, `density` and `drag`.
    Wind = 2,
}

/// A zone of gravity or wind to create. It acts on whatever has its centre of mass inside, and
/// on each vertex of a soft body.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
#[macro_rules_derive(crate::boundary::padded!)]
pub struct AnyphysFieldDesc {
    /// The size of this struct in bytes, which its default sets.
    pub size: u32,
    /// What it does. Each kind reads only its own fields below. Default: gravity.
    pub kind: Enum<AnyphysFieldKind>,
    /// In the field's frame, in m/s², up to 1e6 on each axis. Default: zero.
    pub acceleration: AnyphysVec3,
    /// The pull at the distance `radius`, in m/s² from -1e6 to 1e6. Below zero it repels. Default:
    /// 9.81.
    pub strength: f32,
    /// In metres. Further in, the pull shrinks to zero at the origin, unless `falloff` is 0.
    /// Default: 1.
    pub radius: f32,
    /// The power of the distance by which it weakens further out, from 0 to 8. Default: 2, which is
    /// Newton's law.
    pub falloff: f32,
    /// The air's, in the field's frame, in m/s up to 1000. Default: zero.
    pub velocity: AnyphysVec3,
    /// The air's, in kg/m³ from 0 to 1e5. Default: 1.225.
    pub density: f32,
    /// The drag coefficient, from 0 to 100. Default: 1.
    pub drag: f32,
    /// Its frame in world space. Default: the world's.
    pub pose: AnyphysPose,
    /// Where it acts in full, in its frame: a convex shape, a compound or a plane. Default: none,
    /// which means everywhere.
    pub region: AnyphysShape,
    /// How far outside the region it has faded away, in metres from 0 to 1e5. Default: 0.
    pub fade: f32,
    /// A gravity replaces the world's and those of lower priority, and a wind the winds. Within one
    /// priority, gravities toward points add up and all else is averaged. Default: 0.
    pub priority: i32,
    /// The categories that it acts on. Default: all.
    pub mask: u32,
    /// Whether it acts. Default: true.
    pub enabled: bool,
    /// A number of the game's own. Default: 0.
    pub user_data: u64,
}

from_c! {
    AnyphysFieldDesc => FieldDesc, |desc| FieldDesc::new(desc.field_kind()?),
    { pose, region, fade, priority, mask, enabled, user_data }
}

impl AnyphysFieldDesc {
    fn field_kind(&self) -> Outcome<FieldKind> {
        let Self { strength, radius, falloff, density, drag, .. } = *self;
        let (acceleration, velocity) =
            (self.acceleration.read("acceleration")?, self.velocity.read("velocity")?);
        let kinds = [
            FieldKind::Gravity { acceleration },
            FieldKind::PointGravity { strength, radius, falloff },
            FieldKind::Wind { velocity, density, drag },
        ];
        kinds.get(self.kind.0 as usize).copied().ok_or_else(|| self.kind.refuse("kind"))
    }
}

impl ToC<AnyphysFieldDesc> for FieldDesc {
    fn to_c(&self) -> AnyphysFieldDesc {
        let Self { fade, priority, mask, enabled, user_data, .. } = *self;
        let (zero, kind) = (Vec3::ZERO.to_c(), |kind: AnyphysFieldKind| Enum::new(kind as u32));
        let desc = AnyphysFieldDesc {
            size: size_of::<AnyphysFieldDesc>() as u32,
            kind: Enum::UNKNOWN,
            acceleration: zero,
            strength: 9.81,
            radius: 1.0,
            falloff: 2.0,
            velocity: zero,
            density: 1.225,
            drag: 1.0,
            pose: self.pose.to_c(),
            region: self.region.to_c(),
            fade,
            priority,
            mask,
            enabled,
            user_data,
        };
        match self.kind {
            FieldKind::Gravity { acceleration } => AnyphysFieldDesc {
                kind: kind(AnyphysFieldKind::Gravity),
                acceleration: acceleration.to_c(),
                ..desc
            },
            FieldKind::PointGravity { strength, radius, falloff } => AnyphysFieldDesc {
                kind: kind(AnyphysFieldKind::PointGravity),
                strength,
                radius,
                falloff,
                ..desc
            },
            FieldKind::Wind { velocity, density, drag } => AnyphysFieldDesc {
                kind: kind(AnyphysFieldKind::Wind),
                velocity: velocity.to_c(),
                density,
                drag,
                ..desc
            },
            _ => desc,
        }
    }
}

descriptor!(AnyphysFieldDesc, FieldDesc::default().to_c());

/// Writes the defaults of an `AnyphysFieldDesc` of `size` bytes.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_field_desc_init(
    desc: Out<AnyphysFieldDesc>,
    size: usize,
) -> AnyphysStatus {
    guard(|| desc.initialize("desc", size, Descriptor::initial()))
}

/// Creates a zone of gravity or wind, and wakes what it could move.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_world_create_field(
    world: AnyphysWorld,
    desc: In<AnyphysFieldDesc>,
    field: Out<AnyphysFieldId>,
) -> AnyphysStatus {
    world.write(|world| field.fill("field", || Ok(world.create_field(desc.descriptor("desc")?)?)))
}

/// Removes a field, and wakes what it held.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_world_remove_field(
    world: AnyphysWorld,
    field: AnyphysFieldId,
) -> AnyphysStatus {
    world.write(|world| Ok(world.remove_field(field.id()?)?))
}

/// Every field, in the order of their ids.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_world_get_fields(
    world: AnyphysWorld,
    fields: Out<AnyphysFieldId>,
    capacity: usize,
    stride: usize,
    count: Out<usize>,
) -> AnyphysStatus {
    world.read(|world| {
        Buffer::new("fields", fields, capacity, stride)?
            .put(count, world.fields().map(|view| view.id()))
    })
}

/// Returns `ANYPHYS_STATUS_OK` if the id names a field of this world.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_field_check(world: AnyphysWorld, field: AnyphysFieldId) -> AnyphysStatus {
    world.read(|world| Ok(world.field(field.id()?).map(drop)?))
}

/// Its present settings. `desc` must have its size already.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_field_get_desc(
    world: AnyphysWorld,
    field: AnyphysFieldId,
    desc: Out<AnyphysFieldDesc>,
) -> AnyphysStatus {
    world.read(|world| desc.put_descriptor("desc", world.field(field.id()?)?.desc()))
}

/// Replaces all its settings.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_field_set_desc(
    world: AnyphysWorld,
    field: AnyphysFieldId,
    desc: In<AnyphysFieldDesc>,
) -> AnyphysStatus {
    world.write(|world| Ok(world.field_mut(field.id()?)?.set_desc(desc.descriptor("desc")?)?))
}

/// Moves it, in world space.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_field_set_pose(
    world: AnyphysWorld,
    field: AnyphysFieldId,
    pose: AnyphysPose,
) -> AnyphysStatus {
    world.write(|world| Ok(world.field_mut(field.id()?)?.set_pose(pose)?))
}

/// Switches it on or off.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_field_set_enabled(
    world: AnyphysWorld,
    field: AnyphysFieldId,
    enabled: bool,
) -> AnyphysStatus {
    world.write(|world| Ok(world.field_mut(field.id()?)?.set_enabled(enabled)?))
}

/// The gravity at a point in m/s², of the world and all its fields, whatever their masks.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_world_get_gravity_at(
    world: AnyphysWorld,
    point: AnyphysVec3,
    gravity: Out<AnyphysVec3>,
) -> AnyphysStatus {
    world.read(|world| gravity.put("gravity", world.gravity_at(point)?))
}

/// The velocity of the air at a point in m/s, of all winds, whatever their masks.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_world_get_wind_at(
    world: AnyphysWorld,
    point: AnyphysVec3,
    velocity: Out<AnyphysVec3>,
) -> AnyphysStatus {
    world.read(|world| velocity.put("velocity", world.wind_at(point)?))
}

/// A blast, for `anyphys_world_explode`. Each square metre of shadow that a thing would cast, with a
/// light at the blast, gets an impulse away from there.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
#[macro_rules_derive(crate::boundary::padded!)]
pub struct AnyphysExplosion {
    /// The size of this struct in bytes, which its default sets.
    pub size: u32,
    /// Its centre in world space, in metres. Default: zero.
    pub position: AnyphysVec3,
    /// At full strength, in N·s for each m², from -1e9 to 1e9. Below zero it pulls. Default: 1000.
    pub impulse: f32,
    /// How far it reaches, in metres from 0.001 to 1e5. Default: 5.
    pub radius: f32,
    /// How far it has its full strength, in metres up to `radius`. From there it falls off evenly
    /// to nothing. Default: 0.
    pub core_radius: f32,
    /// The categories that it strikes, and that shield. Default: all.
    pub mask: u32,
    /// The `AnyphysBodyKinds` that shield what is behind them. Default: fixed and kinematic ones.
    pub shields: u32,
}

from_c! {
    AnyphysExplosion => Explosion, |_| Explosion::default(),
    { position, impulse, radius, core_radius, mask, shields }
}

to_c! {
    Explosion => AnyphysExplosion
    { position, impulse, radius, core_radius, mask, shields }
    other |_| { size: size_of::<AnyphysExplosion>() as u32 }
}

descriptor!(AnyphysExplosion, Explosion::default().to_c());

/// Writes the defaults of an `AnyphysExplosion` of `size` bytes.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_explosion_init(
    desc: Out<AnyphysExplosion>,
    size: usize,
) -> AnyphysStatus {
    guard(|| desc.initialize("desc", size, Descriptor::initial()))
}

/// Strikes the dynamic bodies, soft bodies and pushable characters around a point, and wakes
/// them. Velocities change at once; those of links, in the next step.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_world_explode(
    world: AnyphysWorld,
    explosion: In<AnyphysExplosion>,
) -> AnyphysStatus {
    world.write(|world| Ok(world.explode(explosion.descriptor("explosion")?)?))
}

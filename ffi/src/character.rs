//! Characters.

use anyphys::{CharacterDesc, CharacterHit, Ground};

use crate::boundary::{Buffer, Descriptor, ReadC, ToC, descriptor, from_c, guard, to_c};
use crate::{
    AnyphysCharacterId, AnyphysCollisionFilter, AnyphysStatus, AnyphysTarget, AnyphysVec3,
    AnyphysWorld, In, Out,
};

/// A character to create: an upright capsule that walks where it is told and is never knocked over.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
#[macro_rules_derive(crate::boundary::padded!)]
pub struct AnyphysCharacterDesc {
    /// The size of this struct in bytes, which its default sets.
    pub size: u32,
    /// Its feet, the lowest point of the capsule, in world space and metres. Default: zero.
    pub position: AnyphysVec3,
    /// The direction from its feet to its head, in world space. Default: +Y.
    pub up: AnyphysVec3,
    /// The capsule's radius, in metres from 0.02 to 100. Default: 0.3.
    pub radius: f32,
    /// From feet to head, in metres from twice the radius to 1000. Default: 1.8.
    pub height: f32,
    /// The steepest ground that it climbs and stands on, in radians from 0 to 1.5. Default: π/4.
    pub max_slope: f32,
    /// The highest ledge that it walks onto, in metres from 0 to 1000. Whatever this is, its round
    /// foot rides over a ledge lower than `radius * (1 - cos(max_slope))`. Default: 0.35.
    pub step_height: f32,
    /// How far it is pulled down to stay on ground that falls away, in metres from 0 to 1000.
    /// Default: 0.35.
    pub snap_distance: f32,
    /// The factor on gravity, from 0 to 1000. At 0 it flies: it follows all of `desired_velocity`,
    /// as on a ladder. Default: 1.
    pub gravity_scale: f32,
    /// The mass with which it weighs on a dynamic body, in kg from 0 to 1e9. Default: 80.
    pub mass: f32,
    /// The largest force with which it pushes dynamic bodies, in newtons from 0 to 1e12. Default:
    /// 500.
    pub push_force: f32,
    /// What blocks it, and which sensors see it.
    pub filter: AnyphysCollisionFilter,
    /// The velocity at which it tries to walk over its ground, in world axes and m/s up to 1000.
    /// The part along `up` counts only while it flies or swims. Default: zero.
    pub desired_velocity: AnyphysVec3,
    /// What is added to `desired_velocity` off the ground, in world space and m/s up to 1000: its
    /// fall, its jump and the velocity of the ground that it left. Default: zero.
    pub air_velocity: AnyphysVec3,
    /// Whether it moves, blocks and is found by queries. Default: true.
    pub enabled: bool,
    /// A number for the game's own use. Default: 0.
    pub user_data: u64,
    /// Whether bodies, other characters and explosions knock it about as a body of its `mass`,
    /// which must be at least 1 g. Its feet then brake it by the friction of its ground. Default:
    /// false, so that nothing but a kinematic body moves it.
    pub pushable: bool,
    /// Whether `up` turns against the gravity that it feels, by up to one turn a second, and takes
    /// `desired_velocity` along. Default: false.
    pub turns_with_gravity: bool,
    /// The share of its height that is under water while it floats, from 0.2 to 1. In shallower
    /// water it wades. Default: 0.75.
    pub swim_depth: f32,
    /// How fast it drifts up to that depth from below, in m/s from -100 to 100. At 0 it hovers, and
    /// below that it sinks. Default: 0.5.
    pub rise_speed: f32,
}

from_c! {
    AnyphysCharacterDesc => CharacterDesc, |_| CharacterDesc::default(),
    {
        position, up, radius, height, max_slope, step_height, snap_distance, gravity_scale, mass,
        push_force, filter, desired_velocity, air_velocity, enabled, user_data, pushable,
        turns_with_gravity, swim_depth, rise_speed,
    }
}

to_c! {
    CharacterDesc => AnyphysCharacterDesc
    {
        position, up, radius, height, max_slope, step_height, snap_distance, gravity_scale, mass,
        push_force, filter, desired_velocity, air_velocity, enabled, user_data, pushable,
        turns_with_gravity, swim_depth, rise_speed,
    }
    other |_| { size: size_of::<AnyphysCharacterDesc>() as u32 }
}

descriptor!(AnyphysCharacterDesc, CharacterDesc::default().to_c(), grew_at: [pushable]);

/// Writes the defaults of an `AnyphysCharacterDesc` of `size` bytes.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_character_desc_init(
    desc: Out<AnyphysCharacterDesc>,
    size: usize,
) -> AnyphysStatus {
    guard(|| desc.initialize("desc", size, Descriptor::initial()))
}

/// What a character stands on. Vectors are in world space.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
#[macro_rules_derive(crate::boundary::padded!)]
pub struct AnyphysGround {
    /// The body and collider, or another character.
    pub target: AnyphysTarget,
    /// The user data of that body or character.
    pub user_data: u64,
    /// The user data of the collider.
    pub collider_user_data: u64,
    /// Where the capsule rests on it, in metres.
    pub point: AnyphysVec3,
    /// The unit normal of its surface; on the edge of a stair, that of the tread.
    pub normal: AnyphysVec3,
    /// The velocity of that point, a belt's included, in m/s.
    pub velocity: AnyphysVec3,
    /// The spin of the body, in rad/s. A game turns its camera by this.
    pub angular_velocity: AnyphysVec3,
}

to_c! {
    Ground => AnyphysGround
    { target, user_data, collider_user_data, point, normal, velocity, angular_velocity }
}

/// A wall, ceiling or steep slope that a character met. Vectors are in world space.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
#[macro_rules_derive(crate::boundary::padded!)]
pub struct AnyphysCharacterHit {
    /// The body and collider, or another character.
    pub target: AnyphysTarget,
    /// The user data of that body or character.
    pub user_data: u64,
    /// The user data of the collider.
    pub collider_user_data: u64,
    /// A point at which they touched, in metres.
    pub point: AnyphysVec3,
    /// The unit normal there, toward the character.
    pub normal: AnyphysVec3,
}

to_c! {
    CharacterHit => AnyphysCharacterHit
    { target, user_data, collider_user_data, point, normal }
}

/// Creates a character. Queries see it at once, and it counts toward the world's `max_bodies`.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_world_create_character(
    world: AnyphysWorld,
    desc: In<AnyphysCharacterDesc>,
    character: Out<AnyphysCharacterId>,
) -> AnyphysStatus {
    world.write(|world| {
        character.fill("character", || Ok(world.create_character(desc.descriptor("desc")?)?))
    })
}

/// Removes a character. Its contacts and sensor visits end in the next step's events.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_world_remove_character(
    world: AnyphysWorld,
    character: AnyphysCharacterId,
) -> AnyphysStatus {
    world.write(|world| Ok(world.remove_character(character.id()?)?))
}

/// Every character, enabled or not, in the order of their ids.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_world_get_characters(
    world: AnyphysWorld,
    characters: Out<AnyphysCharacterId>,
    capacity: usize,
    stride: usize,
    count: Out<usize>,
) -> AnyphysStatus {
    world.read(|world| {
        Buffer::new("characters", characters, capacity, stride)?
            .put(count, world.characters().map(|view| view.id()))
    })
}

/// How many characters there are, enabled or not.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_world_get_character_count(
    world: AnyphysWorld,
    count: Out<usize>,
) -> AnyphysStatus {
    world.read(|world| count.put("count", world.character_count()))
}

/// Returns `ANYPHYS_STATUS_OK` if the id names a character of this world.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_character_check(
    world: AnyphysWorld,
    character: AnyphysCharacterId,
) -> AnyphysStatus {
    world.read(|world| Ok(world.character(character.id()?).map(drop)?))
}

/// Its feet, in metres.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_character_get_position(
    world: AnyphysWorld,
    character: AnyphysCharacterId,
    position: Out<AnyphysVec3>,
) -> AnyphysStatus {
    world.read(|world| position.put("position", world.character(character.id()?)?.position()))
}

/// How fast it really moved in the last substep, in m/s.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_character_get_velocity(
    world: AnyphysWorld,
    character: AnyphysCharacterId,
    velocity: Out<AnyphysVec3>,
) -> AnyphysStatus {
    world.read(|world| velocity.put("velocity", world.character(character.id()?)?.velocity()))
}

/// The velocity at which it tries to walk over its ground, in m/s.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_character_get_desired_velocity(
    world: AnyphysWorld,
    character: AnyphysCharacterId,
    desired_velocity: Out<AnyphysVec3>,
) -> AnyphysStatus {
    world.read(|world| {
        desired_velocity
            .put("desired_velocity", world.character(character.id()?)?.desired_velocity())
    })
}

/// What is added to that off the ground, in m/s; zero on the ground.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_character_get_air_velocity(
    world: AnyphysWorld,
    character: AnyphysCharacterId,
    air_velocity: Out<AnyphysVec3>,
) -> AnyphysStatus {
    world.read(|world| {
        air_velocity.put("air_velocity", world.character(character.id()?)?.air_velocity())
    })
}

/// From its feet to its head, in metres.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_character_get_height(
    world: AnyphysWorld,
    character: AnyphysCharacterId,
    height: Out<f32>,
) -> AnyphysStatus {
    world.read(|world| height.put("height", world.character(character.id()?)?.height()))
}

/// Whether it stands on something. A slope beyond its limit does not count.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_character_is_grounded(
    world: AnyphysWorld,
    character: AnyphysCharacterId,
    grounded: Out<bool>,
) -> AnyphysStatus {
    world.read(|world| grounded.put("grounded", world.character(character.id()?)?.is_grounded()))
}

/// What it stood on when it last moved or was put somewhere.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_character_get_ground(
    world: AnyphysWorld,
    character: AnyphysCharacterId,
    ground: Out<AnyphysGround>,
    found: Out<bool>,
) -> AnyphysStatus {
    world.read(|world| ground.put_some("ground", found, world.character(character.id()?)?.ground()))
}

/// The walls, ceilings and steep slopes that it met in the last step, each face once.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_character_get_hits(
    world: AnyphysWorld,
    character: AnyphysCharacterId,
    hits: Out<AnyphysCharacterHit>,
    capacity: usize,
    stride: usize,
    count: Out<usize>,
) -> AnyphysStatus {
    world.read(|world| {
        Buffer::new("hits", hits, capacity, stride)?
            .put(count, world.character(character.id()?)?.hits())
    })
}

/// Whether it could be `height` metres tall where it stands.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_character_has_room(
    world: AnyphysWorld,
    character: AnyphysCharacterId,
    height: f32,
    room: Out<bool>,
) -> AnyphysStatus {
    world.read(|world| room.put("room", world.character(character.id()?)?.has_room(height)?))
}

/// Whether it moves, blocks and is found by queries.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_character_is_enabled(
    world: AnyphysWorld,
    character: AnyphysCharacterId,
    enabled: Out<bool>,
) -> AnyphysStatus {
    world.read(|world| enabled.put("enabled", world.character(character.id()?)?.is_enabled()))
}

/// The game's own number.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_character_get_user_data(
    world: AnyphysWorld,
    character: AnyphysCharacterId,
    user_data: Out<u64>,
) -> AnyphysStatus {
    world.read(|world| user_data.put("user_data", world.character(character.id()?)?.user_data()))
}

/// Its settings and present state, from which it could be created again. `desc` must have its size
/// already.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_character_get_desc(
    world: AnyphysWorld,
    character: AnyphysCharacterId,
    desc: Out<AnyphysCharacterDesc>,
) -> AnyphysStatus {
    world.read(|world| desc.put_descriptor("desc", world.character(character.id()?)?.desc()))
}

/// Sends it up at `speed`, in m/s from 0 to 1000, on top of its ground's velocity. It works in the
/// air too: ask `anyphys_character_is_grounded` first unless you want a double jump.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_character_jump(
    world: AnyphysWorld,
    character: AnyphysCharacterId,
    speed: f32,
) -> AnyphysStatus {
    world.write(|world| Ok(world.character_mut(character.id()?)?.jump(speed)?))
}

/// Sets the velocity at which it tries to walk over its ground, in m/s up to 1000. It holds until
/// it is replaced. Gravity is added for you.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_character_set_desired_velocity(
    world: AnyphysWorld,
    character: AnyphysCharacterId,
    velocity: AnyphysVec3,
) -> AnyphysStatus {
    world.write(|world| Ok(world.character_mut(character.id()?)?.set_desired_velocity(velocity)?))
}

/// Throws it off the ground at a velocity in m/s up to 1000, as a launch pad or a blast does.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_character_set_air_velocity(
    world: AnyphysWorld,
    character: AnyphysCharacterId,
    velocity: AnyphysVec3,
) -> AnyphysStatus {
    world.write(|world| Ok(world.character_mut(character.id()?)?.set_air_velocity(velocity)?))
}

/// Teleports its feet, in metres. It keeps its velocities.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_character_set_position(
    world: AnyphysWorld,
    character: AnyphysCharacterId,
    position: AnyphysVec3,
) -> AnyphysStatus {
    world.write(|world| Ok(world.character_mut(character.id()?)?.set_position(position)?))
}

/// Makes it crouch or stand, keeping its feet in place. Growing into something is refused with
/// `ANYPHYS_STATUS_NOT_ALLOWED`; `anyphys_character_has_room` asks first.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_character_set_height(
    world: AnyphysWorld,
    character: AnyphysCharacterId,
    height: f32,
) -> AnyphysStatus {
    world.write(|world| Ok(world.character_mut(character.id()?)?.set_height(height)?))
}

/// Turns it about its feet so that its head is along `up`.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_character_set_up(
    world: AnyphysWorld,
    character: AnyphysCharacterId,
    up: AnyphysVec3,
) -> AnyphysStatus {
    world.write(|world| Ok(world.character_mut(character.id()?)?.set_up(up)?))
}

/// Sets the steepest ground that it climbs and stands on, in radians from 0 to 1.5.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_character_set_max_slope(
    world: AnyphysWorld,
    character: AnyphysCharacterId,
    max_slope: f32,
) -> AnyphysStatus {
    world.write(|world| Ok(world.character_mut(character.id()?)?.set_max_slope(max_slope)?))
}

/// Sets the highest ledge that it walks onto, in metres.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_character_set_step_height(
    world: AnyphysWorld,
    character: AnyphysCharacterId,
    step_height: f32,
) -> AnyphysStatus {
    world.write(|world| Ok(world.character_mut(character.id()?)?.set_step_height(step_height)?))
}

/// Sets how far it is pulled down to stay on the ground, in metres.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_character_set_snap_distance(
    world: AnyphysWorld,
    character: AnyphysCharacterId,
    snap_distance: f32,
) -> AnyphysStatus {
    world.write(|world| {
        Ok(world.character_mut(character.id()?)?.set_snap_distance(snap_distance)?)
    })
}

/// Sets the factor on gravity, from 0 to 1000. At 0 it flies.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_character_set_gravity_scale(
    world: AnyphysWorld,
    character: AnyphysCharacterId,
    gravity_scale: f32,
) -> AnyphysStatus {
    world.write(|world| {
        Ok(world.character_mut(character.id()?)?.set_gravity_scale(gravity_scale)?)
    })
}

/// Sets the mass with which it weighs on a dynamic body, in kg.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_character_set_mass(
    world: AnyphysWorld,
    character: AnyphysCharacterId,
    mass: f32,
) -> AnyphysStatus {
    world.write(|world| Ok(world.character_mut(character.id()?)?.set_mass(mass)?))
}

/// Sets the largest force with which it pushes dynamic bodies, in newtons.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_character_set_push_force(
    world: AnyphysWorld,
    character: AnyphysCharacterId,
    push_force: f32,
) -> AnyphysStatus {
    world.write(|world| Ok(world.character_mut(character.id()?)?.set_push_force(push_force)?))
}

/// Sets what blocks it, and which sensors see it.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_character_set_filter(
    world: AnyphysWorld,
    character: AnyphysCharacterId,
    filter: AnyphysCollisionFilter,
) -> AnyphysStatus {
    world.write(|world| {
        Ok(world.character_mut(character.id()?)?.set_filter(filter.read("filter")?)?)
    })
}

/// Takes it out of the simulation and of queries, or puts it back.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_character_set_enabled(
    world: AnyphysWorld,
    character: AnyphysCharacterId,
    enabled: bool,
) -> AnyphysStatus {
    world.write(|world| Ok(world.character_mut(character.id()?)?.set_enabled(enabled)?))
}

/// Sets the game's own number.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_character_set_user_data(
    world: AnyphysWorld,
    character: AnyphysCharacterId,
    user_data: u64,
) -> AnyphysStatus {
    world.write(|world| Ok(world.character_mut(character.id()?)?.set_user_data(user_data)?))
}

/// The level velocity that blows have left it with, on top of its walking, in m/s.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_character_get_knock_velocity(
    world: AnyphysWorld,
    character: AnyphysCharacterId,
    knock_velocity: Out<AnyphysVec3>,
) -> AnyphysStatus {
    world.read(|world| {
        knock_velocity.put("knock_velocity", world.character(character.id()?)?.knock_velocity())
    })
}

/// The unit direction from its feet to its head.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_character_get_up(
    world: AnyphysWorld,
    character: AnyphysCharacterId,
    up: Out<AnyphysVec3>,
) -> AnyphysStatus {
    world.read(|world| up.put("up", world.character(character.id()?)?.up()))
}

/// Whether it swam in the last step. It then follows all of its desired velocity, and has no
/// ground.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_character_is_swimming(
    world: AnyphysWorld,
    character: AnyphysCharacterId,
    swimming: Out<bool>,
) -> AnyphysStatus {
    world.read(|world| swimming.put("swimming", world.character(character.id()?)?.is_swimming()))
}

/// Knocks it, in N·s, whether or not it is pushable. On the ground it slides until its feet
/// have braked it, unless the impulse lifts it.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_character_apply_impulse(
    world: AnyphysWorld,
    character: AnyphysCharacterId,
    impulse: AnyphysVec3,
) -> AnyphysStatus {
    world.write(|world| Ok(world.character_mut(character.id()?)?.apply_impulse(impulse)?))
}

/// Sets whether bodies, other characters and explosions knock it about.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_character_set_pushable(
    world: AnyphysWorld,
    character: AnyphysCharacterId,
    pushable: bool,
) -> AnyphysStatus {
    world.write(|world| Ok(world.character_mut(character.id()?)?.set_pushable(pushable)?))
}

/// Sets whether its up turns against the gravity that it feels.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_character_set_turns_with_gravity(
    world: AnyphysWorld,
    character: AnyphysCharacterId,
    turns: bool,
) -> AnyphysStatus {
    world.write(|world| Ok(world.character_mut(character.id()?)?.set_turns_with_gravity(turns)?))
}

/// Sets how fast it drifts up under water, in m/s from -100 to 100.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_character_set_rise_speed(
    world: AnyphysWorld,
    character: AnyphysCharacterId,
    rise_speed: f32,
) -> AnyphysStatus {
    world.write(|world| Ok(world.character_mut(character.id()?)?.set_rise_speed(rise_speed)?))
}

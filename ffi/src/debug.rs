//! A drawing of the world in lines.

use anyphys::{DebugKind, DebugLine, DebugOptions};

use crate::boundary::{Buffer, Descriptor, ReadC, ToC, choices, descriptor, from_c, guard, to_c};
use crate::{AnyphysStatus, AnyphysVec3, AnyphysWorld, Enum, In, Out};

/// What a drawing of the world shows.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
#[macro_rules_derive(crate::boundary::padded!)]
pub struct AnyphysDebugOptions {
    /// The size of this struct in bytes, which its default sets.
    pub size: u32,
    /// The outlines of colliders, characters, wheels and soft bodies. Default: true.
    pub shapes: bool,
    /// The box around each collider. Default: false.
    pub bounds: bool,
    /// The normal at each point of the contacts that are kept. Default: true.
    pub contacts: bool,
    /// Joints. Default: true.
    pub joints: bool,
}

from_c! {
    AnyphysDebugOptions => DebugOptions, |_| DebugOptions::default(),
    { shapes, bounds, contacts, joints }
}

to_c! {
    DebugOptions => AnyphysDebugOptions
    { shapes, bounds, contacts, joints }
    other |_| { size: size_of::<AnyphysDebugOptions>() as u32 }
}

descriptor!(AnyphysDebugOptions, DebugOptions::default().to_c());

/// Writes the defaults of an `AnyphysDebugOptions` of `size` bytes.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_debug_options_init(
    options: Out<AnyphysDebugOptions>,
    size: usize,
) -> AnyphysStatus {
    guard(|| options.initialize("options", size, Descriptor::initial()))
}

/// What a line shows.
#[derive(Clone, Copy, Debug)]
#[repr(u32)]
pub enum AnyphysDebugKind {
    /// A collider of a fixed body.
    Fixed = 0,
    /// A collider of a kinematic body, or a character.
    Kinematic = 1,
    /// A collider of an awake dynamic body, or a wheel.
    Dynamic = 2,
    /// A collider of a sleeping body.
    Sleeping = 3,
    /// A sensor.
    Sensor = 4,
    /// The box around a collider.
    Bounds = 5,
    /// The normal at a contact point.
    Contact = 6,
    /// A joint.
    Joint = 7,
    /// An edge of a soft body.
    SoftBody = 8,
}

choices!(DebugKind, AnyphysDebugKind:
    Fixed, Kinematic, Dynamic, Sleeping, Sensor, Bounds, Contact, Joint, SoftBody,
);

/// A line in world space.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
#[macro_rules_derive(crate::boundary::padded!)]
pub struct AnyphysDebugLine {
    /// One end, in metres.
    pub start: AnyphysVec3,
    /// The other end, in metres.
    pub end: AnyphysVec3,
    /// What it shows.
    pub kind: Enum<AnyphysDebugKind>,
}

to_c! {
    DebugLine => AnyphysDebugLine
    { start, end, kind }
}

/// A drawing of the world, the same on every engine. Disabled bodies are left out.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_world_get_debug_lines(
    world: AnyphysWorld,
    options: In<AnyphysDebugOptions>,
    lines: Out<AnyphysDebugLine>,
    capacity: usize,
    stride: usize,
    count: Out<usize>,
) -> AnyphysStatus {
    world.read(|world| {
        let buffer = Buffer::new("lines", lines, capacity, stride)?;
        let mut drawn = Vec::new();
        world.debug_lines(&options.descriptor("options")?, &mut drawn);
        buffer.put(count, drawn)
    })
}

/// A colour for a kind of line, as 3 numbers of sRGB from 0 to 1.
#[unsafe(no_mangle)]
pub extern "C" fn anyphys_debug_kind_get_color(
    kind: Enum<AnyphysDebugKind>,
    color: Out<[f32; 3]>,
) -> AnyphysStatus {
    guard(|| color.put("color", kind.read::<DebugKind>("kind")?.color()))
}

//! The Rust side of `cpp/soft_body.cpp`.

use std::marker::PhantomData;
use std::ptr::NonNull;

use anyphys_core::Bounds;
use anyphys_core::backend::SoftModel;
use glam::Vec3;
use oxijolt_sys::{JPH_Body, JPH_PhysicsSystem};

use crate::raw::{Layer, System};

/// A live soft body of the one [`System`] that made it, and to which alone it may be passed.
/// Methods that take a value for each vertex do nothing with a list of another length.
pub(super) struct RawSoftBody {
    pointer: Body,
    id: u32,
    vertex_count: usize,
}

// SAFETY: a body belongs to no thread.
unsafe impl Send for RawSoftBody {}
// SAFETY: it is changed only through `&mut self`, or by a step of its exclusively held system.
unsafe impl Sync for RawSoftBody {}

#[repr(C)]
struct Element<const COUNT: usize> {
    vertices: [u32; COUNT],
    rest: f32,
    compliance: f32,
}

#[repr(C)]
struct List<'a, T> {
    items: *const T,
    count: usize,
    borrow: PhantomData<&'a T>,
}

#[repr(C)]
struct Corners {
    vertices: [u32; 3],
}

fn list<T>(items: &[T]) -> List<'_, T> {
    List { items: items.as_ptr(), count: items.len(), borrow: PhantomData }
}

#[repr(C)]
struct Blueprint<'a> {
    rest_positions: List<'a, Vec3>,
    positions: *const Vec3,
    inverse_masses: *const f32,
    faces: List<'a, Corners>,
    edges: List<'a, Element<2>>,
    bends: List<'a, Element<4>>,
    volumes: List<'a, Element<4>>,
    user_data: u64,
    origin: Vec3,
    layer: Layer,
    friction: f32,
    radius: f32,
    gravity_scale: f32,
    can_sleep: bool,
}

/// What is set anew for every step.
#[repr(C)]
pub(super) struct SoftDrive {
    /// Each is a small step of its own.
    pub(super) iterations: u32,
    /// The rate `c` of a factor `1 - c dt` in each iteration.
    pub(super) damping: f32,
    /// Pressure times volume, in joules.
    pub(super) pressure: f32,
    pub(super) sleep_speed: f32,
}

type World = *mut JPH_PhysicsSystem;
type Body = NonNull<JPH_Body>;

unsafe extern "C" {
    fn anyphys_jolt_create_soft_body(world: World, id: u32, plan: &Blueprint<'_>) -> Option<Body>;
    fn anyphys_jolt_destroy_soft_body(world: World, body: Body);
    fn anyphys_jolt_wake_soft_body(world: World, body: Body);
    fn anyphys_jolt_is_soft_body_awake(body: *const JPH_Body) -> bool;
    fn anyphys_jolt_shift_soft_body(world: World, body: Body, offset: &Vec3);
    fn anyphys_jolt_set_soft_inverse_masses(body: Body, inverse_masses: *const f32);
    fn anyphys_jolt_set_soft_velocities(body: Body, velocities: *const Vec3);
    fn anyphys_jolt_push_soft_body(body: Body, forces: *const Vec3, dt: f32);
    fn anyphys_jolt_aim_soft_vertex(body: Body, index: u32, target: &Vec3, dt: f32);
    fn anyphys_jolt_drive_soft_body(body: Body, drive: &SoftDrive);
    fn anyphys_jolt_read_soft_body(body: Body, positions: *mut Vec3, velocities: *mut Vec3);
}

impl RawSoftBody {
    /// `None` when the world is full, a list has another length than the mesh, or an element of
    /// the model lies outside it.
    pub(super) fn new(
        system: &mut System,
        model: &SoftModel,
        positions: &[Vec3],
        inverse_masses: &[f32],
        user_data: u64,
    ) -> Option<Self> {
        let vertex_count = model.mesh.vertices().len();
        let mut indices = (model.springs.iter().flat_map(|spring| spring.vertices))
            .chain(model.hinges.iter().flat_map(|hinge| hinge.vertices))
            .chain(model.cells.iter().flat_map(|cell| cell.vertices));
        if [positions.len(), inverse_masses.len()] != [vertex_count; 2]
            || indices.any(|vertex| vertex as usize >= vertex_count)
        {
            return None;
        }
        let origin = Bounds::around(positions.iter().copied())?.center();
        let positions: Vec<_> = positions.iter().map(|&position| position - origin).collect();
        let edges = model.springs.iter().map(|spring| Element {
            vertices: spring.vertices,
            rest: spring.length,
            compliance: spring.compliance,
        });
        let bends = model.hinges.iter().map(|hinge| Element {
            vertices: hinge.vertices,
            rest: 0.0,
            compliance: hinge.compliance,
        });
        // Jolt's constraint is on six times the volume.
        let volumes = model.cells.iter().map(|cell| Element {
            vertices: cell.vertices,
            rest: 6.0 * cell.volume,
            compliance: 36.0 * cell.compliance,
        });
        let (edges, bends, volumes): (Vec<_>, Vec<_>, Vec<_>) =
            (edges.collect(), bends.collect(), volumes.collect());
        let faces =
            Vec::from_iter(model.mesh.triangles().iter().map(|&vertices| Corners { vertices }));
        let blueprint = Blueprint {
            rest_positions: list(model.mesh.vertices()),
            positions: positions.as_ptr(),
            inverse_masses: inverse_masses.as_ptr(),
            faces: list(&faces),
            edges: list(&edges),
            bends: list(&bends),
            volumes: list(&volumes),
            user_data,
            origin,
            layer: Layer::Moving,
            friction: model.material.friction,
            radius: 0.5 * model.material.thickness,
            gravity_scale: model.gravity_scale,
            can_sleep: model.can_sleep,
        };
        system.prepare_to_add(1);
        let id = system.ids.take();
        // SAFETY: the world is held exclusively, Jolt checks the id, the lists outlive the call,
        // and their lengths and indices were checked above or by the mesh.
        let pointer = unsafe { anyphys_jolt_create_soft_body(system.as_ptr(), id, &blueprint) };
        if pointer.is_none() {
            system.ids.put_back(id);
        }
        Some(Self { pointer: pointer?, id, vertex_count })
    }

    /// Its `JPH_BodyID`.
    pub(super) fn id(&self) -> u32 {
        self.id
    }

    pub(super) fn destroy(self, system: &mut System) {
        // SAFETY: the world is held exclusively, and the body is consumed.
        unsafe { anyphys_jolt_destroy_soft_body(system.as_ptr(), self.pointer) };
        system.ids.release(self.id);
    }

    pub(super) fn wake(&mut self, system: &mut System) {
        // SAFETY: the world is held exclusively, and the body is in it.
        unsafe { anyphys_jolt_wake_soft_body(system.as_ptr(), self.pointer) }
    }

    pub(super) fn is_awake(&self) -> bool {
        // SAFETY: the body is alive.
        unsafe { anyphys_jolt_is_soft_body_awake(self.pointer.as_ptr()) }
    }

    /// Moves it by `-offset`.
    pub(super) fn shift(&mut self, system: &mut System, offset: Vec3) {
        // SAFETY: the world is held exclusively, and the body is in it.
        unsafe { anyphys_jolt_shift_soft_body(system.as_ptr(), self.pointer, &offset) }
    }

    pub(super) fn set_inverse_masses(&mut self, inverse_masses: &[f32]) {
        if inverse_masses.len() == self.vertex_count {
            // SAFETY: the body is alive, and there is a value for each vertex.
            unsafe { anyphys_jolt_set_soft_inverse_masses(self.pointer, inverse_masses.as_ptr()) }
        }
    }

    pub(super) fn set_velocities(&mut self, velocities: &[Vec3]) {
        if velocities.len() == self.vertex_count {
            // SAFETY: the body is alive, and there is a value for each vertex.
            unsafe { anyphys_jolt_set_soft_velocities(self.pointer, velocities.as_ptr()) }
        }
    }

    /// Gives each vertex the impulse that its force has over `dt`.
    pub(super) fn push(&mut self, forces: &[Vec3], dt: f32) {
        if forces.len() == self.vertex_count {
            // SAFETY: the body is alive, and there is a value for each vertex.
            unsafe { anyphys_jolt_push_soft_body(self.pointer, forces.as_ptr(), dt) }
        }
    }

    /// Gives a vertex the velocity that reaches `target` in `dt`.
    pub(super) fn aim(&mut self, vertex: u32, target: Vec3, dt: f32) {
        if (vertex as usize) < self.vertex_count {
            // SAFETY: the body is alive, and has that vertex.
            unsafe { anyphys_jolt_aim_soft_vertex(self.pointer, vertex, &target, dt) }
        }
    }

    pub(super) fn drive(&mut self, drive: &SoftDrive) {
        // SAFETY: the body is alive.
        unsafe { anyphys_jolt_drive_soft_body(self.pointer, drive) }
    }

    pub(super) fn read(&self, positions: &mut [Vec3], velocities: &mut [Vec3]) {
        if [positions.len(), velocities.len()] == [self.vertex_count; 2] {
            let (positions, velocities) = (positions.as_mut_ptr(), velocities.as_mut_ptr());
            // SAFETY: the body is alive and only read, and both lists have room for each vertex.
            unsafe { anyphys_jolt_read_soft_body(self.pointer, positions, velocities) }
        }
    }
}

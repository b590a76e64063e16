//! How soft bodies follow what happens in the world.

use glam::Vec3;

use crate::backend::SoftBodyChange;
use crate::body::body_slot;
use crate::world::{Extension, StateHasher, storable};
use crate::{
    Area, BodyId, Bounds, Capability, DebugKind, DebugLine, DebugOptions, Result, SoftAnchor,
    SoftBodyId, Support, World,
};

/// This area's part in what a world does.
pub(crate) struct Hooks;

impl Extension for Hooks {
    fn support(
        &self,
        capability: Capability,
        native: &dyn Fn(Capability) -> Support,
    ) -> Option<Support> {
        match capability {
            Capability::RopeRayCasts => Some(Support::emulated("Each edge is hit as a capsule.")),
            Capability::EngineSoftBodies => None,
            _ if capability.area() != Area::SoftBody || native(capability).is_usable() => None,
            _ => Some(Support::emulated("A body that needs it runs on the shared solver.")),
        }
    }

    fn before_step(&self, world: &mut World, dt: f32, span: f32) -> Result<()> {
        world.begin_soft_step(dt, span);
        Ok(())
    }

    fn before_substep(&self, world: &mut World, dt: f32) -> Result<()> {
        world.for_each_soft_body(|world, id| world.drive_soft_body(id, dt))?;
        world.state.soft_bodies.time_left -= dt;
        world.step_shared_solver(dt)
    }

    fn after_substep(&self, world: &mut World, _dt: f32) -> Result<()> {
        world.for_each_soft_body(World::read_soft_body)
    }

    fn after_step(&self, world: &mut World, _dt: f32) -> Result<()> {
        world.state.soft_bodies.records.values_mut().for_each(|record| record.forces.clear());
        Ok(())
    }

    fn detach_body(&self, world: &mut World, body: BodyId) -> Result<()> {
        if let Some(shared) = &mut world.state.soft_bodies.shared {
            shared.forget_body(body_slot(body));
        }
        world.for_each_soft_body(|world, id| {
            let holds = &world.state.soft_bodies.records[id].holds;
            let mut attached = holds.iter().filter_map(|hold| hold.attachment);
            if attached.any(|(slot, _)| slot == body_slot(body)) {
                world.send_holds(id, Some(body))?;
            }
            Ok(())
        })
    }

    fn attach_body(&self, world: &mut World, body: BodyId) -> Result<()> {
        for record in world.state.soft_bodies.records.values_mut() {
            let pulls = |anchor: &SoftAnchor| anchor.two_way && anchor.body == Some(body);
            record.anchors_changed |= record.desc.anchors.iter().any(pulls);
        }
        Ok(())
    }

    fn remove_body(&self, world: &mut World, body: BodyId) -> Result<()> {
        for record in world.state.soft_bodies.records.values_mut() {
            let count = record.desc.anchors.len();
            record.desc.anchors.retain(|anchor| anchor.body != Some(body));
            record.anchors_changed |= record.desc.anchors.len() < count;
        }
        Ok(())
    }

    fn disturb_body(&self, world: &mut World, body: BodyId) -> Result<()> {
        wake_if(world, |world, id| {
            let anchors = &world.state.soft_bodies.records[id].desc.anchors;
            anchors.iter().any(|anchor| anchor.body == Some(body))
        })
    }

    fn wake_within(&self, world: &mut World, bounds: &Bounds) -> Result<()> {
        wake_if(world, |world, id| {
            world.state.soft_bodies.records[id].outer_bounds().intersects(bounds)
        })
    }

    fn gravity_changed(&self, world: &mut World) -> Result<()> {
        wake_if(world, |_, _| true)
    }

    fn occupied(&self, world: &World) -> Option<Bounds> {
        let records = world.state.soft_bodies.records.iter().map(|(_, record)| record);
        let enabled = records.filter(|record| record.desc.enabled);
        Bounds::around(enabled.flat_map(|record| [record.bounds.min, record.bounds.max]))
    }

    fn shift_origin(&self, world: &mut World, offset: Vec3) -> Result<()> {
        let soft_bodies = &mut world.state.soft_bodies;
        soft_bodies.shared.iter_mut().for_each(|shared| shared.shift_origin(offset));
        for record in soft_bodies.records.values_mut() {
            let to_world = record.desc.anchors.iter_mut().filter(|anchor| anchor.body.is_none());
            let points = to_world.filter_map(|anchor| anchor.point.as_mut());
            let targets = record.pins.iter_mut().map(|(_, target)| target);
            for point in record.desc.vertex_positions.iter_mut().chain(points).chain(targets) {
                *point = storable(*point - offset);
            }
            record.refit();
        }
        Ok(())
    }

    fn hash(&self, world: &World, hasher: &mut StateHasher) {
        for (id, record) in world.state.soft_bodies.records.iter() {
            hasher.id(id);
            record.hash(hasher);
        }
    }

    fn debug_lines(&self, world: &World, options: &DebugOptions, lines: &mut Vec<DebugLine>) {
        let records = world.state.soft_bodies.records.iter().map(|(_, record)| record);
        for record in records.filter(|record| options.shapes && record.desc.enabled) {
            lines.extend(record.desc.mesh.elements().edges.iter().map(|edge| {
                let [start, end] = edge.map(|vertex| record.positions()[vertex as usize]);
                DebugLine { start, end, kind: DebugKind::SoftBody }
            }));
        }
    }
}

fn wake_if(world: &mut World, wakes: impl Fn(&World, SoftBodyId) -> bool) -> Result<()> {
    world.for_each_soft_body(|world, id| {
        if wakes(world, id) { world.send_soft(id, &SoftBodyChange::Wake) } else { Ok(()) }
    })
}

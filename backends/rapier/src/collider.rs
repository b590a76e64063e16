//! Colliders.

use anyphys_core::backend::{
    BodySlot, ColliderBackend, ColliderChange, ColliderSlot, ColliderSpec, ColliderSurface,
    SharedScreen, Slot,
};
use anyphys_core::{CollisionFilter, CombineRule, Engine, Error, Pose, Result, Shape};
use rapier3d::prelude::{
    ActiveEvents, ActiveHooks, CoefficientCombineRule, Collider, ColliderBuilder, ColliderHandle,
    Group, InteractionGroups, InteractionTestMode, RigidBody, RigidBodyHandle, SharedShape,
};
use smallvec::SmallVec;

use crate::RapierBackend;
use crate::level::is_streamed;
use crate::shape::cook;
use crate::simulation::{EnginePose, Simulation, body_slot, collider_slot, to_engine, user_data};
use crate::sleep::Wakefulness;

impl ColliderBackend for RapierBackend {
    fn create_collider(&mut self, body: BodySlot, collider: &ColliderSpec) -> Result<()> {
        collider.slot.check_free(self.simulation.rules.body(collider.slot).is_some())?;
        self.simulation.create_collider(body, collider)
    }

    fn remove_collider(&mut self, collider: ColliderSlot) -> Result<()> {
        let simulation = &mut self.simulation;
        let body = simulation.rules.body(collider).ok_or_else(|| collider.vacant())?;
        simulation.detach(collider);
        simulation.level.remove_collider(body, collider);
        simulation.rules.remove_collider(collider);
        Ok(())
    }

    fn update_collider(&mut self, collider: ColliderSlot, change: &ColliderChange) -> Result<()> {
        let simulation = &mut self.simulation;
        let (Some(body), Some(&old)) =
            (simulation.rules.body(collider), simulation.rules.surface(collider))
        else {
            return Err(collider.vacant());
        };
        match change {
            // A new collider, since Rapier measures a body's thickness for CCD only on attaching.
            ColliderChange::Shape(shape, pose) => {
                simulation.set_shape(body, collider, shape, pose, &old)?;
            }
            ColliderChange::Surface(surface) => {
                simulation.rules.set_collider(collider, body, *surface);
                let Some(&handle) = simulation.collider_handles.get(collider) else {
                    return Ok(());
                };
                simulation.reports_changed |= old.report_contacts != surface.report_contacts;
                let mut reporting_alike = old;
                reporting_alike.report_contacts = surface.report_contacts;
                if reporting_alike == *surface {
                    set_reporting(&mut simulation.colliders[handle], surface);
                } else {
                    simulation.refresh_collider(handle, simulation.body_handle(body)?);
                }
            }
            _ => return Err(unknown_change(change)),
        }
        Ok(())
    }

    fn set_screen(&mut self, collider: ColliderSlot, screen: Option<SharedScreen>) -> Result<()> {
        let simulation = &mut self.simulation;
        let body = simulation.rules.body(collider).ok_or_else(|| collider.vacant())?;
        if simulation.rules.set_screen(collider, screen)
            && let Some(&handle) = simulation.collider_handles.get(collider)
        {
            simulation.refresh_collider(handle, simulation.body_handle(body)?);
            // Rapier wakes what touches a changed collider.
            simulation.activity.disturb();
        }
        Ok(())
    }
}

impl Simulation {
    pub(crate) fn create_collider(&mut self, body: BodySlot, spec: &ColliderSpec) -> Result<()> {
        self.set_shape(body, spec.slot, &spec.shape, &spec.pose, &spec.surface)?;
        self.rules.set_collider(spec.slot, body, spec.surface);
        Ok(())
    }

    /// Puts a collider into the level or into Rapier, in place of any in its slot.
    fn set_shape(
        &mut self,
        body: BodySlot,
        slot: ColliderSlot,
        shape: &Shape,
        pose: &Pose,
        surface: &ColliderSurface,
    ) -> Result<()> {
        let cooked = cook(shape)?;
        let (shape, pose) = (cooked.shape.clone(), to_engine(pose) * cooked.offset);
        self.detach(slot);
        // A plane is near everything.
        if is_streamed(slot) && self.level.pose(body).is_some() && shape.as_halfspace().is_none() {
            self.streaming.place(&[slot]);
            return self.level.put_collider(body, slot, shape, pose);
        }
        self.level.remove_collider(body, slot);
        let parent = self.pin(body)?;
        self.attach(slot, parent, shape, pose, surface);
        Ok(())
    }

    pub(crate) fn attach(
        &mut self,
        slot: ColliderSlot,
        parent: RigidBodyHandle,
        shape: SharedShape,
        pose: EnginePose,
        surface: &ColliderSurface,
    ) {
        let builder = ColliderBuilder::new(shape).position(pose).density(0.0);
        let mut collider = builder.user_data(user_data(slot)).build();
        let filter_pairs = self.needs_pair_filter(&self.bodies[parent]);
        set_surface(&mut collider, surface, filter_pairs, self.rules.is_screened(slot));
        let handle = self.colliders.insert_with_parent(collider, parent, &mut self.bodies);
        self.collider_handles.insert(slot, handle);
        self.arrivals.count_one();
        self.place(handle, parent);
    }

    fn detach(&mut self, slot: ColliderSlot) {
        let Some(handle) = self.collider_handles.remove(slot) else { return };
        // Rapier wakes all that touches it, but a chunk of terrain bears much that an edit leaves be.
        if self.colliders[handle].parent().is_some_and(|body| self.bodies[body].is_fixed()) {
            self.activity.disturb();
        }
        self.take_collider(handle);
    }

    pub(crate) fn take_collider(&mut self, handle: ColliderHandle) -> Option<Collider> {
        let Self { colliders, islands, bodies, soft_bodies, .. } = self;
        colliders.remove(handle, islands, bodies, soft_bodies, false)
    }

    /// Every pair has a dynamic body, so a floor in an ignored pair needs no hook. With CCD, the
    /// hook is there to stop Rapier from reusing contacts that were found at another speed.
    fn needs_pair_filter(&self, body: &RigidBody) -> bool {
        let entry = body_slot(body).and_then(|slot| self.body_entries.get(slot));
        body.is_dynamic() && (body.is_ccd_enabled() || entry.is_some_and(|it| it.hooked_pairs > 0))
    }

    /// Call when two bodies become an ignored pair or stop being one, or gain or lose a joint.
    pub(crate) fn review_pair(&mut self, first: BodySlot, second: BodySlot) {
        let mut pair = [first, second];
        // The search goes through the first one's joints.
        pair.sort_by_key(|&body| self.joint.count_on(body));
        let [Ok(one), Ok(other)] = pair.map(|body| self.body_handle(body)) else { return };
        let is_ignored = self.rules.is_ignored(first, second);
        let joints = self.impulse_joints.joints_between(one, other).map(|(handle, _)| handle);
        let joints: SmallVec<[_; 4]> = joints.collect();
        for &handle in &joints {
            if let Some(joint) = self.impulse_joints.get_mut(handle, false) {
                joint.data.contacts_enabled = !is_ignored;
            }
        }
        // A joint that keeps two bodies from touching costs less than a hook. But Rapier's sweeps do
        // not ask joints, and they test every fast body against all that is not dynamic.
        let dynamic = [one, other].map(|body| self.bodies[body].is_dynamic());
        self.set_hooked(first, second, is_ignored && (joints.is_empty() || dynamic != [true; 2]));
        for (handle, _) in [one, other].into_iter().zip(dynamic).filter(|&(_, dynamic)| dynamic) {
            self.refresh_colliders(handle);
        }
    }

    /// Notes whether it takes the pair filter to keep two bodies apart.
    pub(crate) fn set_hooked(&mut self, first: BodySlot, second: BodySlot, hooked: bool) {
        let pair = [first.min(second), first.max(second)];
        if if hooked { self.hooked.insert(pair) } else { self.hooked.remove(&pair) } {
            for body in pair {
                if let Some(entry) = self.body_entries.get_mut(body) {
                    entry.hooked_pairs =
                        entry.hooked_pairs.saturating_add_signed(if hooked { 1 } else { -1 });
                }
            }
        }
    }

    /// Brings a body's colliders up to date with it, and has their contacts found anew.
    pub(crate) fn refresh_colliders(&mut self, body: RigidBodyHandle) {
        for index in 0..self.bodies[body].colliders().len() {
            self.refresh_collider(self.bodies[body].colliders()[index], body);
        }
    }

    /// Only moves them. Rapier keeps a dynamic body's contacts in its own frame, and finds them anew
    /// once it is far from where they were found.
    pub(crate) fn move_colliders(&mut self, body: RigidBodyHandle) {
        for index in 0..self.bodies[body].colliders().len() {
            let handle = self.bodies[body].colliders()[index];
            let collider = &mut self.colliders[handle];
            if let Some(&local) = collider.position_wrt_parent() {
                collider.set_position(*self.bodies[body].position() * local);
            }
            self.place(handle, body);
        }
    }

    fn refresh_collider(&mut self, handle: ColliderHandle, parent: RigidBodyHandle) {
        let body = &self.bodies[parent];
        let filter_pairs = self.needs_pair_filter(body);
        let collider = &mut self.colliders[handle];
        if let Some(slot) = collider_slot(collider)
            && let Some(surface) = self.rules.surface(slot)
        {
            set_surface(collider, surface, filter_pairs, self.rules.is_screened(slot));
        }
        if let Some(&local) = collider.position_wrt_parent() {
            collider.set_position(*body.position() * local);
        }
        // Only a changed shape stops Rapier from reusing contacts, with their old friction and, on
        // a fixed body, their old place.
        collider.set_shape(collider.shared_shape().clone());
        self.place(handle, parent);
    }

    /// Call when a collider is new or may have moved.
    fn place(&mut self, handle: ColliderHandle, parent: RigidBodyHandle) {
        self.refresh_bounds(handle);
        let body = &self.bodies[parent];
        if let Some(slot) = body_slot(body).filter(|_| body.is_dynamic())
            && self.body_entries.get(slot).is_some_and(|it| it.wakefulness == Wakefulness::Asleep)
        {
            self.streaming.place_sleeper(slot);
        }
    }
}

fn set_surface(
    collider: &mut Collider,
    surface: &ColliderSurface,
    filter_pairs: bool,
    screened: bool,
) {
    let material = &surface.material;
    collider.set_friction(material.friction);
    collider.set_friction_combine_rule(combine_rule(material.friction_combine).unwrap_or_default());
    collider.set_restitution(material.restitution);
    collider.set_restitution_combine_rule(
        combine_rule(material.restitution_combine).unwrap_or_default(),
    );
    collider.set_sensor(surface.sensor);
    collider.set_collision_groups(if surface.sensor {
        InteractionGroups::none()
    } else if surface.filter.group > 0 {
        // Its group may overrule the masks, so the hook decides.
        InteractionGroups::all()
    } else {
        interaction_groups(&surface.filter)
    });
    // A hook costs its pairs the reuse of their contacts, so each is set only where needed.
    let mut hooks = ActiveHooks::empty();
    let filters = filter_pairs || surface.filter.group != 0 || surface.one_way.is_some();
    hooks.set(ActiveHooks::FILTER_CONTACT_PAIRS, filters);
    let modifies = screened
        || surface.modifies_contacts()
        || material.restitution > 0.0
        || material.static_friction.is_some()
        || [material.friction_combine, material.restitution_combine]
            .into_iter()
            .any(|rule| combine_rule(rule).is_none());
    hooks.set(ActiveHooks::MODIFY_SOLVER_CONTACTS, modifies);
    collider.set_active_hooks(hooks);
    set_reporting(collider, surface);
}

/// Under a negative threshold, Rapier hands over every solved pair after each step.
fn set_reporting(collider: &mut Collider, surface: &ColliderSurface) {
    let mut events = ActiveEvents::empty();
    events.set(ActiveEvents::CONTACT_FORCE_EVENTS, surface.report_contacts);
    collider.set_active_events(events);
    collider.set_contact_force_event_threshold(-1.0);
}

/// A filter's category and mask, without its group.
pub(crate) fn interaction_groups(filter: &CollisionFilter) -> InteractionGroups {
    let [category, mask] = [filter.category, filter.mask].map(Group::from_bits_retain);
    InteractionGroups::new(category, mask, InteractionTestMode::And)
}

/// Rapier's own rule. One that it lacks is left to the contact hook.
fn combine_rule(rule: CombineRule) -> Option<CoefficientCombineRule> {
    Some(match rule {
        CombineRule::Average => CoefficientCombineRule::Average,
        CombineRule::Min => CoefficientCombineRule::Min,
        CombineRule::Multiply => CoefficientCombineRule::Multiply,
        CombineRule::Max => CoefficientCombineRule::Max,
        _ => return None,
    })
}

/// The error for a change that is newer than this backend.
pub(crate) fn unknown_change(change: &impl std::fmt::Debug) -> Error {
    Error::engine_failed(Engine::Rapier, format_args!("it cannot apply {change:?}"))
}

//! The contact rules as Rapier's hooks, and the reporting of contacts.

use std::sync::{Mutex, PoisonError};

use anyphys_core::backend::{
    ColliderSlot, ContactProbe, ContactRules, RawContact, ScreenedPoint, Screening,
};
use anyphys_core::internal::unlisted;
use glam::{Quat, Vec3};
use rapier3d::prelude::{
    Collider, ColliderSet, CollisionEvent, ContactManifold, ContactModificationContext,
    ContactPair, EventHandler, PairFilterContext, PhysicsHooks, RigidBody, RigidBodyHandle,
    RigidBodySet, SoftBodySet, SoftBodyTearEvent, SolverFlags,
};

use crate::collider::interaction_groups;
use crate::simulation::collider_slot;

/// Rapier gives the contacts on a compound one normal where theirs make at least this cosine.
const CLUSTER_COSINE: f32 = 0.996;

/// What Rapier asks during a step, about the colliders that have a hook set.
pub(crate) struct Hooks<'a> {
    pub(crate) rules: &'a ContactRules,
    pub(crate) bounce_threshold: f32,
    pub(crate) dt: f32,
}

impl Hooks<'_> {
    /// Whether `visitor` flies through a one-way collider toward its blocking side. Rapier's sweeps
    /// ask only the pair filter, and would cost it the rest of its step.
    fn flies_through(
        &self,
        collider: ColliderSlot,
        owner: Option<&RigidBody>,
        visitor: Option<&RigidBody>,
    ) -> bool {
        let side = self.rules.surface(collider).and_then(|surface| surface.one_way);
        let (Some(side), Some(owner), Some(visitor)) = (side, owner, visitor) else { return false };
        let velocity = visitor.linvel() - owner.velocity_at_point(visitor.center_of_mass());
        let leaving = velocity.dot(*owner.rotation() * side);
        visitor.is_ccd_active() && leaving > self.bounce_threshold.max(0.25 * velocity.length())
    }

    /// Against a collider without a slot, only categories and masks count.
    fn allows_foreign(&self, collider: ColliderSlot, foreign: &Collider) -> bool {
        let surface = self.rules.surface(collider);
        surface.is_some_and(|own| interaction_groups(&own.filter).test(foreign.collision_groups()))
    }
}

impl PhysicsHooks for Hooks<'_> {
    fn filter_contact_pair(&self, context: &PairFilterContext) -> Option<SolverFlags> {
        let colliders = [context.collider1, context.collider2].map(|at| &context.colliders[at]);
        if let Some(allowed) = crate::soft_body::allows(self.rules, colliders) {
            return allowed.then(SolverFlags::default);
        }
        let allowed = match colliders.map(collider_slot) {
            [Some(first), Some(second)] => {
                let bodies = bodies_of(context.bodies, [context.rigid_body1, context.rigid_body2]);
                self.rules.allows(first, second)
                    && !self.flies_through(first, bodies[0], bodies[1])
                    && !self.flies_through(second, bodies[1], bodies[0])
            }
            [Some(own), None] => self.allows_foreign(own, colliders[1]),
            [None, Some(own)] => self.allows_foreign(own, colliders[0]),
            [None, None] => true,
        };
        allowed.then(SolverFlags::default)
    }

    fn modify_solver_contacts(&self, context: &mut ContactModificationContext) {
        let slots =
            [context.collider1, context.collider2].map(|at| collider_slot(&context.colliders[at]));
        let bodies = bodies_of(context.bodies, [context.rigid_body1, context.rigid_body2]);
        let clusters = [context.collider1, context.collider2]
            .into_iter()
            .any(|at| context.colliders[at].shape().as_compound().is_some());
        let ([Some(first), Some(second)], Some(manifold)) = (slots, context.rigid_mut()) else {
            return;
        };
        let normal = *manifold.normal;
        if self.rules.is_screened(first) || self.rules.is_screened(second) {
            let centers = bodies.map(|body| body.map_or(Vec3::ZERO, RigidBody::center_of_mass));
            let dynamic = bodies.map(|body| body.is_some_and(RigidBody::is_dynamic));
            manifold.solver_contacts.retain(|contact| {
                let points = [contact.anchor1, contact.anchor2];
                let point = ScreenedPoint::new(points, normal, centers, dynamic);
                match self.rules.screen([first, second], &point) {
                    Screening::Buried(level) if clusters && level.dot(normal) >= CLUSTER_COSINE => {
                        *manifold.normal = level;
                        true
                    }
                    Screening::Keep => true,
                    Screening::Drop | Screening::Buried(_) => false,
                    _ => unlisted(),
                }
            });
        }
        if manifold.solver_contacts.is_empty() {
            return;
        }
        let normal = *manifold.normal;
        let (mut approach_speed, mut separation) = (f32::MIN, f32::MAX);
        let mut deepest_velocity = Vec3::ZERO;
        // Inside this hook the anchors are in world space.
        for contact in manifold.solver_contacts.iter() {
            let [first, second] = bodies.map(|body| {
                body.map_or(Vec3::ZERO, |body| body.velocity_at_point(contact.anchor1))
            });
            approach_speed = approach_speed.max((first - second).dot(normal));
            if contact.dist < separation {
                (separation, deepest_velocity) = (contact.dist, first - second);
            }
        }
        let response = self.rules.respond([first, second], || {
            let rotations = bodies.map(|body| body.map_or(Quat::IDENTITY, |body| *body.rotation()));
            ContactProbe::new(rotations, normal, separation, approach_speed * self.dt)
        });
        let Some(response) = response else { return manifold.solver_contacts.clear() };
        *manifold.friction = response.friction_at(deepest_velocity, normal);
        let bounces = approach_speed >= self.bounce_threshold;
        *manifold.restitution = if bounces { response.restitution } else { 0.0 };
        for contact in manifold.solver_contacts.iter_mut() {
            // Rapier's is the first surface's velocity less the second's.
            contact.tangent_velocity = -response.surface_velocity;
        }
    }
}

fn bodies_of(
    bodies: &RigidBodySet,
    handles: [Option<RigidBodyHandle>; 2],
) -> [Option<&RigidBody>; 2] {
    handles.map(|handle| bodies.get(handle?))
}

fn is_awake(body: Option<&RigidBody>) -> bool {
    body.is_some_and(|body| body.is_dynamic() && !body.is_sleeping())
}

/// Takes down the pairs that Rapier solved, before it moves their bodies.
pub(crate) struct Reporter<'a>(Mutex<&'a mut Vec<RawContact>>);

impl<'a> Reporter<'a> {
    pub(crate) fn new(contacts: &'a mut Vec<RawContact>) -> Self {
        Self(Mutex::new(contacts))
    }
}

impl EventHandler for Reporter<'_> {
    fn handle_contact_force_event(
        &self,
        _dt: f32,
        bodies: &RigidBodySet,
        colliders: &ColliderSet,
        pair: &ContactPair,
        _force: f32,
    ) {
        let parents = [pair.collider1, pair.collider2].map(|at| colliders[at].parent());
        if bodies_of(bodies, parents).into_iter().any(is_awake) {
            let mut contacts = self.0.lock().unwrap_or_else(PoisonError::into_inner);
            report_pair(bodies, colliders, pair, &mut contacts);
        }
    }

    // No collider asks for collision events, and no soft body tears.
    fn handle_collision_event(
        &self,
        _bodies: &RigidBodySet,
        _colliders: &ColliderSet,
        _event: CollisionEvent,
        _pair: Option<&ContactPair>,
    ) {
    }

    fn handle_soft_body_tear_event(&self, _soft_bodies: &SoftBodySet, _event: &SoftBodyTearEvent) {}
}

fn report_pair(
    bodies: &RigidBodySet,
    colliders: &ColliderSet,
    pair: &ContactPair,
    contacts: &mut Vec<RawContact>,
) {
    let sides = [pair.collider1, pair.collider2].map(|handle| &colliders[handle]);
    let [Some(first), Some(second)] = sides.map(collider_slot) else { return };
    let meshes = sides.map(|collider| collider.shape().as_trimesh().is_some());
    for manifold in pair.solver_manifolds() {
        let normal = manifold.data.normal;
        // Parry leaves it zero where it finds no way out of an overlap, and nothing is solved.
        if (normal.length_squared() - 1.0).abs() > 0.01 {
            continue;
        }
        for solved in &manifold.data.solver_contacts {
            let [index] = solved.contact_indices();
            let Some(tracked) = manifold.points.get(index as usize) else { continue };
            let (on_first, on_second) = manifold.data.solver_contact_world_points(solved, bodies);
            let mut contact = RawContact::new(
                [first, second],
                on_first.midpoint(on_second),
                normal,
                (on_second - on_first).dot(normal),
                tracked.data.impulse.max(0.0),
            );
            if meshes != [false; 2] {
                let source = source_manifold(pair, tracked.local_p1).unwrap_or(manifold);
                contact.triangles =
                    [meshes[0].then_some(source.subshape1), meshes[1].then_some(source.subshape2)];
            }
            contacts.push(contact);
        }
    }
}

/// The manifold that a solved point came from. Rapier merges those of neighbouring triangles, and
/// keeps only the first one's index.
fn source_manifold(pair: &ContactPair, on_first: Vec3) -> Option<&ContactManifold> {
    pair.manifolds().iter().find(|manifold| {
        let part = manifold.subshape_pos1();
        let mut points = manifold.points.iter().map(|point| point.local_p1);
        points.any(|point| part.map_or(point, |part| *part * point) == on_first)
    })
}

//! Articulations: the Rust side of `cpp/articulation.cpp`.

use std::ptr::{NonNull, null_mut};

use anyphys_core::backend::{
    ArticulationBackend, ArticulationSlot, ArticulationSpec, AxisSpec, BodyBackend, BodyChange,
    BodyMotion, BodySlot, Gains, LinkMotion, SlotMap,
};
use anyphys_core::{BodyKind, Capability, Engine, Error, Result, Support, Tendon, validate};
use glam::Vec3;
use physx_sys::{
    self as px, PxArticulationLink, PxArticulationReducedCoordinate, PxPhysics, PxTransform,
};

use crate::actor::SLEEP_THRESHOLD;
use crate::convert::{finite, finite_pose, to_transform};
use crate::{PhysXBackend, failure, joint};

/// PhysX solves the drives of a tree one after another. With fewer iterations than these, a loaded
/// arm sags a third more than its springs allow.
const FEWEST_ITERATIONS: u32 = 32;

/// TGS works out a link's response in arrays of this length on the stack.
const MOST_BODIES: usize = 64;

type Link = NonNull<PxArticulationLink>;

#[expect(improper_ctypes, reason = "the C++ is compiled against these very types")]
unsafe extern "C" {
    fn anyphys_physx_create_articulation(
        physics: *mut PxPhysics,
        fixed_base: bool,
        position_iterations: u32,
        velocity_iterations: u32,
    ) -> Option<NonNull<PxArticulationReducedCoordinate>>;
    fn anyphys_physx_join_link(link: Link, frames: &[PxTransform; 2], motion: LinkMotion);
    fn anyphys_physx_set_link_axis(link: Link, axis: &AxisSpec, share: f32);
    fn anyphys_physx_add_tendon(
        base: Link,
        links: *const Link,
        parents: *const u32,
        weights: *const f32,
        count: u32,
        rest_length: f32,
        gains: &Gains,
    );
    fn anyphys_physx_set_articulation_state(
        links: *const Link,
        count: u32,
        pose: &PxTransform,
        velocity: &[Vec3; 2],
        positions: *const f32,
        speeds: *const f32,
    );
}

/// A live articulation of an idle scene, or of none: what every `SAFETY` comment here relies on.
struct Articulation {
    raw: NonNull<PxArticulationReducedCoordinate>,
    /// PhysX's links, root first.
    links: Vec<Link>,
    /// The bodies that were made so far, root first.
    bodies: Vec<BodySlot>,
    /// A fixed root is an ordinary static actor, beside a base link with no shapes. As a link it
    /// would be swept against the level and listed as awake.
    fixed_root: bool,
}

/// The articulations of a scene.
#[derive(Default)]
pub(crate) struct Articulations {
    entries: SlotMap<ArticulationSlot, Articulation>,
    of_link: SlotMap<BodySlot, ArticulationSlot>,
}

#[expect(clippy::wildcard_enum_match_arm, reason = "a test checks the answer for every capability")]
pub(crate) fn support(capability: Capability) -> Support {
    match capability {
        Capability::Articulations | Capability::Tendons => Support::NATIVE,
        _ => Support::unsupported(
            "PhysX 5.1 has none, and its constraints join only two bodies; a stiff tendon comes near.",
        ),
    }
}

impl ArticulationBackend for PhysXBackend {
    fn create_articulation(
        &mut self,
        slot: ArticulationSlot,
        spec: &ArticulationSpec<'_>,
    ) -> Result<()> {
        spec.check()?;
        validate::in_range("bodies.len()", spec.bodies.len(), 2..=MOST_BODIES)?;
        self.articulations.entries.check_free(slot)?;
        if !spec.mimics.is_empty() {
            return Err(Error::Unsupported {
                capability: Capability::MimicJoints,
                engine: Engine::PhysX,
            });
        }
        let (fixed_root, settings) = (spec.bodies[0].kind == BodyKind::Fixed, self.settings);
        // SAFETY: the factory lives for ever.
        let raw = unsafe {
            let iterations = (self.link_iterations(), settings.velocity_iterations);
            anyphys_physx_create_articulation(
                self.sdk.physics(),
                fixed_root,
                iterations.0,
                iterations.1,
            )
        };
        let raw = raw.ok_or_else(|| failure("it could not make an articulation"))?;
        let mut articulation =
            Articulation { raw, links: Vec::new(), bodies: Vec::new(), fixed_root };
        if let Err(error) = self.build(&mut articulation, spec) {
            self.release_articulation(articulation)?;
            return Err(error);
        }
        for &body in articulation.link_bodies() {
            self.articulations.of_link.insert(body, slot);
        }
        self.articulations.entries.insert(slot, articulation);
        self.refresh_sleep_threshold(slot);
        Ok(())
    }

    fn remove_articulation(&mut self, slot: ArticulationSlot) -> Result<()> {
        let articulation = self.articulations.entries.find(slot)?;
        if articulation.bodies.iter().any(|&body| joint::holds_body(self, body)) {
            return Err(failure("an articulation is removed only after the joints of its links"));
        }
        let articulation = self.articulations.entries.take(slot)?;
        self.release_articulation(articulation)
    }

    fn update_link(&mut self, slot: ArticulationSlot, link: usize, axis: &AxisSpec) -> Result<()> {
        let articulation = self.articulations.entries.find(slot)?;
        let link =
            articulation.links[1..].get(link).ok_or_else(|| failure("there is no such link"))?;
        // SAFETY: the link is alive.
        unsafe { anyphys_physx_set_link_axis(*link, axis, self.link_share()) };
        Ok(())
    }

    fn set_articulation_state(
        &mut self,
        slot: ArticulationSlot,
        bodies: &[BodyMotion],
        positions: &[f32],
        speeds: &[f32],
    ) -> Result<()> {
        let articulation = self.articulations.entries.find(slot)?;
        let root = bodies.first().ok_or_else(|| failure("an articulation needs a root"))?;
        articulation.set_state(root, positions, speeds)?;
        if articulation.fixed_root {
            self.update_body(articulation.bodies[0], &BodyChange::Pose(root.pose))?;
        }
        Ok(())
    }
}

impl Articulation {
    fn link_bodies(&self) -> &[BodySlot] {
        self.bodies.get(usize::from(self.fixed_root)..).unwrap_or_default()
    }

    fn set_state(&self, root: &BodyMotion, positions: &[f32], speeds: &[f32]) -> Result<()> {
        finite_pose(&root.pose)?;
        let velocity = [root.linear_velocity, root.angular_velocity];
        velocity.into_iter().try_for_each(|velocity| finite("velocity", velocity))?;
        let fits = |values: &[f32]| {
            values.len() + 1 == self.links.len() && values.iter().all(|value| value.is_finite())
        };
        if !fits(positions) || !fits(speeds) {
            return Err(failure("it needs a finite position and speed for each link"));
        }
        let (links, count) = (self.links.as_ptr(), self.links.len() as u32);
        let pose = to_transform(&root.pose);
        // SAFETY: the links are alive, and the lists are as long as the call reads.
        unsafe {
            anyphys_physx_set_articulation_state(
                links,
                count,
                &pose,
                &velocity,
                positions.as_ptr(),
                speeds.as_ptr(),
            )
        };
        Ok(())
    }

    fn add_tendon(&self, spec: &ArticulationSpec<'_>, tendon: &Tendon, share: f32) -> Result<()> {
        let mut terms = tendon.terms.clone();
        terms.sort_by_key(|&(link, _)| link);
        let parent_of = |link: u32| spec.links[link as usize].parent;
        let base = terms.first().map_or(0, |&(link, _)| parent_of(link));
        let parents = terms.iter().map(|&(link, _)| {
            let within = terms.iter().position(|&(other, _)| other as usize + 1 == parent_of(link));
            within.or((parent_of(link) == base).then_some(terms.len())).map(|index| index as u32)
        });
        let parents: Option<Vec<_>> = parents.collect();
        let parents = parents.ok_or_else(|| failure("a tendon's links must hang together"))?;
        let links: Vec<_> = terms.iter().map(|&(link, _)| self.links[link as usize + 1]).collect();
        let weights: Vec<_> = terms.iter().map(|&(_, weight)| weight).collect();
        let gains = Gains::new(tendon.stiffness * share, tendon.damping * share);
        // SAFETY: the links are alive and in no scene. There are at most 32, each after its parent.
        unsafe {
            anyphys_physx_add_tendon(
                self.links[base],
                links.as_ptr(),
                parents.as_ptr(),
                weights.as_ptr(),
                links.len() as u32,
                tendon.rest_length,
                &gains,
            );
        }
        Ok(())
    }
}

impl PhysXBackend {
    fn link_iterations(&self) -> u32 {
        self.settings.position_iterations.max(FEWEST_ITERATIONS)
    }

    fn link_share(&self) -> f32 {
        joint::moving_share(self, self.link_iterations())
    }

    /// Fills an empty articulation from a checked spec and adds it to the scene.
    fn build(
        &mut self,
        articulation: &mut Articulation,
        spec: &ArticulationSpec<'_>,
    ) -> Result<()> {
        let raw = articulation.raw.as_ptr();
        for (index, body) in spec.bodies.iter().enumerate() {
            let joint = index.checked_sub(1).map(|link| &spec.links[link]);
            let parent =
                joint.map_or(null_mut(), |joint| articulation.links[joint.parent].as_ptr());
            finite_pose(&body.pose)?;
            // SAFETY: the articulation and the parent are alive and in no scene.
            let link = unsafe {
                px::PxArticulationReducedCoordinate_createLink_mut(
                    raw,
                    parent,
                    &to_transform(&body.pose),
                )
            };
            let link = NonNull::new(link).ok_or_else(|| failure("it could not make a link"))?;
            articulation.links.push(link);
            if body.kind == BodyKind::Fixed {
                self.create_bodies(std::slice::from_ref(body))?;
            } else {
                // SAFETY: `release_articulation` disowns the link before it frees it.
                unsafe { self.adopt_link(link, body) }?;
            }
            articulation.bodies.push(body.slot);
            if let Some(joint) = joint {
                joint.frames.iter().try_for_each(finite_pose)?;
                // SAFETY: the link is alive and has a parent.
                unsafe {
                    anyphys_physx_join_link(
                        link,
                        &joint.frames.each_ref().map(to_transform),
                        joint.motion,
                    );
                    anyphys_physx_set_link_axis(link, &joint.axis, self.link_share());
                }
            }
        }
        let share = self.link_share();
        spec.tendons.iter().try_for_each(|tendon| articulation.add_tendon(spec, tendon, share))?;
        // SAFETY: the articulation is complete, and the scene is idle.
        if !unsafe { px::PxScene_addArticulation_mut(self.scene.raw(), raw) } {
            return Err(failure("its scene refused an articulation"));
        }

        let root = &spec.bodies[0];
        let root = BodyMotion::new(
            root.slot,
            root.pose,
            root.linear_velocity,
            root.angular_velocity,
            false,
        );
        let positions: Vec<_> = spec.links.iter().map(|link| link.position).collect();
        let speeds: Vec<_> = spec.links.iter().map(|link| link.speed).collect();
        articulation.set_state(&root, &positions, &speeds)?;
        if spec.bodies[1].sleeping {
            // SAFETY: the articulation is alive and in a scene.
            unsafe { px::PxArticulationReducedCoordinate_putToSleep_mut(raw) };
        }
        Ok(())
    }

    fn release_articulation(&mut self, articulation: Articulation) -> Result<()> {
        for &body in articulation.link_bodies() {
            self.articulations.of_link.remove(body);
            self.disown_link(body);
        }
        // SAFETY: it is alive and owned here, and nothing names its links any more.
        unsafe { px::PxArticulationReducedCoordinate_release_mut(articulation.raw.as_ptr()) };
        match articulation.bodies.first() {
            Some(&root) if articulation.fixed_root => self.remove_bodies(&[root]),
            _ => Ok(()),
        }
    }

    /// An articulation sleeps as a whole, and only if each of its links may.
    fn refresh_sleep_threshold(&mut self, slot: ArticulationSlot) {
        let Some(articulation) = self.articulations.entries.get(slot) else { return };
        let may_sleep = |&body| self.bodies.get(body).is_some_and(|body| body.options.can_sleep);
        let can_sleep = self.settings.can_sleep && articulation.link_bodies().iter().all(may_sleep);
        let threshold = if can_sleep { SLEEP_THRESHOLD } else { 0.0 };
        // SAFETY: the articulation is alive.
        unsafe {
            px::PxArticulationReducedCoordinate_setSleepThreshold_mut(
                articulation.raw.as_ptr(),
                threshold,
            )
        };
    }
}

/// Runs before the scene, the actors and the shapes are released.
pub(crate) fn release(backend: &mut PhysXBackend) {
    let slots: Vec<_> = backend.articulations.entries.iter().map(|(slot, _)| slot).collect();
    for slot in slots {
        // It could fail only for a joint, and those are gone.
        let _ = backend.remove_articulation(slot);
    }
}

/// Applies the changes that a link takes only through its articulation. Of those, only `Wake` has a
/// meaning for one link; it also follows every change of the link's options.
pub(crate) fn update_link(
    backend: &mut PhysXBackend,
    link: BodySlot,
    change: &BodyChange,
) -> Result<()> {
    let slot = backend.articulations.of_link.get(link).copied();
    let Some(slot) = slot.filter(|_| matches!(change, BodyChange::Wake)) else {
        return Err(failure("a link moves only with its articulation"));
    };
    backend.refresh_sleep_threshold(slot);
    let articulation = backend.articulations.entries.find(slot)?;
    // SAFETY: the articulation is alive and in a scene.
    unsafe { px::PxArticulationReducedCoordinate_wakeUp_mut(articulation.raw.as_ptr()) };
    articulation.link_bodies().iter().for_each(|&body| backend.awake.insert(body));
    Ok(())
}

/// PhysX keeps joints in their links' frames of inertia, and does not notice when one of those turns.
pub(crate) fn renew_joint_frames(backend: &PhysXBackend, link: BodySlot) {
    let slot = backend.articulations.of_link.get(link).copied();
    if let Some(articulation) = slot.and_then(|slot| backend.articulations.entries.get(slot)) {
        // SAFETY: the articulation is alive and in a scene.
        unsafe { px::PxArticulationReducedCoordinate_commonInit(articulation.raw.as_ptr()) };
    }
}

//! Two frames and what holds between them, and its constraints in the engine. Joints and the links
//! of articulations are both made of these.

use anyphys_stage::{JointKey, StageJoint};

use super::handling::Handling;
use super::lower;
use super::measure::effective_limit;
use crate::backend::{Backend, ConstraintKind, JointSlot, JointSpec};
use crate::body::Bodies;
use crate::world::StateHasher;
use crate::{
    BodyId, Capability, Error, Freedom, JointAxis, JointKind, Pose, Reaction, Result, WorldDesc,
};

/// How near to a limit, in metres or radians, counts as on it.
const AT_LIMIT: f32 = 1e-4;

/// Hands out the slots of constraints.
#[derive(Clone, Debug, Default)]
pub(crate) struct Slots {
    free: Vec<JointSlot>,
    used: u32,
}

impl Slots {
    /// Offers a free slot to `create`, and keeps it free if that fails.
    pub(crate) fn fill(
        &mut self,
        create: impl FnOnce(JointSlot) -> Result<()>,
    ) -> Result<JointSlot> {
        let slot = self.free.last().copied().unwrap_or(JointSlot(self.used));
        create(slot)?;
        self.used += u32::from(self.free.pop().is_none());
        Ok(slot)
    }

    pub(crate) fn release(&mut self, slot: JointSlot) {
        self.free.push(slot);
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Tie {
    pub(crate) first: Option<BodyId>,
    pub(crate) second: BodyId,
    pub(crate) frames: [Pose; 2],
    pub(crate) kind: JointKind,
    /// A hinge's angle, where its turns are counted.
    pub(crate) counted_angle: Option<f32>,
    /// Whether an articulation of the engine does all that the first constraint would.
    pub(crate) in_articulation: bool,
    pub(crate) handling: Handling,
    /// Its reaction when the joint stage last solved it.
    pub(crate) staged: Option<Reaction>,
    /// The constraints in the engine: the joint itself, and the friction of axes with a motor.
    parts: [Option<(JointSlot, ConstraintKind)>; 2],
    /// Whether the engine was given a nearer target than the motor's.
    on_the_way: bool,
    /// The axes whose motors the engine was told to hold still, as bits.
    stalled: u8,
    /// Where each axis with a motor was before the last substep.
    pub(super) last_positions: [f32; 6],
}

impl Tie {
    pub(crate) fn hash(&self, hasher: &mut StateHasher) {
        let Self {
            first,
            second,
            frames,
            kind,
            // A link's joint position has this.
            counted_angle: _,
            // How the engine and the stage hold it, and their caches.
            in_articulation: _,
            handling: _,
            staged: _,
            parts: _,
            on_the_way: _,
            stalled: _,
            last_positions: _,
        } = self;
        first.iter().chain([second]).for_each(|&body| hasher.id(body));
        hasher.value(&(frames, kind));
    }

    pub(crate) fn new(
        first: Option<BodyId>,
        second: BodyId,
        frames: [Pose; 2],
        kind: JointKind,
    ) -> Self {
        let (counted_angle, in_articulation, parts, on_the_way, last_positions) =
            Default::default();
        Self {
            first,
            second,
            frames,
            kind,
            counted_angle,
            in_articulation,
            handling: Handling::Idle,
            staged: None,
            parts,
            on_the_way,
            stalled: 0,
            last_positions,
        }
    }

    pub(crate) fn bodies(&self) -> impl Iterator<Item = BodyId> + use<> {
        self.first.into_iter().chain([self.second])
    }

    fn is_in_engine(&self) -> bool {
        self.parts[0].is_some()
    }

    /// Whether the engine's target must be moved on before the next substep.
    pub(crate) fn needs_steering(&self, bodies: &Bodies) -> bool {
        self.is_in_engine()
            && (self.on_the_way
                || self.waypoint(bodies).is_some()
                || self.stalls(bodies) != self.stalled)
    }

    /// The axes on which a velocity motor with no largest effort has reached a hard limit, as bits.
    /// Neither would give way, and which of the two a solver then breaks differs by engine.
    fn stalls(&self, bodies: &Bodies) -> u8 {
        JointAxis::ALL.into_iter().fold(0, |bits, axis| {
            let stalls = || {
                let freedom = self.freedom_of(axis)?;
                let motor =
                    freedom.motor.filter(|motor| motor.position.or(motor.max_effort).is_none())?;
                let limit = effective_limit(freedom.limit, axis as usize >= 3)?;
                let position = self.position_of(axis, bodies);
                let left =
                    if motor.velocity > 0.0 { limit.max - position } else { position - limit.min };
                Some(limit.spring.is_none() && left < AT_LIMIT)
            };
            bits | u8::from(stalls() == Some(true)) << axis as u8
        })
    }

    /// The degree of freedom that the game gave for an axis.
    pub(super) fn freedom_of(&self, axis: JointAxis) -> Option<&Freedom> {
        match (&self.kind, axis) {
            (JointKind::Hinge(freedom), JointAxis::RotationX)
            | (JointKind::Slider(freedom), JointAxis::TranslationX) => Some(freedom),
            (JointKind::SixDof(joint), _) => Some(&joint.freedoms[axis as usize]),
            _ => None,
        }
    }

    /// A copy whose stalled motors hold still.
    fn with_stalls(&self) -> Self {
        let mut tie = self.clone();
        let freedoms = match &mut tie.kind {
            JointKind::Hinge(freedom) | JointKind::Slider(freedom) => vec![freedom],
            JointKind::SixDof(joint) => {
                let all = joint.freedoms.iter_mut().enumerate();
                all.filter(|(axis, _)| self.stalled >> axis & 1 != 0).map(|(_, one)| one).collect()
            }
            _ => Vec::new(),
        };
        freedoms
            .into_iter()
            .filter_map(|one| one.motor.as_mut())
            .for_each(|motor| motor.velocity = 0.0);
        tie
    }

    /// Makes the engine's constraints match, or removes them unless `wanted` and the bodies can
    /// have them.
    pub(crate) fn send(
        &mut self,
        wanted: bool,
        bodies: &Bodies,
        world: &WorldDesc,
        slots: &mut Slots,
        backend: &mut dyn Backend,
    ) -> Result<()> {
        let records = || self.bodies().map(|body| &bodies.records[body]);
        let acts = records().all(|body| body.enabled) && records().any(|body| body.is_simulated());
        self.handling = match wanted && acts {
            true => Handling::of(self, bodies, world, backend),
            false => Handling::Idle,
        };
        self.staged = self.staged.filter(|_| self.handling != Handling::Idle);
        let waypoint = self.waypoint(bodies);
        self.on_the_way = waypoint.is_some();
        self.stalled = self.stalls(bodies);
        let held = (self.stalled != 0).then(|| self.with_stalls());
        let mut specs = match self.handling {
            Handling::Idle | Handling::StageAlone => [None; 2],
            _ => lower::lower(held.as_ref().unwrap_or(self), bodies, world, waypoint),
        };
        if self.in_articulation {
            specs[0] = None;
        }
        for (part, spec) in self.parts.iter_mut().zip(specs) {
            if part.is_some() || spec.is_some() {
                send_part(part, spec, slots, backend)?;
            }
        }
        Ok(())
    }

    /// It as the joint stage takes it, unbreakable.
    pub(crate) fn for_stage(
        &self,
        key: JointKey,
        bodies: &Bodies,
        world: &WorldDesc,
    ) -> Option<StageJoint> {
        let [spec, friction] = lower::lower(self, bodies, world, self.waypoint(bodies));
        let friction = friction.map(|part| part.constraint.axes.map(|axis| axis.max_effort));
        Some(StageJoint {
            key,
            spec: spec?,
            friction: friction.unwrap_or_default(),
            strength: [f32::INFINITY; 2],
            is_driven: true,
        })
    }

    /// What the engine's constraints did in the last step that solved them.
    pub(crate) fn engine_reaction(&self, backend: &dyn Backend) -> Reaction {
        let parts = self.parts.iter().flatten();
        let each = parts.filter_map(|&(slot, _)| Some(backend.joints()?.joint_reaction(slot)));
        each.fold(Reaction::default(), |sum, part| {
            Reaction::new(sum.force + part.force, sum.torque + part.torque)
        })
    }
}

fn send_part(
    part: &mut Option<(JointSlot, ConstraintKind)>,
    spec: Option<JointSpec>,
    slots: &mut Slots,
    backend: &mut dyn Backend,
) -> Result<()> {
    let engine = backend.info().engine;
    let joints = backend.joints_mut();
    let joints = joints.ok_or(Error::Unsupported { capability: Capability::Joints, engine })?;
    match (*part, &spec) {
        (Some((slot, kind)), Some(spec)) if kind == spec.constraint.kind => {
            return joints.update_joint(slot, spec);
        }
        (Some((slot, _)), _) => {
            joints.remove_joint(slot)?;
            slots.release(slot);
            *part = None;
        }
        (None, _) => {}
    }
    if let Some(spec) = spec {
        let slot = slots.fill(|slot| joints.create_joint(slot, &spec))?;
        *part = Some((slot, spec.constraint.kind));
    }
    Ok(())
}

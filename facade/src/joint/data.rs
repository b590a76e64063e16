//! A joint's bodies, frames and kind, with the constraints that stand for it in the engine. The
//! links of articulations have these too.

use anyphys_core::internal::unlisted;

use anyphys_stage::{JointKey, StageJoint};

use super::handling::Handling;
use super::lower;
use super::measure::effective_limit;
use crate::backend::{Backend, ConstraintKind, JointBackend, JointSlot, JointSpec};
use crate::hash::StateHasher;
use crate::rigid::{Bodies, Rigid};
use crate::{
    BodyId, Capability, Error, Freedom, JointAxis, JointKind, Pose, Reaction, Result, WorldDesc,
};

/// How near to a limit, in metres or radians, counts as on it.
const AT_LIMIT: f32 = 1e-4;

#[derive(Clone, Debug)]
pub(crate) struct JointData {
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

impl JointData {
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

    /// Whether both bodies are in the engine, and one is dynamic.
    fn can_act(&self, bodies: &Bodies) -> bool {
        let records = || self.bodies().map(|body| &bodies[body]);
        records().all(|body| body.enabled) && records().any(|body| body.is_simulated())
    }

    pub(crate) fn slots(&self) -> impl Iterator<Item = JointSlot> {
        self.parts.iter().flatten().map(|&(slot, _)| slot)
    }

    /// Panics unless its bodies live, and it is solved just when it is `enabled` and can act.
    pub(crate) fn validate(&self, rigid: &Rigid, enabled: bool) {
        assert!(
            self.bodies().all(|body| rigid.bodies().contains(body)),
            "{self:?} has outlived a body"
        );
        let acts = enabled && self.can_act(rigid.bodies());
        assert_eq!(self.handling != Handling::Idle, acts, "whether {self:?} is solved");
        let is_engines = acts && self.handling != Handling::StageAlone && !self.in_articulation;
        assert_eq!(self.is_in_engine(), is_engines, "whether the engine has {self:?}");
    }

    fn is_in_engine(&self) -> bool {
        self.parts[0].is_some()
    }

    /// Whether the engine's target must be moved on before the next substep.
    pub(crate) fn needs_new_target(&self, bodies: &Bodies) -> bool {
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
        let mut data = self.clone();
        let freedoms = match &mut data.kind {
            JointKind::Hinge(freedom) | JointKind::Slider(freedom) => vec![freedom],
            JointKind::SixDof(joint) => {
                let all = joint.freedoms.iter_mut().enumerate();
                all.filter(|(axis, _)| self.stalled >> axis & 1 != 0).map(|(_, one)| one).collect()
            }
            JointKind::Fixed
            | JointKind::Point
            | JointKind::Distance(_)
            | JointKind::SwingTwist(_)
            | JointKind::Gear { .. }
            | JointKind::RackAndPinion { .. }
            | JointKind::Pulley(_)
            | JointKind::Grab(_) => Vec::new(),
            _ => unlisted(),
        };
        freedoms
            .into_iter()
            .filter_map(|one| one.motor.as_mut())
            .for_each(|motor| motor.velocity = 0.0);
        data
    }

    /// Makes the engine's constraints match, or removes them unless `wanted` and the bodies can
    /// have them.
    pub(crate) fn send(&mut self, rigid: &mut Rigid, wanted: bool) -> Result<()> {
        let (bodies, world, backend) = (rigid.bodies(), rigid.desc(), rigid.backend());

        self.handling = match wanted && self.can_act(bodies) {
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
            Handling::Engine | Handling::Stage => {
                lower::lower(held.as_ref().unwrap_or(self), bodies, world, waypoint)
            }
        };
        if self.in_articulation {
            specs[0] = None;
        }
        for (part, spec) in self.parts.iter_mut().zip(specs) {
            if part.is_some() || spec.is_some() {
                send_part(rigid, part, spec)?;
            }
        }
        Ok(())
    }

    /// Creates its constraints again, which the engine has lost.
    pub(crate) fn send_anew(&mut self, rigid: &mut Rigid) -> Result<()> {
        if self.slots().next().is_none() {
            return Ok(());
        }
        self.slots().for_each(|slot| rigid.release_joint_slot(slot));
        self.parts = [None; 2];
        self.send(rigid, true)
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
    rigid: &mut Rigid,
    part: &mut Option<(JointSlot, ConstraintKind)>,
    spec: Option<JointSpec>,
) -> Result<()> {
    match (*part, &spec) {
        (Some((slot, kind)), Some(spec)) if kind == spec.constraint.kind => {
            return joints_of(rigid.backend_mut())?.update_joint(slot, spec);
        }
        (Some((slot, _)), _) => {
            joints_of(rigid.backend_mut())?.remove_joint(slot)?;
            rigid.release_joint_slot(slot);
            *part = None;
        }
        (None, _) => {}
    }
    if let Some(spec) = spec {
        let slot =
            rigid.fill_joint_slot(|backend, slot| joints_of(backend)?.create_joint(slot, &spec))?;
        *part = Some((slot, spec.constraint.kind));
    }
    Ok(())
}

fn joints_of(backend: &mut dyn Backend) -> Result<&mut dyn JointBackend> {
    let engine = backend.info().engine;
    backend.joints_mut().ok_or(Error::Unsupported { capability: Capability::Joints, engine })
}

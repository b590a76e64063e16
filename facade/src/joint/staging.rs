//! What the joint stage asks of a world's joints, and tells them.

use anyphys_stage::{JointOutcome, StageJoint};

use super::{Handling, JointRecord, Joints};
use crate::backend::{Backend, BodySlot};
use crate::rigid::{Bodies, Rigid};
use crate::{BodyId, JointId, Reaction, WorldDesc};

impl Joints {
    /// The joints of a body that act.
    fn acting(&self, body: BodyId) -> impl Iterator<Item = (JointId, &JointRecord)> {
        let all = self.of_body(body).iter().map(|&id| (id, &self.records[id]));
        all.filter(|(_, record)| record.data.handling != Handling::Idle)
    }

    /// Whether a body has a joint, on or off.
    #[inline]
    pub(crate) fn has_any(&self, body: BodySlot) -> bool {
        self.of_body.get(body).is_some()
    }

    /// The most that any joint of a body needs the stage.
    #[inline]
    pub(crate) fn handling(&self, body: BodyId) -> Handling {
        let each = self.acting(body).map(|(_, record)| match record.can_break() {
            true => record.data.handling.max(Handling::Stage),
            false => record.data.handling,
        });
        each.max().unwrap_or(Handling::Idle)
    }

    /// The widest gap in the joints of which a body is the second, in metres.
    pub(crate) fn gap(&self, body: BodyId, bodies: &Bodies) -> f32 {
        let own = self.acting(body).filter(|(_, record)| record.data.second == body);
        let frames = own.map(|(_, record)| record.data.world_frames(bodies));
        frames.map(|[first, second]| first.position.distance(second.position)).fold(0.0, f32::max)
    }

    /// The bodies that a body is joined to.
    pub(crate) fn partners(&self, body: BodyId) -> impl Iterator<Item = BodyId> {
        self.acting(body).flat_map(|(_, it)| it.data.bodies()).filter(move |&other| other != body)
    }

    /// The joints whose last dynamic body this is, so that a walk over bodies finds each joint once.
    pub(crate) fn for_stage(
        &self,
        body: BodyId,
        bodies: &Bodies,
        world: &WorldDesc,
    ) -> impl Iterator<Item = StageJoint> {
        let is_own = move |record: &JointRecord| {
            record.data.second == body || !bodies[record.data.second].is_simulated()
        };
        self.acting(body).filter(move |(_, record)| is_own(record)).filter_map(|(id, record)| {
            let strength = [record.break_force, record.break_torque];
            let strength = strength.map(|most| most.unwrap_or(f32::INFINITY));
            Some(StageJoint {
                strength,
                ..record.data.for_stage((id.to_bits(), 0), bodies, world)?
            })
        })
    }

    /// Notes what the stage found. With `engine`, that comes on top of what the engine did.
    pub(crate) fn store_reactions(
        &mut self,
        outcomes: &[JointOutcome],
        engine: Option<&dyn Backend>,
    ) {
        for &JointOutcome { key, reaction } in outcomes {
            // The others are those of articulations, which report none.
            if let Ok(id) = JointId::from_bits(key.0) {
                let data = &mut self.records[id].data;
                let first = engine.map(|engine| data.engine_reaction(engine)).unwrap_or_default();
                data.staged = Some(Reaction::new(
                    first.force + reaction.force,
                    first.torque + reaction.torque,
                ));
            }
        }
    }
}

impl JointRecord {
    /// From whichever solver had it last.
    pub(super) fn reaction(&self, rigid: &Rigid) -> Reaction {
        let staged =
            self.data.staged.filter(|_| self.data.bodies().any(|body| rigid.was_on_stage(body)));
        staged.unwrap_or_else(|| self.data.engine_reaction(rigid.backend()))
    }
}

//! What the joint stage asks of an articulation.

use anyphys_stage::{JointKey, StageJoint};

use super::Articulations;
use crate::backend::CouplingSpec;
use crate::rigid::Bodies;
use crate::{ArticulationId, WorldDesc};

impl Articulations {
    /// Whether it has mimic joints or tendons that only the joint stage can hold.
    pub(crate) fn is_stage_alone(&self, id: ArticulationId) -> bool {
        self.records[id].is_stage_alone
    }

    pub(crate) fn joints_for_stage(
        &self,
        id: ArticulationId,
        bodies: &Bodies,
        world: &WorldDesc,
    ) -> impl Iterator<Item = StageJoint> {
        let joints = (0..).zip(&self.records[id].joints);
        joints.filter_map(move |(link, data)| data.for_stage((id.to_bits(), link), bodies, world))
    }

    pub(crate) fn couplings_for_stage(
        &self,
        id: ArticulationId,
    ) -> impl Iterator<Item = (JointKey, CouplingSpec)> {
        (self.records[id].joints.len() as u32..)
            .map(move |index| (id.to_bits(), index))
            .zip(self.records[id].coupling_specs())
    }
}

//! What the joint stage asks of an articulation.

use anyphys_stage::{JointKey, StageJoint};

use super::ArticulationRecord;
use crate::backend::CouplingSpec;
use crate::body::Bodies;
use crate::{ArticulationId, WorldDesc};

impl ArticulationRecord {
    pub(crate) fn joints_for_stage(
        &self,
        id: ArticulationId,
        bodies: &Bodies,
        world: &WorldDesc,
    ) -> impl Iterator<Item = StageJoint> {
        let ties = (0..).zip(&self.ties);
        ties.filter_map(move |(link, tie)| tie.for_stage((id.to_bits(), link), bodies, world))
    }

    pub(crate) fn couplings_for_stage(
        &self,
        id: ArticulationId,
    ) -> impl Iterator<Item = (JointKey, CouplingSpec)> {
        (self.ties.len() as u32..)
            .map(move |index| (id.to_bits(), index))
            .zip(self.coupling_specs())
    }
}

//! Mimic joints and tendons of articulations whose links run on ordinary joints.

use super::{ArticulationRecord, Articulations};
use crate::backend::{Backend, CouplingBackend, CouplingSpec, CouplingTerm, Gains};
use crate::rigid::{Rigid, body_slot};
use crate::{ArticulationId, Error, Result};

impl Articulations {
    /// Takes an articulation's couplings out of the engine and, if `present`, makes them anew.
    pub(super) fn send_couplings(
        &mut self,
        rigid: &mut Rigid,
        id: ArticulationId,
        present: bool,
    ) -> Result<()> {
        let record = &mut self.records[id];
        if !record.emulated || (record.tree.mimics.is_empty() && record.tree.tendons.is_empty()) {
            return Ok(());
        }
        record.is_stage_alone =
            rigid.desc().corrections && rigid.backend_mut().couplings_mut().is_none();
        if record.is_stage_alone {
            return Ok(());
        }
        couplings_of(rigid.backend_mut())?;
        while let Some(&slot) = record.couplings.last() {
            couplings_of(rigid.backend_mut())?.remove_coupling(slot)?;
            rigid.release_joint_slot(slot);
            record.couplings.pop();
        }
        if present && record.enabled {
            for spec in record.coupling_specs().collect::<Vec<_>>() {
                let slot = rigid.fill_joint_slot(|backend, slot| {
                    couplings_of(backend)?.create_coupling(slot, &spec)
                })?;
                record.couplings.push(slot);
            }
        }
        Ok(())
    }
}

fn couplings_of(backend: &mut dyn Backend) -> Result<&mut dyn CouplingBackend> {
    let engine = backend.info().engine;
    let missing = || Error::engine_failed(engine, "it has neither articulations nor couplings");
    backend.couplings_mut().ok_or_else(missing)
}

impl ArticulationRecord {
    pub(super) fn coupling_specs(&self) -> impl Iterator<Item = CouplingSpec> {
        let term = |&(index, weight): &(u32, f32)| {
            let (index, link) = (index as usize, &self.tree.links[index as usize]);
            let bodies = [link.parent, index + 1].map(|body| body_slot(self.bodies[body]));
            CouplingTerm::new(
                bodies,
                link.frames,
                link.motion(),
                self.tree.positions[index],
                weight,
            )
        };
        let mimics = self.tree.mimics.iter().map(move |mimic| {
            let terms = [(mimic.follower, 1.0), (mimic.leader, -mimic.ratio)];
            CouplingSpec::new(terms.iter().map(term).collect(), mimic.offset, None)
        });
        let tendons = self.tree.tendons.iter().map(move |tendon| {
            let (terms, spring) =
                (tendon.terms.iter(), Gains::new(tendon.stiffness, tendon.damping));
            CouplingSpec::new(terms.map(term).collect(), tendon.rest_length, Some(spring))
        });
        mimics.chain(tendons)
    }
}

//! Pins and attachments.

use anyphys_core::validate::Validate;
use glam::{Quat, Vec3};

use super::SoftBodies;
use super::lifecycle::needs_shared_solver;
use super::record::soft_body_slot;
use crate::backend::{SoftBodyChange, SoftHold};
use crate::extension::Others;
use crate::rigid::{Rigid, body_slot};
use crate::{BodyId, Capability, Result, SoftAnchor, SoftBodyId};

impl SoftBodies {
    pub(super) fn set_anchor(
        &mut self,
        rigid: &mut Rigid,
        others: &mut Others<'_>,
        id: SoftBodyId,
        anchor: SoftAnchor,
    ) -> Result<()> {
        let record = &self.records[id];
        record.desc.check_vertex(anchor.vertex)?;
        if let (None, Some(point)) = (anchor.validated()?.body, anchor.point) {
            rigid.check_inside("point", point)?;
        }
        let anchor = resolved_anchor(rigid, anchor, record.positions())?;
        let moves_to_shared = anchor.two_way
            && !record.is_shared
            && needs_shared_solver(rigid, record.desc.solver, [Capability::TwoWayAttachments])?;
        let place = record.anchor_index(anchor.vertex);
        let old = place.ok().map(|index| record.desc.anchors[index]);
        let insert = |anchors: &mut Vec<_>| match place {
            Ok(index) => anchors[index] = anchor,
            Err(index) => anchors.insert(index, anchor),
        };
        if moves_to_shared {
            return self.rebuild(rigid, others, id, |record| {
                insert(&mut record.desc.anchors);
                record.is_shared = true;
            });
        }
        if old != Some(anchor) {
            let record = &mut self.records[id];
            insert(&mut record.desc.anchors);
            // Solvers learn of a pin's new point with each step anyway.
            record.anchors_changed |= anchor.two_way || old.is_none_or(|old| old.two_way);
            self.wake_for_anchors(rigid, others, id, old.into_iter().chain([anchor]))?;
        }
        Ok(())
    }

    pub(super) fn release_vertex(
        &mut self,
        rigid: &mut Rigid,
        others: &mut Others<'_>,
        id: SoftBodyId,
        vertex: u32,
    ) -> Result<()> {
        let record = &mut self.records[id];
        let Ok(index) = record.anchor_index(record.desc.check_vertex(vertex)?) else {
            return Ok(());
        };
        let old = record.desc.anchors.remove(index);
        record.anchors_changed = true;
        self.wake_for_anchors(rigid, others, id, [old])
    }

    fn wake_for_anchors(
        &mut self,
        rigid: &mut Rigid,
        others: &mut Others<'_>,
        id: SoftBodyId,
        anchors: impl IntoIterator<Item = SoftAnchor>,
    ) -> Result<()> {
        let pulled = anchors.into_iter().filter(|anchor| anchor.two_way);
        pulled.filter_map(|anchor| anchor.body).try_for_each(|body| rigid.wake_body(body))?;
        let record = &self.records[id];
        let (enabled, near) = (record.desc.enabled, record.bounds.grown(0.1));
        if enabled { rigid.wake_within(&mut others.and(self), &near, None) } else { Ok(()) }
    }

    /// Tells an enabled body's solver what holds it, taking `leaving` for gone from the engine.
    pub(super) fn send_holds(
        &mut self,
        rigid: &mut Rigid,
        id: SoftBodyId,
        leaving: Option<BodyId>,
    ) -> Result<()> {
        self.list_holds(rigid, id, leaving);
        let (record, solver) = self.with_solver(rigid, id)?;
        (record.anchors_changed, record.sleeping) = (leaving.is_some(), false);
        solver.update_soft_body(soft_body_slot(id), &SoftBodyChange::Holds(&record.holds))
    }
}

impl SoftBodies {
    /// An attachment to a body that is not dynamic, or not in the engine, is a pin meanwhile.
    pub(super) fn list_holds(&mut self, rigid: &Rigid, id: SoftBodyId, leaving: Option<BodyId>) {
        let record = &mut self.records[id];
        record.holds.clear();
        record.holds.extend(record.desc.anchors.iter().map(|anchor| {
            let pulls = |&body: &BodyId| {
                anchor.two_way && Some(body) != leaving && rigid.bodies()[body].is_simulated()
            };
            let attachment = anchor.body.filter(pulls).map(body_slot).zip(anchor.point);
            SoftHold::new(anchor.vertex, attachment)
        }));
    }

    /// Lists where each pin is after a substep of `dt`, and says whether any goes somewhere new.
    pub(super) fn aim_pins(&mut self, rigid: &Rigid, id: SoftBodyId, dt: f32) -> bool {
        let time_left = self.time_left;
        let record = &mut self.records[id];
        let pins = record.desc.anchors.iter().zip(&record.holds);
        let (mut count, mut moves) = (0, false);
        for (anchor, _) in pins.filter(|(_, hold)| hold.attachment.is_none()) {
            let point = anchor.point.unwrap_or_default();
            let target = match anchor.body.map(|body| &rigid.bodies()[body]) {
                Some(body) if body.enabled && body.is_moving() => {
                    let arm = body.pose.rotation * (point - body.mass.center_of_mass);
                    let turned = Quat::from_scaled_axis(body.angular_velocity * dt) * arm;
                    body.center_of_mass() + body.linear_velocity * dt + turned
                }
                Some(body) => body.pose.transform_point(point),
                None if time_left > 1.5 * dt => {
                    let now = record.desc.vertex_positions[anchor.vertex as usize];
                    let was_there = record.pins.get(count) == Some(&(anchor.vertex, point));
                    if was_there { point } else { now + (point - now) * (dt / time_left) }
                }
                None => point,
            };
            let pin = (anchor.vertex, target);
            record.pins.resize(record.pins.len().max(count + 1), (u32::MAX, Vec3::ZERO));
            moves |= std::mem::replace(&mut record.pins[count], pin) != pin;
            count += 1;
        }
        record.pins.truncate(count);
        moves
    }
}

/// A validated anchor with its point filled in.
pub(super) fn resolved_anchor(
    rigid: &Rigid,
    anchor: SoftAnchor,
    at: &[Vec3],
) -> Result<SoftAnchor> {
    let vertex = at[anchor.vertex as usize];
    let point = match (anchor.body.map(|body| rigid.body(body)).transpose()?, anchor.point) {
        (Some(body), None) => body.pose.inverse_transform_point(vertex),
        (_, point) => point.unwrap_or(vertex),
    };
    anchor.point(point).validated()
}

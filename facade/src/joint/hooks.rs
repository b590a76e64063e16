//! The part that joints take in what a world does.

use anyphys_core::internal::Id;
use glam::Vec3;
use smallvec::SmallVec;

use super::{JointData, JointEdit, JointRecord, Joints};
use crate::backend::BodySlot;
use crate::extension::{Extension, Others};
use crate::hash::StateHasher;
use crate::rigid::{Bodies, Notice, Observer, Rigid, storable};
use crate::store::Arena;
use crate::{
    BodyId, Capability, DebugKind, DebugLine, DebugOptions, Event, JointBreak, JointId, JointKind,
    Result, Support,
};

/// The length of the line that shows a joint's axis, in metres.
const AXIS_LENGTH: f32 = 0.2;

impl Extension for Joints {
    fn new(tag: u16) -> Self {
        let (of_body, watched, active) = Default::default();
        Self { records: Arena::new(tag), of_body, watched, active }
    }

    fn support(capability: Capability, native: &dyn Fn(Capability) -> Support) -> Option<Support> {
        (capability == Capability::JointBreaking).then(|| match native(Capability::Joints) {
            joints if joints.is_usable() => {
                Support::emulated("Reactions are compared with the thresholds after each substep.")
            }
            none => none,
        })
    }

    fn validate(&self, rigid: &Rigid) {
        self.records.validate();
        let (mut ends, mut watched) = (0, 0);
        for (id, record) in self.records.iter() {
            record.data.validate(rigid, record.enabled);
            for body in record.data.bodies() {
                assert!(self.of_body(body).contains(&id), "{body:?} has lost {id:?}");
                ends += 1;
            }
            assert_eq!(
                self.watched.contains(id.index()),
                record.needs_watching(),
                "whether {id:?} is watched"
            );
            watched += usize::from(record.needs_watching());
        }
        let listed: usize = self.of_body.iter().map(|(_, joints)| joints.len()).sum();
        assert_eq!(
            (listed, self.watched.len()),
            (ends, watched),
            "a removed joint is still listed"
        );
    }

    fn hash(&self, hasher: &mut StateHasher) {
        for (id, record) in self.records.iter() {
            let JointRecord { data, collide, enabled, break_force, break_torque, user_data: _ } =
                record;
            hasher.id(id);
            data.hash(hasher);
            hasher.value(&(collide, enabled, break_force, break_torque));
        }
    }

    fn shift_origin(&mut self, _: &Rigid, offset: Vec3) {
        for JointRecord { data, .. } in self.records.values_mut() {
            if data.first.is_none() {
                data.frames[0].position = storable(data.frames[0].position - offset);
            }
            if let JointKind::Pulley(pulley) = &mut data.kind {
                pulley.points = pulley.points.map(|point| storable(point - offset));
            }
        }
    }

    fn before_substep(&mut self, rigid: &mut Rigid, _: &Others<'_>, dt: f32) -> Result<()> {
        self.list_active(rigid.bodies());
        for index in 0..self.active.len() {
            let id = self.active[index];
            let data = &mut self.records[id].data;
            let (retarget, wake) =
                (data.needs_new_target(rigid.bodies()), data.is_at_work(rigid.bodies(), dt));
            if retarget {
                self.send(rigid, id, true)?;
            }
            if wake {
                self.wake(rigid, id)?;
            }
        }
        Ok(())
    }

    fn after_substep(&mut self, rigid: &mut Rigid, _: &mut Others<'_>, _: f32) -> Result<()> {
        self.list_active(rigid.bodies());
        // All are judged before any is taken out, which could change what the engine reports.
        let broken = self.active.iter().filter_map(|&joint| {
            let record = Some(&self.records[joint]).filter(|record| record.can_break())?;
            let reaction = record.reaction(rigid);
            let over =
                |load: Vec3, most: Option<f32>| most.is_some_and(|most| load.length() > most);
            (over(reaction.force, record.break_force) || over(reaction.torque, record.break_torque))
                .then_some(JointBreak { joint, user_data: record.user_data, reaction })
        });
        for event in Vec::from_iter(broken) {
            rigid.push_event(Event::JointBroke(event));
            self.edit(rigid, event.joint, JointEdit::SetEnabled(false))?;
        }
        Ok(())
    }

    fn debug_lines(&self, rigid: &Rigid, options: &DebugOptions, lines: &mut Vec<DebugLine>) {
        let bodies = rigid.bodies();
        for (_, record) in self.records.iter().filter(|_| options.joints) {
            if record.enabled && record.data.bodies().all(|body| bodies[body].enabled) {
                draw_frames(&record.data, bodies, lines);
            }
        }
    }
}

impl Observer for Joints {
    fn notify(&mut self, rigid: &mut Rigid, notice: Notice) -> Result<()> {
        let joints_of = |body| SmallVec::<[JointId; 8]>::from_slice(self.of_body(body)).into_iter();
        match notice {
            Notice::Lift(..) | Notice::AirChanged(_) => Ok(()),
            Notice::Detach(body) => joints_of(body).try_for_each(|id| self.send(rigid, id, false)),
            Notice::Attach(body) => joints_of(body).try_for_each(|id| self.send(rigid, id, true)),
            Notice::Remove(body) => joints_of(body).try_for_each(|id| self.remove(rigid, id)),
            Notice::Disturb(body) => joints_of(body)
                .filter(|&id| self.records[id].enabled)
                .try_for_each(|id| self.wake(rigid, id)),
            Notice::WakeWithin(_) | Notice::GravityChanged => Ok(()),
        }
    }
}

impl Joints {
    /// Lists the watched joints that have an awake dynamic body, in the order of their ids.
    fn list_active(&mut self, bodies: &Bodies) {
        let Self { records, of_body, watched, active } = self;
        active.clear();
        if watched.len() <= bodies.awake().len() {
            active.extend(watched.iter().filter_map(|slot| Some(records.at(slot)?.0)));
        } else {
            let of_awake = bodies.awake().iter().filter_map(|slot| of_body.get(BodySlot(slot)));
            active.extend(of_awake.flatten().filter(|id| watched.contains(id.index())));
            active.sort_unstable();
            active.dedup();
        }
        let is_awake = |body| bodies[body].is_simulated() && !bodies[body].sleeping;
        active.retain(|&id| records[id].data.bodies().any(is_awake));
    }
}

/// Draws the way from one body's origin through the joint to the other's, and the joint's axis.
pub(crate) fn draw_frames(data: &JointData, bodies: &Bodies, lines: &mut Vec<DebugLine>) {
    let mut line = |start: Vec3, end: Vec3| {
        if start != end {
            lines.push(DebugLine { start, end, kind: DebugKind::Joint });
        }
    };
    let [first, second] = data.world_frames(bodies);
    let origin = |body: BodyId| bodies[body].pose.position;
    let pulley = if let JointKind::Pulley(pulley) = &data.kind { &pulley.points[..] } else { &[] };
    let mut last = data.first.map_or(first.position, origin);
    for &point in
        [first.position].iter().chain(pulley).chain(&[second.position, origin(data.second)])
    {
        line(last, point);
        last = point;
    }
    line(second.position, second.transform_point(Vec3::X * AXIS_LENGTH));
}

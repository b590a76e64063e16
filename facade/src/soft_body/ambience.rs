//! What fields, water and blasts do to the vertices of a soft body.

use std::f32::consts::PI;

use anyphys_core::internal::Portable;
use glam::Vec3;

use super::SoftBodies;
use super::record::SoftBodyRecord;
use crate::backend::SoftBodyChange;
use crate::field::Fields;
use crate::rigid::{Rigid, limit_length};
use crate::water::Waters;
use crate::{Bounds, Result};

/// The share of a face's area that drags even along it. It makes a flag stream.
const SKIN_FRICTION: f32 = 0.05;

/// What a vertex shows to a flow.
#[derive(Clone, Copy, Debug, Default)]
struct Sail {
    /// Its share of the faces around it, in m² along their normal.
    face: Vec3,
    /// What it shows from every side, in m².
    round: f32,
}

impl Sail {
    /// The force of a `stream` on it, for each unit of speed and of `density * drag / 2`.
    fn catch(&self, stream: Vec3) -> Vec3 {
        self.face * stream.dot(self.face.normalize_or_zero()) + stream * self.round
    }

    fn area(&self) -> f32 {
        self.face.length() + self.round
    }
}

impl SoftBodyRecord {
    fn sails(&self) -> Vec<Sail> {
        let (mesh, at) = (&self.desc.mesh, |vertex: u32| self.positions()[vertex as usize]);
        let mut sails = vec![Sail::default(); self.positions().len()];
        // A flow meets only one side of a closed surface.
        let share = if mesh.is_closed() { 1.0 / 12.0 } else { 1.0 / 6.0 };
        for triangle in mesh.triangles() {
            let [a, b, c] = triangle.map(at);
            let face = (b - a).cross(c - a) * share;
            for &vertex in triangle {
                sails[vertex as usize].face += face;
                sails[vertex as usize].round += SKIN_FRICTION * face.length();
            }
        }
        for &[start, end] in mesh.rope_edges() {
            let area = 0.5 * at(start).distance(at(end)) * self.desc.material.thickness;
            [start, end].into_iter().for_each(|vertex| sails[vertex as usize].round += area);
        }
        sails
    }

    /// What it displaces when wholly under water, in m³.
    fn displacement(&self, sails: &[Sail]) -> f32 {
        let (mesh, thickness) = (&self.desc.mesh, self.desc.material.thickness);
        if mesh.is_closed() {
            return mesh.volume_at(self.positions()).abs();
        }
        let areas = sails
            .iter()
            .map(|it| if it.face == Vec3::ZERO { 0.25 * PI * it.round } else { it.face.length() });
        areas.sum::<f32>() * thickness
    }

    /// Fills `forces` with the game's, and what fields and water add in a substep of `dt` seconds.
    /// Returns whether they add any.
    pub(super) fn ambient_forces(
        &self,
        rigid: &Rigid,
        fields: &Fields,
        waters: &Waters,
        dt: f32,
        forces: &mut Vec<Vec3>,
    ) -> bool {
        if fields.is_idle() && waters.is_empty() {
            return false;
        }
        let (desc, usual, sails) = (&self.desc, rigid.desc().gravity, self.sails());
        let (category, volume, count) =
            (desc.filter.category, self.displacement(&sails), sails.len() as f32);
        // The height of water over which a vertex goes from dry to wet.
        let band = if desc.mesh.is_closed() { (volume / count).portable_cbrt() } else { 0.0 }
            .max(desc.material.thickness)
            .max(1e-3);
        let (total, mut adds) = (self.mass(), false);
        forces.clone_from(&self.forces);
        forces.resize(sails.len(), Vec3::ZERO);
        for (vertex, sail) in sails.iter().enumerate() {
            let (point, velocity, mass) = (
                desc.vertex_positions[vertex],
                desc.vertex_velocities[vertex],
                self.model.masses[vertex],
            );
            let sample = fields.at(point, category, usual);
            let gravity = sample.gravity.unwrap_or(usual) * desc.gravity_scale;
            let stream = sample.air.velocity - velocity;
            // No more than brings it to the air's velocity.
            let resistance =
                (sample.air.resistance * stream.length()).min(mass / (sail.area() * dt));
            let mut force = gravity * mass + sail.catch(stream) * resistance;
            if let Some(found) = waters.at(point, category, 0.5 * band) {
                let water = waters.desc(found.water);
                let lift = water.density * volume / total;
                // A stiffer waterline would throw a light vertex out.
                let wet = ((found.depth + 0.5 * band)
                    / band.max(2.0 * lift * gravity.length() * dt * dt))
                .min(1.0);
                let stream = found.flow - velocity;
                let drag = 0.5 * water.density * water.drag * stream.length() * wet;
                let damping =
                    water.damping * mass * wet * (lift + (lift * gravity.length() / band).sqrt());
                force +=
                    sail.catch(stream) * drag + stream * damping - gravity * (mass * lift * wet);
                // As at the end of the substep, or the drag would overshoot.
                force /= (0.5 + (drag * sail.area() + damping) * dt / mass).max(1.0);
            }
            let added = limit_length(
                force - usual * desc.gravity_scale * mass,
                rigid.desc().max_linear_speed * mass / dt,
            );
            if added.is_finite() && added != Vec3::ZERO {
                (forces[vertex], adds) = (forces[vertex] + added, true);
            }
        }
        adds
    }
}

impl SoftBodies {
    /// Strikes those in `bounds` whose category is in `mask`. `blast` gives the impulse on each m² that
    /// faces it at a point.
    pub(crate) fn strike(
        &mut self,
        rigid: &mut Rigid,
        bounds: &Bounds,
        mask: u32,
        blast: &dyn Fn(&Rigid, Vec3) -> Vec3,
    ) -> Result<()> {
        self.for_each(|all, id| {
            let record = &mut all.records[id];
            if record.desc.filter.category & mask == 0 || !record.bounds.intersects(bounds) {
                return Ok(());
            }
            let gains =
                record.sails().into_iter().zip(record.positions()).zip(&record.model.masses).map(
                    |((sail, &point), mass)| {
                        let impulse = blast(rigid, point);
                        let shadow = sail.face.dot(impulse.normalize_or_zero()).abs()
                            + if sail.face == Vec3::ZERO { sail.round } else { 0.0 };
                        impulse * (shadow / mass).min(1e9)
                    },
                );
            let gains = Vec::from_iter(gains);
            if gains.iter().all(|&gain| gain == Vec3::ZERO) {
                return Ok(());
            }
            record.change_velocities(
                0..gains.len(),
                rigid.desc().max_linear_speed,
                |vertex, velocity| velocity + gains[vertex],
            );
            all.send(rigid, id, &SoftBodyChange::Wake)
        })
    }
}

//! What the fields come to at a point.

use anyphys_core::internal::Portable;
use glam::Vec3;
use smallvec::SmallVec;

use super::{Air, FieldKind, FieldRecord, Fields};
use crate::Bounds;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct FieldSample {
    /// In m/s²; `None` where no field changes the world's.
    pub(crate) gravity: Option<Vec3>,
    pub(crate) air: Air,
}

/// The fields of one priority that are averaged, each with its weight.
#[derive(Default)]
struct Mean {
    total: f32,
    /// The share in which they replace what is below them.
    cover: f32,
}

impl Mean {
    fn add(&mut self, weight: f32) {
        (self.total, self.cover) = (self.total + weight, self.cover.max(weight));
    }

    /// The factor on their weighted sum.
    fn factor(&self) -> f32 {
        if self.total > 0.0 { self.cover / self.total } else { 0.0 }
    }
}

impl FieldRecord {
    /// How fully it acts at a point of its own frame, from 0 to 1.
    fn weight(&self, local: Vec3) -> f32 {
        let outside =
            self.region.as_ref().map_or(0.0, |it| it.distance_to_local_point(local, true));
        if outside <= 0.0 { 1.0 } else { (1.0 - outside / self.desc.fade).max(0.0) }
    }
}

impl Fields {
    /// For something of these `categories`, in a world of the gravity `usual`.
    pub(crate) fn at(&self, point: Vec3, categories: u32, usual: Vec3) -> FieldSample {
        self.blend(point, categories, usual, None)
    }

    pub(super) fn blend(
        &self,
        point: Vec3,
        categories: u32,
        usual: Vec3,
        except: Option<&FieldRecord>,
    ) -> FieldSample {
        let mut acting = SmallVec::<[(&FieldRecord, f32); 8]>::new();
        for slot in self.regions.near(|| Bounds::new(point, point)) {
            let Some((_, record)) = self.records.at(slot) else { continue };
            if record.desc.mask & categories == 0
                || except.is_some_and(|it| std::ptr::eq(it, record))
            {
                continue;
            }
            let weight = record.weight(record.desc.pose.inverse_transform_point(point));
            if weight > 0.0 {
                let place =
                    acting.partition_point(|(it, _)| it.desc.priority <= record.desc.priority);
                acting.insert(place, (record, weight));
            }
        }
        let mut sample = FieldSample::default();
        for rank in acting.chunk_by(|a, b| a.0.desc.priority == b.0.desc.priority) {
            let ([mut directions, mut points, mut winds], mut air) =
                (<[Mean; 3]>::default(), Air::default());
            let (mut directed, mut pulled) = (Vec3::ZERO, Vec3::ZERO);
            for &(FieldRecord { desc, .. }, weight) in rank {
                match desc.kind {
                    FieldKind::Gravity { acceleration } => {
                        directions.add(weight);
                        directed += desc.pose.rotation * acceleration * weight;
                    }
                    FieldKind::PointGravity { strength, radius, falloff } => {
                        let (inward, distance) =
                            (desc.pose.position - point).normalize_and_length();
                        let power = if distance < radius { falloff.min(1.0) } else { -falloff };
                        points.add(weight);
                        if distance > 0.0 {
                            pulled += inward
                                * (weight * strength * (distance / radius).portable_powf(power));
                        }
                    }
                    FieldKind::Wind { velocity, density, drag } => {
                        winds.add(weight);
                        air = air
                            .plus(Air::new(desc.pose.rotation * velocity, density, drag), weight);
                    }
                }
            }
            let cover = directions.cover.max(points.cover);
            if cover > 0.0 {
                let below = sample.gravity.unwrap_or(usual) * (1.0 - cover);
                sample.gravity = Some(below + directed * directions.factor() + pulled);
            }
            sample.air =
                Air::default().plus(sample.air, 1.0 - winds.cover).plus(air, winds.factor());
        }
        sample
    }
}

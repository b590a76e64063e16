//! Answers a step's questions about contacts, and reads the contacts that it found.

use anyphys_core::CollisionFilter;
use anyphys_core::backend::{ColliderSlot, ContactProbe, RawContact, ScreenedPoint};
use glam::Quat;

use crate::raw::{self, Manifold, Part, Probe, Response, Rules, Touch};
use crate::tables::{Tables, Tag};

impl Tables {
    fn pair_at(&self, [first, second]: &[Part; 2]) -> Option<[ColliderSlot; 2]> {
        Some([self.collider_at(first)?, self.collider_at(second)?])
    }

    /// `None` for a part that touches nothing.
    fn filter_at(&self, part: &Part) -> Option<CollisionFilter> {
        if !Tag(part.user_data).has(Tag::RIGID) {
            return Some(self.guest_filters.get(&part.user_data).copied().unwrap_or_default());
        }
        let surface = self.rules.surface(self.collider_at(part)?)?;
        (!surface.sensor).then_some(surface.filter)
    }

    pub(crate) fn read_contacts(&self, manifold: &Manifold, contacts: &mut Vec<RawContact>) {
        let Some(colliders) = self.pair_at(&manifold.parts) else { return };
        let triangles = manifold.triangles.map(raw::triangle);
        contacts.extend(manifold.points().iter().map(|point| {
            let (position, normal) = (point.position, manifold.normal);
            let mut contact =
                RawContact::new(colliders, position, normal, point.separation, point.impulse);
            contact.triangles = triangles;
            contact
        }));
    }
}

impl Rules for Tables {
    fn allows(&self, first: &Part, second: &Part) -> bool {
        if let Some([first, second]) = self.pair_at(&[*first, *second]) {
            return self.rules.allows(first, second);
        }
        let filters = self.filter_at(first).zip(self.filter_at(second));
        filters.is_some_and(|(first, second)| first.allows(&second))
    }

    fn soft_friction(&self, own: f32, collider: &Part) -> f32 {
        let surface = self.collider_at(collider).and_then(|slot| self.rules.surface(slot));
        surface.map_or(own, |it| it.material.friction_combine.apply(own, it.material.friction))
    }

    fn drops(&self, touch: &Touch) -> bool {
        let mut point =
            ScreenedPoint::new(touch.points, touch.normal, touch.centers, touch.dynamic);
        point.radii = touch.radii;
        self.pair_at(&touch.parts).is_some_and(|colliders| self.rules.drops(colliders, &point))
    }

    fn respond(&self, probe: &Probe) -> Option<Response> {
        let colliders = self.pair_at(&probe.parts)?;
        let response = self.rules.respond(colliders, || {
            let rotations = probe.rotations.map(Quat::from_array);
            ContactProbe::new(rotations, probe.normal, probe.separation, probe.approach)
        })?;
        let reports = |slot| self.rules.surface(slot).is_some_and(|it| it.report_contacts);
        Some(Response {
            friction: response.friction_at(probe.earlier_velocity, probe.normal),
            restitution: response.restitution,
            surface_velocity: response.surface_velocity,
            report: colliders.into_iter().any(reports),
        })
    }
}

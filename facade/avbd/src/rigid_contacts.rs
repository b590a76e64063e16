//! Finds where soft bodies may touch the host's colliders during a step.

use anyphys_core::backend::ColliderSlot;
use anyphys_core::internal::parry_shape;
use anyphys_core::{Bounds, Geometry, Pose, Shape};
use glam::{Vec3, Vec3A};
use parry3d::query::{self, PointQueryWithLocation};
use parry3d::shape::{Segment, Shape as ParryShape, Triangle};

use crate::Host;
use crate::body::Body;
use crate::contact::{Contact, Contacts, Feature, Key, Kind, Partner, Term};
use crate::elements::at;
use crate::rigid::Rigids;

/// How much further than its velocity says a vertex may get in a step, in metres.
pub(crate) const MARGIN: f32 = 0.02;
/// A vertex that is further behind a triangle than this came from behind, and is let be (m).
const MESH_DEPTH: f32 = 0.1;

/// The search for one soft body's contacts.
pub(crate) struct Search<'a> {
    pub(crate) host: &'a dyn Host,
    pub(crate) bodies: &'a [Body],
    pub(crate) index: u32,
    pub(crate) rigids: &'a mut Rigids,
    pub(crate) contacts: &'a mut Contacts,
    pub(crate) dt: f32,
}

/// A convex shape, a plane or a mesh of a collider.
struct Part<'a> {
    shape: &'a dyn ParryShape,
    /// Relative to the soft body's origin.
    pose: Pose,
    bounds: Bounds,
    name: [u32; 2],
    rigid: u32,
    friction: f32,
}

impl Search<'_> {
    fn body(&self) -> &Body {
        &self.bodies[self.index as usize]
    }

    pub(crate) fn attach(&mut self) {
        let body = &self.bodies[self.index as usize];
        for attachment in &body.attachments {
            let Some(index) = self.rigids.find(self.host, attachment.body) else { continue };
            let center = self.rigids.list[index as usize].host.mass.center_of_mass;
            let feature = Feature::VertexOnRigid(attachment.place);
            let contact = Contact::new(
                Key { owner: body.slot, feature, other: Key::ATTACHED },
                Kind::Attachment { offset: (attachment.point - center).into() },
                &[Term { body: self.index, place: attachment.place, weight: 1.0 }],
                Some(Partner { index, slot: attachment.body, arm: Vec3A::ZERO }),
            );
            self.contacts.push(contact, self.bodies, &self.rigids.list);
        }
    }

    pub(crate) fn collide(&mut self, slot: ColliderSlot) {
        let (host, model) = (self.host, &self.bodies[self.index as usize].model);
        let Some(collider) = host.collider(slot) else { return };
        if collider.surface.sensor || !model.filter.allows(&collider.surface.filter) {
            return;
        }
        let Some(rigid) = self.rigids.find(host, collider.body) else { return };
        let mut frame = self.rigids.list[rigid as usize].pose();
        frame.position -= Vec3::from(self.body().origin);
        for (number, (pose, shape)) in (0..).zip(collider.shape.parts()) {
            let Ok(cooked) = parry_shape(shape) else { continue };
            let pose = frame * collider.pose * pose;
            let is_plane = matches!(shape.geometry(), Geometry::Plane);
            let part = Part {
                shape: cooked.as_ref(),
                pose,
                // A plane's box is so large that its top is rounded by up to a metre.
                bounds: shape.bounds().transformed(&pose).grown(if is_plane { 4.0 } else { 0.0 }),
                name: [slot.0, number],
                rigid,
                friction: model.friction_with(&collider.surface.material),
            };
            self.collide_vertices(&part);
            if self.could_slip_through(shape) {
                self.collide_elements(&part);
            }
        }
    }

    fn could_slip_through(&self, shape: &Shape) -> bool {
        let half_extents = shape.bounds().half_extents();
        let width = half_extents.element_sum() - half_extents.max_element();
        !matches!(shape.geometry(), Geometry::Plane)
            && shape.is_convex()
            && width < 2.0 * self.body().layout.spacing
    }

    /// From the part's centre of mass to a point that is relative to the soft body's origin.
    fn arm(&self, part: &Part<'_>, point: Vec3A) -> Vec3A {
        (self.body().origin - self.rigids.list[part.rigid as usize].center) + point
    }

    /// How near a vertex must be to the part for the two to meet in this step.
    fn reach(&self, part: &Part<'_>, place: usize) -> f32 {
        let (body, rigid) = (self.body(), &self.rigids.list[part.rigid as usize]);
        let own = rigid.velocity_at(self.arm(part, body.positions[place]));
        body.radius() + MARGIN + (body.velocities[place] - own).length() * self.dt
    }

    fn collide_vertices(&mut self, part: &Part<'_>) {
        let body = &self.bodies[self.index as usize];
        let (low, high) = (Vec3A::from(part.bounds.min), Vec3A::from(part.bounds.max));
        for &place in &body.layout.places {
            let (position, reach) =
                (body.positions[place as usize], self.reach(part, place as usize));
            if (low - position).max(position - high).max_element() > reach + MESH_DEPTH {
                continue;
            }
            let local = part.pose.inverse_transform_point(position);
            let Some((normal, distance)) = nearest(part.shape, local, reach) else { continue };
            let normal = part.pose.rotation * Vec3A::from(normal);
            let term = Term { body: self.index, place, weight: 1.0 };
            self.touch(part, Feature::VertexOnRigid(place), &[term], position, normal, distance);
        }
    }

    /// Faces and rope edges, against a part that fits between their vertices.
    fn collide_elements(&mut self, part: &Part<'_>) {
        let body = &self.bodies[self.index as usize];
        let pose = parry3d::math::Pose::from_parts(part.pose.position, part.pose.rotation);
        let ropes = body.layout.rope_edges.iter().map(|&[start, end]| [start, end, end]);
        for (number, places) in (0..).zip(body.layout.faces.iter().copied().chain(ropes)) {
            let [a, b, c] = at(&body.positions, places).map(Vec3::from);
            let reach = self.reach(part, places[0] as usize);
            if !Bounds::new(a.min(b).min(c), a.max(b).max(c)).grown(reach).intersects(&part.bounds)
            {
                continue;
            }
            let (triangle, segment) = (Triangle::new(a, b, c), Segment::new(a, b));
            let is_rope = places[1] == places[2];
            let element: &dyn ParryShape = if is_rope { &segment } else { &triangle };
            let identity = parry3d::math::Pose::IDENTITY;
            let Ok(Some(found)) = query::contact(&pose, part.shape, &identity, element, reach)
            else {
                continue;
            };
            let weights = if is_rope {
                let along = (found.point2 - a).dot(b - a) / a.distance_squared(b).max(1e-20);
                [1.0 - along, along, 0.0]
            } else {
                weights_on(&triangle, found.point2)
            };
            // A corner has a contact of its own.
            if weights.iter().all(|&weight| weight < 0.99) {
                let term =
                    |at: usize| Term { body: self.index, place: places[at], weight: weights[at] };
                let (point, normal) = (found.point2.into(), found.normal1.into());
                let feature = Feature::ElementOnRigid(number);
                self.touch(part, feature, &[0, 1, 2].map(term), point, normal, found.dist);
            }
        }
    }

    fn touch(
        &mut self,
        part: &Part<'_>,
        feature: Feature,
        terms: &[Term],
        point: Vec3A,
        normal: Vec3A,
        distance: f32,
    ) {
        let (body, slot) = (self.body(), self.rigids.list[part.rigid as usize].slot);
        let arm = self.arm(part, point - normal * distance);
        let contact = Contact::new(
            Key { owner: body.slot, feature, other: part.name },
            Kind::Touch { normal, gap: distance - body.radius(), friction: part.friction },
            terms,
            Some(Partner { index: part.rigid, slot, arm }),
        );
        self.contacts.push(contact, self.bodies, &self.rigids.list);
    }
}

/// The weights of a triangle's corners in its point that is nearest to `point`.
pub(crate) fn weights_on(triangle: &Triangle, point: Vec3) -> [f32; 3] {
    let (_, location) = triangle.project_local_point_and_get_location(point, false);
    let weights = location.barycentric_coordinates();
    weights.filter(|weights| weights.iter().all(|it| it.is_finite())).unwrap_or([1.0, 0.0, 0.0])
}

/// The outward normal and the signed distance of the surface nearest to `point`, within `reach`.
fn nearest(shape: &dyn ParryShape, point: Vec3, reach: f32) -> Option<(Vec3, f32)> {
    let (surface, inside, face_normal) = match shape.as_trimesh() {
        Some(mesh) => {
            let (found, (face, _)) = mesh.project_local_point_and_get_location_with_max_dist(
                point,
                false,
                reach.max(MESH_DEPTH),
            )?;
            let mut normal = mesh.triangle(face).normal()?;
            if mesh.flags().contains(parry3d::shape::TriMeshFlags::FIX_INTERNAL_EDGES_TWO_SIDED) {
                normal *= (point - found.point).dot(normal).signum();
            }
            let depth = (found.point - point).dot(normal);
            // Past a mesh's rim there is no inside.
            if depth > MESH_DEPTH || depth > 0.0 && depth < 0.5 * found.point.distance(point) {
                return None;
            }
            (found.point, depth > 0.0, Some(normal))
        }
        None => {
            let found = shape.project_local_point(point, false);
            (found.point, found.is_inside, None)
        }
    };
    let distance = if inside { -1.0 } else { 1.0 } * surface.distance(point);
    if distance > reach || distance.is_nan() {
        return None;
    }
    if distance.abs() > 1e-5 {
        return Some(((point - surface) / distance, distance));
    }
    // On the surface itself, the normal is that of a point just outside.
    let normal = face_normal.unwrap_or_else(|| {
        if shape.as_halfspace().is_some() {
            return Vec3::Y;
        }
        let outward = (point - shape.compute_local_aabb().center()).normalize_or(Vec3::Y);
        let outside = point + outward * 0.01;
        (outside - shape.project_local_point(outside, true).point).normalize_or(outward)
    });
    Some((normal, distance))
}

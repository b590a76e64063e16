//! Seams: the edges at which one fixed surface goes on as another.
//!
//! An engine sees each collider alone, so a body that slides over a seam meets the next tile's edge
//! or side. Such a contact is *buried*: its normal leans out over a neighbour's face, and its own
//! collider does not rise above that face. The neighbour then bears the body, and the contact can go.

use std::ops::ControlFlow;

use anyphys_core::backend::{ColliderSlot, ContactScreen, ScreenedPoint, Screening};
use anyphys_core::internal::Portable;
use anyphys_core::{Bounds, Geometry};
use glam::{Quat, Vec3};
use smallvec::smallvec;

use crate::manifold::clip;
use crate::piece::{Piece, Solid};
use crate::polyhedron::{Face, edges};

/// The widest crack that is still a seam, in metres.
const CRACK: f32 = 0.01;
/// The highest lip that is still flush, in metres. A small body gets a lower one.
const LIP: f32 = 0.002;
/// The sine of the angle within which a normal is a face's own.
const PARALLEL: f32 = 0.005;
/// Faces that make a smaller cosine are a wall and a floor, not one surface.
const FLUSH_COSINE: f32 = 0.5;
/// How far from a surface an engine may put a contact point, in metres.
const ENGINE_REACH: f32 = 0.1;

/// A contact on a fixed surface.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Suspect {
    /// On that surface.
    pub(crate) point: Vec3,
    /// Out of it.
    pub(crate) normal: Vec3,
    /// The middle of what touches it.
    pub(crate) center: Vec3,
    /// The radius of the largest ball in that, in metres, or more.
    pub(crate) radius: f32,
}

impl Suspect {
    /// The normal of the face of `neighbour` in which it is buried.
    pub(crate) fn buried_in(&self, neighbour: &Piece, own: &dyn Surface) -> Option<Vec3> {
        let local = Self {
            point: neighbour.pose.inverse_transform_point(self.point),
            normal: neighbour.pose.rotation.conjugate() * self.normal,
            center: neighbour.pose.inverse_transform_point(self.center),
            radius: self.radius,
        };
        let size = self.point.distance(self.center);
        let lip = (0.02 * size).clamp(0.1 * LIP, LIP);
        neighbour.convex.faces().find_map(|face| {
            let (height, upward) =
                (face.height(local.point), neighbour.pose.rotation * face.normal);
            let is_buried = (-size..=lip).contains(&height)
                && local.leans_over(&face, size)
                && !self.stands_out(upward, 2.0 * lip - height, lip, own);
            is_buried.then_some(upward)
        })
    }

    /// The normal of a face of `neighbour` that goes on from its point with nearly its own normal:
    /// too nearly for [`buried_in`](Self::buried_in) to tell which way it leans.
    pub(crate) fn level_with(&self, neighbour: &Piece) -> Option<Vec3> {
        let point = neighbour.pose.inverse_transform_point(self.point);
        let normal = neighbour.pose.rotation.conjugate() * self.normal;
        let mut faces = neighbour.convex.faces();
        let level = faces.find(|face| {
            face.normal.distance(normal) <= 4.0 * PARALLEL
                && face.height(point).abs() <= LIP
                && face.is_under(point, CRACK)
        });
        level.map(|face| neighbour.pose.rotation * face.normal)
    }

    /// Whether the body is in front of a face, and on its side of the contact.
    fn leans_over(&self, face: &Face<'_>, size: f32) -> bool {
        let (lean, sine) = self.normal.reject_from_normalized(face.normal).normalize_and_length();
        // For a ball this is under its centre, so of two tiles only one can stand in for the other.
        let beside = self.point + lean * (size.min(self.radius) * sine).min(CRACK);
        sine > PARALLEL && face.height(self.center) > 0.0 && face.is_under(beside, 1e-5)
    }

    /// Whether the contact's own surface bears the body in its own right: as a wall or a ramp that
    /// goes on to `rise` metres along `upward`, or as a floor that is no less level than the other.
    fn stands_out(&self, upward: Vec3, rise: f32, lip: f32, own: &dyn Surface) -> bool {
        let (uphill, sine) = upward.reject_from_normalized(self.normal).normalize_and_length();
        let is_on = |point: Vec3| {
            own.any(point, lip, &|piece| {
                piece.convex.distance(piece.pose.inverse_transform_point(point)).0 <= 0.5 * lip
            })
        };
        let is_own_face = |piece: &Piece| {
            let point = piece.pose.inverse_transform_point(self.point);
            let normal = piece.pose.rotation.conjugate() * self.normal;
            piece.convex.faces().any(|face| {
                face.normal.distance(normal) < 0.5 * sine && face.height(point).abs() <= lip
            })
        };
        is_on(self.point + uphill * (rise / sine))
            || upward.dot(self.normal) > FLUSH_COSINE
                && (is_on(self.point - uphill * CRACK) || own.any(self.point, lip, &is_own_face))
    }
}

/// The normal of a face of `floor` that bears a body's piece above all of `own`. No edge or side of
/// `own` can stop the piece while that lasts, wherever their nearest points are.
pub(crate) fn floor_over(own: &Piece, floor: &Piece, visitor: &Piece) -> Option<Vec3> {
    let furthest = |piece: &Piece, direction: Vec3| {
        let core = piece.convex.support(piece.pose.rotation.conjugate() * direction);
        let point = piece.pose.transform_point(core) + direction * piece.convex.radius();
        floor.pose.inverse_transform_point(point)
    };
    let inner = visitor.convex.inner();
    let lip = (0.02 * inner).clamp(0.1 * LIP, LIP);
    floor.convex.faces().find_map(|face| {
        let upward = floor.pose.rotation * face.normal;
        let foot = furthest(visitor, -upward);
        let bears = (-0.5 * inner..=LIP).contains(&face.height(foot))
            && face.height(furthest(own, upward)) <= lip
            && face.is_under(foot, 0.5 * CRACK.min(inner));
        bears.then_some(upward)
    })
}

/// The pieces of the surface on which a contact lies.
pub(crate) trait Surface {
    /// Whether a test holds for any piece; only those within `reach` metres of `point` count.
    fn any(&self, point: Vec3, reach: f32, test: &dyn Fn(&Piece) -> bool) -> bool;
}

impl Surface for Piece {
    fn any(&self, _: Vec3, _: f32, test: &dyn Fn(&Piece) -> bool) -> bool {
        test(self)
    }
}

impl Surface for Solid {
    fn any(&self, point: Vec3, reach: f32, test: &dyn Fn(&Piece) -> bool) -> bool {
        let mut visit =
            |piece| if test(&piece) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) };
        self.pieces(&Bounds::new(point, point).grown(reach), &mut visit).is_break()
    }
}

/// Drops the contacts of a fixed collider that are buried in a flush neighbour.
#[derive(Debug)]
pub struct SeamScreen {
    own: Solid,
    neighbours: Vec<Neighbour>,
}

#[derive(Debug)]
struct Neighbour {
    collider: ColliderSlot,
    solid: Solid,
    bounds: Bounds,
    body_rotation: Quat,
}

impl SeamScreen {
    /// How far apart the bounds of two colliders may be that share a seam, in metres.
    pub const REACH: f32 = CRACK;

    /// A screen for a collider, given in world space, that has no neighbour yet.
    pub fn new(own: Solid) -> Self {
        Self { own, neighbours: Vec::new() }
    }

    /// Adds a neighbour, which for a compound may be the collider itself.
    pub fn add(&mut self, collider: ColliderSlot, solid: Solid, body_rotation: Quat) {
        let bounds = solid.bounds().grown(ENGINE_REACH);
        self.neighbours.push(Neighbour { collider, solid, bounds, body_rotation });
    }

    /// Whether an edge of `own` lies in a face of `neighbour` that carries its surface on.
    pub fn is_needed(own: &Solid, neighbour: &Solid) -> bool {
        let is_itself = std::ptr::eq(own, neighbour);
        // Each engine smooths the inner edges of a mesh by itself.
        if is_itself && !matches!(own.shape.geometry(), Geometry::Compound(_)) {
            return false;
        }
        let (first, second) = (own.bounds(), neighbour.bounds());
        let shared = Bounds::new(first.min.max(second.min), first.max.min(second.max));
        let is_plane = matches!(neighbour.shape.geometry(), Geometry::Plane);
        let region = if is_plane { first } else { shared }.grown(CRACK);
        let found = own.pieces(&region, &mut |piece| {
            neighbour.pieces(&piece.convex.bounds(&piece.pose).grown(CRACK), &mut |other| {
                let is_seam = !(is_itself && other.part == piece.part) && is_flush(&piece, &other);
                if is_seam { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            })
        });
        found.is_break()
    }

    /// The part of a compound that a contact is on: the one that reaches least beyond its plane.
    fn part_at(&self, suspect: &Suspect) -> Option<Piece> {
        if !matches!(self.own.shape.geometry(), Geometry::Compound(_)) {
            return None;
        }
        let mut best = None::<(f32, Piece)>;
        self.own.for_each_piece(&Bounds::new(suspect.point, suspect.point).grown(CRACK), |piece| {
            let point = piece.pose.inverse_transform_point(suspect.point);
            let normal = piece.pose.rotation.conjugate() * suspect.normal;
            let beyond = (piece.convex.support(normal) - point).dot(normal) + piece.convex.radius();
            let misfit = beyond.abs() + piece.convex.distance(point).0.abs();
            if best.as_ref().is_none_or(|best| misfit < best.0) {
                best = Some((misfit, piece));
            }
        });
        best.map(|best| best.1)
    }

    /// Engines put a point on either surface, or inside a rounded edge.
    fn onto_own(&self, mut point: Vec3) -> Vec3 {
        for _ in 0..2 {
            let mut nearest = (f32::MAX, Vec3::ZERO);
            // A fine mesh has thousands of triangles within the whole reach.
            for reach in [0.01, 0.1, 1.0].map(|share| share * ENGINE_REACH) {
                self.own.for_each_piece(&Bounds::new(point, point).grown(reach), |piece| {
                    let (distance, away) =
                        piece.convex.distance(piece.pose.inverse_transform_point(point));
                    if distance < nearest.0 {
                        nearest = (distance, piece.pose.rotation * away);
                    }
                });
                if nearest.0 <= reach {
                    break;
                }
            }
            point -= nearest.1 * nearest.0.min(ENGINE_REACH);
        }
        point
    }
}

impl ContactScreen for SeamScreen {
    fn judge(
        &self,
        contact: &ScreenedPoint,
        bears: &dyn Fn(ColliderSlot, Vec3) -> bool,
    ) -> Screening {
        let given = Bounds::new(contact.points[0], contact.points[0]);
        let mut near = self.neighbours.iter().filter(|it| it.bounds.intersects(&given)).peekable();
        if near.peek().is_none() {
            return Screening::Keep;
        }
        let point = self.onto_own(contact.points[0]);
        let (center, radius) = (contact.centers[1], contact.radii[1]);
        let suspect = Suspect { point, normal: contact.normal, center, radius };
        let part = self.part_at(&suspect);
        let own: &dyn Surface = part.as_ref().map_or(&self.own, |part| part);
        let is_own = |piece: &Piece| {
            part.as_ref().is_some_and(|own| own.part == piece.part && own.pose == piece.pose)
        };
        // No face further off passes the tests of `buried_in`.
        let size = point.distance(center);
        let reach = (size.max(LIP).portable_hypot(size.min(CRACK)) + 1e-4).min(ENGINE_REACH);
        let burial = |solid: &Solid, bears: &dyn Fn(Vec3) -> bool| {
            let mut found = None;
            _ = solid.pieces(&Bounds::new(point, point).grown(reach), &mut |piece| {
                let upward = if is_own(&piece) { None } else { suspect.buried_in(&piece, own) };
                found = upward.filter(|&upward| bears(upward));
                if found.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            });
            found
        };
        let in_neighbour = near.find_map(|Neighbour { collider, solid, body_rotation, .. }| {
            burial(solid, &|upward| bears(*collider, body_rotation.conjugate() * upward))
        });
        // At its rim, an engine no longer smooths a mesh's inner edges.
        let is_mesh = part.is_none() && !self.own.shape.is_convex();
        let in_itself = || is_mesh.then(|| burial(&self.own, &|_| true)).flatten();
        in_neighbour.or_else(in_itself).map_or(Screening::Keep, Screening::Buried)
    }
}

fn is_flush(own: &Piece, neighbour: &Piece) -> bool {
    let pose = neighbour.pose.inverse() * own.pose;
    own.convex.faces().any(|face| {
        let normal = pose.rotation * face.normal;
        let mut alike = neighbour.convex.faces().filter(|it| it.normal.dot(normal) > FLUSH_COSINE);
        alike.any(|other| {
            edges(face.corners).any(|edge| {
                // Moved out across a crack, and on past a corner, it must lie over the neighbour.
                let [start, end] = edge.map(|corner| pose.transform_point(corner));
                let past = (end - start).normalize_or_zero() * CRACK;
                let (start, end) = (start - past, end + past);
                let outward = (end - start).cross(other.normal).normalize_or_zero();
                [0.1, 1.0].into_iter().any(|share| {
                    let shift = outward * CRACK * share;
                    let over =
                        clip(smallvec![start + shift, end + shift], other.corners, other.normal);
                    !over.is_empty()
                        && over.iter().all(|&point| other.height(point).abs() <= 2.0 * LIP)
                })
            })
        })
    })
}

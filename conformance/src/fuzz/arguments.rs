//! Random arguments. Each is mostly ordinary, and tells the session when it is bad or extreme, so
//! whatever is drawn must go into the coming call.

use std::ops::Range;

use super::session::{Expect, Session};
use crate::prelude::*;

/// The chance of each argument to be bad.
const BAD: f32 = 0.012;

/// Around the ends of the facade's ranges, and of `f32`.
const EXTREMES: [f32; 22] = [
    0.0,
    1e-42,
    1e-20,
    1e-12,
    1e-9,
    1e-4,
    1e-4,
    1e-3,
    3e-3,
    1.0,
    100.0,
    1e3,
    1e3,
    1e4,
    9e4,
    9e4,
    1e6,
    1e7,
    1e12,
    1e15,
    1e30,
    f32::MAX,
];

impl Session<'_> {
    pub(super) fn flip(&mut self) -> bool {
        self.random.chance(0.5)
    }

    /// With this probability, `draw`'s value.
    pub(super) fn maybe<T>(&mut self, chance: f32, draw: impl FnOnce(&mut Self) -> T) -> Option<T> {
        self.random.chance(chance).then(|| draw(self))
    }

    fn odd_number(&mut self) -> Option<f32> {
        if self.random.chance(BAD) {
            self.expect(Expect::Refused);
            return Some(self.pick(&[f32::NAN, f32::INFINITY, f32::NEG_INFINITY]));
        }
        if !self.random.chance(self.wildness) {
            return None;
        }
        self.expect(Expect::Either);
        Some(self.pick(&EXTREMES) * self.pick(&[1.0, 1.0, 1.0, 1.0, 1.0, -1.0]))
    }

    /// A number, all of whose ordinary `range` must be allowed.
    pub(super) fn number(&mut self, range: Range<f32>) -> f32 {
        self.odd_number().unwrap_or_else(|| self.random.number(range))
    }

    fn spoil(&mut self, mut vector: Vec3) -> Vec3 {
        match self.odd_number() {
            Some(odd) if self.flip() => vector = Vec3::splat(odd),
            Some(odd) => vector[self.random.index(3)] = odd,
            None => {}
        }
        vector
    }

    /// A vector with each ordinary component in `range`.
    pub(super) fn vector(&mut self, range: Range<f32>) -> Vec3 {
        let vector = self.random.vector(range);
        self.spoil(vector)
    }

    /// A point over the floor. Many lie on a grid, where shapes coincide or just touch.
    pub(super) fn place(&mut self) -> Vec3 {
        let place = self.random.vector(-2.0..2.0) + Vec3::Y * 1.8;
        let place = if self.random.chance(0.3) { (place * 2.0).round() / 2.0 } else { place };
        self.spoil(place)
    }

    pub(super) fn direction(&mut self) -> Vec3 {
        if self.random.chance(BAD) {
            self.expect(Expect::Refused);
            return Vec3::ZERO;
        }
        let any = self.random.direction();
        let direction = self.pick(&[any, any, any * 30.0, Vec3::NEG_Y, Vec3::Y, Vec3::X]);
        self.spoil(direction)
    }

    pub(super) fn rotation(&mut self) -> Quat {
        let any = self.random.rotation();
        let rotation = self.pick(&[any, any * 1.01, Quat::IDENTITY]);
        self.odd_number().map_or(rotation, |length| rotation * length)
    }

    pub(super) fn pose(&mut self) -> Pose {
        Pose::new(self.place(), self.rotation())
    }

    pub(super) fn kind(&mut self) -> BodyKind {
        use BodyKind::{Dynamic, Fixed, Kinematic};
        self.pick(&[Dynamic, Dynamic, Dynamic, Dynamic, Kinematic, Fixed])
    }

    /// A live body's id, or now and then a stale or a foreign one.
    pub(super) fn body(&mut self) -> BodyId {
        let live: Vec<_> = self.model.bodies.keys().copied().collect();
        let dead = [self.model.dead_bodies.as_slice(), &[self.foreign.0]].concat();
        self.id(&live, &dead)
    }

    /// The same for a collider.
    pub(super) fn collider(&mut self) -> ColliderId {
        let live: Vec<_> = self.model.colliders.keys().copied().collect();
        let dead = [self.model.dead_colliders.as_slice(), &[self.foreign.1]].concat();
        self.id(&live, &dead)
    }

    /// One of `live`, or now and then one of `dead`, which must not be empty.
    pub(super) fn id<T: Clone>(&mut self, live: &[T], dead: &[T]) -> T {
        let is_dead = live.is_empty() || self.random.chance(0.06);
        self.refused_if(is_dead);
        self.pick(if is_dead { dead } else { live })
    }

    /// A shape of any kind. Making it is a call of its own, and a refused one gives a ball.
    pub(super) fn shape(&mut self) -> Result<Shape> {
        let kind = self.pick(&[0, 0, 0, 0, 1, 1, 1, 2, 2, 3, 4, 5, 5, 6, 6, 7, 8, 9, 10]);
        self.shape_of(kind)
    }

    /// A convex shape or a compound.
    pub(super) fn probe(&mut self) -> Result<Shape> {
        let kind = self.random.index(8);
        self.shape_of(kind)
    }

    fn shape_of(&mut self, kind: usize) -> Result<Shape> {
        let outcome = self.aside(|session| session.make_shape(kind))?;
        Ok(outcome.map_or_else(|| Shape::sphere(0.5), Ok)?)
    }

    fn size(&mut self) -> f32 {
        if self.flip() { 0.5 } else { self.number(0.1..1.0) }
    }

    fn make_shape(&mut self, kind: usize) -> Result<Option<Shape>> {
        match kind {
            0 => {
                let half = [self.size(), self.size(), self.size()];
                self.make(format!("cuboid({half:?})"), || Shape::cuboid(half))
            }
            1 => {
                let radius = self.size();
                self.make(format!("sphere({radius})"), || Shape::sphere(radius))
            }
            2..=4 => {
                let (half_height, radius) = (self.size(), self.size());
                let make = [Shape::capsule, Shape::cylinder, Shape::cone][kind - 2];
                let name = ["capsule", "cylinder", "cone"][kind - 2];
                self.make(format!("{name}({half_height}, {radius})"), || make(half_height, radius))
            }
            5 => {
                let mut points =
                    vec![Vec3::X * 0.4, Vec3::Y * 0.4, Vec3::Z * 0.4, Vec3::splat(-0.3)];
                points.extend((0..self.random.index(8)).map(|_| self.vector(-0.8..0.8)));
                self.make(format!("convex_hull({points:?})"), || Shape::convex_hull(points))
            }
            6 => {
                let mut parts = Vec::new();
                for _ in 0..=self.random.index(3) {
                    let kind = self.random.index(6);
                    let shape = self.shape_of(kind)?;
                    parts.push((Pose::new(self.vector(-0.7..0.7), self.rotation()), shape));
                }
                self.make(format!("compound({parts:?})"), || Shape::compound(parts))
            }
            7 => {
                let kind = self.random.index(7);
                let shape = self.shape_of(kind)?;
                // What a scale makes of an extreme shape may be too thin or too large.
                self.expect(if self.is_wild() { Expect::Either } else { Expect::Accepted });
                let scale = self.vector(0.5..1.5);
                self.make(format!("{shape:?}.scaled({scale})"), || shape.scaled(scale))
            }
            8 => {
                let mut vertices = vec![Vec3::new(-2.0, 0.0, -2.0), Vec3::Z * 2.0, Vec3::X * 2.0];
                vertices.extend((0..3).map(|_| self.vector(-1.5..1.5)));
                let mut triangles = vec![[0, 1, 2]];
                triangles.extend((0..6).map(|_| [(); 3].map(|()| self.random.index(6) as u32)));
                if self.random.chance(BAD) {
                    self.expect(Expect::Refused);
                    triangles.push([0, 1, self.pick(&[6, u32::MAX])]);
                }
                let has_back = self.random.chance(0.3);
                let text = format!("triangle_mesh({vertices:?}, {triangles:?}), back: {has_back}");
                self.make(text, || {
                    let front = Shape::triangle_mesh(vertices, triangles)?;
                    if has_back { front.double_sided() } else { Ok(front) }
                })
            }
            9 => {
                let samples = [(); 2].map(|()| 3 + self.random.index(4) as u32);
                let (count, spacing) = (samples[0] * samples[1], [self.size(), self.size()]);
                let relief = self.number(0.0..0.5) * self.pick(&[0.0, 1.0, 1.0]);
                let heights: Vec<_> =
                    (0..count).map(|_| self.random.number(0.5..1.0) * relief).collect();
                let hole = self.maybe(0.5, |session| session.random.index(count as usize) as u32);
                let text = format!("height_field({samples:?}, {spacing:?}, {heights:?}, {hole:?})");
                self.make(text, || Shape::height_field_with_holes(samples, spacing, heights, hole))
            }
            _ => Ok(Some(Shape::plane())),
        }
    }

    /// Shapes need no world, so they do not count as calls on it.
    fn make(
        &mut self,
        text: String,
        make: impl FnOnce() -> anyphys::Result<Shape>,
    ) -> Result<Option<Shape>> {
        let summary = self.summary;
        let shape = self.call(format_args!("Shape::{text}"), |_| make())?;
        self.summary = summary;
        Ok(shape)
    }
}

//! The paths of the bodies that will be far from where the engine's queries see them.

use rustc_hash::FxHashMap;

use super::gather::FORESIGHT;
use crate::{BodyId, Bounds};

/// Boxes in order along the axis on which they lie furthest apart.
#[derive(Debug, Default)]
pub(super) struct Movers {
    paths: Vec<(Bounds, BodyId)>,
    /// Those that stay so near that a query finds their bodies.
    short: FxHashMap<BodyId, Bounds>,
    axis: usize,
    /// The longest path along that axis, in metres.
    longest: f32,
}

impl Movers {
    pub(super) fn clear(&mut self) {
        self.paths.clear();
        self.short.clear();
    }

    pub(super) fn add(&mut self, body: BodyId, path: Bounds) {
        self.paths.push((path, body));
    }

    /// For a body that is now within `bounds`.
    pub(super) fn add_from(&mut self, body: BodyId, bounds: &Bounds, path: Bounds) {
        let near = bounds.grown(FORESIGHT);
        if near.union(&path) == near {
            self.short.insert(body, path);
        } else {
            self.add(body, path);
        }
    }

    /// Whether a body has a short path that reaches into `bounds`.
    pub(super) fn creeps_into(&self, body: BodyId, bounds: &Bounds) -> bool {
        self.short.get(&body).is_some_and(|path| path.intersects(bounds))
    }

    /// Call between adding and asking.
    pub(super) fn sort(&mut self) {
        let Some(all) = Bounds::around(self.paths.iter().map(|(path, _)| path.min)) else { return };
        let axis = all.half_extents().max_position();
        self.paths
            .sort_unstable_by(|a, b| a.0.min[axis].total_cmp(&b.0.min[axis]).then(a.1.cmp(&b.1)));
        let lengths = self.paths.iter().map(|(path, _)| path.max[axis] - path.min[axis]);
        (self.axis, self.longest) = (axis, lengths.fold(0.0, f32::max));
    }

    /// The bodies whose long paths reach into `bounds`.
    pub(super) fn crossing(&self, bounds: Bounds) -> impl Iterator<Item = BodyId> {
        let (low, high) = (bounds.min[self.axis] - self.longest, bounds.max[self.axis]);
        let start = self.paths.partition_point(|(path, _)| path.min[self.axis] < low);
        let near =
            self.paths[start..].iter().take_while(move |(path, _)| path.min[self.axis] <= high);
        near.filter(move |(path, _)| path.intersects(&bounds)).map(|(_, body)| *body)
    }
}

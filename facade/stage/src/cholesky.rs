//! A sparse Cholesky factorisation in blocks of 6 by 6, one block row for each body.
//!
//! Bodies are eliminated by least degree. A tree then loses its leaves one by one, gets no fill, and
//! costs time linear in its size. All arithmetic is scalar `f64` in a fixed order.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Range;

use glam::{DMat3, DVec3};
use rustc_hash::FxHashSet;
use smallvec::SmallVec;

/// A linear and an angular part.
pub(crate) type Vec6 = [f64; 6];
/// By rows.
pub(crate) type Mat6 = [Vec6; 6];

#[inline]
pub(crate) fn join(linear: DVec3, angular: DVec3) -> Vec6 {
    [linear.x, linear.y, linear.z, angular.x, angular.y, angular.z]
}

#[inline]
pub(crate) fn split(vector: &Vec6) -> [DVec3; 2] {
    [DVec3::from_slice(vector), DVec3::from_slice(&vector[3..])]
}

#[inline]
pub(crate) fn dot(first: &Vec6, second: &Vec6) -> f64 {
    let lane = |at: usize| {
        first[at] * second[at] + first[at + 2] * second[at + 2] + first[at + 4] * second[at + 4]
    };
    lane(0) + lane(1)
}

#[inline]
pub(crate) fn add_scaled(sum: &mut Vec6, term: &Vec6, scale: f64) {
    sum.iter_mut().zip(term).for_each(|(sum, term)| *sum += term * scale);
}

/// Adds `scale · first · secondᵀ`.
#[inline]
pub(crate) fn add_outer(sum: &mut Mat6, first: &Vec6, second: &Vec6, scale: f64) {
    // Many rows only turn.
    let start = if first[..3] == [0.0; 3] { 3 } else { 0 };
    (start..6).for_each(|row| add_scaled(&mut sum[row], second, first[row] * scale));
}

/// A body's own block. `turns` is zero for each locked rotation, which then depends on no other.
pub(crate) fn mass_block(mass: f64, inertia: DMat3, turns: DVec3) -> Mat6 {
    let mut block = Mat6::default();
    for row in 0..3 {
        block[row][row] = mass;
        for column in 0..3 {
            let share = if row == column { 1.0 } else { turns[row] * turns[column] };
            block[3 + row][3 + column] = inertia.col(column)[row] * share;
        }
    }
    block
}

/// A symmetric matrix, and after [`factor`](Self::factor) its factor. Its room is reused.
#[derive(Debug, Default)]
pub(crate) struct Cholesky {
    /// The nodes in the order of elimination, each with its blocks below the diagonal.
    columns: Vec<(u32, Range<usize>)>,
    /// Each node's place in that order.
    places: Vec<u32>,
    /// For each block below the diagonal, the node of its rows.
    below: Vec<u32>,
    /// The block that each product of two blocks of a column is taken from, in turn.
    targets: Vec<u32>,
    pub(crate) diagonal: Vec<Mat6>,
    pub(crate) blocks: Vec<Mat6>,

    neighbours: Vec<SmallVec<[u32; 6]>>,
    degrees: Vec<u32>,
    edges: FxHashSet<[u32; 2]>,
    queue: BinaryHeap<Reverse<[u32; 2]>>,
}

impl Cholesky {
    const WAITING: u32 = u32::MAX;

    /// Starts the pattern of a matrix with `count` nodes.
    pub(crate) fn begin(&mut self, count: usize) {
        self.neighbours.iter_mut().for_each(SmallVec::clear);
        self.neighbours.resize(count.max(self.neighbours.len()), SmallVec::new());
        self.degrees.clear();
        self.degrees.resize(count, 0);
        self.edges.clear();
    }

    /// Makes room for the block between two nodes.
    pub(crate) fn connect(&mut self, first: u32, second: u32) {
        if self.edges.insert([first.min(second), first.max(second)]) {
            for (own, other) in [(first, second), (second, first)] {
                self.neighbours[own as usize].push(other);
                self.degrees[own as usize] += 1;
            }
        }
    }

    /// Ends the pattern. Returns how many products of blocks a factorisation takes, unless that is
    /// more than `most`.
    pub(crate) fn analyse(&mut self, most: usize) -> Option<usize> {
        let count = self.degrees.len();
        self.columns.clear();
        self.below.clear();
        self.places.clear();
        self.places.resize(count, Self::WAITING);
        self.queue.clear();
        self.queue.extend((0..).zip(&self.degrees).map(|(node, &degree)| Reverse([degree, node])));
        let mut work = 0;
        while let Some(Reverse([degree, node])) = self.queue.pop() {
            if self.places[node as usize] != Self::WAITING || self.degrees[node as usize] != degree
            {
                continue;
            }
            work += (degree as usize + 1) * (degree as usize + 2) / 2;
            if work > most {
                return None;
            }
            self.eliminate(node);
        }
        for (_, column) in &self.columns {
            self.below[column.clone()].sort_unstable_by_key(|&node| self.places[node as usize]);
        }
        self.targets.clear();
        for (_, column) in &self.columns {
            for later in column.clone() {
                for earlier in column.start..later {
                    let (block, _) = self.block(self.below[later], self.below[earlier]);
                    self.targets.push(block as u32);
                }
            }
        }
        self.diagonal.resize(count, Mat6::default());
        self.blocks.resize(self.below.len(), Mat6::default());
        Some(work)
    }

    /// Takes a node out of the graph, whose neighbours then all depend on each other.
    fn eliminate(&mut self, node: u32) {
        self.places[node as usize] = self.columns.len() as u32;
        let start = self.below.len();
        let waits = |other: &&u32| self.places[**other as usize] == Self::WAITING;
        self.below.extend(self.neighbours[node as usize].iter().filter(waits));
        let column = start..self.below.len();
        for later in column.clone() {
            self.degrees[self.below[later] as usize] -= 1;
            (start..later).for_each(|earlier| self.connect(self.below[later], self.below[earlier]));
        }
        let changed = self.below[column.clone()].iter();
        self.queue.extend(changed.map(|&other| Reverse([self.degrees[other as usize], other])));
        self.columns.push((node, column));
    }

    /// The block between two connected nodes, and whether its rows are those of the first.
    pub(crate) fn block(&self, first: u32, second: u32) -> (usize, bool) {
        let places = [first, second].map(|node| self.places[node as usize]);
        let column = &self.columns[places[0].min(places[1]) as usize].1;
        let is_before = |&node: &u32| self.places[node as usize] < places[0].max(places[1]);
        (
            column.start + self.below[column.clone()].partition_point(is_before),
            places[0] > places[1],
        )
    }

    /// Replaces the matrix by its factor. `least` gives for each node what no pivot of its linear
    /// and of its angular part can be under but for rounding.
    pub(crate) fn factor(&mut self, least: impl Fn(usize) -> [f64; 2]) {
        let mut targets = self.targets.iter();
        for (node, column) in &self.columns {
            factor_block(&mut self.diagonal[*node as usize], least(*node as usize));
            let pivot = self.diagonal[*node as usize];
            for later in column.clone() {
                self.blocks[later].iter_mut().for_each(|row| forward(&pivot, row));
                let block = self.blocks[later];
                let diagonal = &mut self.diagonal[self.below[later] as usize];
                for (index, row) in block.iter().enumerate() {
                    (0..=index).for_each(|at| diagonal[index][at] -= dot(row, &block[at]));
                }
                for (earlier, &target) in (column.start..later).zip(&mut targets) {
                    let other = self.blocks[earlier];
                    for (sum, row) in self.blocks[target as usize].iter_mut().zip(&block) {
                        sum.iter_mut().zip(&other).for_each(|(sum, it)| *sum -= dot(row, it));
                    }
                }
            }
        }
    }

    /// Replaces the right-hand side by the solution.
    pub(crate) fn solve(&self, values: &mut [Vec6]) {
        for (node, column) in &self.columns {
            forward(&self.diagonal[*node as usize], &mut values[*node as usize]);
            let own = values[*node as usize];
            for at in column.clone() {
                let sums = values[self.below[at] as usize].iter_mut();
                sums.zip(&self.blocks[at]).for_each(|(sum, row)| *sum -= dot(row, &own));
            }
        }
        for (node, column) in self.columns.iter().rev() {
            let mut own = values[*node as usize];
            for at in column.clone() {
                let rows = self.blocks[at].iter().zip(&values[self.below[at] as usize]);
                rows.for_each(|(row, value)| add_scaled(&mut own, row, -value));
            }
            let mut solved = Vec6::default();
            let rows = self.diagonal[*node as usize].iter().zip(own);
            rows.for_each(|(row, value)| add_scaled(&mut solved, row, value));
            values[*node as usize] = solved;
        }
    }
}

/// Reads the lower triangle, and leaves the inverse of its factor, which is quicker to apply.
fn factor_block(block: &mut Mat6, least: [f64; 2]) {
    let mut inverse = Mat6::default();
    (0..6).for_each(|at| inverse[at][at] = 1.0);
    for column in 0..6 {
        let scale = block[column][column].max(least[column / 3]).sqrt().recip();
        let below: Vec6 = std::array::from_fn(|row| block[row][column] * scale);
        let own = inverse[column].map(|entry| entry * scale);
        inverse[column] = own;
        for row in column + 1..6 {
            add_scaled(&mut block[row], &below, -below[row]);
            add_scaled(&mut inverse[row], &own, -below[row]);
        }
    }
    *block = inverse;
}

#[inline]
fn forward(inverse: &Mat6, values: &mut Vec6) {
    *values = inverse.each_ref().map(|row| dot(row, values));
}

#[cfg(test)]
mod tests {
    use super::*;

    fn analysed(count: u32, edges: &[[u32; 2]]) -> (Cholesky, usize) {
        let mut matrix = Cholesky::default();
        matrix.begin(count as usize);
        edges.iter().for_each(|&[first, second]| matrix.connect(first, second));
        let work = matrix.analyse(usize::MAX).unwrap();
        (matrix, work)
    }

    #[test]
    fn a_tree_gets_no_fill_whatever_its_shape() {
        for parent in [|node| node - 1, |node| node / 2, |_| 0] {
            let edges: Vec<_> = (1..500).map(|node| [parent(node), node]).collect();
            let (matrix, work) = analysed(500, &edges);
            assert_eq!((matrix.blocks.len(), work), (499, 3 * 499 + 1));
        }
    }

    #[test]
    fn it_solves_a_net() {
        let across = (0..25).filter(|node| node % 5 < 4).map(|node| [node, node + 1]);
        let edges: Vec<_> = across.chain((0..20).map(|node| [node, node + 5])).collect();
        let (mut matrix, _) = analysed(25, &edges);
        let vector = |seed: u32| -> Vec6 {
            std::array::from_fn(|at| (f64::from(seed) * 7.3 + (at * at) as f64 * 1.7).sin())
        };
        let solution: Vec<_> = (0..25).map(vector).collect();
        // The identity, and for each edge a stiff row across its two nodes.
        let mut values = solution.clone();
        matrix.diagonal.iter_mut().for_each(|block| (0..6).for_each(|at| block[at][at] = 1.0));
        for (seed, ends) in (100..).step_by(2).zip(&edges) {
            let (sides, nodes) = ([seed, seed + 1].map(vector), ends.map(|node| node as usize));
            let rate = dot(&sides[0], &solution[nodes[0]]) + dot(&sides[1], &solution[nodes[1]]);
            for (side, node) in sides.iter().zip(nodes) {
                add_outer(&mut matrix.diagonal[node], side, side, 1e6);
                add_scaled(&mut values[node], side, 1e6 * rate);
            }
            let (block, is_first) = matrix.block(ends[0], ends[1]);
            let [rows, columns] = if is_first { sides } else { [sides[1], sides[0]] };
            add_outer(&mut matrix.blocks[block], &rows, &columns, 1e6);
        }
        matrix.factor(|_| [0.0; 2]);
        matrix.solve(&mut values);
        for (found, expected) in values.iter().flatten().zip(solution.iter().flatten()) {
            assert!((found - expected).abs() < 1e-6, "{found} for {expected}");
        }
    }
}

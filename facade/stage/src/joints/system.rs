//! The linear system of an island's joints, and the search for the state of each row.

use super::element::Element;
use super::node::Node;
use super::row::Row;
use super::stops::Stop;
use crate::cholesky::{Cholesky, Mat6, Vec6, add_outer, add_scaled, dot};

/// After this many changes of state in one solve, or in one pass, the rows must settle.
const FREE_PIVOTS: u32 = 8;
const FREE_PIVOTS_A_PASS: u32 = 32;
const MOST_PIVOTS: u32 = 48;

#[derive(Debug, Default)]
pub(super) struct System {
    pub(super) elements: Vec<Element>,
    pub(super) rows: Vec<Row>,
    /// For each row of each element, one for each end.
    pub(super) jacobians: Vec<Vec6>,
    pub(super) stops: Vec<Stop>,
    pub(super) nodes: Vec<Node>,
    /// For each body of the island.
    pub(super) node_of: Vec<Option<u32>>,
    /// Each node's velocity.
    pub(super) velocities: Vec<Vec6>,
    /// The part of each node's right-hand side that its rows give it.
    offsets: Vec<Vec6>,
    matrix: Cholesky,
    /// For each two ends of each element that are both nodes.
    blocks: Vec<(usize, bool)>,
    /// The diagonal and the other blocks, with only the rows whose state cannot change.
    base: [Vec<Mat6>; 2],
    has_base: bool,
    is_factored: bool,
    has_offsets: bool,
    pivots: u32,
}

impl System {
    /// Lays out the matrix. Returns the cost of factoring it, unless that is above `most`.
    pub(super) fn analyse(&mut self, most: usize) -> Option<usize> {
        let Self { elements, matrix, blocks, .. } = self;
        let for_each_pair = |element: &Element, visit: &mut dyn FnMut(u32, u32)| {
            let nodes = element.nodes.iter().map(|&(_, node)| node as u32);
            for (count, later) in nodes.clone().enumerate() {
                nodes.clone().take(count).for_each(|earlier| visit(later, earlier));
            }
        };
        matrix.begin(self.nodes.len());
        for element in elements.iter() {
            for_each_pair(element, &mut |later, earlier| matrix.connect(later, earlier));
        }
        let work = matrix.analyse(most)?;
        let mut jacobians = 0;
        blocks.clear();
        for element in elements {
            (element.jacobians, element.blocks) = (jacobians, blocks.len());
            jacobians += element.rows.len() * element.ends.len();
            for_each_pair(element, &mut |later, earlier| blocks.push(matrix.block(later, earlier)));
        }
        self.jacobians.resize(jacobians, Vec6::default());
        self.velocities.resize(self.nodes.len(), Vec6::default());
        self.offsets.resize(self.nodes.len(), Vec6::default());
        Some(work)
    }

    /// The Jacobians of one of an element's rows.
    #[inline]
    pub(super) fn sides(&self, element: &Element, row: usize) -> &[Vec6] {
        let count = element.ends.len();
        &self.jacobians[element.jacobians + (row - element.rows.start) * count..][..count]
    }

    /// A row's rate at the nodes' velocities.
    #[inline]
    pub(super) fn rate(&self, element: &Element, row: usize) -> f64 {
        let sides = self.sides(element, row);
        let parts =
            element.nodes.iter().map(|&(end, node)| dot(&sides[end], &self.velocities[node]));
        self.rows[row].carried + parts.sum::<f64>()
    }

    /// Lets the rows change their states freely again.
    pub(super) fn begin_pivots(&mut self) {
        self.pivots = 0;
        self.change_matrix();
    }

    /// A stiffness, a state or an inertia changed.
    pub(super) fn change_matrix(&mut self) {
        (self.has_base, self.is_factored, self.has_offsets) = (false, false, false);
    }

    /// A row's range changed, and no more.
    pub(super) fn change_targets(&mut self) {
        self.has_offsets = false;
    }

    /// Finds the nodes' velocities, and the states that fit them.
    pub(super) fn solve(&mut self) {
        for round in 0..MOST_PIVOTS {
            if !std::mem::replace(&mut self.is_factored, true) {
                self.factor();
            }
            if !std::mem::replace(&mut self.has_offsets, true) {
                self.sum_offsets();
            }
            let sides = self.velocities.iter_mut().zip(&self.offsets);
            for ((velocity, offset), node) in sides.zip(&self.nodes) {
                let mut impulse = node.impulse();
                add_scaled(&mut impulse, offset, 1.0);
                *velocity = node.masked(&impulse);
            }
            self.matrix.solve(&mut self.velocities);
            let settle = round >= FREE_PIVOTS || self.pivots >= FREE_PIVOTS_A_PASS;
            if round + 1 == MOST_PIVOTS || !self.pivot(settle) {
                return;
            }
            self.pivots += 1;
            (self.is_factored, self.has_offsets) = (false, false);
        }
    }

    fn pivot(&mut self, settle: bool) -> bool {
        let mut changed = false;
        for element in &self.elements {
            for row in element.rows.clone() {
                if self.rows[row].is_bounded() {
                    let rate = self.rate(element, row);
                    changed |= self.rows[row].pivot(rate, settle);
                }
            }
        }
        for Stop { node, side, row, .. } in &mut self.stops {
            changed |= row.is_bounded()
                && row.pivot(row.carried + dot(side, &self.velocities[*node]), settle);
        }
        changed
    }

    fn factor(&mut self) {
        let Self { matrix, base, nodes, .. } = self;
        if self.has_base {
            matrix.diagonal.copy_from_slice(&base[0]);
            matrix.blocks.copy_from_slice(&base[1]);
        } else {
            matrix.blocks.fill(Mat6::default());
            matrix.diagonal.iter_mut().zip(&*nodes).for_each(|(block, node)| *block = node.block());
            self.assemble(false);
            self.has_base = self.rows.iter().any(Row::is_bounded);
            if self.has_base {
                self.base[0].clone_from(&self.matrix.diagonal);
                self.base[1].clone_from(&self.matrix.blocks);
            }
        }
        if self.has_base {
            self.assemble(true);
        }
        let Self { matrix, nodes, stops, .. } = self;
        for stop in stops {
            let side = nodes[stop.node].masked(&stop.side);
            add_outer(&mut matrix.diagonal[stop.node], &side, &side, stop.row.line().1);
        }
        matrix.factor(|node| nodes[node].least());
    }

    /// Adds to the matrix the rows whose state can change, or the others.
    fn assemble(&mut self, bounded: bool) {
        let Self { elements, rows, jacobians, nodes, matrix, blocks, .. } = self;
        for element in elements {
            let all_sides = jacobians[element.jacobians..].chunks_exact(element.ends.len());
            for (row, sides) in rows[element.rows.clone()].iter().zip(all_sides) {
                let (_, slope) = row.line();
                if slope == 0.0 || row.is_bounded() != bounded {
                    continue;
                }
                let mut blocks = blocks[element.blocks..].iter();
                for (count, &(end, node)) in element.nodes.iter().enumerate() {
                    let side = nodes[node].masked(&sides[end]);
                    add_outer(&mut matrix.diagonal[node], &side, &side, slope);
                    for (&(end, node), &(block, is_own)) in
                        element.nodes[..count].iter().zip(&mut blocks)
                    {
                        let other = nodes[node].masked(&sides[end]);
                        let (down, across) = if is_own { (&side, &other) } else { (&other, &side) };
                        add_outer(&mut matrix.blocks[block], down, across, slope);
                    }
                }
            }
        }
    }

    fn sum_offsets(&mut self) {
        self.offsets.fill(Vec6::default());
        for Stop { node, side, row, .. } in &self.stops {
            let (constant, slope) = row.line();
            add_scaled(&mut self.offsets[*node], side, constant - slope * row.carried);
        }
        for element in &self.elements {
            let all_sides = self.jacobians[element.jacobians..].chunks_exact(element.ends.len());
            for (row, sides) in self.rows[element.rows.clone()].iter().zip(all_sides) {
                let (constant, slope) = row.line();
                for &(end, node) in
                    element.nodes.iter().filter(|_| constant != 0.0 || row.carried != 0.0)
                {
                    add_scaled(
                        &mut self.offsets[node],
                        &sides[end],
                        constant - slope * row.carried,
                    );
                }
            }
        }
    }

    /// Gives each row its impulse at the nodes' velocities.
    pub(super) fn find_impulses(&mut self) {
        for Stop { node, side, row, .. } in &mut self.stops {
            let (constant, slope) = row.line();
            row.impulse = constant - slope * (row.carried + dot(side, &self.velocities[*node]));
        }
        for element in &self.elements {
            for row in element.rows.clone() {
                let (constant, slope) = self.rows[row].line();
                let rate = if slope == 0.0 { 0.0 } else { self.rate(element, row) };
                self.rows[row].impulse = constant - slope * rate;
            }
        }
    }
}

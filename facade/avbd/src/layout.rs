//! The order in which a body's vertices are stored and solved.

use std::ops::Range;

use anyphys_core::backend::{SoftModel, SoftSpring};
use anyphys_core::internal::sort_compactly;

use crate::lanes::LANES;

/// One spring at each of a block's vertices.
#[derive(Clone, Copy)]
pub(crate) struct Link {
    pub(crate) neighbours: [u32; LANES],
    pub(crate) springs: [u32; LANES],
}

/// Vertices sorted by colour, so that no spring joins two of one colour, and cut into blocks of
/// one for each lane. Spare places, which fill a colour's last block, hold a pinned vertex that
/// nothing is joined to.
pub(crate) struct Layout {
    /// Where each of the mesh's vertices is stored.
    pub(crate) places: Vec<u32>,
    /// The vertex in each place; a spare one repeats its neighbour's.
    pub(crate) vertices: Vec<u32>,
    /// The springs that are in no chain.
    pub(crate) springs: Vec<SoftSpring>,
    /// The blocks of each colour.
    pub(crate) colours: Vec<Range<usize>>,
    /// The links of each block. A lane with fewer springs names the one past the last.
    pub(crate) blocks: Vec<Range<usize>>,
    pub(crate) links: Vec<Link>,
    /// The places along each chain, which come after all colours, each with the model's spring to
    /// the next.
    pub(crate) chains: Vec<(u32, Option<u32>)>,
    /// The mesh's faces and rope edges, by places.
    pub(crate) faces: Vec<[u32; 3]>,
    pub(crate) rope_edges: Vec<[u32; 2]>,
    /// The longest edge at rest, in metres.
    pub(crate) spacing: f32,
}

impl Layout {
    pub(crate) fn new(model: &SoftModel) -> Self {
        let count = model.masses.len();
        let mut chains = chains(&surroundings(count, &model.springs));
        let mut is_chained = vec![false; count];
        chains.iter().for_each(|&(vertex, _)| is_chained[vertex as usize] = true);
        let mut springs = model.springs.clone();
        springs.retain(|spring| !is_chained[spring.vertices[0] as usize]);
        let around = surroundings(count, &springs);

        let (mut places, mut vertices, mut colours) = (vec![0; count], Vec::new(), Vec::new());
        for mut group in colour(&around) {
            // Lanes with as many springs each waste no work.
            sort_compactly(&mut group, |&a, &b| {
                around[a as usize].len().cmp(&around[b as usize].len())
            });
            let start = vertices.len();
            for (place, &vertex) in (start as u32..).zip(&group) {
                places[vertex as usize] = place;
            }
            group.resize(group.len().next_multiple_of(LANES), group[group.len() - 1]);
            vertices.extend(group);
            colours.push(start / LANES..vertices.len() / LANES);
        }

        let (mut blocks, mut links) = (Vec::new(), Vec::new());
        for block in vertices.as_chunks::<LANES>().0 {
            let start = links.len();
            let most = block.iter().map(|&vertex| around[vertex as usize].len()).max();
            links.extend((0..most.unwrap_or(0)).map(|rank| {
                let idle = |vertex| (vertex, springs.len() as u32);
                let ends = block.map(|at| *around[at as usize].get(rank).unwrap_or(&idle(at)));
                Link {
                    neighbours: ends.map(|(vertex, _)| places[vertex as usize]),
                    springs: ends.map(|(_, spring)| spring),
                }
            }));
            blocks.push(start..links.len());
        }

        for (vertex, _) in &mut chains {
            places[*vertex as usize] = vertices.len() as u32;
            vertices.push(*vertex);
            *vertex = places[*vertex as usize];
        }

        let place = |vertex: u32| places[vertex as usize];
        let faces = model.mesh.triangles().iter().map(|face| face.map(place)).collect();
        let rope_edges = model.mesh.rope_edges().iter().map(|edge| edge.map(place)).collect();
        let spacing = model.springs.iter().map(|spring| spring.length).fold(0.0, f32::max);
        Self {
            places,
            vertices,
            springs,
            colours,
            blocks,
            links,
            chains,
            faces,
            rope_edges,
            spacing,
        }
    }

    pub(crate) fn is_chained(&self, place: u32) -> bool {
        place as usize >= self.blocks.len() * LANES
    }

    pub(crate) fn place<const N: usize>(&self, vertices: [u32; N]) -> [u32; N] {
        vertices.map(|vertex| self.places[vertex as usize])
    }
}

/// For each vertex, its neighbours and the springs to them.
fn surroundings(count: usize, springs: &[SoftSpring]) -> Vec<Vec<(u32, u32)>> {
    let mut around = vec![Vec::new(); count];
    for (index, spring) in (0..).zip(springs) {
        let [first, second] = spring.vertices;
        around[first as usize].push((second, index));
        around[second as usize].push((first, index));
    }
    around
}

/// The vertices of every part that is one line with two loose ends, each with the spring onward.
fn chains(around: &[Vec<(u32, u32)>]) -> Vec<(u32, Option<u32>)> {
    let mut chains = Vec::new();
    for first in (0..around.len() as u32).filter(|&vertex| around[vertex as usize].len() == 1) {
        let (start, mut previous, mut vertex) = (chains.len(), first, first);
        while let springs = &around[vertex as usize]
            && springs.len() <= 2
            && let Some(&(next, spring)) = springs.iter().find(|(next, _)| *next != previous)
        {
            chains.push((vertex, Some(spring)));
            (previous, vertex) = (vertex, next);
        }
        // A line is walked from both its ends, and kept once.
        if around[vertex as usize].len() == 1 && first < vertex {
            chains.push((vertex, None));
        } else {
            chains.truncate(start);
        }
    }
    chains
}

/// Gives each vertex that has springs the first colour that no neighbour has.
fn colour(around: &[Vec<(u32, u32)>]) -> Vec<Vec<u32>> {
    let mut groups: Vec<Vec<u32>> = Vec::new();
    let mut colours = vec![usize::MAX; around.len()];
    let mut taken = Vec::new();
    for (vertex, springs) in around.iter().enumerate().filter(|(_, springs)| !springs.is_empty()) {
        taken.clear();
        taken.extend(springs.iter().map(|&(neighbour, _)| colours[neighbour as usize]));
        let free = (0..groups.len()).find(|colour| !taken.contains(colour));
        colours[vertex] = free.unwrap_or_else(|| {
            groups.push(Vec::new());
            groups.len() - 1
        });
        groups[colours[vertex]].push(vertex as u32);
    }
    groups
}

//! The order in which a body's vertices are stored and solved.

use std::ops::Range;

use anyphys_core::backend::SoftModel;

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
    /// The blocks of each colour.
    pub(crate) colours: Vec<Range<usize>>,
    /// The links of each block. A lane with fewer springs names the one past the model's last.
    pub(crate) blocks: Vec<Range<usize>>,
    pub(crate) links: Vec<Link>,
    /// The mesh's faces and rope edges, by places.
    pub(crate) faces: Vec<[u32; 3]>,
    pub(crate) rope_edges: Vec<[u32; 2]>,
    /// The longest edge at rest, in metres.
    pub(crate) spacing: f32,
}

impl Layout {
    pub(crate) fn new(model: &SoftModel) -> Self {
        let mut around = vec![Vec::new(); model.masses.len()];
        for (index, spring) in (0..).zip(&model.springs) {
            let [first, second] = spring.vertices;
            around[first as usize].push((second, index));
            around[second as usize].push((first, index));
        }

        let (mut places, mut vertices, mut colours) =
            (vec![0; around.len()], Vec::new(), Vec::new());
        for mut group in colour(&around) {
            // Lanes with as many springs each waste no work.
            group.sort_by_key(|&vertex| around[vertex as usize].len());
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
                let idle = |vertex| (vertex, model.springs.len() as u32);
                let ends = block.map(|at| *around[at as usize].get(rank).unwrap_or(&idle(at)));
                Link {
                    neighbours: ends.map(|(vertex, _)| places[vertex as usize]),
                    springs: ends.map(|(_, spring)| spring),
                }
            }));
            blocks.push(start..links.len());
        }

        let place = |vertex: u32| places[vertex as usize];
        let faces = model.mesh.faces().iter().map(|face| face.map(place)).collect();
        let rope_edges = model.mesh.rope_edges().iter().map(|edge| edge.map(place)).collect();
        let spacing = model.springs.iter().map(|spring| spring.length).fold(0.0, f32::max);
        Self { places, vertices, colours, blocks, links, faces, rope_edges, spacing }
    }

    pub(crate) fn place<const N: usize>(&self, vertices: [u32; N]) -> [u32; N] {
        vertices.map(|vertex| self.places[vertex as usize])
    }
}

/// Gives each vertex the first colour that no neighbour has.
fn colour(around: &[Vec<(u32, u32)>]) -> Vec<Vec<u32>> {
    let mut groups: Vec<Vec<u32>> = Vec::new();
    let mut colours = vec![usize::MAX; around.len()];
    let mut taken = Vec::new();
    for (vertex, springs) in around.iter().enumerate() {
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

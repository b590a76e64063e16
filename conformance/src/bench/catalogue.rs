//! The list of scenes.

use anyphys_twins::Plan;

use super::entrants::{RAY_SAMPLES, SETTLING_STEPS, Side, Work};
use super::health::{Limits, Place};
use super::{environment, moving, plans, ragdolls, rigs, rollback};

/// A benchmark scene.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Scene {
    /// Its stable name. A scene at another size is `name/size`.
    pub name: String,
    /// What it times, in a sentence that leaves out the size.
    pub summary: &'static str,
    /// How many bodies, rays, characters, vehicles or cloth vertices it is about.
    pub size: usize,
    pub(super) plan: fn(usize) -> anyphys::Result<Plan>,
    pub(super) work: Work,
    /// The sides that are not built on our engines.
    pub(super) peers: &'static [Side],
    /// Samples that are taken before any is timed.
    pub(super) warm_up: u32,
    pub(super) samples: u32,
    /// How many samples a side takes in one turn. Short steps take several, as they would find
    /// their world in the cache in a game.
    pub(super) block: usize,
    pub(super) repeats: u32,
    pub(super) limits: Limits,
}

impl Scene {
    fn new(
        (name, size): (&str, usize),
        summary: &'static str,
        plan: fn(usize) -> anyphys::Result<Plan>,
        work: Work,
    ) -> Self {
        let (name, limits) = (name.to_owned(), Limits { drift: 0.05, penetration: 0.05 });
        Self {
            name,
            summary,
            size,
            plan,
            work,
            peers: &[],
            warm_up: 1,
            samples: 1,
            block: 1,
            repeats: 3,
            limits,
        }
    }

    fn timed(self, warm_up: u32, samples: u32, block: usize) -> Self {
        Self { warm_up, samples, block, ..self }
    }

    fn within(self, drift: f32, penetration: f32) -> Self {
        Self { limits: Limits { drift, penetration }, ..self }
    }

    fn beside(self, peers: &'static [Side]) -> Self {
        Self { peers, ..self }
    }

    fn resized(&self, label: usize, size: usize) -> Self {
        Self { name: format!("{}/{label}", self.name), size, ..self.clone() }
    }
}

fn twinned(place: Option<Place>) -> Work {
    Work::Steps { twinned: true, place }
}

/// Every scene: first those with a raw twin, then those without, then the sweeps of size.
pub fn scenes() -> Vec<Scene> {
    // A box that has moved by half its width has lost its support.
    let pyramid = Scene::new(
        ("pyramid", 1240),
        "a step of 15 layers of 2 m boxes, just after they have dropped onto each other",
        plans::pyramid,
        twinned(Some(plans::stacked)),
    );
    let pile = Scene::new(
        ("pile", 10_000),
        "a step of boxes, spheres, capsules and hulls that settle in a pit",
        plans::pile,
        twinned(None),
    );
    let convex_vs_mesh = Scene::new(
        ("convex_vs_mesh", 484),
        "a step of convex bodies that roll on 2,048 triangles",
        plans::convex_vs_mesh,
        twinned(None),
    );
    let ragdolls = Scene::new(
        ("ragdolls", 160),
        "a step of ragdolls of 11 capsules, in heaps of ten",
        ragdolls::ragdolls,
        twinned(None),
    );
    let rigs = Scene::new(
        ("rigs", 50),
        "a step of loaded chains, bridges and cranes; the twin takes substeps until its joints are as tight, up to 16",
        rigs::rigs,
        Work::Rigs,
    );
    let net = Scene::new(
        ("net", 2500),
        "a step of a square net of jointed balls that swings from its upper edge",
        rigs::net,
        twinned(None),
    );
    let chain = Scene::new(
        ("chain", 1000),
        "a step of one swinging chain, against one with a tenth of its links",
        rigs::chain,
        Work::Against(|links| rigs::chain(links / 10)),
    );
    let pile_and_chain = Scene::new(
        ("pile_and_chain", 3000),
        "a step of the pile with a chain that swings 100 kg, against the pile alone",
        rigs::pile_and_chain,
        Work::Against(plans::pile),
    );
    let free_flight = Scene::new(
        ("free_flight", 10_000),
        "a step of bodies that touch nothing",
        plans::free_flight,
        twinned(Some(plans::coasting)),
    );
    let open_world = Scene::new(
        ("open_world", 100_000),
        "a step of 100 awake bodies among fixed and sleeping ones, with a sensor for every 20",
        plans::open_world,
        twinned(Some(plans::resting)),
    );
    let rays = Scene::new(
        ("rays", 100_000),
        "all the rays, one by one, among the 10,000 bodies of the pile",
        |_| plans::pile(10_000),
        Work::Rays,
    );
    let poses = Scene::new(
        ("poses", 10_000),
        "asking for the pose of each body of the pile, after a step",
        plans::pile,
        Work::Poses,
    );
    let load = Scene::new(
        ("load", 10_000),
        "creating bodies in an empty world, and two steps",
        plans::cloud,
        Work::Load,
    );
    let checkpoint = Scene::new(
        ("checkpoint", 1000),
        "restoring a checkpoint of a settling pile, and taking a new one",
        plans::pile,
        Work::Checkpoint,
    );
    let rollback = Scene::new(
        ("rollback", 50_000),
        "restoring, replaying 8 steps of 20 bodies among fixed ones, and saving",
        rollback::level,
        Work::Rollback,
    );
    let characters = Scene::new(
        ("characters", 100),
        "a step of characters that walk over hills and into blocks",
        moving::park,
        Work::Characters,
    );
    let vehicles =
        Scene::new(("vehicles", 50), "a step of cars in a turn", moving::plain, Work::Vehicles);
    let cloth = Scene::new(
        ("cloth", 32 * 32),
        "a step of a 2 m cloth that drapes over a sphere, on the shared solver",
        moving::ball,
        Work::Cloth,
    );

    let floating = Scene::new(
        ("floating", 1000),
        "a step of crates that bob in a river",
        environment::empty,
        Work::Floating,
    );
    let digging = Scene::new(
        ("digging", 1025 * 1025),
        "an edit of 16 by 16 samples of a height field, and a step",
        environment::empty,
        Work::Digging,
    );

    let pile = pile.timed(SETTLING_STEPS, 20, 1).within(0.0, 0.25);
    let open_world = open_world.timed(10, 200, 10);
    let cloth = cloth.timed(20, 60, 5).within(0.2, 0.05);
    let sweep =
        Scene { work: Work::Steps { twinned: false, place: None }, repeats: 1, ..pile.clone() };
    let mut sweeps = vec![open_world.resized(10_000, 10_000)];
    sweeps.extend([1000, 3000, 30_000].map(|size| sweep.resized(size, size)));
    sweeps.extend([64, 128].map(|side| Scene { repeats: 1, ..cloth.resized(side, side * side) }));
    let mut scenes = vec![
        pyramid.timed(90, 30, 1).within(1.0, 0.2).beside(&[Side::Peer]),
        pile.beside(&[Side::Peer]),
        convex_vs_mesh.timed(40, 120, 4).within(0.0, 0.25),
        ragdolls.timed(60, 40, 2).within(0.1, 0.1),
        rigs.timed(60, 40, 2).beside(&[Side::Peer, Side::TightPeer]),
        net.timed(60, 40, 2).within(0.2, 0.05).beside(&[Side::Peer]),
        free_flight.timed(10, 60, 4),
        open_world,
        rays.timed(1, 2 * RAY_SAMPLES as u32, 1),
        poses.timed(1, 12, 1).within(0.0, 0.25),
        load.timed(1, 3, 1),
        checkpoint.timed(2, 20, 1).within(1e-5, 0.25),
        rollback.timed(3, 40, 4),
        chain.timed(30, 60, 4),
        pile_and_chain.timed(SETTLING_STEPS, 20, 1).within(0.01, 0.5),
        characters.timed(30, 120, 1),
        vehicles.timed(60, 120, 1).within(0.25, 0.0),
        cloth,
        floating.timed(10, 60, 4).within(0.3, 0.0),
        digging.timed(1, 8, 1),
    ];
    scenes.extend(sweeps);
    scenes
}

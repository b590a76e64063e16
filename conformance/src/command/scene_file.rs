//! A user's own scene, as `simulate` and `compare` run it.

use std::path::PathBuf;

use anyphys::{BodyId, Capability, Engine, GltfScene, Snapshot, Step, Vec3, World, WorldDesc};
use clap::Args;
use serde::Serialize;

use super::options::Threads;
use super::output::{self, NOTABLE};
use crate::Result;

#[derive(Args)]
pub(super) struct SceneOptions {
    /// A glTF scene (.gltf or .glb), or a snapshot
    pub(super) file: PathBuf,
    /// How many steps to take
    #[arg(long, value_name = "N", default_value_t = 300)]
    pub(super) steps: u32,
    /// The length of a step, such as 0.01 or 1/120
    #[arg(long, value_name = "SECONDS", default_value = "1/60", value_parser = parse_step)]
    pub(super) dt: f32,
    /// Gravity in m/s² [default: 0,-9.81,0, or a snapshot's own]
    #[arg(long, value_name = "X,Y,Z", allow_hyphen_values = true, value_parser = parse_vector)]
    gravity: Option<Vec3>,
    #[command(flatten)]
    threads: Threads,
}

fn parse_step(text: &str) -> Result<f32, &'static str> {
    let (above, below) = text.split_once('/').unwrap_or((text, "1"));
    let quotient = above.trim().parse::<f32>().ok().zip(below.trim().parse::<f32>().ok());
    let dt = quotient.map(|(above, below)| above / below).filter(|dt| *dt > 0.0 && *dt <= 1.0);
    dt.ok_or("it must be above 0 and at most 1 second")
}

fn parse_vector(text: &str) -> Result<Vec3, &'static str> {
    let numbers: Option<Vec<f32>> = text.split(',').map(|part| part.trim().parse().ok()).collect();
    let vector = numbers.and_then(|numbers| <[f32; 3]>::try_from(numbers).ok()).map(Vec3::from);
    vector
        .filter(|vector| vector.abs().cmple(Vec3::splat(1e6)).all())
        .ok_or("it must be three numbers, such as 0,-9.81,0")
}

pub(super) enum SceneFile {
    Gltf(GltfScene, WorldDesc),
    Snapshot(Snapshot),
}

/// How results name a body.
#[derive(Clone, Serialize)]
pub(super) struct Label {
    /// The glTF node's index; none in a snapshot.
    pub(super) node: Option<u32>,
    pub(super) name: Option<String>,
    pub(super) user_data: u64,
    /// Its place among the scene's bodies, which is the same on every engine.
    pub(super) index: usize,
}

impl Label {
    pub(super) fn text(&self) -> String {
        match (&self.name, self.node) {
            (Some(name), _) => name.clone(),
            (None, Some(node)) => format!("node {node}"),
            (None, None) => format!("body {}", self.index),
        }
    }
}

/// A scene on one engine.
pub(super) struct Run {
    pub(super) world: World,
    pub(super) bodies: Vec<(BodyId, Label)>,
    pub(super) warnings: Vec<String>,
    has_dropped_contacts: bool,
}

impl SceneFile {
    pub(super) fn load(options: &SceneOptions) -> Result<Self> {
        let settle = |desc: WorldDesc| {
            let gravity = options.gravity.unwrap_or(desc.gravity);
            desc.gravity(gravity).threads(options.threads.count)
        };
        let ending = options.file.extension().unwrap_or_default().to_ascii_lowercase();
        if ending == "gltf" || ending == "glb" {
            let scene = GltfScene::load(&options.file)?;
            let room = (scene.body_count() as u32).max(WorldDesc::default().max_bodies);
            return Ok(Self::Gltf(scene, settle(WorldDesc::default().max_bodies(room))));
        }
        let snapshot = Snapshot::load(&options.file)?;
        let desc = settle(snapshot.desc().clone());
        Ok(Self::Snapshot(snapshot.with_desc(desc)))
    }

    pub(super) fn capabilities(&self) -> Vec<Capability> {
        match self {
            Self::Gltf(scene, _) => scene.capabilities(),
            Self::Snapshot(snapshot) => snapshot.capabilities(),
        }
    }

    pub(super) fn start(&self, engine: Engine) -> anyphys::Result<Run> {
        let (world, named, warnings): (_, Vec<_>, _) = match self {
            Self::Gltf(scene, desc) => {
                let mut world = World::with_engine(engine, desc.clone())?;
                let import = world.import_gltf(scene)?;
                let named =
                    import.bodies.into_iter().map(|body| (body.body, Some(body.node), body.name));
                (world, named.collect(), import.warnings)
            }
            Self::Snapshot(snapshot) => {
                let world = World::from_snapshot(engine, snapshot)?;
                let named = world.bodies().map(|body| (body.id(), None, None)).collect();
                (world, named, Vec::new())
            }
        };
        let bodies = named.into_iter().enumerate().map(|(index, (id, node, name))| {
            Ok((id, Label { node, name, user_data: world.body(id)?.user_data(), index }))
        });
        Ok(Run {
            bodies: bodies.collect::<anyphys::Result<_>>()?,
            world,
            warnings,
            has_dropped_contacts: false,
        })
    }
}

impl Run {
    /// Adds to the warnings what a step has to say.
    pub(super) fn note(&mut self, step: &Step) {
        let moment = || format!("at {:.2} s (step {})", self.world.time(), self.world.step_count());
        if step.statistics().contacts_dropped
            && !std::mem::replace(&mut self.has_dropped_contacts, true)
        {
            self.warnings.push(format!("{}: the engine ran out of room for contacts", moment()));
        }
        for event in step.events() {
            if let anyphys::Event::LeftWorld(left) = event {
                let place = self.bodies.binary_search_by_key(&left.body, |(id, _)| Some(*id));
                let name =
                    place.map_or("something".to_owned(), |index| self.bodies[index].1.text());
                self.warnings.push(format!("{}: {name} left the world and was disabled", moment()));
            }
        }
    }
}

/// Names the file in an error that does not.
pub(super) fn about(options: &SceneOptions, error: anyphys::Error) -> String {
    match error {
        anyphys::Error::BadData { file: Some(_), .. } => error.to_string(),
        _ => format!("{}: {error}", options.file.display()),
    }
}

pub(super) fn warn(text: &str) {
    anstream::eprintln!(
        "{}: {}",
        output::paint("warning", NOTABLE),
        super::escape::printable(text)
    );
}

//! What a benchmark finds: plain data, and the JSON of `anyphys bench`.

use anyphys::Engine;
use serde::{Deserialize, Serialize};

/// All the rows of one run.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Report {
    /// One row for each scene and engine.
    pub results: Vec<Row>,
}

/// One scene on one engine. Times are in milliseconds for the scene's unit of work, which is one
/// step unless the scene says otherwise.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Row {
    /// The scene's name.
    pub scene: String,
    /// The engine.
    pub engine: Engine,
    /// The threads of each world.
    pub threads: u32,
    /// How many bodies, rays, characters, vehicles or cloth vertices the scene is about.
    pub size: usize,
    /// The median time through anyphys.
    pub median_ms: f64,
    /// The time that 95% of the samples stay within.
    pub p95_ms: f64,
    /// The median time of the raw twin; none where the scene has none.
    pub raw_median_ms: Option<f64>,
    /// The time that 95% of the twin's samples stay within.
    pub raw_p95_ms: Option<f64>,
    /// The median over repeats of anyphys / raw; none without a twin, or when not healthy.
    pub ratio: Option<f64>,
    /// The least and the greatest of the repeats' ratios.
    pub ratio_range: Option<[f64; 2]>,
    /// By how many bytes the process grew for the world and its warm-up; none where the system
    /// does not tell.
    pub memory_bytes: Option<u64>,
    /// The same for the twin.
    pub raw_memory_bytes: Option<u64>,
    /// Whether anyphys and the twin both stayed within the scene's limits, and agreed.
    pub healthy: bool,
    /// What was not healthy, in words.
    pub problems: Vec<String>,
    /// The worst quality through anyphys over the repeats.
    pub quality: Quality,
    /// The same for the twin.
    pub raw_quality: Option<Quality>,
    /// Other ways to do the same work.
    pub alternatives: Vec<Alternative>,
}

/// How right a run's last state is. A measure that a scene has no answer for is none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Quality {
    /// The farthest that anything is from where mechanics puts it, in metres. With joints it is
    /// the widest gap in one, and on cloth the most that a thread's length has changed.
    pub drift: Option<f32>,
    /// The deepest overlap, in metres, among up to 500 of the dynamic bodies and all they touch.
    pub penetration: Option<f32>,
    /// How many things fell out of the scene or are not finite.
    pub lost: usize,
    /// How many bodies the last step moved.
    pub moved: Option<usize>,
    /// Into how many substeps a twin cut each step, where it may take several.
    #[serde(default)]
    pub substeps: Option<u32>,
}

/// Another way to do a row's work, timed in turns with it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Alternative {
    /// What it is, such as `"batch"`.
    pub name: String,
    /// Its median time in milliseconds.
    pub median_ms: f64,
    /// The median over repeats of the row's time / its time; none when either is not healthy.
    pub ratio: Option<f64>,
    /// Its worst quality over the repeats.
    pub quality: Quality,
}

// Times anyphys and an engine's own package in turns.
//
// Each side's module exports `start`, which loads it and returns a maker of worlds. A world has
// `step`, `free`, and `poses`, which returns seven numbers for each box.

import { BOXES, HALF_BOX } from "./scene.js";
import { median } from "./statistics.js";

/** Steps before any is timed, in which the browser also optimises the code. */
const WARM_UP = 60;
const SAMPLES = 60;
/** How often a sample reads the poses, since one reading is near the clock's resolution. */
const READINGS = 10;

function time(work, count) {
  const start = performance.now();
  for (let turn = 0; turn < count; turn++) work();
  return (performance.now() - start) / count;
}

/** The farthest that a box is from its start, where mechanics leaves it. */
function drift(poses) {
  return Math.max(...BOXES.map((start, index) => Math.hypot(...start.map((at, axis) => poses[7 * index + axis] - at))));
}

const pause = () => new Promise((resume) => setTimeout(resume));

async function race(makers) {
  const sides = makers.map((make) => ({ world: make(), steps: [], readings: [] }));
  for (let sample = -WARM_UP; sample < SAMPLES; sample++) {
    for (const side of sample % 2 ? sides : sides.toReversed()) {
      const times = [time(side.world.step, 1), time(side.world.poses, READINGS)];
      if (sample >= 0) [side.steps[sample], side.readings[sample]] = times;
    }
    await pause();
  }
  for (const side of sides) {
    side.drift = drift(side.world.poses());
    side.world.free();
  }
  return sides;
}

export async function measure(engine, repeats) {
  const makers = [await (await import("./anyphys.js")).start(engine), await (await import(`./${engine}.js`)).start()];
  const races = [];
  for (let repeat = 0; repeat < repeats; repeat++) races.push(await race(makers));

  const middle = (side, what) => median(races.flatMap((sides) => sides[side][what]));
  const worstDrift = (side) => Math.max(...races.map((sides) => sides[side].drift));
  const healthy = worstDrift(0) < HALF_BOX && worstDrift(1) < HALF_BOX;
  const paired = ([ours, theirs], what) => median(ours[what].map((time, sample) => time / theirs[what][sample]));
  const ratio = (what) => (healthy ? median(races.map((sides) => paired(sides, what))) : null);
  return {
    engine,
    step_ms: middle(0, "steps"),
    peer_step_ms: middle(1, "steps"),
    step_ratio: ratio("steps"),
    poses_ms: middle(0, "readings"),
    peer_poses_ms: middle(1, "readings"),
    poses_ratio: ratio("readings"),
    drift: worstDrift(0),
    peer_drift: worstDrift(1),
    healthy,
  };
}

// What the sandbox says that it shows.

import assert from "node:assert/strict";
import { test } from "node:test";

import { choose, drawn, near, onPage, open, page, step, visit, worlds } from "./support.js";

await visit("index.html?paused=on");

/** The largest figure that each pane's status has within `steps`. */
function worst(steps) {
  return page.evaluate((steps) => {
    const { app } = window;
    const most = app.sandbox.runs.map(() => 0);
    for (let done = 0; done < steps; done += 5) {
      app.step(5);
      app.sandbox.runs.forEach(({ world, luggage }, pane) => {
        most[pane] = Math.max(most[pane], Number(/\d+/.exec(luggage.script.status(world))[0]));
      });
    }
    return most;
  }, steps);
}

for (const [scene, allowed] of [["heavy-chain", 5], ["tiles", 0], ["hail", 0]]) {
  test(`${scene} comes out right, and on a raw engine does not`, async () => {
    await open(scene);
    const right = await worst(240);
    await choose("corrections", false);
    assert.equal((await worlds())[0].time, 0);
    const raw = await worst(240);
    await choose("corrections", true);
    assert.ok(right.length === 3 && right.every((figure) => figure <= allowed), `with anyphys: ${right}`);
    assert.ok(raw.some((figure) => figure > 10 * allowed), `raw: ${raw}`);
  });
}

test("after a minute the top still stands, in its place", async () => {
  await open("top");
  await step(3600);
  const tops = await page.evaluate(() => window.app.sandbox.runs.map(({ world }) => world.bodies()[1].worldCenterOfMass()));
  for (const [x, y, z] of tops) assert.ok(y > 0.35 && Math.hypot(x, z) < 0.5, `it is at ${[x, y, z]}`);
});

test("the paddle turns on and on", async () => {
  await open("planar");
  const slowest = await page.evaluate(() => {
    const spins = () => window.app.sandbox.runs.map(({ world }) => world.body(world.joints()[0].desc().second).angularVelocity()[2]);
    // The mean of each second, since a box that lands on it slows it for a few steps.
    return Array.from({ length: 30 }, () => {
      const samples = Array.from({ length: 20 }, () => (window.app.step(3), spins()));
      return Math.max(...samples[0].map((_, pane) => samples.reduce((sum, sample) => sum + sample[pane], 0) / samples.length));
    });
  });
  assert.ok(slowest.every((spin) => spin < -1), slowest.join());
});

async function replayed() {
  await page.waitForFunction(() => window.app.sandbox.convergence.curves.flatMap(({ impulses }) => impulses).length === 30);
  return page.evaluate(() => window.app.sandbox.convergence.curves);
}

test("a contact that is picked in a pause is plotted at once, and gains by iterations and by a warm start", async () => {
  await open("towers");
  await page.getByLabel("Contacts").check();
  await step(60);
  await drawn();
  // Under the four boxes of 10 kg and the block of 500 kg.
  await page.mouse.click(...(await onPage([2.35, 0, 0.25])));
  await drawn();
  const before = await worlds();
  assert.ok(before.every(({ joints }) => joints === 0));
  for (const text of await page.locator("#impulse-plot .legend b").allInnerTexts()) assert.match(text, /^\d.* N·s$/);

  const curves = await replayed();
  assert.deepEqual(curves.map(({ engine, isWarm }) => `${engine} ${isWarm}`), ["jolt true", "jolt false", "physx false", "rapier true", "rapier false"]);
  const [warm, cold] = curves.map(({ impulses }) => impulses);
  assert.ok(cold.at(-1) > 2 * cold[0] && warm.every((impulse, index) => impulse > cold[index]), JSON.stringify(curves));
  assert.deepEqual(await worlds(), before);
  assert.match(await page.locator("#convergence-plot canvas").getAttribute("aria-label"), /^Jolt, warm: \d/);
});

test("under a lone box, the replays converge on its weight on every engine", async () => {
  await open("friction");
  await step(10);
  await drawn();
  const { point, mass } = await page.evaluate(() => {
    const [{ world }] = window.app.sandbox.runs;
    const box = world.bodies()[5];
    return { point: world.contactsOf(box.id())[0].points[0].position, mass: box.mass() };
  });
  await page.mouse.click(...(await onPage(point)));
  await drawn();
  // It rests on a ramp of 25°.
  const pressing = (mass * 9.81 * Math.cos((25 * Math.PI) / 180)) / 60;
  for (const { engine, impulses } of await replayed()) near(impulses.at(-1), pressing, 0.02 * pressing, `the last impulse on ${engine}`);
});

test("the tour takes about 90 seconds, speaks if asked, and carries a world to another engine", async () => {
  await page.evaluate(() => {
    window.spoken = [];
    speechSynthesis.speak = ({ text }) => window.spoken.push(text);
  });
  await page.getByRole("button", { name: "Take the tour" }).click();
  assert.deepEqual(await page.evaluate(() => window.spoken), []);
  await page.getByLabel("Speak").check();
  const { seconds, stops, spoken } = await page.evaluate(() => {
    const { tour, sandbox } = window.app;
    const stops = new Map();
    let seconds = 0;
    for (; tour.isOn; seconds++) {
      const caption = document.querySelector("#tour p").textContent;
      if (!stops.has(caption)) stops.set(caption, { ...sandbox.settings, caption, time: sandbox.runs[0].world.time(), watched: sandbox.watched });
      sandbox.step();
      tour.advance(1);
    }
    return { seconds, stops: [...stops.values()], spoken: window.spoken };
  });
  near(seconds, 85, 15, "its length");
  assert.deepEqual(spoken, stops.map(({ caption }) => caption));
  assert.ok(stops.some(({ watched }) => watched) && stops.some(({ warmStart }) => !warmStart));
  assert.ok(stops.at(-1).engine === "rapier" && stops.at(-1).time > stops.at(-2).time);
  assert.ok(await page.locator("#tour").isHidden());
});

import assert from "node:assert/strict";
import { test } from "node:test";

import { page, visit } from "./support.js";

await visit("suite.html");

async function start(id, filter) {
  const section = page.locator(id);
  await section.getByRole("searchbox").fill(filter);
  await section.getByRole("button", { name: "Run" }).click();
  return section;
}

test("a run can be stopped", async () => {
  const section = await start("#conformance", "");
  await section.getByRole("button", { name: "Stop" }).click();
  await section.getByRole("status").getByText("Stopped").waitFor();
  assert.ok(await page.getByRole("alert").isHidden());
});

test("scenarios are played on each engine, each in its own column", async () => {
  const section = await start("#conformance", "joint/mimic_rolls_back");
  await section.getByRole("status").getByText("Done").waitFor();
  await section.locator(".area button").first().click();
  assert.deepEqual(await section.locator("thead th").allInnerTexts(), ["Scenario", "Jolt", "Rapier", "PhysX"]);
  assert.deepEqual(await section.locator(".area + tr").first().locator("td").allInnerTexts(), ["✓ pass", "✓ pass", "– unsupported"]);
});

test("a benchmark is timed on each engine", async () => {
  const section = await start("#benchmarks", "vehicles");
  await section.getByRole("status").getByText("Done").waitFor();
  const times = await section.locator("td b").allInnerTexts();
  assert.equal(times.length, 3, await section.innerText());
  assert.ok(times.every((time) => parseFloat(time) > 0), times.join());
});

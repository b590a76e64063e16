import assert from "node:assert/strict";
import { test } from "node:test";

import { errors, page, visit } from "./support.js";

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
  assert.deepEqual(await section.locator("thead th").allInnerTexts(), ["Scenario", "Jolt", "PhysX", "Rapier"]);
  assert.deepEqual(await section.locator(".area + tr").first().locator("td").allInnerTexts(), ["✓ pass", "– unsupported", "✓ pass"]);
  assert.match(await section.locator(".why").first().innerText(), /^PhysX: it lacks \w+\. \w/);
});

test("the filter takes names as they are shown, the count goes up, and a known gap gives its cause", async () => {
  const section = page.locator("#conformance");
  for (const typed of ["free fall", "Joint", " BODY/free_fall "]) {
    await section.getByRole("searchbox").fill(typed);
    assert.match(await section.getByRole("status").innerText(), /^[1-9]/);
  }
  await section.getByRole("status").evaluate((status) => {
    window.said = [];
    new MutationObserver((changes) => window.said.push(...changes.map(({ addedNodes }) => addedNodes[0].data))).observe(status, { childList: true });
  });
  await start("#conformance", "hammock");
  await section.getByRole("status").getByText("Done").waitFor();
  const counts = (await page.evaluate(() => window.said)).flatMap((text) => /^Running (\d+)/.exec(text)?.[1] ?? []);
  assert.deepEqual(counts.slice(0, 2), ["1", "2"]);
  assert.match(await section.locator(".why").first().textContent(), /^Jolt: its vertical speed: Soft bodies are solved/);
});

test("every default benchmark gets a time on each engine", async () => {
  const section = await start("#benchmarks", "");
  await section.getByRole("status").getByText("Done").waitFor({ timeout: 900_000 });
  const times = await section.locator("td b").allInnerTexts();
  assert.equal(times.length, 3 * (await section.locator("tbody th").count()), await section.innerText());
  assert.ok(times.length > 30 && times.every((time) => parseFloat(time) > 0), times.join());
});

test("a download that fails is named as the cause, on both pages", async () => {
  for (const fail of [(route) => route.abort(), (route) => route.fulfill({ status: 404 })]) {
    await page.context().route("**/*.wasm", fail);
    for (const address of ["suite.html", "index.html"]) {
      await visit(address);
      await page.getByRole("alert").getByText("could not be downloaded").waitFor();
      assert.doesNotMatch(await page.locator("main").innerText(), /SIMD|Loading/);
    }
    await page.context().unroute("**/*.wasm");
  }
  assert.deepEqual(errors.splice(0).filter((error) => !error.includes("Failed to load resource")), []);
});

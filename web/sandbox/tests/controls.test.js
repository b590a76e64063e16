// Keys, clicks and the browser's own buttons do what a visitor expects.

import assert from "node:assert/strict";
import { test } from "node:test";

import { drawn, onPage, open, page, step, visit, worlds } from "./support.js";

await visit("index.html?paused=on");

const holds = () => page.evaluate(() => window.app.sandbox.runs.filter(({ hold }) => hold).length);

test("G takes a cloth, and holding the key does not drop it", async () => {
  await open("cloth");
  await step(5);
  for (let repeat = 0; repeat < 4; repeat++) await page.keyboard.down("g");
  await page.keyboard.up("g");
  assert.equal(await holds(), 3);
  await page.keyboard.press("g");
  assert.equal(await holds(), 0);
});

test("a box can be dragged by one of its contact points", async () => {
  await open("towers");
  await page.getByLabel("Contacts").check();
  await step(20);
  await drawn();
  const [x, y] = await onPage([2.2, 1.05, 0.25]);
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x + 20, y);
  assert.equal(await holds(), 3);
  await page.mouse.up();
  assert.equal(await page.evaluate(() => window.app.sandbox.watched), null);
  await page.getByLabel("Contacts").uncheck();
});

test("a control that was clicked leaves Space and the arrows to the scene", async () => {
  const clicks = [
    () => page.getByText("Contacts").click(),
    () => page.getByLabel("Warm starting").click(),
    () => page.getByRole("radio", { name: "0.25×" }).click(),
    async () => {
      await page.getByLabel("Substeps").click();
      await page.keyboard.press("Escape");
    },
  ];
  for (const click of clicks) {
    await open("character");
    await step(30);
    await click();
    await step(2);
    const address = page.url();
    for (const key of ["Space", "ArrowDown"]) await page.keyboard.down(key);
    await step(15);
    for (const key of ["Space", "ArrowDown"]) await page.keyboard.up(key);
    const [, y, z] = (await worlds())[0].places.at(-1);
    assert.ok(y > 0.5 && z > 0.1, `after ${click}, it is at ${y} and ${z}`);
    assert.equal(page.url(), address);
  }
});

test("Reset brings the view back, and Back the scene before", async () => {
  await open("gears");
  const target = () => page.evaluate(() => window.app.stage.controls.target.toArray());
  const before = await target();
  await page.evaluate(() => window.app.stage.controls.target.addScalar(50));
  await page.keyboard.press("r");
  assert.deepEqual(await target(), before);
  await open("bowl");
  await page.goBack();
  await page.getByRole("radio", { name: "Gears", checked: true }).waitFor();
  assert.match(await page.title(), /^Gears/);
});

test("a phone shows Pause and Reset, a hint of more scenes, and no keys", async () => {
  await page.setViewportSize({ width: 390, height: 664 });
  await visit("index.html?paused=on");
  for (const scene of await page.locator("#scene input").evaluateAll((inputs) => inputs.map(({ value }) => value))) {
    await page.evaluate((scene) => document.querySelector(`#scene [value=${scene}]`).click(), scene);
    const { y, height } = await page.locator("#reset").boundingBox();
    assert.ok(y + height < 664 / 2, `in ${scene}, Reset is at ${y}`);
    assert.doesNotMatch(await page.locator("main").innerText(), /W A S D|Space|arrows|\bkeys\b|mouse|[Cc]lick/);
  }
  assert.match(await page.evaluate(() => getComputedStyle(document.querySelector("#scene"), "::after").content), /›/);
});

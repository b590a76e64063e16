// The package against a native build with `enhanced-determinism`, which `cargo xtask test web` has run.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { TARGET } from "./support/paths.js";

const FOLDER = join(TARGET, "same-bits");
const lines = readFileSync(join(FOLDER, "hashes.txt"), "utf8").trim().split("\n");
const nativeHashes = Object.fromEntries(lines.map((line) => line.split(" ")));

for (const engine of ["jolt", "rapier"]) {
  for (const entry of [engine, "all"]) {
    test(`the entry ${entry} has a native server's bits on ${engine}, in each of 1,000 steps`, async () => {
      const { Replay, init } = await import(`../pkg/${entry}/index.js`);
      await init();
      const replay = Replay.fromBytes(null, readFileSync(join(FOLDER, `${engine}.recording`)));
      assert.ok(replay.isExact());
      let steps = 0;
      for (let step; (step = replay.step()); steps += 1) {
        assert.ok(step.sameBits, `step ${steps + 1} differs, most in ${JSON.stringify(step.furthest?.distance)} m`);
      }
      assert.equal(steps, 1000);
      assert.equal(replay.world().stateHash(), BigInt(`0x${nativeHashes[engine]}`));
      replay.free();
    });
  }
}

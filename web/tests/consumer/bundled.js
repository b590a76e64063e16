// For esbuild, which copies the wasm file only if it is imported.

import * as physics from "anyphys/jolt";
import address from "anyphys/jolt/module.wasm";

import { dropOnEach } from "./drop.js";

globalThis.drop = async () => {
  await physics.init(new URL(address, import.meta.url));
  return dropOnEach(physics);
};

// Checks the size and the imports of the entries named on the command line.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";

for (const entry of process.argv.slice(2)) {
  const bytes = readFileSync(new URL(`../../pkg/${entry}/module_bg.wasm`, import.meta.url));
  const megabytes = gzipSync(bytes, { level: 9 }).length / 1e6;
  const limit = entry === "all" ? 3.5 : 1.5;
  console.log(`${entry}: ${(bytes.length / 1e6).toFixed(2)} MB, ${megabytes.toFixed(2)} MB gzipped`);
  assert.ok(megabytes <= limit, `${entry} is over its limit of ${limit} MB gzipped`);

  // A C function that nothing defines becomes an import from "env" or WASI without any warning.
  const foreign = WebAssembly.Module.imports(new WebAssembly.Module(bytes))
    .filter(({ module }) => !module.startsWith("./"))
    .map(({ module, name }) => `${module}.${name}`);
  assert.deepEqual(foreign, [], `${entry} imports more than its own JavaScript`);
}

// Checks the size and the imports of the entries named on the command line.

import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";

const problems = [];
for (const entry of process.argv.slice(2)) {
  const bytes = readFileSync(new URL(`../../pkg/${entry}/module_bg.wasm`, import.meta.url));
  const megabytes = gzipSync(bytes, { level: 9 }).length / 1e6;
  const limit = entry === "all" ? 3.5 : 1.5;
  console.log(`${entry}: ${(bytes.length / 1e6).toFixed(2)} MB, ${megabytes.toFixed(2)} MB gzipped`);
  if (megabytes > limit) problems.push(`${entry} is over its limit of ${limit} MB gzipped`);

  // A C function that nothing defines becomes an import from "env" or WASI without any warning.
  const foreign = WebAssembly.Module.imports(new WebAssembly.Module(bytes))
    .filter(({ module }) => !module.startsWith("./"))
    .map(({ module, name }) => `${module}.${name}`);
  if (foreign.length > 0) problems.push(`${entry} imports ${foreign.join(", ")}`);
}

for (const problem of problems) console.error(`error: ${problem}`);
process.exitCode = problems.length > 0 ? 1 : 0;

// Checks the size and the imports of the entries named on the command line.

import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";

/** In MB, gzipped. */
const TARGETS = { jolt: 1.5, physx: 1.5, rapier: 1.5, all: 3.5, "jolt-lean": 1.0, "physx-lean": 1.4, "rapier-lean": 1.2 };

// Known misses, each with the size that it may not pass. As in the gap ledgers, an entry that is no
// longer needed fails too. The engine alone is over half of the target, and the facade is the rest.
const KNOWN_MISSES = { physx: 1.9, rapier: 1.75, "rapier-lean": 1.3 };

function sizeProblem(entry, megabytes) {
  const [target, bound] = [TARGETS[entry], KNOWN_MISSES[entry]];
  if (megabytes <= target) return bound && `${entry} meets its target: delete its known miss`;
  if (megabytes > (bound ?? target)) return `${entry} is over ${bound ?? target} MB gzipped`;
  console.log(`  MISSES its target of ${target} MB; a known miss, allowed up to ${bound} MB`);
  return undefined;
}

const problems = [];
for (const entry of process.argv.slice(2)) {
  const bytes = readFileSync(new URL(`../../pkg/${entry}/module_bg.wasm`, import.meta.url));
  const megabytes = gzipSync(bytes, { level: 9 }).length / 1e6;
  console.log(`${entry}: ${(bytes.length / 1e6).toFixed(2)} MB, ${megabytes.toFixed(2)} MB gzipped`);
  const problem = sizeProblem(entry, megabytes);
  if (problem) problems.push(problem);

  // A C function that nothing defines becomes an import from "env" or WASI without any warning.
  const foreign = WebAssembly.Module.imports(new WebAssembly.Module(bytes))
    .filter(({ module }) => !module.startsWith("./"))
    .map(({ module, name }) => `${module}.${name}`);
  if (foreign.length > 0) problems.push(`${entry} imports ${foreign.join(", ")}`);
}

for (const problem of problems) console.error(`error: ${problem}`);
process.exitCode = problems.length > 0 ? 1 : 0;

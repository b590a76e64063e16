import { messageOf, report } from "../page/dom.ts";
import { bindBenchmarks } from "./benchmarks.ts";
import { bindConformance } from "./conformance.ts";
import { Host } from "./host.ts";

try {
  const host = new Host();
  const catalogue = await host.ask(null, "list");
  bindConformance(host, catalogue);
  bindBenchmarks(host, catalogue);
} catch (error) {
  report(`This page needs WebAssembly with SIMD, and could not start: ${messageOf(error)}`);
}

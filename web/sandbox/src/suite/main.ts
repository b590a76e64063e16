import { report, whyNotStarted } from "../page/dom.ts";
import { bindBenchmarks } from "./benchmarks.ts";
import { bindConformance } from "./conformance.ts";
import { Host } from "./host.ts";

try {
  const host = new Host();
  const catalogue = await host.ask(null, "list");
  bindConformance(host, catalogue);
  bindBenchmarks(host, catalogue);
} catch (error) {
  report(whyNotStarted(error, "WebAssembly with SIMD"));
  for (const button of document.querySelectorAll("form button")) button.textContent = "Run";
}

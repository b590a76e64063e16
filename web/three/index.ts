// `anyphys/three`: shapes from three.js objects, and those objects kept where their bodies are.
//
// It imports no entry of the package, so it serves each of them and adds no wasm.

export { DebugLines } from "./lines.js";
export { poseOf } from "./poses.js";
export { convexDecompositionOf, convexHullOf, triangleMeshOf, trianglesOf } from "./shapes.js";
export { Sync } from "./sync.js";

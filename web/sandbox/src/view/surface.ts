// The one material of everything solid. Its lines are drawn by the shader, so they stay a pixel wide.

import { Color, DoubleSide, MeshLambertMaterial } from "three";

/** The first number of the attribute `look`. The second is 1 for what sleeps. */
export const PATTERNS = { plain: 0, edges: 1, quarters: 2, grid: 3 } as const;

const DECLARATIONS = "varying vec2 vLook; varying vec2 vPlace; varying vec2 vGround; varying float vLevel;\n";

const VERTEX = `
  vLook = look;
  vPlace = uv;
  vec4 placed = vec4(position, 1.0);
  vec3 facing = normal;
  #ifdef USE_INSTANCING
    placed = instanceMatrix * placed;
    facing = mat3(instanceMatrix) * facing;
  #endif
  vGround = placed.xz;
  vLevel = step(0.9999, normalize(facing).y);
`;

const FRAGMENT = `
  vec2 toEdge = min(vPlace, 1.0 - vPlace) / max(fwidth(vPlace), 1e-6);
  vec2 cell = max(fwidth(vGround), 1e-6);
  vec2 toGrid = abs(fract(vGround - 0.5) - 0.5) / cell;
  if (vLook.y > 0.5) {
    float hatch = step(0.7, fract((gl_FragCoord.x + gl_FragCoord.y) / 7.0));
    diffuseColor.rgb = mix(diffuseColor.rgb, vec3(0.55, 0.57, 0.62), 0.62) * (1.0 - 0.3 * hatch);
  }
  if (vLook.x > 2.5) {
    float line = 1.0 - min(min(toGrid.x, toGrid.y), 1.0);
    diffuseColor.rgb *= 1.0 - 0.2 * vLevel * line * (1.0 - smoothstep(0.05, 0.4, max(cell.x, cell.y)));
  } else if (vLook.x > 1.5) {
    diffuseColor.rgb *= 1.0 - 0.45 * step(0.5, fract(2.0 * vPlace.x));
  } else if (vLook.x > 0.5) {
    diffuseColor.rgb *= 0.5 + 0.5 * smoothstep(0.3, 1.2, min(toEdge.x, toEdge.y));
  }
`;

function createSurface(): MeshLambertMaterial {
  const material = new MeshLambertMaterial();
  material.onBeforeCompile = (shader) => {
    const vertex = shader.vertexShader.replace("#include <begin_vertex>", `$&${VERTEX}`);
    shader.vertexShader = `attribute vec2 look; ${DECLARATIONS}${vertex}`;
    shader.fragmentShader = DECLARATIONS + shader.fragmentShader.replace("#include <color_fragment>", `$&${FRAGMENT}`);
  };
  return material;
}

export const SOLID = createSurface();
/** For sensors, and for bodies whose contacts are shown. */
export const GLASS = Object.assign(createSurface(), { transparent: true, opacity: 0.36, depthWrite: false });

export function createSoftSurface(color: string): MeshLambertMaterial {
  const material = Object.assign(createSurface(), { side: DoubleSide });
  material.color.set(color).lerp(new Color("white"), 0.12);
  return material;
}

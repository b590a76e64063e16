import { Shape, VehicleDesc } from "anyphys";

import { type Scene, X, Z, addBlock, addBody, addGround, turn } from "./scene.ts";

export const car: Scene = {
  name: "car",
  title: "Car",
  watch: [
    "Drive ahead. One throttle, wheel and handbrake work all three cars.",
    "Ahead are bumps, a jump and a wall of crates. Compare speed and gear, and how each car lands.",
  ],
  needs: ["wheeled_vehicles", "cylinders", "cones"],
  camera: { target: [0, 1.2, 2], radius: 5.2, heading: Math.PI - 0.35, elevation: 0.3 },
  content(world) {
    addGround(world);
    const bump = Shape.cylinder(2.5, 0.3);
    for (const z of [8, 10, 12]) addBody(world, bump, [0, -0.22, z], { kind: "fixed", rotation: turn(Z, Math.PI / 2) });
    addBlock(world, [2.5, 0.2, 4], [0, 0.5, 28], turn(X, -0.18));
    const crate = Shape.cuboid([0.4, 0.4, 0.4]);
    for (let index = 0; index < 24; index++) {
      addBody(world, crate, [((index % 6) - 2.5) * 0.85, 0.4 + 0.8 * Math.floor(index / 6), 50], { mass: 15 });
    }
    const cone = Shape.cone(0.35, 0.25);
    for (let z = 4; z <= 22; z += 3) {
      for (const x of [-3.2, 3.2]) addBody(world, cone, [x, 0.35, z], { mass: 3 });
    }
    const vehicle = world.createVehicle({ ...VehicleDesc.car(), position: [0, 0.4, 0] });
    const chassis = world.vehicle(vehicle).chassis();
    const roof = (world.body(chassis).bounds()?.max[1] ?? 1.4) - 0.4;
    // A cabin, which shows where the front is.
    world.createCollider(chassis, { shape: Shape.cuboid([0.75, 0.22, 0.9]), position: [0, roof + 0.22, -0.35], density: 1 });
    return undefined;
  },
};

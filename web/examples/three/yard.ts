// A yard with a ramp, a wall of 500 crates, a walker and a car.

import { type FixedTimestep, Shape, VehicleDesc, type World } from "anyphys/jolt";
import { Sync, convexHullOf, poseOf, triangleMeshOf } from "anyphys/three";
import * as THREE from "three";

function mesh(geometry: THREE.BufferGeometry, color: number): THREE.Mesh {
  return new THREE.Mesh(geometry, new THREE.MeshLambertMaterial({ color }));
}

export class Yard {
  readonly scene = new THREE.Scene();
  readonly sync: Sync<World>;
  readonly walker = mesh(new THREE.CapsuleGeometry(0.3, 1.2).translate(0, 0.9, 0), 0x2f8f55);
  readonly car = mesh(new THREE.BoxGeometry(1.8, 0.6, 4.2).translate(0, 0.65, 0), 0x2b55c4);
  readonly crates = new THREE.InstancedMesh(new THREE.BoxGeometry(0.5, 0.5, 0.5), new THREE.MeshLambertMaterial(), 500);
  readonly character;
  readonly vehicle;

  constructor(world: World, clock: FixedTimestep) {
    const sun = new THREE.DirectionalLight(0xffffff, 2);
    sun.position.set(-2, 5, 3);
    this.scene.background = new THREE.Color(0xbcd6f0);
    this.scene.add(sun, new THREE.HemisphereLight(0xffffff, 0x555555), this.walker, this.car, this.crates);
    this.sync = new Sync(world, clock);
    this.addLevel(world);
    this.addCrates(world);

    this.character = world.character(world.createCharacter({ position: this.walker.position }));
    this.sync.character(this.walker, this.character.id());

    this.car.position.set(4, 0, 0);
    this.car.rotateY(Math.PI);
    this.vehicle = world.vehicle(world.createVehicle({ ...VehicleDesc.car(), ...poseOf(this.car) }));
    const tyre = ({ radius }: { radius: number }): THREE.Mesh =>
      mesh(new THREE.CylinderGeometry(radius, radius, 0.3).rotateZ(Math.PI / 2), 0x222222);
    const wheels = this.vehicle.wheels().map(tyre);
    this.scene.add(...wheels);
    this.sync.vehicle(this.car, this.vehicle.id(), wheels);
  }

  private addLevel(world: World): void {
    const ramp = mesh(new THREE.BoxGeometry(), 0x8b8f98);
    ramp.scale.set(4, 0.4, 8);
    ramp.position.set(-6, 0.6, -6);
    ramp.rotateX(0.2);
    const level = new THREE.Group().add(mesh(new THREE.PlaneGeometry(400, 400).rotateX(-Math.PI / 2), 0xa9ada0), ramp);
    this.scene.add(level);
    world.createBody({ kind: "fixed", ...poseOf(level), colliders: [{ shape: triangleMeshOf(Shape, level) }] });
  }

  private addCrates(world: World): void {
    const { crates } = this;
    const colliders = [{ shape: convexHullOf(Shape, crates.geometry), density: 40 }];
    const descs = Array.from({ length: crates.count }, (_, index) => {
      crates.setColorAt(index, new THREE.Color().setHSL(0.08, 0.55, 0.25 + 0.03 * (index % 7)));
      const cell = new THREE.Vector3((index % 25) - 8, Math.floor(index / 125) + 0.5, -24 - (Math.floor(index / 25) % 5));
      return { position: cell.multiply({ x: 0.56, y: 0.5, z: 0.56 }), colliders };
    });
    this.sync.instances(crates, world.createBodies(descs));
  }
}

// Characters, vehicles and soft bodies.

#include "suite.h"

void test_characters(AnyphysWorld world) {
    AnyphysBodyId floor = add_floor(world);
    AnyphysBodyId wall = add(world, ANYPHYS_BODY_KIND_FIXED, V(2.5f, 2, 0), cuboid(0.5f, 2, 5));
    AnyphysCharacterDesc desc = anyphys_character_desc_default();
    AnyphysCharacterId character;
    OK(anyphys_world_create_character(world, &desc, &character));
    OK(anyphys_character_set_desired_velocity(world, character, V(3, 0, 0)));

    AnyphysVec3 position;
    run(world, 20);
    OK(anyphys_character_get_position(world, character, &position));
    NEAR(position.x, 1, 0.06);
    run(world, 25);
    OK(anyphys_character_get_position(world, character, &position));
    NEAR(position.x, 2 - desc.radius, 0.03);

    AnyphysGround ground;
    AnyphysCharacterHit hit;
    bool found;
    size_t count;
    OK(anyphys_character_get_ground(world, character, &ground, &found));
    EXPECT(found && ground.target.body.bits == floor.bits);
    OK(anyphys_character_get_hits(world, character, &hit, 1, 0, &count));
    EXPECT(count == 1 && hit.target.body.bits == wall.bits);

    OK(anyphys_character_jump(world, character, 5));
    run(world, 5);
    OK(anyphys_character_get_ground(world, character, &ground, &found));
    EXPECT(!found);
    OK(anyphys_world_remove_character(world, character));
}

void test_vehicles(AnyphysWorld world) {
    add_floor(world);
    AnyphysVehicleDesc desc = anyphys_vehicle_desc_default();
    AnyphysWheelDesc changed[4];
    memcpy(changed, desc.wheels, sizeof changed);
    changed[3].brake_torque = 123;
    desc.wheels = changed;
    desc.driven_axles = ANYPHYS_DRIVEN_AXLES_FRONT;
    AnyphysVehicleId car;
    OK(anyphys_world_create_vehicle(world, &desc, &car));
    run(world, 30);

    AnyphysWheel wheels[4];
    size_t count;
    float load = 0, speed;
    OK(anyphys_vehicle_get_wheels(world, car, wheels, 4, 0, &count));
    for (size_t i = 0; i < count; i++) {
        EXPECT(wheels[i].has_contact);
        load += wheels[i].contact.load;
    }
    NEAR(load, 1200 * GRAVITY, 0.03 * 1200 * GRAVITY);

    // It gains no more speed than its grip allows, and its free wheels roll.
    OK(anyphys_vehicle_set_input(world, car, (AnyphysVehicleInput){.throttle = 1}));
    run(world, 60);
    OK(anyphys_vehicle_get_speed(world, car, &speed));
    EXPECT(speed > 1 && speed < GRAVITY);
    OK(anyphys_vehicle_get_wheel(world, car, 3, wheels));
    NEAR(wheels[0].spin * wheels[0].radius, speed, 0.1 * speed);

    OK(anyphys_vehicle_get_desc(world, car, &desc));
    EXPECT(desc.chassis.bits != 0 && desc.new_chassis == NULL && desc.has_state);
    EXPECT(desc.wheels[3].brake_torque == 123 && desc.differential_count == 1);
    AnyphysVehicleId same;
    OK(anyphys_world_get_vehicle_of(world, desc.chassis, &same));
    AnyphysVehicleSolver solver;
    OK(anyphys_vehicle_get_solver(world, car, &solver));
    EXPECT(same.bits == car.bits && solver != ANYPHYS_VEHICLE_SOLVER_AUTOMATIC);
    OK(anyphys_world_remove_vehicle(world, car));
    bool has_car, has_chassis;
    OK(anyphys_world_contains(world, car.bits, &has_car));
    OK(anyphys_world_contains(world, desc.chassis.bits, &has_chassis));
    EXPECT(!has_car && has_chassis);
    OK(anyphys_world_create_vehicle(world, &desc, &car));
    EXPECT(body_count(world) == 2);

    desc = anyphys_vehicle_desc_tank();
    desc.position.x = 20;
    EXPECT(desc.wheel_count == 10 && desc.new_chassis->mass == 4000);
    desc.solver = ANYPHYS_VEHICLE_SOLVER_ENGINE;
    if (supports(world, ANYPHYS_CAPABILITY_ENGINE_VEHICLES)) {
        OK(anyphys_world_create_vehicle(world, &desc, &car));
    } else {
        REFUSED(anyphys_world_create_vehicle(world, &desc, &car), UNSUPPORTED, "engine_vehicles");
    }
}

void test_soft_bodies(AnyphysWorld world) {
    AnyphysSoftBodyDesc desc = anyphys_soft_body_desc_default();
    AnyphysSoftAnchor pin = anyphys_soft_anchor_default();
    OK(anyphys_soft_mesh_create_rope(V(0, 3, 0), V(0, 2, 0), 4, &desc.mesh));
    desc.anchors = &pin;
    desc.anchor_count = 1;
    AnyphysSoftBodyId rope, cloth;
    OK(anyphys_world_create_soft_body(world, &desc, &rope));
    OK(anyphys_soft_mesh_destroy(desc.mesh));

    add_floor(world);
    desc = anyphys_soft_body_desc_default();
    OK(anyphys_soft_mesh_create_cloth((AnyphysVec2){1, 2}, 3, 4, &desc.mesh));
    desc.position = V(5, 0.3f, 0);
    OK(anyphys_world_create_soft_body(world, &desc, &cloth));
    run(world, 40);

    AnyphysVec3 points[5];
    size_t count;
    OK(anyphys_soft_body_get_vertex_positions(world, rope, points, 5, 0, &count));
    EXPECT(count == 5);
    NEAR(points[0].y, 3, 1e-4);
    NEAR(points[4].y, 2, 0.02);

    struct {
        AnyphysVec3 position, normal;
        float uv[2];
    } vertices[12];
    OK(anyphys_soft_body_copy_vertices(world, cloth, &vertices->position, &vertices->normal, 12,
                                       sizeof *vertices, &count));
    EXPECT(count == 12);
    for (size_t i = 0; i < count; i++) {
        NEAR(vertices[i].position.y, desc.material.thickness / 2, 0.01);
        NEAR(vertices[i].normal.y, 1, 0.01);
    }

    // Its elements, read back, make a mesh with the same faces.
    AnyphysSoftElements elements = anyphys_soft_elements_default();
    AnyphysSoftMesh copy;
    OK(anyphys_soft_mesh_get_elements(desc.mesh, &elements));
    OK(anyphys_soft_mesh_create(&elements, &copy));
    OK(anyphys_soft_mesh_get_triangles(copy, NULL, 0, 0, &count));
    EXPECT(count == 2 * 2 * 3);
    OK(anyphys_soft_mesh_destroy(copy));
    OK(anyphys_soft_mesh_destroy(desc.mesh));
    OK(anyphys_world_remove_soft_body(world, cloth));
}

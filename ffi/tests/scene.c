// Builds a scene on the engine named, steps it and prints its bits. scene.rs must print the same.

#include <anyphys.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

static AnyphysWorld world;

static void check(AnyphysStatus status) {
    if (status != ANYPHYS_STATUS_OK) {
        fprintf(stderr, "%s\n", anyphys_last_error());
        exit(1);
    }
}

static AnyphysBodyId add(AnyphysBodyDesc desc, AnyphysColliderDesc collider) {
    AnyphysBodyId body;
    desc.colliders = &collider;
    desc.collider_count = 1;
    check(anyphys_world_create_body(world, &desc, &body));
    return body;
}

static void print_bits(AnyphysVec3 point) {
    uint32_t bits[3];
    memcpy(bits, &point, sizeof bits);
    printf("%08" PRIx32 " %08" PRIx32 " %08" PRIx32 "\n", bits[0], bits[1], bits[2]);
}

int main(int count, char **arguments) {
    AnyphysEngine engine = ANYPHYS_ENGINE_JOLT;
    for (;; engine++) {
        AnyphysEngineInfo info;
        check(anyphys_engine_get_info(engine, &info));
        if (count > 1 && strcmp(info.name, arguments[1]) == 0) {
            break;
        }
    }
    AnyphysWorldDesc settings = anyphys_world_desc_default();
    settings.substeps = 2;
    check(anyphys_world_create(engine, &settings, &world));

    AnyphysBodyDesc desc = anyphys_body_desc_default();
    AnyphysColliderDesc collider = anyphys_collider_desc_default();
    desc.kind = ANYPHYS_BODY_KIND_FIXED;
    check(anyphys_shape_create_plane(&collider.shape));
    add(desc, collider);

    AnyphysBodyId boxes[8];
    check(anyphys_shape_create_cuboid(anyphys_vec3(0.5f, 0.25f, 0.375f), &collider.shape));
    collider.material.restitution = 0.25f;
    collider.contact_events = true;
    for (int i = 0; i < 8; i++) {
        desc = anyphys_body_desc_default();
        desc.position = anyphys_vec3(0.125f * i, 1.0f + i, 0.0f);
        desc.angular_velocity = anyphys_vec3(1.0f, 0.5f * i, 0.0f);
        desc.mass = 10.0f + i;
        boxes[i] = add(desc, collider);
    }

    AnyphysJointId joint;
    AnyphysJointDesc hinge = anyphys_joint_desc_default();
    hinge.kind = ANYPHYS_JOINT_KIND_HINGE;
    hinge.first = boxes[6];
    hinge.second = boxes[7];
    hinge.axis = anyphys_vec3(0.0f, 0.0f, 1.0f);
    hinge.freedom.has_limit = true;
    hinge.freedom.limit.min = -0.5f;
    hinge.freedom.limit.max = 0.5f;
    check(anyphys_world_create_joint(world, &hinge, &joint));

    AnyphysCharacterId character;
    AnyphysCharacterDesc walker = anyphys_character_desc_default();
    walker.position = anyphys_vec3(-3.0f, 0.0f, 0.0f);
    walker.desired_velocity = anyphys_vec3(2.0f, 0.0f, 0.0f);
    check(anyphys_world_create_character(world, &walker, &character));

    AnyphysVehicleId vehicle;
    AnyphysVehicleDesc car = anyphys_vehicle_desc_default();
    car.position = anyphys_vec3(10.0f, 0.0f, 0.0f);
    car.driven_axles = ANYPHYS_DRIVEN_AXLES_REAR;
    car.input.throttle = 1.0f;
    car.input.steering = 0.25f;
    check(anyphys_world_create_vehicle(world, &car, &vehicle));

    AnyphysSoftBodyId cloth;
    AnyphysSoftBodyDesc sheet = anyphys_soft_body_desc_default();
    AnyphysVec2 size = {1.0f, 1.0f};
    check(anyphys_soft_mesh_create_cloth(size, 4, 4, &sheet.mesh));
    sheet.position = anyphys_vec3(-10.0f, 2.0f, 0.0f);
    check(anyphys_world_create_soft_body(world, &sheet, &cloth));
    check(anyphys_soft_body_pin(world, cloth, 0));

    size_t events = 0;
    for (int frame = 0; frame < 120; frame++) {
        AnyphysStep step;
        check(anyphys_body_apply_force(world, boxes[0], anyphys_vec3(0.0f, 0.0f, 30.0f)));
        check(anyphys_world_step(world, 0.015625f, &step));
        events += step.event_count;
    }

    AnyphysVec3 point;
    for (int i = 0; i < 8; i++) {
        check(anyphys_body_get_position(world, boxes[i], &point));
        print_bits(point);
    }
    check(anyphys_character_get_position(world, character, &point));
    print_bits(point);
    AnyphysPose pose;
    check(anyphys_vehicle_get_pose(world, vehicle, &pose));
    print_bits(pose.position);
    check(anyphys_soft_body_get_center_of_mass(world, cloth, &point));
    print_bits(point);
    uint64_t hash;
    check(anyphys_world_get_state_hash(world, &hash));
    printf("%zu events, hash %016" PRIx64 "\n", events, hash);
    check(anyphys_world_destroy(world));
    return 0;
}

// The library, worlds, shapes, bodies and colliders.

#include "suite.h"

void test_library(AnyphysWorld world) {
    OK(anyphys_check_abi(ANYPHYS_ABI_VERSION, ANYPHYS_ABI_REVISION));
    REFUSED(anyphys_check_abi(ANYPHYS_ABI_VERSION + 1, 0), INVALID_ARGUMENT, "version");
    REFUSED(anyphys_check_abi(ANYPHYS_ABI_VERSION, ANYPHYS_ABI_REVISION + 1), INVALID_ARGUMENT,
            "revision");

    const char *name;
    OK(anyphys_capability_get_name(ANYPHYS_CAPABILITY_JOINT_MOTORS, &name));
    EXPECT(strcmp(name, "joint_motors") == 0);

    AnyphysWorldDesc desc = anyphys_world_desc_default();
    EXPECT(desc.threads == ANYPHYS_UNSET_INTEGER && desc.gravity.y == -GRAVITY);
    OK(anyphys_world_set_gravity(world, V(0, -1, 0)));
    OK(anyphys_world_get_desc(world, &desc));
    EXPECT(desc.threads == 1 && desc.max_bodies == 64 && desc.gravity.y == -1);

    // A world is refused exactly where its engine lacks what it requires.
    AnyphysCapability wanted = ANYPHYS_CAPABILITY_DYNAMIC_MESHES;
    desc.required = &wanted;
    desc.required_count = 1;
    AnyphysWorld other;
    if (supports(world, wanted)) {
        OK(anyphys_world_create(engine_of(world), &desc, &other));
        OK(anyphys_world_destroy(other));
    } else {
        REFUSED(anyphys_world_create(engine_of(world), &desc, &other), UNSUPPORTED, "dynamic_meshes");
    }

    AnyphysPose turned = {{1, 0, 0}, {0, 0.70710678f, 0, 0.70710678f}};
    AnyphysVec3 point;
    OK(anyphys_pose_transform_point(turned, V(0, 0, 2), &point));
    NEAR(point.x, 3, 1e-5);
}

void test_shapes(AnyphysWorld world) {
    AnyphysShape cube = cuboid(1, 1, 1).shape, stretched, pair, mesh, field;
    float volume;
    OK(anyphys_shape_create_scaled(cube, V(1, 2, 3), &stretched));
    OK(anyphys_shape_get_volume(stretched, &volume));
    NEAR(volume, 48, 1e-3);

    AnyphysPose origin = anyphys_pose_default();
    AnyphysShapePart parts[] = {{origin, cube}, {origin, stretched}};
    parts[1].pose.position.x = 5;
    OK(anyphys_shape_create_compound(parts, 2, &pair));
    AnyphysGeometry geometry;
    OK(anyphys_shape_get_geometry(pair, &geometry));
    EXPECT(geometry.kind == ANYPHYS_GEOMETRY_KIND_COMPOUND && geometry.part_count == 2);
    AnyphysShapePart part;
    OK(anyphys_shape_get_part(pair, 1, &part));
    OK(anyphys_shape_get_geometry(part.shape, &geometry));
    EXPECT(part.pose.position.x == 5 && geometry.half_extents.z == 3);
    REFUSED(anyphys_shape_get_part(pair, 2, &part), INVALID_ARGUMENT, "below 2");

    // The first triangle has no area, so the one that is hit is the caller's second.
    AnyphysVec3 vertices[] = {{0, 0, 0}, {0, 0, 4}, {4, 0, 0}};
    uint32_t triangles[] = {0, 0, 1, 0, 1, 2}, kept[3];
    size_t count;
    OK(anyphys_shape_create_triangle_mesh(vertices, 3, triangles, 2, &mesh));
    OK(anyphys_shape_get_triangles(mesh, kept, 1, 0, &count));
    EXPECT(count == 1);
    AnyphysShape sheet;
    OK(anyphys_shape_create_double_sided(mesh, &sheet));
    uint32_t both[6];
    OK(anyphys_shape_get_triangles(sheet, both, 2, 0, &count));
    EXPECT(count == 2);
    OK(anyphys_shape_destroy(sheet));
    AnyphysColliderDesc collider = anyphys_collider_desc_default();
    collider.shape = mesh;
    add(world, ANYPHYS_BODY_KIND_FIXED, V(0, 0, 0), collider);
    AnyphysHit hit;
    OK(anyphys_world_cast_ray(world, (AnyphysRay){{1, 2, 1}, {0, -1, 0}, 9}, NULL, &hit));
    EXPECT(hit.found && hit.triangle == 1);

    // Three samples along X and two along Z, on a slope of 1 in 2.
    float heights[] = {0, 1, 2, 0, 1, 2};
    OK(anyphys_shape_create_height_field(3, 2, (AnyphysVec2){2, 4}, heights, 6, NULL, 0, &field));
    collider.shape = field;
    add(world, ANYPHYS_BODY_KIND_FIXED, V(10, 0, 0), collider);
    OK(anyphys_world_cast_ray(world, (AnyphysRay){{13, 5, 1}, {0, -1, 0}, 9}, NULL, &hit));
    NEAR(hit.point.y, 1.5, 1e-3);

    AnyphysShape handles[] = {cube, stretched, pair, part.shape};
    for (size_t i = 0; i < LENGTH(handles); i++) {
        OK(anyphys_shape_destroy(handles[i]));
    }
}

void test_bodies(AnyphysWorld world) {
    add_floor(world);
    AnyphysBodyId ball = add(world, ANYPHYS_BODY_KIND_DYNAMIC, V(0, 2, 0), sphere(0.5f));
    float mass, cap;
    OK(anyphys_body_get_mass(world, ball, &mass));
    NEAR(mass, 1000 * 4.0 / 3 * PI * 0.125, 0.01);
    OK(anyphys_body_get_max_linear_speed(world, ball, &cap));
    EXPECT(cap == ANYPHYS_UNSET);

    AnyphysVec3 velocity;
    OK(anyphys_body_set_mass(world, ball, 2));
    OK(anyphys_body_set_locks(world, ball, ANYPHYS_AXIS_LOCKS_TRANSLATION_Z));
    OK(anyphys_body_apply_impulse(world, ball, V(6, 0, 6)));
    OK(anyphys_body_get_linear_velocity(world, ball, &velocity));
    EXPECT(velocity.x == 3 && velocity.z == 0);

    AnyphysStep step;
    OK(anyphys_body_set_user_data(world, ball, 7));
    OK(anyphys_world_step(world, DT, &step));
    EXPECT(step.moved_count == 1 && step.statistics.bodies == 2);
    EXPECT(step.moved[0].body.bits == ball.bits && step.moved[0].user_data == 7);
    NEAR(step.moved[0].linear_velocity.y, -GRAVITY * DT, 1e-4);
    NEAR(step.moved[0].pose.position.x, 3 * DT, 1e-4);
    run(world, 70);
    NEAR(position_of(world, ball).y, 0.5, 0.005);

    // A descriptor that was read back makes a copy, with its lent colliders and shapes.
    AnyphysBodyDesc desc = anyphys_body_desc_default();
    AnyphysBodyId copy;
    OK(anyphys_body_get_desc(world, ball, &desc));
    EXPECT(desc.mass == 2 && desc.collider_count == 1 && desc.center_of_mass.x == ANYPHYS_UNSET);
    desc.position.x = -5;
    OK(anyphys_world_create_body(world, &desc, &copy));
    OK(anyphys_body_set_mass(world, copy, ANYPHYS_UNSET));
    OK(anyphys_body_get_mass(world, copy, &cap));
    EXPECT(cap == mass);
    AnyphysBounds bounds;
    bool found;
    OK(anyphys_body_get_bounds(world, copy, &bounds, &found));
    EXPECT(found && bounds.min.x < -5.49f && bounds.max.x > -4.51f);
}

void test_bulk_reads(AnyphysWorld world) {
    AnyphysBodyDesc descs[3];
    AnyphysBodyId ids[3];
    for (int i = 0; i < 3; i++) {
        descs[i] = anyphys_body_desc_default();
        descs[i].position.x = i;
        descs[i].linear_velocity.z = 2 * i;
    }
    OK(anyphys_world_create_bodies(world, descs, 3, ids, 0));

    struct {
        AnyphysBodyId body;
        AnyphysPose pose;
        int own;
        AnyphysVec3 linear, angular;
    } entities[3] = {{.own = 1}, {.own = 2}, {.own = 3}};
    size_t stride = sizeof *entities, count;
    OK(anyphys_world_get_bodies(world, &entities->body, 3, stride, &count));
    OK(anyphys_world_get_body_poses(world, ids, 3, &entities->pose, stride));
    OK(anyphys_world_get_body_velocities(world, ids, 3, &entities->linear, &entities->angular,
                                         stride));
    for (int i = 0; i < 3; i++) {
        EXPECT(entities[i].body.bits == ids[i].bits && entities[i].own == i + 1);
        EXPECT(entities[i].pose.position.x == i && entities[i].linear.z == 2 * i);
    }

    AnyphysBodyId some[3] = {{0}};
    OK(anyphys_world_get_bodies(world, NULL, 0, 0, &count));
    EXPECT(count == 3);
    REFUSED(anyphys_world_get_bodies(world, some, 2, 0, &count), BUFFER_TOO_SMALL, "at least 3");
    EXPECT(count == 3 && some[1].bits == ids[1].bits && some[2].bits == 0);
    REFUSED(anyphys_world_get_bodies(world, some, 3, 4, &count), INVALID_ARGUMENT, "stride");

    OK(anyphys_world_remove_bodies(world, ids, 3));
    EXPECT(body_count(world) == 0);
}

void test_colliders(AnyphysWorld world) {
    AnyphysBodyId body = add(world, ANYPHYS_BODY_KIND_DYNAMIC, V(0, 0, 0), cuboid(1, 1, 1));
    AnyphysColliderDesc desc = cuboid(1, 1, 1);
    desc.position.x = 4;
    desc.density = 3000;
    AnyphysColliderId collider;
    OK(anyphys_world_create_collider(world, body, &desc, &collider));
    AnyphysVec3 center;
    OK(anyphys_body_get_world_center_of_mass(world, body, &center));
    NEAR(center.x, 3, 1e-5);

    AnyphysShape shape;
    bool same;
    OK(anyphys_collider_get_shape(world, collider, &shape));
    OK(anyphys_shape_is_same(shape, desc.shape, &same));
    EXPECT(same);
    OK(anyphys_shape_destroy(shape));
    OK(anyphys_shape_destroy(desc.shape));

    AnyphysMaterial material = anyphys_material_default();
    material.friction_combine = ANYPHYS_COMBINE_RULE_MAX;
    OK(anyphys_collider_set_material(world, collider, &material));
    OK(anyphys_collider_get_desc(world, collider, &desc));
    EXPECT(desc.material.friction_combine == ANYPHYS_COMBINE_RULE_MAX && desc.density == 3000);

    AnyphysLayerMatrix layers;
    AnyphysCollisionFilter filter;
    OK(anyphys_layer_matrix_create(false, &layers));
    OK(anyphys_layer_matrix_set(layers, 1, 3, true));
    OK(anyphys_layer_matrix_get_filter(layers, 1, &filter));
    EXPECT(filter.category == 2 && filter.mask == 8);
    OK(anyphys_layer_matrix_destroy(layers));

    OK(anyphys_world_remove_collider(world, collider));
    REFUSED(anyphys_collider_check(world, collider), INVALID_ID, "collider");
}

void test_fixed_timestep(AnyphysWorld world) {
    AnyphysBodyId body = add(world, ANYPHYS_BODY_KIND_KINEMATIC, V(0, 0, 0), sphere(1));
    OK(anyphys_body_set_linear_velocity(world, body, V(1, 0, 0)));
    AnyphysFixedTimestep timestep;
    uint32_t due, taken = 0;
    OK(anyphys_fixed_timestep_create(0.02f, 5, &timestep));
    OK(anyphys_fixed_timestep_add_time(timestep, 0.05f, &due));
    for (bool stepped = true; stepped && taken < 9; taken += stepped) {
        OK(anyphys_fixed_timestep_step(timestep, world, NULL, &stepped));
    }
    EXPECT(due == 2 && taken == 2);
    AnyphysPose pose;
    OK(anyphys_fixed_timestep_get_pose(timestep, world, body, &pose));
    NEAR(pose.position.x, 0.03, 1e-5);
    OK(anyphys_fixed_timestep_destroy(timestep));
}

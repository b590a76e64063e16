// Fields, water, terrains, skeletons, and shapes that are in no world.

#include "suite.h"

static AnyphysVec3 velocity_of(AnyphysWorld world, AnyphysBodyId body) {
    AnyphysVec3 velocity;
    OK(anyphys_body_get_linear_velocity(world, body, &velocity));
    return velocity;
}

static AnyphysPose at(float x, float y, float z) {
    AnyphysPose pose = anyphys_pose_default();
    pose.position = V(x, y, z);
    return pose;
}

void test_fields(AnyphysWorld world) {
    AnyphysFieldDesc desc = anyphys_field_desc_default();
    desc.kind = ANYPHYS_FIELD_KIND_GRAVITY;
    desc.acceleration = V(3, 0, 0);
    AnyphysFieldId field;
    OK(anyphys_world_create_field(world, &desc, &field));
    AnyphysBodyId led = add(world, ANYPHYS_BODY_KIND_DYNAMIC, V(0, 0, 0), sphere(0.5f));
    AnyphysBodyId own = add(world, ANYPHYS_BODY_KIND_DYNAMIC, V(0, 0, 9), sphere(0.5f));
    OK(anyphys_body_set_gravity(world, own, V(0, 2, 0)));
    run(world, 30);
    NEAR(velocity_of(world, led).x, 1.5, 0.01);
    NEAR(velocity_of(world, own).y, 1, 0.01);
    OK(anyphys_world_remove_field(world, field));
    EXPECT(anyphys_field_check(world, field) != ANYPHYS_STATUS_OK);

    // Half its strength, on 1 m² of a tonne.
    AnyphysBodyId cube = add(world, ANYPHYS_BODY_KIND_DYNAMIC, V(53, 0, 0), cuboid(.5f, .5f, .5f));
    AnyphysExplosion blast = anyphys_explosion_default();
    blast.position = V(50, 0, 0);
    blast.radius = 5;
    blast.impulse = 2000;
    OK(anyphys_world_explode(world, &blast));
    NEAR(velocity_of(world, cube).x, 1, 0.05);
}

void test_water(AnyphysWorld world) {
    AnyphysWaterDesc desc = anyphys_water_desc_default();
    desc.density = 4000;
    desc.user_data = 7;
    AnyphysWaterId water;
    OK(anyphys_world_create_water(world, &desc, &water));
    AnyphysBodyId raft = add(world, ANYPHYS_BODY_KIND_DYNAMIC, V(0, 0, 0), cuboid(1, 0.2f, 1));
    run(world, 400);
    float share;
    OK(anyphys_world_get_submersion(world, raft, &share));
    NEAR(share, 0.25, 0.01);

    AnyphysWaterSample sample;
    bool found;
    OK(anyphys_world_get_water_at(world, V(9, -3, 0), &sample, &found));
    EXPECT(found && sample.water.bits == water.bits && sample.user_data == 7);
    NEAR(sample.depth, 3, 1e-4);
}

void test_terrains(AnyphysWorld world) {
    AnyphysTerrainSurface surfaces[] = {anyphys_terrain_surface_default(),
                                        anyphys_terrain_surface_default()};
    surfaces[1].user_data = 5;
    uint8_t second = 1;
    AnyphysCellBlock soil = {{0, -4, 0}, {4, 4, 4}, &second, 1};
    AnyphysTerrainDesc desc = anyphys_terrain_desc_default();
    desc.voxel_size = V(1, 1, 1);
    desc.surfaces = surfaces;
    desc.surface_count = LENGTH(surfaces);
    desc.blocks = &soil;
    desc.block_count = 1;
    AnyphysTerrainId terrain;
    OK(anyphys_world_create_terrain(world, &desc, &terrain));
    OK(anyphys_terrain_set_cell(world, terrain, (AnyphysCell){1, -1, 1}, ANYPHYS_EMPTY_CELL));

    AnyphysHit hit;
    OK(anyphys_world_cast_ray(world, (AnyphysRay){{1.5f, 5, 1.5f}, {0, -1, 0}, 20}, NULL, &hit));
    EXPECT(hit.found && hit.collider_user_data == 5);
    NEAR(hit.point.y, -1, 1e-3);
    OK(anyphys_world_remove_terrain(world, terrain));
    EXPECT(body_count(world) == 0);
}

void test_skeletons(AnyphysWorld world) {
    AnyphysRagdollDesc desc = anyphys_ragdoll_desc_default();
    OK(anyphys_ragdoll_desc_make_humanoid(1.8f, 70, &desc));
    AnyphysSkeletonBone skeleton[12];
    AnyphysPose rest[12], read[12];
    for (size_t i = 0; i < LENGTH(skeleton); i++) {
        const AnyphysBoneDesc *bone = &desc.bones[i];
        AnyphysVec3 own = bone->anchor, base = i ? desc.bones[bone->parent].anchor : V(0, 0, 0);
        rest[i] = at(own.x - base.x, own.y - base.y, own.z - base.z);
        skeleton[i] = (AnyphysSkeletonBone){bone->name, bone->parent, rest[i]};
    }
    AnyphysRagdollBinding binding;
    AnyphysRagdoll ragdoll;
    OK(anyphys_ragdoll_desc_bind(&desc, skeleton, LENGTH(skeleton), &binding));
    OK(anyphys_world_create_ragdoll(world, &desc, &ragdoll));
    AnyphysSkeletonPose pose = {at(5, 0, 0), rest, LENGTH(rest)};
    OK(anyphys_world_place_ragdoll(world, ragdoll, binding, &pose));
    OK(anyphys_world_release_ragdoll(world, ragdoll));
    run(world, 30);

    size_t count;
    OK(anyphys_world_read_ragdoll(world, ragdoll, binding, &pose, read, 12, 0, &count));
    EXPECT(count == 12);
    NEAR(read[0].position.x, rest[0].position.x, 0.01);
    NEAR(rest[0].position.y - read[0].position.y, 0.5 * GRAVITY * 0.25, 0.06);
    OK(anyphys_ragdoll_binding_destroy(binding));
    OK(anyphys_ragdoll_destroy(ragdoll));
}

void test_shape_pairs(AnyphysWorld world) {
    (void)world;
    AnyphysShape ball = sphere(0.5f).shape, box = cuboid(1, 1, 1).shape;
    AnyphysShapeContact gap;
    OK(anyphys_shape_get_closest_points(ball, at(0, 0, 0), box, at(4, 0, 0), &gap));
    NEAR(gap.distance, 2.5, 1e-3);
    NEAR(gap.normal.x, 1, 1e-3);

    AnyphysShapeImpact impact;
    bool found;
    OK(anyphys_shape_get_time_of_impact(ball, at(0, 0, 0), V(5, 0, 0), box, at(4, 0, 0), V(0, 0, 0),
                                        1, &impact, &found));
    EXPECT(found);
    NEAR(impact.time, 0.5, 1e-3);
    OK(anyphys_shape_destroy(ball));
    OK(anyphys_shape_destroy(box));
}

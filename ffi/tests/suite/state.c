// Snapshots, checkpoints, recordings and glTF.

#include "suite.h"

void test_snapshots(AnyphysWorld world) {
    AnyphysBodyId ball = add(world, ANYPHYS_BODY_KIND_DYNAMIC, V(1, 2, 3), sphere(0.5f));
    run(world, 3);
    AnyphysSnapshot taken, read;
    AnyphysBytes bytes, json;
    const uint8_t *data;
    size_t size;
    OK(anyphys_world_create_snapshot(world, &taken));
    OK(anyphys_snapshot_to_json(taken, &json));
    OK(anyphys_snapshot_destroy(taken));
    OK(anyphys_bytes_get_data(json, &data, &size));
    EXPECT(strlen((const char *)data) == size);
    OK(anyphys_snapshot_create_from_json((const char *)data, &taken));
    OK(anyphys_snapshot_to_bytes(taken, &bytes));
    OK(anyphys_bytes_get_data(bytes, &data, &size));
    REFUSED(anyphys_snapshot_create_from_bytes(data, size / 2, &read), BAD_DATA, "");
    OK(anyphys_snapshot_create_from_bytes(data, size, &read));

    AnyphysWorld opened;
    OK(anyphys_world_create_from_snapshot(ANYPHYS_ENGINE_DEFAULT, read, &opened));
    EXPECT(position_of(opened, ball).y == position_of(world, ball).y);
    OK(anyphys_world_destroy(opened));
    OK(anyphys_snapshot_destroy(taken));
    OK(anyphys_snapshot_destroy(read));
    OK(anyphys_bytes_destroy(bytes));
    OK(anyphys_bytes_destroy(json));
    REFUSED(anyphys_snapshot_load("no such file", &read), BAD_DATA, "no such file");
}

void test_checkpoints(AnyphysWorld world) {
    AnyphysBodyId ball = add(world, ANYPHYS_BODY_KIND_DYNAMIC, V(0, 2, 0), sphere(0.5f));
    AnyphysCheckpoint checkpoint;
    OK(anyphys_world_create_checkpoint(world, &checkpoint));
    run(world, 5);
    OK(anyphys_world_remove_body(world, ball));
    OK(anyphys_world_restore(world, checkpoint));
    EXPECT(position_of(world, ball).y == 2);
    OK(anyphys_checkpoint_destroy(checkpoint));
    REFUSED(anyphys_world_restore(world, checkpoint), INVALID_HANDLE, "checkpoint");
}

void test_replays(AnyphysWorld world) {
    OK(anyphys_world_start_recording(world));
    add_floor(world);
    AnyphysBodyId ball = add(world, ANYPHYS_BODY_KIND_DYNAMIC, V(0, 0.6f, 0), sphere(0.5f));
    run(world, 15);
    AnyphysBytes bytes;
    const uint8_t *data;
    size_t size;
    OK(anyphys_world_stop_recording(world, &bytes));
    OK(anyphys_bytes_get_data(bytes, &data, &size));
    AnyphysWorld replay;
    OK(anyphys_replay_create_from_bytes(ANYPHYS_ENGINE_DEFAULT, data, size, &replay));
    OK(anyphys_bytes_destroy(bytes));
    EXPECT(engine_of(replay) == engine_of(world));

    AnyphysReplayedStep replayed;
    for (uint64_t number = 1; number <= 15; number++) {
        AnyphysStep step;
        OK(anyphys_replay_step(replay, &step, &replayed));
        EXPECT(replayed.number == number && replayed.same_bits && step.moved_count == 1);
    }
    OK(anyphys_replay_step(replay, NULL, &replayed));
    EXPECT(replayed.number == 0 && position_of(replay, ball).y == position_of(world, ball).y);
    REFUSED(anyphys_world_step(replay, DT, NULL), NOT_ALLOWED, "replay");
    REFUSED(anyphys_replay_step(world, NULL, &replayed), NOT_ALLOWED, "recording");
    OK(anyphys_world_destroy(replay));
}

void test_gltf(AnyphysWorld world) {
    const char *file =
        "{\"asset\": {\"version\": \"2.0\"}, \"scene\": 0, \"scenes\": [{\"nodes\": [0]}],"
        " \"extensionsUsed\": [\"KHR_implicit_shapes\", \"KHR_physics_rigid_bodies\"],"
        " \"extensions\": {\"KHR_implicit_shapes\":"
        "   {\"shapes\": [{\"type\": \"sphere\", \"sphere\": {\"radius\": 0.5}}]}},"
        " \"nodes\": [{\"name\": \"ball\", \"translation\": [0, 3, 0],"
        "   \"extensions\": {\"KHR_physics_rigid_bodies\":"
        "     {\"motion\": {\"mass\": 4}, \"collider\": {\"geometry\": {\"shape\": 0}}}}}]}";
    AnyphysGltfScene scene;
    const uint8_t *bytes = (const uint8_t *)file;
    REFUSED(anyphys_gltf_scene_create_from_bytes(bytes, 20, NULL, 0, &scene), BAD_DATA, "");
    OK(anyphys_gltf_scene_create_from_bytes(bytes, strlen(file), NULL, 0, &scene));
    AnyphysGltfImport imported;
    OK(anyphys_world_import_gltf(world, scene, &imported));
    OK(anyphys_gltf_scene_destroy(scene));

    AnyphysGltfBody listed;
    AnyphysBodyId ball;
    size_t count;
    float mass;
    OK(anyphys_gltf_import_get_bodies(imported, &listed, 1, 0, &count));
    OK(anyphys_gltf_import_get_body(imported, "ball", &ball));
    EXPECT(count == 1 && strcmp(listed.name, "ball") == 0 && listed.body.bits == ball.bits);
    OK(anyphys_body_get_mass(world, ball, &mass));
    EXPECT(mass == 4 && position_of(world, ball).y == 3);
    OK(anyphys_gltf_import_destroy(imported));
}

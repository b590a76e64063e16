// Resynchronising, finding a desync, and lag compensation.

#include "suite.h"

void test_peers(AnyphysWorld world) {
    AnyphysBodyId ball = add(world, ANYPHYS_BODY_KIND_DYNAMIC, V(0, 2, 0), sphere(0.5f));
    AnyphysSnapshot before, after;
    OK(anyphys_world_create_snapshot(world, &before));
    OK(anyphys_body_set_position(world, ball, V(0, 3, 0)));
    OK(anyphys_world_create_snapshot(world, &after));

    AnyphysDesync desync;
    bool found;
    OK(anyphys_snapshot_get_first_difference(before, after, &desync, &found));
    EXPECT(found && desync.object == ball.bits && strstr(desync.field, "position[1]"));
    EXPECT(found && strcmp(desync.second, "3.0") == 0);
    OK(anyphys_world_resynchronize(world, before));
    NEAR(position_of(world, ball).y, 2, 0);
    OK(anyphys_snapshot_destroy(before));
    OK(anyphys_snapshot_destroy(after));
}

void test_pose_history(AnyphysWorld world) {
    AnyphysBodyId duck = add(world, ANYPHYS_BODY_KIND_KINEMATIC, V(0, 0, 0), sphere(0.5f));
    OK(anyphys_body_set_linear_velocity(world, duck, V(6, 0, 0)));
    AnyphysPoseHistory history;
    OK(anyphys_pose_history_create(1, &history));
    for (int step = 0; step < 60; step++) {
        run(world, 1);
        OK(anyphys_pose_history_record(history, world));
    }
    AnyphysHit hit;
    AnyphysRay ray = {{0, 0, 0}, {1, 0, 0}, 20};
    OK(anyphys_pose_history_cast_ray(history, world, 0.5, ray, NULL, &hit));
    NEAR(hit.distance, 2.5, 0.002);
    AnyphysShape ball = sphere(0.25f).shape;
    OK(anyphys_pose_history_cast_shape(history, world, 0.5, ball, anyphys_pose_default(), V(1, 0, 0), 20, NULL, &hit));
    NEAR(hit.distance, 2.25, 0.002);
    OK(anyphys_shape_destroy(ball));
    OK(anyphys_pose_history_destroy(history));
}

void test_deltas(AnyphysWorld world) {
    AnyphysBodyId ball = add(world, ANYPHYS_BODY_KIND_DYNAMIC, V(0, 0, 0), sphere(0.5f));
    AnyphysDeltaSender sender;
    AnyphysDeltaReceiver receiver;
    AnyphysBodyState start, end;
    OK(anyphys_delta_sender_create(&sender));
    OK(anyphys_delta_receiver_create(world, &receiver));
    OK(anyphys_body_get_state(world, ball, &start));
    run(world, 30);
    OK(anyphys_delta_sender_record(sender, world));
    OK(anyphys_body_set_state(world, ball, start));
    NEAR(position_of(world, ball).y, 0, 0);

    AnyphysBytes delta;
    const uint8_t *bytes;
    size_t size;
    uint64_t step;
    bool applied;
    OK(anyphys_delta_sender_get_delta(sender, UINT64_MAX, &delta));
    OK(anyphys_bytes_get_data(delta, &bytes, &size));
    REFUSED(anyphys_delta_receiver_apply(receiver, world, bytes, size - 1, &step, &applied),
            BAD_DATA, "cut short");
    OK(anyphys_delta_receiver_apply(receiver, world, bytes, size, &step, &applied));
    EXPECT(applied && step == 30);
    OK(anyphys_body_get_state(world, ball, &end));
    NEAR(end.linear_velocity.y, -0.5 * GRAVITY, 0.01);
    OK(anyphys_bytes_destroy(delta));
    OK(anyphys_delta_sender_destroy(sender));
    OK(anyphys_delta_receiver_destroy(receiver));
}

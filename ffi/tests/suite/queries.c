// Queries, events and debug lines.

#include "suite.h"

#include <math.h>
#include <stdlib.h>

static bool has_user_data(const AnyphysParticipant *candidate, void *wanted) {
    return candidate->user_data == *(uint64_t *)wanted;
}

void test_queries(AnyphysWorld world) {
    AnyphysBodyId balls[3];
    for (int i = 0; i < 3; i++) {
        balls[i] = add(world, ANYPHYS_BODY_KIND_FIXED, V(3.0f * (i + 1), 0, 0), sphere(1));
        OK(anyphys_body_set_user_data(world, balls[i], 10 + i));
    }
    AnyphysRay rays[] = {{{0, 0, 0}, {2, 0, 0}, 20}, {{0, 0, 0}, {0, 1, 0}, 20}};
    AnyphysHit hit, hits[3];
    size_t count;
    OK(anyphys_world_cast_ray(world, rays[0], NULL, &hit));
    EXPECT(hit.found && hit.target.body.bits == balls[0].bits && hit.target.character.bits == 0);
    EXPECT(hit.user_data == 10 && hit.triangle == ANYPHYS_UNSET_INTEGER);
    NEAR(hit.distance, 2, 1e-3);
    NEAR(hit.normal.x, -1, 1e-3);
    OK(anyphys_world_cast_ray_all(world, rays[0], NULL, hits, 3, 0, &count));
    EXPECT(count == 3);
    NEAR(hits[2].distance, 8, 1e-3);
    OK(anyphys_world_cast_rays(world, rays, 2, NULL, hits, 0));
    EXPECT(hits[0].found && !hits[1].found);

    AnyphysQueryFilter filter = anyphys_query_filter_default();
    filter.excluded_bodies = balls;
    filter.excluded_body_count = 1;
    OK(anyphys_world_cast_ray(world, rays[0], &filter, &hit));
    EXPECT(hit.user_data == 11);
    uint64_t wanted = 12;
    filter.predicate = has_user_data;
    filter.context = &wanted;
    OK(anyphys_world_cast_ray(world, rays[0], &filter, &hit));
    EXPECT(hit.user_data == 12);
    filter.kinds = ANYPHYS_BODY_KINDS_DYNAMIC;
    OK(anyphys_world_cast_ray_any(world, rays[0], &filter, &hit));
    EXPECT(!hit.found);

    AnyphysShape probe = sphere(0.5f).shape;
    AnyphysPose pose = anyphys_pose_default();
    AnyphysOverlap overlaps[3];
    OK(anyphys_world_cast_shape(world, probe, pose, V(1, 0, 0), 20, NULL, &hit));
    NEAR(hit.distance, 1.5, 0.005);
    pose.position = V(6, 1.25f, 0);
    OK(anyphys_world_overlap_shape(world, probe, pose, NULL, overlaps, 3, 0, &count));
    EXPECT(count == 1 && overlaps[0].user_data == 11);
    NEAR(overlaps[0].depth, 0.25, 0.005);
    OK(anyphys_world_get_closest_point(world, V(9, 3, 0), 5, NULL, &hit));
    NEAR(hit.point.y, 1, 0.005);
    OK(anyphys_shape_destroy(probe));
}

void test_events(AnyphysWorld world) {
    add_floor(world);
    AnyphysColliderDesc zone = cuboid(1, 0.1f, 1), solid = sphere(0.25f);
    zone.sensor = true;
    zone.user_data = 5;
    solid.contact_events = true;
    add(world, ANYPHYS_BODY_KIND_FIXED, V(0, 1, 0), zone);
    AnyphysBodyId ball = add(world, ANYPHYS_BODY_KIND_DYNAMIC, V(0, 2.25f, 0), solid);

    AnyphysEventKind seen[8] = {0};
    size_t count = 0;
    AnyphysStep step;
    for (int frame = 0; frame < 50; frame++) {
        OK(anyphys_world_step(world, DT, &step));
        for (size_t i = 0; i < step.event_count && count < LENGTH(seen); i++) {
            const AnyphysEvent *event = &step.events[i];
            seen[count++] = event->kind;
            if (event->kind == ANYPHYS_EVENT_KIND_SENSOR_ENTERED) {
                EXPECT(event->data.sensor_visit.sensor.collider_user_data == 5);
                EXPECT(event->data.sensor_visit.visitor.target.body.bits == ball.bits);
            } else if (event->kind == ANYPHYS_EVENT_KIND_CONTACT_BEGAN) {
                NEAR(event->data.contact.approach_speed, sqrt(2 * GRAVITY * 2), 0.3);
                NEAR(event->data.contact.normal.y, 1, 1e-3);
            }
        }
    }
    EXPECT(count == 3 && seen[0] == ANYPHYS_EVENT_KIND_SENSOR_ENTERED &&
           seen[1] == ANYPHYS_EVENT_KIND_SENSOR_EXITED &&
           seen[2] == ANYPHYS_EVENT_KIND_CONTACT_BEGAN);

    AnyphysContact contact;
    OK(anyphys_world_get_contacts_of(world, ball, &contact, 1, 0, &count));
    EXPECT(count == 1 && contact.point_count == 1);
    NEAR(contact.points[0].position.y, 0, 0.02);

    // The step's arrays outlast changes to the world.
    OK(anyphys_world_remove_body(world, ball));
    EXPECT(step.moved_count == 1 && step.moved[0].body.bits == ball.bits);
    OK(anyphys_world_step(world, DT, &step));
    EXPECT(step.event_count == 1 && step.events[0].kind == ANYPHYS_EVENT_KIND_CONTACT_ENDED);
    EXPECT(step.events[0].data.contact_end.second.target.body.bits == ball.bits);
}

void test_debug_lines(AnyphysWorld world) {
    add(world, ANYPHYS_BODY_KIND_FIXED, V(0, 0, 0), cuboid(1, 2, 3));
    AnyphysDebugOptions options = anyphys_debug_options_default();
    size_t count;
    OK(anyphys_world_get_debug_lines(world, &options, NULL, 0, 0, &count));
    AnyphysDebugLine *lines = malloc(count * sizeof *lines);
    OK(anyphys_world_get_debug_lines(world, &options, lines, count, 0, &count));
    EXPECT(count == 12);
    for (size_t i = 0; i < count; i++) {
        EXPECT(lines[i].kind == ANYPHYS_DEBUG_KIND_FIXED && fabsf(lines[i].end.z) == 3);
    }
    free(lines);
}

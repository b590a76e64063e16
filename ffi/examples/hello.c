// Drops a ball on a floor. Build it with: cc hello.c $(pkg-config --cflags --libs anyphys)

#include <anyphys.h>
#include <stdio.h>
#include <stdlib.h>

static void check(AnyphysStatus status) {
    if (status != ANYPHYS_STATUS_OK) {
        fprintf(stderr, "anyphys: %s\n", anyphys_last_error());
        exit(1);
    }
}

int main(void) {
    check(anyphys_check_abi(ANYPHYS_ABI_VERSION, ANYPHYS_ABI_REVISION));
    AnyphysWorld world;
    check(anyphys_world_create(ANYPHYS_ENGINE_DEFAULT, NULL, &world));

    AnyphysColliderDesc collider = anyphys_collider_desc_default();
    AnyphysBodyDesc body = anyphys_body_desc_default();
    body.colliders = &collider;
    body.collider_count = 1;

    AnyphysBodyId ground;
    body.kind = ANYPHYS_BODY_KIND_FIXED;
    check(anyphys_shape_create_plane(&collider.shape));
    check(anyphys_world_create_body(world, &body, &ground));
    check(anyphys_shape_destroy(collider.shape)); // The collider keeps the shape itself.

    AnyphysBodyId ball;
    body.kind = ANYPHYS_BODY_KIND_DYNAMIC;
    body.position.y = 4.0f;
    collider.contact_events = true;
    check(anyphys_shape_create_sphere(0.5f, &collider.shape));
    check(anyphys_world_create_body(world, &body, &ball));
    check(anyphys_shape_destroy(collider.shape));

    for (int frame = 0; frame < 180; frame++) {
        AnyphysStep step;
        check(anyphys_world_step(world, 1.0f / 60.0f, &step));
        for (size_t i = 0; i < step.event_count; i++) {
            if (step.events[i].kind == ANYPHYS_EVENT_KIND_CONTACT_BEGAN) {
                printf("thud at %.1f m/s\n", step.events[i].data.contact.approach_speed);
            }
        }
    }

    AnyphysVec3 position;
    check(anyphys_body_get_position(world, ball, &position));
    printf("the ball rests at %.2f m\n", position.y);
    check(anyphys_world_destroy(world));
    return 0;
}

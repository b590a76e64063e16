// What other languages see of results: their bytes, their loans and their names.

#include "suite.h"

#define AFTER(type, field) (offsetof(type, field) + sizeof(((type *)0)->field))

static bool is_zero(const void *value, size_t from, size_t to) {
    while (from < to && ((const unsigned char *)value)[from] == 0) {
        from++;
    }
    return from == to;
}

// Valgrind reports any undefined byte that decides a branch.
static bool holds_filler(const void *value, size_t size) {
    const unsigned char *bytes = value;
    int in_a_row = 0;
    for (size_t i = 0; i < size && in_a_row < 3; i++) {
        if (bytes[i] == 0xAB) {
            in_a_row++;
        } else {
            in_a_row = 0;
        }
    }
    return in_a_row == 3;
}

void test_padding(AnyphysWorld world) {
    add_floor(world);
    AnyphysColliderDesc collider = sphere(0.5f);
    collider.contact_events = true;
    AnyphysBodyId ball = add(world, ANYPHYS_BODY_KIND_DYNAMIC, V(0, 0.6f, 0), collider);
    int sleeps = 0;
    for (int frame = 0; frame < 180; frame++) {
        AnyphysStep step;
        memset(&step, 0xAB, sizeof step);
        OK(anyphys_world_step(world, DT, &step));
        EXPECT(is_zero(&step, AFTER(AnyphysStep, statistics.contacts_dropped), sizeof step));
        for (const AnyphysMovedBody *it = step.moved; it < step.moved + step.moved_count; it++) {
            EXPECT(is_zero(it, AFTER(AnyphysMovedBody, sleeping), sizeof *it));
        }
        for (const AnyphysEvent *it = step.events; it < step.events + step.event_count; it++) {
            EXPECT(!holds_filler(it, sizeof *it));
            if (it->kind == ANYPHYS_EVENT_KIND_SLEPT) {
                sleeps += is_zero(it, AFTER(AnyphysEvent, data.body), sizeof *it);
            }
        }
    }
    EXPECT(sleeps == 1);

    AnyphysBodyDesc desc;
    memset(&desc, 0xAB, sizeof desc);
    OK(anyphys_body_desc_init(&desc, sizeof desc));
    EXPECT(!holds_filler(&desc, sizeof desc));
    OK(anyphys_body_get_desc(world, ball, &desc));
    EXPECT(!holds_filler(&desc, sizeof desc) && !holds_filler(desc.colliders, sizeof collider));
    EXPECT(is_zero(desc.colliders, AFTER(AnyphysColliderDesc, size), offsetof(AnyphysColliderDesc, shape)));

    AnyphysContact contact;
    size_t count;
    memset(&contact, 0xAB, sizeof contact);
    OK(anyphys_world_get_contacts(world, &contact, 1, 0, &count));
    EXPECT(count == 1 && !holds_filler(&contact, sizeof contact));
}

static float mass_of_copy(AnyphysWorld world, const AnyphysBodyDesc *desc) {
    AnyphysBodyId copy;
    float mass = 0;
    OK(anyphys_world_create_body(world, desc, &copy));
    OK(anyphys_body_get_mass(world, copy, &mass));
    return mass;
}

void test_loans(AnyphysWorld world) {
    AnyphysBodyId ball = add(world, ANYPHYS_BODY_KIND_DYNAMIC, V(0, 0, 0), sphere(0.5f));
    AnyphysBodyId box = add(world, ANYPHYS_BODY_KIND_DYNAMIC, V(9, 0, 0), cuboid(1, 1, 1));
    AnyphysBodyDesc kept = anyphys_body_desc_default(), reused = kept;
    OK(anyphys_body_get_desc(world, ball, &kept));
    OK(anyphys_body_get_desc(world, ball, &reused));
    AnyphysBodyDesc copied = reused;
    OK(anyphys_world_remove_body(world, ball));
    for (int turn = 0; turn < 1000; turn++) {
        OK(anyphys_body_get_desc(world, box, &reused));
    }
    NEAR(mass_of_copy(world, &copied), 1000 * PI / 6, 0.1);

    // A game that reads into one variable every frame does not fill its memory.
    AnyphysShape lent = copied.colliders[0].shape;
    for (int turn = 0; turn < 25; turn++) {
        OK(anyphys_body_get_desc(world, box, &reused));
    }
    float volume;
    REFUSED(anyphys_shape_get_volume(lent, &volume), INVALID_HANDLE, "shape");
    NEAR(mass_of_copy(world, &kept), 1000 * PI / 6, 0.1);
    NEAR(mass_of_copy(world, &reused), 8000, 0.1);
}

void test_names(AnyphysWorld world) {
    AnyphysStatus status = anyphys_world_step(world, -1, NULL);
    EXPECT(strcmp(anyphys_status_name(status), "ANYPHYS_STATUS_INVALID_ARGUMENT") == 0);
    EXPECT(strcmp(anyphys_status_name(ANYPHYS_STATUS_INTERNAL), "ANYPHYS_STATUS_INTERNAL") == 0);
    EXPECT(strcmp(anyphys_status_name((AnyphysStatus)99), "an unknown status") == 0);
}

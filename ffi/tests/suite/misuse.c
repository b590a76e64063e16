// Mistakes that a caller can make. Each gets its status, and changes nothing.

#define _XOPEN_SOURCE 700

#include "suite.h"

#include <math.h>
#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

static const AnyphysRay DOWN = {{0, 5, 0}, {0, -1, 0}, 10};

void test_bad_pointers(AnyphysWorld world) {
    AnyphysBodyDesc desc = anyphys_body_desc_default();
    AnyphysBodyId body;
    AnyphysShape shape;
    AnyphysSnapshot snapshot;
    size_t count;
    REFUSED(anyphys_world_create(engine_of(world), NULL, NULL), NULL_POINTER, "`world` is null");
    REFUSED(anyphys_world_create_body(world, NULL, &body), NULL_POINTER, "`desc` is null");
    REFUSED(anyphys_world_create_body(world, &desc, NULL), NULL_POINTER, "`body` is null");
    REFUSED(anyphys_world_create_bodies(world, &desc, 1, NULL, 0), NULL_POINTER, "bodies");
    desc.collider_count = 1;
    REFUSED(anyphys_world_create_body(world, &desc, &body), NULL_POINTER, "desc.colliders");
    EXPECT(body_count(world) == 0);

    REFUSED(anyphys_world_get_gravity(world, NULL), NULL_POINTER, "gravity");
    REFUSED(anyphys_world_get_bodies(world, NULL, 4, 0, &count), NULL_POINTER, "bodies");
    REFUSED(anyphys_world_get_bodies(world, &body, 1, 0, NULL), NULL_POINTER, "count");
    REFUSED(anyphys_body_desc_init(NULL, sizeof desc), NULL_POINTER, "desc");
    REFUSED(anyphys_shape_create_convex_hull(NULL, 4, &shape), NULL_POINTER, "points");
    REFUSED(anyphys_snapshot_load(NULL, &snapshot), NULL_POINTER, "path");
    REFUSED(anyphys_snapshot_load("\xff", &snapshot), INVALID_ARGUMENT, "UTF-8");
    REFUSED(anyphys_world_remove_bodies(world, &body, (size_t)-1), INVALID_ARGUMENT, "elements");
}

void test_bad_handles(AnyphysWorld world) {
    AnyphysWorldDesc settings = anyphys_world_desc_default();
    OK(anyphys_world_get_desc(world, &settings));
    AnyphysWorld gone, later, zero = {0};
    OK(anyphys_world_create(engine_of(world), &settings, &gone));
    OK(anyphys_world_destroy(gone));
    OK(anyphys_world_create(engine_of(world), &settings, &later));
    REFUSED(anyphys_world_destroy(gone), INVALID_HANDLE, "world");
    REFUSED(anyphys_world_step(gone, DT, NULL), INVALID_HANDLE, "world");
    REFUSED(anyphys_world_step(zero, DT, NULL), INVALID_HANDLE, "world");
    OK(anyphys_world_destroy(later));

    AnyphysColliderDesc collider = sphere(1);
    AnyphysBodyId body = add(world, ANYPHYS_BODY_KIND_FIXED, V(0, 0, 0), collider), other;
    AnyphysBodyDesc desc = anyphys_body_desc_default();
    desc.colliders = &collider;
    desc.collider_count = 1;
    REFUSED(anyphys_shape_destroy(collider.shape), INVALID_HANDLE, "shape");
    REFUSED(anyphys_world_create_body(world, &desc, &other), INVALID_HANDLE,
            "desc.colliders[0].shape");
    REFUSED(anyphys_shape_destroy((AnyphysShape){world.bits}), INVALID_HANDLE, "shape");
    REFUSED(anyphys_world_destroy((AnyphysWorld){body.bits}), INVALID_HANDLE, "world");

    // A lent handle is not the caller's, and ends with its loan.
    OK(anyphys_body_get_desc(world, body, &desc));
    AnyphysShape lent = desc.colliders[0].shape, kept;
    float volume;
    REFUSED(anyphys_shape_destroy(lent), NOT_ALLOWED, "lent");
    OK(anyphys_shape_clone(lent, &kept));
    OK(anyphys_end_loans());
    REFUSED(anyphys_shape_get_volume(lent, &volume), INVALID_HANDLE, "shape");
    OK(anyphys_shape_destroy(kept));
}

void test_bad_ids(AnyphysWorld world) {
    AnyphysBodyId stale = add_floor(world);
    OK(anyphys_world_remove_body(world, stale));
    AnyphysBodyId live = add_floor(world);
    OK(anyphys_body_check(world, live));
    REFUSED(anyphys_world_remove_body(world, stale), INVALID_ID, "body");
    REFUSED(anyphys_body_set_mass(world, stale, 1), INVALID_ID, "body");
    REFUSED(anyphys_body_check(world, (AnyphysBodyId){0}), INVALID_ID, "body");
    REFUSED(anyphys_joint_check(world, (AnyphysJointId){live.bits}), INVALID_ID, "joint");

    AnyphysBodyId both[] = {live, stale};
    AnyphysPose poses[2] = {{.position = {7, 7, 7}}};
    REFUSED(anyphys_world_get_body_poses(world, both, 2, poses, 0), INVALID_ID, "body");
    EXPECT(poses[0].position.x == 7);

    AnyphysWorld other;
    OK(anyphys_world_create(engine_of(world), NULL, &other));
    add_floor(other);
    REFUSED(anyphys_body_check(other, live), INVALID_ID, "world");
    OK(anyphys_world_destroy(other));
}

void test_bad_sizes(AnyphysWorld world) {
    AnyphysBodyDesc zeroed = {0}, newer = anyphys_body_desc_default();
    AnyphysBodyId body;
    newer.size += 8;
    REFUSED(anyphys_world_create_body(world, &zeroed, &body), INVALID_SIZE, "`desc.size` is 0");
    REFUSED(anyphys_world_create_body(world, &newer, &body), INVALID_SIZE, "desc.size");
    REFUSED(anyphys_body_desc_init(&zeroed, 4), INVALID_SIZE, "size");
    REFUSED(anyphys_body_get_desc(world, add_floor(world), &zeroed), INVALID_SIZE, "desc.size");

    AnyphysBodyDesc pair[] = {anyphys_body_desc_default(), zeroed};
    AnyphysBodyId ids[2];
    REFUSED(anyphys_world_create_bodies(world, pair, 2, ids, 0), INVALID_SIZE, "descs[1].size");
    EXPECT(body_count(world) == 1);
}

void test_bad_values(AnyphysWorld world) {
    AnyphysBodyId body = add(world, ANYPHYS_BODY_KIND_DYNAMIC, V(0, 0, 0), sphere(1)), other;
    AnyphysWorld unmade;
    AnyphysShape shape;
    REFUSED(anyphys_world_create(99, NULL, &unmade), INVALID_ARGUMENT, "`engine` is 99");
    REFUSED(anyphys_body_set_kind(world, body, 3), INVALID_ARGUMENT, "AnyphysBodyKind");
    REFUSED(anyphys_body_set_locks(world, body, 256), INVALID_ARGUMENT, "AnyphysAxisLocks");
    REFUSED(anyphys_body_set_mass(world, body, NAN), INVALID_ARGUMENT, "mass");
    REFUSED(anyphys_shape_create_sphere(-1, &shape), INVALID_ARGUMENT, "radius");
    REFUSED(anyphys_world_step(world, -1, NULL), INVALID_ARGUMENT, "dt");

    AnyphysColliderDesc collider = sphere(1);
    AnyphysColliderId added;
    collider.material.friction_combine = (AnyphysCombineRule)-1;
    REFUSED(anyphys_world_create_collider(world, body, &collider, &added), INVALID_ARGUMENT,
            "`desc.material.friction_combine`");
    OK(anyphys_shape_destroy(collider.shape));

    AnyphysJointDesc desc = anyphys_joint_desc_default();
    AnyphysJointId joint;
    REFUSED(anyphys_world_create_joint(world, &desc, &joint), INVALID_ID, "body");
    desc.second = body;
    desc.kind = 40;
    REFUSED(anyphys_world_create_joint(world, &desc, &joint), INVALID_ARGUMENT, "`desc.kind`");
    desc.kind = ANYPHYS_JOINT_KIND_HINGE;
    desc.axis.y = 1;
    REFUSED(anyphys_world_create_joint(world, &desc, &joint), INVALID_ARGUMENT, "partly unset");

    AnyphysBodyDesc plain = anyphys_body_desc_default();
    for (int i = 1; i < 64; i++) {
        OK(anyphys_world_create_body(world, &plain, &other));
    }
    REFUSED(anyphys_world_create_body(world, &plain, &other), LIMIT_REACHED, "max_bodies");
}

static bool meddle(const AnyphysParticipant *candidate, void *context) {
    AnyphysWorld world = *(AnyphysWorld *)context;
    AnyphysBodyId body = candidate->target.body;
    REFUSED(anyphys_body_check(world, body), IN_CALLBACK, "callback");
    REFUSED(anyphys_world_remove_body(world, body), IN_CALLBACK, "callback");
    REFUSED(anyphys_world_destroy(world), IN_CALLBACK, "callback");
    return false;
}

static void count_warning(const char *message, void *context) {
    *(int *)context += strstr(message, "the recording stopped") != NULL;
    REFUSED(anyphys_set_log_callback(NULL, NULL), IN_CALLBACK, "callback");
}

void test_callbacks(AnyphysWorld world) {
    AnyphysBodyId floor = add_floor(world);
    AnyphysQueryFilter filter = anyphys_query_filter_default();
    filter.predicate = meddle;
    filter.context = &world;
    AnyphysHit hit;
    OK(anyphys_world_cast_ray(world, DOWN, &filter, &hit));
    EXPECT(!hit.found);
    OK(anyphys_body_check(world, floor));

    // A recording whose file cannot grow says so in the log.
    char path[] = "/tmp/anyphys-recording-XXXXXX";
    close(mkstemp(path));
    OK(anyphys_world_start_recording_to(world, path));
    struct rlimit usual;
    getrlimit(RLIMIT_FSIZE, &usual);
    signal(SIGXFSZ, SIG_IGN);
    int warnings = 0;
    OK(anyphys_set_log_callback(count_warning, &warnings));
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){0, usual.rlim_max});
    AnyphysStep step;
    AnyphysStatus status = anyphys_world_step(world, DT, &step);
    setrlimit(RLIMIT_FSIZE, &usual);
    OK(anyphys_set_log_callback(NULL, NULL));
    EXPECT(status == ANYPHYS_STATUS_OK && warnings > 0);
    unlink(path);
}

typedef struct {
    AnyphysWorld world;
    pthread_mutex_t lock;
    int queries;
    int wrong;
} Shared;

// Casts rays until the world is gone.
static void *query(void *context) {
    Shared *shared = context;
    for (AnyphysStatus status = ANYPHYS_STATUS_OK; status == ANYPHYS_STATUS_OK; sched_yield()) {
        AnyphysHit hit;
        status = anyphys_world_cast_ray(shared->world, DOWN, NULL, &hit);
        pthread_mutex_lock(&shared->lock);
        shared->queries++;
        shared->wrong += status == ANYPHYS_STATUS_OK ? !hit.found || fabsf(hit.distance - 5) > 1e-3f
                                                     : status != ANYPHYS_STATUS_INVALID_HANDLE;
        pthread_mutex_unlock(&shared->lock);
    }
    return NULL;
}

void test_threads(AnyphysWorld world) {
    Shared shared = {.lock = PTHREAD_MUTEX_INITIALIZER};
    AnyphysWorldDesc desc = anyphys_world_desc_default();
    desc.threads = 2;
    OK(anyphys_world_create(engine_of(world), &desc, &shared.world));
    add_floor(shared.world);
    REFUSED(anyphys_world_step(world, -1, NULL), INVALID_ARGUMENT, "dt");

    pthread_t threads[3];
    for (size_t i = 0; i < LENGTH(threads); i++) {
        EXPECT(pthread_create(&threads[i], NULL, query, &shared) == 0);
    }
    for (int queries = 0, steps = 0; queries < 300 || steps < 10; steps++, sched_yield()) {
        AnyphysBodyId ball = add(shared.world, ANYPHYS_BODY_KIND_DYNAMIC, V(5, 1, 0), sphere(1));
        run(shared.world, 1);
        OK(anyphys_world_remove_body(shared.world, ball));
        pthread_mutex_lock(&shared.lock);
        queries = shared.wrong ? 300 : shared.queries;
        pthread_mutex_unlock(&shared.lock);
    }
    OK(anyphys_world_destroy(shared.world));
    for (size_t i = 0; i < LENGTH(threads); i++) {
        pthread_join(threads[i], NULL);
    }
    EXPECT(shared.wrong == 0);
    // The other threads' errors are their own.
    EXPECT(strstr(anyphys_last_error(), "dt") != NULL);
}

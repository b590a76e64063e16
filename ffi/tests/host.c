// Uses the shared library as a plug-in host does: loaded late, on a small stack, across a fork, and
// unloaded again. Arguments: the library and an engine's name. It prints "ok", or why it has no world.

#define _POSIX_C_SOURCE 200809L

#include <anyphys.h>
#include <dirent.h>
#include <dlfcn.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

static void *library;
static const char *engine_name;

static void expect(bool holds, const char *what) {
    if (!holds) {
        fprintf(stderr, "%s: failed: %s\n", engine_name, what);
        exit(1);
    }
}

static void (*find(const char *name))(void) {
    void (*function)(void);
    void *address = dlsym(library, name);
    expect(address != NULL, name);
    memcpy(&function, &address, sizeof function);
    return function;
}

#define CALL(name) ((__typeof__(&anyphys_##name))find("anyphys_" #name))
#define OK(name, ...) expect(CALL(name)(__VA_ARGS__) == ANYPHYS_STATUS_OK, #name)

#define DEFAULT(Type, variable, name) \
    Type variable;                    \
    CALL(name##_init)(&variable, sizeof variable)

static int thread_count(void) {
    DIR *tasks = opendir("/proc/self/task");
    int count = 0;
    while (readdir(tasks) != NULL) {
        count++;
    }
    closedir(tasks);
    return count;
}

static AnyphysWorld world;
static AnyphysBodyId last_box;

// Enough boxes for every engine to use its threads. They begin deep in the floor, which takes the
// most stack.
static void *build(void *unused) {
    AnyphysEngineInfo info;
    AnyphysEngine engine = ANYPHYS_ENGINE_JOLT;
    for (;; engine++) {
        OK(engine_get_info, engine, &info);
        if (strcmp(info.name, engine_name) == 0) {
            break;
        }
    }
    DEFAULT(AnyphysWorldDesc, settings, world_desc);
    settings.threads = 2;
    settings.can_sleep = false;
    if (CALL(world_create)(engine, &settings, &world) != ANYPHYS_STATUS_OK) {
        printf("%s\n", CALL(last_error)());
        exit(0);
    }
    DEFAULT(AnyphysBodyDesc, desc, body_desc);
    DEFAULT(AnyphysColliderDesc, collider, collider_desc);
    desc.colliders = &collider;
    desc.collider_count = 1;
    for (int i = 0; i <= 150; i++) {
        float half = i == 0 ? 400 : 0.5f;
        desc.kind = i == 0 ? ANYPHYS_BODY_KIND_FIXED : ANYPHYS_BODY_KIND_DYNAMIC;
        desc.position = anyphys_vec3(2.0f * i, i == 0 ? -0.5f : 0.4f, 0);
        OK(shape_create_cuboid, anyphys_vec3(half, 0.5f, half), &collider.shape);
        OK(world_create_body, world, &desc, &last_box);
        OK(shape_destroy, collider.shape);
    }
    DEFAULT(AnyphysCharacterDesc, walker, character_desc);
    AnyphysCharacterId character;
    walker.position = anyphys_vec3(2.2f, 0, 0);
    OK(world_create_character, world, &walker, &character);
    return unused;
}

static void *play(void *unused) {
    for (int i = 0; i < 40; i++) {
        OK(world_step, world, 1.0f / 60, NULL);
    }
    AnyphysPose pose;
    OK(body_get_pose, world, last_box, &pose);
    expect(pose.position.y > 0.48f && pose.position.y < 0.52f, "the box rests on the floor");
    return unused;
}

static void on_a_small_stack(void *(*work)(void *)) {
    pthread_attr_t small;
    pthread_t thread;
    pthread_attr_init(&small);
    pthread_attr_setstacksize(&small, 128 << 10);
    expect(pthread_create(&thread, &small, work, NULL) == 0, "pthread_create");
    pthread_join(thread, NULL);
}

// A thread is listed for a moment after it has been joined.
static bool threads_return_to(int count) {
    for (int tries = 0; tries < 500 && thread_count() != count; tries++) {
        nanosleep(&(struct timespec){0, 10000000}, NULL);
    }
    return thread_count() == count;
}

int main(int count, char **arguments) {
    engine_name = count > 2 ? arguments[2] : "";
    const int threads = thread_count();
    for (int round = 0; round < 2; round++) {
        library = dlopen(arguments[1], RTLD_NOW);
        expect(library != NULL, "dlopen");
        on_a_small_stack(build);
        on_a_small_stack(play);

        // An emulator cannot fork a program with threads.
        if (count < 4) {
            const pid_t child = fork();
            if (child == 0) {
                alarm(60);
                play(NULL);
                OK(world_destroy, world);
                _exit(0);
            }
            int status = 1;
            waitpid(child, &status, 0);
            expect(status == 0, "a forked child steps on");
        }

        OK(world_destroy, world);
        dlclose(library);
        expect(threads_return_to(threads), "no thread outlives the last world");
    }
    puts("ok");
    return 0;
}

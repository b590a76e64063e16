// Runs every test on each engine that is named on the command line.

#include "suite.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static const char *engine_name;
static int failures;

void expect(bool holds, const char *text, const char *file, int line) {
    if (!holds) {
        fprintf(stderr, "%s:%d: on %s, not true: %s\n", file, line, engine_name, text);
        failures++;
    }
}

void expect_near(double value, double expected, double tolerance, const char *text,
                 const char *file, int line) {
    if (!(fabs(value - expected) <= tolerance)) {
        fprintf(stderr, "%s:%d: on %s, %s is %g and not within %g of %g\n", file, line, engine_name,
                text, value, tolerance, expected);
        failures++;
    }
}

void expect_status(AnyphysStatus status, AnyphysStatus expected, const char *words,
                   const char *text, const char *file, int line) {
    if (status != expected || !strstr(anyphys_last_error(), words)) {
        fprintf(stderr, "%s:%d: on %s, %s gave %d \"%s\" and not %d \"%s\"\n", file, line,
                engine_name, text, (int)status, anyphys_last_error(), (int)expected, words);
        failures++;
    }
}

AnyphysEngine engine_of(AnyphysWorld world) {
    AnyphysEngine engine;
    OK(anyphys_world_get_engine(world, &engine));
    return engine;
}

bool supports(AnyphysWorld world, AnyphysCapability capability) {
    AnyphysSupport support;
    OK(anyphys_world_get_support(world, capability, &support));
    return support.level != ANYPHYS_SUPPORT_LEVEL_UNSUPPORTED;
}

void run(AnyphysWorld world, int steps) {
    while (steps-- > 0) {
        OK(anyphys_world_step(world, DT, NULL));
    }
}

AnyphysVec3 position_of(AnyphysWorld world, AnyphysBodyId body) {
    AnyphysVec3 position;
    OK(anyphys_body_get_position(world, body, &position));
    return position;
}

size_t body_count(AnyphysWorld world) {
    size_t count;
    OK(anyphys_world_get_body_count(world, &count));
    return count;
}

AnyphysColliderDesc sphere(float radius) {
    AnyphysColliderDesc collider = anyphys_collider_desc_default();
    OK(anyphys_shape_create_sphere(radius, &collider.shape));
    return collider;
}

AnyphysColliderDesc cuboid(float x, float y, float z) {
    AnyphysColliderDesc collider = anyphys_collider_desc_default();
    OK(anyphys_shape_create_cuboid(V(x, y, z), &collider.shape));
    return collider;
}

AnyphysBodyId add(AnyphysWorld world, AnyphysBodyKind kind, AnyphysVec3 position,
                  AnyphysColliderDesc collider) {
    AnyphysBodyDesc desc = anyphys_body_desc_default();
    desc.kind = kind;
    desc.position = position;
    desc.colliders = &collider;
    desc.collider_count = 1;
    AnyphysBodyId body;
    OK(anyphys_world_create_body(world, &desc, &body));
    OK(anyphys_shape_destroy(collider.shape));
    return body;
}

AnyphysBodyId add_floor(AnyphysWorld world) {
    return add(world, ANYPHYS_BODY_KIND_FIXED, V(0, -0.5f, 0), cuboid(50, 0.5f, 50));
}

static AnyphysEngine find_engine(const char *name) {
    AnyphysEngine engines[3];
    size_t count;
    OK(anyphys_get_engines(engines, LENGTH(engines), 0, &count));
    for (size_t i = 0; i < count; i++) {
        AnyphysEngineInfo info;
        OK(anyphys_engine_get_info(engines[i], &info));
        if (strcmp(info.name, name) == 0) {
            return engines[i];
        }
    }
    fprintf(stderr, "the library has no engine `%s`\n", name);
    exit(2);
}

#define ENTRY(name) test_##name,

int main(int count, char **arguments) {
    void (*const tests[])(AnyphysWorld) = {TESTS(ENTRY)};
    for (int argument = 1; argument < count; argument++) {
        engine_name = arguments[argument];
        AnyphysEngine engine = find_engine(engine_name);
        int before = failures;
        for (size_t i = 0; i < LENGTH(tests); i++) {
            AnyphysWorldDesc desc = anyphys_world_desc_default();
            desc.threads = 1;
            desc.max_bodies = 64;
            desc.max_contacts = 256;
            AnyphysWorld world;
            OK(anyphys_world_create(engine, &desc, &world));
            tests[i](world);
            OK(anyphys_world_destroy(world));
        }
        printf("%s: %zu tests, %d failed checks\n", engine_name, LENGTH(tests), failures - before);
    }
    return failures > 0 || count < 2;
}

// What the tests share. Each gets a new world, and expects what mechanics or geometry says.

#ifndef SUITE_H
#define SUITE_H

#include <anyphys.h>

#define GRAVITY 9.81f
#define PI 3.14159265f
#define DT (1.0f / 60.0f)
#define LENGTH(array) (sizeof(array) / sizeof *(array))
#define V anyphys_vec3

#define EXPECT(condition) expect(condition, #condition, __FILE__, __LINE__)
#define NEAR(value, expected, tolerance)                                                           \
    expect_near(value, expected, tolerance, #value, __FILE__, __LINE__)
#define OK(call) expect_status(call, ANYPHYS_STATUS_OK, "", #call, __FILE__, __LINE__)
// The message must hold `words`.
#define REFUSED(call, status, words)                                                               \
    expect_status(call, ANYPHYS_STATUS_##status, words, #call, __FILE__, __LINE__)

void expect(bool holds, const char *text, const char *file, int line);
void expect_near(double value, double expected, double tolerance, const char *text,
                 const char *file, int line);
void expect_status(AnyphysStatus status, AnyphysStatus expected, const char *words,
                   const char *text, const char *file, int line);

AnyphysEngine engine_of(AnyphysWorld world);
bool supports(AnyphysWorld world, AnyphysCapability capability);
void run(AnyphysWorld world, int steps);
AnyphysVec3 position_of(AnyphysWorld world, AnyphysBodyId body);
size_t body_count(AnyphysWorld world);

// Each has a new shape handle, which `add` destroys.
AnyphysColliderDesc sphere(float radius);
AnyphysColliderDesc cuboid(float x, float y, float z);
AnyphysBodyId add(AnyphysWorld world, AnyphysBodyKind kind, AnyphysVec3 position,
                  AnyphysColliderDesc collider);
// Its top is at y = 0.
AnyphysBodyId add_floor(AnyphysWorld world);

#define TESTS(X)                                                                                   \
    X(library)                                                                                     \
    X(shapes)                                                                                      \
    X(bodies)                                                                                      \
    X(bulk_reads)                                                                                  \
    X(colliders)                                                                                   \
    X(fixed_timestep)                                                                              \
    X(queries)                                                                                     \
    X(events)                                                                                      \
    X(debug_lines)                                                                                 \
    X(joints)                                                                                      \
    X(articulations)                                                                               \
    X(ragdolls)                                                                                    \
    X(characters)                                                                                  \
    X(vehicles)                                                                                    \
    X(soft_bodies)                                                                                 \
    X(fields)                                                                                      \
    X(water)                                                                                       \
    X(terrains)                                                                                    \
    X(skeletons)                                                                                   \
    X(shape_pairs)                                                                                 \
    X(snapshots)                                                                                   \
    X(checkpoints)                                                                                 \
    X(replays)                                                                                     \
    X(peers)                                                                                       \
    X(pose_history)                                                                                \
    X(deltas)                                                                                      \
    X(gltf)                                                                                        \
    X(padding)                                                                                     \
    X(loans)                                                                                       \
    X(names)                                                                                       \
    X(bad_pointers)                                                                                \
    X(bad_handles)                                                                                 \
    X(bad_ids)                                                                                     \
    X(bad_sizes)                                                                                   \
    X(bad_values)                                                                                  \
    X(callbacks)                                                                                   \
    X(threads)

#define DECLARE(name) void test_##name(AnyphysWorld world);
TESTS(DECLARE)

#endif

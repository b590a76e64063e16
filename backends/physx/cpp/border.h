#pragma once

// Written by `cargo xtask header` from the backend's Rust, which has the comments.

#include <cstdint>

#include "foundation/PxTransform.h"

namespace physx {
class PxArticulationLink;
class PxArticulationReducedCoordinate;
class PxBaseTask;
class PxGeometry;
class PxMaterial;
class PxPhysics;
class PxRigidActor;
class PxScene;
}

namespace anyphys {
using namespace physx;
template <class T> using MaybeUninit = T;
}

namespace anyphys {

enum class LinkMotion : uint32_t {
    Fixed,
    Hinge,
    Slider,
};

enum class Travel : uint32_t {
    Free,
    Limited,
    Locked,
};

enum class ConstraintKind : uint32_t {
    Axes,
    Distance,
    Gear,
    RackAndPinion,
    Pulley,
};

enum class Search : uint32_t {
    Closest,
    Any,
    All,
};

enum class Wants : uint32_t {
    Reports = 1,
    Modification = 2,
    Ccd = 4,
    Screening = 8,
    Counting = 16,
};

struct Gains {
    float stiffness;
    float damping;
    bool is_rigid() const { return stiffness == 0.0f; }
};

struct AxisSpec {
    Travel travel;
    float min;
    float max;
    Gains limit_gains;
    float max_effort;
    float position;
    float velocity;
    Gains drive_gains;
    bool is_locked() const { return travel == Travel::Locked; }
    bool is_driven() const { return max_effort > 0.0f; }
    bool is_sprung() const { return is_driven() && !drive_gains.is_rigid(); }
};

struct Slide {
    PxVec3 center;
    PxVec3 up;
    float half_height;
    float radius;
    float skin;
    PxVec3 displacement;
    void *context;
    bool (*accepts)(void*, uint32_t);
    void (*touched)(void*, uint32_t, const PxVec3*, const PxVec3*);
};

struct ConstraintSpec {
    ConstraintKind kind;
    AxisSpec axes[6];
    uint32_t body_locks;
    uint32_t held;
    float cone;
    float target[4];
    float ratio;
    float points[2][3];
    bool swings() const { return !axes[4].is_locked(); }
};

struct JointSpec {
    PxTransform frames[2];
    ConstraintSpec constraint;
    bool may_be_redundant;
};

struct Hit {
    uint32_t tag;
    uint32_t triangle;
    float distance;
    PxVec3 point;
    PxVec3 normal;
};

struct Sink {
    void *context;
    bool (*accepts)(void*, uint32_t);
    void (*found)(void*, const Hit*);
};

using Task = PxBaseTask*;

struct SceneSettings {
    PxVec3 gravity;
    float bounce_threshold;
    bool uses_tgs;
};

struct Helpers {
    const void *pool;
    uint32_t count;
    void (*spawn)(const void*, Task);
};

struct Probe {
    uint32_t tags[2];
    PxTransform body_poses[2];
    PxVec3 point;
    PxVec3 normal;
    float separation;
};

struct Response {
    PxVec3 surface_velocity;
    bool blocks;
    bool slides;
};

struct Contact {
    uint32_t tags[2];
    uint32_t triangles[2];
    PxVec3 point;
    PxVec3 normal;
    float separation;
    float impulse;
};

struct Hooks {
    const void *rules;
    void *output;
    bool (*allows)(const void*, uint32_t, uint32_t);
    void (*respond)(const void*, const Probe*, MaybeUninit<Response>*);
    bool (*drops)(const void*, const Probe*);
    void (*report)(void*, const Contact*);
};

extern "C" {

extern PxArticulationReducedCoordinate *anyphys_physx_create_articulation(PxPhysics *physics,
                                                                          bool fixed_base,
                                                                          uint32_t position_iterations,
                                                                          uint32_t velocity_iterations);

extern void anyphys_physx_join_link(PxArticulationLink *link,
                                    const PxTransform (*frames)[2],
                                    LinkMotion motion);

extern void anyphys_physx_set_link_axis(PxArticulationLink *link,
                                        const AxisSpec *axis,
                                        float share);

extern void anyphys_physx_add_tendon(PxArticulationLink *base,
                                     PxArticulationLink *const *links,
                                     const uint32_t *parents,
                                     const float *weights,
                                     uint32_t count,
                                     float rest_length,
                                     const Gains *gains);

extern void anyphys_physx_set_articulation_state(PxArticulationLink *const *links,
                                                 uint32_t count,
                                                 const PxTransform *pose,
                                                 const PxVec3 (*velocity)[2],
                                                 const float *positions,
                                                 const float *speeds);

extern void *anyphys_controller_create(PxScene *scene, PxMaterial *material);

extern void anyphys_controller_release(void *controller);

extern void anyphys_controller_slide(void *controller, const Slide *slide, PxVec3 *end);

extern void *anyphys_physx_create_joint(PxScene *scene,
                                        PxRigidActor *first,
                                        PxRigidActor *second,
                                        const JointSpec *spec,
                                        float damping_share);

extern void anyphys_physx_update_joint(void *joint, const JointSpec *spec);

extern void anyphys_physx_destroy_joint(void *joint);

extern void anyphys_physx_joint_reaction(void *joint, PxVec3 *force, PxVec3 *torque);

extern void anyphys_cast_ray(const PxScene *scene,
                             const PxVec3 *origin,
                             const PxVec3 *direction,
                             float max_distance,
                             Search search,
                             const Sink *sink);

extern void anyphys_cast_shape(const PxScene *scene,
                               const PxGeometry *geometry,
                               const PxTransform *pose,
                               const PxVec3 *direction,
                               float max_distance,
                               Search search,
                               const Sink *sink);

extern void anyphys_overlap(const PxScene *scene,
                            const PxGeometry *geometry,
                            const PxTransform *pose,
                            const Sink *sink);

extern void anyphys_closest_point(const PxScene *scene,
                                  const PxVec3 *point,
                                  float max_distance,
                                  const Sink *sink);

extern void anyphys_colliders_near(const PxScene *scene,
                                   const PxVec3 *min,
                                   const PxVec3 *max,
                                   const Sink *sink);

extern void anyphys_run_task(Task task);

extern void *anyphys_scene_create(PxPhysics *physics,
                                  const SceneSettings *settings,
                                  PxScene **created);

extern void anyphys_scene_release(void *scene);

extern bool anyphys_scene_start_step(void *scene,
                                     float dt,
                                     const Helpers *helpers,
                                     const Hooks *hooks);

extern bool anyphys_scene_finish_step(void *scene);

extern bool anyphys_initialize(PxPhysics *physics,
                               void (*report)(const char*, const char*, uint32_t));

extern const PxGeometry *anyphys_round_create(float radius, float half_height, bool is_cone);

extern void anyphys_round_release(const PxGeometry *geometry);

}  // extern "C"

}  // namespace anyphys

#pragma once

// Written by `cargo xtask header` from the backend's Rust, which has the comments.

#include <Jolt/Jolt.h>

#include <Jolt/Physics/Body/Body.h>

struct JPH_PhysicsSystem;

namespace anyphys {
using namespace JPH;
}

namespace anyphys {

enum class ConstraintKind : uint32_t {
    Axes,
    Distance,
    Gear,
    RackAndPinion,
    Pulley,
};

enum class Travel : uint32_t {
    Free,
    Limited,
    Locked,
};

enum class Search : uint32_t {
    Closest,
    Any,
    All,
};

enum class VehicleKind : uint32_t {
    Wheeled,
    Tracked,
    Motorcycle,
};

enum class BodyFlag : uint32_t {
    Rigid = 1,
    Compound = 2,
    Filtered = 4,
    CustomMaterial = 8,
    OneWay = 16,
    ReportsContacts = 32,
    Screened = 64,
    ManySolids = 128,
};

struct Part {
    uint64_t user_data;
    uint32_t sub_shape;
};

struct Slide {
    Float3 center;
    Float3 up;
    float half_height;
    float radius;
    float skin;
    Float3 displacement;
    void *context;
    bool (*accepts)(void*, const Part*);
    void (*touched)(void*, const Part*, const Float3*, const Float3*);
};

struct Pose {
    Float3 position;
    Float4 rotation;
};

struct Term {
    Body *bodies[2];
    Pose frames[2];
    float position;
    float weight;
    bool slides;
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
    Pose frames[2];
    ConstraintSpec constraint;
};

struct Traits {
    uint64_t user_data;
    uint32_t layer;
    float friction;
    float restitution;
};

struct Dynamics {
    float mass;
    Float3 moments;
    Float4 inertia_frame;
    float gravity_scale;
    float max_linear_speed;
    float max_angular_speed;
    uint8_t free_axes;
    bool gyroscopic;
    bool ccd;
    bool can_sleep;
};

using Job = void*;

struct Hit {
    Part part;
    uint32_t triangle;
    float distance;
    Float3 point;
    Float3 normal;
};

struct Query {
    void *context;
    bool (*accepts)(void*, const Part*);
    void (*found)(void*, const Hit*);
};

struct Reason {
    uint8_t text[256];
};

struct Child {
    const Shape *shape;
    Pose pose;
};

struct BodyState {
    uint8_t bytes[144];
};

struct Settings {
    uint32_t velocity_iterations;
    uint32_t position_iterations;
    float bounce_threshold;
    float penetration_slop;
    bool corrects;
    bool warm_start;
    bool can_sleep;
};

struct Helpers {
    const void *pool;
    uint32_t count;
    void (*spawn)(const void*, Job);
};

struct Probe {
    Part parts[2];
    Float4 rotations[2];
    Float3 normal;
    float separation;
    float approach;
    Float3 earlier_velocity;
};

struct Response {
    float friction;
    float restitution;
    Float3 surface_velocity;
    bool report;
};

struct Touch {
    Part parts[2];
    Float3 points[2];
    Float3 normal;
    Float3 centers[2];
    float radii[2];
    bool dynamic[2];
};

struct Rules {
    const void *context;
    bool (*allows)(const void*, const Part*, const Part*);
    bool (*respond)(const void*, const Probe*, Response*);
    float (*soft_friction)(const void*, float, const Part*);
    bool (*drops)(const void*, const Touch*);
};

struct Needs {
    bool listener;
    bool sweeps;
};

struct Motion {
    uint32_t slot;
    Pose pose;
    Float3 linear_velocity;
    Float3 angular_velocity;
    bool sleeping;
};

struct Point {
    Float3 position;
    float separation;
    float impulse;
};

struct Manifold {
    Part parts[2];
    uint32_t triangles[2];
    Float3 normal;
    uint32_t point_count;
    Point points[4];
};

struct Outcome {
    const Motion *motions;
    const Manifold *const *manifolds;
    uint32_t motion_count;
    uint32_t manifold_count;
    bool contacts_dropped;
};

template<typename T>
struct List {
    const T *items;
    size_t count;
    const T *begin() const { return items; }
    const T *end() const { return items + count; }
};

struct Corners {
    uint32_t vertices[3];
};

template<size_t COUNT>
struct Element {
    uint32_t vertices[COUNT];
    float rest;
    float compliance;
};

struct Blueprint {
    List<Float3> rest_positions;
    const Float3 *positions;
    const float *inverse_masses;
    List<Corners> faces;
    List<Element<2>> edges;
    List<Element<4>> bends;
    List<Element<4>> volumes;
    uint64_t user_data;
    Float3 origin;
    uint32_t layer;
    float friction;
    float radius;
    float gravity_scale;
    bool can_sleep;
};

struct SoftDrive {
    uint32_t iterations;
    float damping;
    float pressure;
    float sleep_speed;
};

struct WheelSpec {
    Float3 position;
    float radius;
    float inertia;
    float travel;
};

struct Axle {
    int32_t wheels[2];
    float torque_share;
};

struct Spec {
    uint32_t priority;
    VehicleKind kind;
    Float3 forward;
    Float3 up;
    float max_torque;
    float idle_rpm;
    float max_rpm;
    float engine_inertia;
    float engine_damping;
    float limited_slip;
    float max_lean;
    uint32_t curve_count;
    uint32_t wheel_count;
    uint32_t axle_count;
    const float (*curve)[2];
    const WheelSpec *wheels;
    const Axle *axles;
};

struct Controls {
    float dt;
    float rpm;
    float throttle;
    float ratio;
    float clutch;
    float steering;
    Float3 lean;
};

struct WheelDrive {
    uint32_t ground;
    Float3 point;
    Float3 normal;
    float extension;
    float friction;
    float spin;
    float steering_angle;
    float brake_torque;
    float stiffness;
    float damping;
    float preload;
};

struct Drive {
    Controls controls;
    const WheelDrive *wheels;
};

struct WheelMotion {
    float spin;
    float steering_angle;
    float impulse;
};

extern "C" {

extern void anyphys_jolt_slide_capsule(JPH_PhysicsSystem *world, const Slide *slide, Float3 *end);

extern void *anyphys_jolt_create_coupling(JPH_PhysicsSystem *world,
                                          uint32_t slot,
                                          const Term *terms,
                                          uint32_t count,
                                          float rest,
                                          const Gains *spring);

extern void anyphys_jolt_destroy_coupling(JPH_PhysicsSystem *world, void *coupling);

extern void *anyphys_jolt_create_joint(JPH_PhysicsSystem *world,
                                       uint32_t slot,
                                       Body *first,
                                       Body *second,
                                       const JointSpec *spec,
                                       bool adapts_iterations);

extern void anyphys_jolt_update_joint(void *joint, const JointSpec *spec);

extern void anyphys_jolt_refresh_joint(void *joint);

extern void anyphys_jolt_destroy_joint(JPH_PhysicsSystem *world, void *joint);

extern void anyphys_jolt_joint_reaction(void *joint, Float3 *force, Float3 *torque);

extern Body *anyphys_jolt_create_body(JPH_PhysicsSystem *world,
                                      uint32_t id,
                                      uint32_t motion_type,
                                      const Shape *shape,
                                      const Pose *pose,
                                      const Traits *traits);

extern void anyphys_jolt_expect_ids(JPH_PhysicsSystem *world, const BodyID *ids, uint32_t count);

extern void anyphys_jolt_shape_changed(JPH_PhysicsSystem *world, Body *body);

extern void anyphys_jolt_add_bodies(JPH_PhysicsSystem *world, BodyID *ids, uint32_t count);

extern void anyphys_jolt_remove_bodies(JPH_PhysicsSystem *world, BodyID *ids, uint32_t count);

extern void anyphys_jolt_destroy_body(JPH_PhysicsSystem *world, Body *body);

extern void anyphys_jolt_set_dynamics(JPH_PhysicsSystem *world,
                                      Body *body,
                                      const Dynamics *dynamics);

extern void anyphys_jolt_set_traits(JPH_PhysicsSystem *world, Body *body, const Traits *traits);

extern void anyphys_jolt_set_shape(JPH_PhysicsSystem *world,
                                   Body *body,
                                   const Shape *shape,
                                   Float3 *moved);

extern void anyphys_jolt_set_pose(JPH_PhysicsSystem *world, Body *body, const Pose *pose);

extern void anyphys_jolt_get_pose(const Body *body, Pose *pose);

extern void anyphys_jolt_set_velocity(JPH_PhysicsSystem *world,
                                      Body *body,
                                      const Float3 *linear,
                                      const Float3 *angular);

extern void anyphys_jolt_add_load(Body *body, const Float3 *force, const Float3 *torque);

extern void anyphys_jolt_set_awake(JPH_PhysicsSystem *world, Body *body, bool awake);

extern void anyphys_jolt_run_job(Job job);

extern void anyphys_jolt_cast_ray(const JPH_PhysicsSystem *world,
                                  const Float3 *origin,
                                  const Float3 *direction,
                                  float max_distance,
                                  Search search,
                                  const Query *query);

extern void anyphys_jolt_cast_shape(const JPH_PhysicsSystem *world,
                                    const Shape *shape,
                                    const Pose *pose,
                                    const Float3 *direction,
                                    float max_distance,
                                    Search search,
                                    const Query *query);

extern void anyphys_jolt_overlap(const JPH_PhysicsSystem *world,
                                 const Shape *shape,
                                 const Pose *pose,
                                 const Query *query);

extern void anyphys_jolt_closest_point(const JPH_PhysicsSystem *world,
                                       const Float3 *point,
                                       float max_distance,
                                       const Query *query);

extern void anyphys_jolt_colliders_near(const JPH_PhysicsSystem *world,
                                        const Float3 *low,
                                        const Float3 *high,
                                        uint32_t layer,
                                        const Body *except,
                                        const Query *query);

extern const Shape *anyphys_jolt_empty(Reason *reason);

extern const Shape *anyphys_jolt_sphere(float radius, Reason *reason);

extern const Shape *anyphys_jolt_box(const Float3 *half_extents, float rounding, Reason *reason);

extern const Shape *anyphys_jolt_capsule(float half_height, float radius, Reason *reason);

extern const Shape *anyphys_jolt_cylinder(float half_height,
                                          float radius,
                                          float rounding,
                                          Reason *reason);

extern const Shape *anyphys_jolt_cone(float half_height, float radius, Reason *reason);

extern const Shape *anyphys_jolt_plane(float half_extent, Reason *reason);

extern const Shape *anyphys_jolt_hull(const Float3 *points,
                                      uint32_t count,
                                      float rounding,
                                      float tolerance,
                                      float scale,
                                      Reason *reason);

extern const Shape *anyphys_jolt_mesh(const Float3 *vertices,
                                      uint32_t vertex_count,
                                      const uint32_t (*triangles)[3],
                                      uint32_t triangle_count,
                                      Reason *reason);

extern const Shape *anyphys_jolt_height_field(const float *heights,
                                              uint32_t columns,
                                              uint32_t rows,
                                              const Float3 *scale,
                                              Reason *reason);

extern const Shape *anyphys_jolt_compound(const Child *children, uint32_t count, Reason *reason);

extern const Shape *anyphys_jolt_open_compound(const Child *children,
                                               uint32_t count,
                                               Reason *reason);

extern bool anyphys_jolt_put_child(Shape *compound,
                                   uint32_t index,
                                   const Shape *shape,
                                   const Pose *pose);

extern void anyphys_jolt_pop_child(Shape *compound);

extern const Shape *anyphys_jolt_with_center_of_mass(const Shape *shape,
                                                     const Float3 *center,
                                                     Reason *reason);

extern void anyphys_jolt_retain_shape(const Shape *shape);

extern bool anyphys_jolt_is_built_alike();

extern void anyphys_jolt_mend_fine_meshes();

extern uint32_t anyphys_jolt_awake_bodies(const JPH_PhysicsSystem *world,
                                          uint32_t *slots,
                                          uint32_t room);

extern void anyphys_jolt_save_body(const JPH_PhysicsSystem *world,
                                   const Body *body,
                                   BodyState *state);

extern void anyphys_jolt_restore_body(JPH_PhysicsSystem *world, Body *body, const BodyState *state);

extern void *anyphys_jolt_save(const JPH_PhysicsSystem *world,
                               const uint32_t *soft_ids,
                               uint32_t count);

extern bool anyphys_jolt_restore(JPH_PhysicsSystem *world, const void *state);

extern void anyphys_jolt_destroy_state(void *state);

extern bool anyphys_jolt_prepare_to_restore(void *stepper);

extern void *anyphys_jolt_create_stepper(JPH_PhysicsSystem *system, const Settings *with);

extern void anyphys_jolt_destroy_stepper(void *stepper);

extern bool anyphys_jolt_step(void *stepper,
                              float dt,
                              const Helpers *helpers,
                              const Rules *rules,
                              const Needs *needs,
                              Outcome *outcome);

extern bool anyphys_jolt_can_allocate(uint64_t bytes);

extern Body *anyphys_jolt_create_soft_body(JPH_PhysicsSystem *world,
                                           uint32_t id,
                                           const Blueprint *plan);

extern void anyphys_jolt_destroy_soft_body(JPH_PhysicsSystem *world, Body *body);

extern void anyphys_jolt_wake_soft_body(JPH_PhysicsSystem *world, Body *body);

extern bool anyphys_jolt_is_soft_body_awake(const Body *body);

extern void anyphys_jolt_shift_soft_body(JPH_PhysicsSystem *world,
                                         Body *body,
                                         const Float3 *offset);

extern void anyphys_jolt_set_soft_inverse_masses(Body *body, const float *inverse_masses);

extern void anyphys_jolt_set_soft_velocities(Body *body, const Float3 *velocities);

extern void anyphys_jolt_push_soft_body(Body *body, const Float3 *forces, float dt);

extern void anyphys_jolt_aim_soft_vertex(Body *body,
                                         uint32_t index,
                                         const Float3 *target,
                                         float dt);

extern void anyphys_jolt_drive_soft_body(Body *body, const SoftDrive *drive);

extern void anyphys_jolt_read_soft_body(Body *body, Float3 *positions, Float3 *velocities);

extern void *anyphys_jolt_create_vehicle(JPH_PhysicsSystem *world, Body *chassis, const Spec *spec);

extern void anyphys_jolt_destroy_vehicle(JPH_PhysicsSystem *world, void *vehicle);

extern void anyphys_jolt_drive_vehicle(void *vehicle, const Drive *drive);

extern void anyphys_jolt_read_wheel(const void *vehicle, uint32_t index, WheelMotion *motion);

extern float anyphys_jolt_read_rpm(const void *vehicle);

}  // extern "C"

}  // namespace anyphys

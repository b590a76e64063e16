// anyphys: write a game's physics once, and run it on Jolt, Rapier or PhysX.
// Licensed under MIT or Apache-2.0. Written by `cargo xtask header`: do not edit.
//
// Units are SI and angles are radians. Space is right-handed with Y up.
//
// Status       A call that is refused changes nothing, and `anyphys_last_error` says why.
// Pointers     A pointer is null or valid, and is not kept after the call. Null is refused unless
//              the function says what it means, or the count that goes with it is 0. Texts are
//              UTF-8.
// Handles      Worlds, shapes and the like are numbers that are never used twice. Destroy each
//              once; any use after that is refused.
// Descriptors  Start from `anyphys_..._default()`, which sets `size`.
// Lists        A list goes to a buffer of `capacity` elements that lie `stride` bytes apart, or
//              packed with a stride of 0. `count` gets the length of the whole list. With a null
//              buffer and a capacity of 0, that is all that is asked for.
// Loans        The lists, texts and handles in a descriptor that a call reads back are lent, until
//              the thread reads back into the same variable, calls `anyphys_end_loans` or ends. A
//              copy of the descriptor stays valid for 1,000 more read-backs.
// Bytes        Padding in whatever the library writes is zero.
// Threads      Any thread may make any call. Calls that read one world run side by side, and one
//              that changes it waits for them.

#ifndef ANYPHYS_H
#define ANYPHYS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

/// The version of the ABI. It changes only when old programs would break.
#define ANYPHYS_ABI_VERSION 1

/// The revision of that version. It rises when functions, fields or values are added.
#define ANYPHYS_ABI_REVISION 1

/// Stands for none in a `float` that may be left out. It is the lowest finite `float`.
#define ANYPHYS_UNSET (-3.4028234663852886e38f)

/// Stands for none in a `uint32_t` that may be left out.
#define ANYPHYS_UNSET_INTEGER 4294967295

/// The most points that a contact lists.
#define ANYPHYS_MAX_CONTACT_POINTS 8

/// In place of the index of a surface: a cell with no ground.
#define ANYPHYS_EMPTY_CELL 255

/// How a call went. Unless it is `ANYPHYS_STATUS_OK`, `anyphys_last_error` says why.
enum AnyphysStatus
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    /// The call did its work.
    ANYPHYS_STATUS_OK = 0,
    /// A value lies outside what the call accepts, or is none of its enum's.
    ANYPHYS_STATUS_INVALID_ARGUMENT = 1,
    /// An id is zero, stale, of another world or of another kind.
    ANYPHYS_STATUS_INVALID_ID = 2,
    /// The arguments are sound, but the object is in no state for the call.
    ANYPHYS_STATUS_NOT_ALLOWED = 3,
    /// The world has no room for one more object.
    ANYPHYS_STATUS_LIMIT_REACHED = 4,
    /// The engine lacks a feature that the call needs.
    ANYPHYS_STATUS_UNSUPPORTED = 5,
    /// The engine is not compiled into this library.
    ANYPHYS_STATUS_ENGINE_NOT_BUILT = 6,
    /// The engine itself failed.
    ANYPHYS_STATUS_ENGINE_FAILED = 7,
    /// A file or stored bytes could not be read or written.
    ANYPHYS_STATUS_BAD_DATA = 8,
    /// A pointer that the call needs is null.
    ANYPHYS_STATUS_NULL_POINTER = 9,
    /// A handle is zero, destroyed or of another kind.
    ANYPHYS_STATUS_INVALID_HANDLE = 10,
    /// A descriptor's `size` is that of no version that this library knows.
    ANYPHYS_STATUS_INVALID_SIZE = 11,
    /// The list is longer than the buffer. The buffer is full, and the count is the whole list's.
    ANYPHYS_STATUS_BUFFER_TOO_SMALL = 12,
    /// A callback called into a world.
    ANYPHYS_STATUS_IN_CALLBACK = 13,
    /// A bug in anyphys. A world that was being changed can from now on only be destroyed.
    ANYPHYS_STATUS_INTERNAL = 14,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum AnyphysStatus AnyphysStatus;
#else
typedef uint32_t AnyphysStatus;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

/// A physics engine.
enum AnyphysEngine
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    /// The first of Jolt, PhysX and Rapier that is compiled in.
    ANYPHYS_ENGINE_DEFAULT = 0,
    /// Jolt Physics.
    ANYPHYS_ENGINE_JOLT = 1,
    /// NVIDIA PhysX.
    ANYPHYS_ENGINE_PHYSX = 2,
    /// Rapier.
    ANYPHYS_ENGINE_RAPIER = 3,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum AnyphysEngine AnyphysEngine;
#else
typedef uint32_t AnyphysEngine;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

/// A feature that an engine may have, approximate or lack.
enum AnyphysCapability
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    /// A step uses several threads.
    ANYPHYS_CAPABILITY_PARALLEL_STEP = 0,
    /// The origin can be moved under a running world.
    ANYPHYS_CAPABILITY_ORIGIN_SHIFT = 1,
    /// Every body is kept in the XY plane.
    ANYPHYS_CAPABILITY_PLANAR_WORLDS = 2,
    /// Fast bodies do not pass through fixed or moving ones.
    ANYPHYS_CAPABILITY_CCD = 3,
    /// Spinning bodies precess and tumble.
    ANYPHYS_CAPABILITY_GYROSCOPIC_FORCE = 4,
    /// A material can hold harder at rest than when it slides.
    ANYPHYS_CAPABILITY_STATIC_FRICTION = 5,
    /// Exact cylinders.
    ANYPHYS_CAPABILITY_CYLINDERS = 6,
    /// Exact cones.
    ANYPHYS_CAPABILITY_CONES = 7,
    /// A triangle mesh can be the shape of a dynamic body.
    ANYPHYS_CAPABILITY_DYNAMIC_MESHES = 8,
    /// Colliders that report what is inside them.
    ANYPHYS_CAPABILITY_SENSORS = 9,
    /// A contact reports the impulse that the solver applied.
    ANYPHYS_CAPABILITY_CONTACT_IMPULSES = 10,
    /// A surface can move like a conveyor belt.
    ANYPHYS_CAPABILITY_SURFACE_VELOCITY = 11,
    /// A collider can block from one side only.
    ANYPHYS_CAPABILITY_ONE_WAY_COLLIDERS = 12,
    /// Rolling bodies slow down and stop.
    ANYPHYS_CAPABILITY_ROLLING_RESISTANCE = 13,
    /// Fixed, point, hinge, slider and distance joints, with limits.
    ANYPHYS_CAPABILITY_JOINTS = 14,
    /// Velocity and position motors with a largest effort.
    ANYPHYS_CAPABILITY_JOINT_MOTORS = 15,
    /// Limits that give like a spring.
    ANYPHYS_CAPABILITY_SOFT_JOINT_LIMITS = 16,
    /// A joint breaks above a force or torque.
    ANYPHYS_CAPABILITY_JOINT_BREAKING = 17,
    /// A distance joint keeps a smallest distance, as a rod does.
    ANYPHYS_CAPABILITY_MINIMUM_DISTANCE = 18,
    /// Cone and swing-twist joints.
    ANYPHYS_CAPABILITY_SWING_TWIST_JOINTS = 19,
    /// Joints with each of six degrees of freedom free, limited or locked.
    ANYPHYS_CAPABILITY_SIX_DOF_JOINTS = 20,
    /// Two rotations coupled by a ratio.
    ANYPHYS_CAPABILITY_GEAR_JOINTS = 21,
    /// A rotation coupled to a translation.
    ANYPHYS_CAPABILITY_RACK_AND_PINION_JOINTS = 22,
    /// Two bodies on one rope over fixed points.
    ANYPHYS_CAPABILITY_PULLEY_JOINTS = 23,
    /// Trees of links that are driven and read in joint space.
    ANYPHYS_CAPABILITY_ARTICULATIONS = 24,
    /// One joint of an articulation follows another.
    ANYPHYS_CAPABILITY_MIMIC_JOINTS = 25,
    /// A spring acts on a weighted sum of an articulation's joints.
    ANYPHYS_CAPABILITY_TENDONS = 26,
    /// Kinematic character controllers.
    ANYPHYS_CAPABILITY_CHARACTERS = 27,
    /// The engine has a vehicle of its own.
    ANYPHYS_CAPABILITY_ENGINE_VEHICLES = 28,
    /// Cars with suspension and a drivetrain.
    ANYPHYS_CAPABILITY_WHEELED_VEHICLES = 29,
    /// Vehicles that run and steer on two tracks.
    ANYPHYS_CAPABILITY_TRACKED_VEHICLES = 30,
    /// Two-wheeled vehicles that keep their balance.
    ANYPHYS_CAPABILITY_MOTORCYCLES = 31,
    /// The engine has a soft-body solver of its own.
    ANYPHYS_CAPABILITY_ENGINE_SOFT_BODIES = 32,
    /// Soft surfaces that stretch and bend.
    ANYPHYS_CAPABILITY_CLOTH = 33,
    /// Soft chains of edges.
    ANYPHYS_CAPABILITY_ROPE = 34,
    /// Closed soft surfaces filled with gas.
    ANYPHYS_CAPABILITY_PRESSURE = 35,
    /// Soft solids of tetrahedra.
    ANYPHYS_CAPABILITY_SOFT_VOLUMES = 36,
    /// A vertex attached to a dynamic body pulls on that body.
    ANYPHYS_CAPABILITY_TWO_WAY_ATTACHMENTS = 37,
    /// Soft bodies collide with each other.
    ANYPHYS_CAPABILITY_SOFT_AGAINST_SOFT = 38,
    /// A soft body collides with itself.
    ANYPHYS_CAPABILITY_SELF_COLLISION = 39,
    /// Rays hit soft bodies that have no faces.
    ANYPHYS_CAPABILITY_ROPE_RAY_CASTS = 40,
    /// A world can be rolled back to an earlier state.
    ANYPHYS_CAPABILITY_CHECKPOINTS = 41,
    /// After a rollback, the same calls give the same bits as the first time.
    ANYPHYS_CAPABILITY_EXACT_CHECKPOINTS = 42,
    /// Nothing tunnels, catches on a seam or gains energy, and only what is at rest sleeps.
    ANYPHYS_CAPABILITY_CONTACT_CORRECTIONS = 43,
    /// Joints hold under any load, keep their energy, and pass on no more than breaks them.
    ANYPHYS_CAPABILITY_JOINT_CORRECTIONS = 44,
    /// Zones of gravity and wind, a gravity for one body, and explosions.
    ANYPHYS_CAPABILITY_FIELDS = 45,
    /// Fluids in which bodies float and characters swim.
    ANYPHYS_CAPABILITY_WATER = 46,
    /// Ground with a material for each cell, which can be edited in place.
    ANYPHYS_CAPABILITY_TERRAIN = 47,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum AnyphysCapability AnyphysCapability;
#else
typedef uint32_t AnyphysCapability;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

/// How well an engine has a `AnyphysCapability`.
enum AnyphysSupportLevel
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    /// The engine does it.
    ANYPHYS_SUPPORT_LEVEL_NATIVE = 0,
    /// anyphys does it, written once above the engines.
    ANYPHYS_SUPPORT_LEVEL_EMULATED = 1,
    /// It works, but less exactly than the contract asks.
    ANYPHYS_SUPPORT_LEVEL_APPROXIMATE = 2,
    /// Using it is an `ANYPHYS_STATUS_UNSUPPORTED`.
    ANYPHYS_SUPPORT_LEVEL_UNSUPPORTED = 3,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum AnyphysSupportLevel AnyphysSupportLevel;
#else
typedef uint32_t AnyphysSupportLevel;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

/// A part of the API.
enum AnyphysArea
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    /// Stepping and the world's settings.
    ANYPHYS_AREA_WORLD = 0,
    /// Rigid bodies and their materials.
    ANYPHYS_AREA_BODY = 1,
    /// Shapes and colliders.
    ANYPHYS_AREA_SHAPE = 2,
    /// Rays, casts and overlaps.
    ANYPHYS_AREA_QUERY = 3,
    /// Contacts, sensors and contact rules.
    ANYPHYS_AREA_EVENT = 4,
    /// Joints and articulations.
    ANYPHYS_AREA_JOINT = 5,
    /// Character controllers.
    ANYPHYS_AREA_CHARACTER = 6,
    /// Vehicles.
    ANYPHYS_AREA_VEHICLE = 7,
    /// Cloth, rope and jelly.
    ANYPHYS_AREA_SOFT_BODY = 8,
    /// Saving and restoring.
    ANYPHYS_AREA_STATE = 9,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum AnyphysArea AnyphysArea;
#else
typedef uint32_t AnyphysArea;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

/// A setting that may be left to the engine's backend.
enum AnyphysSwitch
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    /// Off.
    ANYPHYS_SWITCH_OFF = 0,
    /// On.
    ANYPHYS_SWITCH_ON = 1,
    /// As the backend chooses.
    ANYPHYS_SWITCH_DEFAULT = 2,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum AnyphysSwitch AnyphysSwitch;
#else
typedef uint32_t AnyphysSwitch;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

/// One of PhysX's two solvers.
enum AnyphysPhysxSolver
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    /// Temporal Gauss-Seidel, which holds tall stacks.
    ANYPHYS_PHYSX_SOLVER_TGS = 0,
    /// Projected Gauss-Seidel: a little faster, and softer.
    ANYPHYS_PHYSX_SOLVER_PGS = 1,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum AnyphysPhysxSolver AnyphysPhysxSolver;
#else
typedef uint32_t AnyphysPhysxSolver;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

/// What an event says. Later revisions may add kinds, so pass over those that you do not know.
enum AnyphysEventKind
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    /// Two colliders began to touch, and one of them has contact events.
    ANYPHYS_EVENT_KIND_CONTACT_BEGAN = 0,
    /// They still touch and are awake, and one of them has persisted events.
    ANYPHYS_EVENT_KIND_CONTACT_PERSISTED = 1,
    /// They parted, or one was removed or disabled. Each begin gets exactly one.
    ANYPHYS_EVENT_KIND_CONTACT_ENDED = 2,
    /// A collider or a character entered a sensor.
    ANYPHYS_EVENT_KIND_SENSOR_ENTERED = 3,
    /// It left, or one of the two was removed or disabled. Each entry gets exactly one.
    ANYPHYS_EVENT_KIND_SENSOR_EXITED = 4,
    /// A dynamic body fell asleep.
    ANYPHYS_EVENT_KIND_SLEPT = 5,
    /// A dynamic body woke.
    ANYPHYS_EVENT_KIND_WOKE = 6,
    /// Something went beyond the world's extent or became non-finite, and was disabled.
    ANYPHYS_EVENT_KIND_LEFT_WORLD = 7,
    /// A joint broke, and was disabled.
    ANYPHYS_EVENT_KIND_JOINT_BROKE = 8,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum AnyphysEventKind AnyphysEventKind;
#else
typedef uint32_t AnyphysEventKind;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

/// The kinds of shape.
enum AnyphysGeometryKind
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    /// A box.
    ANYPHYS_GEOMETRY_KIND_CUBOID = 0,
    /// A ball.
    ANYPHYS_GEOMETRY_KIND_SPHERE = 1,
    /// A capsule along Y.
    ANYPHYS_GEOMETRY_KIND_CAPSULE = 2,
    /// A cylinder along Y.
    ANYPHYS_GEOMETRY_KIND_CYLINDER = 3,
    /// A cone with its tip at `y = half_height` and its base at `y = -half_height`.
    ANYPHYS_GEOMETRY_KIND_CONE = 4,
    /// Everything below `y = 0`.
    ANYPHYS_GEOMETRY_KIND_PLANE = 5,
    /// A convex polyhedron.
    ANYPHYS_GEOMETRY_KIND_CONVEX_HULL = 6,
    /// A surface of triangles.
    ANYPHYS_GEOMETRY_KIND_TRIANGLE_MESH = 7,
    /// A grid of heights.
    ANYPHYS_GEOMETRY_KIND_HEIGHT_FIELD = 8,
    /// One or more convex parts, none of them a compound.
    ANYPHYS_GEOMETRY_KIND_COMPOUND = 9,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum AnyphysGeometryKind AnyphysGeometryKind;
#else
typedef uint32_t AnyphysGeometryKind;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

/// What moves a body.
enum AnyphysBodyKind
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    /// Nothing: level geometry.
    ANYPHYS_BODY_KIND_FIXED = 0,
    /// The game, by a velocity or a target. It pushes dynamic bodies and nothing pushes it.
    ANYPHYS_BODY_KIND_KINEMATIC = 1,
    /// Gravity, forces, contacts and joints.
    ANYPHYS_BODY_KIND_DYNAMIC = 2,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum AnyphysBodyKind AnyphysBodyKind;
#else
typedef uint32_t AnyphysBodyKind;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

/// How two colliders' values become the one of their contact. When their rules differ, the later in
/// this list wins.
enum AnyphysCombineRule
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    /// Their mean.
    ANYPHYS_COMBINE_RULE_AVERAGE = 0,
    /// The smaller.
    ANYPHYS_COMBINE_RULE_MIN = 1,
    /// Their product.
    ANYPHYS_COMBINE_RULE_MULTIPLY = 2,
    /// The larger.
    ANYPHYS_COMBINE_RULE_MAX = 3,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum AnyphysCombineRule AnyphysCombineRule;
#else
typedef uint32_t AnyphysCombineRule;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

/// What a line shows.
enum AnyphysDebugKind
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    /// A collider of a fixed body.
    ANYPHYS_DEBUG_KIND_FIXED = 0,
    /// A collider of a kinematic body, or a character.
    ANYPHYS_DEBUG_KIND_KINEMATIC = 1,
    /// A collider of an awake dynamic body, or a wheel.
    ANYPHYS_DEBUG_KIND_DYNAMIC = 2,
    /// A collider of a sleeping body.
    ANYPHYS_DEBUG_KIND_SLEEPING = 3,
    /// A sensor.
    ANYPHYS_DEBUG_KIND_SENSOR = 4,
    /// The box around a collider.
    ANYPHYS_DEBUG_KIND_BOUNDS = 5,
    /// The normal at a contact point.
    ANYPHYS_DEBUG_KIND_CONTACT = 6,
    /// A joint.
    ANYPHYS_DEBUG_KIND_JOINT = 7,
    /// An edge of a soft body.
    ANYPHYS_DEBUG_KIND_SOFT_BODY = 8,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum AnyphysDebugKind AnyphysDebugKind;
#else
typedef uint32_t AnyphysDebugKind;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

/// How a joint ties its two frames. Its axis is the frames' X.
enum AnyphysJointKind
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    /// The frames coincide.
    ANYPHYS_JOINT_KIND_FIXED = 0,
    /// The origins coincide, and the bodies turn freely.
    ANYPHYS_JOINT_KIND_POINT = 1,
    /// The second frame only turns about the axis.
    ANYPHYS_JOINT_KIND_HINGE = 2,
    /// The second frame only moves along the axis.
    ANYPHYS_JOINT_KIND_SLIDER = 3,
    /// The distance between the origins stays in a range, which starts at zero or more.
    ANYPHYS_JOINT_KIND_DISTANCE = 4,
    /// The origins coincide, and the second axis stays in a cone around the first.
    ANYPHYS_JOINT_KIND_SWING_TWIST = 5,
    /// Each of the six degrees of freedom is free, limited or locked.
    ANYPHYS_JOINT_KIND_SIX_DOF = 6,
    /// Couples the spin of each body about its own frame's axis. Other joints must hold the two.
    ANYPHYS_JOINT_KIND_GEAR = 7,
    /// Couples the first body's spin about its axis to the second's speed along its own. Other
    /// joints must hold the two.
    ANYPHYS_JOINT_KIND_RACK_AND_PINION = 8,
    /// The origins hang on one rope over two fixed points.
    ANYPHYS_JOINT_KIND_PULLEY = 9,
    /// A spring pulls the second origin toward the first, which the game moves.
    ANYPHYS_JOINT_KIND_GRAB = 10,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum AnyphysJointKind AnyphysJointKind;
#else
typedef uint32_t AnyphysJointKind;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

/// One of the six degrees of freedom of a joint's second frame within its first.
enum AnyphysJointAxis
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    /// Along X, as a slider moves.
    ANYPHYS_JOINT_AXIS_TRANSLATION_X = 0,
    /// Along Y.
    ANYPHYS_JOINT_AXIS_TRANSLATION_Y = 1,
    /// Along Z.
    ANYPHYS_JOINT_AXIS_TRANSLATION_Z = 2,
    /// About X, as a hinge turns.
    ANYPHYS_JOINT_AXIS_ROTATION_X = 3,
    /// About Y.
    ANYPHYS_JOINT_AXIS_ROTATION_Y = 4,
    /// About Z.
    ANYPHYS_JOINT_AXIS_ROTATION_Z = 5,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum AnyphysJointAxis AnyphysJointAxis;
#else
typedef uint32_t AnyphysJointAxis;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

/// The ways in which a link can move on its parent.
enum AnyphysLinkJointKind
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    /// Not at all.
    ANYPHYS_LINK_JOINT_KIND_FIXED = 0,
    /// It turns about the axis. Without a limit, its position and its motor count whole turns.
    ANYPHYS_LINK_JOINT_KIND_HINGE = 1,
    /// It moves along the axis.
    ANYPHYS_LINK_JOINT_KIND_SLIDER = 2,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum AnyphysLinkJointKind AnyphysLinkJointKind;
#else
typedef uint32_t AnyphysLinkJointKind;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

/// How a vehicle steers and stays upright.
enum AnyphysVehicleKind
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    /// It steers by turning wheels.
    ANYPHYS_VEHICLE_KIND_WHEELED = 0,
    /// The wheels on each side carry one driven track, and it steers by slowing the inner one,
    /// which at full lock runs backward. It has no use for differentials.
    ANYPHYS_VEHICLE_KIND_TRACKED = 1,
    /// It has two wheels in line, keeps its balance, and leans into turns.
    ANYPHYS_VEHICLE_KIND_MOTORCYCLE = 2,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum AnyphysVehicleKind AnyphysVehicleKind;
#else
typedef uint32_t AnyphysVehicleKind;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

/// What simulates a vehicle.
enum AnyphysVehicleSolver
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    /// The engine's own vehicle where it has one, else the shared one.
    ANYPHYS_VEHICLE_SOLVER_AUTOMATIC = 0,
    /// The engine's own. Where it has none, that is `ANYPHYS_STATUS_UNSUPPORTED`.
    ANYPHYS_VEHICLE_SOLVER_ENGINE = 1,
    /// The ray-cast vehicle of anyphys, which handles the same on every engine.
    ANYPHYS_VEHICLE_SOLVER_SHARED = 2,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum AnyphysVehicleSolver AnyphysVehicleSolver;
#else
typedef uint32_t AnyphysVehicleSolver;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

/// Which axles the engine drives. Wheels that are abreast, to within half a radius, make an axle.
enum AnyphysDrivenAxles
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    /// Those in `differentials`.
    ANYPHYS_DRIVEN_AXLES_LISTED = 0,
    /// The foremost.
    ANYPHYS_DRIVEN_AXLES_FRONT = 1,
    /// All but the foremost, unless there is only that one.
    ANYPHYS_DRIVEN_AXLES_REAR = 2,
    /// Every one.
    ANYPHYS_DRIVEN_AXLES_ALL = 3,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum AnyphysDrivenAxles AnyphysDrivenAxles;
#else
typedef uint32_t AnyphysDrivenAxles;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

/// What simulates a soft body. Soft bodies on different solvers pass through each other.
enum AnyphysSoftSolver
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    /// The engine's own, until the body needs something that only the shared one has.
    ANYPHYS_SOFT_SOLVER_AUTOMATIC = 0,
    /// The engine's own. What that lacks is an `ANYPHYS_STATUS_UNSUPPORTED`.
    ANYPHYS_SOFT_SOLVER_ENGINE = 1,
    /// The solver of anyphys, which behaves the same on every engine.
    ANYPHYS_SOFT_SOLVER_SHARED = 2,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum AnyphysSoftSolver AnyphysSoftSolver;
#else
typedef uint32_t AnyphysSoftSolver;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

/// What a field does.
enum AnyphysFieldKind
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    /// Gravity in one direction: `acceleration`.
    ANYPHYS_FIELD_KIND_GRAVITY = 0,
    /// Gravity toward the field's origin, as of a planet: `strength`, `radius` and `falloff`.
    ANYPHYS_FIELD_KIND_POINT_GRAVITY = 1,
    /// Air, which drags with `density * drag * area * speed^2 / 2`: `velocity`, `density` and `drag`.
    ANYPHYS_FIELD_KIND_WIND = 2,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum AnyphysFieldKind AnyphysFieldKind;
#else
typedef uint32_t AnyphysFieldKind;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

/// The bits of a set of world axes along or about which a dynamic body does not move.
enum AnyphysAxisLocks
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    /// No movement along X.
    ANYPHYS_AXIS_LOCKS_TRANSLATION_X = 1,
    /// No movement along Y.
    ANYPHYS_AXIS_LOCKS_TRANSLATION_Y = 2,
    /// No movement along Z.
    ANYPHYS_AXIS_LOCKS_TRANSLATION_Z = 4,
    /// No turning about X.
    ANYPHYS_AXIS_LOCKS_ROTATION_X = 8,
    /// No turning about Y.
    ANYPHYS_AXIS_LOCKS_ROTATION_Y = 16,
    /// No turning about Z.
    ANYPHYS_AXIS_LOCKS_ROTATION_Z = 32,
    /// No movement along any axis.
    ANYPHYS_AXIS_LOCKS_TRANSLATION = 7,
    /// No turning about any axis.
    ANYPHYS_AXIS_LOCKS_ROTATION = 56,
    /// Only what stays in the XY plane.
    ANYPHYS_AXIS_LOCKS_PLANAR = 28,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum AnyphysAxisLocks AnyphysAxisLocks;
#else
typedef uint32_t AnyphysAxisLocks;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

/// The bits of a set of kinds of body.
enum AnyphysBodyKinds
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    /// Fixed bodies.
    ANYPHYS_BODY_KINDS_FIXED = 1,
    /// Kinematic bodies and characters.
    ANYPHYS_BODY_KINDS_KINEMATIC = 2,
    /// Dynamic bodies and soft bodies.
    ANYPHYS_BODY_KINDS_DYNAMIC = 4,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum AnyphysBodyKinds AnyphysBodyKinds;
#else
typedef uint32_t AnyphysBodyKinds;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

/// An engine with its name and version. The texts last as long as the process.
typedef struct AnyphysEngineInfo {
    /// The engine.
    AnyphysEngine engine;
    /// Its lower-case name.
    const char *name;
    /// Its version, such as `"5.6.0"`.
    const char *version;
} AnyphysEngineInfo;

/// An engine's answer about a capability. The text lasts as long as the process.
typedef struct AnyphysSupport {
    /// How well it has the feature.
    AnyphysSupportLevel level;
    /// A sentence on how or why; empty where there is nothing to add.
    const char *note;
} AnyphysSupport;

/// Takes a warning of anyphys or of an engine, in UTF-8. It may run on any thread, on several at
/// once, and inside a step. It must return, and cannot use any world.
typedef void (*AnyphysLogCallback)(const char *message, void *context);

/// A point or a direction. Space is right-handed, with Y up.
typedef struct AnyphysVec3 {
    float x;
    float y;
    float z;
} AnyphysVec3;

/// A rotation, as a unit quaternion. No rotation is `{0, 0, 0, 1}`.
typedef struct AnyphysQuat {
    float x;
    float y;
    float z;
    float w;
} AnyphysQuat;

/// A position and a rotation: a frame, given in its parent frame.
typedef struct AnyphysPose {
    /// The frame's origin, in metres. Default: zero.
    AnyphysVec3 position;
    /// Its rotation, a unit quaternion as xyzw. Default: none.
    AnyphysQuat rotation;
} AnyphysPose;

/// Jolt's solver settings. What is unset takes the backend's own choice.
typedef struct AnyphysJoltTuning {
    /// Velocity iterations a step, from 2 to 255. Default: `ANYPHYS_UNSET_INTEGER`.
    uint32_t velocity_iterations;
    /// Position iterations a step, from 0 to 255. Default: `ANYPHYS_UNSET_INTEGER`.
    uint32_t position_iterations;
    /// Whether a step starts from the impulses of the one before. Default: the backend's choice.
    AnyphysSwitch warm_start;
} AnyphysJoltTuning;

/// Rapier's solver settings. What is unset takes the backend's own choice.
typedef struct AnyphysRapierTuning {
    /// Solver iterations a step, each a small time step of its own, from 1 to 255. Default:
    /// `ANYPHYS_UNSET_INTEGER`.
    uint32_t solver_iterations;
    /// Gauss-Seidel sweeps in each of those, from 1 to 255. Default: `ANYPHYS_UNSET_INTEGER`.
    uint32_t internal_iterations;
    /// Whether a step starts from the impulses of the one before. Default: the backend's choice.
    AnyphysSwitch warm_start;
} AnyphysRapierTuning;

/// PhysX's solver settings. What is unset takes the backend's own choice.
typedef struct AnyphysPhysxTuning {
    /// The solver. Default: TGS.
    AnyphysPhysxSolver solver;
    /// Position iterations a step, from 1 to 255. Default: `ANYPHYS_UNSET_INTEGER`.
    uint32_t position_iterations;
    /// Velocity iterations a step, from 0 to 255. Default: `ANYPHYS_UNSET_INTEGER`.
    uint32_t velocity_iterations;
} AnyphysPhysxTuning;

/// The settings of a world.
typedef struct AnyphysWorldDesc {
    /// The size of this struct in bytes, which its default sets.
    uint32_t size;
    /// Gravity in m/s^2, at most 1e6 on each axis. Default: (0, -9.81, 0).
    AnyphysVec3 gravity;
    /// Into how many equal parts each step is split, from 1 to 64. Each part finds contacts anew.
    /// Default: 1.
    uint32_t substeps;
    /// How many threads a step may use, from 1 to 256; 1 means no parallel work. Worlds with the
    /// same engine and count share a pool. Default: `ANYPHYS_UNSET_INTEGER`, which means the
    /// machine's cores.
    uint32_t threads;
    /// The most bodies, from 1 to 4,194,304. Default: 65,536.
    uint32_t max_bodies;
    /// How many contacts the game expects, from 1 to 4,194,304. Room for more is made as it is
    /// needed. A step is refused if the game has put so many bodies into one another that they make
    /// four times this many pairs, or four times the default. Default: 65,536.
    uint32_t max_contacts;
    /// How far from the origin a body may be on each axis, in metres from 1 to 1e6. One that goes
    /// further is disabled and reported. Default: 100,000.
    float extent;
    /// The approach speed below which nothing bounces, in m/s from 0.01 to 1e5. Default: 1.
    float bounce_threshold;
    /// The speed cap of every body, in m/s up to 1e5. Default: 500.
    float max_linear_speed;
    /// The spin cap of every body, in rad/s up to 1e4. Default: 200.
    float max_angular_speed;
    /// Whether bodies at rest fall asleep. Default: true.
    bool can_sleep;
    /// Whether every body stays in its XY plane and turns only about Z. Default: false.
    bool planar;
    /// Whether the contacts of all colliders can be read, not only of those with contact events. It
    /// costs time for each touching pair. Default: false.
    bool track_all_contacts;
    /// Features without which creating the world fails. Default: none.
    const AnyphysCapability *required;
    /// How many there are in `required`.
    size_t required_count;
    /// Settings that only Jolt reads.
    AnyphysJoltTuning jolt;
    /// Settings that only Rapier reads.
    AnyphysRapierTuning rapier;
    /// Settings that only PhysX reads.
    AnyphysPhysxTuning physx;
    /// Unused. Its alignment puts what follows beyond the padding of the struct's first layout.
    size_t reserved;
    /// Whether anyphys corrects what the engines get wrong: tunnelling, seams, rolling, chains of
    /// bounces, sleep and more. Turn it off only to compare the raw engines. Default: true.
    bool corrections;
} AnyphysWorldDesc;

/// One simulation, on one engine.
///
/// Any thread may use it. Calls that only read run side by side, and one that changes it waits for
/// them.
typedef struct AnyphysWorld {
    /// The handle as a number; 0 is none.
    uint64_t bits;
} AnyphysWorld;

/// Names one body of one world. Once that is removed, using its id is an error.
typedef struct AnyphysBodyId {
    /// The id as a number below 2^53; 0 is none.
    uint64_t bits;
} AnyphysBodyId;

/// A body after a step that moved it.
typedef struct AnyphysMovedBody {
    /// The body.
    AnyphysBodyId body;
    /// Its user data.
    uint64_t user_data;
    /// The pose of its origin in world space.
    AnyphysPose pose;
    /// The velocity of its centre of mass in world space, in m/s.
    AnyphysVec3 linear_velocity;
    /// Its spin in world space, in rad/s.
    AnyphysVec3 angular_velocity;
    /// Whether it fell asleep, so that later steps leave it out.
    bool sleeping;
} AnyphysMovedBody;

/// Names one collider of one world. Once that is removed, using its id is an error.
typedef struct AnyphysColliderId {
    /// The id as a number below 2^53; 0 is none.
    uint64_t bits;
} AnyphysColliderId;

/// Names one character of one world. Once that is removed, using its id is an error.
typedef struct AnyphysCharacterId {
    /// The id as a number below 2^53; 0 is none.
    uint64_t bits;
} AnyphysCharacterId;

/// Names one soft body of one world. Once that is removed, using its id is an error.
typedef struct AnyphysSoftBodyId {
    /// The id as a number below 2^53; 0 is none.
    uint64_t bits;
} AnyphysSoftBodyId;

/// The thing that a hit or an event is about. The ids that do not apply are zero.
typedef struct AnyphysTarget {
    /// The rigid body, if it is one.
    AnyphysBodyId body;
    /// That body's collider.
    AnyphysColliderId collider;
    /// The character, if it is one.
    AnyphysCharacterId character;
    /// The soft body, if it is one.
    AnyphysSoftBodyId soft_body;
} AnyphysTarget;

/// A target with its user data, which stays meaningful after the target is removed.
typedef struct AnyphysParticipant {
    /// What it is.
    AnyphysTarget target;
    /// The user data of the body, character or soft body.
    uint64_t user_data;
    /// The user data of the collider; 0 for a character or a soft body.
    uint64_t collider_user_data;
} AnyphysParticipant;

/// One point of a `AnyphysContact`.
typedef struct AnyphysContactPoint {
    /// Where it is in world space, in metres.
    AnyphysVec3 position;
    /// The gap there when the contact was found, in metres; negative where they overlap.
    float separation;
    /// Its share of the contact's impulse, in N*s.
    float impulse;
} AnyphysContactPoint;

/// Two colliders that touch, as of the last step in which one of them was awake.
typedef struct AnyphysContact {
    /// The collider with the lower id.
    AnyphysParticipant first;
    /// The other collider.
    AnyphysParticipant second;
    /// The unit normal in world space, from the first collider to the second.
    AnyphysVec3 normal;
    /// How fast they closed along the normal before the step, in m/s; zero or more.
    float approach_speed;
    /// The impulse along the normal over the whole step, in N*s. Divided by the step's length it is
    /// the force.
    float impulse;
    /// Where a collider is a mesh, the triangle under the first point, in the caller's numbering.
    /// Otherwise `ANYPHYS_UNSET_INTEGER`.
    uint32_t triangle;
    /// How many of `points` count: 1 or more.
    uint32_t point_count;
    /// Its points, the deepest first.
    AnyphysContactPoint points[ANYPHYS_MAX_CONTACT_POINTS];
} AnyphysContact;

/// Two colliders that stopped touching, in the order of their begin event.
typedef struct AnyphysContactEnd {
    /// The first collider.
    AnyphysParticipant first;
    /// The second collider.
    AnyphysParticipant second;
} AnyphysContactEnd;

/// A sensor and what is or was inside it.
typedef struct AnyphysSensorVisit {
    /// The sensor.
    AnyphysParticipant sensor;
    /// The visitor.
    AnyphysParticipant visitor;
} AnyphysSensorVisit;

/// The body that an event is about.
typedef struct AnyphysBodyEvent {
    /// The body.
    AnyphysBodyId body;
    /// Its user data.
    uint64_t user_data;
} AnyphysBodyEvent;

/// The body, character or soft body that left the world.
typedef struct AnyphysDeparture {
    /// The rigid body, if it was one. Otherwise zero.
    AnyphysBodyId body;
    /// The character, if it was one. Otherwise zero.
    AnyphysCharacterId character;
    /// The soft body, if it was one. Otherwise zero.
    AnyphysSoftBodyId soft_body;
    /// Its user data.
    uint64_t user_data;
} AnyphysDeparture;

/// Names one joint of one world. Once that is removed, using its id is an error.
typedef struct AnyphysJointId {
    /// The id as a number below 2^53; 0 is none.
    uint64_t bits;
} AnyphysJointId;

/// What a joint does to its second body, in world space.
typedef struct AnyphysReaction {
    /// The force at the origin of the second frame, in newtons.
    AnyphysVec3 force;
    /// The torque about that point, in newton metres.
    AnyphysVec3 torque;
} AnyphysReaction;

/// A joint that broke. It is disabled, and its id stays valid.
typedef struct AnyphysJointBreak {
    /// The joint.
    AnyphysJointId joint;
    /// Its user data.
    uint64_t user_data;
    /// The reaction that broke it.
    AnyphysReaction reaction;
} AnyphysJointBreak;

/// The details of an event, in the member that its kind chooses.
typedef union AnyphysEventData {
    /// For a contact that began or persisted.
    AnyphysContact contact;
    /// For a contact that ended.
    AnyphysContactEnd contact_end;
    /// For a sensor that was entered or exited.
    AnyphysSensorVisit sensor_visit;
    /// For a body that slept or woke.
    AnyphysBodyEvent body;
    /// For what left the world.
    AnyphysDeparture departure;
    /// For a joint that broke.
    AnyphysJointBreak joint_break;
} AnyphysEventData;

/// Something that happened in a step, or since the step before. Events about the same thing stand
/// in the order in which they happened.
typedef struct AnyphysEvent {
    /// What happened.
    AnyphysEventKind kind;
    /// The details.
    AnyphysEventData data;
} AnyphysEvent;

/// A step in numbers.
typedef struct AnyphysStepStatistics {
    /// How many times the engine stepped; 0 when the step was too short to run.
    uint32_t substeps;
    /// How many bodies there are.
    uint32_t bodies;
    /// How many of them are asleep.
    uint32_t sleeping_bodies;
    /// How many touching pairs are kept: those with events, or all with `track_all_contacts`.
    uint32_t contacts;
    /// Whether the engine ignored contacts, so that bodies may fall through each other. That happens
    /// only past the limits on its page of the manual, or when memory is refused.
    bool contacts_dropped;
} AnyphysStepStatistics;

/// What one step did. The arrays belong to the world, and last until its next step or until it is
/// destroyed. Changing the world meanwhile leaves them as they are.
typedef struct AnyphysStep {
    /// The bodies that the step moved, in the order of their ids: those that were awake, and
    /// kinematic ones with a velocity. A body that was only teleported is not among them.
    const AnyphysMovedBody *moved;
    /// How many there are in `moved`.
    size_t moved_count;
    /// What happened in the step and since the one before: contacts, then sensor visits, then
    /// bodies, then joints, each sorted by id.
    const AnyphysEvent *events;
    /// How many there are in `events`.
    size_t event_count;
    /// The step in numbers.
    AnyphysStepStatistics statistics;
} AnyphysStep;

/// Turns frame times into steps of one length, and smooths poses between them.
typedef struct AnyphysFixedTimestep {
    /// The handle as a number; 0 is none.
    uint64_t bits;
} AnyphysFixedTimestep;

/// How finely a mesh is split into convex parts.
typedef struct AnyphysDecomposition {
    /// The size of this struct in bytes, which its default sets.
    uint32_t size;
    /// Voxels along the mesh's longest side, from 8 to 256. The time grows with its cube. Default:
    /// 48.
    uint32_t resolution;
    /// The share of the whole volume that a part's hull may add before the part is split, from
    /// 0.0001 to 1. Default: 0.01.
    float concavity;
    /// About how many parts there may be at most, from 1 to 1,024. Default: 64.
    uint32_t max_parts;
} AnyphysDecomposition;

/// The form of a collider, in metres, in a frame of its own.
///
/// A shape is made without a world and never changes. Each engine prepares it once, so use one for
/// many colliders. Radii and half extents run from 0.1 mm to 100 km.
typedef struct AnyphysShape {
    /// The handle as a number; 0 is none.
    uint64_t bits;
} AnyphysShape;

/// Two numbers.
typedef struct AnyphysVec2 {
    float x;
    float y;
} AnyphysVec2;

/// One convex part of a compound.
typedef struct AnyphysShapePart {
    /// Its pose in the compound's frame.
    AnyphysPose pose;
    /// Its shape.
    AnyphysShape shape;
} AnyphysShapePart;

/// A box along the axes of its frame.
typedef struct AnyphysBounds {
    /// The corner with the smallest coordinates, in metres.
    AnyphysVec3 min;
    /// The corner with the largest coordinates, in metres.
    AnyphysVec3 max;
} AnyphysBounds;

/// A body's resistance to turning, about its centre of mass.
typedef struct AnyphysInertia {
    /// The principal moments, in kg*m^2, each from 1e-12 to 1e18.
    AnyphysVec3 moments;
    /// The rotation from the principal axes to the body's frame. Default: none.
    AnyphysQuat frame;
} AnyphysInertia;

/// How a body resists forces and torques.
typedef struct AnyphysMassProperties {
    /// The mass, in kg.
    float mass;
    /// The centre of mass in the body's frame, in metres.
    AnyphysVec3 center_of_mass;
    /// The inertia about that centre.
    AnyphysInertia inertia;
} AnyphysMassProperties;

/// A voxel `{x, y, z}`, the square `{x, 0, z}` of a height field, or the triangle `{index, 0, 0}` of a mesh.
typedef struct AnyphysCell {
    int32_t x;
    int32_t y;
    int32_t z;
} AnyphysCell;

/// What a shape is made of, in metres, with any scale applied. What does not apply is zero.
typedef struct AnyphysGeometry {
    /// Its kind.
    AnyphysGeometryKind kind;
    /// Half the size of a box along each axis.
    AnyphysVec3 half_extents;
    /// Half the length of a cylinder, of a cone or of a capsule's cylinder.
    float half_height;
    /// The radius of a sphere, a capsule, a cylinder or a cone's base.
    float radius;
    /// The number of a height field's samples along X and Z.
    uint32_t samples[2];
    /// The distance between them along X and Z.
    AnyphysVec2 spacing;
    /// How many parts it has: 1 unless it is a compound.
    size_t part_count;
} AnyphysGeometry;

/// Where two shapes are nearest, or overlap most. Vectors are in the frame of their poses.
typedef struct AnyphysShapeContact {
    /// The gap in metres. Where they overlap it is negative: the depth of the deepest two convex
    /// parts or triangles.
    float distance;
    /// The point on the first shape, in metres.
    AnyphysVec3 first_point;
    /// The point on the second, in metres.
    AnyphysVec3 second_point;
    /// The unit normal, from the first shape to the second.
    AnyphysVec3 normal;
} AnyphysShapeContact;

/// When and where two moving shapes first touch. Vectors are in the frame of their poses.
typedef struct AnyphysShapeImpact {
    /// In seconds; 0 if they touch from the start.
    float time;
    /// Where they touch at that time, in metres.
    AnyphysVec3 point;
    /// The unit normal, from the first shape to the second.
    AnyphysVec3 normal;
} AnyphysShapeImpact;

/// A stretch of a straight line, in world space.
typedef struct AnyphysRay {
    /// Where it starts, in metres.
    AnyphysVec3 origin;
    /// Where it points; any length but zero, since queries normalise it.
    AnyphysVec3 direction;
    /// How far it reaches, in metres: zero or more, and finite.
    float max_distance;
} AnyphysRay;

/// Where a ray meets one shape. Vectors are in the frame of the ray.
typedef struct AnyphysShapeHit {
    /// How far the ray went, in metres; 0 if it starts inside.
    float distance;
    /// The point, in metres.
    AnyphysVec3 point;
    /// The unit normal there, on the side of the ray; from inside, against its direction.
    AnyphysVec3 normal;
    /// On a mesh, the index of the triangle in the caller's numbering; else
    /// `ANYPHYS_UNSET_INTEGER`.
    uint32_t triangle;
} AnyphysShapeHit;

/// The surface of a collider.
typedef struct AnyphysMaterial {
    /// The friction coefficient, from 0 to 1000. Default: 0.5.
    float friction;
    /// The friction coefficient at rest, from `friction` to 1000. It needs the capability
    /// `static_friction`. Default: `ANYPHYS_UNSET`, which means `friction`.
    float static_friction;
    /// The share of its approach speed that a body keeps in a bounce, from 0 to 1. Default: 0.
    float restitution;
    /// The arm, in metres from 0 to 100, at which a contact's normal force resists rolling and
    /// spinning. A contact takes the larger of its two. Default: 0.
    float rolling_resistance;
    /// How both kinds of friction combine. Default: average.
    AnyphysCombineRule friction_combine;
    /// How restitution combines. Default: average.
    AnyphysCombineRule restitution_combine;
} AnyphysMaterial;

/// Decides which colliders touch each other, and which a sensor sees.
///
/// Two colliders of one group other than 0 always touch when it is positive and never when it is
/// negative. Any others touch when each one's category shares a bit with the other's mask.
typedef struct AnyphysCollisionFilter {
    /// What this collider is, as bits. Default: 1.
    uint32_t category;
    /// The categories that it touches. Default: all.
    uint32_t mask;
    /// Its group, or 0 for none. Default: 0.
    int32_t group;
} AnyphysCollisionFilter;

/// A shape on a body, and how it touches others.
typedef struct AnyphysColliderDesc {
    /// The size of this struct in bytes, which its default sets.
    uint32_t size;
    /// Its shape, which must be set.
    AnyphysShape shape;
    /// The shape's origin in the body's frame, in metres. Default: zero.
    AnyphysVec3 position;
    /// The shape's rotation in the body's frame, as xyzw. Default: none.
    AnyphysQuat rotation;
    /// Its friction and restitution.
    AnyphysMaterial material;
    /// Its density in kg/m^3, above zero. Default: 1000.
    float density;
    /// Which colliders it touches. Default: all.
    AnyphysCollisionFilter filter;
    /// Whether it only reports what is inside it. A sensor blocks nothing and adds no mass.
    /// Default: false.
    bool sensor;
    /// The velocity of its surface in its own frame, in m/s up to 1000 on each axis, as on a
    /// conveyor belt. Default: zero.
    AnyphysVec3 surface_velocity;
    /// The only side from which it blocks, as a direction in its own frame: with +Y, bodies jump up
    /// through it and land on top. Default: `ANYPHYS_UNSET_VEC3`, so it blocks from all sides.
    AnyphysVec3 one_way;
    /// Whether its contacts are reported when they begin and end, and can be read. Default: false.
    bool contact_events;
    /// Whether they are also reported in every step between; this implies `contact_events`.
    /// Default: false.
    bool persisted_events;
    /// The impulse in a step, in N*s, below which no contact begins or persists for its events.
    /// Where both colliders have events, the lower counts. Default: 0.
    float impulse_threshold;
    /// A number of the game's own, which hits and events carry. Default: 0.
    uint64_t user_data;
} AnyphysColliderDesc;

/// A rigid body to create.
typedef struct AnyphysBodyDesc {
    /// The size of this struct in bytes, which its default sets.
    uint32_t size;
    /// What moves it. Default: dynamic.
    AnyphysBodyKind kind;
    /// Its origin in world space, in metres, within the world's extent. Default: zero.
    AnyphysVec3 position;
    /// Its rotation in world space, as xyzw. Default: none.
    AnyphysQuat rotation;
    /// The velocity of its centre of mass in world space, in m/s. Default: zero.
    AnyphysVec3 linear_velocity;
    /// Its spin in world space, in rad/s. Default: zero.
    AnyphysVec3 angular_velocity;
    /// Its colliders. Default: none.
    const AnyphysColliderDesc *colliders;
    /// How many there are in `colliders`.
    size_t collider_count;
    /// Its mass in kg, from 1e-9 to 1e12; the colliders' inertia is scaled to match. Default:
    /// `ANYPHYS_UNSET`, which means that of its solid colliders, or 1 kg when they have no volume.
    float mass;
    /// Its centre of mass in its own frame, in metres. Default: `ANYPHYS_UNSET_VEC3`, which means
    /// that of its solid colliders.
    AnyphysVec3 center_of_mass;
    /// Whether `inertia` counts. Default: false.
    bool has_inertia;
    /// Its inertia, in place of that of its solid colliders about their own centre of mass.
    AnyphysInertia inertia;
    /// The rate `c`, in 1/s, at which its speed decays as `exp(-c t)`. Default: 0.
    float linear_damping;
    /// The same for its spin. Default: 0.
    float angular_damping;
    /// The factor on gravity, from -1000 to 1000. Default: 1.
    float gravity_scale;
    /// The `AnyphysAxisLocks` that hold while it is dynamic. Default: none.
    uint32_t locks;
    /// A speed cap below the world's, in m/s. Default: `ANYPHYS_UNSET`, for none.
    float max_linear_speed;
    /// A spin cap below the world's, in rad/s. Default: `ANYPHYS_UNSET`, for none.
    float max_angular_speed;
    /// Whether the gyroscopic force acts, so that it precesses and tumbles. Default: false.
    bool gyroscopic;
    /// Whether continuous collision detection keeps it from passing through others. Default: false.
    bool ccd;
    /// Whether it falls asleep at rest. Default: true.
    bool can_sleep;
    /// Whether it starts asleep, with no velocity, if it is dynamic and can sleep. Default: false.
    bool sleeping;
    /// Whether it takes part in the simulation and in queries. Default: true.
    bool enabled;
    /// A number of the game's own, which hits and events carry. Default: 0.
    uint64_t user_data;
} AnyphysBodyDesc;

/// Names one terrain of one world. Once that is removed, using its id is an error.
typedef struct AnyphysTerrainId {
    /// The id as a number below 2^53; 0 is none.
    uint64_t bits;
} AnyphysTerrainId;

/// A table of which of 32 layers touch, that makes a collision filter for each.
typedef struct AnyphysLayerMatrix {
    /// The handle as a number; 0 is none.
    uint64_t bits;
} AnyphysLayerMatrix;

/// Says whether a query may hit `candidate`. It runs on the thread of the query, in no set order,
/// and possibly for some that are not hit. It must return, and cannot use any world.
typedef bool (*AnyphysPredicate)(const AnyphysParticipant *candidate, void *context);

/// What a query may hit. The default, and a null pointer, is everything but sensors.
typedef struct AnyphysQueryFilter {
    /// The size of this struct in bytes, which its default sets.
    uint32_t size;
    /// The categories to hit. All bits, the default, also hits a collider with no category.
    uint32_t mask;
    /// The `AnyphysBodyKinds` to hit. Default: all.
    uint32_t kinds;
    /// Whether sensors are hit. Default: false.
    bool sensors;
    /// The bodies to skip; a stale id skips nothing. Default: none.
    const AnyphysBodyId *excluded_bodies;
    /// How many there are in `excluded_bodies`.
    size_t excluded_body_count;
    /// The characters to skip; a stale id skips nothing. Default: none.
    const AnyphysCharacterId *excluded_characters;
    /// How many there are in `excluded_characters`.
    size_t excluded_character_count;
    /// The soft bodies to skip; a stale id skips nothing. Default: none.
    const AnyphysSoftBodyId *excluded_soft_bodies;
    /// How many there are in `excluded_soft_bodies`.
    size_t excluded_soft_body_count;
    /// Has the last word on what the rest of the filter passed. Default: null.
    AnyphysPredicate predicate;
    /// Is handed to `predicate`. Default: null.
    void *context;
} AnyphysQueryFilter;

/// Where a ray or a cast met something, or the point of it closest to another.
typedef struct AnyphysHit {
    /// Whether anything was hit. If not, the other fields mean nothing.
    bool found;
    /// What was hit.
    AnyphysTarget target;
    /// The user data of its body, or of the character or soft body.
    uint64_t user_data;
    /// The user data of its collider.
    uint64_t collider_user_data;
    /// The point on it, in world space, in metres.
    AnyphysVec3 point;
    /// Its unit normal there, in world space, on the side of the query.
    AnyphysVec3 normal;
    /// How far the ray or cast went, or how far the point is, in metres.
    float distance;
    /// On a mesh or a soft body, the index of the triangle in the caller's numbering. Otherwise
    /// `ANYPHYS_UNSET_INTEGER`.
    uint32_t triangle;
} AnyphysHit;

/// Something that a query's shape overlaps.
typedef struct AnyphysOverlap {
    /// What is overlapped.
    AnyphysTarget target;
    /// The user data of its body, or of the character.
    uint64_t user_data;
    /// The user data of its collider.
    uint64_t collider_user_data;
    /// Its deepest point inside the query's shape, in world space, in metres.
    AnyphysVec3 point;
    /// The unit direction out of it, in world space.
    AnyphysVec3 normal;
    /// How far the query's shape must move along the normal to come free, in metres.
    float depth;
    /// On a mesh, the index of the deepest triangle in the caller's numbering. Otherwise
    /// `ANYPHYS_UNSET_INTEGER`.
    uint32_t triangle;
} AnyphysOverlap;

/// What a drawing of the world shows.
typedef struct AnyphysDebugOptions {
    /// The size of this struct in bytes, which its default sets.
    uint32_t size;
    /// The outlines of colliders, characters, wheels and soft bodies. Default: true.
    bool shapes;
    /// The box around each collider. Default: false.
    bool bounds;
    /// The normal at each point of the contacts that are kept. Default: true.
    bool contacts;
    /// Joints. Default: true.
    bool joints;
} AnyphysDebugOptions;

/// A line in world space.
typedef struct AnyphysDebugLine {
    /// One end, in metres.
    AnyphysVec3 start;
    /// The other end, in metres.
    AnyphysVec3 end;
    /// What it shows.
    AnyphysDebugKind kind;
} AnyphysDebugLine;

/// How a spring pulls.
///
/// Its stiffness is `m (2pi frequency)^2` and its damping `2 m damping_ratio (2pi frequency)`, where
/// `m` is the mass or inertia that the two bodies, by themselves, put against that motion.
typedef struct AnyphysSpring {
    /// The undamped frequency, in Hz from 0.001 to 10,000. Default: 2.
    float frequency;
    /// From 0 to 1,000; 1 is the least that does not overshoot. Default: 1.
    float damping_ratio;
    /// What to take for `m`, in kg, or kg*m^2 for a rotation: for a joint that moves more than its
    /// own two bodies. Default: `ANYPHYS_UNSET`, for none.
    float mass;
} AnyphysSpring;

/// The range of a position, in metres, or of an angle, in radians.
///
/// It may lie anywhere, and equal ends lock. A range of angles of a full turn or more is no limit.
typedef struct AnyphysLimit {
    /// The lower end, at most 1e6 in size.
    float min;
    /// The upper end, at most 1e6 in size.
    float max;
    /// Whether `spring` counts. Default: false.
    bool has_spring;
    /// What pushes back beyond the ends of a soft limit. Without it the limit is hard.
    AnyphysSpring spring;
} AnyphysLimit;

/// Drives one degree of freedom. Turning follows the right-hand rule about the axis.
typedef struct AnyphysMotor {
    /// The position to pull toward, in metres or radians; one beyond a limit counts as that limit.
    /// Without a limit, a hinge takes the shorter way round. Default: `ANYPHYS_UNSET`, which makes
    /// this a velocity motor.
    float position;
    /// The speed to hold, or with a position the speed that is not damped; in m/s or rad/s, at most
    /// 1e5 in size. Default: 0.
    float velocity;
    /// How it pulls toward a position. Default: 2 Hz, critically damped.
    AnyphysSpring spring;
    /// The largest force in newtons, or torque in newton metres. Default: `ANYPHYS_UNSET`, for
    /// none.
    float max_effort;
} AnyphysMotor;

/// One degree of freedom: a movement along an axis or a turn about it. By default it is free.
typedef struct AnyphysFreedom {
    /// Whether `limit` counts. Default: false.
    bool has_limit;
    /// Its range.
    AnyphysLimit limit;
    /// Whether `motor` counts. Default: false.
    bool has_motor;
    /// Its motor.
    AnyphysMotor motor;
    /// The force in newtons, or torque in newton metres, that resists any motion. Default: 0.
    float friction;
} AnyphysFreedom;

/// Turns the second frame of a swing-twist joint toward a rotation.
typedef struct AnyphysRotationMotor {
    /// The rotation of the second frame within the first; one beyond the limits is moved onto them.
    /// Default: none.
    AnyphysQuat rotation;
    /// How it pulls. Default: 2 Hz, critically damped.
    AnyphysSpring spring;
    /// The largest torque about each axis, in newton metres. Default: `ANYPHYS_UNSET`, for none.
    float max_torque;
} AnyphysRotationMotor;

/// A ball joint with limits, such as a shoulder. Without a twist limit it is a cone joint.
///
/// The second frame is the first, twisted about X and then swung the shortest way to its own axis.
typedef struct AnyphysSwingTwist {
    /// The largest angle between the two axes, in radians from 0 to pi. Default: `ANYPHYS_UNSET`,
    /// for none.
    float swing;
    /// Whether `twist` counts. Default: false.
    bool has_twist;
    /// The range of the twist, which is hard.
    AnyphysLimit twist;
    /// Whether `motor` counts. Default: false.
    bool has_motor;
    /// Its motor.
    AnyphysRotationMotor motor;
    /// The torque that resists turning about each axis, in newton metres. Default: 0.
    float friction;
} AnyphysSwingTwist;

/// A joint described one degree of freedom at a time. By default all six are locked.
///
/// One rotation that is not locked acts as a hinge's does. Two are a swing without twist; three are
/// a twist about X and a swing. Limits of rotations are hard, and those of a swing lie within +-pi.
typedef struct AnyphysSixDof {
    /// The degrees of freedom, indexed by `AnyphysJointAxis`.
    AnyphysFreedom freedoms[6];
} AnyphysSixDof;

/// A rope from the first origin over two fixed points to the second origin. It can go slack.
typedef struct AnyphysPulley {
    /// The point from which each body hangs, in world space and metres.
    AnyphysVec3 points[2];
    /// How many strands hold the second body, from 0.001 to 1,000. Default: 1.
    float ratio;
    /// The most that the first side plus `ratio` times the second may measure, in metres. Default:
    /// `ANYPHYS_UNSET`, which means what they measure at creation.
    float length;
} AnyphysPulley;

/// How a grab joint pulls.
typedef struct AnyphysGrab {
    /// The spring, measured against the body's mass. Default: 5 Hz with a damping ratio of 0.7.
    AnyphysSpring spring;
    /// The largest force along each axis, in newtons. Default: `ANYPHYS_UNSET`, for none.
    float max_force;
} AnyphysGrab;

/// A joint between two bodies, or between the world and a body.
///
/// A joint is a frame in each body. Give those as `frames`, or let them be worked out at creation
/// from an anchor and an axis in world space; angles and positions then count from how the bodies
/// lie at that moment.
typedef struct AnyphysJointDesc {
    /// The size of this struct in bytes, which its default sets.
    uint32_t size;
    /// The first body. Default: zero, which is the world.
    AnyphysBodyId first;
    /// The second body, which must be set.
    AnyphysBodyId second;
    /// How the two are tied. It chooses which of the next seven fields counts. Default: fixed.
    AnyphysJointKind kind;
    /// The limit, motor and friction of a hinge or a slider. Default: free.
    AnyphysFreedom freedom;
    /// The distances that a distance joint allows, in metres. Equal ends make a rod, or with a
    /// spring a spring; a `min` of 0 makes a rope. Default: 0 to 0.
    AnyphysLimit range;
    /// The settings of a swing-twist joint. Default: free.
    AnyphysSwingTwist swing_twist;
    /// The settings of a six-degree joint. Default: all locked.
    AnyphysSixDof six_dof;
    /// For a gear, the second spin over the first; for a rack and pinion, metres of the rack for
    /// each radian of the pinion. From 0.001 to 1,000 in size. Default: 1.
    float ratio;
    /// The settings of a pulley.
    AnyphysPulley pulley;
    /// The settings of a grab joint, whose `first` is zero and whose `anchor` is the point picked
    /// up.
    AnyphysGrab grab;
    /// Whether `frames` counts. Default: false.
    bool has_frames;
    /// The frame in each body, or for the world in world space. It rules out anchors and axes.
    AnyphysPose frames[2];
    /// The origin of both frames, in world space and metres. Default: `ANYPHYS_UNSET_VEC3`, which
    /// means the second body's origin; for a distance, gear, rack or pulley joint, each body's own.
    AnyphysVec3 anchor;
    /// Another origin for the second frame, in world space and metres. Default:
    /// `ANYPHYS_UNSET_VEC3`, for none.
    AnyphysVec3 second_anchor;
    /// The X axis of both frames, in world space. Default: `ANYPHYS_UNSET_VEC3`, which means the
    /// world's X.
    AnyphysVec3 axis;
    /// Another X axis for the second frame, in world space. Default: `ANYPHYS_UNSET_VEC3`, for
    /// none.
    AnyphysVec3 second_axis;
    /// Whether the two bodies collide with each other. Default: false.
    bool collide;
    /// Whether it acts. Default: true.
    bool enabled;
    /// The reaction force above which it breaks, in newtons. Default: `ANYPHYS_UNSET`, for none.
    float break_force;
    /// The reaction torque above which it breaks, in newton metres. Default: `ANYPHYS_UNSET`, for
    /// none.
    float break_torque;
    /// The game's own number. Default: 0.
    uint64_t user_data;
} AnyphysJointDesc;

/// How a link moves on its parent. Its axis is the X of its frames, and its limits are hard.
typedef struct AnyphysLinkJoint {
    /// Its kind. Default: fixed.
    AnyphysLinkJointKind kind;
    /// The limit, motor and friction of a hinge or a slider. Default: free.
    AnyphysFreedom freedom;
} AnyphysLinkJoint;

/// A body of an articulation, and the joint to its parent.
///
/// Give the joint as `frames`, or place the body where it is when every joint position is zero and
/// give an anchor and an axis in world space.
typedef struct AnyphysLinkDesc {
    /// The size of this struct in bytes, which its default sets.
    uint32_t size;
    /// The index of an earlier link. Default: `ANYPHYS_UNSET_INTEGER`, which is the root.
    uint32_t parent;
    /// A dynamic body with no locks. Its velocity comes from the joints, and so does its pose when
    /// `frames` is given. Default: one with no collider.
    const AnyphysBodyDesc *body;
    /// How it moves on its parent. Default: fixed.
    AnyphysLinkJoint joint;
    /// Whether `frames` counts. Default: false.
    bool has_frames;
    /// The frame in the parent and that in this link. It rules out an anchor and an axis.
    AnyphysPose frames[2];
    /// The joint's origin, in world space and metres. Default: `ANYPHYS_UNSET_VEC3`, which means
    /// the body's origin.
    AnyphysVec3 anchor;
    /// The joint's axis, in world space. Default: `ANYPHYS_UNSET_VEC3`, which means the world's X.
    AnyphysVec3 axis;
    /// The joint position to start at, in metres or radians, at most 1e9 in size. Default: 0.
    float position;
    /// The joint velocity to start with, in m/s or rad/s, at most 1e5 in size. Default: 0.
    float velocity;
} AnyphysLinkDesc;

/// Holds one link's joint position at `ratio` times another's, plus `offset`. Force passes both
/// ways, as through gears.
typedef struct AnyphysMimic {
    /// The index of a link that follows no other.
    uint32_t leader;
    /// The index of the link that follows.
    uint32_t follower;
    /// From -1,000 to 1,000.
    float ratio;
    /// In metres or radians, at most 1e6 in size. Default: 0.
    float offset;
} AnyphysMimic;

/// One joint's part in a tendon's length.
typedef struct AnyphysTendonTerm {
    /// The index of the link.
    uint32_t link;
    /// The metres of length for each metre or radian of its joint, from -1,000 to 1,000.
    float weight;
} AnyphysTendonTerm;

/// A spring on a weighted sum of joint positions, which is the tendon's length.
///
/// Its links hang from one body, directly or through each other. Where one hangs from another, as
/// the bones of a finger do, both are hinges about the same direction.
typedef struct AnyphysTendon {
    /// From 1 to 32 terms.
    const AnyphysTendonTerm *terms;
    /// How many there are in `terms`.
    size_t term_count;
    /// The length at which it pulls nothing, in metres, at most 1e6 in size. Default: 0.
    float rest_length;
    /// In N/m. Default: 0.
    float stiffness;
    /// In N*s/m. Default: 0.
    float damping;
} AnyphysTendon;

/// A tree of links on a fixed or a free root, such as a robot.
///
/// Links are named by their index in `links`, which is also their place in the lists of joint
/// positions and velocities.
typedef struct AnyphysArticulationDesc {
    /// The size of this struct in bytes, which its default sets.
    uint32_t size;
    /// The base: a fixed body, or a dynamic one for a free base. Default: a fixed one with no
    /// collider.
    const AnyphysBodyDesc *root;
    /// From 1 to 63 links, each after its parent.
    const AnyphysLinkDesc *links;
    /// How many there are in `links`.
    size_t link_count;
    /// Joints that follow others. Default: none.
    const AnyphysMimic *mimics;
    /// How many there are in `mimics`.
    size_t mimic_count;
    /// Springs on sums of joint positions. Default: none.
    const AnyphysTendon *tendons;
    /// How many there are in `tendons`.
    size_t tendon_count;
    /// Whether its bodies collide with each other. A link and its parent never do. Default: true.
    bool self_collision;
    /// Whether it is in the simulation; its bodies' own `enabled` is ignored. Default: true.
    bool enabled;
    /// The game's own number. Default: 0.
    uint64_t user_data;
} AnyphysArticulationDesc;

/// Names one articulation of one world. Once that is removed, using its id is an error.
typedef struct AnyphysArticulationId {
    /// The id as a number below 2^53; 0 is none.
    uint64_t bits;
} AnyphysArticulationId;

/// A body of a ragdoll, and the joint to its parent. All of it is given in the ragdoll's own frame
/// and rest pose.
typedef struct AnyphysBoneDesc {
    /// The size of this struct in bytes, which its default sets.
    uint32_t size;
    /// The game's name for it, in UTF-8, or null. Default: empty.
    const char *name;
    /// The index of an earlier bone. Default: `ANYPHYS_UNSET_INTEGER`, for a bone with no joint.
    uint32_t parent;
    /// Its body. Default: a dynamic one with no collider.
    const AnyphysBodyDesc *body;
    /// Its joint: fixed, point, hinge or swing-twist. Default: swing-twist.
    AnyphysJointKind joint;
    /// The limit, motor and friction of a hinge. Default: free.
    AnyphysFreedom freedom;
    /// The settings of a swing-twist joint. Default: free.
    AnyphysSwingTwist swing_twist;
    /// The joint's origin, in metres. Default: zero.
    AnyphysVec3 anchor;
    /// A hinge's axis, or the direction of the bone, about which it twists. Default: X.
    AnyphysVec3 axis;
    /// The middle of a swing-twist joint's cone. Default: `ANYPHYS_UNSET_VEC3`, which means `axis`.
    AnyphysVec3 cone_axis;
} AnyphysBoneDesc;

/// A skeleton, which any number of ragdolls may be made from.
typedef struct AnyphysRagdollDesc {
    /// The size of this struct in bytes, which its default sets.
    uint32_t size;
    /// The bones, each after its parent. A bone and its parent do not collide; all others do.
    const AnyphysBoneDesc *bones;
    /// How many there are in `bones`.
    size_t bone_count;
    /// Where the ragdoll's frame is put in the world. Default: at the origin.
    AnyphysPose pose;
} AnyphysRagdollDesc;

/// The bodies and joints of one ragdoll. They are ordinary ones, and this is only their list.
typedef struct AnyphysRagdoll {
    /// The handle as a number; 0 is none.
    uint64_t bits;
} AnyphysRagdoll;

/// How a ragdoll's motors pull it toward an animation.
typedef struct AnyphysRagdollDrive {
    /// The size of this struct in bytes, which its default sets.
    uint32_t size;
    /// At full strength, measured against all that hangs from a joint. Default: 30 Hz, critically
    /// damped, which lags by a hundredth of a second.
    AnyphysSpring spring;
    /// The largest torque at full strength, in newton metres. Default: `ANYPHYS_UNSET`, for none.
    float max_torque;
    /// For each bone of the ragdoll, the share of that stiffness and torque in the joint to its
    /// parent, from 0 (limp) to 1. Default: none, which means 1 for all.
    const float *strengths;
    /// How many there are in `strengths`.
    size_t strength_count;
    /// Whether the bones with no parent are kinematic and follow the animation exactly, which keeps
    /// the figure upright. Default: true.
    bool pins_root;
} AnyphysRagdollDrive;

/// A bone of a game's skeleton.
typedef struct AnyphysSkeletonBone {
    /// Its name, in UTF-8.
    const char *name;
    /// The index of its parent, before or after it in the list, or `ANYPHYS_UNSET_INTEGER`.
    uint32_t parent;
    /// Its rest pose in its parent's frame, or with no parent in the skeleton's.
    AnyphysPose pose;
} AnyphysSkeletonBone;

/// Which bone of a skeleton each body of a ragdoll follows. It serves every ragdoll of its description.
typedef struct AnyphysRagdollBinding {
    /// The handle as a number; 0 is none.
    uint64_t bits;
} AnyphysRagdollBinding;

/// One frame of a skeleton's animation.
typedef struct AnyphysSkeletonPose {
    /// The skeleton's frame in world space.
    AnyphysPose root;
    /// Each bone in its parent's frame, or with no parent in the skeleton's.
    const AnyphysPose *bones;
    /// How many there are in `bones`.
    size_t bone_count;
} AnyphysSkeletonPose;

/// A character to create: an upright capsule that walks where it is told and is never knocked over.
typedef struct AnyphysCharacterDesc {
    /// The size of this struct in bytes, which its default sets.
    uint32_t size;
    /// Its feet, the lowest point of the capsule, in world space and metres. Default: zero.
    AnyphysVec3 position;
    /// The direction from its feet to its head, in world space. Default: +Y.
    AnyphysVec3 up;
    /// The capsule's radius, in metres from 0.02 to 100. Default: 0.3.
    float radius;
    /// From feet to head, in metres from twice the radius to 1000. Default: 1.8.
    float height;
    /// The steepest ground that it climbs and stands on, in radians from 0 to 1.5. Default: pi/4.
    float max_slope;
    /// The highest ledge that it walks onto, in metres from 0 to 1000. Whatever this is, its round
    /// foot rides over a ledge lower than `radius * (1 - cos(max_slope))`. Default: 0.35.
    float step_height;
    /// How far it is pulled down to stay on ground that falls away, in metres from 0 to 1000.
    /// Default: 0.35.
    float snap_distance;
    /// The factor on gravity, from 0 to 1000. At 0 it flies: it follows all of `desired_velocity`,
    /// as on a ladder. Default: 1.
    float gravity_scale;
    /// The mass with which it weighs on a dynamic body, in kg from 0 to 1e9. Default: 80.
    float mass;
    /// The largest force with which it pushes dynamic bodies, in newtons from 0 to 1e12. Default:
    /// 500.
    float push_force;
    /// What blocks it, and which sensors see it.
    AnyphysCollisionFilter filter;
    /// The velocity at which it tries to walk over its ground, in world axes and m/s up to 1000.
    /// The part along `up` counts only while it flies or swims. Default: zero.
    AnyphysVec3 desired_velocity;
    /// What is added to `desired_velocity` off the ground, in world space and m/s up to 1000: its
    /// fall, its jump and the velocity of the ground that it left. Default: zero.
    AnyphysVec3 air_velocity;
    /// Whether it moves, blocks and is found by queries. Default: true.
    bool enabled;
    /// A number for the game's own use. Default: 0.
    uint64_t user_data;
    /// Whether bodies, other characters and explosions knock it about as a body of its `mass`,
    /// which must be at least 1 g. Its feet then brake it by the friction of its ground. Default:
    /// false, so that nothing but a kinematic body moves it.
    bool pushable;
    /// Whether `up` turns against the gravity that it feels, by up to one turn a second, and takes
    /// `desired_velocity` along. Default: false.
    bool turns_with_gravity;
    /// The share of its height that is under water while it floats, from 0.2 to 1. In shallower
    /// water it wades. Default: 0.75.
    float swim_depth;
    /// How fast it drifts up to that depth from below, in m/s from -100 to 100. At 0 it hovers, and
    /// below that it sinks. Default: 0.5.
    float rise_speed;
} AnyphysCharacterDesc;

/// What a character stands on. Vectors are in world space.
typedef struct AnyphysGround {
    /// The body and collider, or another character.
    AnyphysTarget target;
    /// The user data of that body or character.
    uint64_t user_data;
    /// The user data of the collider.
    uint64_t collider_user_data;
    /// Where the capsule rests on it, in metres.
    AnyphysVec3 point;
    /// The unit normal of its surface; on the edge of a stair, that of the tread.
    AnyphysVec3 normal;
    /// The velocity of that point, a belt's included, in m/s.
    AnyphysVec3 velocity;
    /// The spin of the body, in rad/s. A game turns its camera by this.
    AnyphysVec3 angular_velocity;
} AnyphysGround;

/// A wall, ceiling or steep slope that a character met. Vectors are in world space.
typedef struct AnyphysCharacterHit {
    /// The body and collider, or another character.
    AnyphysTarget target;
    /// The user data of that body or character.
    uint64_t user_data;
    /// The user data of the collider.
    uint64_t collider_user_data;
    /// A point at which they touched, in metres.
    AnyphysVec3 point;
    /// The unit normal there, toward the character.
    AnyphysVec3 normal;
} AnyphysCharacterHit;

/// A wheel with its suspension, tyre and brakes. It is a ray, not a body: nothing bumps into it.
typedef struct AnyphysWheelDesc {
    /// The size of this struct in bytes, which its default sets.
    uint32_t size;
    /// Its hub with the suspension fully compressed, in the chassis' frame and metres. Default:
    /// zero.
    AnyphysVec3 position;
    /// Its radius, in metres from 0.005 to 100. Default: 0.3.
    float radius;
    /// Its moment of inertia about its axle, in kg*m^2 from 1e-8 to 1e8. Default: 0.9.
    float inertia;
    /// How far the hub can drop below `position`, in metres from 0.001 to 100. Default: 0.3.
    float travel;
    /// The frequency at which its share of the chassis bounces, in Hz from 0.1 to 30. At rest the
    /// suspension is compressed by `g / (2pi frequency)^2`. Default: 1.5.
    float frequency;
    /// The damping ratio of that bounce, from 0 to 10, where 1 is critical. Default: 0.5.
    float damping_ratio;
    /// How far it turns at full lock, in radians from -1.4 to 1.4; negative for a rear wheel that
    /// steers against the front. The inner wheel of an axle turns more and the outer less, so that
    /// both follow one circle. Default: 0.
    float max_steering_angle;
    /// The torque of the brake, in N*m from 0 to 1e9. Default: 1000.
    float brake_torque;
    /// The torque of the handbrake, in N*m from 0 to 1e9. Default: 0.
    float handbrake_torque;
    /// The tyre's friction coefficient, from 0 to 100, on ground whose friction is the default 0.5
    /// or more. On more slippery ground it falls in proportion. Default: 1.
    float grip;
    /// The share of its load with which it resists rolling, from 0 to 1. Default: 0.015.
    float rolling_resistance;
} AnyphysWheelDesc;

/// The engine of a vehicle. It never stalls: below idle its clutch slips.
typedef struct AnyphysVehicleEngine {
    /// The torque at full throttle where `torque_curve` is 1, in N*m from 1e-4 to 1e9. Default:
    /// 250.
    float max_torque;
    /// From 1 to 64 points `[share of max_rpm, share of max_torque]`, each from 0 to 1, by rising
    /// speed. The curve is straight between them and level beyond them. Default: `[[0, 0.8], [0.65,
    /// 1], [1, 0.8]]`.
    const float *torque_curve;
    /// How many there are in `torque_curve`, each of 2 numbers.
    size_t torque_curve_point_count;
    /// Its lowest speed, in revolutions a minute from 1 to 1e5. Default: 900.
    float idle_rpm;
    /// Its highest speed, in revolutions a minute from 1.1 times `idle_rpm` to 1e6. Default: 6500.
    float max_rpm;
    /// Its moment of inertia, in kg*m^2 from 1e-9 to 1e6. Default: 0.25.
    float inertia;
    /// The share of `max_torque` that friction takes at `max_rpm`, from 0 to 1; it falls in
    /// proportion to speed. It is what slows a vehicle in gear off the throttle. Default: 0.15.
    float drag;
} AnyphysVehicleEngine;

/// The gearbox of a vehicle. Gears count from 1; 0 is neutral and -1 is reverse.
typedef struct AnyphysGearbox {
    /// Whether it picks its own gear. Default: true.
    bool automatic;
    /// Turns of the engine for one of the output, for 1 to 32 forward gears: each from 0.01 to 1000
    /// and below the one before. Default: `[3.2, 2, 1.4, 1.05, 0.82]`.
    const float *ratios;
    /// How many there are in `ratios`.
    size_t ratio_count;
    /// The same for reverse, from 0.01 to 1000. Default: 3.2.
    float reverse_ratio;
    /// Turns of the output for one of the driven wheels, from 0.01 to 1000. Default: 3.4.
    float final_ratio;
    /// The share of the engine's `max_rpm` at which an automatic shifts up, from 0.1 to 1. Default:
    /// 0.9.
    float shift_up;
    /// The share at which it shifts down, from 0 to `shift_up`. Default: 0.4.
    float shift_down;
    /// How long the wheels get no torque in a shift, in seconds from 0 to 10. Default: 0.2.
    float shift_time;
} AnyphysGearbox;

/// A driven axle.
typedef struct AnyphysDifferential {
    /// The indices of its one or two wheels, which no other differential drives.
    const uint32_t *wheels;
    /// How many there are in `wheels`.
    size_t wheel_count;
    /// Its part of the engine's torque, weighed against those of the others, from 0.001 to 1000.
    /// Default: 1.
    float torque_share;
} AnyphysDifferential;

/// A spring between two wheels' suspensions that keeps the chassis level in turns.
typedef struct AnyphysAntiRollBar {
    /// The indices of two different wheels.
    uint32_t wheels[2];
    /// The force on each for a metre of difference in compression, in N/m from 0 to 1e12. More than
    /// a step can hold steady acts as that much.
    float stiffness;
} AnyphysAntiRollBar;

/// What the driver does. It holds until it is replaced, and all zeros is nothing.
typedef struct AnyphysVehicleInput {
    /// From -1 to 1. An automatic gearbox takes the sign as the way to go, and brakes first when
    /// the vehicle rolls the other way; a manual one ignores the sign. Default: 0.
    float throttle;
    /// From -1, full lock to the left, to 1, full lock to the right. Default: 0.
    float steering;
    /// From 0 to 1. Default: 0.
    float brake;
    /// From 0 to 1. Default: 0.
    float handbrake;
} AnyphysVehicleInput;

/// How a wheel turns about its axle. Positive rolls it forward.
typedef struct AnyphysWheelSpin {
    /// In rad/s, at most 1e5 either way. Default: 0.
    float spin;
    /// How far it has turned, in radians. Default: 0.
    float angle;
} AnyphysWheelSpin;

/// What changes inside a vehicle as it drives.
typedef struct AnyphysVehicleState {
    /// Its gear: from 1 up forward, 0 for neutral, -1 for reverse. Default: 0.
    int32_t gear;
    /// Its engine's speed, in revolutions a minute; it is kept in the engine's range. Default: 0.
    float rpm;
    /// How much longer the present shift takes, in seconds from 0 to 10. Default: 0.
    float shift_time_left;
    /// One for each wheel.
    const AnyphysWheelSpin *wheels;
    /// How many there are in `wheels`.
    size_t wheel_count;
} AnyphysVehicleState;

/// A vehicle to create.
///
/// The default is a car of 1200 kg with all-wheel drive and an automatic gearbox: wheelbase 2.8 m,
/// track 1.6 m and wheels of radius 0.3 m. It faces +Z, and its origin is on the ground below its
/// middle. The default's lists are shared and read-only: to change one, point to a copy.
typedef struct AnyphysVehicleDesc {
    /// The size of this struct in bytes, which its default sets.
    uint32_t size;
    /// How it steers and stays upright. Default: wheeled.
    AnyphysVehicleKind kind;
    /// What simulates it. Default: automatic.
    AnyphysVehicleSolver solver;
    /// A body that exists and has no wheels yet. Default: zero, which means `new_chassis`.
    AnyphysBodyId chassis;
    /// The body to create along with the vehicle. Default: one of 1200 kg.
    const AnyphysBodyDesc *new_chassis;
    /// Where a new chassis is put, in world space and metres: its description's own pose counts
    /// from here. Default: zero.
    AnyphysVec3 position;
    /// How a new chassis is turned about `position`. Default: not at all.
    AnyphysQuat rotation;
    /// The way that it drives, in the chassis' frame. Default: +Z.
    AnyphysVec3 forward;
    /// The axis of its suspension, in the chassis' frame and square to `forward`. Default: +Y.
    AnyphysVec3 up;
    /// From 1 to 256 wheels. Default: front left, front right, rear left, rear right.
    const AnyphysWheelDesc *wheels;
    /// How many there are in `wheels`.
    size_t wheel_count;
    /// Its engine.
    AnyphysVehicleEngine engine;
    /// Its gearbox.
    AnyphysGearbox gearbox;
    /// Its driven axles; none on a trailer. Default: both.
    const AnyphysDifferential *differentials;
    /// How many there are in `differentials`.
    size_t differential_count;
    /// The ratio of speeds, from 1.05 to 1000, at which a differential gives all torque to its
    /// slower wheel, or the engine to the slower axle; `ANYPHYS_UNSET` for open differentials.
    /// Default: 2.
    float limited_slip;
    /// Its anti-roll bars, at most 256. Default: one on each axle.
    const AnyphysAntiRollBar *anti_roll_bars;
    /// How many there are in `anti_roll_bars`.
    size_t anti_roll_bar_count;
    /// How far a motorcycle leans, in radians from 0.01 to 1.4. Default: 0.7.
    float max_lean;
    /// Which colliders its wheels stand on.
    AnyphysCollisionFilter filter;
    /// What its driver does at first. Default: nothing.
    AnyphysVehicleInput input;
    /// Whether `state` counts. Default: false.
    bool has_state;
    /// Its gear and the speeds of its parts. Without it, the wheels roll with the chassis, in
    /// neutral or the gear that an automatic picks.
    AnyphysVehicleState state;
    /// A number for the game's own use. Default: 0.
    uint64_t user_data;
    /// Which axles get equal differentials, in place of `differentials`. Default: listed.
    AnyphysDrivenAxles driven_axles;
} AnyphysVehicleDesc;

/// Names one vehicle of one world. Once that is removed, using its id is an error.
typedef struct AnyphysVehicleId {
    /// The id as a number below 2^53; 0 is none.
    uint64_t bits;
} AnyphysVehicleId;

/// Where a wheel meets the ground. Vectors are in world space.
typedef struct AnyphysWheelContact {
    /// The body and collider.
    AnyphysTarget target;
    /// The user data of that body.
    uint64_t user_data;
    /// The user data of the collider.
    uint64_t collider_user_data;
    /// The point under the hub, in metres.
    AnyphysVec3 point;
    /// The ground's unit normal there.
    AnyphysVec3 normal;
    /// The tyre's friction coefficient on this ground.
    float friction;
    /// The force with which the ground held it up in the last substep, in newtons.
    float load;
    /// The rim's speed less the ground's, over the larger of the two or 1 m/s: 0 when it rolls, 1
    /// when it spins on the spot and -1 when it is locked while going forward.
    float slip_ratio;
    /// The angle between where it points and where it goes, in radians; positive when it slides to
    /// its left.
    float slip_angle;
} AnyphysWheelContact;

/// A wheel as it is now.
typedef struct AnyphysWheel {
    /// Its hub in world space, steered and turned. Unsteered and unturned it has the chassis' axes,
    /// so with the default ones its axle is X.
    AnyphysPose world_pose;
    /// The same in the chassis' frame.
    AnyphysPose local_pose;
    /// Its radius, in metres.
    float radius;
    /// In rad/s; positive when it rolls forward.
    float spin;
    /// Its angle about the chassis' up, in radians; positive to the left.
    float steering_angle;
    /// How far its suspension is compressed, in metres from 0 to its travel.
    float compression;
    /// Whether `contact` counts.
    bool has_contact;
    /// What it stands on, unless it is in the air.
    AnyphysWheelContact contact;
} AnyphysWheel;

/// How a soft body gives way, and how its surface behaves.
///
/// A compliance is the inverse of a stiffness, from 0 to 1e9. Zero is as stiff as the solver can
/// make it.
typedef struct AnyphysSoftMaterial {
    /// How far each edge stretches under a pull, in m/N. Default: 0.
    float stretch_compliance;
    /// The same for each shear edge, in m/N. Default: 0.01.
    float shear_compliance;
    /// How much a surface curves under a bending moment for each metre of its width, in 1/(N*m):
    /// the inverse of its flexural rigidity. Ropes are always limp. Default: `ANYPHYS_UNSET`, which
    /// is limp.
    float bend_compliance;
    /// The share of its volume that each tetrahedron loses under pressure, in 1/Pa. Default: 0.
    float volume_compliance;
    /// The rate `c` in 1/s, from 0 to 1000, at which every vertex's speed decays as `exp(-c t)`.
    /// Default: 0.1.
    float damping;
    /// The friction coefficient, from 0 to 1000. It combines with a collider's by that collider's
    /// rule. Default: 0.5.
    float friction;
    /// The thickness in metres, from 0.001 to 10: vertices keep half of it from what they touch.
    /// Default: 0.02.
    float thickness;
} AnyphysSoftMaterial;

/// Holds one vertex to a point of the world or of a rigid body.
typedef struct AnyphysSoftAnchor {
    /// The vertex.
    uint32_t vertex;
    /// The body that holds it. Default: zero, which means the world.
    AnyphysBodyId body;
    /// The point in the frame of that body's origin, or of the world, in metres. The vertex moves
    /// there during the next step. Default: `ANYPHYS_UNSET_VEC3`, which means where the vertex is
    /// now.
    AnyphysVec3 point;
    /// Whether the vertex pulls on the body in turn, while that is dynamic. It needs a body, and
    /// the capability `two_way_attachments`. Default: false.
    bool two_way;
} AnyphysSoftAnchor;

/// The rest shape of a soft body. It never changes, and any world can use it.
typedef struct AnyphysSoftMesh {
    /// The handle as a number; 0 is none.
    uint64_t bits;
} AnyphysSoftMesh;

/// A soft body to create: cloth, rope, a balloon or jelly.
typedef struct AnyphysSoftBodyDesc {
    /// The size of this struct in bytes, which its default sets.
    uint32_t size;
    /// Its rest shape, which must be set.
    AnyphysSoftMesh mesh;
    /// Where the mesh's origin starts, in metres. Default: zero.
    AnyphysVec3 position;
    /// How the mesh starts turned. Default: none.
    AnyphysQuat rotation;
    /// The velocity that every vertex starts with, in m/s. Default: zero.
    AnyphysVec3 velocity;
    /// Its mass in kg, from 1e-6 to 1e9, spread by volume, area or length. Default: 1.
    float mass;
    /// A mass for each vertex in place of `mass`, in kg from 1e-9 to 1e9. Default: none.
    const float *vertex_masses;
    /// How many there are in `vertex_masses`.
    size_t vertex_mass_count;
    /// A start for each vertex in place of `position` and `rotation`, in world space and metres.
    /// The rest shape stays the mesh's. Default: none.
    const AnyphysVec3 *vertex_positions;
    /// How many there are in `vertex_positions`.
    size_t vertex_position_count;
    /// A velocity for each vertex in place of `velocity`, in m/s. Default: none.
    const AnyphysVec3 *vertex_velocities;
    /// How many there are in `vertex_velocities`.
    size_t vertex_velocity_count;
    /// Its compliances and its surface.
    AnyphysSoftMaterial material;
    /// The pressure of the gas inside at the rest volume, in Pa from 0 to 1e9. It varies inversely
    /// with the volume, and there is none outside. It needs a closed mesh. Default: 0.
    float pressure;
    /// The factor on gravity, from -1000 to 1000. Default: 1.
    float gravity_scale;
    /// Which colliders and soft bodies it touches, and which queries see it.
    AnyphysCollisionFilter filter;
    /// Whether it collides with itself. Default: false.
    bool self_collision;
    /// Whether it collides with other soft bodies that have this set. Default: false.
    bool soft_collision;
    /// What holds its vertices, at most one for each. Default: none.
    const AnyphysSoftAnchor *anchors;
    /// How many there are in `anchors`.
    size_t anchor_count;
    /// Whether it may fall asleep. Default: true.
    bool can_sleep;
    /// Whether it takes part in steps and queries. Default: true.
    bool enabled;
    /// What simulates it. Default: automatic.
    AnyphysSoftSolver solver;
    /// A number of the game's, which hits and events carry. Default: 0.
    uint64_t user_data;
} AnyphysSoftBodyDesc;

/// The lists that a `AnyphysSoftMesh` is made of. Elements index `vertices`, and every vertex
/// belongs to at least one.
typedef struct AnyphysSoftElements {
    /// The size of this struct in bytes, which its default sets.
    uint32_t size;
    /// The rest shape in the mesh's frame, in metres: from 2 to 1,048,576 points.
    const AnyphysVec3 *vertices;
    /// How many there are in `vertices`.
    size_t vertex_count;
    /// Springs of the material's stretch compliance, each at least 0.1 mm long. The sides of
    /// triangles and tetrahedra that are in neither list of edges are added to this one.
    const uint32_t *edges;
    /// How many there are in `edges`, each of 2 numbers.
    size_t edge_count;
    /// Springs of the material's shear compliance, such as the diagonals of a grid.
    const uint32_t *shear_edges;
    /// How many there are in `shear_edges`, each of 2 numbers.
    size_t shear_edge_count;
    /// The surface, anticlockwise seen from outside. Default: the boundary of the tetrahedra.
    const uint32_t *triangles;
    /// How many there are in `triangles`, each of 3 numbers.
    size_t triangle_count;
    /// Solid cells. Seen from its fourth corner, the first three of each run anticlockwise.
    const uint32_t *tetrahedra;
    /// How many there are in `tetrahedra`, each of 4 numbers.
    size_t tetrahedron_count;
} AnyphysSoftElements;

/// A zone of gravity or wind to create. It acts on whatever has its centre of mass inside, and
/// on each vertex of a soft body.
typedef struct AnyphysFieldDesc {
    /// The size of this struct in bytes, which its default sets.
    uint32_t size;
    /// What it does. Each kind reads only its own fields below. Default: gravity.
    AnyphysFieldKind kind;
    /// In the field's frame, in m/s^2, up to 1e6 on each axis. Default: zero.
    AnyphysVec3 acceleration;
    /// The pull at the distance `radius`, in m/s^2 from -1e6 to 1e6. Below zero it repels. Default:
    /// 9.81.
    float strength;
    /// In metres. Further in, the pull shrinks to zero at the origin, unless `falloff` is 0.
    /// Default: 1.
    float radius;
    /// The power of the distance by which it weakens further out, from 0 to 8. Default: 2, which is
    /// Newton's law.
    float falloff;
    /// The air's, in the field's frame, in m/s up to 1000. Default: zero.
    AnyphysVec3 velocity;
    /// The air's, in kg/m^3 from 0 to 1e5. Default: 1.225.
    float density;
    /// The drag coefficient, from 0 to 100. Default: 1.
    float drag;
    /// Its frame in world space. Default: the world's.
    AnyphysPose pose;
    /// Where it acts in full, in its frame: a convex shape, a compound or a plane. Default: none,
    /// which means everywhere.
    AnyphysShape region;
    /// How far outside the region it has faded away, in metres from 0 to 1e5. Default: 0.
    float fade;
    /// A gravity replaces the world's and those of lower priority, and a wind the winds. Within one
    /// priority, gravities toward points add up and all else is averaged. Default: 0.
    int32_t priority;
    /// The categories that it acts on. Default: all.
    uint32_t mask;
    /// Whether it acts. Default: true.
    bool enabled;
    /// A number of the game's own. Default: 0.
    uint64_t user_data;
} AnyphysFieldDesc;

/// Names one field of one world. Once that is removed, using its id is an error.
typedef struct AnyphysFieldId {
    /// The id as a number below 2^53; 0 is none.
    uint64_t bits;
} AnyphysFieldId;

/// A blast, for `anyphys_world_explode`. Each square metre of shadow that a thing would cast, with a
/// light at the blast, gets an impulse away from there.
typedef struct AnyphysExplosion {
    /// The size of this struct in bytes, which its default sets.
    uint32_t size;
    /// Its centre in world space, in metres. Default: zero.
    AnyphysVec3 position;
    /// At full strength, in N*s for each m^2, from -1e9 to 1e9. Below zero it pulls. Default: 1000.
    float impulse;
    /// How far it reaches, in metres from 0.001 to 1e5. Default: 5.
    float radius;
    /// How far it has its full strength, in metres up to `radius`. From there it falls off evenly
    /// to nothing. Default: 0.
    float core_radius;
    /// The categories that it strikes, and that shield. Default: all.
    uint32_t mask;
    /// The `AnyphysBodyKinds` that shield what is behind them. Default: fixed and kinematic ones.
    uint32_t shields;
} AnyphysExplosion;

/// A grid of heights for the surface of water, with its middle at that water's origin.
typedef struct AnyphysWaves {
    /// How many samples there are along X and Z, each from 2 to 4,097. Default: 2 by 2.
    uint32_t samples[2];
    /// The distance between them along X and Z, in metres from 0.001 to 1e5. Default: 1.
    AnyphysVec2 spacing;
    /// Above the water's origin, in metres from -1e4 to 1e4, indexed `z * nx + x`. Default: none,
    /// which means zeros.
    const float *heights;
    /// How many there are in `heights`.
    size_t height_count;
    /// Whether the grid tiles the plane, with the first sample next after the last. Otherwise the
    /// heights at its rim go on outward. Default: false.
    bool repeats;
} AnyphysWaves;

/// A volume of water, or of any other fluid, to create. Its surface is the plane `y = 0` of its
/// frame, or waves about that.
typedef struct AnyphysWaterDesc {
    /// The size of this struct in bytes, which its default sets.
    uint32_t size;
    /// Its frame in world space. Default: the world's.
    AnyphysPose pose;
    /// Whether `half_extents` counts. Default: false, for water without end.
    bool has_half_extents;
    /// How far it reaches from its origin along X and Z, each way, in metres.
    AnyphysVec2 half_extents;
    /// How far it reaches below its origin, in metres. Default: `ANYPHYS_UNSET`, which means
    /// without end.
    float depth;
    /// Whether `waves` counts. Default: false, for a flat surface.
    bool has_waves;
    /// The heights of its surface.
    AnyphysWaves waves;
    /// In kg/m^3, from 0.001 to 1e5. Default: 1000.
    float density;
    /// The drag coefficient, from 0 to 100: a part under water meets `density * drag * area *
    /// speed^2 / 2`. Default: 1.
    float drag;
    /// The rate at which a floating body loses the rest of its motion, in 1/s from 0 to 100.
    /// Bobbing dies away faster, as it would by making waves. Default: 1.
    float damping;
    /// Its velocity in its own frame, in m/s up to 1000. Default: zero.
    AnyphysVec3 flow;
    /// The categories that it acts on. Default: all.
    uint32_t mask;
    /// A number of the game's own. Default: 0.
    uint64_t user_data;
} AnyphysWaterDesc;

/// Names one volume of water of one world. Once that is removed, using its id is an error.
typedef struct AnyphysWaterId {
    /// The id as a number below 2^53; 0 is none.
    uint64_t bits;
} AnyphysWaterId;

/// The water at a point. Vectors are in world space.
typedef struct AnyphysWaterSample {
    /// Its volume.
    AnyphysWaterId water;
    /// The user data of that.
    uint64_t user_data;
    /// How far the point is below the surface, in metres along the water's Y.
    float depth;
    /// The unit normal of the surface above it.
    AnyphysVec3 normal;
    /// The water's velocity, in m/s.
    AnyphysVec3 flow;
} AnyphysWaterSample;

/// A kind of ground, such as rock or ice.
typedef struct AnyphysTerrainSurface {
    /// Its friction and restitution.
    AnyphysMaterial material;
    /// What hits, contacts, wheels and characters give as the collider's user data. Default: 0.
    uint64_t user_data;
} AnyphysTerrainSurface;

/// A box of a terrain's cells, with the index of each one's surface.
///
/// A cell is a voxel `[x, y, z]`, the square `[x, 0, z]` of a height field, or the triangle
/// `[index, 0, 0]` of a mesh.
typedef struct AnyphysCellBlock {
    /// The cell with the lowest coordinates. Default: zero.
    AnyphysCell first;
    /// How many cells it has along X, Y and Z.
    uint32_t counts[3];
    /// One for each cell, indexed `(z * ny + y) * nx + x`, or one for all. 255 leaves a cell empty.
    const uint8_t *surfaces;
    /// How many there are in `surfaces`.
    size_t surface_count;
} AnyphysCellBlock;

/// Fixed ground to create, whose cells each have a surface and can be changed one by one.
typedef struct AnyphysTerrainDesc {
    /// The size of this struct in bytes, which its default sets.
    uint32_t size;
    /// A height field or a triangle mesh, whose cells start with surface 0. Default: none, for
    /// voxels, which start empty.
    AnyphysShape shape;
    /// The size of a voxel along X, Y and Z, in metres from 0.01 to 1000. Default: 1.
    AnyphysVec3 voxel_size;
    /// Its frame in world space. Default: the world's.
    AnyphysPose pose;
    /// From 1 to 255 kinds of ground. Default: one of the default material.
    const AnyphysTerrainSurface *surfaces;
    /// How many there are in `surfaces`.
    size_t surface_count;
    /// Which cells have which surface; a later block paints over an earlier one. Default: none.
    const AnyphysCellBlock *blocks;
    /// How many there are in `blocks`.
    size_t block_count;
    /// Which colliders it touches. Default: all.
    AnyphysCollisionFilter filter;
    /// What hits and events give as the body's user data. Default: 0.
    uint64_t user_data;
} AnyphysTerrainDesc;

/// A rectangle of a height field's samples.
typedef struct AnyphysHeightPatch {
    /// The sample with the lowest X and Z. Default: zero.
    uint32_t first[2];
    /// How many samples it has along X and Z. Default: none.
    uint32_t samples[2];
    /// In metres in the terrain's frame, indexed `z * nx + x` within the patch.
    const float *heights;
    /// How many there are in `heights`.
    size_t height_count;
} AnyphysHeightPatch;

/// A whole world at one moment, in a form that opens on any engine: to save a game, to send it to a
/// peer, or to switch engines.
///
/// It keeps every id, pose, velocity and setting, and which pairs touch. It leaves out the engine's
/// caches, so the run goes on plausibly but not bit for bit.
typedef struct AnyphysSnapshot {
    /// The handle as a number; 0 is none.
    uint64_t bits;
} AnyphysSnapshot;

/// Bytes that the library made, and holds until they are destroyed.
typedef struct AnyphysBytes {
    /// The handle as a number; 0 is none.
    uint64_t bits;
} AnyphysBytes;

/// A moment of one world, to roll that world back to. It lives in memory only.
typedef struct AnyphysCheckpoint {
    /// The handle as a number; 0 is none.
    uint64_t bits;
} AnyphysCheckpoint;

/// How far a body is from where it was recorded.
typedef struct AnyphysDifference {
    /// The body.
    AnyphysBodyId body;
    /// Its user data.
    uint64_t user_data;
    /// The distance between the two origins, in metres.
    float distance;
    /// The angle between the two rotations, in radians.
    float angle;
} AnyphysDifference;

/// How one step of a replay compares with the recording.
typedef struct AnyphysReplayedStep {
    /// Its number in the recording, from 1, or 0 when the recording has ended. Steps that were
    /// rolled back count too.
    uint64_t number;
    /// Whether the whole world is now bit for bit as it was recorded.
    bool same_bits;
    /// Of the bodies that moved, the one furthest from where it was recorded. All is zero if none
    /// differs.
    AnyphysDifference furthest;
} AnyphysReplayedStep;

/// Where two snapshots first differ. Its texts are lent, as a descriptor's are.
typedef struct AnyphysDesync {
    /// The id of the object, as a number in the first snapshot's world, if it is about one; else 0.
    uint64_t object;
    /// The field, by its place in the JSON form, as in `world.bodies[3].desc.position[1]`.
    const char *field;
    /// Its value in the first snapshot, as JSON.
    const char *first;
    /// Its value in the second. What one of them lacks is `null`.
    const char *second;
} AnyphysDesync;

/// Where the bodies and characters of one world were in the last moments, so that a server can judge
/// a shot by what the shooter saw. Only poses go back.
typedef struct AnyphysPoseHistory {
    /// The handle as a number; 0 is none.
    uint64_t bits;
} AnyphysPoseHistory;

/// A server's record of what moved in its last 64 recorded steps, from which it makes each client's
/// next packet. Lengths are rounded to 1/4096 m, and speeds to 1/512 m/s or rad/s.
typedef struct AnyphysDeltaSender {
    /// The handle as a number; 0 is none.
    uint64_t bits;
} AnyphysDeltaSender;

/// A client's end of a sender: it puts the client's objects where the server had its own.
typedef struct AnyphysDeltaReceiver {
    /// The handle as a number; 0 is none.
    uint64_t bits;
} AnyphysDeltaReceiver;

/// All that changes about a body as it moves, in world space. A ragdoll's is that of its bodies.
typedef struct AnyphysBodyState {
    /// The pose of its origin.
    AnyphysPose pose;
    /// The velocity of its centre of mass, in m/s.
    AnyphysVec3 linear_velocity;
    /// Its spin, in rad/s.
    AnyphysVec3 angular_velocity;
    /// Whether it sleeps, and so has no velocity.
    bool sleeping;
} AnyphysBodyState;

/// All that changes about a character as it moves, in world space.
typedef struct AnyphysCharacterState {
    /// Where its feet are, in metres.
    AnyphysVec3 position;
    /// Its unit up.
    AnyphysVec3 up;
    /// In metres.
    float height;
    /// How it moved in the last step, in m/s.
    AnyphysVec3 velocity;
    /// In m/s.
    AnyphysVec3 desired_velocity;
    /// In m/s.
    AnyphysVec3 air_velocity;
    /// In m/s.
    AnyphysVec3 knock_velocity;
    /// Whether it stands on the ground, if there is any under it.
    bool grounded;
    /// Whether it swims.
    bool swimming;
} AnyphysCharacterState;

/// The physics of a `.gltf` or `.glb` file, read and checked, to import on any engine and any
/// number of times. A file without physics gives its meshes as fixed bodies.
typedef struct AnyphysGltfScene {
    /// The handle as a number; 0 is none.
    uint64_t bits;
} AnyphysGltfScene;

/// A file that a glTF file refers to.
typedef struct AnyphysGltfFile {
    /// Its path relative to the glTF file, in UTF-8.
    const char *path;
    /// Its contents.
    const uint8_t *bytes;
    /// How many there are in `bytes`.
    size_t byte_count;
} AnyphysGltfFile;

/// What an import created. The user data of each body, collider and joint is the index of its node.
typedef struct AnyphysGltfImport {
    /// The handle as a number; 0 is none.
    uint64_t bits;
} AnyphysGltfImport;

/// A body that came from a glTF node.
typedef struct AnyphysGltfBody {
    /// The node's index in the file.
    uint32_t node;
    /// Its name, or null. The text lasts until the import is destroyed.
    const char *name;
    /// The body, whose pose is the node's in world space.
    AnyphysBodyId body;
} AnyphysGltfBody;

/// A joint that came from a glTF node.
typedef struct AnyphysGltfJoint {
    /// The node's index in the file.
    uint32_t node;
    /// Its name, or null. The text lasts until the import is destroyed.
    const char *name;
    /// The joint.
    AnyphysJointId joint;
} AnyphysGltfJoint;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// ---- Errors -------------------------------------------------------------------------------------

/// Frees the lists, texts and handles of every descriptor that this thread has read back. The end
/// of the thread does so too.
AnyphysStatus anyphys_end_loans(void);

/// Why this thread's last refused call was refused, in UTF-8; empty if none was. The text is valid
/// until the next call is refused on this thread.
const char *anyphys_last_error(void);

/// The name of a status's constant, such as "ANYPHYS_STATUS_OK". The text lasts as long as the process.
const char *anyphys_status_name(AnyphysStatus status);

// ---- The library --------------------------------------------------------------------------------

/// Returns `ANYPHYS_STATUS_OK` if this library can serve a program that was built with these
/// values of `ANYPHYS_ABI_VERSION` and `ANYPHYS_ABI_REVISION`.
AnyphysStatus anyphys_check_abi(uint32_t version, uint32_t revision);

/// The release of anyphys, such as "0.1.0". The text lasts as long as the process.
AnyphysStatus anyphys_get_version(const char **version);

/// The engines that are compiled in, the default one first.
AnyphysStatus anyphys_get_engines(AnyphysEngine *engines,
                                  size_t capacity,
                                  size_t stride,
                                  size_t *count);

/// The name and version of an engine that is compiled in.
AnyphysStatus anyphys_engine_get_info(AnyphysEngine engine, AnyphysEngineInfo *info);

/// How well a world on an engine that is compiled in has a feature.
AnyphysStatus anyphys_engine_get_support(AnyphysEngine engine,
                                         AnyphysCapability capability,
                                         AnyphysSupport *support);

/// The stable name of a feature, such as "joint_motors". The text lasts as long as the process.
AnyphysStatus anyphys_capability_get_name(AnyphysCapability capability, const char **name);

/// What a feature is, in a sentence. The text lasts as long as the process.
AnyphysStatus anyphys_capability_get_description(AnyphysCapability capability,
                                                 const char **description);

/// The part of the API that a feature belongs to.
AnyphysStatus anyphys_capability_get_area(AnyphysCapability capability, AnyphysArea *area);

/// Sends warnings to `callback`, or with null to nowhere, which is the default. When this returns,
/// the callback before it is no longer running.
AnyphysStatus anyphys_set_log_callback(AnyphysLogCallback callback, void *context);

// ---- Poses --------------------------------------------------------------------------------------

/// Writes the defaults of an `AnyphysPose`.
AnyphysStatus anyphys_pose_init(AnyphysPose *value);

/// The pose of `child` in the frame that `parent` is given in.
AnyphysStatus anyphys_pose_multiply(AnyphysPose parent,
                                    AnyphysPose child,
                                    AnyphysPose *result);

/// The parent frame as seen from this one.
AnyphysStatus anyphys_pose_inverse(AnyphysPose pose, AnyphysPose *result);

/// Takes a point from this frame to the parent frame.
AnyphysStatus anyphys_pose_transform_point(AnyphysPose pose,
                                           AnyphysVec3 point,
                                           AnyphysVec3 *result);

/// Takes a point from the parent frame to this frame.
AnyphysStatus anyphys_pose_inverse_transform_point(AnyphysPose pose,
                                                   AnyphysVec3 point,
                                                   AnyphysVec3 *result);

/// The pose at `fraction` of the way to `other`: 0 is this one, 1 the other.
AnyphysStatus anyphys_pose_interpolate(AnyphysPose pose,
                                       AnyphysPose other,
                                       float fraction,
                                       AnyphysPose *result);

// ---- Worlds -------------------------------------------------------------------------------------

/// Writes the defaults of an `AnyphysWorldDesc` of `size` bytes.
AnyphysStatus anyphys_world_desc_init(AnyphysWorldDesc *desc, size_t size);

/// Creates a world on an engine. A null `desc` means the default settings.
AnyphysStatus anyphys_world_create(AnyphysEngine engine,
                                   const AnyphysWorldDesc *desc,
                                   AnyphysWorld *world);

/// Destroys a world with everything in it. It waits for the calls that other threads are making on
/// the world, and later ones are refused.
AnyphysStatus anyphys_world_destroy(AnyphysWorld world);

/// The engine that runs it.
AnyphysStatus anyphys_world_get_engine(AnyphysWorld world, AnyphysEngine *engine);

/// That engine's name and version.
AnyphysStatus anyphys_world_get_engine_info(AnyphysWorld world,
                                            AnyphysEngineInfo *info);

/// How well this world's engine has a feature.
AnyphysStatus anyphys_world_get_support(AnyphysWorld world,
                                        AnyphysCapability capability,
                                        AnyphysSupport *support);

/// Its settings, with the present gravity. `desc` must have its size already.
AnyphysStatus anyphys_world_get_desc(AnyphysWorld world, AnyphysWorldDesc *desc);

/// Its gravity, in m/s^2.
AnyphysStatus anyphys_world_get_gravity(AnyphysWorld world, AnyphysVec3 *gravity);

/// Sets gravity, in m/s^2, and wakes every body.
AnyphysStatus anyphys_world_set_gravity(AnyphysWorld world, AnyphysVec3 gravity);

/// Sets into how many equal parts each step is split, from 1 to 64.
AnyphysStatus anyphys_world_set_substeps(AnyphysWorld world, uint32_t substeps);

/// Moves the origin to the point `offset`, which is subtracted from every position, so that a large
/// world stays precise near the player. Nothing wakes and no contact ends. It is refused when it
/// would put a body beyond the world's extent.
AnyphysStatus anyphys_world_shift_origin(AnyphysWorld world, AnyphysVec3 offset);

/// Sets whether two bodies pass through each other and stay unseen by each other's sensors. It
/// holds until it is unset or one of them is removed.
AnyphysStatus anyphys_world_set_pair_ignored(AnyphysWorld world,
                                             AnyphysBodyId first,
                                             AnyphysBodyId second,
                                             bool ignored);

/// Whether two bodies were set to pass through each other.
AnyphysStatus anyphys_world_is_pair_ignored(AnyphysWorld world,
                                            AnyphysBodyId first,
                                            AnyphysBodyId second,
                                            bool *ignored);

/// How many steps it has taken, not counting those of length 0.
AnyphysStatus anyphys_world_get_step_count(AnyphysWorld world, uint64_t *count);

/// The sum of the lengths of its steps, in seconds.
AnyphysStatus anyphys_world_get_time(AnyphysWorld world, double *seconds);

/// A hash of the simulation's state, for finding the step at which two runs part.
///
/// Two worlds that got the same calls on the same engine and build have the same hash. It covers
/// every object's motion and settings, but not the engine's caches. It takes time in proportion to
/// the world's size, and may differ between versions of anyphys.
AnyphysStatus anyphys_world_get_state_hash(AnyphysWorld world, uint64_t *hash);

/// Whether the `bits` of an id of any kind name something in this world now. An event may name what
/// has been removed since.
AnyphysStatus anyphys_world_contains(AnyphysWorld world, uint64_t id, bool *contains);

/// Advances by `dt` seconds, from 0 to 1, and writes what moved and what happened to `step`, which
/// may be null.
///
/// A step of 0 does nothing. One longer than 1/30 s is split. One shorter than 1 ms moves nothing
/// yet: its time is added to the next step.
AnyphysStatus anyphys_world_step(AnyphysWorld world, float dt, AnyphysStep *step);

/// Creates a timestep of `dt` seconds, from 0.001 to 1, of which at most `max_steps`, from 1 to
/// 1000, can be due at once. Time beyond them is dropped; 5 suits most games.
AnyphysStatus anyphys_fixed_timestep_create(float dt,
                                            uint32_t max_steps,
                                            AnyphysFixedTimestep *timestep);

/// Destroys a timestep.
AnyphysStatus anyphys_fixed_timestep_destroy(AnyphysFixedTimestep timestep);

/// Adds a frame's time, in seconds, and writes how many steps are due.
AnyphysStatus anyphys_fixed_timestep_add_time(AnyphysFixedTimestep timestep,
                                              float elapsed,
                                              uint32_t *due);

/// Takes one step if one is due, and writes whether it did. `step` may be null.
AnyphysStatus anyphys_fixed_timestep_step(AnyphysFixedTimestep timestep,
                                          AnyphysWorld world,
                                          AnyphysStep *step,
                                          bool *stepped);

/// Where to draw a body: between its poses before and after the last step.
AnyphysStatus anyphys_fixed_timestep_get_pose(AnyphysFixedTimestep timestep,
                                              AnyphysWorld world,
                                              AnyphysBodyId body,
                                              AnyphysPose *pose);

/// Where to draw a character: between its positions before and after the last step.
AnyphysStatus anyphys_fixed_timestep_get_character_position(AnyphysFixedTimestep timestep,
                                                            AnyphysWorld world,
                                                            AnyphysCharacterId character,
                                                            AnyphysVec3 *position);

/// The length of a step, in seconds.
AnyphysStatus anyphys_fixed_timestep_get_dt(AnyphysFixedTimestep timestep, float *dt);

/// Whether a step is due.
AnyphysStatus anyphys_fixed_timestep_is_due(AnyphysFixedTimestep timestep, bool *due);

/// How far the frame lies between the last two steps, from 0 to 1.
AnyphysStatus anyphys_fixed_timestep_get_fraction(AnyphysFixedTimestep timestep,
                                                  float *fraction);

/// Draws every body at its present pose until the next step. Call it after a teleport or an origin
/// shift, which would otherwise be drawn as a streak.
AnyphysStatus anyphys_fixed_timestep_skip_interpolation(AnyphysFixedTimestep timestep);

// ---- Shapes -------------------------------------------------------------------------------------

/// Writes the defaults of an `AnyphysDecomposition` of `size` bytes.
AnyphysStatus anyphys_decomposition_init(AnyphysDecomposition *desc, size_t size);

/// A box around the origin.
AnyphysStatus anyphys_shape_create_cuboid(AnyphysVec3 half_extents,
                                          AnyphysShape *shape);

/// A ball around the origin.
AnyphysStatus anyphys_shape_create_sphere(float radius, AnyphysShape *shape);

/// A capsule along Y, `2 * (half_height + radius)` long. With no cylinder it is a sphere.
AnyphysStatus anyphys_shape_create_capsule(float half_height,
                                           float radius,
                                           AnyphysShape *shape);

/// A cylinder along Y, around the origin.
AnyphysStatus anyphys_shape_create_cylinder(float half_height,
                                            float radius,
                                            AnyphysShape *shape);

/// A cone with its base at `y = -half_height` and its tip at `y = half_height`.
AnyphysStatus anyphys_shape_create_cone(float half_height,
                                        float radius,
                                        AnyphysShape *shape);

/// Everything below `y = 0`: an endless floor, for fixed bodies only.
AnyphysStatus anyphys_shape_create_plane(AnyphysShape *shape);

/// The smallest convex shape around `points`, which must enclose a volume. A hull of more than 128
/// corners is reduced to that many.
AnyphysStatus anyphys_shape_create_convex_hull(const AnyphysVec3 *points,
                                               size_t point_count,
                                               AnyphysShape *shape);

/// A surface of triangles, each of three indices into `vertices`, counter-clockwise seen from the
/// front. It stops bodies from the front only. Triangles without area are skipped.
AnyphysStatus anyphys_shape_create_triangle_mesh(const AnyphysVec3 *vertices,
                                                 size_t vertex_count,
                                                 const uint32_t *triangles,
                                                 size_t triangle_count,
                                                 AnyphysShape *shape);

/// A compound of convex hulls that follows a closed mesh, for a concave dynamic body. It takes up
/// to seconds, so do it while loading.
AnyphysStatus anyphys_shape_create_convex_decomposition(const AnyphysVec3 *vertices,
                                                        size_t vertex_count,
                                                        const uint32_t *triangles,
                                                        size_t triangle_count,
                                                        const AnyphysDecomposition *settings,
                                                        AnyphysShape *shape);

/// Terrain of `samples_x` by `samples_z` heights, indexed `z * samples_x + x` and `spacing` metres
/// apart along X and Z, the first at the origin. Not for dynamic bodies.
///
/// The triangles that touch the samples whose indices are in `holes` are left out.
AnyphysStatus anyphys_shape_create_height_field(uint32_t samples_x,
                                                uint32_t samples_z,
                                                AnyphysVec2 spacing,
                                                const float *heights,
                                                size_t height_count,
                                                const uint32_t *holes,
                                                size_t hole_count,
                                                AnyphysShape *shape);

/// From 1 to 16,384 convex shapes, or compounds of them, as one shape with one material. For parts
/// that differ in material, or for meshes, give the body several colliders.
AnyphysStatus anyphys_shape_create_compound(const AnyphysShapePart *parts,
                                            size_t part_count,
                                            AnyphysShape *shape);

/// A copy stretched by `scale` along its own axes. Each factor lies from 1e-4 to 1e4 in size, and a
/// negative one mirrors.
///
/// Boxes, hulls, meshes and height fields stay exact, and so do round shapes that stay round. One
/// that would not (an egg, an oval cylinder) becomes a hull whose corners lie on the true surface.
/// The handle is a new one, which the caller destroys.
AnyphysStatus anyphys_shape_create_scaled(AnyphysShape shape,
                                          AnyphysVec3 scale,
                                          AnyphysShape *result);

/// This triangle mesh, stopping bodies from behind too. Both sides of a triangle have its index.
/// The handle is a new one, which the caller destroys.
AnyphysStatus anyphys_shape_create_double_sided(AnyphysShape shape,
                                                AnyphysShape *result);

/// This shape with its centre of mass moved by `offset` metres, and its inertia unchanged. The
/// handle is a new one, which the caller destroys.
AnyphysStatus anyphys_shape_create_with_center_of_mass_offset(AnyphysShape shape,
                                                              AnyphysVec3 offset,
                                                              AnyphysShape *result);

/// Another handle to the same shape, which the caller destroys.
AnyphysStatus anyphys_shape_clone(AnyphysShape shape, AnyphysShape *result);

/// Destroys a handle. Colliders and compounds that use the shape keep it.
AnyphysStatus anyphys_shape_destroy(AnyphysShape shape);

/// Whether two handles name one and the same shape.
AnyphysStatus anyphys_shape_is_same(AnyphysShape first,
                                    AnyphysShape second,
                                    bool *same);

/// The box around it, in its own frame. A plane's reaches 10,000 km.
AnyphysStatus anyphys_shape_get_bounds(AnyphysShape shape, AnyphysBounds *bounds);

/// Its volume in m^3; zero for planes, height fields and meshes that enclose nothing.
AnyphysStatus anyphys_shape_get_volume(AnyphysShape shape, float *volume);

/// How far its centre of mass was moved from that of its volume, in metres.
AnyphysStatus anyphys_shape_get_center_of_mass_offset(AnyphysShape shape,
                                                      AnyphysVec3 *offset);

/// The mass properties of a body with only this shape, at `density` kg/m^3.
AnyphysStatus anyphys_shape_get_mass_properties(AnyphysShape shape,
                                                float density,
                                                AnyphysMassProperties *properties);

/// Whether it is one convex piece: a box, sphere, capsule, cylinder, cone or hull.
AnyphysStatus anyphys_shape_is_convex(AnyphysShape shape, bool *convex);

/// A solid of voxels, each of `size` metres along X, Y and Z, from 0.01 to 1000. The voxel at
/// `[x, y, z]` reaches from `[x, y, z] * size` up to the next. It suits any kind of body.
///
/// It is a compound of merged boxes, so at most 16,384 of those may remain. For voxels that
/// change, and for a whole level, use a terrain.
AnyphysStatus anyphys_shape_create_voxels(AnyphysVec3 size,
                                          const AnyphysCell *cells,
                                          size_t cell_count,
                                          AnyphysShape *shape);

/// The kind and the measures of a shape.
AnyphysStatus anyphys_shape_get_geometry(AnyphysShape shape,
                                         AnyphysGeometry *geometry);

/// The corners of a hull, the cleaned vertices of a mesh, or the samples of a height field, in
/// metres. Other shapes have none.
AnyphysStatus anyphys_shape_get_vertices(AnyphysShape shape,
                                         AnyphysVec3 *vertices,
                                         size_t capacity,
                                         size_t stride,
                                         size_t *count);

/// The triangles of a hull, a mesh or a height field, counter-clockwise from the front. Each
/// element is 3 indices into its vertices. Other shapes have none.
AnyphysStatus anyphys_shape_get_triangles(AnyphysShape shape,
                                          uint32_t *triangles,
                                          size_t capacity,
                                          size_t stride,
                                          size_t *count);

/// For each triangle that a mesh kept, the index that the caller gave it. Other shapes have none.
AnyphysStatus anyphys_shape_get_source_triangles(AnyphysShape shape,
                                                 uint32_t *indices,
                                                 size_t capacity,
                                                 size_t stride,
                                                 size_t *count);

/// The indices of the samples of a height field that are holes, rising. Other shapes have none.
AnyphysStatus anyphys_shape_get_holes(AnyphysShape shape,
                                      uint32_t *holes,
                                      size_t capacity,
                                      size_t stride,
                                      size_t *count);

/// One part of a compound; any other shape is its own only part. The part's handle is a new one,
/// which the caller destroys.
AnyphysStatus anyphys_shape_get_part(AnyphysShape shape,
                                     size_t index,
                                     AnyphysShapePart *part);

/// The nearest points of this shape at `pose` and `other` at `other_pose`, however far apart,
/// or the deepest if they overlap. Meshes and height fields have no inside. Two planes are
/// refused.
AnyphysStatus anyphys_shape_get_closest_points(AnyphysShape shape,
                                               AnyphysPose pose,
                                               AnyphysShape other,
                                               AnyphysPose other_pose,
                                               AnyphysShapeContact *contact);

/// The closest points, if the gap is at most `margin` metres. That is faster for shapes that are far
/// apart.
AnyphysStatus anyphys_shape_get_contact(AnyphysShape shape,
                                        AnyphysPose pose,
                                        AnyphysShape other,
                                        AnyphysPose other_pose,
                                        float margin,
                                        AnyphysShapeContact *contact,
                                        bool *found);

/// When this shape and `other` first touch within `max_time` seconds, if each moves from its
/// pose at its velocity in m/s, without turning.
AnyphysStatus anyphys_shape_get_time_of_impact(AnyphysShape shape,
                                               AnyphysPose pose,
                                               AnyphysVec3 velocity,
                                               AnyphysShape other,
                                               AnyphysPose other_pose,
                                               AnyphysVec3 other_velocity,
                                               float max_time,
                                               AnyphysShapeImpact *impact,
                                               bool *found);

/// The nearest hit of a ray on this shape at `pose`. It hits both faces of a triangle.
AnyphysStatus anyphys_shape_cast_ray(AnyphysShape shape,
                                     AnyphysPose pose,
                                     AnyphysRay ray,
                                     AnyphysShapeHit *hit,
                                     bool *found);

// ---- Bodies -------------------------------------------------------------------------------------

/// Writes the defaults of an `AnyphysBodyDesc` of `size` bytes.
AnyphysStatus anyphys_body_desc_init(AnyphysBodyDesc *desc, size_t size);

/// Creates a body with its colliders. Queries see it at once.
AnyphysStatus anyphys_world_create_body(AnyphysWorld world,
                                        const AnyphysBodyDesc *desc,
                                        AnyphysBodyId *body);

/// Creates `count` bodies and writes their ids, or creates none if one is refused. It is much
/// faster than one by one.
AnyphysStatus anyphys_world_create_bodies(AnyphysWorld world,
                                          const AnyphysBodyDesc *descs,
                                          size_t count,
                                          AnyphysBodyId *bodies,
                                          size_t stride);

/// Removes a body with its colliders and joints, and wakes what rested on it. Its contacts and
/// sensor visits end in the next step's events.
AnyphysStatus anyphys_world_remove_body(AnyphysWorld world, AnyphysBodyId body);

/// Removes many bodies, or none if one id is refused or stands twice.
AnyphysStatus anyphys_world_remove_bodies(AnyphysWorld world,
                                          const AnyphysBodyId *bodies,
                                          size_t body_count);

/// Every body, enabled or not, in the order of their ids.
AnyphysStatus anyphys_world_get_bodies(AnyphysWorld world,
                                       AnyphysBodyId *bodies,
                                       size_t capacity,
                                       size_t stride,
                                       size_t *count);

/// The awake dynamic bodies and the enabled kinematic ones, in the order of their ids.
AnyphysStatus anyphys_world_get_awake_bodies(AnyphysWorld world,
                                             AnyphysBodyId *bodies,
                                             size_t capacity,
                                             size_t stride,
                                             size_t *count);

/// How many bodies there are, enabled or not.
AnyphysStatus anyphys_world_get_body_count(AnyphysWorld world, size_t *count);

/// Writes the poses of `count` bodies, or none if one id is refused.
AnyphysStatus anyphys_world_get_body_poses(AnyphysWorld world,
                                           const AnyphysBodyId *bodies,
                                           size_t count,
                                           AnyphysPose *poses,
                                           size_t stride);

/// Writes the velocities of `count` bodies, in m/s and rad/s, or none if one id is refused.
AnyphysStatus anyphys_world_get_body_velocities(AnyphysWorld world,
                                                const AnyphysBodyId *bodies,
                                                size_t count,
                                                AnyphysVec3 *linear,
                                                AnyphysVec3 *angular,
                                                size_t stride);

/// Switches what moves it. It stops, unless it becomes dynamic. Its joints and contacts stay.
AnyphysStatus anyphys_body_set_kind(AnyphysWorld world,
                                    AnyphysBodyId body,
                                    AnyphysBodyKind kind);

/// Takes it out of the simulation and of queries, or puts it back as it was. Its joints rest
/// meanwhile.
AnyphysStatus anyphys_body_set_enabled(AnyphysWorld world,
                                       AnyphysBodyId body,
                                       bool enabled);

/// Teleports it. It keeps its velocity and pushes nothing on the way.
AnyphysStatus anyphys_body_set_pose(AnyphysWorld world,
                                    AnyphysBodyId body,
                                    AnyphysPose pose);

/// Teleports its origin to `position`, in metres.
AnyphysStatus anyphys_body_set_position(AnyphysWorld world,
                                        AnyphysBodyId body,
                                        AnyphysVec3 position);

/// Turns it about its origin at once, to the quaternion `rotation`.
AnyphysStatus anyphys_body_set_rotation(AnyphysWorld world,
                                        AnyphysBodyId body,
                                        AnyphysQuat rotation);

/// Makes the next step move this kinematic body to `target`, pushing and carrying what it touches.
/// There it stops, unless it gets another target or a velocity.
AnyphysStatus anyphys_body_set_target(AnyphysWorld world,
                                      AnyphysBodyId body,
                                      AnyphysPose target);

/// Sets the velocity of its centre of mass, in m/s, within its locks and its cap. A fixed body
/// ignores it.
AnyphysStatus anyphys_body_set_linear_velocity(AnyphysWorld world,
                                               AnyphysBodyId body,
                                               AnyphysVec3 velocity);

/// Sets its spin, in rad/s, within its locks and its cap. A fixed body ignores it.
AnyphysStatus anyphys_body_set_angular_velocity(AnyphysWorld world,
                                                AnyphysBodyId body,
                                                AnyphysVec3 velocity);

/// Pushes its centre of mass during the next step, in newtons. Forces add up. Like torques and
/// impulses, they move only a dynamic body.
AnyphysStatus anyphys_body_apply_force(AnyphysWorld world,
                                       AnyphysBodyId body,
                                       AnyphysVec3 force);

/// Pushes it at `point` during the next step, in newtons.
AnyphysStatus anyphys_body_apply_force_at(AnyphysWorld world,
                                          AnyphysBodyId body,
                                          AnyphysVec3 force,
                                          AnyphysVec3 point);

/// Turns it during the next step, in newton metres.
AnyphysStatus anyphys_body_apply_torque(AnyphysWorld world,
                                        AnyphysBodyId body,
                                        AnyphysVec3 torque);

/// Strikes its centre of mass, in N*s. The velocity changes at once.
AnyphysStatus anyphys_body_apply_impulse(AnyphysWorld world,
                                         AnyphysBodyId body,
                                         AnyphysVec3 impulse);

/// Strikes it at `point`, in N*s.
AnyphysStatus anyphys_body_apply_impulse_at(AnyphysWorld world,
                                            AnyphysBodyId body,
                                            AnyphysVec3 impulse,
                                            AnyphysVec3 point);

/// Changes its angular momentum at once, in N*m*s.
AnyphysStatus anyphys_body_apply_angular_impulse(AnyphysWorld world,
                                                 AnyphysBodyId body,
                                                 AnyphysVec3 impulse);

/// Sets its mass in kg, or with `ANYPHYS_UNSET` takes that of its colliders.
AnyphysStatus anyphys_body_set_mass(AnyphysWorld world,
                                    AnyphysBodyId body,
                                    float mass);

/// Sets its centre of mass in its own frame, in metres, or with `ANYPHYS_UNSET_VEC3` takes that of
/// its colliders.
AnyphysStatus anyphys_body_set_center_of_mass(AnyphysWorld world,
                                              AnyphysBodyId body,
                                              AnyphysVec3 center);

/// Sets its inertia, or with null takes that of its colliders.
AnyphysStatus anyphys_body_set_inertia(AnyphysWorld world,
                                       AnyphysBodyId body,
                                       const AnyphysInertia *inertia);

/// Sets the rate `c`, in 1/s, at which its speed decays as `exp(-c t)`.
AnyphysStatus anyphys_body_set_linear_damping(AnyphysWorld world,
                                              AnyphysBodyId body,
                                              float rate);

/// Sets the rate `c`, in 1/s, at which its spin decays as `exp(-c t)`.
AnyphysStatus anyphys_body_set_angular_damping(AnyphysWorld world,
                                               AnyphysBodyId body,
                                               float rate);

/// Sets its factor on gravity, from -1000 to 1000.
AnyphysStatus anyphys_body_set_gravity_scale(AnyphysWorld world,
                                             AnyphysBodyId body,
                                             float scale);

/// Sets its `AnyphysAxisLocks`: the world axes along or about which it does not move.
AnyphysStatus anyphys_body_set_locks(AnyphysWorld world,
                                     AnyphysBodyId body,
                                     uint32_t locks);

/// Sets a speed cap below the world's, in m/s. Pass `ANYPHYS_UNSET` for none.
AnyphysStatus anyphys_body_set_max_linear_speed(AnyphysWorld world,
                                                AnyphysBodyId body,
                                                float cap);

/// Sets a spin cap below the world's, in rad/s. Pass `ANYPHYS_UNSET` for none.
AnyphysStatus anyphys_body_set_max_angular_speed(AnyphysWorld world,
                                                 AnyphysBodyId body,
                                                 float cap);

/// Sets whether the gyroscopic force acts on it.
AnyphysStatus anyphys_body_set_gyroscopic(AnyphysWorld world,
                                          AnyphysBodyId body,
                                          bool gyroscopic);

/// Sets whether continuous collision detection keeps it from passing through others.
AnyphysStatus anyphys_body_set_ccd(AnyphysWorld world, AnyphysBodyId body, bool ccd);

/// Sets whether it falls asleep at rest.
AnyphysStatus anyphys_body_set_can_sleep(AnyphysWorld world,
                                         AnyphysBodyId body,
                                         bool can_sleep);

/// Wakes a dynamic body, or stops it and puts it to sleep until something touches or changes it.
AnyphysStatus anyphys_body_set_sleeping(AnyphysWorld world,
                                        AnyphysBodyId body,
                                        bool sleeping);

/// Wakes a dynamic body: short for `anyphys_body_set_sleeping` with false.
AnyphysStatus anyphys_body_wake(AnyphysWorld world, AnyphysBodyId body);

/// Sets the game's own number for it, without waking it.
AnyphysStatus anyphys_body_set_user_data(AnyphysWorld world,
                                         AnyphysBodyId body,
                                         uint64_t user_data);

/// Gives it a gravity of its own in m/s^2, or with `ANYPHYS_UNSET_VEC3` that of the world and
/// its fields. An `AnyphysBodyDesc` does not hold it.
AnyphysStatus anyphys_body_set_gravity(AnyphysWorld world,
                                       AnyphysBodyId body,
                                       AnyphysVec3 gravity);

/// Returns `ANYPHYS_STATUS_OK` if the id names a body of this world.
AnyphysStatus anyphys_body_check(AnyphysWorld world, AnyphysBodyId body);

/// What moves it.
AnyphysStatus anyphys_body_get_kind(AnyphysWorld world,
                                    AnyphysBodyId body,
                                    AnyphysBodyKind *kind);

/// The pose of its origin.
AnyphysStatus anyphys_body_get_pose(AnyphysWorld world,
                                    AnyphysBodyId body,
                                    AnyphysPose *pose);

/// The position of its origin, in metres.
AnyphysStatus anyphys_body_get_position(AnyphysWorld world,
                                        AnyphysBodyId body,
                                        AnyphysVec3 *position);

/// Its rotation.
AnyphysStatus anyphys_body_get_rotation(AnyphysWorld world,
                                        AnyphysBodyId body,
                                        AnyphysQuat *rotation);

/// The velocity of its centre of mass, in m/s.
AnyphysStatus anyphys_body_get_linear_velocity(AnyphysWorld world,
                                               AnyphysBodyId body,
                                               AnyphysVec3 *linear_velocity);

/// Its spin, in rad/s.
AnyphysStatus anyphys_body_get_angular_velocity(AnyphysWorld world,
                                                AnyphysBodyId body,
                                                AnyphysVec3 *angular_velocity);

/// The velocity, in m/s, of the point of it that is at `point`.
AnyphysStatus anyphys_body_get_velocity_at(AnyphysWorld world,
                                           AnyphysBodyId body,
                                           AnyphysVec3 point,
                                           AnyphysVec3 *velocity);

/// Its mass in kg, which it has also while it is not dynamic.
AnyphysStatus anyphys_body_get_mass(AnyphysWorld world,
                                    AnyphysBodyId body,
                                    float *mass);

/// Its centre of mass in world space, in metres.
AnyphysStatus anyphys_body_get_world_center_of_mass(AnyphysWorld world,
                                                    AnyphysBodyId body,
                                                    AnyphysVec3 *world_center_of_mass);

/// Its mass, and its centre of mass and inertia in its own frame.
AnyphysStatus anyphys_body_get_mass_properties(AnyphysWorld world,
                                               AnyphysBodyId body,
                                               AnyphysMassProperties *mass_properties);

/// Its energy of motion, in joules.
AnyphysStatus anyphys_body_get_kinetic_energy(AnyphysWorld world,
                                              AnyphysBodyId body,
                                              float *kinetic_energy);

/// The rate at which its speed decays, in 1/s.
AnyphysStatus anyphys_body_get_linear_damping(AnyphysWorld world,
                                              AnyphysBodyId body,
                                              float *linear_damping);

/// The rate at which its spin decays, in 1/s.
AnyphysStatus anyphys_body_get_angular_damping(AnyphysWorld world,
                                               AnyphysBodyId body,
                                               float *angular_damping);

/// Its factor on gravity.
AnyphysStatus anyphys_body_get_gravity_scale(AnyphysWorld world,
                                             AnyphysBodyId body,
                                             float *gravity_scale);

/// Its own `AnyphysAxisLocks`, without those of a planar world.
AnyphysStatus anyphys_body_get_locks(AnyphysWorld world,
                                     AnyphysBodyId body,
                                     uint32_t *locks);

/// Its own speed cap, in m/s. It is `ANYPHYS_UNSET` if there is none.
AnyphysStatus anyphys_body_get_max_linear_speed(AnyphysWorld world,
                                                AnyphysBodyId body,
                                                float *max_linear_speed);

/// Its own spin cap, in rad/s. It is `ANYPHYS_UNSET` if there is none.
AnyphysStatus anyphys_body_get_max_angular_speed(AnyphysWorld world,
                                                 AnyphysBodyId body,
                                                 float *max_angular_speed);

/// Whether the gyroscopic force acts on it.
AnyphysStatus anyphys_body_is_gyroscopic(AnyphysWorld world,
                                         AnyphysBodyId body,
                                         bool *gyroscopic);

/// Whether it has continuous collision detection.
AnyphysStatus anyphys_body_has_ccd(AnyphysWorld world, AnyphysBodyId body, bool *ccd);

/// Whether it falls asleep at rest, if its world lets it.
AnyphysStatus anyphys_body_can_sleep(AnyphysWorld world,
                                     AnyphysBodyId body,
                                     bool *can_sleep);

/// Whether it is asleep. Only an enabled dynamic body ever is.
AnyphysStatus anyphys_body_is_sleeping(AnyphysWorld world,
                                       AnyphysBodyId body,
                                       bool *sleeping);

/// Whether it takes part in the simulation and in queries.
AnyphysStatus anyphys_body_is_enabled(AnyphysWorld world,
                                      AnyphysBodyId body,
                                      bool *enabled);

/// The game's own number for it.
AnyphysStatus anyphys_body_get_user_data(AnyphysWorld world,
                                         AnyphysBodyId body,
                                         uint64_t *user_data);

/// Its colliders, in the order in which they were added.
AnyphysStatus anyphys_body_get_colliders(AnyphysWorld world,
                                         AnyphysBodyId body,
                                         AnyphysColliderId *colliders,
                                         size_t capacity,
                                         size_t stride,
                                         size_t *count);

/// A box around its colliders, if it has any.
AnyphysStatus anyphys_body_get_bounds(AnyphysWorld world,
                                      AnyphysBodyId body,
                                      AnyphysBounds *bounds,
                                      bool *found);

/// A description that creates a body like this one as it is now. `desc` must have its size already.
AnyphysStatus anyphys_body_get_desc(AnyphysWorld world,
                                    AnyphysBodyId body,
                                    AnyphysBodyDesc *desc);

/// Its own gravity in m/s^2, if it has one. Otherwise it is `ANYPHYS_UNSET_VEC3`.
AnyphysStatus anyphys_body_get_gravity(AnyphysWorld world,
                                       AnyphysBodyId body,
                                       AnyphysVec3 *gravity);

/// The terrain that it is a piece of, if any. Otherwise it is zero.
AnyphysStatus anyphys_body_get_terrain(AnyphysWorld world,
                                       AnyphysBodyId body,
                                       AnyphysTerrainId *terrain);

// ---- Colliders ----------------------------------------------------------------------------------

/// Writes the defaults of an `AnyphysMaterial`.
AnyphysStatus anyphys_material_init(AnyphysMaterial *value);

/// Writes the defaults of an `AnyphysCollisionFilter`.
AnyphysStatus anyphys_collision_filter_init(AnyphysCollisionFilter *value);

/// Whether colliders with these two filters touch.
AnyphysStatus anyphys_collision_filter_allows(AnyphysCollisionFilter filter,
                                              AnyphysCollisionFilter other,
                                              bool *touch);

/// Writes the defaults of an `AnyphysColliderDesc` of `size` bytes.
AnyphysStatus anyphys_collider_desc_init(AnyphysColliderDesc *desc, size_t size);

/// Adds a collider to a body. The body's mass follows.
AnyphysStatus anyphys_world_create_collider(AnyphysWorld world,
                                            AnyphysBodyId body,
                                            const AnyphysColliderDesc *desc,
                                            AnyphysColliderId *collider);

/// Removes a collider from its body. Its contacts and sensor visits end in the next step's events,
/// and the body's mass follows.
AnyphysStatus anyphys_world_remove_collider(AnyphysWorld world,
                                            AnyphysColliderId collider);

/// Every collider, in the order of their ids.
AnyphysStatus anyphys_world_get_colliders(AnyphysWorld world,
                                          AnyphysColliderId *colliders,
                                          size_t capacity,
                                          size_t stride,
                                          size_t *count);

/// How many colliders there are, on enabled bodies or not.
AnyphysStatus anyphys_world_get_collider_count(AnyphysWorld world, size_t *count);

/// Returns `ANYPHYS_STATUS_OK` if the id names a collider of this world.
AnyphysStatus anyphys_collider_check(AnyphysWorld world, AnyphysColliderId collider);

/// Its body.
AnyphysStatus anyphys_collider_get_body(AnyphysWorld world,
                                        AnyphysColliderId collider,
                                        AnyphysBodyId *body);

/// All its settings as they are now. `desc` must have its size already.
AnyphysStatus anyphys_collider_get_desc(AnyphysWorld world,
                                        AnyphysColliderId collider,
                                        AnyphysColliderDesc *desc);

/// Its shape. The handle is a new one, which the caller destroys.
AnyphysStatus anyphys_collider_get_shape(AnyphysWorld world,
                                         AnyphysColliderId collider,
                                         AnyphysShape *shape);

/// Its pose in its body's frame.
AnyphysStatus anyphys_collider_get_pose(AnyphysWorld world,
                                        AnyphysColliderId collider,
                                        AnyphysPose *pose);

/// Its pose in world space.
AnyphysStatus anyphys_collider_get_world_pose(AnyphysWorld world,
                                              AnyphysColliderId collider,
                                              AnyphysPose *world_pose);

/// A box around it, in world space.
AnyphysStatus anyphys_collider_get_bounds(AnyphysWorld world,
                                          AnyphysColliderId collider,
                                          AnyphysBounds *bounds);

/// Its friction and restitution.
AnyphysStatus anyphys_collider_get_material(AnyphysWorld world,
                                            AnyphysColliderId collider,
                                            AnyphysMaterial *material);

/// Which colliders it touches.
AnyphysStatus anyphys_collider_get_filter(AnyphysWorld world,
                                          AnyphysColliderId collider,
                                          AnyphysCollisionFilter *filter);

/// Whether it is a sensor.
AnyphysStatus anyphys_collider_is_sensor(AnyphysWorld world,
                                         AnyphysColliderId collider,
                                         bool *sensor);

/// The game's own number for it.
AnyphysStatus anyphys_collider_get_user_data(AnyphysWorld world,
                                             AnyphysColliderId collider,
                                             uint64_t *user_data);

/// Replaces its shape.
AnyphysStatus anyphys_collider_set_shape(AnyphysWorld world,
                                         AnyphysColliderId collider,
                                         AnyphysShape shape);

/// Sets its pose in its body's frame.
AnyphysStatus anyphys_collider_set_pose(AnyphysWorld world,
                                        AnyphysColliderId collider,
                                        AnyphysPose pose);

/// Sets its friction and restitution.
AnyphysStatus anyphys_collider_set_material(AnyphysWorld world,
                                            AnyphysColliderId collider,
                                            const AnyphysMaterial *material);

/// Sets its density, in kg/m^3.
AnyphysStatus anyphys_collider_set_density(AnyphysWorld world,
                                           AnyphysColliderId collider,
                                           float density);

/// Sets which colliders it touches.
AnyphysStatus anyphys_collider_set_filter(AnyphysWorld world,
                                          AnyphysColliderId collider,
                                          AnyphysCollisionFilter filter);

/// Makes it a sensor, or solid.
AnyphysStatus anyphys_collider_set_sensor(AnyphysWorld world,
                                          AnyphysColliderId collider,
                                          bool sensor);

/// Sets the velocity of its surface in its own frame, in m/s.
AnyphysStatus anyphys_collider_set_surface_velocity(AnyphysWorld world,
                                                    AnyphysColliderId collider,
                                                    AnyphysVec3 velocity);

/// Sets the only side from which it blocks, as a direction in its own frame. Pass
/// `ANYPHYS_UNSET_VEC3` for none.
AnyphysStatus anyphys_collider_set_one_way(AnyphysWorld world,
                                           AnyphysColliderId collider,
                                           AnyphysVec3 side);

/// Sets whether its contacts are reported when they begin and end.
AnyphysStatus anyphys_collider_set_contact_events(AnyphysWorld world,
                                                  AnyphysColliderId collider,
                                                  bool enabled);

/// Sets whether its contacts are reported in every step.
AnyphysStatus anyphys_collider_set_persisted_events(AnyphysWorld world,
                                                    AnyphysColliderId collider,
                                                    bool enabled);

/// Sets the impulse, in N*s, below which no contact begins or persists for its events.
AnyphysStatus anyphys_collider_set_impulse_threshold(AnyphysWorld world,
                                                     AnyphysColliderId collider,
                                                     float impulse);

/// Sets the game's own number for it, without waking anything.
AnyphysStatus anyphys_collider_set_user_data(AnyphysWorld world,
                                             AnyphysColliderId collider,
                                             uint64_t user_data);

/// Creates a table in which every layer touches every layer, or none touches any.
AnyphysStatus anyphys_layer_matrix_create(bool touch, AnyphysLayerMatrix *matrix);

/// Destroys a table of layers.
AnyphysStatus anyphys_layer_matrix_destroy(AnyphysLayerMatrix matrix);

/// Sets whether two layers, each from 0 to 31, touch.
AnyphysStatus anyphys_layer_matrix_set(AnyphysLayerMatrix matrix,
                                       uint32_t first,
                                       uint32_t second,
                                       bool touch);

/// The filter of a collider on `layer`, from 0 to 31.
AnyphysStatus anyphys_layer_matrix_get_filter(AnyphysLayerMatrix matrix,
                                              uint32_t layer,
                                              AnyphysCollisionFilter *filter);

// ---- Queries ------------------------------------------------------------------------------------

/// Writes the defaults of an `AnyphysQueryFilter` of `size` bytes.
AnyphysStatus anyphys_query_filter_init(AnyphysQueryFilter *filter, size_t size);

/// The nearest hit along a ray.
///
/// A ray that starts inside a convex shape hits it at distance 0, with a normal against its
/// direction. Rays hit both faces of a triangle.
AnyphysStatus anyphys_world_cast_ray(AnyphysWorld world,
                                     AnyphysRay ray,
                                     const AnyphysQueryFilter *filter,
                                     AnyphysHit *hit);

/// Whichever hit along a ray is found first: the fastest test of a line of sight.
AnyphysStatus anyphys_world_cast_ray_any(AnyphysWorld world,
                                         AnyphysRay ray,
                                         const AnyphysQueryFilter *filter,
                                         AnyphysHit *hit);

/// The nearest hit on each collider along a ray, nearest first.
AnyphysStatus anyphys_world_cast_ray_all(AnyphysWorld world,
                                         AnyphysRay ray,
                                         const AnyphysQueryFilter *filter,
                                         AnyphysHit *hits,
                                         size_t capacity,
                                         size_t stride,
                                         size_t *count);

/// Writes the nearest hit of each of `count` rays. The rays are spread over the world's threads,
/// unless the filter has a predicate.
AnyphysStatus anyphys_world_cast_rays(AnyphysWorld world,
                                      const AnyphysRay *rays,
                                      size_t count,
                                      const AnyphysQueryFilter *filter,
                                      AnyphysHit *hits,
                                      size_t stride);

/// The first hit of a convex shape or a compound that moves from `pose` along `direction`, for up
/// to `max_distance` metres.
///
/// A cast that starts in overlap hits at distance 0, at the cast's own position and with a normal
/// against its direction; an overlap gives the way out.
AnyphysStatus anyphys_world_cast_shape(AnyphysWorld world,
                                       AnyphysShape shape,
                                       AnyphysPose pose,
                                       AnyphysVec3 direction,
                                       float max_distance,
                                       const AnyphysQueryFilter *filter,
                                       AnyphysHit *hit);

/// The first hit on each collider along a shape cast, nearest first.
AnyphysStatus anyphys_world_cast_shape_all(AnyphysWorld world,
                                           AnyphysShape shape,
                                           AnyphysPose pose,
                                           AnyphysVec3 direction,
                                           float max_distance,
                                           const AnyphysQueryFilter *filter,
                                           AnyphysHit *hits,
                                           size_t capacity,
                                           size_t stride,
                                           size_t *count);

/// Each collider that a convex shape or a compound overlaps at `pose`, in the order of their ids.
/// Meshes and height fields are surfaces, with no inside.
AnyphysStatus anyphys_world_overlap_shape(AnyphysWorld world,
                                          AnyphysShape shape,
                                          AnyphysPose pose,
                                          const AnyphysQueryFilter *filter,
                                          AnyphysOverlap *overlaps,
                                          size_t capacity,
                                          size_t stride,
                                          size_t *count);

/// Each collider whose shape overlaps a box along the world's axes.
AnyphysStatus anyphys_world_overlap_box(AnyphysWorld world,
                                        AnyphysBounds bounds,
                                        const AnyphysQueryFilter *filter,
                                        AnyphysOverlap *overlaps,
                                        size_t capacity,
                                        size_t stride,
                                        size_t *count);

/// Each collider that holds a point, to within 0.1 mm.
AnyphysStatus anyphys_world_overlap_point(AnyphysWorld world,
                                          AnyphysVec3 point,
                                          const AnyphysQueryFilter *filter,
                                          AnyphysOverlap *overlaps,
                                          size_t capacity,
                                          size_t stride,
                                          size_t *count);

/// The nearest point of any collider within `max_distance` metres, with the normal toward `point`.
/// From inside a convex shape it is `point` itself, at distance 0 with a normal of +Y.
AnyphysStatus anyphys_world_get_closest_point(AnyphysWorld world,
                                              AnyphysVec3 point,
                                              float max_distance,
                                              const AnyphysQueryFilter *filter,
                                              AnyphysHit *hit);

// ---- Contacts and sensors -----------------------------------------------------------------------

/// What a body touches, as of the last step.
///
/// Contacts are kept only where they are asked for, so each solid collider of the body needs
/// `contact_events`, or the world `track_all_contacts`. A body with neither is refused, so that it
/// never seems to touch nothing.
AnyphysStatus anyphys_world_get_contacts_of(AnyphysWorld world,
                                            AnyphysBodyId body,
                                            AnyphysContact *contacts,
                                            size_t capacity,
                                            size_t stride,
                                            size_t *count);

/// Every contact that is kept, in the order of their colliders.
AnyphysStatus anyphys_world_get_contacts(AnyphysWorld world,
                                         AnyphysContact *contacts,
                                         size_t capacity,
                                         size_t stride,
                                         size_t *count);

/// What is inside a sensor, as of the last step.
AnyphysStatus anyphys_world_get_visitors_of(AnyphysWorld world,
                                            AnyphysColliderId sensor,
                                            AnyphysParticipant *visitors,
                                            size_t capacity,
                                            size_t stride,
                                            size_t *count);

// ---- Debug lines --------------------------------------------------------------------------------

/// Writes the defaults of an `AnyphysDebugOptions` of `size` bytes.
AnyphysStatus anyphys_debug_options_init(AnyphysDebugOptions *options, size_t size);

/// A drawing of the world, the same on every engine. Disabled bodies are left out.
AnyphysStatus anyphys_world_get_debug_lines(AnyphysWorld world,
                                            const AnyphysDebugOptions *options,
                                            AnyphysDebugLine *lines,
                                            size_t capacity,
                                            size_t stride,
                                            size_t *count);

/// A colour for a kind of line, as 3 numbers of sRGB from 0 to 1.
AnyphysStatus anyphys_debug_kind_get_color(AnyphysDebugKind kind, float *color);

// ---- Joints -------------------------------------------------------------------------------------

/// Writes the defaults of an `AnyphysJointDesc` of `size` bytes.
AnyphysStatus anyphys_joint_desc_init(AnyphysJointDesc *desc, size_t size);

/// Creates a joint and wakes its bodies.
///
/// It rests while one of them is disabled or neither is dynamic, and is removed with either.
AnyphysStatus anyphys_world_create_joint(AnyphysWorld world,
                                         const AnyphysJointDesc *desc,
                                         AnyphysJointId *joint);

/// Removes a joint and wakes its bodies.
AnyphysStatus anyphys_world_remove_joint(AnyphysWorld world, AnyphysJointId joint);

/// Every joint, enabled or not, in the order of their ids.
AnyphysStatus anyphys_world_get_joints(AnyphysWorld world,
                                       AnyphysJointId *joints,
                                       size_t capacity,
                                       size_t stride,
                                       size_t *count);

/// How many joints there are, enabled or not.
AnyphysStatus anyphys_world_get_joint_count(AnyphysWorld world, size_t *count);

/// The joints of a body, in the order in which they were made.
AnyphysStatus anyphys_world_get_joints_of(AnyphysWorld world,
                                          AnyphysBodyId body,
                                          AnyphysJointId *joints,
                                          size_t capacity,
                                          size_t stride,
                                          size_t *count);

/// Returns `ANYPHYS_STATUS_OK` if the id names a joint of this world.
AnyphysStatus anyphys_joint_check(AnyphysWorld world, AnyphysJointId joint);

/// Its first body; zero for the world.
AnyphysStatus anyphys_joint_get_first(AnyphysWorld world,
                                      AnyphysJointId joint,
                                      AnyphysBodyId *first);

/// Its second body.
AnyphysStatus anyphys_joint_get_second(AnyphysWorld world,
                                       AnyphysJointId joint,
                                       AnyphysBodyId *second);

/// Its kind. The settings of that are in its descriptor.
AnyphysStatus anyphys_joint_get_kind(AnyphysWorld world,
                                     AnyphysJointId joint,
                                     AnyphysJointKind *kind);

/// Its frame in each body, or for the world in world space. `frames` has room for two.
AnyphysStatus anyphys_joint_get_frames(AnyphysWorld world,
                                       AnyphysJointId joint,
                                       AnyphysPose *frames);

/// Its frames in world space. `frames` has room for two.
AnyphysStatus anyphys_joint_get_world_frames(AnyphysWorld world,
                                             AnyphysJointId joint,
                                             AnyphysPose *frames);

/// A hinge's angle or a swing-twist joint's twist, in radians; a slider's travel or the length of a
/// pulley's rope, in metres; for any other kind, the distance between its origins.
///
/// An angle lies within half a turn of the middle of its limit, or without one of zero.
AnyphysStatus anyphys_joint_get_position(AnyphysWorld world,
                                         AnyphysJointId joint,
                                         float *position);

/// The rate of `position`, in rad/s or m/s.
AnyphysStatus anyphys_joint_get_velocity(AnyphysWorld world,
                                         AnyphysJointId joint,
                                         float *velocity);

/// Where the second frame is on one degree of freedom of the first, in metres or radians.
AnyphysStatus anyphys_joint_get_position_of(AnyphysWorld world,
                                            AnyphysJointId joint,
                                            AnyphysJointAxis axis,
                                            float *position);

/// How fast the second frame moves along or about an axis of the first, in m/s or rad/s.
AnyphysStatus anyphys_joint_get_velocity_of(AnyphysWorld world,
                                            AnyphysJointId joint,
                                            AnyphysJointAxis axis,
                                            float *velocity);

/// The angle between the X axes of its frames, in radians from 0 to pi.
AnyphysStatus anyphys_joint_get_swing(AnyphysWorld world,
                                      AnyphysJointId joint,
                                      float *swing);

/// The force and torque that it put on its second body, motors and friction included, as the mean
/// over the last substep. Sleeping keeps them; a joint that is off or new has none.
AnyphysStatus anyphys_joint_get_reaction(AnyphysWorld world,
                                         AnyphysJointId joint,
                                         AnyphysReaction *reaction);

/// Whether it is switched on. Breaking switches it off.
AnyphysStatus anyphys_joint_is_enabled(AnyphysWorld world,
                                       AnyphysJointId joint,
                                       bool *enabled);

/// Whether its bodies collide with each other while it is on.
AnyphysStatus anyphys_joint_collides(AnyphysWorld world,
                                     AnyphysJointId joint,
                                     bool *collides);

/// The reaction force above which it breaks, in newtons. It is `ANYPHYS_UNSET` if there is none.
AnyphysStatus anyphys_joint_get_break_force(AnyphysWorld world,
                                            AnyphysJointId joint,
                                            float *break_force);

/// The reaction torque above which it breaks, in newton metres. It is `ANYPHYS_UNSET` if there is
/// none.
AnyphysStatus anyphys_joint_get_break_torque(AnyphysWorld world,
                                             AnyphysJointId joint,
                                             float *break_torque);

/// The game's own number.
AnyphysStatus anyphys_joint_get_user_data(AnyphysWorld world,
                                          AnyphysJointId joint,
                                          uint64_t *user_data);

/// A description that creates a joint like this one as it is now. `desc` must have its size
/// already.
AnyphysStatus anyphys_joint_get_desc(AnyphysWorld world,
                                     AnyphysJointId joint,
                                     AnyphysJointDesc *desc);

/// Replaces its kind and that kind's settings, such as a gear's ratio, with those in `desc`. The
/// other fields are not read, and the frames stay.
AnyphysStatus anyphys_joint_set_kind(AnyphysWorld world,
                                     AnyphysJointId joint,
                                     const AnyphysJointDesc *desc);

/// Switches it on or off; switching it on also mends a broken one. While it is off its bodies
/// collide.
AnyphysStatus anyphys_joint_set_enabled(AnyphysWorld world,
                                        AnyphysJointId joint,
                                        bool enabled);

/// Sets its frame in each body, or for the world in world space.
AnyphysStatus anyphys_joint_set_frames(AnyphysWorld world,
                                       AnyphysJointId joint,
                                       AnyphysPose first,
                                       AnyphysPose second);

/// Sets the range of a hinge, a slider, a distance joint or the twist of a swing-twist joint. Pass
/// null for none.
AnyphysStatus anyphys_joint_set_limit(AnyphysWorld world,
                                      AnyphysJointId joint,
                                      const AnyphysLimit *limit);

/// Sets the motor of a hinge or a slider. Pass null for none.
AnyphysStatus anyphys_joint_set_motor(AnyphysWorld world,
                                      AnyphysJointId joint,
                                      const AnyphysMotor *motor);

/// Sets the friction of a slider, in newtons, or of a hinge or a swing-twist joint, in newton
/// metres.
AnyphysStatus anyphys_joint_set_friction(AnyphysWorld world,
                                         AnyphysJointId joint,
                                         float friction);

/// Sets the largest swing of a swing-twist joint, in radians from 0 to pi. Pass `ANYPHYS_UNSET` for
/// none.
AnyphysStatus anyphys_joint_set_swing(AnyphysWorld world,
                                      AnyphysJointId joint,
                                      float swing);

/// Sets the motor of a swing-twist joint. Pass null for none.
AnyphysStatus anyphys_joint_set_rotation_motor(AnyphysWorld world,
                                               AnyphysJointId joint,
                                               const AnyphysRotationMotor *motor);

/// Sets one degree of freedom of a six-degree joint.
AnyphysStatus anyphys_joint_set_freedom(AnyphysWorld world,
                                        AnyphysJointId joint,
                                        AnyphysJointAxis axis,
                                        const AnyphysFreedom *freedom);

/// Moves the target of a grab joint, in world space and metres.
AnyphysStatus anyphys_joint_set_target(AnyphysWorld world,
                                       AnyphysJointId joint,
                                       AnyphysVec3 target);

/// Sets whether its two bodies collide with each other.
AnyphysStatus anyphys_joint_set_collide(AnyphysWorld world,
                                        AnyphysJointId joint,
                                        bool collide);

/// Sets the reaction force above which it breaks, in newtons. Pass `ANYPHYS_UNSET` for none.
AnyphysStatus anyphys_joint_set_break_force(AnyphysWorld world,
                                            AnyphysJointId joint,
                                            float force);

/// Sets the reaction torque above which it breaks, in newton metres. Pass `ANYPHYS_UNSET` for none.
AnyphysStatus anyphys_joint_set_break_torque(AnyphysWorld world,
                                             AnyphysJointId joint,
                                             float torque);

/// Sets the game's own number. It wakes nothing.
AnyphysStatus anyphys_joint_set_user_data(AnyphysWorld world,
                                          AnyphysJointId joint,
                                          uint64_t user_data);

/// Writes the defaults of an `AnyphysSpring`.
AnyphysStatus anyphys_spring_init(AnyphysSpring *value);

/// A spring of `stiffness` N/m and `damping` N*s/m whatever it moves; for a rotation, N*m/rad and
/// N*m*s/rad.
AnyphysStatus anyphys_spring_from_stiffness(float stiffness,
                                            float damping,
                                            AnyphysSpring *spring);

/// Writes the defaults of an `AnyphysLimit`.
AnyphysStatus anyphys_limit_init(AnyphysLimit *value);

/// Writes the defaults of an `AnyphysMotor`.
AnyphysStatus anyphys_motor_init(AnyphysMotor *value);

/// Writes the defaults of an `AnyphysRotationMotor`.
AnyphysStatus anyphys_rotation_motor_init(AnyphysRotationMotor *value);

/// Writes the defaults of an `AnyphysFreedom`.
AnyphysStatus anyphys_freedom_init(AnyphysFreedom *value);

// ---- Articulations ------------------------------------------------------------------------------

/// Writes the defaults of an `AnyphysLinkDesc` of `size` bytes.
AnyphysStatus anyphys_link_desc_init(AnyphysLinkDesc *desc, size_t size);

/// Writes the defaults of an `AnyphysArticulationDesc` of `size` bytes.
AnyphysStatus anyphys_articulation_desc_init(AnyphysArticulationDesc *desc, size_t size);

/// Creates an articulation and its bodies.
AnyphysStatus anyphys_world_create_articulation(AnyphysWorld world,
                                                const AnyphysArticulationDesc *desc,
                                                AnyphysArticulationId *articulation);

/// Removes an articulation with its bodies and their joints.
AnyphysStatus anyphys_world_remove_articulation(AnyphysWorld world,
                                                AnyphysArticulationId articulation);

/// Every articulation, enabled or not, in the order of their ids.
AnyphysStatus anyphys_world_get_articulations(AnyphysWorld world,
                                              AnyphysArticulationId *articulations,
                                              size_t capacity,
                                              size_t stride,
                                              size_t *count);

/// How many articulations there are, enabled or not.
AnyphysStatus anyphys_world_get_articulation_count(AnyphysWorld world, size_t *count);

/// The articulation of which a body is the root or a link, or else zero.
AnyphysStatus anyphys_world_get_articulation_of(AnyphysWorld world,
                                                AnyphysBodyId body,
                                                AnyphysArticulationId *articulation);

/// Returns `ANYPHYS_STATUS_OK` if the id names an articulation of this world.
AnyphysStatus anyphys_articulation_check(AnyphysWorld world,
                                         AnyphysArticulationId articulation);

/// The body of its root.
AnyphysStatus anyphys_articulation_get_root(AnyphysWorld world,
                                            AnyphysArticulationId articulation,
                                            AnyphysBodyId *root);

/// The body of each link.
AnyphysStatus anyphys_articulation_get_links(AnyphysWorld world,
                                             AnyphysArticulationId articulation,
                                             AnyphysBodyId *links,
                                             size_t capacity,
                                             size_t stride,
                                             size_t *count);

/// The joint of the link with this index.
AnyphysStatus anyphys_articulation_get_link_joint(AnyphysWorld world,
                                                  AnyphysArticulationId articulation,
                                                  uint32_t link,
                                                  AnyphysLinkJoint *joint);

/// Each link's joint position, in metres or radians; zero for a fixed one.
AnyphysStatus anyphys_articulation_get_joint_positions(AnyphysWorld world,
                                                       AnyphysArticulationId articulation,
                                                       float *positions,
                                                       size_t capacity,
                                                       size_t stride,
                                                       size_t *count);

/// Each link's joint velocity, in m/s or rad/s.
AnyphysStatus anyphys_articulation_get_joint_velocities(AnyphysWorld world,
                                                        AnyphysArticulationId articulation,
                                                        float *velocities,
                                                        size_t capacity,
                                                        size_t stride,
                                                        size_t *count);

/// Whether it is in the simulation.
AnyphysStatus anyphys_articulation_is_enabled(AnyphysWorld world,
                                              AnyphysArticulationId articulation,
                                              bool *enabled);

/// The game's own number.
AnyphysStatus anyphys_articulation_get_user_data(AnyphysWorld world,
                                                 AnyphysArticulationId articulation,
                                                 uint64_t *user_data);

/// A description that creates an articulation like this one as it is now. `desc` must have its size
/// already.
AnyphysStatus anyphys_articulation_get_desc(AnyphysWorld world,
                                            AnyphysArticulationId articulation,
                                            AnyphysArticulationDesc *desc);

/// Takes it and its bodies out of the simulation and of queries, or puts them back.
AnyphysStatus anyphys_articulation_set_enabled(AnyphysWorld world,
                                               AnyphysArticulationId articulation,
                                               bool enabled);

/// Teleports the root, and the links with it.
AnyphysStatus anyphys_articulation_set_root_pose(AnyphysWorld world,
                                                 AnyphysArticulationId articulation,
                                                 AnyphysPose pose);

/// Sets the velocity of a free root's centre of mass, in m/s, and its spin, in rad/s.
AnyphysStatus anyphys_articulation_set_root_velocity(AnyphysWorld world,
                                                     AnyphysArticulationId articulation,
                                                     AnyphysVec3 linear,
                                                     AnyphysVec3 angular);

/// Teleports the links to one joint position each, in metres or radians, at most 1e9 in size. The
/// values for fixed links and for those that mimic others are ignored.
AnyphysStatus anyphys_articulation_set_joint_positions(AnyphysWorld world,
                                                       AnyphysArticulationId articulation,
                                                       const float *positions,
                                                       size_t position_count);

/// Sets one joint velocity for each link, in m/s or rad/s, in the same manner.
AnyphysStatus anyphys_articulation_set_joint_velocities(AnyphysWorld world,
                                                        AnyphysArticulationId articulation,
                                                        const float *velocities,
                                                        size_t velocity_count);

/// Drives a link's joint during the next step, with a force in newtons or a torque in newton
/// metres. Its parent gets the opposite.
AnyphysStatus anyphys_articulation_apply_joint_effort(AnyphysWorld world,
                                                      AnyphysArticulationId articulation,
                                                      uint32_t link,
                                                      float effort);

/// Sets a link's limit, which is hard. Pass null for none.
AnyphysStatus anyphys_articulation_set_limit(AnyphysWorld world,
                                             AnyphysArticulationId articulation,
                                             uint32_t link,
                                             const AnyphysLimit *limit);

/// Sets a link's motor. Its spring is measured against all that hangs from the joint. Pass null for
/// none.
AnyphysStatus anyphys_articulation_set_motor(AnyphysWorld world,
                                             AnyphysArticulationId articulation,
                                             uint32_t link,
                                             const AnyphysMotor *motor);

/// Sets a link's friction, in newtons or newton metres.
AnyphysStatus anyphys_articulation_set_friction(AnyphysWorld world,
                                                AnyphysArticulationId articulation,
                                                uint32_t link,
                                                float friction);

/// Sets the game's own number. It wakes nothing.
AnyphysStatus anyphys_articulation_set_user_data(AnyphysWorld world,
                                                 AnyphysArticulationId articulation,
                                                 uint64_t user_data);

// ---- Ragdolls -----------------------------------------------------------------------------------

/// Writes the defaults of an `AnyphysBoneDesc` of `size` bytes.
AnyphysStatus anyphys_bone_desc_init(AnyphysBoneDesc *desc, size_t size);

/// Writes the defaults of an `AnyphysRagdollDesc` of `size` bytes.
AnyphysStatus anyphys_ragdoll_desc_init(AnyphysRagdollDesc *desc, size_t size);

/// A human figure of 12 capsules, `height` metres tall (0.1 to 20) and of `mass` kg (0.01 to 1e6),
/// standing on the origin with its arms out along X, facing +Z.
///
/// Its bones are `pelvis`, `belly`, `chest` and `head`, then `upperArm`, `forearm`, `thigh` and
/// `shin` with `Left` appended, then the same with `Right`. At rest no body is rotated. `desc` must
/// have its size already.
AnyphysStatus anyphys_ragdoll_desc_make_humanoid(float height,
                                                 float mass,
                                                 AnyphysRagdollDesc *desc);

/// Creates a body for each bone, and a joint for each that has a parent. The ragdoll is limp. The
/// caller destroys its handle.
AnyphysStatus anyphys_world_create_ragdoll(AnyphysWorld world,
                                           const AnyphysRagdollDesc *desc,
                                           AnyphysRagdoll *ragdoll);

/// Removes a ragdoll's bodies, and with them its joints. The handle stays.
AnyphysStatus anyphys_world_remove_ragdoll(AnyphysWorld world,
                                           AnyphysRagdoll ragdoll);

/// Sets a ragdoll's motors to pull toward a pose: one rotation for each bone's body, all in any one
/// frame. Only how each lies to its parent counts, so nothing holds the ragdoll upright.
///
/// `spring` is measured against all the bones that hang from a joint, and `max_torque` is in newton
/// metres. Call it again whenever the pose changes. `max_torque` may be `ANYPHYS_UNSET`.
AnyphysStatus anyphys_world_drive_ragdoll(AnyphysWorld world,
                                          AnyphysRagdoll ragdoll,
                                          const AnyphysQuat *rotations,
                                          size_t rotation_count,
                                          AnyphysSpring spring,
                                          float max_torque);

/// Switches a ragdoll's motors off.
AnyphysStatus anyphys_world_relax_ragdoll(AnyphysWorld world, AnyphysRagdoll ragdoll);

/// Each bone's body.
AnyphysStatus anyphys_ragdoll_get_bodies(AnyphysRagdoll ragdoll,
                                         AnyphysBodyId *bodies,
                                         size_t capacity,
                                         size_t stride,
                                         size_t *count);

/// Each bone's joint to its parent, or zero.
AnyphysStatus anyphys_ragdoll_get_joints(AnyphysRagdoll ragdoll,
                                         AnyphysJointId *joints,
                                         size_t capacity,
                                         size_t stride,
                                         size_t *count);

/// Destroys the list. The bodies and joints stay in their world.
AnyphysStatus anyphys_ragdoll_destroy(AnyphysRagdoll ragdoll);

// ---- Animation ----------------------------------------------------------------------------------

/// Writes the defaults of an `AnyphysRagdollDrive` of `size` bytes.
AnyphysStatus anyphys_ragdoll_drive_init(AnyphysRagdollDrive *desc, size_t size);

/// Binds each of its bones to the skeleton's bone of the same name. The skeleton's rest pose
/// must be the ragdoll's own, in the same frame; how each bone's axes lie does not matter. The
/// caller destroys the binding.
AnyphysStatus anyphys_ragdoll_desc_bind(const AnyphysRagdollDesc *desc,
                                        const AnyphysSkeletonBone *skeleton,
                                        size_t bone_count,
                                        AnyphysRagdollBinding *binding);

/// Destroys a binding.
AnyphysStatus anyphys_ragdoll_binding_destroy(AnyphysRagdollBinding binding);

/// Teleports a ragdoll into a skeleton's pose, at rest.
AnyphysStatus anyphys_world_place_ragdoll(AnyphysWorld world,
                                          AnyphysRagdoll ragdoll,
                                          AnyphysRagdollBinding binding,
                                          const AnyphysSkeletonPose *pose);

/// Makes a ragdoll's bodies kinematic, and has the next step take them to a skeleton's pose.
/// They push what they meet, and nothing pushes them. Call it before each step.
AnyphysStatus anyphys_world_animate_ragdoll(AnyphysWorld world,
                                            AnyphysRagdoll ragdoll,
                                            AnyphysRagdollBinding binding,
                                            const AnyphysSkeletonPose *pose);

/// Makes a ragdoll's bodies dynamic, and has its motors pull it toward a skeleton's pose. It
/// gives way to what it meets. Call it before each step.
AnyphysStatus anyphys_world_drive_ragdoll_to(AnyphysWorld world,
                                             AnyphysRagdoll ragdoll,
                                             AnyphysRagdollBinding binding,
                                             const AnyphysSkeletonPose *pose,
                                             const AnyphysRagdollDrive *drive);

/// Lets an animated or driven ragdoll go limp. Each body keeps the velocity of the last step.
AnyphysStatus anyphys_world_release_ragdoll(AnyphysWorld world,
                                            AnyphysRagdoll ragdoll);

/// The skeleton as a ragdoll holds it, to draw. The root, and the bones that have no body, stay
/// as in `animated`, each in its parent's frame.
AnyphysStatus anyphys_world_read_ragdoll(AnyphysWorld world,
                                         AnyphysRagdoll ragdoll,
                                         AnyphysRagdollBinding binding,
                                         const AnyphysSkeletonPose *animated,
                                         AnyphysPose *bones,
                                         size_t capacity,
                                         size_t stride,
                                         size_t *count);

// ---- Characters ---------------------------------------------------------------------------------

/// Writes the defaults of an `AnyphysCharacterDesc` of `size` bytes.
AnyphysStatus anyphys_character_desc_init(AnyphysCharacterDesc *desc, size_t size);

/// Creates a character. Queries see it at once, and it counts toward the world's `max_bodies`.
AnyphysStatus anyphys_world_create_character(AnyphysWorld world,
                                             const AnyphysCharacterDesc *desc,
                                             AnyphysCharacterId *character);

/// Removes a character. Its contacts and sensor visits end in the next step's events.
AnyphysStatus anyphys_world_remove_character(AnyphysWorld world,
                                             AnyphysCharacterId character);

/// Every character, enabled or not, in the order of their ids.
AnyphysStatus anyphys_world_get_characters(AnyphysWorld world,
                                           AnyphysCharacterId *characters,
                                           size_t capacity,
                                           size_t stride,
                                           size_t *count);

/// How many characters there are, enabled or not.
AnyphysStatus anyphys_world_get_character_count(AnyphysWorld world, size_t *count);

/// Returns `ANYPHYS_STATUS_OK` if the id names a character of this world.
AnyphysStatus anyphys_character_check(AnyphysWorld world,
                                      AnyphysCharacterId character);

/// Its feet, in metres.
AnyphysStatus anyphys_character_get_position(AnyphysWorld world,
                                             AnyphysCharacterId character,
                                             AnyphysVec3 *position);

/// How fast it really moved in the last substep, in m/s.
AnyphysStatus anyphys_character_get_velocity(AnyphysWorld world,
                                             AnyphysCharacterId character,
                                             AnyphysVec3 *velocity);

/// The velocity at which it tries to walk over its ground, in m/s.
AnyphysStatus anyphys_character_get_desired_velocity(AnyphysWorld world,
                                                     AnyphysCharacterId character,
                                                     AnyphysVec3 *desired_velocity);

/// What is added to that off the ground, in m/s; zero on the ground.
AnyphysStatus anyphys_character_get_air_velocity(AnyphysWorld world,
                                                 AnyphysCharacterId character,
                                                 AnyphysVec3 *air_velocity);

/// From its feet to its head, in metres.
AnyphysStatus anyphys_character_get_height(AnyphysWorld world,
                                           AnyphysCharacterId character,
                                           float *height);

/// Whether it stands on something. A slope beyond its limit does not count.
AnyphysStatus anyphys_character_is_grounded(AnyphysWorld world,
                                            AnyphysCharacterId character,
                                            bool *grounded);

/// What it stood on when it last moved or was put somewhere.
AnyphysStatus anyphys_character_get_ground(AnyphysWorld world,
                                           AnyphysCharacterId character,
                                           AnyphysGround *ground,
                                           bool *found);

/// The walls, ceilings and steep slopes that it met in the last step, each face once.
AnyphysStatus anyphys_character_get_hits(AnyphysWorld world,
                                         AnyphysCharacterId character,
                                         AnyphysCharacterHit *hits,
                                         size_t capacity,
                                         size_t stride,
                                         size_t *count);

/// Whether it could be `height` metres tall where it stands.
AnyphysStatus anyphys_character_has_room(AnyphysWorld world,
                                         AnyphysCharacterId character,
                                         float height,
                                         bool *room);

/// Whether it moves, blocks and is found by queries.
AnyphysStatus anyphys_character_is_enabled(AnyphysWorld world,
                                           AnyphysCharacterId character,
                                           bool *enabled);

/// The game's own number.
AnyphysStatus anyphys_character_get_user_data(AnyphysWorld world,
                                              AnyphysCharacterId character,
                                              uint64_t *user_data);

/// Its settings and present state, from which it could be created again. `desc` must have its size
/// already.
AnyphysStatus anyphys_character_get_desc(AnyphysWorld world,
                                         AnyphysCharacterId character,
                                         AnyphysCharacterDesc *desc);

/// Sends it up at `speed`, in m/s from 0 to 1000, on top of its ground's velocity. It works in the
/// air too: ask `anyphys_character_is_grounded` first unless you want a double jump.
AnyphysStatus anyphys_character_jump(AnyphysWorld world,
                                     AnyphysCharacterId character,
                                     float speed);

/// Sets the velocity at which it tries to walk over its ground, in m/s up to 1000. It holds until
/// it is replaced. Gravity is added for you.
AnyphysStatus anyphys_character_set_desired_velocity(AnyphysWorld world,
                                                     AnyphysCharacterId character,
                                                     AnyphysVec3 velocity);

/// Throws it off the ground at a velocity in m/s up to 1000, as a launch pad or a blast does.
AnyphysStatus anyphys_character_set_air_velocity(AnyphysWorld world,
                                                 AnyphysCharacterId character,
                                                 AnyphysVec3 velocity);

/// Teleports its feet, in metres. It keeps its velocities.
AnyphysStatus anyphys_character_set_position(AnyphysWorld world,
                                             AnyphysCharacterId character,
                                             AnyphysVec3 position);

/// Makes it crouch or stand, keeping its feet in place. Growing into something is refused with
/// `ANYPHYS_STATUS_NOT_ALLOWED`; `anyphys_character_has_room` asks first.
AnyphysStatus anyphys_character_set_height(AnyphysWorld world,
                                           AnyphysCharacterId character,
                                           float height);

/// Turns it about its feet so that its head is along `up`.
AnyphysStatus anyphys_character_set_up(AnyphysWorld world,
                                       AnyphysCharacterId character,
                                       AnyphysVec3 up);

/// Sets the steepest ground that it climbs and stands on, in radians from 0 to 1.5.
AnyphysStatus anyphys_character_set_max_slope(AnyphysWorld world,
                                              AnyphysCharacterId character,
                                              float max_slope);

/// Sets the highest ledge that it walks onto, in metres.
AnyphysStatus anyphys_character_set_step_height(AnyphysWorld world,
                                                AnyphysCharacterId character,
                                                float step_height);

/// Sets how far it is pulled down to stay on the ground, in metres.
AnyphysStatus anyphys_character_set_snap_distance(AnyphysWorld world,
                                                  AnyphysCharacterId character,
                                                  float snap_distance);

/// Sets the factor on gravity, from 0 to 1000. At 0 it flies.
AnyphysStatus anyphys_character_set_gravity_scale(AnyphysWorld world,
                                                  AnyphysCharacterId character,
                                                  float gravity_scale);

/// Sets the mass with which it weighs on a dynamic body, in kg.
AnyphysStatus anyphys_character_set_mass(AnyphysWorld world,
                                         AnyphysCharacterId character,
                                         float mass);

/// Sets the largest force with which it pushes dynamic bodies, in newtons.
AnyphysStatus anyphys_character_set_push_force(AnyphysWorld world,
                                               AnyphysCharacterId character,
                                               float push_force);

/// Sets what blocks it, and which sensors see it.
AnyphysStatus anyphys_character_set_filter(AnyphysWorld world,
                                           AnyphysCharacterId character,
                                           AnyphysCollisionFilter filter);

/// Takes it out of the simulation and of queries, or puts it back.
AnyphysStatus anyphys_character_set_enabled(AnyphysWorld world,
                                            AnyphysCharacterId character,
                                            bool enabled);

/// Sets the game's own number.
AnyphysStatus anyphys_character_set_user_data(AnyphysWorld world,
                                              AnyphysCharacterId character,
                                              uint64_t user_data);

/// The level velocity that blows have left it with, on top of its walking, in m/s.
AnyphysStatus anyphys_character_get_knock_velocity(AnyphysWorld world,
                                                   AnyphysCharacterId character,
                                                   AnyphysVec3 *knock_velocity);

/// The unit direction from its feet to its head.
AnyphysStatus anyphys_character_get_up(AnyphysWorld world,
                                       AnyphysCharacterId character,
                                       AnyphysVec3 *up);

/// Whether it swam in the last step. It then follows all of its desired velocity, and has no
/// ground.
AnyphysStatus anyphys_character_is_swimming(AnyphysWorld world,
                                            AnyphysCharacterId character,
                                            bool *swimming);

/// Knocks it, in N*s, whether or not it is pushable. On the ground it slides until its feet
/// have braked it, unless the impulse lifts it.
AnyphysStatus anyphys_character_apply_impulse(AnyphysWorld world,
                                              AnyphysCharacterId character,
                                              AnyphysVec3 impulse);

/// Sets whether bodies, other characters and explosions knock it about.
AnyphysStatus anyphys_character_set_pushable(AnyphysWorld world,
                                             AnyphysCharacterId character,
                                             bool pushable);

/// Sets whether its up turns against the gravity that it feels.
AnyphysStatus anyphys_character_set_turns_with_gravity(AnyphysWorld world,
                                                       AnyphysCharacterId character,
                                                       bool turns);

/// Sets how fast it drifts up under water, in m/s from -100 to 100.
AnyphysStatus anyphys_character_set_rise_speed(AnyphysWorld world,
                                               AnyphysCharacterId character,
                                               float rise_speed);

// ---- Vehicles -----------------------------------------------------------------------------------

/// Writes the defaults of an `AnyphysVehicleDesc` of `size` bytes.
AnyphysStatus anyphys_vehicle_desc_init(AnyphysVehicleDesc *desc, size_t size);

/// Describes a tracked vehicle of 4000 kg with five wheels on each side, placed as the default car
/// is.
AnyphysStatus anyphys_vehicle_desc_init_tank(AnyphysVehicleDesc *desc, size_t size);

/// Describes a motorcycle of 240 kg with its rider, placed as the default car is.
AnyphysStatus anyphys_vehicle_desc_init_motorcycle(AnyphysVehicleDesc *desc, size_t size);

/// Creates a vehicle, and its chassis too unless that exists.
AnyphysStatus anyphys_world_create_vehicle(AnyphysWorld world,
                                           const AnyphysVehicleDesc *desc,
                                           AnyphysVehicleId *vehicle);

/// Takes a vehicle's wheels off its chassis, which stays. Removing the chassis removes both.
AnyphysStatus anyphys_world_remove_vehicle(AnyphysWorld world,
                                           AnyphysVehicleId vehicle);

/// Every vehicle, in the order of their ids.
AnyphysStatus anyphys_world_get_vehicles(AnyphysWorld world,
                                         AnyphysVehicleId *vehicles,
                                         size_t capacity,
                                         size_t stride,
                                         size_t *count);

/// How many vehicles there are.
AnyphysStatus anyphys_world_get_vehicle_count(AnyphysWorld world, size_t *count);

/// The vehicle of which a body is the chassis, or else zero.
AnyphysStatus anyphys_world_get_vehicle_of(AnyphysWorld world,
                                           AnyphysBodyId body,
                                           AnyphysVehicleId *vehicle);

/// Returns `ANYPHYS_STATUS_OK` if the id names a vehicle of this world.
AnyphysStatus anyphys_vehicle_check(AnyphysWorld world, AnyphysVehicleId vehicle);

/// Its body, which is moved, pushed and removed as any other.
AnyphysStatus anyphys_vehicle_get_chassis(AnyphysWorld world,
                                          AnyphysVehicleId vehicle,
                                          AnyphysBodyId *chassis);

/// The pose of its chassis, in world space.
AnyphysStatus anyphys_vehicle_get_pose(AnyphysWorld world,
                                       AnyphysVehicleId vehicle,
                                       AnyphysPose *pose);

/// How fast it goes over what it stands on, in m/s; negative in reverse.
AnyphysStatus anyphys_vehicle_get_speed(AnyphysWorld world,
                                        AnyphysVehicleId vehicle,
                                        float *speed);

/// Its engine's speed, in revolutions a minute.
AnyphysStatus anyphys_vehicle_get_rpm(AnyphysWorld world,
                                      AnyphysVehicleId vehicle,
                                      float *rpm);

/// Its gear: from 1 up forward, 0 for neutral, -1 for reverse.
AnyphysStatus anyphys_vehicle_get_gear(AnyphysWorld world,
                                       AnyphysVehicleId vehicle,
                                       int32_t *gear);

/// Whether a shift is under way, so that the wheels get no torque.
AnyphysStatus anyphys_vehicle_is_shifting(AnyphysWorld world,
                                          AnyphysVehicleId vehicle,
                                          bool *shifting);

/// What its driver does.
AnyphysStatus anyphys_vehicle_get_input(AnyphysWorld world,
                                        AnyphysVehicleId vehicle,
                                        AnyphysVehicleInput *input);

/// What simulates it: never `ANYPHYS_VEHICLE_SOLVER_AUTOMATIC`.
AnyphysStatus anyphys_vehicle_get_solver(AnyphysWorld world,
                                         AnyphysVehicleId vehicle,
                                         AnyphysVehicleSolver *solver);

/// How many wheels it has.
AnyphysStatus anyphys_vehicle_get_wheel_count(AnyphysWorld world,
                                              AnyphysVehicleId vehicle,
                                              size_t *count);

/// One wheel, by its index in the description.
AnyphysStatus anyphys_vehicle_get_wheel(AnyphysWorld world,
                                        AnyphysVehicleId vehicle,
                                        uint32_t index,
                                        AnyphysWheel *wheel);

/// Its wheels, in the order of the description.
AnyphysStatus anyphys_vehicle_get_wheels(AnyphysWorld world,
                                         AnyphysVehicleId vehicle,
                                         AnyphysWheel *wheels,
                                         size_t capacity,
                                         size_t stride,
                                         size_t *count);

/// The game's own number.
AnyphysStatus anyphys_vehicle_get_user_data(AnyphysWorld world,
                                            AnyphysVehicleId vehicle,
                                            uint64_t *user_data);

/// Its settings and present state, from which it could be created again on its chassis. `desc` must
/// have its size already.
AnyphysStatus anyphys_vehicle_get_desc(AnyphysWorld world,
                                       AnyphysVehicleId vehicle,
                                       AnyphysVehicleDesc *desc);

/// Sets what the driver does, until it is set again. The same input as before wakes nothing.
AnyphysStatus anyphys_vehicle_set_input(AnyphysWorld world,
                                        AnyphysVehicleId vehicle,
                                        AnyphysVehicleInput input);

/// Shifts a manual gearbox: from 1 up forward, 0 for neutral, -1 for reverse.
AnyphysStatus anyphys_vehicle_set_gear(AnyphysWorld world,
                                       AnyphysVehicleId vehicle,
                                       int32_t gear);

/// Replaces one wheel, by its index in the description. It keeps its spin.
AnyphysStatus anyphys_vehicle_set_wheel(AnyphysWorld world,
                                        AnyphysVehicleId vehicle,
                                        uint32_t index,
                                        const AnyphysWheelDesc *wheel);

/// Replaces the engine.
AnyphysStatus anyphys_vehicle_set_engine(AnyphysWorld world,
                                         AnyphysVehicleId vehicle,
                                         const AnyphysVehicleEngine *engine);

/// Replaces the gearbox. The gear stays, or becomes the new one's highest.
AnyphysStatus anyphys_vehicle_set_gearbox(AnyphysWorld world,
                                          AnyphysVehicleId vehicle,
                                          const AnyphysGearbox *gearbox);

/// Replaces the driven axles.
AnyphysStatus anyphys_vehicle_set_differentials(AnyphysWorld world,
                                                AnyphysVehicleId vehicle,
                                                const AnyphysDifferential *differentials,
                                                size_t differential_count);

/// Replaces the anti-roll bars.
AnyphysStatus anyphys_vehicle_set_anti_roll_bars(AnyphysWorld world,
                                                 AnyphysVehicleId vehicle,
                                                 const AnyphysAntiRollBar *bars,
                                                 size_t bar_count);

/// Sets which colliders its wheels stand on.
AnyphysStatus anyphys_vehicle_set_filter(AnyphysWorld world,
                                         AnyphysVehicleId vehicle,
                                         AnyphysCollisionFilter filter);

/// Sets the game's own number.
AnyphysStatus anyphys_vehicle_set_user_data(AnyphysWorld world,
                                            AnyphysVehicleId vehicle,
                                            uint64_t user_data);

/// Writes the defaults of an `AnyphysWheelDesc` of `size` bytes.
AnyphysStatus anyphys_wheel_desc_init(AnyphysWheelDesc *desc, size_t size);

/// Writes the defaults of an `AnyphysVehicleEngine`.
AnyphysStatus anyphys_vehicle_engine_init(AnyphysVehicleEngine *value);

/// The torque at full throttle and `rpm`, before drag, in N*m.
AnyphysStatus anyphys_vehicle_engine_get_torque_at(const AnyphysVehicleEngine *engine,
                                                   float rpm,
                                                   float *torque);

/// Writes the defaults of an `AnyphysGearbox`.
AnyphysStatus anyphys_gearbox_init(AnyphysGearbox *value);

/// Turns of the engine for one of the driven wheels in `gear`: negative in reverse, and 0 in
/// neutral or a gear that it lacks.
AnyphysStatus anyphys_gearbox_get_ratio(const AnyphysGearbox *gearbox,
                                        int32_t gear,
                                        float *ratio);

/// Writes the defaults of an `AnyphysDifferential`.
AnyphysStatus anyphys_differential_init(AnyphysDifferential *value);

// ---- Soft bodies --------------------------------------------------------------------------------

/// Writes the defaults of an `AnyphysSoftMaterial`.
AnyphysStatus anyphys_soft_material_init(AnyphysSoftMaterial *value);

/// Writes the defaults of an `AnyphysSoftAnchor`.
AnyphysStatus anyphys_soft_anchor_init(AnyphysSoftAnchor *value);

/// Writes the defaults of an `AnyphysSoftBodyDesc` of `size` bytes.
AnyphysStatus anyphys_soft_body_desc_init(AnyphysSoftBodyDesc *desc, size_t size);

/// Creates a soft body.
AnyphysStatus anyphys_world_create_soft_body(AnyphysWorld world,
                                             const AnyphysSoftBodyDesc *desc,
                                             AnyphysSoftBodyId *soft_body);

/// Removes a soft body, and wakes what lay on it or hung from it.
AnyphysStatus anyphys_world_remove_soft_body(AnyphysWorld world,
                                             AnyphysSoftBodyId soft_body);

/// Every soft body, enabled or not, in the order of their ids.
AnyphysStatus anyphys_world_get_soft_bodies(AnyphysWorld world,
                                            AnyphysSoftBodyId *soft_bodies,
                                            size_t capacity,
                                            size_t stride,
                                            size_t *count);

/// How many soft bodies there are, enabled or not.
AnyphysStatus anyphys_world_get_soft_body_count(AnyphysWorld world, size_t *count);

/// Returns `ANYPHYS_STATUS_OK` if the id names a soft body of this world.
AnyphysStatus anyphys_soft_body_check(AnyphysWorld world,
                                      AnyphysSoftBodyId soft_body);

/// Fills a renderer's buffer with a position in metres and a unit normal for each vertex that the
/// mesh was made from, repeated ones included. A vertex with no triangle has a zero normal. Both
/// lists have the same capacity and stride, and `normals` may be null.
AnyphysStatus anyphys_soft_body_copy_vertices(AnyphysWorld world,
                                              AnyphysSoftBodyId soft_body,
                                              AnyphysVec3 *positions,
                                              AnyphysVec3 *normals,
                                              size_t capacity,
                                              size_t stride,
                                              size_t *count);

/// The game's number for it.
AnyphysStatus anyphys_soft_body_get_user_data(AnyphysWorld world,
                                              AnyphysSoftBodyId soft_body,
                                              uint64_t *user_data);

/// What simulates it: never `ANYPHYS_SOFT_SOLVER_AUTOMATIC`.
AnyphysStatus anyphys_soft_body_get_solver(AnyphysWorld world,
                                           AnyphysSoftBodyId soft_body,
                                           AnyphysSoftSolver *solver);

/// Its rest shape. The handle is a new one, which the caller destroys.
AnyphysStatus anyphys_soft_body_get_mesh(AnyphysWorld world,
                                         AnyphysSoftBodyId soft_body,
                                         AnyphysSoftMesh *mesh);

/// How many vertices it has.
AnyphysStatus anyphys_soft_body_get_vertex_count(AnyphysWorld world,
                                                 AnyphysSoftBodyId soft_body,
                                                 size_t *count);

/// Where each vertex is, in metres.
AnyphysStatus anyphys_soft_body_get_vertex_positions(AnyphysWorld world,
                                                     AnyphysSoftBodyId soft_body,
                                                     AnyphysVec3 *positions,
                                                     size_t capacity,
                                                     size_t stride,
                                                     size_t *count);

/// Each vertex's velocity, in m/s.
AnyphysStatus anyphys_soft_body_get_vertex_velocities(AnyphysWorld world,
                                                      AnyphysSoftBodyId soft_body,
                                                      AnyphysVec3 *velocities,
                                                      size_t capacity,
                                                      size_t stride,
                                                      size_t *count);

/// Each vertex's mass, in kg.
AnyphysStatus anyphys_soft_body_get_vertex_masses(AnyphysWorld world,
                                                  AnyphysSoftBodyId soft_body,
                                                  float *masses,
                                                  size_t capacity,
                                                  size_t stride,
                                                  size_t *count);

/// Its mass, in kg.
AnyphysStatus anyphys_soft_body_get_mass(AnyphysWorld world,
                                         AnyphysSoftBodyId soft_body,
                                         float *mass);

/// Its centre of mass, in metres.
AnyphysStatus anyphys_soft_body_get_center_of_mass(AnyphysWorld world,
                                                   AnyphysSoftBodyId soft_body,
                                                   AnyphysVec3 *center_of_mass);

/// The velocity of its centre of mass, in m/s.
AnyphysStatus anyphys_soft_body_get_velocity(AnyphysWorld world,
                                             AnyphysSoftBodyId soft_body,
                                             AnyphysVec3 *velocity);

/// The volume of its tetrahedra, or else inside its closed surface, in m^3; otherwise 0.
AnyphysStatus anyphys_soft_body_get_volume(AnyphysWorld world,
                                           AnyphysSoftBodyId soft_body,
                                           float *volume);

/// The box around its vertices.
AnyphysStatus anyphys_soft_body_get_bounds(AnyphysWorld world,
                                           AnyphysSoftBodyId soft_body,
                                           AnyphysBounds *bounds);

/// The pressure of its gas at the rest volume, in Pa.
AnyphysStatus anyphys_soft_body_get_pressure(AnyphysWorld world,
                                             AnyphysSoftBodyId soft_body,
                                             float *pressure);

/// Its material.
AnyphysStatus anyphys_soft_body_get_material(AnyphysWorld world,
                                             AnyphysSoftBodyId soft_body,
                                             AnyphysSoftMaterial *material);

/// What it touches.
AnyphysStatus anyphys_soft_body_get_filter(AnyphysWorld world,
                                           AnyphysSoftBodyId soft_body,
                                           AnyphysCollisionFilter *filter);

/// Its pins and attachments in the order of their vertices, each with its point.
AnyphysStatus anyphys_soft_body_get_anchors(AnyphysWorld world,
                                            AnyphysSoftBodyId soft_body,
                                            AnyphysSoftAnchor *anchors,
                                            size_t capacity,
                                            size_t stride,
                                            size_t *count);

/// Whether it is asleep.
AnyphysStatus anyphys_soft_body_is_sleeping(AnyphysWorld world,
                                            AnyphysSoftBodyId soft_body,
                                            bool *sleeping);

/// Whether it takes part in steps and queries.
AnyphysStatus anyphys_soft_body_is_enabled(AnyphysWorld world,
                                           AnyphysSoftBodyId soft_body,
                                           bool *enabled);

/// A descriptor that creates it as it is now, but awake. `desc` must have its size already.
AnyphysStatus anyphys_soft_body_get_desc(AnyphysWorld world,
                                         AnyphysSoftBodyId soft_body,
                                         AnyphysSoftBodyDesc *desc);

/// Holds a vertex, in place of whatever held it.
AnyphysStatus anyphys_soft_body_set_anchor(AnyphysWorld world,
                                           AnyphysSoftBodyId soft_body,
                                           const AnyphysSoftAnchor *anchor);

/// Pins a vertex to the world, where it is.
AnyphysStatus anyphys_soft_body_pin(AnyphysWorld world,
                                    AnyphysSoftBodyId soft_body,
                                    uint32_t vertex);

/// Pins a vertex to a point of the world, in metres. It moves there evenly during the next step,
/// and drags the body along.
AnyphysStatus anyphys_soft_body_move_pin(AnyphysWorld world,
                                         AnyphysSoftBodyId soft_body,
                                         uint32_t vertex,
                                         AnyphysVec3 point);

/// Pins a vertex, where it is, to a body that carries it and does not feel it.
AnyphysStatus anyphys_soft_body_pin_to(AnyphysWorld world,
                                       AnyphysSoftBodyId soft_body,
                                       uint32_t vertex,
                                       AnyphysBodyId body);

/// Attaches a vertex, where it is, to a body, so that each pulls on the other.
AnyphysStatus anyphys_soft_body_attach(AnyphysWorld world,
                                       AnyphysSoftBodyId soft_body,
                                       uint32_t vertex,
                                       AnyphysBodyId body);

/// Frees a vertex from its pin or attachment, if it has one. It keeps its velocity.
AnyphysStatus anyphys_soft_body_release(AnyphysWorld world,
                                        AnyphysSoftBodyId soft_body,
                                        uint32_t vertex);

/// Adds a force in newtons for the next step, spread over the vertices by their mass.
AnyphysStatus anyphys_soft_body_apply_force(AnyphysWorld world,
                                            AnyphysSoftBodyId soft_body,
                                            AnyphysVec3 force);

/// Adds a force in newtons on one vertex for the next step.
AnyphysStatus anyphys_soft_body_apply_vertex_force(AnyphysWorld world,
                                                   AnyphysSoftBodyId soft_body,
                                                   uint32_t vertex,
                                                   AnyphysVec3 force);

/// Applies an impulse in N*s at once, spread over the vertices by their mass.
AnyphysStatus anyphys_soft_body_apply_impulse(AnyphysWorld world,
                                              AnyphysSoftBodyId soft_body,
                                              AnyphysVec3 impulse);

/// Applies an impulse in N*s to one vertex at once.
AnyphysStatus anyphys_soft_body_apply_vertex_impulse(AnyphysWorld world,
                                                     AnyphysSoftBodyId soft_body,
                                                     uint32_t vertex,
                                                     AnyphysVec3 impulse);

/// Gives every vertex this velocity, in m/s.
AnyphysStatus anyphys_soft_body_set_velocity(AnyphysWorld world,
                                             AnyphysSoftBodyId soft_body,
                                             AnyphysVec3 velocity);

/// Teleports each vertex, in metres, with any pin that it has to the world. The velocities and the
/// rest shape stay. It costs as much as creating the body.
AnyphysStatus anyphys_soft_body_set_vertex_positions(AnyphysWorld world,
                                                     AnyphysSoftBodyId soft_body,
                                                     const AnyphysVec3 *positions,
                                                     size_t position_count);

/// Teleports every vertex by `offset` metres, as `anyphys_soft_body_set_vertex_positions` does.
AnyphysStatus anyphys_soft_body_translate(AnyphysWorld world,
                                          AnyphysSoftBodyId soft_body,
                                          AnyphysVec3 offset);

/// Sets the pressure of the gas inside at the rest volume, in Pa from 0 to 1e9.
AnyphysStatus anyphys_soft_body_set_pressure(AnyphysWorld world,
                                             AnyphysSoftBodyId soft_body,
                                             float pressure);

/// Sets its material. It costs as much as creating the body.
AnyphysStatus anyphys_soft_body_set_material(AnyphysWorld world,
                                             AnyphysSoftBodyId soft_body,
                                             const AnyphysSoftMaterial *material);

/// Sets what it touches. It costs as much as creating the body.
AnyphysStatus anyphys_soft_body_set_filter(AnyphysWorld world,
                                           AnyphysSoftBodyId soft_body,
                                           AnyphysCollisionFilter filter);

/// Takes it out of the simulation and of queries, or puts it back as it was.
AnyphysStatus anyphys_soft_body_set_enabled(AnyphysWorld world,
                                            AnyphysSoftBodyId soft_body,
                                            bool enabled);

/// Sets the game's number for it. This wakes nothing.
AnyphysStatus anyphys_soft_body_set_user_data(AnyphysWorld world,
                                              AnyphysSoftBodyId soft_body,
                                              uint64_t user_data);

/// Wakes it, or restarts its countdown to sleep.
AnyphysStatus anyphys_soft_body_wake(AnyphysWorld world, AnyphysSoftBodyId soft_body);

/// Writes the defaults of an `AnyphysSoftElements` of `size` bytes.
AnyphysStatus anyphys_soft_elements_init(AnyphysSoftElements *desc, size_t size);

/// A mesh of any elements. An error names the first one that is wrong.
AnyphysStatus anyphys_soft_mesh_create(const AnyphysSoftElements *elements,
                                       AnyphysSoftMesh *mesh);

/// A sheet in the XZ plane, centred on the origin and facing up: `size` metres along X and Z, with
/// 2 to 1024 vertices along each. They are numbered `z * vertices_x + x`. Both diagonals of
/// each cell are shear edges.
AnyphysStatus anyphys_soft_mesh_create_cloth(AnyphysVec2 size,
                                             uint32_t vertices_x,
                                             uint32_t vertices_z,
                                             AnyphysSoftMesh *mesh);

/// A straight chain of 1 to 65,536 `segments`, from vertex 0 at `start` to vertex `segments` at
/// `end`, in metres.
AnyphysStatus anyphys_soft_mesh_create_rope(AnyphysVec3 start,
                                            AnyphysVec3 end,
                                            uint32_t segments,
                                            AnyphysSoftMesh *mesh);

/// The closed skin of a ball of `radius` metres about the origin, for a body with pressure. It has
/// `10 * 4^subdivisions + 2` vertices, with `subdivisions` from 0 to 6.
AnyphysStatus anyphys_soft_mesh_create_sphere(float radius,
                                              uint32_t subdivisions,
                                              AnyphysSoftMesh *mesh);

/// A solid box of tetrahedra about the origin, with `half_extents` in metres and 1 to 64 cells
/// along each axis. Vertices are numbered along X first, then Y, then Z. Diagonals are shear edges.
AnyphysStatus anyphys_soft_mesh_create_cuboid(AnyphysVec3 half_extents,
                                              uint32_t cells_x,
                                              uint32_t cells_y,
                                              uint32_t cells_z,
                                              AnyphysSoftMesh *mesh);

/// The surface of a render mesh, in metres. Vertices less than 0.1 mm apart become one, and
/// triangles that are repeated or have no area are dropped. `anyphys_soft_mesh_get_source_vertices`
/// maps the numbers.
AnyphysStatus anyphys_soft_mesh_create_triangle_mesh(const AnyphysVec3 *vertices,
                                                     size_t vertex_count,
                                                     const uint32_t *triangles,
                                                     size_t triangle_count,
                                                     AnyphysSoftMesh *mesh);

/// Destroys a handle. Soft bodies that use the mesh keep it.
AnyphysStatus anyphys_soft_mesh_destroy(AnyphysSoftMesh mesh);

/// Its elements, with the implied edges and triangles added. `elements` must have its size already.
AnyphysStatus anyphys_soft_mesh_get_elements(AnyphysSoftMesh mesh,
                                             AnyphysSoftElements *elements);

/// Its vertices in its own frame, in metres.
AnyphysStatus anyphys_soft_mesh_get_vertices(AnyphysSoftMesh mesh,
                                             AnyphysVec3 *vertices,
                                             size_t capacity,
                                             size_t stride,
                                             size_t *count);

/// Its surface; empty for a rope. Each element is 3 numbers.
AnyphysStatus anyphys_soft_mesh_get_triangles(AnyphysSoftMesh mesh,
                                              uint32_t *triangles,
                                              size_t capacity,
                                              size_t stride,
                                              size_t *count);

/// The stretch edges that are the side of no triangle and no tetrahedron. Each element is 2
/// numbers.
AnyphysStatus anyphys_soft_mesh_get_rope_edges(AnyphysSoftMesh mesh,
                                               uint32_t *edges,
                                               size_t capacity,
                                               size_t stride,
                                               size_t *count);

/// For each vertex that the mesh was made from, its number now. Only a triangle mesh changes
/// numbers; there, a vertex of no usable triangle maps to 0.
AnyphysStatus anyphys_soft_mesh_get_source_vertices(AnyphysSoftMesh mesh,
                                                    uint32_t *vertices,
                                                    size_t capacity,
                                                    size_t stride,
                                                    size_t *count);

/// The number that a triangle had among those that the mesh was made from.
AnyphysStatus anyphys_soft_mesh_get_source_triangle(AnyphysSoftMesh mesh,
                                                    uint32_t triangle,
                                                    uint32_t *source);

/// Whether its triangles are one closed surface that faces outward, as pressure needs.
AnyphysStatus anyphys_soft_mesh_is_closed(AnyphysSoftMesh mesh, bool *closed);

/// The volume at rest in m^3: of its tetrahedra, or else inside its closed surface, or else 0.
AnyphysStatus anyphys_soft_mesh_get_volume(AnyphysSoftMesh mesh, float *volume);

// ---- Gravity, wind and explosions ---------------------------------------------------------------

/// Writes the defaults of an `AnyphysFieldDesc` of `size` bytes.
AnyphysStatus anyphys_field_desc_init(AnyphysFieldDesc *desc, size_t size);

/// Creates a zone of gravity or wind, and wakes what it could move.
AnyphysStatus anyphys_world_create_field(AnyphysWorld world,
                                         const AnyphysFieldDesc *desc,
                                         AnyphysFieldId *field);

/// Removes a field, and wakes what it held.
AnyphysStatus anyphys_world_remove_field(AnyphysWorld world, AnyphysFieldId field);

/// Every field, in the order of their ids.
AnyphysStatus anyphys_world_get_fields(AnyphysWorld world,
                                       AnyphysFieldId *fields,
                                       size_t capacity,
                                       size_t stride,
                                       size_t *count);

/// Returns `ANYPHYS_STATUS_OK` if the id names a field of this world.
AnyphysStatus anyphys_field_check(AnyphysWorld world, AnyphysFieldId field);

/// Its present settings. `desc` must have its size already.
AnyphysStatus anyphys_field_get_desc(AnyphysWorld world,
                                     AnyphysFieldId field,
                                     AnyphysFieldDesc *desc);

/// Replaces all its settings.
AnyphysStatus anyphys_field_set_desc(AnyphysWorld world,
                                     AnyphysFieldId field,
                                     const AnyphysFieldDesc *desc);

/// Moves it, in world space.
AnyphysStatus anyphys_field_set_pose(AnyphysWorld world,
                                     AnyphysFieldId field,
                                     AnyphysPose pose);

/// Switches it on or off.
AnyphysStatus anyphys_field_set_enabled(AnyphysWorld world,
                                        AnyphysFieldId field,
                                        bool enabled);

/// The gravity at a point in m/s^2, of the world and all its fields, whatever their masks.
AnyphysStatus anyphys_world_get_gravity_at(AnyphysWorld world,
                                           AnyphysVec3 point,
                                           AnyphysVec3 *gravity);

/// The velocity of the air at a point in m/s, of all winds, whatever their masks.
AnyphysStatus anyphys_world_get_wind_at(AnyphysWorld world,
                                        AnyphysVec3 point,
                                        AnyphysVec3 *velocity);

/// Writes the defaults of an `AnyphysExplosion` of `size` bytes.
AnyphysStatus anyphys_explosion_init(AnyphysExplosion *desc, size_t size);

/// Strikes the dynamic bodies, soft bodies and pushable characters around a point, and wakes
/// them. Velocities change at once; those of links, in the next step.
AnyphysStatus anyphys_world_explode(AnyphysWorld world,
                                    const AnyphysExplosion *explosion);

// ---- Water --------------------------------------------------------------------------------------

/// Writes the defaults of an `AnyphysWaterDesc` of `size` bytes.
AnyphysStatus anyphys_water_desc_init(AnyphysWaterDesc *desc, size_t size);

/// Creates a volume of water or of any other fluid, and wakes what is in it.
AnyphysStatus anyphys_world_create_water(AnyphysWorld world,
                                         const AnyphysWaterDesc *desc,
                                         AnyphysWaterId *water);

/// Removes a volume of water, and wakes what was in it.
AnyphysStatus anyphys_world_remove_water(AnyphysWorld world, AnyphysWaterId water);

/// Every volume of water, in the order of their ids.
AnyphysStatus anyphys_world_get_waters(AnyphysWorld world,
                                       AnyphysWaterId *waters,
                                       size_t capacity,
                                       size_t stride,
                                       size_t *count);

/// Returns `ANYPHYS_STATUS_OK` if the id names a volume of water of this world.
AnyphysStatus anyphys_water_check(AnyphysWorld world, AnyphysWaterId water);

/// Its present settings, with its waves. `desc` must have its size already.
AnyphysStatus anyphys_water_get_desc(AnyphysWorld world,
                                     AnyphysWaterId water,
                                     AnyphysWaterDesc *desc);

/// Replaces all its settings.
AnyphysStatus anyphys_water_set_desc(AnyphysWorld world,
                                     AnyphysWaterId water,
                                     const AnyphysWaterDesc *desc);

/// Moves it in world space, as for a tide.
AnyphysStatus anyphys_water_set_pose(AnyphysWorld world,
                                     AnyphysWaterId water,
                                     AnyphysPose pose);

/// Sets its velocity in its own frame, in m/s.
AnyphysStatus anyphys_water_set_flow(AnyphysWorld world,
                                     AnyphysWaterId water,
                                     AnyphysVec3 flow);

/// Replaces the heights of its waves with as many new ones. That wakes only what is at the
/// surface.
AnyphysStatus anyphys_water_set_heights(AnyphysWorld world,
                                        AnyphysWaterId water,
                                        const float *heights,
                                        size_t height_count);

/// The water that a point is in, whatever its mask. Of several, it is the one with the highest
/// surface.
AnyphysStatus anyphys_world_get_water_at(AnyphysWorld world,
                                         AnyphysVec3 point,
                                         AnyphysWaterSample *sample,
                                         bool *found);

/// The share of a body's volume that is under water, from 0 to 1.
AnyphysStatus anyphys_world_get_submersion(AnyphysWorld world,
                                           AnyphysBodyId body,
                                           float *share);

// ---- Terrain ------------------------------------------------------------------------------------

/// Writes the defaults of an `AnyphysTerrainSurface`.
AnyphysStatus anyphys_terrain_surface_init(AnyphysTerrainSurface *value);

/// Writes the defaults of an `AnyphysTerrainDesc` of `size` bytes.
AnyphysStatus anyphys_terrain_desc_init(AnyphysTerrainDesc *desc, size_t size);

/// Creates ground that can be painted and dug. Queries see it at once.
///
/// It is made of fixed bodies, one for each chunk, which count toward the world's `max_bodies`.
/// Hits and events name those, and `anyphys_body_get_terrain` leads back from one.
AnyphysStatus anyphys_world_create_terrain(AnyphysWorld world,
                                           const AnyphysTerrainDesc *desc,
                                           AnyphysTerrainId *terrain);

/// Removes a terrain with its bodies, and wakes what rested on it.
AnyphysStatus anyphys_world_remove_terrain(AnyphysWorld world,
                                           AnyphysTerrainId terrain);

/// Every terrain, in the order of their ids.
AnyphysStatus anyphys_world_get_terrains(AnyphysWorld world,
                                         AnyphysTerrainId *terrains,
                                         size_t capacity,
                                         size_t stride,
                                         size_t *count);

/// Returns `ANYPHYS_STATUS_OK` if the id names a terrain of this world.
AnyphysStatus anyphys_terrain_check(AnyphysWorld world, AnyphysTerrainId terrain);

/// A description that creates it again as it is now. That takes time by its size. `desc` must
/// have its size already.
AnyphysStatus anyphys_terrain_get_desc(AnyphysWorld world,
                                       AnyphysTerrainId terrain,
                                       AnyphysTerrainDesc *desc);

/// The cell that a point in world space is in, or over; none on a mesh, where hits name the
/// triangle. For the voxel that was hit, go a little against the hit's normal.
AnyphysStatus anyphys_terrain_get_cell_at(AnyphysWorld world,
                                          AnyphysTerrainId terrain,
                                          AnyphysVec3 point,
                                          AnyphysCell *cell,
                                          bool *found);

/// The index of a cell's surface, or `ANYPHYS_EMPTY_CELL` where there is no ground.
AnyphysStatus anyphys_terrain_get_surface_of(AnyphysWorld world,
                                             AnyphysTerrainId terrain,
                                             AnyphysCell cell,
                                             uint8_t *surface);

/// The heights in metres of the samples of a height field that `patch` spans, whose own heights are not read.
AnyphysStatus anyphys_terrain_get_heights(AnyphysWorld world,
                                          AnyphysTerrainId terrain,
                                          const AnyphysHeightPatch *patch,
                                          float *heights,
                                          size_t capacity,
                                          size_t stride,
                                          size_t *count);

/// Replaces some heights of a height field. A body or character that the ground rises over is
/// lifted with it.
AnyphysStatus anyphys_terrain_set_heights(AnyphysWorld world,
                                          AnyphysTerrainId terrain,
                                          const AnyphysHeightPatch *patch);

/// Gives a block of cells other surfaces, or empties them.
AnyphysStatus anyphys_terrain_set_cells(AnyphysWorld world,
                                        AnyphysTerrainId terrain,
                                        const AnyphysCellBlock *block);

/// Gives one cell the surface with this index, or with `ANYPHYS_EMPTY_CELL` empties it.
AnyphysStatus anyphys_terrain_set_cell(AnyphysWorld world,
                                       AnyphysTerrainId terrain,
                                       AnyphysCell cell,
                                       uint8_t surface);

/// Replaces one of its surfaces, or adds one at the index after the last.
AnyphysStatus anyphys_terrain_set_surface(AnyphysWorld world,
                                          AnyphysTerrainId terrain,
                                          uint8_t index,
                                          const AnyphysTerrainSurface *surface);

/// Sets which colliders it touches.
AnyphysStatus anyphys_terrain_set_filter(AnyphysWorld world,
                                         AnyphysTerrainId terrain,
                                         AnyphysCollisionFilter filter);

// ---- Snapshots, checkpoints and recordings ------------------------------------------------------

/// Takes a snapshot of the whole world. The handle is a new one, which the caller destroys.
AnyphysStatus anyphys_world_create_snapshot(AnyphysWorld world,
                                            AnyphysSnapshot *snapshot);

/// Opens a snapshot on an engine, which need not be the one that it came from. Every id of the
/// source world is valid in the new one.
AnyphysStatus anyphys_world_create_from_snapshot(AnyphysEngine engine,
                                                 AnyphysSnapshot snapshot,
                                                 AnyphysWorld *world);

/// Reads a file in either form.
AnyphysStatus anyphys_snapshot_load(const char *path, AnyphysSnapshot *snapshot);

/// Reads either form, binary or JSON.
AnyphysStatus anyphys_snapshot_create_from_bytes(const uint8_t *bytes,
                                                 size_t byte_count,
                                                 AnyphysSnapshot *snapshot);

/// Reads the JSON form.
AnyphysStatus anyphys_snapshot_create_from_json(const char *text, AnyphysSnapshot *snapshot);

/// This snapshot with other settings, such as another gravity or thread count. They are checked
/// when it is opened. The handle is a new one, which the caller destroys.
AnyphysStatus anyphys_snapshot_create_with_desc(AnyphysSnapshot snapshot,
                                                const AnyphysWorldDesc *desc,
                                                AnyphysSnapshot *result);

/// Destroys a snapshot. Worlds that were opened from it stay.
AnyphysStatus anyphys_snapshot_destroy(AnyphysSnapshot snapshot);

/// Writes a file: JSON if its name ends in `.json`, else the binary form. The file is replaced
/// whole or not at all.
AnyphysStatus anyphys_snapshot_save(AnyphysSnapshot snapshot, const char *path);

/// The compact binary form, which the caller destroys.
AnyphysStatus anyphys_snapshot_to_bytes(AnyphysSnapshot snapshot,
                                        AnyphysBytes *bytes);

/// The readable JSON form, which the caller destroys.
AnyphysStatus anyphys_snapshot_to_json(AnyphysSnapshot snapshot, AnyphysBytes *bytes);

/// The settings of its world. `desc` must have its size already.
AnyphysStatus anyphys_snapshot_get_desc(AnyphysSnapshot snapshot,
                                        AnyphysWorldDesc *desc);

/// Every capability that an engine needs to open it.
AnyphysStatus anyphys_snapshot_get_capabilities(AnyphysSnapshot snapshot,
                                                AnyphysCapability *capabilities,
                                                size_t capacity,
                                                size_t stride,
                                                size_t *count);

/// Saves this moment, for `anyphys_world_restore`. The handle is a new one, which the caller
/// destroys.
AnyphysStatus anyphys_world_create_checkpoint(AnyphysWorld world,
                                              AnyphysCheckpoint *checkpoint);

/// Goes back, or forward, to a checkpoint of this world, across any creations and removals. Its ids
/// are valid again, and later ones are handed out again in the same order.
///
/// With `ANYPHYS_CAPABILITY_EXACT_CHECKPOINTS`, the same calls then give the same bits as the first
/// time. Without it the world is rebuilt: every pose and velocity is right, and the run goes on
/// plausibly but not identically.
AnyphysStatus anyphys_world_restore(AnyphysWorld world, AnyphysCheckpoint checkpoint);

/// Destroys a checkpoint.
AnyphysStatus anyphys_checkpoint_destroy(AnyphysCheckpoint checkpoint);

/// Where the bytes are and how many. A zero follows the last, so text is a C string.
AnyphysStatus anyphys_bytes_get_data(AnyphysBytes bytes, const uint8_t **data, size_t *size);

/// Frees the bytes.
AnyphysStatus anyphys_bytes_destroy(AnyphysBytes bytes);

/// Starts recording into memory: a snapshot, then every call that changes the world. A replay plays
/// it back, bit for bit if the world is still new now.
///
/// While it records, each step also takes a hash of the state and writes about 50 bytes for each
/// body that moved, and no shape that it has seen is freed.
AnyphysStatus anyphys_world_start_recording(AnyphysWorld world);

/// Starts recording into a file, which is written before each step, so that it outlasts a crash.
AnyphysStatus anyphys_world_start_recording_to(AnyphysWorld world, const char *path);

/// Whether it is recording.
AnyphysStatus anyphys_world_is_recording(AnyphysWorld world, bool *recording);

/// Takes the bytes recorded into memory since the last call, which the caller destroys. Joined in
/// order, they are the recording.
AnyphysStatus anyphys_world_take_recorded(AnyphysWorld world, AnyphysBytes *bytes);

/// Stops recording, and hands over the bytes not yet taken, which the caller destroys. With a file
/// there are none, or the call fails with the error at which writing stopped.
AnyphysStatus anyphys_world_stop_recording(AnyphysWorld world, AnyphysBytes *bytes);

/// Opens a recording in a file, as a world that can be read like any other but that only
/// `anyphys_replay_step` changes. Here the default engine is the one that made the recording.
AnyphysStatus anyphys_replay_load(AnyphysEngine engine,
                                  const char *path,
                                  AnyphysWorld *world);

/// Opens a recording in memory, as `anyphys_replay_load` opens a file.
AnyphysStatus anyphys_replay_create_from_bytes(AnyphysEngine engine,
                                               const uint8_t *bytes,
                                               size_t byte_count,
                                               AnyphysWorld *world);

/// Makes the recorded calls up to the next step, takes it and compares it. `step` may be null, and
/// is left alone at the end of the recording.
AnyphysStatus anyphys_replay_step(AnyphysWorld world,
                                  AnyphysStep *step,
                                  AnyphysReplayedStep *replayed);

/// The engine that made the recording.
AnyphysStatus anyphys_replay_get_recorded_engine(AnyphysWorld world, AnyphysEngine *engine);

/// Whether the same version of anyphys made it, for the same platform and with the same features.
AnyphysStatus anyphys_replay_is_from_this_build(AnyphysWorld world, bool *same);

/// Whether each step should have the same bits: the build and the engine are the same, and
/// the recording began in a new world and has restored no checkpoint from before that.
AnyphysStatus anyphys_replay_is_exact(AnyphysWorld world, bool *exact);

/// Whether the recording has ended in the middle of a call or a step, as after a crash.
AnyphysStatus anyphys_replay_is_cut_short(AnyphysWorld world, bool *cut_short);

// ---- Multiplayer --------------------------------------------------------------------------------

/// Becomes the world in `snapshot`, on the same engine and with its own number of threads. All worlds
/// that do so, or are opened from it, go on bit for bit alike on one engine and build. Checkpoints
/// from before can no longer be restored.
AnyphysStatus anyphys_world_resynchronize(AnyphysWorld world,
                                          AnyphysSnapshot snapshot);

/// The first object and field in which two peers' snapshots of one step differ, if they do.
AnyphysStatus anyphys_snapshot_get_first_difference(AnyphysSnapshot snapshot,
                                                    AnyphysSnapshot other,
                                                    AnyphysDesync *desync,
                                                    bool *found);

/// Creates an empty history that keeps the last `span` seconds, from 0 to 10.
AnyphysStatus anyphys_pose_history_create(float span, AnyphysPoseHistory *history);

/// Destroys a history.
AnyphysStatus anyphys_pose_history_destroy(AnyphysPoseHistory history);

/// Notes where everything is. Call it after each step. After a rollback it forgets what came later.
AnyphysStatus anyphys_pose_history_record(AnyphysPoseHistory history,
                                          AnyphysWorld world);

/// The nearest hit along a ray at the world's time `time`, in seconds, which is clamped to what the
/// history holds.
AnyphysStatus anyphys_pose_history_cast_ray(AnyphysPoseHistory history,
                                            AnyphysWorld world,
                                            double time,
                                            AnyphysRay ray,
                                            const AnyphysQueryFilter *filter,
                                            AnyphysHit *hit);

/// The first hit of a convex shape or a compound that moves from `pose` along `direction`, for up to
/// `max_distance` metres, at the world's time `time`, in seconds.
AnyphysStatus anyphys_pose_history_cast_shape(AnyphysPoseHistory history,
                                              AnyphysWorld world,
                                              double time,
                                              AnyphysShape shape,
                                              AnyphysPose pose,
                                              AnyphysVec3 direction,
                                              float max_distance,
                                              const AnyphysQueryFilter *filter,
                                              AnyphysHit *hit);

/// Creates a sender that has recorded nothing.
AnyphysStatus anyphys_delta_sender_create(AnyphysDeltaSender *sender);

/// Destroys a sender.
AnyphysStatus anyphys_delta_sender_destroy(AnyphysDeltaSender sender);

/// Notes the state of all that can move. Call it after each step that is sent.
AnyphysStatus anyphys_delta_sender_record(AnyphysDeltaSender sender,
                                          AnyphysWorld world);

/// The bytes that take a client from the step that it has `acknowledged` to the last recorded, which the
/// caller destroys. With a step that is not kept, such as `UINT64_MAX`, they hold every object.
AnyphysStatus anyphys_delta_sender_get_delta(AnyphysDeltaSender sender,
                                             uint64_t acknowledged,
                                             AnyphysBytes *bytes);

/// Creates a receiver for a world that was just opened from the server's snapshot: each of its bodies,
/// characters and vehicles is linked to the server's with the same id.
AnyphysStatus anyphys_delta_receiver_create(AnyphysWorld world,
                                            AnyphysDeltaReceiver *receiver);

/// Destroys a receiver.
AnyphysStatus anyphys_delta_receiver_destroy(AnyphysDeltaReceiver receiver);

/// Has the client's object `own` follow the server's `theirs`. Both are the bits of ids of one kind:
/// bodies, characters or vehicles.
AnyphysStatus anyphys_delta_receiver_link(AnyphysDeltaReceiver receiver,
                                          AnyphysWorld world,
                                          uint64_t theirs,
                                          uint64_t own);

/// Gives each linked object the server's state, and writes the server's step, to be acknowledged. A
/// delta that comes after a newer one is not `applied`. One that is garbled is an error.
AnyphysStatus anyphys_delta_receiver_apply(AnyphysDeltaReceiver receiver,
                                           AnyphysWorld world,
                                           const uint8_t *bytes,
                                           size_t byte_count,
                                           uint64_t *step,
                                           bool *applied);

/// All that changes about a body as it moves.
AnyphysStatus anyphys_body_get_state(AnyphysWorld world,
                                     AnyphysBodyId body,
                                     AnyphysBodyState *state);

/// Sets a body's pose, its velocities and whether it sleeps. The state that it has already wakes nothing.
AnyphysStatus anyphys_body_set_state(AnyphysWorld world,
                                     AnyphysBodyId body,
                                     AnyphysBodyState state);

/// All that changes about a character as it moves.
AnyphysStatus anyphys_character_get_state(AnyphysWorld world,
                                          AnyphysCharacterId character,
                                          AnyphysCharacterState *state);

/// Sets all that changes about a character as it moves, also a height for which there is no room.
AnyphysStatus anyphys_character_set_state(AnyphysWorld world,
                                          AnyphysCharacterId character,
                                          AnyphysCharacterState state);

/// What changes inside a vehicle as it drives. Its wheels are lent, as a descriptor's lists are.
AnyphysStatus anyphys_vehicle_get_state(AnyphysWorld world,
                                        AnyphysVehicleId vehicle,
                                        AnyphysVehicleState *state);

/// Sets a vehicle's gear, its engine's speed and how its wheels turn.
AnyphysStatus anyphys_vehicle_set_state(AnyphysWorld world,
                                        AnyphysVehicleId vehicle,
                                        AnyphysVehicleState state);

// ---- glTF ---------------------------------------------------------------------------------------

/// Reads a file. Its buffers are read only from its own folder or below.
AnyphysStatus anyphys_gltf_scene_load(const char *path, AnyphysGltfScene *scene);

/// Reads a file from memory, with any files that it refers to.
AnyphysStatus anyphys_gltf_scene_create_from_bytes(const uint8_t *bytes,
                                                   size_t byte_count,
                                                   const AnyphysGltfFile *files,
                                                   size_t file_count,
                                                   AnyphysGltfScene *scene);

/// How many bodies it makes.
AnyphysStatus anyphys_gltf_scene_get_body_count(AnyphysGltfScene scene, size_t *count);

/// Destroys a scene. What was imported from it stays.
AnyphysStatus anyphys_gltf_scene_destroy(AnyphysGltfScene scene);

/// What was approximated or left out on every engine, a sentence each. The texts last until the
/// scene is destroyed.
AnyphysStatus anyphys_gltf_scene_get_warnings(AnyphysGltfScene scene,
                                              const char **warnings,
                                              size_t capacity,
                                              size_t stride,
                                              size_t *count);

/// Every capability that an engine needs to hold it with no further approximation.
AnyphysStatus anyphys_gltf_scene_get_capabilities(AnyphysGltfScene scene,
                                                  AnyphysCapability *capabilities,
                                                  size_t capacity,
                                                  size_t stride,
                                                  size_t *count);

/// Creates the bodies and joints of a glTF scene, all or none.
///
/// Where the engine cannot move a mesh, that is decomposed into hulls, which takes a moment; where
/// it has no static friction, that is left out. Both are warnings. The caller destroys `imported`.
AnyphysStatus anyphys_world_import_gltf(AnyphysWorld world,
                                        AnyphysGltfScene scene,
                                        AnyphysGltfImport *imported);

/// Destroys the lists of an import. The bodies and joints stay in their world.
AnyphysStatus anyphys_gltf_import_destroy(AnyphysGltfImport imported);

/// The bodies: one for each node with a motion, and one for each fixed collider.
AnyphysStatus anyphys_gltf_import_get_bodies(AnyphysGltfImport imported,
                                             AnyphysGltfBody *bodies,
                                             size_t capacity,
                                             size_t stride,
                                             size_t *count);

/// The first body whose node has this name, or else zero.
AnyphysStatus anyphys_gltf_import_get_body(AnyphysGltfImport imported,
                                           const char *name,
                                           AnyphysBodyId *body);

/// The joints. A node may have made two.
AnyphysStatus anyphys_gltf_import_get_joints(AnyphysGltfImport imported,
                                             AnyphysGltfJoint *joints,
                                             size_t capacity,
                                             size_t stride,
                                             size_t *count);

/// The first joint whose node has this name, or else zero.
AnyphysStatus anyphys_gltf_import_get_joint(AnyphysGltfImport imported,
                                            const char *name,
                                            AnyphysJointId *joint);

/// What was approximated or left out, in the file or for this engine, a sentence each. The texts
/// last until the import is destroyed.
AnyphysStatus anyphys_gltf_import_get_warnings(AnyphysGltfImport imported,
                                               const char **warnings,
                                               size_t capacity,
                                               size_t stride,
                                               size_t *count);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

// ---- Defaults -----------------------------------------------------------------------------------

static inline AnyphysVec3 anyphys_vec3(float x, float y, float z) {
    AnyphysVec3 value = {x, y, z};
    return value;
}

/// Stands for none in a vector that may be left out.
#define ANYPHYS_UNSET_VEC3 anyphys_vec3(ANYPHYS_UNSET, ANYPHYS_UNSET, ANYPHYS_UNSET)

static inline AnyphysPose anyphys_pose_default(void) {
    AnyphysPose value;
    memset(&value, 0, sizeof value);
    anyphys_pose_init(&value);
    return value;
}

static inline AnyphysWorldDesc anyphys_world_desc_default(void) {
    AnyphysWorldDesc value;
    memset(&value, 0, sizeof value);
    anyphys_world_desc_init(&value, sizeof value);
    return value;
}

static inline AnyphysDecomposition anyphys_decomposition_default(void) {
    AnyphysDecomposition value;
    memset(&value, 0, sizeof value);
    anyphys_decomposition_init(&value, sizeof value);
    return value;
}

static inline AnyphysBodyDesc anyphys_body_desc_default(void) {
    AnyphysBodyDesc value;
    memset(&value, 0, sizeof value);
    anyphys_body_desc_init(&value, sizeof value);
    return value;
}

static inline AnyphysMaterial anyphys_material_default(void) {
    AnyphysMaterial value;
    memset(&value, 0, sizeof value);
    anyphys_material_init(&value);
    return value;
}

static inline AnyphysCollisionFilter anyphys_collision_filter_default(void) {
    AnyphysCollisionFilter value;
    memset(&value, 0, sizeof value);
    anyphys_collision_filter_init(&value);
    return value;
}

static inline AnyphysColliderDesc anyphys_collider_desc_default(void) {
    AnyphysColliderDesc value;
    memset(&value, 0, sizeof value);
    anyphys_collider_desc_init(&value, sizeof value);
    return value;
}

static inline AnyphysQueryFilter anyphys_query_filter_default(void) {
    AnyphysQueryFilter value;
    memset(&value, 0, sizeof value);
    anyphys_query_filter_init(&value, sizeof value);
    return value;
}

static inline AnyphysDebugOptions anyphys_debug_options_default(void) {
    AnyphysDebugOptions value;
    memset(&value, 0, sizeof value);
    anyphys_debug_options_init(&value, sizeof value);
    return value;
}

static inline AnyphysJointDesc anyphys_joint_desc_default(void) {
    AnyphysJointDesc value;
    memset(&value, 0, sizeof value);
    anyphys_joint_desc_init(&value, sizeof value);
    return value;
}

static inline AnyphysSpring anyphys_spring_default(void) {
    AnyphysSpring value;
    memset(&value, 0, sizeof value);
    anyphys_spring_init(&value);
    return value;
}

static inline AnyphysLimit anyphys_limit_default(void) {
    AnyphysLimit value;
    memset(&value, 0, sizeof value);
    anyphys_limit_init(&value);
    return value;
}

static inline AnyphysMotor anyphys_motor_default(void) {
    AnyphysMotor value;
    memset(&value, 0, sizeof value);
    anyphys_motor_init(&value);
    return value;
}

static inline AnyphysRotationMotor anyphys_rotation_motor_default(void) {
    AnyphysRotationMotor value;
    memset(&value, 0, sizeof value);
    anyphys_rotation_motor_init(&value);
    return value;
}

static inline AnyphysFreedom anyphys_freedom_default(void) {
    AnyphysFreedom value;
    memset(&value, 0, sizeof value);
    anyphys_freedom_init(&value);
    return value;
}

static inline AnyphysLinkDesc anyphys_link_desc_default(void) {
    AnyphysLinkDesc value;
    memset(&value, 0, sizeof value);
    anyphys_link_desc_init(&value, sizeof value);
    return value;
}

static inline AnyphysArticulationDesc anyphys_articulation_desc_default(void) {
    AnyphysArticulationDesc value;
    memset(&value, 0, sizeof value);
    anyphys_articulation_desc_init(&value, sizeof value);
    return value;
}

static inline AnyphysBoneDesc anyphys_bone_desc_default(void) {
    AnyphysBoneDesc value;
    memset(&value, 0, sizeof value);
    anyphys_bone_desc_init(&value, sizeof value);
    return value;
}

static inline AnyphysRagdollDesc anyphys_ragdoll_desc_default(void) {
    AnyphysRagdollDesc value;
    memset(&value, 0, sizeof value);
    anyphys_ragdoll_desc_init(&value, sizeof value);
    return value;
}

static inline AnyphysRagdollDrive anyphys_ragdoll_drive_default(void) {
    AnyphysRagdollDrive value;
    memset(&value, 0, sizeof value);
    anyphys_ragdoll_drive_init(&value, sizeof value);
    return value;
}

static inline AnyphysCharacterDesc anyphys_character_desc_default(void) {
    AnyphysCharacterDesc value;
    memset(&value, 0, sizeof value);
    anyphys_character_desc_init(&value, sizeof value);
    return value;
}

static inline AnyphysVehicleDesc anyphys_vehicle_desc_default(void) {
    AnyphysVehicleDesc value;
    memset(&value, 0, sizeof value);
    anyphys_vehicle_desc_init(&value, sizeof value);
    return value;
}

static inline AnyphysVehicleDesc anyphys_vehicle_desc_tank(void) {
    AnyphysVehicleDesc value;
    memset(&value, 0, sizeof value);
    anyphys_vehicle_desc_init_tank(&value, sizeof value);
    return value;
}

static inline AnyphysVehicleDesc anyphys_vehicle_desc_motorcycle(void) {
    AnyphysVehicleDesc value;
    memset(&value, 0, sizeof value);
    anyphys_vehicle_desc_init_motorcycle(&value, sizeof value);
    return value;
}

static inline AnyphysWheelDesc anyphys_wheel_desc_default(void) {
    AnyphysWheelDesc value;
    memset(&value, 0, sizeof value);
    anyphys_wheel_desc_init(&value, sizeof value);
    return value;
}

static inline AnyphysVehicleEngine anyphys_vehicle_engine_default(void) {
    AnyphysVehicleEngine value;
    memset(&value, 0, sizeof value);
    anyphys_vehicle_engine_init(&value);
    return value;
}

static inline AnyphysGearbox anyphys_gearbox_default(void) {
    AnyphysGearbox value;
    memset(&value, 0, sizeof value);
    anyphys_gearbox_init(&value);
    return value;
}

static inline AnyphysDifferential anyphys_differential_default(void) {
    AnyphysDifferential value;
    memset(&value, 0, sizeof value);
    anyphys_differential_init(&value);
    return value;
}

static inline AnyphysSoftMaterial anyphys_soft_material_default(void) {
    AnyphysSoftMaterial value;
    memset(&value, 0, sizeof value);
    anyphys_soft_material_init(&value);
    return value;
}

static inline AnyphysSoftAnchor anyphys_soft_anchor_default(void) {
    AnyphysSoftAnchor value;
    memset(&value, 0, sizeof value);
    anyphys_soft_anchor_init(&value);
    return value;
}

static inline AnyphysSoftBodyDesc anyphys_soft_body_desc_default(void) {
    AnyphysSoftBodyDesc value;
    memset(&value, 0, sizeof value);
    anyphys_soft_body_desc_init(&value, sizeof value);
    return value;
}

static inline AnyphysSoftElements anyphys_soft_elements_default(void) {
    AnyphysSoftElements value;
    memset(&value, 0, sizeof value);
    anyphys_soft_elements_init(&value, sizeof value);
    return value;
}

static inline AnyphysFieldDesc anyphys_field_desc_default(void) {
    AnyphysFieldDesc value;
    memset(&value, 0, sizeof value);
    anyphys_field_desc_init(&value, sizeof value);
    return value;
}

static inline AnyphysExplosion anyphys_explosion_default(void) {
    AnyphysExplosion value;
    memset(&value, 0, sizeof value);
    anyphys_explosion_init(&value, sizeof value);
    return value;
}

static inline AnyphysWaterDesc anyphys_water_desc_default(void) {
    AnyphysWaterDesc value;
    memset(&value, 0, sizeof value);
    anyphys_water_desc_init(&value, sizeof value);
    return value;
}

static inline AnyphysTerrainSurface anyphys_terrain_surface_default(void) {
    AnyphysTerrainSurface value;
    memset(&value, 0, sizeof value);
    anyphys_terrain_surface_init(&value);
    return value;
}

static inline AnyphysTerrainDesc anyphys_terrain_desc_default(void) {
    AnyphysTerrainDesc value;
    memset(&value, 0, sizeof value);
    anyphys_terrain_desc_init(&value, sizeof value);
    return value;
}

#endif // ANYPHYS_H

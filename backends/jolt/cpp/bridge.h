// What the C++ files of the backend share. What they share with Rust is in border.h.
//
// Handles are Jolt's own pointers, as in joltc: a JPH_Body is a JPH::Body, a JPH_Shape a JPH::Shape.
#pragma once

#include "border.h"

#include <Jolt/Physics/PhysicsSystem.h>

#include "joltc.h"
#include "joltc_physics_system.h"

namespace anyphys {

constexpr uint32 cNone = ~uint32(0);

inline Vec3 load(const Float3 &value) { return Vec3(value); }

inline Quat load(const Float4 &value) { return Quat(value.x, value.y, value.z, value.w); }

inline Float3 store(Vec3Arg value) { return Float3(value.GetX(), value.GetY(), value.GetZ()); }

inline Float4 store(QuatArg value) { return Float4(value.GetX(), value.GetY(), value.GetZ(), value.GetW()); }

// Bits 32 to 39 of a body's user data; see Tag in src/tables.rs. Guests, such as soft bodies, lack
// cRigid.
constexpr uint32 cRigid = uint32(BodyFlag::Rigid);
constexpr uint32 cCompound = uint32(BodyFlag::Compound);
constexpr uint32 cFiltered = uint32(BodyFlag::Filtered);
constexpr uint32 cCustomMaterial = uint32(BodyFlag::CustomMaterial);
constexpr uint32 cOneWay = uint32(BodyFlag::OneWay);
constexpr uint32 cReportsContacts = uint32(BodyFlag::ReportsContacts);
constexpr uint32 cScreened = uint32(BodyFlag::Screened);
constexpr uint32 cManySolids = uint32(BodyFlag::ManySolids);

inline uint32 flags_of(const Body &body) { return uint8(body.GetUserData() >> 32); }

inline Part part_of(const Body &body, const SubShapeID &id) { return {body.GetUserData(), id.GetValue()}; }

// Shape filters are asked about every level of a shape, but only a leaf's id names a collider.
inline bool is_leaf(const Shape *shape) {
    return shape->GetType() != EShapeType::Compound && shape->GetType() != EShapeType::Decorated;
}

// The triangle that `id` names in a mesh below `root`, or cNone.
uint32 triangle_of(const Shape &root, const SubShapeID &id);

} // namespace anyphys

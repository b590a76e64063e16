// Makes shapes. Each function returns one reference, or null after writing Jolt's reason.
#include "bridge.h"

#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/ConvexHullShape.h>
#include <Jolt/Physics/Collision/Shape/CylinderShape.h>
#include <Jolt/Physics/Collision/Shape/EmptyShape.h>
#include <Jolt/Physics/Collision/Shape/HeightFieldShape.h>
#include <Jolt/Physics/Collision/Shape/MeshShape.h>
#include <Jolt/Physics/Collision/Shape/MutableCompoundShape.h>
#include <Jolt/Physics/Collision/Shape/OffsetCenterOfMassShape.h>
#include <Jolt/Physics/Collision/Shape/PlaneShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/Physics/Collision/Shape/StaticCompoundShape.h>
#include <Jolt/Physics/Collision/Shape/TaperedCylinderShape.h>

#include <cstdio>

using namespace anyphys;

namespace {

struct Reason {
    char text[256];
};

struct Child {
    const Shape *shape;
    Pose pose;
};

const Shape *create(const ShapeSettings &settings, Reason *reason) {
    ShapeSettings::ShapeResult result = settings.Create();
    if (!result.IsValid()) {
        snprintf(reason->text, sizeof reason->text, "%s", result.GetError().c_str());
        return nullptr;
    }
    result.Get()->AddRef();
    return result.Get();
}

const Shape *create_compound(CompoundShapeSettings &&settings, const Child *children, uint32 count,
                             Reason *reason) {
    settings.mSubShapes.reserve(count);
    for (const Child *child = children; child < children + count; ++child)
        settings.AddShape(load(child->pose.position), load(child->pose.rotation), child->shape);
    return create(settings, reason);
}

} // namespace

uint32 anyphys::triangle_of(const Shape &root, const SubShapeID &id) {
    if (root.GetType() == EShapeType::Convex)
        return cNone;
    SubShapeID rest;
    const Shape *leaf = root.GetLeafShape(id, rest);
    if (leaf != nullptr && leaf->GetType() == EShapeType::Mesh)
        return static_cast<const MeshShape *>(leaf)->GetTriangleUserData(rest);
    return cNone;
}

extern "C" {

const Shape *anyphys_jolt_empty(Reason *reason) { return create(EmptyShapeSettings(), reason); }

const Shape *anyphys_jolt_sphere(float radius, Reason *reason) {
    return create(SphereShapeSettings(radius), reason);
}

const Shape *anyphys_jolt_box(const Float3 *half_extents, float rounding, Reason *reason) {
    return create(BoxShapeSettings(load(*half_extents), rounding), reason);
}

const Shape *anyphys_jolt_capsule(float half_height, float radius, Reason *reason) {
    return create(CapsuleShapeSettings(half_height, radius), reason);
}

const Shape *anyphys_jolt_cylinder(float half_height, float radius, float rounding, Reason *reason) {
    return create(CylinderShapeSettings(half_height, radius, rounding), reason);
}

const Shape *anyphys_jolt_cone(float half_height, float radius, Reason *reason) {
    return create(TaperedCylinderShapeSettings(half_height, 0.0f, radius, 0.0f), reason);
}

const Shape *anyphys_jolt_plane(float half_extent, Reason *reason) {
    return create(PlaneShapeSettings(Plane(Vec3::sAxisY(), 0.0f), nullptr, half_extent), reason);
}

const Shape *anyphys_jolt_hull(const Float3 *points, uint32 count, float rounding, float tolerance,
                               Reason *reason) {
    ConvexHullShapeSettings settings;
    settings.mMaxConvexRadius = rounding;
    settings.mMaxErrorConvexRadius = rounding;
    settings.mHullTolerance = tolerance;
    for (const Float3 *point = points; point < points + count; ++point)
        settings.mPoints.push_back(load(*point));
    return create(settings, reason);
}

const Shape *anyphys_jolt_mesh(const Float3 *vertices, uint32 vertex_count,
                               const uint32 (*triangles)[3], uint32 triangle_count, Reason *reason) {
    MeshShapeSettings settings;
    settings.mPerTriangleUserData = true;
    settings.mTriangleVertices.assign(vertices, vertices + vertex_count);
    settings.mIndexedTriangles.reserve(triangle_count);
    for (uint32 index = 0; index < triangle_count; ++index) {
        const uint32 *triangle = triangles[index];
        settings.mIndexedTriangles.emplace_back(triangle[0], triangle[1], triangle[2], 0, index);
    }
    // Jolt refuses triangles that collapse when it rounds the vertices to 21 bits.
    settings.Sanitize();
    return create(settings, reason);
}

// `heights` has `rows` rows of `columns` samples; a hole is NaN.
const Shape *anyphys_jolt_height_field(const float *heights, uint32 columns, uint32 rows,
                                       const Float3 *scale, Reason *reason) {
    HeightFieldShapeSettings settings;
    // Jolt's field is square, and at least two blocks of two samples wide.
    const size_t side = max(max(columns, rows), 4u);
    settings.mSampleCount = uint32(side);
    settings.mScale = load(*scale);
    settings.mBitsPerSample = 16;
    settings.mHeightSamples.resize(side * side, HeightFieldShapeConstants::cNoCollisionValue);
    for (size_t z = 0; z < rows; ++z)
        for (size_t x = 0; x < columns; ++x)
            if (float height = heights[z * columns + x]; !std::isnan(height))
                settings.mHeightSamples[z * side + x] = height;
    return create(settings, reason);
}

// One child gives that child, moved. The children of a compound keep their order.
const Shape *anyphys_jolt_compound(const Child *children, uint32 count, Reason *reason) {
    // The tree of a static compound holds its bounds as half floats, which end at 65,504.
    float reach = 0.0f;
    for (const Child *child = children; child < children + count; ++child) {
        AABox bounds = child->shape->GetLocalBounds();
        reach = max(reach, Vec3::sMax(bounds.mMin.Abs(), bounds.mMax.Abs()).Length() +
                               child->shape->GetCenterOfMass().Length() +
                               load(child->pose.position).Length());
    }
    if (count > 1 && reach > 30000.0f)
        return create_compound(MutableCompoundShapeSettings(), children, count, reason);
    return create_compound(StaticCompoundShapeSettings(), children, count, reason);
}

const Shape *anyphys_jolt_with_center_of_mass(const Shape *shape, const Float3 *center,
                                              Reason *reason) {
    Vec3 offset = load(*center) - shape->GetCenterOfMass();
    // Rounding alone separates two computations of one centre: that is not worth a wrapper.
    if (offset.Length() <= 1.0e-6f * shape->GetLocalBounds().GetExtent().ReduceMin()) {
        shape->AddRef();
        return shape;
    }
    return create(OffsetCenterOfMassShapeSettings(offset, shape), reason);
}

void anyphys_jolt_retain_shape(const Shape *shape) { shape->AddRef(); }

} // extern "C"

// Makes shapes. Each function returns one reference, or null after writing Jolt's reason.
#include "bridge.h"
#include "expose.h"
#include "workarounds/deep_shape_tree.h"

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

const Shape *create(const ShapeSettings &settings, Reason *reason) {
    ShapeSettings::ShapeResult result = settings.Create();
    if (!result.IsValid()) {
        snprintf(reinterpret_cast<char *>(reason->text), sizeof reason->text, "%s",
                 result.GetError().c_str());
        return nullptr;
    }
    if (!is_shallow(*result.Get())) {
        snprintf(reinterpret_cast<char *>(reason->text), sizeof reason->text,
                 "its tree is too deep; split it into several");
        return nullptr;
    }
    result.Get()->AddRef();
    return result.Get();
}

ANYPHYS_EXPOSE(HullPoints, ConvexHullShape::mPoints);
ANYPHYS_EXPOSE(HullPlanes, ConvexHullShape::mPlanes);
ANYPHYS_EXPOSE(HullCenter, ConvexHullShape::mCenterOfMass);
ANYPHYS_EXPOSE(HullBounds, ConvexHullShape::mLocalBounds);
ANYPHYS_EXPOSE(HullRounding, ConvexHullShape::mConvexRadius);
ANYPHYS_EXPOSE(HullInnerRadius, ConvexHullShape::mInnerRadius);
ANYPHYS_EXPOSE(HullVolume, ConvexHullShape::mVolume);

// Leaves the inertia, since masses come from the world.
void rescale(ConvexHullShape &hull, float factor) {
    for (auto &point : hull.*member(HullPoints()))
        point.mPosition *= factor;
    for (Plane &plane : hull.*member(HullPlanes()))
        plane.SetConstant(factor * plane.GetConstant());
    AABox &bounds = hull.*member(HullBounds());
    bounds = AABox(factor * bounds.mMin, factor * bounds.mMax);
    hull.*member(HullCenter()) *= factor;
    hull.*member(HullRounding()) *= factor;
    hull.*member(HullInnerRadius()) *= factor;
    hull.*member(HullVolume()) *= Cubed(factor);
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

namespace anyphys {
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
    // Jolt takes the tip's radius for the inner one, which its CCD wants above zero.
    return create(TaperedCylinderShapeSettings(half_height, 1e-12f, radius, 0.0f), reason);
}

const Shape *anyphys_jolt_plane(float half_extent, Reason *reason) {
    return create(PlaneShapeSettings(Plane(Vec3::sAxisY(), 0.0f), nullptr, half_extent), reason);
}

// Builds it `scale` times as large, a power of two, and then shrinks it.
const Shape *anyphys_jolt_hull(const Float3 *points, uint32 count, float rounding, float tolerance,
                               float scale, Reason *reason) {
    ConvexHullShapeSettings settings;
    settings.mMaxConvexRadius = settings.mMaxErrorConvexRadius = scale * rounding;
    settings.mHullTolerance = scale * tolerance;
    for (const Float3 *point = points; point < points + count; ++point)
        settings.mPoints.push_back(scale * load(*point));
    const Shape *hull = create(settings, reason);
    if (hull != nullptr)
        rescale(*static_cast<ConvexHullShape *>(const_cast<Shape *>(hull)), 1.0f / scale);
    return hull;
}

const Shape *anyphys_jolt_mesh(const Float3 *vertices, uint32 vertex_count, const uint32 (*triangles)[3],
                               uint32 triangle_count, Reason *reason) {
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

// One without a tree; see open_compound.cpp.
const Shape *anyphys_jolt_open_compound(const Child *children, uint32 count, Reason *reason) {
    return create_compound(MutableCompoundShapeSettings(), children, count, reason);
}

// One child gives that child, moved. The children of a compound keep their order.
const Shape *anyphys_jolt_compound(const Child *children, uint32 count, Reason *reason) {
    // The tree of a static compound holds its bounds as half floats, which end at 65,504.
    float reach = 0.0f;
    for (const Child *child = children; child < children + count; ++child) {
        AABox bounds = child->shape->GetLocalBounds();
        reach =
            max(reach, Vec3::sMax(bounds.mMin.Abs(), bounds.mMax.Abs()).Length() +
                           child->shape->GetCenterOfMass().Length() + load(child->pose.position).Length());
    }
    if (count == 1 || reach <= 30000.0f)
        if (const Shape *with_tree = create_compound(StaticCompoundShapeSettings(), children, count, reason))
            return with_tree;
    return anyphys_jolt_open_compound(children, count, reason);
}

// `heights` has `rows` rows of `columns` samples; a hole is NaN.
const Shape *anyphys_jolt_height_field(const float *heights, uint32 columns, uint32 rows, const Float3 *scale,
                                       Reason *reason) {
    // Jolt's field is square, and at least two blocks of two samples wide. A narrow one becomes a row
    // of tiles that share their edges.
    const uint32 tile_side = max(min(columns, rows), 64u), longer = max(columns, rows);
    const uint32 side = longer > 3 * tile_side ? tile_side : max(longer, 4u);
    float lowest = cLargeFloat, highest = -cLargeFloat;
    for (const float *height = heights; height < heights + size_t(columns) * rows; ++height)
        if (!std::isnan(*height))
            lowest = min(lowest, *height), highest = max(highest, *height);

    Array<RefConst<Shape>> tiles;
    Array<Child> children;
    for (uint32 start = 0; start + 1 < longer; start += side - 1) {
        const uint32 first_x = columns == longer ? start : 0, first_z = start - first_x;
        HeightFieldShapeSettings settings;
        settings.mSampleCount = side;
        settings.mScale = load(*scale);
        settings.mBitsPerSample = 16;
        // With one range, two tiles round a height alike.
        settings.mMinHeightValue = lowest;
        settings.mMaxHeightValue = highest;
        settings.mHeightSamples.resize(size_t(side) * side, HeightFieldShapeConstants::cNoCollisionValue);
        for (size_t z = 0; z < min(side, rows - first_z); ++z)
            for (size_t x = 0; x < min(side, columns - first_x); ++x)
                if (float height = heights[(first_z + z) * columns + first_x + x]; !std::isnan(height))
                    settings.mHeightSamples[z * side + x] = height;
        const Shape *tile = create(settings, reason);
        if (tile == nullptr || side >= longer)
            return tile;
        tiles.push_back(tile);
        tile->Release();
        children.push_back(
            {tile, {store(Vec3(float(first_x), 0, float(first_z)) * load(*scale)), {0, 0, 0, 1}}});
    }
    return anyphys_jolt_compound(children.data(), uint32(children.size()), reason);
}

const Shape *anyphys_jolt_with_center_of_mass(const Shape *shape, const Float3 *center, Reason *reason) {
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
} // namespace anyphys

// Jolt's test of a ray against a triangle lets rays slip between neighbours, which a ray
// along a grid line does often, so meshes and height fields get more care than other shapes.
//
// In `RayTriangle4`.
// Fails without it: `query/no_ray_slips_through_a_seam`.
#pragma once

#include "../expose.h"
#include "../query.h"

#include <Jolt/AABBTree/NodeCodec/NodeCodecQuadTreeHalfFloat.h>
#include <Jolt/AABBTree/TriangleCodec/TriangleCodecIndexed8BitPackSOA4Flags.h>
#include <Jolt/Geometry/RayAABox.h>
#include <Jolt/Physics/Collision/RayCast.h>
#include <Jolt/Physics/Collision/Shape/MeshShape.h>
#include <Jolt/Physics/Collision/Shape/TaperedCylinderShape.h>
#include <Jolt/Physics/Collision/SortReverseAndStore.h>

namespace {

using namespace anyphys;

ANYPHYS_EXPOSE(Tree, MeshShape::mTree);

using Nodes = NodeCodecQuadTreeHalfFloat;
using Triangles = TriangleCodecIndexed8BitPackSOA4Flags;

// The nearest hit on a leaf shape, in its space. `fraction` starts at the farthest that counts.
struct LeafHit {
    float fraction;
    Vec3 normal = Vec3::sZero();
    uint32 triangle = cNone;
};

// Walks a mesh's own tree with a test that leaves no cracks: seen along the ray, an edge has the same
// two ends in both its triangles. A little slack covers the rounding of the vertices to 21 bits.
class MeshWalk {
public:
    MeshWalk(const MeshShape &mesh, const RayCast &ray, LeafHit &hit)
        : mOrigin(ray.mOrigin), mInverse(ray.mDirection), mHit(hit) {
        const AABox bounds = mesh.GetLocalBounds();
        mSlack = 1.0e-6f * Vec3::sMax(bounds.mMin.Abs(), bounds.mMax.Abs()).ReduceMax();
        const Vec3 across = ray.mDirection.GetNormalizedPerpendicular();
        mToRay = Mat44(Vec4(across, 0), Vec4(ray.mDirection.Normalized().Cross(across), 0),
                       Vec4(ray.mDirection / ray.mDirection.LengthSq(), 0), Vec4(0, 0, 0, 1))
                     .Transposed3x3();

        mEntries[0] = 0.0f;
        const ByteBuffer &tree = mesh.*member(Tree());
        const Triangles::DecodingContext triangles(tree.Get<Triangles::TriangleHeader>(Nodes::HeaderSize));
        Nodes::DecodingContext(tree.Get<Nodes::Header>(0)).WalkTree(tree.data(), triangles, *this);
    }

    bool ShouldAbort() const { return false; }

    bool ShouldVisitNode(int top) const { return mEntries[top] < mHit.fraction; }

    int VisitNodes(Vec4Arg min_x, Vec4Arg min_y, Vec4Arg min_z, Vec4Arg max_x, Vec4Arg max_y, Vec4Arg max_z,
                   UVec4 &children, int top) {
        const Vec4 slack = Vec4::sReplicate(2.0f * mSlack);
        const Vec4 entries = RayAABox4(mOrigin, mInverse, min_x - slack, min_y - slack, min_z - slack,
                                       max_x + slack, max_y + slack, max_z + slack);
        return SortReverseAndStore(entries, mHit.fraction, children, &mEntries[top]);
    }

    void VisitTriangles(const Triangles::DecodingContext &context, const void *block, int count, uint32) {
        Vec3 vertices[3 * Nodes::TRIANGLE_COUNT_MASK];
        context.Unpack(block, count, vertices);
        for (int index = 0; index < count; ++index) {
            const Vec3 *corners = vertices + 3 * index;
            const float fraction = cross(corners);
            if (fraction >= 0.0f && fraction < mHit.fraction)
                mHit = {fraction, (corners[1] - corners[0]).Cross(corners[2] - corners[0]),
                        context.GetUserData(block, index)};
        }
    }

private:
    // The fraction at which the ray's line crosses a triangle; negative if it does not.
    float cross(const Vec3 *corners) const {
        const Vec3 a = mToRay.Multiply3x3(corners[0] - mOrigin);
        const Vec3 b = mToRay.Multiply3x3(corners[1] - mOrigin);
        const Vec3 c = mToRay.Multiply3x3(corners[2] - mOrigin);
        const Vec3 beside = Vec3::sMax(Vec3::sMin(Vec3::sMin(a, b), c), -Vec3::sMax(Vec3::sMax(a, b), c));
        if (max(beside.GetX(), beside.GetY()) > mSlack)
            return -1.0f;

        // Each lane has the edge opposite one corner, and twice its area with the ray.
        const Vec3 from_x(b.GetX(), c.GetX(), a.GetX()), from_y(b.GetY(), c.GetY(), a.GetY());
        const Vec3 to_x(c.GetX(), a.GetX(), b.GetX()), to_y(c.GetY(), a.GetY(), b.GetY());
        Vec3 weights = from_x * to_y - from_y * to_x;
        const Vec3 allowance = mSlack * ((to_x - from_x).Abs() + (to_y - from_y).Abs());
        const float area = weights.Dot(Vec3::sOne());
        if (area < 0.0f)
            weights = -weights;
        // Seen edge on, a triangle has no one point of crossing.
        if (abs(area) <= 0.1f * allowance.ReduceMax() || (weights + allowance).ReduceMin() < 0.0f)
            return -1.0f;
        weights = Vec3::sMax(weights, Vec3::sZero());
        return weights.Dot(Vec3(a.GetZ(), b.GetZ(), c.GetZ())) / weights.Dot(Vec3::sOne());
    }

    Vec3 mOrigin;
    RayInvDirection mInverse;
    Mat44 mToRay;
    float mSlack;
    LeafHit &mHit;
    float mEntries[Nodes::StackSize];
};

// Jolt tells a cone's base from its side by a margin that is finer than its own ray cast.
Vec3 cone_normal(const TaperedCylinderShape &cone, Vec3Arg point) {
    const AABox bounds = cone.GetLocalBounds();
    const Vec3 outward = Vec3(point.GetX(), 0.0f, point.GetZ()).NormalizedOr(Vec3::sAxisX());
    const Vec3 side =
        (outward * bounds.GetSize().GetY() + Vec3::sAxisY() * cone.GetBottomRadius()).Normalized();
    const float beyond_side = side.Dot(point - Vec3::sAxisY() * bounds.mMax.GetY());
    return bounds.mMin.GetY() - point.GetY() > beyond_side ? -Vec3::sAxisY() : side;
}

void cast_plainly(const Shape &leaf, const RayCast &ray, LeafHit &hit) {
    RayCastResult result;
    result.mFraction = hit.fraction;
    if (!leaf.CastRay(ray, SubShapeIDCreator(), result))
        return;
    const Vec3 point = ray.GetPointOnRay(result.mFraction);
    hit = {result.mFraction, leaf.GetSubType() == EShapeSubType::TaperedCylinder
                                 ? cone_normal(static_cast<const TaperedCylinderShape &>(leaf), point)
                                 : leaf.GetSurfaceNormal(result.mSubShapeID2, point)};
}

// `span` is the most that the ray may travel, in metres.
void cast_at_leaf(const Shape &leaf, const RayCast &ray, float span, LeafHit &hit) {
    if (leaf.GetType() == EShapeType::Mesh) {
        MeshWalk(static_cast<const MeshShape &>(leaf), ray, hit);
        return;
    }
    cast_plainly(leaf, ray, hit);
    // A ray that slipped through a height field meets nothing, or its underside. Its tree is out of
    // reach, so a second ray goes a hair to the side, in a direction that follows no edge.
    if (leaf.GetType() == EShapeType::HeightField && !(hit.normal.Dot(ray.mDirection) < 0.0f)) {
        const float hair = 1.0e-6f * (span + ray.mOrigin.Abs().ReduceMax());
        const Vec3 aside = ray.mDirection.Cross(Vec3(0.31f, 0.47f, -0.83f)).NormalizedOr(Vec3::sAxisX());
        cast_plainly(leaf, RayCast(ray.mOrigin + hair * aside, ray.mDirection), hit);
    }
}

} // namespace

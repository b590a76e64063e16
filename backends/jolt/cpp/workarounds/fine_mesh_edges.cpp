// Jolt's removal of inner edges passes over triangles of a square millimetre. A ball then touches
// thousands of them, each at a slant, and rolls away on level ground. This keeps only the hits on
// such triangles' faces, and the deepest.
//
// In `InternalEdgeRemovingCollector::AddHit`.
// Fails without it: `input/tiny_triangles`.
#include "../bridge.h"
#include "../expose.h"

#include <Jolt/Physics/Collision/CollideShape.h>
#include <Jolt/Physics/Collision/CollisionDispatch.h>
#include <Jolt/Physics/Collision/Shape/MeshShape.h>

#include <optional>

using namespace anyphys;

namespace {

ANYPHYS_EXPOSE(ConvexVsMesh, MeshShape::sCollideConvexVsMesh);
ANYPHYS_EXPOSE(SphereVsMesh, MeshShape::sCollideSphereVsMesh);

// Twice a tiny triangle's area (m²), and the sine of the most that a hit on a face leans.
constexpr float cTinyArea = 2e-6f, cLean = 1e-3f;

class Thinned final : public CollideShapeCollector {
public:
    explicit Thinned(CollideShapeCollector &hits) : CollideShapeCollector(hits), mHits(hits) {}

    void AddHit(const CollideShapeResult &hit) override {
        if (!grazes(hit)) {
            mDeepest = max(mDeepest, hit.mPenetrationDepth);
            mHits.AddHit(hit);
            ResetEarlyOutFraction(mHits.GetEarlyOutFraction());
        } else if (!mGrazing || hit.mPenetrationDepth > mGrazing->mPenetrationDepth) {
            mGrazing = hit;
        }
    }

    void finish() {
        if (mGrazing && mGrazing->mPenetrationDepth > mDeepest &&
            mGrazing->GetEarlyOutFraction() < mHits.GetEarlyOutFraction())
            mHits.AddHit(*mGrazing);
    }

private:
    static bool grazes(const CollideShapeResult &hit) {
        const auto &face = hit.mShape2Face;
        if (face.size() != 3)
            return false;
        const Vec3 normal = (face[1] - face[0]).Cross(face[2] - face[0]), axis = hit.mPenetrationAxis;
        return normal.IsNearZero(Square(cTinyArea)) &&
               normal.Cross(axis).LengthSq() > Square(cLean) * normal.LengthSq() * axis.LengthSq();
    }

    CollideShapeCollector &mHits;
    std::optional<CollideShapeResult> mGrazing;
    float mDeepest = -FLT_MAX;
};

template <class Original> void collide(const Shape *convex, const Shape *mesh, Vec3Arg convex_scale,
                                       Vec3Arg mesh_scale, Mat44Arg convex_transform, Mat44Arg mesh_transform,
                                       const SubShapeIDCreator &convex_ids, const SubShapeIDCreator &mesh_ids,
                                       const CollideShapeSettings &settings, CollideShapeCollector &hits,
                                       const ShapeFilter &filter) {
    Thinned thinned(hits);
    member(Original())(convex, mesh, convex_scale, mesh_scale, convex_transform, mesh_transform, convex_ids,
                       mesh_ids, settings, thinned, filter);
    thinned.finish();
}

} // namespace

// Call once, after Jolt has registered its shapes.
void anyphys::anyphys_jolt_mend_fine_meshes() {
    CollisionDispatch::sRegisterCollideShape(EShapeSubType::Sphere, EShapeSubType::Mesh,
                                             collide<SphereVsMesh>);
    CollisionDispatch::sRegisterCollideShape(EShapeSubType::Capsule, EShapeSubType::Mesh,
                                             collide<ConvexVsMesh>);
}

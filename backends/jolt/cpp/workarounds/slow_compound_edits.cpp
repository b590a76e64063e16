// A compound without a tree, whose children are changed in place at a cost that does not grow with
// their number. Jolt's own edits work out the bounds of the whole each time; here those only grow.
//
// In `MutableCompoundShape::CalculateLocalBounds`.
// Fails without it: `input/colliders_one_by_one`.
#include "../bridge.h"
#include "../expose.h"

#include <Jolt/Physics/Collision/Shape/MutableCompoundShape.h>

using namespace anyphys;

namespace {

ANYPHYS_EXPOSE(Children, CompoundShape::mSubShapes);
ANYPHYS_EXPOSE(WholeBounds, CompoundShape::mLocalBounds);
ANYPHYS_EXPOSE(ChildBounds, MutableCompoundShape::mSubShapeBounds);

} // namespace

namespace anyphys {
extern "C" {

// Replaces the child at `index`, or appends one. False if its sub shape ids would not fit.
bool anyphys_jolt_put_child(Shape *open, uint32 index, const Shape *shape, const Pose *pose) {
    auto *compound = static_cast<MutableCompoundShape *>(open);
    auto &children = compound->*member(Children());
    const uint32 last = max(index, uint32(children.size()) - 1);
    if (32 - CountLeadingZeros(last) + shape->GetSubShapeIDBitsRecursive() > SubShapeID::MaxBits)
        return false;
    if (index == children.size())
        children.push_back({});
    CompoundShape::SubShape &child = children[index];
    child.mShape = shape;
    child.SetTransform(load(pose->position), load(pose->rotation), compound->GetCenterOfMass());

    const AABox bounds = shape->GetWorldSpaceBounds(
        Mat44::sRotationTranslation(child.GetRotation(), child.GetPositionCOM()), Vec3::sOne());
    (compound->*member(WholeBounds())).Encapsulate(bounds);
    auto &blocks = compound->*member(ChildBounds());
    if (index / 4 == blocks.size())
        blocks.resize(blocks.size() + 1, std::decay_t<decltype(blocks[0])>(blocks[0]));
    auto &block = blocks[index / 4];
    block.mMinX[index % 4] = bounds.mMin.GetX();
    block.mMinY[index % 4] = bounds.mMin.GetY();
    block.mMinZ[index % 4] = bounds.mMin.GetZ();
    block.mMaxX[index % 4] = bounds.mMax.GetX();
    block.mMaxY[index % 4] = bounds.mMax.GetY();
    block.mMaxZ[index % 4] = bounds.mMax.GetZ();
    return true;
}

void anyphys_jolt_pop_child(Shape *open) {
    auto *compound = static_cast<MutableCompoundShape *>(open);
    (compound->*member(Children())).pop_back();
}

// Brings the body's bounds up to date with its shape.
void anyphys_jolt_shape_changed(JPH_PhysicsSystem *system, Body *body) {
    system->physicsSystem->GetBodyInterfaceNoLock().NotifyShapeChanged(
        body->GetID(), body->GetShape()->GetCenterOfMass(), false, EActivation::DontActivate);
}

} // extern "C"
} // namespace anyphys

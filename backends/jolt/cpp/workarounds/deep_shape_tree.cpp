#include "deep_shape_tree.h"
#include "../expose.h"

#include <Jolt/AABBTree/NodeCodec/NodeCodecQuadTreeHalfFloat.h>
#include <Jolt/Physics/Collision/Shape/MeshShape.h>
#include <Jolt/Physics/Collision/Shape/StaticCompoundShape.h>

using namespace anyphys;

namespace {

ANYPHYS_EXPOSE(MeshTree, MeshShape::mTree);
ANYPHYS_EXPOSE(CompoundTree, StaticCompoundShape::mNodes);

using Codec = NodeCodecQuadTreeHalfFloat;

// Each level leaves up to three entries on the stack.
constexpr int cMostLevels = (Codec::StackSize - 5) / 3;

bool mesh_fits(const uint8 *tree, uint32 entry, int levels) {
    if (entry >> Codec::TRIANGLE_COUNT_SHIFT != 0)
        return true;
    const auto *node =
        reinterpret_cast<const Codec::Node *>(tree + (entry << Codec::OFFSET_NON_SIGNIFICANT_BITS));
    for (uint32 child : node->mNodeProperties)
        if (levels == 0 || !mesh_fits(tree, child, levels - 1))
            return false;
    return true;
}

// An entry that is past the nodes is a part, or empty.
template <class Nodes> bool compound_fits(const Nodes &nodes, uint32 entry, int levels) {
    if (entry >= nodes.size())
        return true;
    for (uint32 child : nodes[entry].mNodeProperties)
        if (levels == 0 || !compound_fits(nodes, child, levels - 1))
            return false;
    return true;
}

} // namespace

bool anyphys::is_shallow(const Shape &shape) {
    if (shape.GetSubType() == EShapeSubType::StaticCompound)
        return compound_fits(static_cast<const StaticCompoundShape &>(shape).*member(CompoundTree()), 0,
                             cMostLevels);
    if (shape.GetSubType() != EShapeSubType::Mesh)
        return true;
    const ByteBuffer &tree = static_cast<const MeshShape &>(shape).*member(MeshTree());
    return mesh_fits(tree.data(), tree.Get<Codec::Header>(0)->mRootProperties, cMostLevels);
}

// Jolt walks the tree of a mesh or a compound with a stack of 128 entries, and does not check it.
//
// In `MeshShape::WalkTree`.
// Fails without it: `input/halving_distances`.
#pragma once

#include "../bridge.h"

namespace anyphys {

// Whether no walk of the shape's own tree can overrun that stack.
bool is_shallow(const Shape &shape);

} // namespace anyphys

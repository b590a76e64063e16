// Included before every PhysX file. On wasm32 size_t is neither uint32_t nor uint64_t, so hashing
// one is ambiguous. PhysX has this overload for Apple's platforms only.
#pragma once

#include <stddef.h>
#include <stdint.h>

namespace physx {
inline uint32_t PxComputeHash(const uint32_t key);
inline uint32_t PxComputeHash(const size_t key) { return PxComputeHash(uint32_t(key)); }
} // namespace physx

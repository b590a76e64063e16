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

@DECLARATIONS@

// ---- Defaults -----------------------------------------------------------------------------------

static inline AnyphysVec3 anyphys_vec3(float x, float y, float z) {
    AnyphysVec3 value = {x, y, z};
    return value;
}

/// Stands for none in a vector that may be left out.
#define ANYPHYS_UNSET_VEC3 anyphys_vec3(ANYPHYS_UNSET, ANYPHYS_UNSET, ANYPHYS_UNSET)

@DEFAULTS@

#endif // ANYPHYS_H

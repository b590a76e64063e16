// Reaches private members of Jolt that have no accessor. The pinned version keeps their names true.
#pragma once

namespace {

// An explicit instantiation may name a private member. Given a tag that declares the same friend,
// `member(Tag())` is then a pointer to it.
template <class Tag, auto Member> struct Expose {
    friend auto member(Tag) { return Member; }
};

} // namespace

// Within an unnamed namespace, makes `object.*member(Tag())` name the member.
#define ANYPHYS_EXPOSE(Tag, qualified_name)                                                                  \
    struct Tag {                                                                                             \
        friend auto member(Tag);                                                                             \
    };                                                                                                       \
    template struct Expose<Tag, &qualified_name>

// The memory that Jolt borrows during a step. It grows to what the steps have needed.
#pragma once

#include "bridge.h"

#include <Jolt/Core/TempAllocator.h>

namespace anyphys {

// Jolt does not check its allocations, so a large one is tried first.
inline bool can_allocate(uint64 bytes) {
    void *trial = bytes < SIZE_MAX / 2 ? Allocate(size_t(bytes)) : nullptr;
    Free(trial);
    return trial != nullptr;
}

// A stack in one block. What does not fit comes from the heap, until the next step.
class Scratch final : public TempAllocator {
public:
    ~Scratch() override { AlignedFree(mBlock); }

    // Call between steps. False if the memory is refused.
    bool reserve(size_t bytes) {
        bytes = max(bytes, mPeak);
        if (bytes <= mCapacity)
            return true;
        AlignedFree(mBlock);
        mCapacity = AlignUp(bytes + bytes / 8, cAlignment);
        mBlock = static_cast<uint8 *>(AlignedAllocate(mCapacity, cAlignment));
        if (mBlock == nullptr)
            mCapacity = mPeak = 0;
        return mBlock != nullptr;
    }

    void *Allocate(uint size) override {
        if (size == 0)
            return nullptr;
        const size_t start = mTop;
        mTop += AlignUp(size_t(size), cAlignment);
        mPeak = max(mPeak, mTop);
        const bool fits = mTop <= mCapacity;
        mLoans.push_back({fits ? mBlock + start : AlignedAllocate(mTop - start, cAlignment), start, !fits});
        return mLoans.back().address;
    }

    void Free(void *address, uint) override {
        if (address == nullptr)
            return;
        const Loan &loan = mLoans.back();
        JPH_ASSERT(loan.address == address);
        if (loan.is_on_heap)
            AlignedFree(address);
        mTop = loan.start;
        mLoans.pop_back();
    }

    // Swaps an array anywhere in the stack for one of `size` bytes, without its contents.
    template <class T> void replace(T *&array, size_t size) {
        for (Loan &loan : mLoans) {
            if (loan.address != array)
                continue;
            if (loan.is_on_heap)
                AlignedFree(array);
            loan = {AlignedAllocate(AlignUp(size, cAlignment), cAlignment), loan.start, true};
            array = static_cast<T *>(loan.address);
            return;
        }
    }

private:
    static constexpr size_t cAlignment = 64;

    struct Loan {
        void *address;
        size_t start;
        bool is_on_heap;
    };

    uint8 *mBlock = nullptr;
    size_t mCapacity = 0;
    size_t mTop = 0;
    size_t mPeak = 0;
    Array<Loan> mLoans;
};

} // namespace anyphys

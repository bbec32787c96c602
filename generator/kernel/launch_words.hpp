#pragma once

#include "generator/kernel/entry.hpp"

// The header has its values packed into three arguments.
namespace kernelpin::kernel {

struct LaunchField {
    Argument word;
    int first;
    int bits;
};

constexpr LaunchField gemmCount{Argument::GemmCount, 0, 30};
constexpr LaunchField argumentSource{Argument::GemmCount, 30, 2};
constexpr LaunchField splitFactor{Argument::SplitAndStagger, 0, 14};
constexpr LaunchField splitRoundRobin{Argument::SplitAndStagger, 14, 1};
constexpr LaunchField splitCoalesced{Argument::SplitAndStagger, 15, 1};
constexpr LaunchField staggerPoints{Argument::SplitAndStagger, 16, 8};
constexpr LaunchField staggerShift{Argument::SplitAndStagger, 24, 5};
constexpr LaunchField dieCount{Argument::Mapping, 16, 6};
constexpr LaunchField dieGroup{Argument::Mapping, 22, 10};

/// Into a new scalar register.
inline Reg readField(Builder& b, const Entry& entry, LaunchField field) {
    return b.scalar(Op::SBfeU32, {entry.word(field.word), field.bits << 16 | field.first});
}

/// Sets SCC unless the field is zero.
inline void testField(Builder& b, const Entry& entry, LaunchField field) {
    b.emit(Op::SCmpLgU32, {readField(b, entry, field), 0});
}

} // namespace kernelpin::kernel

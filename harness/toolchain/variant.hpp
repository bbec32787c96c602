// Triton builds a kernel anew for each autotuned config and each specialisation of its arguments. It records the
// options of a build but not its `constexpr` values, so those are known only by the marks that they leave in the first
// IR.
#pragma once

#include "harness/toolchain/side_file.hpp"

#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace kernelpin::toolchain {

/// What tells one build of a Triton kernel from the others. None of it depends on the code that came out.
struct Variant {
    std::string options;                   ///< Those that autotuning sets: "warps4-stages2".
    std::vector<std::string> types;        ///< Of the arguments: "*f16", "i32".
    std::vector<std::string> extents;      ///< Of its `tl.arange`s and block pointers, sorted.
    std::map<std::string, unsigned> marks; ///< How often it has each constant, operation and other option, by digest.

    /// One line, for a baseline.
    std::string text() const;
    /// Takes any text.
    static Variant fromText(std::string_view text);
};

struct NamedVariant {
    Variant variant;
    std::string name; ///< Such as "warps4-stages2-k32-m64-n64-f16-1a2b3c". Builds that differ only in marks share it.
};

/// `ir` is the text of NAME.source or NAME.ttir, or empty.
NamedVariant variantOf(const SideFile& sideFile, std::string_view ir);

/// How many marks only one of them has. Nothing if no edit that adds or removes lines can have made one from the other.
std::optional<std::size_t> distanceBetween(const Variant& a, const Variant& b);

} // namespace kernelpin::toolchain

#pragma once

#include "harness/toolchain/code_object.hpp"

#include <string>
#include <string_view>

namespace kernelpin::toolchain {

/// The sections of a code object as a loader leaves them in memory. Each is made once, when a kernel first needs it.
class LoadedSections {
public:
    /// `file` is what the object was read from.
    LoadedSections(const CodeObject& object, std::string_view file);

    /// Gives the kernel the sections of data, or else its `obstacleToLoad`. Hand-written kernels also keep tables among
    /// their instructions, and then need those of code.
    void giveTo(Kernel& kernel, bool withCode);

private:
    std::shared_ptr<const isa::LoadedSection> load(std::size_t index) const;

    const CodeObject& object_;
    std::string_view file_;
    std::string obstacle_;
    std::vector<std::shared_ptr<const isa::LoadedSection>> loaded_; ///< Matches the object's by position.
};

/// Why the pointer cannot be filled in. Empty if it can.
std::string obstacleOf(const Relocation& relocation);

} // namespace kernelpin::toolchain

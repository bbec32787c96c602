#pragma once

#include "harness/corpus/generation.hpp"

#include <string>
#include <vector>

namespace kernelpin::corpus {

/// Finds different kernels with one name, or one file name, on a target. It keeps none of their text.
class NameRegister {
public:
    struct Collision {
        std::size_t caseIndex = 0;
        std::string message;
    };

    void add(std::size_t caseIndex, const Case& owner, const CaseResult& result);
    /// One for each kernel of each case that is concerned, in the order in which they were added.
    std::vector<Collision> collisions() const;

private:
    /// A kernel in one case.
    struct Use {
        std::size_t caseIndex = 0;
        const target::Target* target = nullptr;
        std::string name;
        std::string fileName;
        std::string digest;
        std::string origin;
    };

    std::vector<Use> uses_;
};

} // namespace kernelpin::corpus

#include "library/logic/logic_remarks.hpp"

#include <algorithm>
#include <fmt/format.h>

namespace kernelpin::library {

int Remarks::settleDieCount(int dies, int line) {
    constexpr int most = 32;
    const int settled = dies > 0 ? std::min(dies & -dies, most) : dies;
    if (settled != dies) {
        changes_.push_back(
            {line, fmt::format("WorkGroupMappingXCC {} is taken as {}: a launch can pass only a power of two up to {}",
                               dies, settled, most)});
    }
    return settled;
}

void Remarks::loseModel(const std::string& kind, int line) {
    changes_.push_back({line, fmt::format("a library of ours cannot hold a {} table: its kernels are built, and a "
                                          "runtime reaches them only by index",
                                          kind)});
}

std::vector<LogicWarning> Remarks::warnings() const {
    if (unknownKeys_.empty()) {
        return changes_;
    }
    constexpr std::size_t mostNamed = 64;
    std::vector<std::string> names;
    int firstLine = unknownKeys_.begin()->second;
    for (const auto& [name, line] : unknownKeys_) {
        names.push_back(name);
        firstLine = std::min(firstLine, line);
    }
    if (names.size() > mostNamed) {
        names.resize(mostNamed);
        names.push_back(fmt::format("and {} more", unknownKeys_.size() - mostNamed));
    }
    std::vector<LogicWarning> all = changes_;
    all.push_back({firstLine, fmt::format("ignored, as unknown to this generator: {}", fmt::join(names, ", "))});
    return all;
}

} // namespace kernelpin::library

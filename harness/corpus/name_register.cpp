#include "harness/corpus/name_register.hpp"

#include <algorithm>
#include <fmt/core.h>
#include <map>

namespace kernelpin::corpus {

void NameRegister::add(std::size_t caseIndex, const Case& owner, const CaseResult& result) {
    for (const DistinctKernel& each : result.kernels) {
        uses_.push_back({caseIndex, owner.target, each.kernel->name, each.kernel->fileName, each.digest,
                         fmt::format("{} [{}]", owner.id(), result.candidates[each.candidates.front()].key)});
    }
}

std::vector<NameRegister::Collision> NameRegister::collisions() const {
    using Index = std::map<std::pair<const target::Target*, std::string_view>, std::vector<const Use*>>;
    Index byName;
    Index byFileName;
    for (const Use& use : uses_) {
        byName[{use.target, use.name}].push_back(&use);
        byFileName[{use.target, use.fileName}].push_back(&use);
    }

    std::vector<Collision> found;
    const auto collides = [&](const Use& use, const Index& index, std::string_view what, std::string_view name) {
        const std::vector<const Use*>& namesakes = index.at({use.target, name});
        const auto other = std::ranges::find_if(
            namesakes, [&](const Use* each) { return each->digest != use.digest || each->name != use.name; });
        if (other != namesakes.end()) {
            found.push_back({use.caseIndex, fmt::format("two different kernels have the {} {}: those of {} and of {}",
                                                        what, name, use.origin, (*other)->origin)});
        }
        return other != namesakes.end();
    };
    for (const Use& use : uses_) {
        if (!collides(use, byName, "name", use.name)) {
            collides(use, byFileName, "file name", use.fileName);
        }
    }
    return found;
}

} // namespace kernelpin::corpus

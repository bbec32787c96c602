#include "library/files/layout.hpp"

#include "generator/solution/naming.hpp"
#include "library/compose/runtime.hpp"

#include <algorithm>
#include <filesystem>
#include <fmt/core.h>
#include <map>

namespace kernelpin::library {
namespace {

constexpr std::string_view libraryStem = "TensileLibrary";

/// A runtime that loads lazily opens this file whether or not a solution needs it.
std::vector<CodeObjectPlan> helperObjectsOf(const Library& library, const Layout& layout) {
    std::map<std::string, std::set<std::string>> namesByTarget;
    for (const auto& [index, solution] : library.solutions) {
        if (layout.isLazy || !solution.helpers.empty()) {
            namesByTarget[solution.hardware.target].insert(solution.helpers.begin(), solution.helpers.end());
        }
    }
    std::vector<CodeObjectPlan> objects;
    objects.reserve(namesByTarget.size());
    for (auto& [target, names] : namesByTarget) {
        objects.push_back({.file = helperFileOf(target), .target = target, .helpers = std::move(names)});
    }
    return objects;
}

} // namespace

std::vector<Master> mastersOf(const Library& library, const Layout& layout) {
    if (!layout.separatesArchitectures) {
        return {{std::string(libraryStem), "", library.branches}};
    }
    std::vector<Master> masters;
    for (std::span<const Branch> rest = library.branches; !rest.empty();) {
        const std::string& target = rest.front().hardware.target;
        const auto end = std::ranges::find_if(rest, [&](const Branch& each) { return each.hardware.target != target; });
        masters.push_back(
            {fmt::format("{}_{}{}", libraryStem, layout.isLazy ? "lazy_" : "", target), target, {rest.begin(), end}});
        rest = {end, rest.end()};
    }
    return masters;
}

std::vector<CodeObjectPlan> codeObjectsOf(const Library& library, const Layout& layout) {
    std::vector<CodeObjectPlan> objects;
    std::map<std::string, std::size_t> objectPlaces;
    std::map<std::pair<std::size_t, std::string_view>, std::size_t> kernelPlaces;
    for (const Branch& branch : library.branches) {
        for (const int index : branch.solutions) {
            const Solution& solution = library.solutions.at(index);
            const auto [file, isNewFile] =
                objectPlaces.emplace(codeObjectOf(solution, branch.name, layout), objects.size());
            CodeObjectPlan& object =
                isNewFile ? objects.emplace_back(file->first, branch.hardware.target) : objects[file->second];
            const auto [kernel, isNewKernel] =
                kernelPlaces.try_emplace({file->second, solution.kernelName}, object.kernels.size());
            (isNewKernel ? object.kernels.emplace_back() : object.kernels[kernel->second]).push_back(&solution);
        }
    }
    std::ranges::move(helperObjectsOf(library, layout), std::back_inserter(objects));
    return objects;
}

std::string helperFileOf(std::string_view target) {
    return fmt::format("Kernels.so-000-{}.hsaco", target);
}

std::map<std::string, std::span<const Branch>> indexMapsOf(const Library& library, const Layout& layout) {
    if (!layout.isLazy || !runtimeOf(library.runtime).mapsIndices) {
        return {};
    }
    // Earlier revisions of that runtime read one file for all targets.
    std::map<std::string, std::span<const Branch>> files{{"TensileLiteLibrary_lazy_Mapping.dat", library.branches}};
    for (const Master& master : mastersOf(library, layout)) {
        files.emplace(fmt::format("TensileLiteLibrary_lazy_{}_Mapping.dat", master.target), master.branches);
    }
    return files;
}

std::string codeObjectOf(const Solution& solution, const std::string& branch, const Layout& layout) {
    if (layout.isLazy) {
        return branch + ".co";
    }
    const std::string head = layout.mergesFiles
                                 ? std::string(libraryStem)
                                 : std::filesystem::path(solution::fileNameOf(solution.kernelName)).stem().string();
    return fmt::format("{}_{}.co", head, solution.hardware.target);
}

bool isMasterFile(std::string_view file) {
    const bool isTable =
        std::ranges::any_of(formatExtensions.all, [&](std::string_view each) { return file.ends_with(each); });
    return isTable && file.starts_with(libraryStem) && file.find("_Contraction_") == std::string_view::npos;
}

} // namespace kernelpin::library

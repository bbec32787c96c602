// Which orphaned baseline belongs to which new case. Where several could, none does: the order of files means nothing.
#include "harness/baseline/compare.hpp"
#include "harness/toolchain/triton_cache.hpp"
#include "harness/toolchain/variant.hpp"

#include <algorithm>
#include <fmt/format.h>
#include <functional>
#include <map>
#include <set>

namespace kernelpin::baseline {
namespace {

using Files = std::span<const Baseline* const>;
using Indices = std::vector<std::size_t>;
using record::Record;

template <class PartOf>
std::string identityOf(const Baseline& file, const PartOf& partOf) {
    std::multiset<std::string> parts;
    for (const Entry& entry : file.entries) {
        if (entry.kernel && file.origin == Origin::Kernels) {
            parts.insert(file.target + std::invoke(partOf, *entry.kernel));
        }
    }
    return fmt::to_string(fmt::join(parts, " "));
}

std::string namesOf(const Baseline& file) {
    return identityOf(file, &Record::name);
}

std::string codeOf(const Baseline& file) {
    return identityOf(file, &Record::codeDigest);
}

std::string namesAndCodeOf(const Baseline& file) {
    return identityOf(file, [](const Record& kernel) { return kernel.name + ' ' + kernel.codeDigest; });
}

std::string signaturesOf(const Baseline& file) {
    return identityOf(file, [](const Record& kernel) {
        return kernel.interface ? kernel.name + kernel.interface->workgroup + kernel.interface->arguments : kernel.name;
    });
}

std::string fileNameOf(const Baseline& file) {
    return file.id.substr(file.id.rfind('/') + 1);
}

template <std::string (*Identity)(const Baseline&)>
std::string withFileName(const Baseline& file) {
    const std::string identity = Identity(file);
    return identity.empty() ? "" : identity + '/' + fileNameOf(file);
}

std::string tritonKernelOf(const Baseline& file) {
    return file.variant.empty() ? "" : file.id.substr(0, file.id.rfind('/') + 1) + file.target;
}

class Matching {
public:
    Matching(Files removed, Files added)
        : removed_(removed), added_(added), isTaken_(removed.size()), partners_(added.size()) {}

    std::vector<std::optional<std::size_t>> run() {
        dropAssemblyTwins();
        for (const auto& [kernel, group] : singlesBy(tritonKernelOf)) {
            pairVariants(group);
        }
        pairEqual(withFileName<namesAndCodeOf>);
        pairEqual(namesAndCodeOf);
        for (const auto identity : {withFileName<namesOf>, namesOf, signaturesOf}) {
            for (const auto& [unused, group] : singlesBy(identity)) {
                if (group.removed.size() == 1 && group.added.size() == 1) {
                    pair(group.removed[0], group.added[0]);
                }
            }
        }
        pairEqual(codeOf);
        pairByMostNames();
        return std::move(partners_);
    }

private:
    struct Group {
        Indices removed;
        Indices added;
    };

    /// Earlier releases made two cases of each build in Triton's cache.
    void dropAssemblyTwins() {
        std::set<std::filesystem::path> ids;
        for (const Baseline* file : removed_) {
            ids.insert(file->id);
        }
        for (std::size_t i = 0; i < removed_.size(); ++i) {
            std::filesystem::path id = removed_[i]->id;
            isTaken_[i] = id.extension() == ".amdgcn" && toolchain::isInTritonCache(id) &&
                          ids.contains(id.replace_extension(".hsaco"));
        }
    }

    /// An empty identity matches nothing.
    std::map<std::string, Group> singlesBy(std::string (*identity)(const Baseline&)) const {
        std::map<std::string, Group> groups;
        for (std::size_t i = 0; i < removed_.size(); ++i) {
            groups[isTaken_[i] ? "" : identity(*removed_[i])].removed.push_back(i);
        }
        for (std::size_t i = 0; i < added_.size(); ++i) {
            groups[partners_[i] ? "" : identity(*added_[i])].added.push_back(i);
        }
        groups.erase("");
        return groups;
    }

    void join(std::size_t before, std::size_t after) {
        isTaken_[before] = true;
        partners_[after] = before;
    }

    /// Two variants of a Triton kernel stay apart, however like their code is.
    void pair(std::size_t before, std::size_t after) {
        const Baseline& old = *removed_[before];
        const Baseline& now = *added_[after];
        if (!isTaken_[before] && (old.variant.empty() || now.variant.empty() || fileNameOf(old) == fileNameOf(now))) {
            join(before, after);
        }
    }

    /// For an identity that holds the code, so that it does not matter which of its files meet.
    void pairEqual(std::string (*identity)(const Baseline&)) {
        for (const auto& [unused, group] : singlesBy(identity)) {
            for (std::size_t i = 0; i < std::min(group.removed.size(), group.added.size()); ++i) {
                pair(group.removed[i], group.added[i]);
            }
        }
    }

    /// Pairs those that are each other's nearest. The code only breaks a tie.
    void pairVariants(const Group& group) {
        struct Side {
            toolchain::Variant variant;
            std::string code;
            std::pair<std::size_t, bool> distance{SIZE_MAX, true};
            Indices nearest; ///< Places in the other side of the group.

            void meet(std::size_t other, std::pair<std::size_t, bool> far) {
                if (far < distance) {
                    distance = far;
                    nearest.clear();
                }
                if (far == distance) {
                    nearest.push_back(other);
                }
            }
        };
        const auto sidesOf = [](Files files, const Indices& indices) {
            std::vector<Side> sides;
            for (const std::size_t index : indices) {
                sides.push_back({toolchain::Variant::fromText(files[index]->variant), codeOf(*files[index])});
            }
            return sides;
        };
        std::vector<Side> before = sidesOf(removed_, group.removed);
        std::vector<Side> after = sidesOf(added_, group.added);
        for (std::size_t i = 0; i < before.size(); ++i) {
            for (std::size_t j = 0; j < after.size(); ++j) {
                if (const auto distance = distanceBetween(before[i].variant, after[j].variant)) {
                    before[i].meet(j, {*distance, before[i].code != after[j].code});
                    after[j].meet(i, {*distance, before[i].code != after[j].code});
                }
            }
        }
        for (std::size_t i = 0; i < before.size(); ++i) {
            for (const std::size_t j : before[i].nearest) {
                const bool isClear = before[i].nearest.size() == 1 && after[j].nearest.size() == 1;
                if (after[j].distance == before[i].distance && (isClear || !before[i].distance.second) &&
                    !isTaken_[group.removed[i]] && !partners_[group.added[j]]) {
                    join(group.removed[i], group.added[j]);
                }
            }
        }
    }

    /// A library's member is named after one of its kernels, so gaining or losing one can rename it.
    void pairByMostNames() {
        std::map<std::string, Indices> holders;
        for (std::size_t i = 0; i < removed_.size(); ++i) {
            for (const Entry& entry : removed_[i]->entries) {
                if (!isTaken_[i] && removed_[i]->origin == Origin::Kernels) {
                    holders[placeOf(*removed_[i], entry)].push_back(i);
                }
            }
        }
        for (std::size_t i = 0; i < added_.size(); ++i) {
            std::map<std::size_t, std::size_t> shared;
            for (const Entry& entry : added_[i]->entries) {
                if (const auto found = holders.find(placeOf(*added_[i], entry));
                    found != holders.end() && found->second.size() == 1) {
                    ++shared[found->second[0]];
                }
            }
            for (const auto& [before, count] : shared) {
                const std::size_t most = std::max(removed_[before]->entries.size(), added_[i]->entries.size());
                if (!partners_[i] && most > 1 && 2 * count >= most) {
                    pair(before, i);
                }
            }
        }
    }

    static std::string placeOf(const Baseline& file, const Entry& entry) {
        return fmt::format("{} {} {}", file.id.substr(0, file.id.rfind('/') + 1), file.target, entry.key);
    }

    Files removed_;
    Files added_;
    std::vector<bool> isTaken_;
    std::vector<std::optional<std::size_t>> partners_;
};

} // namespace

std::vector<std::optional<std::size_t>> findMovedFiles(Files removed, Files added) {
    return Matching(removed, added).run();
}

} // namespace kernelpin::baseline

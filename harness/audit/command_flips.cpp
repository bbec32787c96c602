#include "harness/audit/command_flips.hpp"

#include "harness/audit/command_keys.hpp"
#include "harness/audit/flips.hpp"
#include "harness/corpus/sample.hpp"

#include <algorithm>
#include <fmt/core.h>

namespace kernelpin::audit {
namespace {

using config::Node;
using corpus::Excerpt;
using gate::Ending;

struct CommandBase {
    CommandPoint point;
    std::set<TriedKernel> kernels;
};

/// What one value of a key gave.
struct CommandVariant {
    std::string value;
    Excerpt excerpt;
    std::set<TriedKernel> kernels;
};

std::optional<CommandBase> findBase(CommandPoint point, const TrialOptions& options, std::string& failure) {
    constexpr std::uint64_t tries = 8;
    const std::string id = point.owner->idOf(*point.group);
    std::vector<std::uint64_t> indices = corpus::sampleOf(id, point.group->size(), point.owner->sample.value_or(tries));
    shuffle(indices, id);
    indices.resize(std::min<std::size_t>(indices.size(), tries));
    for (const std::uint64_t index : indices) {
        point.index = index;
        const Excerpt excerpt = point.excerpt();
        if (corpus::entryFor(excerpt.candidates->front(), corpus::customKernelsKey) != nullptr) {
            continue;
        }
        CommandTrial trial = tryCommand(options, *point.owner, {&excerpt, 1});
        if (!trial.kernels.empty()) {
            return CommandBase{point, std::move(trial.kernels)};
        }
        if (trial.ending == Ending::Crashed || trial.ending == Ending::Refused) {
            failure = fmt::format("the generator fails on {}: {}", point.name(), trial.cause());
            break;
        }
    }
    return std::nullopt;
}

std::set<std::string> codesOf(const std::set<TriedKernel>& kernels) {
    std::set<std::string> codes;
    std::ranges::transform(kernels, std::inserter(codes, codes.end()), &TriedKernel::digest);
    return codes;
}

/// Whether the two codes are there, under names that no other code has.
bool namesApart(const std::set<TriedKernel>& kernels, const TriedKernel& first, const TriedKernel& second) {
    const auto hasOwnName = [&](const TriedKernel& wanted) {
        return std::ranges::any_of(kernels, [&](const TriedKernel& each) {
            return each.digest == wanted.digest && std::ranges::count(kernels, each.name, &TriedKernel::name) == 1;
        });
    };
    return hasOwnName(first) && hasOwnName(second);
}

/// One key, flipped on one base.
class Flip {
public:
    Flip(const CommandBase& base, const CommandKey& key, const TrialOptions& options)
        : base_(base), key_(key), options_(options) {}

    void run() {
        // A run may take seconds, and each base starts at other values.
        constexpr std::size_t mostRuns = 3;
        Excerpt excerpt = base_.point.excerpt();
        const Node::Entry* current = corpus::entryFor(settingsOf(excerpt, key_.section), key_.name);
        std::set<std::string> tried{current != nullptr    ? corpus::spellingOf(key_.section, *current)
                                    : key_.row != nullptr ? defaultText(*key_.row)
                                                          : ""};
        std::vector<CommandVariant> variants{
            {current != nullptr ? *tried.begin() : "its default", excerpt, base_.kernels}};
        for (const Node::Entry& value : valuesFor(current)) {
            std::string spelling = corpus::spellingOf(key_.section, value);
            if (runs < mostRuns && tried.insert(spelling).second) {
                corpus::assign(settingsOf(excerpt, key_.section), value);
                tryValue({std::move(spelling), excerpt}, variants);
            }
        }
        found.compared = variants.size() > 1 ? 1 : 0;
        for (const CommandVariant& variant : variants) {
            found.changed |= codesOf(variant.kernels) != codesOf(base_.kernels) ? 1 : 0;
            for (const CommandVariant& earlier : std::span<const CommandVariant>(variants.data(), &variant)) {
                compare(earlier, variant);
            }
        }
    }

    ParameterAudit found;
    std::vector<std::string> failures;
    std::size_t runs = 0;
    std::size_t rejected = 0;

private:
    /// The corpus's values and the table's take turns: the first are likely to be valid, and the second to be new.
    corpus::Assignments valuesFor(const Node::Entry* current) const {
        std::array lists{key_.written, key_.tableValues(current)};
        corpus::Assignments values;
        std::ranges::for_each(lists, [&](auto& list) { shuffle(list, base_.point.name()); });
        for (std::size_t index = 0; index < std::max(lists[0].size(), lists[1].size()); ++index) {
            for (const corpus::Assignments& list : lists) {
                if (index < list.size()) {
                    values.push_back(list[index]);
                }
            }
        }
        return values;
    }

    void tryValue(CommandVariant variant, std::vector<CommandVariant>& variants) {
        ++runs;
        CommandTrial trial = tryCommand(options_, *base_.point.owner, {&variant.excerpt, 1});
        if (trial.ending == Ending::Crashed) {
            failures.push_back(fmt::format("with {}={}, the generator crashes on {}: {}", key_.name, variant.value,
                                           base_.point.name(), trial.cause()));
        } else if (trial.kernels.empty()) {
            ++rejected;
        } else {
            variant.kernels = std::move(trial.kernels);
            variants.push_back(std::move(variant));
        }
    }

    /// A generator may name a kernel only by what tells it from those that it is built with, as TensileLite 4.33 does.
    /// So two that share a name when built alone are built again, together.
    void compare(const CommandVariant& first, const CommandVariant& second) {
        std::optional<CommandTrial> together;
        for (const TriedKernel& kernel : first.kernels) {
            for (auto other = second.kernels.lower_bound({kernel.name});
                 found.collisions == 0 && other != second.kernels.end() && other->name == kernel.name; ++other) {
                if (other->digest == kernel.digest) {
                    continue;
                }
                if (!together) {
                    together = tryCommand(options_, *base_.point.owner, bothOf(first.excerpt, second.excerpt));
                }
                if (!namesApart(together->kernels, kernel, *other)) {
                    found.collisions = 1;
                    found.example = fmt::format("on {}, {} and {} both give {}", base_.point.name(), first.value,
                                                second.value, kernel.name);
                }
            }
        }
    }

    std::vector<Excerpt> bothOf(Excerpt first, const Excerpt& second) const {
        if (key_.section == config::Section::ProblemType) {
            return {first, second};
        }
        first.candidates->push_back(second.candidates->front());
        return {first};
    }

    const CommandBase& base_;
    const CommandKey& key_;
    const TrialOptions& options_;
};

std::vector<CommandBase> findBases(std::span<const gate::CommandCase> cases, std::size_t wanted,
                                   const TrialOptions& options, std::vector<std::string>& failures) {
    std::vector<CommandPoint> order;
    for (const gate::CommandCase& each : cases) {
        for (const corpus::GroupOutline* group : each.groups) {
            if (!each.expectsRejection() && !each.hasMark("xfail")) {
                order.push_back({&each, group});
            }
        }
    }
    shuffle(order, "bases");
    std::vector<CommandBase> bases;
    for (std::span remaining(order); !remaining.empty() && bases.size() < wanted;) {
        const auto batch = remaining.first(std::min(remaining.size(), wanted - bases.size()));
        remaining = remaining.subspan(batch.size());
        std::vector<std::pair<std::optional<CommandBase>, std::string>> found(batch.size());
        forEachTrial(batch.size(), options, [&](std::size_t index) {
            found[index].first = findBase(batch[index], options, found[index].second);
        });
        for (auto& [base, failure] : found) {
            if (base) {
                bases.push_back(std::move(*base));
            } else if (!failure.empty()) {
                failures.push_back(std::move(failure));
            }
        }
    }
    return bases;
}

} // namespace

NameAudit auditCommandNames(std::span<const gate::CommandCase> cases, const FlipChoice& choice,
                            const TrialOptions& options) {
    std::vector<std::string> named = choice.only;
    std::ranges::copy(choice.leftOut, std::back_inserter(named));
    std::vector<CommandKey> keys = keysOf(cases, named);
    std::erase_if(keys, [&](const CommandKey& key) {
        return std::ranges::count(choice.leftOut, key.name) != 0 ||
               (!choice.only.empty() && std::ranges::count(choice.only, key.name) == 0);
    });

    NameAudit audit;
    const std::vector<CommandBase> bases = findBases(cases, choice.bases, options, audit.failures);
    audit.bases = bases.size();
    std::vector<Flip> flips;
    for (const CommandKey& key : keys) {
        // Nothing declares that a key changes another generator's code, so none is inert.
        audit.parameters.push_back({key.name, config::Role::Label});
        std::ranges::for_each(bases, [&](const CommandBase& base) { flips.emplace_back(base, key, options); });
    }
    forEachTrial(flips.size(), options, [&](std::size_t index) { flips[index].run(); });
    for (std::size_t index = 0; index < flips.size(); ++index) {
        audit.parameters[index / bases.size()] += flips[index].found;
        audit.generated += flips[index].runs;
        audit.rejected += flips[index].rejected;
        std::ranges::copy(flips[index].failures, std::back_inserter(audit.failures));
    }
    return audit;
}

} // namespace kernelpin::audit

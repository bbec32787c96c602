#include "harness/audit/name_audit.hpp"

#include "harness/audit/flips.hpp"
#include "harness/audit/spare_cases.hpp"
#include "harness/support/parallel.hpp"
#include "harness/support/progress.hpp"
#include "harness/support/text.hpp"

#include <algorithm>
#include <fmt/core.h>
#include <set>

namespace kernelpin::audit {
namespace {

struct Base : Point {
    Outcome outcome;
};

/// What one value of a parameter gave.
struct Variant {
    std::string value;
    bool isAutomatic = false;
    Outcome outcome;
};

/// The code without its name and comments, which may differ where no instruction does.
std::string substanceOf(const Kernel& kernel) {
    std::string substance;
    for (const std::string_view line : support::linesOf(kernel.code)) {
        const std::string_view code = support::trimmed(line.substr(0, line.find("//")));
        if (!code.empty() && code.find(kernel.name) == std::string_view::npos) {
            substance.append(code).push_back('\n');
        }
    }
    return substance;
}

std::optional<Base> findBase(const corpus::Case& owner, const corpus::GenerateFunction& generate) {
    constexpr std::uint64_t tries = 16;
    corpus::Case sampled = owner;
    sampled.sample = tries;
    std::vector<std::uint64_t> indices = sampled.candidateIndices();
    shuffle(indices, owner.id());
    for (const std::uint64_t index : indices) {
        config::Candidate candidate = owner.sizeGroup().fork.at(index);
        Outcome outcome = generate(owner.problemType(), candidate.parameters, *owner.target);
        if (outcome.kernel) {
            return Base{{&owner, std::move(candidate)}, std::move(outcome)};
        }
    }
    return std::nullopt;
}

/// One parameter, flipped on one base.
class Trial {
public:
    Trial(const Base& base, const BuiltParameter& parameter)
        : base_(base), parameter_(parameter), row_(*parameter.row) {}

    void run(const corpus::GenerateFunction& generate) {
        // Enough to reach every value over many bases, while a wide range costs no more than a flag's few.
        constexpr std::size_t mostVariants = 4;
        const config::Value* current = find(base_.settings(parameter_.section), row_.name);
        const bool isAutomatic = current != nullptr ? *current == config::Value{config::automatic}
                                                    : row_.byDefault == config::Default(config::automatic);
        std::vector<Variant> variants{
            {current != nullptr ? toString(*current) : "its default", isAutomatic, base_.outcome}};
        std::vector<Input> tried{base_.input()};
        std::vector<config::Value> values = flipsOf(row_.domain, current);
        shuffle(values, base_.owner->id());
        for (const config::Value& value : values) {
            const Input input = base_.inputWith(parameter_, value);
            if (variants.size() == mostVariants || std::ranges::count(tried, input) != 0) {
                continue;
            }
            tried.push_back(input);
            Outcome outcome = generate(input.problem, input.parameters, *base_.owner->target);
            if (outcome.status == Status::Failed) {
                failures.push_back(fmt::format("with {}={}, the generator fails on {}: {}", row_.name, toString(value),
                                               origin(), outcome.diagnostics.front().message));
            } else if (outcome.kernel) {
                variants.push_back({toString(value), value == config::Value{config::automatic}, std::move(outcome)});
            }
        }
        generated = tried.size() - 1;
        compare(variants);
    }

    ParameterAudit found;
    std::vector<std::string> failures;
    std::size_t generated = 0;

private:
    std::string origin() const { return fmt::format("{} [{}]", base_.owner->id(), base_.candidate.key); }

    void compare(const std::vector<Variant>& variants) {
        std::set<std::string> codes;
        std::set<solution::LaunchValues> launches;
        for (const Variant& variant : variants) {
            const Kernel& kernel = *variant.outcome.kernel;
            codes.insert(substanceOf(kernel));
            launches.insert(variant.outcome.launch);
            for (const Variant& earlier : std::span(variants.data(), &variant)) {
                const Kernel& other = *earlier.outcome.kernel;
                if (kernel != other && (kernel.name == other.name || kernel.fileName == other.fileName)) {
                    found.collisions = 1;
                    found.example = fmt::format("on {}, {} and {} both give {}", origin(), earlier.value, variant.value,
                                                kernel.name == other.name ? kernel.name : kernel.fileName);
                }
            }
        }
        found.compared = std::ranges::count(variants, false, &Variant::isAutomatic) > 1 ? 1 : 0;
        found.changed = (row_.role == config::Role::Launch ? launches.size() : codes.size()) > 1 ? 1 : 0;
    }

    const Base& base_;
    BuiltParameter parameter_;
    const config::Parameter& row_;
};

class Auditor {
public:
    explicit Auditor(const corpus::GenerationOptions& options) : options_(options) {
        for (const auto& [section, row] : rows_) {
            audit_.parameters.push_back({std::string(row->name), row->role});
        }
    }

    NameAudit run(std::span<const corpus::Case> cases, std::size_t wanted) {
        std::vector<const corpus::Case*> order;
        for (const corpus::Case& each : cases) {
            if (!each.expectsRejection() && !each.expectsFailure()) {
                order.push_back(&each);
            }
        }
        shuffle(order, "bases");
        for (std::span remaining(order); !remaining.empty() && (audit_.bases < wanted || hasInertParameter());) {
            const bool flipsAll = audit_.bases < wanted;
            const auto batch = remaining.first(std::min(remaining.size(), flipsAll ? wanted - audit_.bases : wanted));
            remaining = remaining.subspan(batch.size());
            flip(basesOf(batch), flipsAll);
        }
        if (hasInertParameter()) {
            const std::vector<corpus::Case> spares = spareCases();
            order.resize(spares.size());
            std::ranges::transform(spares, order.begin(), [](const corpus::Case& each) { return &each; });
            flip(basesOf(order), false);
        }
        return std::move(audit_);
    }

private:
    bool hasInertParameter() const { return std::ranges::any_of(audit_.parameters, &ParameterAudit::isInert); }

    std::vector<Base> basesOf(std::span<const corpus::Case* const> cases) const {
        std::vector<std::optional<Base>> found(cases.size());
        support::parallelFor(cases.size(), options_.jobs,
                             [&](std::size_t index) { found[index] = findBase(*cases[index], options_.generate); });
        std::vector<Base> bases;
        for (std::optional<Base>& base : found) {
            if (base) {
                bases.push_back(std::move(*base));
            }
        }
        return bases;
    }

    void flip(const std::vector<Base>& bases, bool flipsAll) {
        std::vector<std::pair<ParameterAudit*, Trial>> trials;
        for (const Base& base : bases) {
            for (std::size_t index = 0; index < rows_.size(); ++index) {
                if (flipsAll || audit_.parameters[index].isInert()) {
                    trials.emplace_back(&audit_.parameters[index], Trial(base, rows_[index]));
                }
            }
        }
        support::parallelFor(trials.size(), options_.jobs, options_.progress,
                             [&](std::size_t index) { trials[index].second.run(options_.generate); });
        audit_.bases += bases.size();
        for (const auto& [total, trial] : trials) {
            *total += trial.found;
            audit_.generated += trial.generated;
            std::ranges::copy(trial.failures, std::back_inserter(audit_.failures));
        }
    }

    const corpus::GenerationOptions& options_;
    const std::vector<BuiltParameter> rows_ = builtParameters();
    NameAudit audit_;
};

} // namespace

ParameterAudit& ParameterAudit::operator+=(const ParameterAudit& other) {
    compared += other.compared;
    changed += other.changed;
    collisions += other.collisions;
    example = example.empty() ? other.example : example;
    return *this;
}

std::vector<std::string> NameAudit::faults() const {
    std::vector<std::string> sentences;
    if (bases == 0) {
        sentences.emplace_back("no case gives a kernel, so there is nothing to flip");
    }
    for (const ParameterAudit& each : parameters) {
        if (each.collisions > 0) {
            sentences.push_back(fmt::format("{} changes the code but not the name: {}", each.name, each.example));
        }
        if (each.isInert()) {
            sentences.push_back(fmt::format("{} is declared to change the {}, but never did on {} base solutions",
                                            each.name, each.role == config::Role::Launch ? "launch" : "code",
                                            each.compared));
        }
    }
    sentences.insert(sentences.end(), failures.begin(), failures.end());
    return sentences;
}

NameAudit auditNames(std::span<const corpus::Case> cases, std::size_t bases, const corpus::GenerationOptions& options) {
    return Auditor(options).run(cases, bases);
}

} // namespace kernelpin::audit

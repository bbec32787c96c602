#include "harness/audit/command_keys.hpp"

#include "generator/config/data_type.hpp"
#include "generator/config/read_value.hpp"
#include "harness/audit/flips.hpp"
#include "harness/support/error.hpp"

#include <algorithm>
#include <fmt/core.h>
#include <map>
#include <ranges>
#include <set>

namespace kernelpin::audit {
namespace {

using config::Section;

/// These name a hand-written kernel or a target, or switch the generator's own checks off.
bool makesNoVariant(std::string_view name) {
    constexpr std::array<std::string_view, 5> names{"CustomKernel", "CustomKernelName", "InternalSupportParams", "ISA",
                                                    "NoReject"};
    return std::ranges::count(names, name) != 0;
}

/// TensileLite 4.33 crashes on the floats of 4 and 6 bits, so they are tried only where the corpus writes them.
bool namesLaterType(const config::Domain& domain, const config::Value& value) {
    if (domain.type != config::Type::DataType && domain.type != config::Type::DataTypes) {
        return false;
    }
    const auto* list = std::get_if<config::Value::List>(&value.content);
    const auto& letters = std::get<std::string>((list != nullptr ? list->front() : value).content);
    return config::bitsOf(*config::findDataType(letters)->built) < 8;
}

class KeyFinder {
public:
    /// Null if the key cannot reach a kernel.
    CommandKey* add(Section section, std::string_view name) {
        const config::Parameter* row = findParameter(section, name);
        if (makesNoVariant(name) || (row != nullptr && row->role == config::Role::Benchmark)) {
            return nullptr;
        }
        return &keys.try_emplace({section, std::string(name)}, CommandKey{section, std::string(name), row})
                    .first->second;
    }

    void addWritten(Section section, const corpus::Assignments& entries) {
        for (const config::Node::Entry& entry : entries) {
            CommandKey* key = add(section, entry.key->text);
            if (key != nullptr && seen_.emplace(key, corpus::spellingOf(section, entry)).second) {
                key->written.push_back(entry);
            }
        }
    }

    std::map<std::pair<Section, std::string>, CommandKey> keys;

private:
    std::set<std::pair<const CommandKey*, std::string>> seen_;
};

} // namespace

corpus::Assignments CommandKey::tableValues(const config::Node::Entry* current) const {
    // A key with no default that is no type, such as NumIndicesC, is worked out from others.
    if (row == nullptr || (std::holds_alternative<std::monostate>(row->byDefault) && written.empty() &&
                           row->domain.type != config::Type::DataType && row->domain.type != config::Type::DataTypes)) {
        return {};
    }
    const std::optional<config::Value> now =
        current != nullptr ? readValue(*current->value, row->domain) : std::nullopt;
    corpus::Assignments values;
    for (const config::Value& value : flipsOf(row->domain, now ? &*now : nullptr)) {
        if (!namesLaterType(row->domain, value)) {
            values.push_back({corpus::keyNode(name), corpus::nodeOf(value)});
        }
    }
    return values;
}

std::vector<CommandKey> keysOf(std::span<const gate::CommandCase> cases, std::span<const std::string> named) {
    KeyFinder finder;
    for (const auto& [section, table] : {std::pair(Section::ProblemType, config::problemTypeTable()),
                                         std::pair(Section::Solution, config::solutionTable())}) {
        for (const config::Parameter& row : table.established) {
            finder.add(section, row.name);
        }
        for (const config::Parameter& row : table.later) {
            if (std::ranges::count(named, row.name) != 0) {
                finder.add(section, row.name);
            }
        }
    }
    std::set<const corpus::GroupOutline*> seen;
    for (const gate::CommandCase& each : cases) {
        for (const corpus::GroupOutline* group : each.groups) {
            if (seen.insert(group).second) {
                finder.addWritten(Section::ProblemType, group->type->entries);
                for (const corpus::Assignments& choice : group->axes | std::views::join) {
                    finder.addWritten(Section::Solution, choice);
                }
            }
        }
    }
    std::vector<CommandKey> keys;
    keys.reserve(finder.keys.size());
    for (auto& [place, key] : finder.keys) {
        keys.push_back(std::move(key));
    }
    for (const std::string& name : named) {
        if (std::ranges::count(keys, name, &CommandKey::name) == 0) {
            throw support::InputError(fmt::format(
                "{} is no key that can be flipped: neither `kernelpin parameters` nor a config has it as one", name));
        }
    }
    return keys;
}

} // namespace kernelpin::audit

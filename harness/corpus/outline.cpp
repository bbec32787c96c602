#include "harness/corpus/outline.hpp"

#include "generator/config/read_config.hpp"
#include "generator/config/read_value.hpp"

#include <algorithm>
#include <fmt/format.h>

namespace kernelpin::corpus {
namespace {

using config::Node;
using config::require;
using Axis = std::vector<Assignments>;
using Kind = Node::Kind;

const std::vector<Node::Pointer>& listAt(const Node& parent, std::string_view key) {
    const Node& node = parent[key];
    require(node.is(Kind::List) || node.is(Kind::Null), node, "{} must be a list", key);
    return node.items;
}

/// In floating point, which cannot overflow.
double productOf(const std::vector<Axis>& axes) {
    double product = 1;
    for (const Axis& axis : axes) {
        product *= static_cast<double>(axis.size());
    }
    return product;
}

Assignments pointOf(const std::vector<Axis>& axes, std::uint64_t index) {
    std::vector<Node::Entry> entries;
    for (const Axis& axis : axes) {
        std::ranges::copy(axis[index % axis.size()], std::back_inserter(entries));
        index /= axis.size();
    }
    return config::laterWins(entries);
}

/// In a group, a list is one value unless the table says that the key takes no lists.
Axis axisOf(const Node::Entry& entry, bool isInGroup) {
    const config::Parameter* row = config::findParameter(config::Section::Solution, entry.key->text);
    const config::Domain& domain = row != nullptr ? row->domain : config::domain::anything;
    const bool isOneValue = isInGroup && domain.type == config::Type::Anything;
    Axis axis;
    for (const Node::Pointer& value : isOneValue ? std::vector{entry.value} : config::choicesOf(entry.value, domain)) {
        axis.push_back({{entry.key, value}});
    }
    return axis;
}

Axis groupAxisOf(const Node& choices, std::size_t& budget) {
    require(choices.is(Kind::List), choices, "each item of Groups is a list of maps");
    Axis axis;
    for (const Node::Pointer& choice : choices.items) {
        require(choice->is(Kind::Map), *choice, "each item of Groups is a list of maps");
        std::vector<Axis> inner;
        std::ranges::transform(choice->entries, std::back_inserter(inner),
                               [](const Node::Entry& entry) { return axisOf(entry, true); });
        const double count = productOf(inner);
        require(count * static_cast<double>(inner.size()) <= static_cast<double>(budget), *choice,
                "the choices in Groups set more than {} values", config::maxNodes);
        for (std::uint64_t index = 0; index < static_cast<std::uint64_t>(count); ++index) {
            axis.push_back(pointOf(inner, index));
            budget -= inner.size();
        }
    }
    return axis;
}

std::vector<Axis> axesOf(const Node& group, config::Release release, std::size_t& budget) {
    const std::vector<Node::Entry> listed = config::forkEntries(group, release);
    if (!listAt(group, customKernelsKey).empty() && group["ForkParameters"].items.empty()) {
        return {Axis()};
    }
    const Node parameters{.kind = Kind::Map, .entries = config::laterWins(listed)};
    std::vector<Axis> axes;
    for (const Node::Entry& entry : parameters.entries) {
        if (Axis axis = entry.key->text == "Groups" ? Axis() : axisOf(entry, false); !axis.empty()) {
            axes.push_back(std::move(axis));
        }
    }
    for (const Node::Pointer& choices : listAt(parameters, "Groups")) {
        axes.push_back(groupAxisOf(*choices, budget));
    }
    require(productOf(axes) <= static_cast<double>(config::maxForkSize), group,
            "more than {} candidates in one size group", config::maxForkSize);
    return axes;
}

} // namespace

void assign(Assignments& assignments, const Node::Entry& entry) {
    assignments.push_back(entry);
    assignments = config::laterWins(assignments);
}

const Node::Entry* entryFor(const Assignments& assignments, std::string_view key) {
    const auto found = std::ranges::find_if(assignments, [&](const auto& each) { return each.key->text == key; });
    return found == assignments.end() ? nullptr : &*found;
}

std::string spellingOf(config::Section section, const Node::Entry& entry) {
    const config::Parameter* row = config::findParameter(section, entry.key->text);
    const std::optional<config::Value> value = row != nullptr ? readValue(*entry.value, row->domain) : std::nullopt;
    return toString(value ? *value : *readValue(*entry.value, config::domain::anything));
}

std::uint64_t GroupOutline::size() const {
    return static_cast<std::uint64_t>(productOf(axes)) + (*node)[customKernelsKey].items.size();
}

std::string GroupOutline::name() const {
    return group == 0 ? fmt::format("problem{}", problem) : fmt::format("problem{}.{}", problem, group);
}

Assignments GroupOutline::at(std::uint64_t index) const {
    const auto product = static_cast<std::uint64_t>(productOf(axes));
    if (index < product) {
        return pointOf(axes, index);
    }
    const Node::Entry& custom = *entryFor(node->entries, customKernelsKey);
    return {{custom.key, custom.value->items[index - product]}};
}

std::string GroupOutline::keyAt(std::uint64_t index) const {
    const Assignments all = at(index);
    config::Settings varying;
    const auto add = [&](const std::string& key) {
        if (const Node::Entry* entry = entryFor(all, key)) {
            config::assign(varying, {key, {spellingOf(config::Section::Solution, *entry)}});
        }
    };
    add(std::string(customKernelsKey));
    for (const Axis& axis : axes) {
        if (axis.size() > 1) {
            std::ranges::for_each(axis[index % axis.size()], [&](const Node::Entry& each) { add(each.key->text); });
            index /= axis.size();
        }
    }
    return varying.empty() ? "only" : toString(varying);
}

std::vector<GroupOutline> outlineOf(const Node& root) {
    static const auto emptyGroup = std::make_shared<const Node>(Node{.kind = Kind::Map});
    std::vector<GroupOutline> groups;
    std::size_t budget = config::maxNodes;
    const config::Release release = config::releaseOfConfig(root);
    int problem = 0;
    for (const Node::Pointer& entry : listAt(root, "BenchmarkProblems")) {
        const std::vector<Node::Pointer>& items = entry->items;
        require(!items.empty() && items[0]->is(Kind::Map), *entry,
                "a problem is a list: its problem type, then its size groups");
        for (int index = 1; index < std::max<std::ptrdiff_t>(std::ssize(items), 2); ++index) {
            const Node::Pointer& node = index < std::ssize(items) ? items[index] : emptyGroup;
            require(node->is(Kind::Map), *node, "a size group must be a map");
            groups.push_back({problem, index - 1, items[0], node, axesOf(*node, release, budget)});
        }
        ++problem;
    }
    return groups;
}

} // namespace kernelpin::corpus

#pragma once

#include "generator/config/document.hpp"
#include "generator/config/domain.hpp"
#include "generator/config/value.hpp"

#include <optional>
#include <vector>

namespace kernelpin::config {

/// YAML 1.1's booleans, which TensileLite's Python reads: true, yes, on and their opposites.
std::optional<bool> parseBoolean(const Node& node);

/// A finite number, in any base that YAML 1.1 has.
std::optional<double> parseNumber(const Node& node);

/// The node as a value of the type, in its one spelling, if it is one. Quotes, case and `1` for `true` do not matter.
std::optional<Value> readValue(const Node& node, const Domain& domain);

/// Whether a value of the domain's type is also within its range.
bool isAllowed(const Value& value, const Domain& domain);

/// The values that a parameter's entry offers: the items of a list, or a value that stands alone.
std::vector<Node::Pointer> choicesOf(const Node::Pointer& node, const Domain& domain);

} // namespace kernelpin::config

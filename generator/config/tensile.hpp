// Files of Tensile 4.42: how to tell them from TensileLite's, and what their keys mean here.
#pragma once

#include "generator/config/document.hpp"
#include "generator/config/table.hpp"

#include <span>
#include <string_view>
#include <vector>

namespace kernelpin::config {

/// The keys of a size group that list solution parameters, in the order in which they override each other. Older
/// releases of Tensile tuned them in turns, and kept the winners of each. Here all combinations are candidates.
std::span<const std::string_view> stepsOf(Release release);

/// Each of those turns could have sizes of its own, which stand among its parameters.
bool isSizeList(const Node::Entry& entry, Release release);

/// The rows that Tensile adds to a section, or has in place of TensileLite's.
std::span<const Parameter> tensileParameters(Section section);

/// Every key that Tensile takes in a section.
std::vector<std::string_view> tensileKeys(Section section);
/// `section` is Solution or ProblemType.
bool isTensileKey(Section section, std::string_view name);

/// Whether a config is Tensile's: it says something that only Tensile takes, and nothing that only TensileLite does.
/// It takes any document, valid or not.
bool isTensileConfig(const Node& root);

/// Whether a problem type is a GEMM. The sizes of any other have indices of their own.
bool isGemm(const Node& problemType);

/// Tensile numbers the types after I8 in its own way. This gives such a number's letters, and any other node as it is.
Node withTypeLetters(Node type);

/// Settles what follows from Tensile's `Interpreted` keys alone. The rest needs the problem: see tensile_rules.hpp.
void interpretTensile(const Settings& settings, Parameters& parameters);

} // namespace kernelpin::config

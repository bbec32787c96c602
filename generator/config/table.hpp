// The one description of every key that a config can set. Reading, lint, naming, the name audit and the parameter
// reference all come from it. Its rows are in the *_table.cpp files, one for each section of a config.
#pragma once

#include "generator/config/domain.hpp"
#include "generator/config/parameters.hpp"
#include "generator/config/problem_type.hpp"
#include "generator/config/value.hpp"

#include <optional>
#include <span>
#include <string_view>
#include <variant>

namespace kernelpin::config {

enum class Section { Solution, ProblemType, Global, LibraryLogic };

enum class Role {
    Code,      ///< Changes the kernel, and so its name.
    Label,     ///< Part of the name, and of what is valid. The code follows from other keys.
    Launch,    ///< Reaches the kernel as an argument.
    Benchmark, ///< Steers only how TensileLite builds and measures.
};

/// Off its default, the parameter makes a candidate `unsupported`.
struct Unbuilt {};
/// What the parameter means depends on others, so code works it out.
struct Interpreted {};
/// The parameter only steers a part of TensileLite that this design does not have. Every value gives the same kernel,
/// under the same name. Never for a data path or an algorithm.
struct Hint {
    std::string_view reason;
};

/// Where a parameter's value goes. An `int` field takes the last number of a list.
using Field = std::variant<Unbuilt, Interpreted, Hint, int Parameters::*, bool Parameters::*, double Parameters::*,
                           std::vector<int> Parameters::*, bool ProblemType::*>;

/// None, a number, or a value as `toString` spells it.
using Default = std::variant<std::monostate, int, std::string_view>;

struct Parameter {
    std::string_view name;
    Domain domain;
    Default byDefault;
    std::string_view description;
    Field field;
    Role role = Role::Code;
    /// Its part of a kernel name, where that is not the capitals of its name. Empty: the head of the name has it.
    std::optional<std::string_view> token;
    /// The default from release 5, where it has changed. Of an unbuilt parameter, both count as one.
    Default laterDefault;

    bool isHint() const { return std::holds_alternative<Hint>(field); }
};

/// The rows of a section, in two parts.
struct Table {
    std::span<const Parameter> established; ///< Known to TensileLite 4.33, of October 2024.
    std::span<const Parameter> later;
};

Table solutionTable();
Table problemTypeTable();
Table globalTable();
Table libraryLogicTable();

/// The rows of a section, sorted by name.
std::span<const Parameter* const> parametersOf(Section section);

/// The row with this name, or null. Tensile's own rows count only in its files, where they come first.
const Parameter* findParameter(Section section, std::string_view name, Release release = Release::Four);

const Default& defaultOf(const Parameter& row, Release release);

/// Whether the value is what a file of this release gets by leaving the parameter out.
bool isDefault(const Parameter& row, const Value& value, Release release);

/// Adds the setting to `unbuilt`, unless it is at the row's default.
void addUnlessDefault(std::vector<UnbuiltSetting>& unbuilt, const Parameter& row, const Value& value);

/// What a name puts before the parameter's value: "PGR". Empty if the parameter has no token.
std::string tokenOf(const Parameter& row);

/// The parameters, with these settings in place of their own.
Parameters overridden(Parameters parameters, const Settings& settings);

/// The settings of solution parameters over the defaults of a release.
Parameters toParameters(const Settings& settings, Release release = Release::Four);

/// The release that a `MinimumRequiredVersion` asks for. Without one, it is 4.
Release releaseOf(std::string_view version);

} // namespace kernelpin::config

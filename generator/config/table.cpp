#include "generator/config/table.hpp"

#include "generator/config/tensile.hpp"

#include <algorithm>
#include <array>
#include <charconv>

namespace kernelpin::config {
namespace {

std::vector<const Parameter*> sortedRows(const Table& table) {
    std::vector<const Parameter*> rows;
    for (const auto part : {table.established, table.later}) {
        for (const Parameter& row : part) {
            rows.push_back(&row);
        }
    }
    std::ranges::sort(rows, {}, &Parameter::name);
    return rows;
}

bool matches(const Default& expected, const std::string& text) {
    const int* number = std::get_if<int>(&expected);
    return number != nullptr ? text == std::to_string(*number) : expected == Default(text);
}

} // namespace

std::span<const Parameter* const> parametersOf(Section section) {
    static const std::array sections{sortedRows(solutionTable()), sortedRows(problemTypeTable()),
                                     sortedRows(globalTable()), sortedRows(libraryLogicTable())};
    return sections[static_cast<std::size_t>(section)];
}

const Parameter* findParameter(Section section, std::string_view name, Release release) {
    if (release == Release::Tensile) {
        const auto own = tensileParameters(section);
        if (const auto found = std::ranges::find(own, name, &Parameter::name); found != own.end()) {
            return &*found;
        }
    }
    const auto rows = parametersOf(section);
    const auto found = std::ranges::lower_bound(rows, name, {}, &Parameter::name);
    return found != rows.end() && (*found)->name == name ? *found : nullptr;
}

const Default& defaultOf(const Parameter& row, Release release) {
    const bool hasChanged = release == Release::Five && !std::holds_alternative<std::monostate>(row.laterDefault);
    return hasChanged ? row.laterDefault : row.byDefault;
}

bool isDefault(const Parameter& row, const Value& value, Release release) {
    return matches(defaultOf(row, release), toString(value));
}

Release releaseOf(std::string_view version) {
    int major = 0;
    std::from_chars(version.data(), version.data() + version.size(), major);
    return major >= 5 ? Release::Five : Release::Four;
}

void addUnlessDefault(std::vector<UnbuiltSetting>& unbuilt, const Parameter& row, const Value& value) {
    std::string text = toString(value);
    if (!matches(row.byDefault, text) && !matches(row.laterDefault, text)) {
        unbuilt.push_back({std::string(row.name), std::move(text)});
    }
}

std::string tokenOf(const Parameter& row) {
    std::string capitals;
    std::ranges::copy_if(row.name, std::back_inserter(capitals), [](char c) { return c >= 'A' && c <= 'Z'; });
    return row.role == Role::Code && !row.isHint() ? std::string(row.token.value_or(capitals)) : "";
}

} // namespace kernelpin::config

#include "generator/config/table.hpp"

#include <algorithm>
#include <array>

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

const Parameter* findParameter(Section section, std::string_view name) {
    const auto rows = parametersOf(section);
    const auto found = std::ranges::lower_bound(rows, name, {}, &Parameter::name);
    return found != rows.end() && (*found)->name == name ? *found : nullptr;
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

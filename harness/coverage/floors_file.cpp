#include "harness/coverage/floors.hpp"
#include "harness/support/error.hpp"
#include "harness/support/json.hpp"
#include "harness/support/read_json.hpp"

#include <cmath>
#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace kernelpin::coverage {
namespace {

using Json = nlohmann::ordered_json;

/// Format 1 has only the compiler and the files. Floors that need no more are written in it.
constexpr int newestFormat = 2;

std::string levelFields(const Level& level) {
    return fmt::format(R"("lines": {}, "branches": {})", percentText(level.lines), percentText(level.branches));
}

Level parseLevel(const Json& object) {
    return {hundredthsOf(object.at("lines")), hundredthsOf(object.at("branches"))};
}

Floor parseFloor(const Json& object) {
    Floor floor{parseLevel(object)};
    if (object.contains("lowered")) {
        const Json& lowered = object["lowered"];
        floor.lowered = {parseLevel(lowered.at("from")), parseLevel(lowered.at("to")), lowered.at("reason")};
    }
    return floor;
}

std::string floorText(const Floor& floor) {
    const std::string lowered = floor.lowered
                                    ? fmt::format(R"(, "lowered": {{"from": {{{}}}, "to": {{{}}}, "reason": {}}})",
                                                  levelFields(floor.lowered->from), levelFields(floor.lowered->to),
                                                  support::jsonText(floor.lowered->reason))
                                    : "";
    return fmt::format("{{{}{}}}", levelFields(floor.level), lowered);
}

/// An object with a line for each file.
template <typename Value, typename Print>
std::string linesText(const std::map<std::string, Value>& files, Print print) {
    std::vector<std::string> lines;
    lines.reserve(files.size());
    for (const auto& [file, value] : files) {
        lines.push_back(fmt::format("\n    {}: {}", support::jsonText(file), print(value)));
    }
    return fmt::format("{{{}\n  }}", fmt::join(lines, ","));
}

std::string fieldsOfFormat2(const Floors& floors) {
    std::string text;
    const auto add = [&](std::string_view key, const std::string& value) {
        text += fmt::format("  \"{}\": {},\n", key, value);
    };
    if (floors.needsBranches) {
        add("needs_branches", "true");
    }
    if (floors.tolerance != 0) {
        add("tolerance", percentText(floors.tolerance));
    }
    if (const auto& widened = floors.widened) {
        add("widened", fmt::format(R"({{"from": {}, "to": {}, "reason": {}}})", percentText(widened->from),
                                   percentText(widened->to), support::jsonText(widened->reason)));
    }
    if (floors.total) {
        add("total", floorText(*floors.total));
    }
    if (!floors.unmeasured.empty()) {
        add("unmeasured", linesText(floors.unmeasured, [](const std::string& why) { return support::jsonText(why); }));
    }
    return text;
}

} // namespace

int hundredthsOf(double percent) {
    if (std::isnan(percent) || percent < 0 || percent > 100) {
        throw support::InputError(fmt::format("{} is no percentage", percent));
    }
    return static_cast<int>(std::lround(percent * 100));
}

Floors parseFloors(std::string_view text, const std::string& name) {
    std::string where = name;
    try {
        const Json root = support::parseJson(text);
        if (root.at("format") != 1 && root["format"] != newestFormat) {
            throw std::domain_error(fmt::format("its format is {}, and this kernelpin reads formats 1 to {}",
                                                root["format"].dump(), newestFormat));
        }
        Floors floors{root.value("compiler", "")};
        const Json& files = root.at("files");
        const auto has = [&](const char* key) {
            where = fmt::format("{}: at {}", name, key);
            return root.contains(key);
        };
        floors.needsBranches = has("needs_branches") && root["needs_branches"].get<bool>();
        floors.tolerance = has("tolerance") ? hundredthsOf(root["tolerance"]) : 0;
        if (has("widened")) {
            const Json& widened = root["widened"];
            floors.widened = {hundredthsOf(widened.at("from")), hundredthsOf(widened.at("to")), widened.at("reason")};
        }
        if (has("total")) {
            floors.total = parseFloor(root["total"]);
        }
        if (has("unmeasured")) {
            root["unmeasured"].get_to(floors.unmeasured);
        }
        for (const auto& [file, floor] : files.items()) {
            where = fmt::format("{}: at {}", name, file);
            floors.files[file] = parseFloor(floor);
        }
        return floors;
    } catch (const std::exception& error) {
        throw support::InputError(fmt::format("{}: cannot read the floors: {}", where, error.what()));
    }
}

std::string floorsText(const Floors& floors) {
    const std::string newer = fieldsOfFormat2(floors);
    const std::string compiler =
        floors.compiler.empty() ? "" : fmt::format("  \"compiler\": {},\n", support::jsonText(floors.compiler));
    return fmt::format("{{\n  \"format\": {},\n{}{}  \"files\": {}\n}}\n",
                       newer.empty() && !compiler.empty() ? 1 : newestFormat, compiler, newer,
                       linesText(floors.files, floorText));
}

} // namespace kernelpin::coverage

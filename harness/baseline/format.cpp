#include "harness/baseline/format.hpp"

#include "harness/support/json.hpp"
#include "harness/support/json_number.hpp"
#include "harness/support/names.hpp"
#include "harness/support/read_json.hpp"
#include "harness/support/text.hpp"

#include <algorithm>
#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace kernelpin::baseline {
namespace {

using Json = nlohmann::ordered_json;
using support::InputError;
using support::jsonText;
using support::wholeNumberAt;

constexpr support::Names<Origin, 3> originNames{{"corpus", "generator", "kernels"}};
constexpr support::Names<Status, 4> statusNames{{"accepted", "rejected", "unsupported", "failed"}};

Json candidateCounts(const Baseline& baseline) {
    Json counts{{"total", baseline.entries.size()}};
    for (const Status status : {Status::Accepted, Status::Rejected, Status::Unsupported}) {
        counts[std::string(statusNames[status])] = std::ranges::count(baseline.entries, status, &Entry::status);
    }
    return counts;
}

void writeRecord(const record::Record& kernel, Json& object) {
    object["name"] = kernel.name;
    object["opcodes"] = kernel.opcodeDigest;
    object["code"] = kernel.codeDigest;
    writeFigures(kernel.figures, object);
    if (kernel.undecodedWords != 0) {
        object["undecoded"] = kernel.undecodedWords;
    }
    for (const record::Record& followUp : kernel.followUps) {
        writeRecord(followUp, object["follow_ups"].emplace_back());
    }
}

record::Record readRecord(const Json& object, const Json& opcodeSets) {
    record::Record kernel;
    object.at("name").get_to(kernel.name);
    object.at("opcodes").get_to(kernel.opcodeDigest);
    object.at("code").get_to(kernel.codeDigest);
    kernel.figures = readFigures(object);
    kernel.undecodedWords = support::wholeNumberOrZero<int>(object, "undecoded");
    const auto& opcodes = opcodeSets.at(kernel.opcodeDigest).get_ref<const std::string&>();
    for (const std::string_view opcode : support::split(opcodes, ' ')) {
        kernel.opcodes.emplace_back(opcode);
    }
    for (const Json& followUp : object.value("follow_ups", Json::array())) {
        kernel.followUps.push_back(readRecord(followUp, opcodeSets));
    }
    return kernel;
}

Json toJson(const Entry& entry) {
    Json line = Json::object();
    if (!entry.kernel || entry.key != entry.kernel->name) {
        line["key"] = entry.key;
    }
    line["status"] = statusNames[entry.status];
    if (!entry.diagnosticCodes.empty()) {
        line["diagnostics"] = entry.diagnosticCodes;
    }
    if (entry.kernel) {
        writeRecord(*entry.kernel, line);
    }
    if (!entry.launch.empty()) {
        line["launch"] = entry.launch;
    }
    return line;
}

Entry readEntry(const Json& line, const Json& opcodeSets) {
    Entry entry{.status = statusNames.parse(line.at("status").get<std::string>()),
                .diagnosticCodes = line.value("diagnostics", std::vector<std::string>()),
                .launch = line.value("launch", "")};
    if (entry.status == Status::Accepted) {
        entry.kernel = readRecord(line, opcodeSets);
    }
    entry.key = entry.kernel ? line.value("key", entry.kernel->name) : line.at("key").get<std::string>();
    return entry;
}

/// A list or map with each item on a line of its own.
std::string block(char open, const std::vector<std::string>& lines, char close) {
    return lines.empty() ? std::string{open, close}
                         : fmt::format("{}\n    {}\n  {}", open, fmt::join(lines, ",\n    "), close);
}

/// Adds a member with a line for each pair, if there are any.
template <typename Map>
void addPairs(std::vector<std::string>& members, std::string_view name, const Map& pairs, const char* keyName,
              const char* valueName) {
    std::vector<std::string> lines;
    lines.reserve(pairs.size());
    for (const auto& [key, value] : pairs) {
        lines.push_back(jsonText({{keyName, key}, {valueName, value}}));
    }
    if (!lines.empty()) {
        members.push_back(fmt::format("\"{}\": {}", name, block('[', lines, ']')));
    }
}

template <typename Number>
std::optional<Number> optionalNumber(const Json& object, const char* key) {
    return object.contains(key) ? std::optional(wholeNumberAt<Number>(object, key)) : std::nullopt;
}

Baseline readBaseline(const Json& root) {
    if (const int format = wholeNumberAt<int>(root, "format"); format > formatVersion) {
        throw NewerFormat(fmt::format("it has format {}, and this kernelpin reads up to {}; use a newer kernelpin",
                                      format, formatVersion));
    }
    Baseline baseline{.id = root.at("case"),
                      .origin = originNames.parse(root.at("origin").get<std::string>()),
                      .target = root.at("target"),
                      .problem = optionalNumber<int>(root, "problem"),
                      .group = optionalNumber<int>(root, "group"),
                      .input = root.value("input", ""),
                      .sample = optionalNumber<std::uint64_t>(root, "sample"),
                      .allowsEmpty = root.value("allow_empty", false),
                      .reason = root.at("reason")};
    for (const Json& line : root.at("diagnostics")) {
        int& count = baseline.diagnostics[{line.at("code"), line.at("message")}];
        count += support::wholeNumber(line.at("count"), "count", 0, std::numeric_limits<int>::max() - count);
    }
    for (const Json& line : root.at("kernels")) {
        baseline.entries.push_back(readEntry(line, root.at("opcode_sets")));
    }
    for (const Json& line : root.value("indices", Json::array())) {
        baseline.indices[wholeNumberAt<int>(line, "solution")] = wholeNumberAt<int>(line, "index");
    }
    for (const Json& line : root.value("selections", Json::array())) {
        baseline.selections[line.at("size")] = line.at("selects");
    }
    baseline.sortEntries();
    return baseline;
}

} // namespace

void writeFigures(const record::Figures& figures, Json& object) {
    for (const record::FigureField& field : record::figureFields) {
        object[std::string(field.key)] = figures.*field.member;
    }
}

record::Figures readFigures(const Json& object) {
    record::Figures figures;
    for (const record::FigureField& field : record::figureFields) {
        figures.*field.member =
            support::wholeNumber(object.at(std::string(field.key)), field.key, std::numeric_limits<int>::min());
    }
    return figures;
}

std::string toText(const Baseline& baseline) {
    std::vector<std::string> members;
    const auto add = [&](std::string_view key, const Json& value, bool isPresent = true) {
        if (isPresent) {
            members.push_back(fmt::format("\"{}\": {}", key, jsonText(value)));
        }
    };
    add("format", formatVersion);
    add("case", baseline.id);
    add("origin", originNames[baseline.origin]);
    add("target", baseline.target);
    add("problem", baseline.problem.value_or(0), baseline.problem.has_value());
    add("group", baseline.group.value_or(0), baseline.group.has_value());
    add("input", baseline.input, !baseline.input.empty());
    add("sample", baseline.sample.value_or(0), baseline.sample.has_value());
    add("allow_empty", true, baseline.allowsEmpty);
    add("reason", baseline.reason);
    add("candidates", candidateCounts(baseline));

    std::vector<std::string> diagnostics;
    diagnostics.reserve(baseline.diagnostics.size());
    for (const auto& [diagnostic, count] : baseline.diagnostics) {
        diagnostics.push_back(jsonText({{"count", count}, {"code", diagnostic.code}, {"message", diagnostic.message}}));
    }
    std::vector<std::string> kernels;
    std::map<std::string_view, const record::Record*> opcodeSets;
    for (const Entry& entry : baseline.entries) {
        kernels.push_back(jsonText(toJson(entry)));
        if (entry.kernel) {
            opcodeSets.emplace(entry.kernel->opcodeDigest, &*entry.kernel);
            for (const record::Record& followUp : entry.kernel->followUps) {
                opcodeSets.emplace(followUp.opcodeDigest, &followUp);
            }
        }
    }
    std::vector<std::string> sets;
    sets.reserve(opcodeSets.size());
    for (const auto& [digest, kernel] : opcodeSets) {
        sets.push_back(fmt::format("\"{}\": {}", digest, jsonText(fmt::to_string(fmt::join(kernel->opcodes, " ")))));
    }
    members.push_back("\"diagnostics\": " + block('[', diagnostics, ']'));
    members.push_back("\"kernels\": " + block('[', kernels, ']'));
    addPairs(members, "indices", baseline.indices, "solution", "index");
    addPairs(members, "selections", baseline.selections, "size", "selects");
    members.push_back("\"opcode_sets\": " + block('{', sets, '}'));
    return fmt::format("{{\n  {}\n}}\n", fmt::join(members, ",\n  "));
}

Baseline fromText(std::string_view text) {
    for (const std::string_view marker : {"<<<<<<<", "=======", ">>>>>>>"}) {
        const std::size_t place = text.starts_with(marker) ? 0 : text.find(fmt::format("\n{}", marker));
        if (place != std::string_view::npos) {
            throw InputError(fmt::format("line {} has a merge conflict marker",
                                         std::ranges::count(text.substr(0, place + 1), '\n') + 1));
        }
    }
    try {
        return readBaseline(support::parseJson(text));
    } catch (const Json::exception& error) {
        throw InputError(fmt::format("it is not a baseline: {}", error.what()));
    }
}

} // namespace kernelpin::baseline

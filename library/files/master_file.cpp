#include "library/files/master_file.hpp"

#include "generator/config/document.hpp"
#include "harness/support/error.hpp"
#include "harness/support/files.hpp"
#include "harness/support/json_number.hpp"
#include "library/files/master_encoding.hpp"
#include "library/files/master_records.hpp"

#include <algorithm>
#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace kernelpin::library {
namespace fs = std::filesystem;
namespace {

using Json = nlohmann::json;

/// In the format before, kernels split K by a protocol of their own.
constexpr int firstFormatForHosts = 2;

/// What stands for a performance metric that the runtime has no predicate for, and would refuse to load.
constexpr std::string_view neverAsked = "FalsePred";

constexpr support::Names<Matching, matchingNames.size()> matchings{matchingNames};

Json typed(std::string_view type) {
    Json node;
    node["type"] = type;
    return node;
}

Json rowsOf(std::string_view type) {
    Json node = typed(type);
    node["rows"] = Json::array();
    return node;
}

Json& addRow(Json& node, Json predicate, Json library) {
    Json& row = node["rows"].emplace_back();
    row["predicate"] = std::move(predicate);
    return row["library"] = std::move(library);
}

Json writeRow(const SizeTable& table, const Row& row) {
    if (table.matching == Matching::Prediction) {
        return row.solution;
    }
    const auto [m, n, batch, k] = row.size;
    Json entry;
    entry["index"] = row.solution;
    if (table.matching == Matching::Range) {
        entry["key"] = row.bounds();
    } else if (table.hasSizes()) {
        entry["key"] = table.seesBatch() ? std::vector{m, n, batch, k} : std::vector{m, n, k};
    }
    if (table.hasSizes() && table.matching != Matching::GridBased) {
        entry["speed"] = row.speed;
    }
    return entry;
}

Json writeTable(const SizeTable& table, LongLists& lists) {
    Json node = typed(table.hasSizes()                    ? "Matching"
                      : table.matching == Matching::Model ? "FreeSize"
                                                          : nameOf(table.matching));
    node["table"] =
        lists.add({table.rows.size(), [&table](std::size_t index) { return writeRow(table, table.rows[index]); }});
    for (const std::string_view property : {"FreeSizeA", "FreeSizeB", "BatchSize", "BoundSize"}) {
        if (table.hasSizes() && (table.seesBatch() || property != "BatchSize")) {
            for (int bound = 0; bound < (table.matching == Matching::Range ? 2 : 1); ++bound) {
                node["properties"].emplace_back(typed(property))["index"] = 0;
            }
            node["distance"] = nameOf(table.matching);
        }
    }
    return node;
}

Json writeTables(const Branch& branch, LongLists& lists) {
    Json node = rowsOf("Problem");
    for (const SizeTable& table : branch.tables) {
        // The solutions of a model that we lack are listed like those of FreeSize, and only this tells the two apart.
        const bool hasPredicate = table.matching < Matching::GridBased || table.matching == Matching::FreeSize;
        const std::string predicate = hasPredicate ? fmt::format("{}Matching", nameOf(table.matching)) : "TruePred";
        addRow(node, typed(predicate), writeTable(table, lists));
    }
    return node;
}

Json writeTree(std::span<const Branch> branches, const Runtime& runtime, bool isLazy, LongLists& lists) {
    Json root = rowsOf("Hardware");
    const Hardware* hardware = nullptr;
    for (const Branch& branch : branches) {
        if (hardware == nullptr || *hardware != branch.hardware) {
            hardware = &branch.hardware;
            addRow(root, writeHardware(branch.hardware), typed("ProblemMap"))["property"] =
                typed("OperationIdentifier");
        }
        Json& metrics = root["rows"].back()["library"]["map"][branch.operation];
        if (metrics.is_null()) {
            metrics = rowsOf("Problem");
        }
        const Json metric =
            typed(branch.metric == usualMetric                              ? "TruePred"
                  : std::ranges::count(runtime.metrics, branch.metric) != 0 ? std::string_view(branch.metric)
                                                                            : neverAsked);
        if (metrics["rows"].empty() || metrics["rows"].back()["predicate"] != metric) {
            addRow(metrics, metric, rowsOf("Problem"));
        }
        Json& leaf =
            addRow(metrics["rows"].back()["library"], writePredicates(branch.predicates, runtime, branch.hardware),
                   isLazy ? typed("Placeholder") : writeTables(branch, lists));
        if (isLazy) {
            leaf["value"] = branch.name;
        }
    }
    return root;
}

SizeTable readTable(const Json& node) {
    SizeTable table{matchings.parse(node.at(node.at("type") == "Matching" ? "distance" : "type").get<std::string>())};
    for (const Json& entry : node.at("table")) {
        if (table.matching == Matching::Prediction) {
            table.rows.push_back({.solution = support::wholeNumber<int>(entry, "an index")});
            continue;
        }
        Row& row = table.rows.emplace_back(
            Row{.solution = support::wholeNumberAt<int>(entry, "index"), .speed = entry.value("speed", 0.0)});
        const auto extent = [&](std::size_t index) {
            return support::wholeNumber<std::int32_t>(entry.at("key").at(index), "a size");
        };
        if (table.matching == Matching::Range) {
            Bounds bounds{};
            for (std::size_t index = 0; index < bounds.size(); ++index) {
                bounds[index] = entry.at("key").at(index) == unbounded ? unbounded : extent(index);
            }
            row.setBounds(bounds);
        } else if (table.hasSizes()) {
            row.size = table.seesBatch() ? Size{extent(0), extent(1), extent(2), extent(3)}
                                         : Size{extent(0), extent(1), 1, extent(2)};
        }
    }
    table.normalise();
    return table;
}

void readLeaf(const Json& node, Branch& branch) {
    if (node.at("type") == "Placeholder") {
        node.at("value").get_to(branch.name);
        return;
    }
    for (const Json& row : node.at("rows")) {
        SizeTable& table = branch.tables.emplace_back(readTable(row.at("library")));
        if (table.matching == Matching::FreeSize && row.at("predicate").at("type") == "TruePred") {
            table.matching = Matching::Model;
        }
    }
}

std::vector<Branch> readTree(const Json& root) {
    std::vector<Branch> branches;
    if (root.at("type") != "Hardware") {
        readLeaf(root, branches.emplace_back());
        return branches;
    }
    for (const Json& device : root.at("rows")) {
        const Hardware hardware = readHardware(device.at("predicate"));
        for (const auto& operation : device.at("library").at("map").items()) {
            for (const Json& metric : operation.value().at("rows")) {
                const auto name = metric.at("predicate").at("type").get<std::string>();
                for (const Json& type : metric.at("library").at("rows")) {
                    branches.push_back({"", hardware, operation.key(), readPredicates(type.at("predicate"))});
                    branches.back().metric = name == "TruePred"   ? usualMetric
                                             : name == neverAsked ? "of its logic file"
                                                                  : std::string_view(name);
                    readLeaf(type.at("library"), branches.back());
                }
            }
        }
    }
    return branches;
}

} // namespace

void writeMaster(const fs::path& folder, const Master& master, const Library& library, const Layout& layout,
                 const std::string& version) {
    LongLists lists;
    const auto write = [&](const std::string& stem, Json tree, std::span<const Branch> owners) {
        Json file;
        file["library"] = std::move(tree);
        std::vector<int> indices;
        for (const Branch& branch : owners) {
            indices.insert(indices.end(), branch.solutions.begin(), branch.solutions.end());
        }
        file["solutions"] = lists.add({indices.size(), [&library, indices](std::size_t place) {
                                           return writeSolution(library.solutions.at(indices[place]));
                                       }});
        if (!version.empty()) {
            file["version"] = version;
        }
        support::writeFile(folder / (stem + std::string(formatExtensions[layout.format])),
                           encodeMaster(std::move(file), lists, layout.format));
    };
    write(master.stem, writeTree(master.branches, runtimeOf(library.runtime), layout.isLazy, lists),
          layout.isLazy ? std::span<const Branch>() : master.branches);
    if (layout.isLazy) {
        for (const Branch& branch : master.branches) {
            write(branch.name, writeTables(branch, lists), {&branch, 1});
        }
    }
}

void writeIndexMap(const fs::path& path, std::span<const Branch> branches) {
    Json names;
    for (const Branch& branch : branches) {
        names[std::to_string(branch.solutions.front())] = branch.name;
    }
    std::string bytes;
    Json::to_msgpack(names, bytes);
    support::writeFile(path, bytes);
}

MasterContent readMaster(const fs::path& path) {
    const std::string bytes = support::readFile(path);
    try {
        const auto [file, format] = decodeMaster(bytes, formatExtensions.parse(path.extension().string()));
        MasterContent content{.branches = readTree(file.at("library")), .followsHost = format >= firstFormatForHosts};
        for (const Json& record : file.at("solutions")) {
            content.solutions.push_back(readSolution(record));
        }
        return content;
    } catch (const config::ConfigError& error) {
        throw support::InputError(
            fmt::format("{}:{}: cannot read the library: {}", path.string(), error.position.line, error.what()));
    } catch (const std::exception& error) {
        throw support::InputError(fmt::format("{}: cannot read the library: {}", path.string(), error.what()));
    }
}

} // namespace kernelpin::library

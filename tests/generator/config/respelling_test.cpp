// Writes each config of the corpus again as another person or program might, and expects the same kernels.
#include "generator/config/data_type.hpp"
#include "generator/config/read_value.hpp"
#include "generator/generate.hpp"
#include "library/logic/logic_document.hpp"
#include "tests/generator/config/config_text.hpp"

#include <filesystem>
#include <fmt/format.h>
#include <fstream>
#include <gtest/gtest.h>
#include <map>
#include <random>
#include <set>
#include <sstream>

namespace kernelpin::config {
namespace {

class Respeller {
public:
    explicit Respeller(unsigned seed) : random_(seed) {}

    std::string file(const Node& root) {
        std::string text = oneIn(2) ? "\xEF\xBB\xBF" : "";
        const std::string_view lineEnd = oneIn(2) ? "\r\n" : "\n";
        for (const char letter : "# Saved again\n---" + value(root, "", 0, false) + '\n') {
            text += letter == '\n' ? lineEnd : std::string_view(&letter, 1);
        }
        return text;
    }

private:
    using Entries = std::span<const Node::Entry>;

    bool oneIn(unsigned count) { return random_() % count == 0; }

    std::string quotedAtTimes(const std::string& text) {
        if (text.empty() || !std::ranges::all_of(text, [](unsigned char letter) { return std::isalnum(letter); }) ||
            oneIn(3)) {
            const bool needsEscapes = text.find_first_of("\"\\") != std::string::npos;
            return needsEscapes || oneIn(2) ? singleQuoted(text) : '"' + text + '"';
        }
        return text;
    }

    static std::string singleQuoted(std::string_view text) {
        std::string result = "'";
        for (const char letter : text) {
            result.append(letter == '\'' ? 2 : 1, letter);
        }
        return result + "'";
    }

    std::string scalar(const Node& node, std::string_view key) {
        std::string text = node.text;
        if (parseBoolean(node) || (key.find("DataType") != std::string_view::npos && findDataType(text) != nullptr)) {
            const bool isUpper = oneIn(2);
            for (char& letter : text) {
                letter = static_cast<char>(isUpper ? std::toupper(letter) : std::tolower(letter));
            }
        }
        return quotedAtTimes(text);
    }

    /// Equal for values that an alias may stand for.
    static std::string contentOf(const Node& node) {
        std::string content = fmt::format("({} {}", static_cast<int>(node.kind), node.text);
        for (const Node::Pointer& item : node.items) {
            content += contentOf(*item);
        }
        for (const auto& [key, held] : node.entries) {
            content += key->text + contentOf(*held);
        }
        return content + ')';
    }

    /// What follows a colon or a dash.
    std::string value(const Node& node, std::string_view key, std::size_t indent, bool isFlow) {
        if (node.is(Node::Kind::Null)) {
            return oneIn(2) ? " ~" : " null";
        }
        if (node.is(Node::Kind::Scalar)) {
            return ' ' + scalar(node, key);
        }
        const auto [anchor, isNew] = anchors_.emplace(contentOf(node), anchors_.size());
        if (!isNew && oneIn(2)) {
            return fmt::format(" *a{}", anchor->second);
        }
        isFlow = isFlow || oneIn(4) || (node.items.empty() && node.entries.empty());
        const std::string head = isNew ? fmt::format(" &a{}", anchor->second) : "";
        return head + (node.is(Node::Kind::Map) ? map(node.entries, indent, isFlow) : list(node, key, indent, isFlow));
    }

    std::string list(const Node& node, std::string_view key, std::size_t indent, bool isFlow) {
        std::vector<std::string> items;
        const std::size_t inner = indent + 1 + random_() % 4;
        items.reserve(node.items.size());
        for (const Node::Pointer& item : node.items) {
            items.push_back((isFlow ? "" : "-") + value(*item, key, inner, isFlow));
        }
        return isFlow ? fmt::format(" [{}]", fmt::join(items, ",")) : block(items, indent);
    }

    /// The first keys may come through a merge.
    std::string map(Entries entries, std::size_t indent, bool isFlow) {
        std::vector<std::string> items;
        const std::size_t inner = indent + 1 + random_() % 4;
        const std::size_t merged = oneIn(4) ? (entries.size() + 1) / 2 : 0;
        if (merged != 0) {
            items.push_back("<<:" + map(entries.first(merged), inner, isFlow));
        }
        for (const auto& [key, held] : entries.subspan(merged)) {
            const std::string name = quotedAtTimes(key->text);
            items.push_back(name + ':' + value(*held, key->text, inner, isFlow));
        }
        return isFlow ? fmt::format(" {{{}}}", fmt::join(items, ", ")) : block(items, indent);
    }

    std::string block(const std::vector<std::string>& items, std::size_t indent) {
        std::string text;
        for (const std::string& item : items) {
            text += (oneIn(8) ? " # a: note\n \n" : "\n") + std::string(indent, ' ') + item;
        }
        return text;
    }

    std::mt19937 random_;
    std::map<std::string, std::size_t> anchors_;
};

std::string firstKernelOf(const Config& config) {
    const target::Target& target = *target::findTarget(config.isForWave64Only ? "gfx942" : "gfx1201");
    const Problem& problem = config.problems.front();
    const Outcome outcome =
        generate(problemType(config, problem, target), problem.groups.front().fork.at(0).parameters, target);
    return outcome.kernel ? assemblyFile(*outcome.kernel, {&outcome.launch, 1}) : "";
}

TEST(Respelling, ConfigsSavedInOtherWaysGiveTheSameKernels) {
    std::set<std::filesystem::path> paths;
    for (const auto& entry : std::filesystem::recursive_directory_iterator("corpus")) {
        if (entry.path().extension() == ".yaml") {
            paths.insert(entry.path());
        }
    }
    unsigned seed = 0;
    int kernels = 0;
    for (const std::filesystem::path& path : paths) {
        const std::string text = (std::ostringstream() << std::ifstream(path).rdbuf()).str();
        if (library::isLogic(text)) {
            continue;
        }
        const Config original = read(text);
        const std::string respelt = Respeller(++seed).file(*parseDocument(text));
        SCOPED_TRACE(fmt::format("{}, seed {}:\n{}", path.string(), seed, respelt));
        // Generation is a pure function of the config, so one kernel of each file is enough beside this.
        ASSERT_TRUE(read(respelt) == original);
        const std::string kernel = firstKernelOf(original);
        ASSERT_EQ(firstKernelOf(read(respelt)), kernel);
        kernels += kernel.empty() ? 0 : 1;
    }
    EXPECT_GT(kernels, 20);
}

} // namespace
} // namespace kernelpin::config

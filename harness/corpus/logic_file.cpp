#include "harness/corpus/logic_file.hpp"

#include "harness/lint/finding.hpp"
#include "harness/support/error.hpp"
#include "harness/support/size_limit.hpp"
#include "library/logic/logic_document.hpp"

#include <fmt/core.h>
#include <fstream>

namespace kernelpin::corpus {
namespace fs = std::filesystem;

bool isLogicFile(const fs::path& path) {
    std::error_code isMissing;
    if (!fs::is_regular_file(path, isMissing)) {
        return false;
    }
    std::string head(library::logicHeadBytes, '\0');
    std::ifstream stream(path, std::ios::binary);
    head.resize(stream.read(head.data(), std::ssize(head)).gcount());
    return library::isLogic(head);
}

std::string readLogicText(const fs::path& path) {
    return support::readFile(path, {"a logic file", library::maxLogicBytes});
}

std::shared_ptr<const library::Logic> loadLogic(const fs::path& path, const ArchitectureFilter& isWanted) {
    const std::string text = readLogicText(path);
    try {
        if (isWanted && !isWanted(library::architectureOf(text))) {
            return nullptr;
        }
        return std::make_shared<const library::Logic>(library::readLogic(text));
    } catch (const config::ConfigError& error) {
        throw support::InputError(lint::located(path.string(), error.position, error.what()));
    }
}

config::Config configOf(const library::Logic& logic) {
    config::SizeGroup group;
    group.fork.release = logic.release;
    config::Fork::Axis& solutions = group.fork.axes.emplace_back();
    for (const library::LogicSolution& solution : logic.solutions) {
        solutions.push_back(solution.settings);
    }
    config::Config config;
    config.problems.push_back({logic.problem, {std::move(group)}});
    return config;
}

} // namespace kernelpin::corpus

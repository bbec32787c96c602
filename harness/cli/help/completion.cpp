#include "harness/cli/help/completion.hpp"

#include <algorithm>

namespace kernelpin::cli {
namespace {

std::vector<std::string> candidatesAfter(const CommandDescription& command, const std::string& previous,
                                         bool wantsFlag) {
    std::vector<std::string> candidates;
    for (const OptionDescription& option : command.options) {
        if (!option.valueName.empty() && std::ranges::count(option.flags, previous) != 0) {
            return option.choices;
        }
        if (wantsFlag) {
            candidates.insert(candidates.end(), option.flags.begin(), option.flags.end());
        }
    }
    for (const CommandDescription& each : command.commands) {
        candidates.push_back(each.name);
    }
    return candidates;
}

} // namespace

std::vector<std::string> completions(const CommandDescription& program, std::span<const std::string> words) {
    const std::string begun = words.empty() ? "" : words.back();
    const CommandDescription* command = &program;
    std::string previous;
    for (const std::string& word : words.first(words.empty() ? 0 : words.size() - 1)) {
        const auto found = std::ranges::find(command->commands, word, &CommandDescription::name);
        command = found == command->commands.end() ? command : &*found;
        previous = word;
    }
    std::vector<std::string> candidates = candidatesAfter(*command, previous, begun.starts_with('-'));
    std::erase_if(candidates, [&](const std::string& each) { return !each.starts_with(begun); });
    return candidates;
}

} // namespace kernelpin::cli

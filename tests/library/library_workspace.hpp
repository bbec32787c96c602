#pragma once

#include "harness/cli/library_command.hpp"
#include "tests/harness/gate/workspace.hpp"
#include "tests/library/logic/logic_text.hpp"

namespace kernelpin::tests {

/// Found before any test leaves the top of the project.
inline const std::filesystem::path corpusLogic = std::filesystem::absolute("corpus/library");

/// Builds `logic` into `out`.
class LibraryWorkspace : public Workspace {
protected:
    static void write(const std::string& name, const LogicText& logic) {
        support::writeFile("logic/" + name, logic.text());
    }

    /// Two targets, and on gfx942 two problem types with three kernels among five solutions.
    static void writeSeveral() {
        write("exact.yaml", {.solutionKeys = {"", ", WorkGroupMapping: 1"},
                             .rows = "[[64, 64, 1, 64], [0, 1.0]], [[32, 32, 1, 32], [1, 1.5]]"});
        write("deep/grid.yml", {.solutionKeys = {", DepthU: 32", ""}, .matching = "GridBased"});
        write("bias.yaml", {.problemKeys = ", UseBias: 1", .matching = "Euclidean"});
        write("other.yaml", {.architecture = "gfx90a"});
    }

    Result create(std::vector<std::string> flags = {}, const std::string& output = "out") {
        flags.insert(flags.begin(), {"library", "create", "logic", output});
        return run(flags);
    }

    /// With the generator as `tamper` has left it.
    Result createTampered(bool keepsGoing = false) {
        cli::LibraryCreateOptions creating{
            .create = {.logic = "logic", .output = "out", .keepsGoing = keepsGoing, .generate = options.generate}};
        return capture([&](const cli::Console& console) { return cli::runLibraryCreate(creating, console); });
    }

    Result verify(const std::string& output = "out") { return run({"library", "verify", output}); }

    Result select(std::vector<std::string> arguments) {
        arguments.insert(arguments.begin(), {"library", "select", "out"});
        return run(arguments);
    }

    static std::vector<std::string> namesIn(const std::filesystem::path& folder) {
        std::vector<std::string> names;
        for (const auto& [name, content] : filesIn(folder)) {
            names.push_back(name);
        }
        return names;
    }
};

} // namespace kernelpin::tests

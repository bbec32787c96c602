#pragma once

#include "harness/cli/accept_command.hpp"
#include "harness/cli/check_command.hpp"
#include "harness/support/files.hpp"

#include <filesystem>
#include <fmt/core.h>
#include <gmock/gmock.h>
#include <map>
#include <sstream>
#include <string>

namespace kernelpin::tests {

struct Result {
    int status;
    std::string output;
};

inline std::string replaceAll(std::string text, std::string_view from, std::string_view to) {
    for (std::size_t at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size())) {
        text.replace(at, from.size(), to);
    }
    return text;
}

/// An i8 config for gfx942 alone, which converts its sums to f32. The lines go under `TestParameters` and the fork.
inline std::string configText(std::string_view testLines = "", std::string_view forkLine = "DepthU: [64, 128]",
                              std::string_view marks = "skip-gfx90a, skip-gfx950") {
    return fmt::format(R"(TestParameters:
  marks: [{}]
  {}
BenchmarkProblems:
  - - {{OperationType: GEMM, DataType: I8, DestDataType: H, ComputeDataType: S, HighPrecisionAccumulate: True,
       TransposeA: True, TransposeB: False, UseBeta: True, Batched: True}}
    - ForkParameters:
        - MatrixInstruction: [[16, 16, 32, 1, 1, 1, 1, 1, 1]]
        - {}
)",
                       marks, testLines, forkLine);
}

/// A scratch folder in which the commands run as they would for a user, with a generator that tests can tamper with.
class Workspace : public testing::Test {
protected:
    Workspace() {
        std::filesystem::current_path(scratch_.path());
        options.skipsVerification = true;
        options.skipsCache = true;
    }
    ~Workspace() override { std::filesystem::current_path(home_); }

    template <typename Command>
    Result capture(Command command) {
        std::ostringstream out;
        const auto status = static_cast<int>(command(cli::Console{out, out, false, keyboard}));
        return {status, out.str()};
    }

    Result run(const std::vector<std::string>& arguments) {
        return capture([&](const cli::Console& console) { return cli::run(arguments, console); });
    }

    Result check(const cli::ReportOptions& reports = {}) {
        return capture([&](const cli::Console& console) { return cli::runCheck({options, reports}, console); });
    }

    Result accept(cli::AcceptOptions accepting = {.reason = "a test"}) {
        static_cast<cli::RunOptions&>(accepting) = options;
        return capture([&](const cli::Console& console) { return cli::runAccept(accepting, console); });
    }

    /// From now on the generator's kernels pass through `edit`.
    void tamper(const std::function<void(Kernel&)>& edit) {
        options.generate = [edit](const auto& problem, const auto& parameters, const auto& target) {
            Outcome outcome = generate(problem, parameters, target);
            if (outcome.kernel) {
                edit(*outcome.kernel);
            }
            return outcome;
        };
    }

    void tamperWithCode(const std::string& from, const std::string& to) {
        tamper([from, to](Kernel& kernel) { kernel.code = replaceAll(kernel.code, from, to); });
    }

    static std::map<std::string, std::string> filesIn(const std::filesystem::path& folder) {
        std::map<std::string, std::string> files;
        std::error_code isMissing;
        for (const auto& entry : std::filesystem::recursive_directory_iterator(folder, isMissing)) {
            if (entry.is_regular_file()) {
                files[entry.path().lexically_relative(folder)] = support::readFile(entry.path());
            }
        }
        return files;
    }

    cli::RunOptions options;
    std::istream* keyboard = nullptr;

private:
    std::filesystem::path home_ = std::filesystem::current_path();
    support::TemporaryFolder scratch_;
};

/// Passes if the command ended with this status and printed all of these.
inline testing::AssertionResult ends(const Result& result, int status,
                                     std::initializer_list<std::string_view> texts = {}) {
    for (const std::string_view text : texts) {
        if (result.output.find(text) == std::string::npos) {
            return testing::AssertionFailure() << "no \"" << text << "\" in:\n" << result.output;
        }
    }
    return result.status == status ? testing::AssertionSuccess()
                                   : testing::AssertionFailure() << "status " << result.status << ":\n"
                                                                 << result.output;
}

} // namespace kernelpin::tests

// The whole command line is declared here, because CLI11 is slow to compile. Each command is an options struct and a
// function in a file of its own.
#include "harness/cli/program.hpp"

#include "harness/cli/lint_command.hpp"
#include "harness/lint/reference.hpp"

#include <CLI/CLI.hpp>

namespace kernelpin::cli {
namespace {

/// A command's part of the command line, and the options that parsing fills in.
template <typename Options>
struct Command {
    CLI::App& app;
    Options& options;

    /// Adds those of `-j`, `-q` and `--json` that the options have a field for.
    void addCommonOptions() {
        if constexpr (requires { options.jobs; }) {
            constexpr unsigned maxJobs = 1024;
            app.add_option("-j,--jobs", options.jobs, "Threads to use; by default, one for each core")
                ->check(CLI::Range(0U, maxJobs));
        }
        if constexpr (requires { options.quiet; }) {
            app.add_flag("-q,--quiet", options.quiet, "Print only what is wrong");
        }
        if constexpr (requires { options.json; }) {
            app.add_option("--json", options.json, "Also write the results to this file")->type_name("FILE");
        }
    }
};

struct Program {
    const Console& console;
    CLI::App app{"A pre-merge gate for AMD GPU code generation that needs no GPU.", "kernelpin"};
    ExitStatus status = ExitStatus::Success;

    template <typename Options>
    Command<Options> add(CLI::App& parent, const char* name, const char* description,
                         ExitStatus (*function)(const Options&, const Console&)) {
        const auto options = std::make_shared<Options>();
        Command<Options> command{*parent.add_subcommand(name, description), *options};
        command.app.callback([this, function, options] { status = function(*options, console); });
        command.addCommonOptions();
        return command;
    }
};

void declareLint(Program& program) {
    auto [app, options] = program.add(program.app, "lint", "Check configs strictly", runLint);
    app.add_option("PATH", options.paths, "Configs, folders of them, and selections")->required();
    app.add_flag("--fix", options.fix, "Mend what is unambiguous, keeping comments and layout");
}

void declareParameters(Program& program) {
    program.app.add_subcommand("parameters", "Print the reference of every config key")->callback([&program] {
        program.console.out << lint::parameterReference();
    });
}

} // namespace

ExitStatus run(const std::vector<std::string>& arguments, const Console& console) {
    Program program{console};
    CLI::App& app = program.app;
    app.set_version_flag("--version", "kernelpin " KERNELPIN_VERSION);
    app.require_subcommand(1);
    declareLint(program);
    declareParameters(program);

    try {
        app.parse(std::vector<std::string>(arguments.rbegin(), arguments.rend()));
    } catch (const CLI::ParseError& error) {
        return app.exit(error, console.out, console.err) == 0 ? ExitStatus::Success : ExitStatus::BadInput;
    } catch (const std::runtime_error& error) {
        console.err << "kernelpin: " << error.what() << '\n';
        return ExitStatus::BadInput;
    }
    return program.status;
}

} // namespace kernelpin::cli

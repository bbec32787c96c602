// The whole command line is declared here, because CLI11 is slow to compile. Each command is an options struct and a
// function in a file of its own.
#include "harness/cli/program.hpp"

#include <CLI/CLI.hpp>

namespace kernelpin::cli {

ExitStatus run(const std::vector<std::string>& arguments, const Console& console) {
    CLI::App app("A pre-merge gate for AMD GPU code generation that needs no GPU.", "kernelpin");
    app.set_version_flag("--version", "kernelpin " KERNELPIN_VERSION);
    app.require_subcommand(1);
    ExitStatus status = ExitStatus::Success;

    try {
        app.parse(std::vector<std::string>(arguments.rbegin(), arguments.rend()));
    } catch (const CLI::ParseError& error) {
        return app.exit(error, console.out, console.err) == 0 ? ExitStatus::Success : ExitStatus::BadInput;
    } catch (const std::runtime_error& error) {
        console.err << "kernelpin: " << error.what() << '\n';
        return ExitStatus::BadInput;
    }
    return status;
}

} // namespace kernelpin::cli

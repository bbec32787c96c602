# shellcheck shell=bash

# include_flags_of FILE: those of the command on standard input that compiles it, one on each line.
include_flags_of() {
    grep -e " -c .*/$1\$" | grep -oE -e ' -(I|isystem )[^ ]+' | tr -d ' '
}

# check_public_headers SOURCE FOLDER FLAG...: FOLDER is all that a project gets of the headers of the checkout in SOURCE,
# and the flags are those that its own files are compiled with. It leaves files in the current folder.
check_public_headers() {
    local source=$1 folder=$2 header
    shift 2
    [[ $(ls "$folder") == kernelpin ]] || fail "More than kernelpin/ is on the include path"

    cat >names.cpp <<'END'
#include <kernelpin/generator.hpp>
#include <kernelpin/gtest.hpp>
#include <kernelpin/harness.hpp>

using namespace kernelpin;
using kernelpin::generate, kernelpin::assemblyFile, kernelpin::registerCorpusTests, cli::run, gate::check;
using config::defaultParameters, config::parseDocument, config::readConfig, target::allTargets, target::findTarget;
using report::fromJson, report::toHtml, report::toJson, report::toJunit, report::toMarkdown, report::toTerminal;
std::tuple<Outcome, Kernel, Status, config::ProblemType, config::Parameters, config::Config, cli::ExitStatus,
           gate::Options, gate::Run, report::Report>
    complete;
static_assert(sizeof(cli::Console) > 0);
END
    # The project has a header of its own under each name of ours, early on its include path.
    (cd "$source" && find generator harness library -name '*.hpp') >ours.txt
    xargs dirname <ours.txt | sort -u | sed 's|^|own/|' | xargs mkdir -p
    while read -r header; do
        echo "#error The project's own header was taken for kernelpin's" >"own/$header"
    done <ours.txt
    c++ -std=c++20 -Iown "$@" -fsyntax-only -MD -MF names.d names.cpp

    grep -q nlohmann names.d && fail "The public headers need nlohmann's"
    while read -r header; do
        grep -qF "$header" names.d || fail "No public header needs $header"
    done < <(find "$folder" -type f)

    sed 's|.*|#if __has_include(<&>)\n#error & is on the include path\n#endif|' ours.txt | c++ "$@" -E -x c++ - >/dev/null
}

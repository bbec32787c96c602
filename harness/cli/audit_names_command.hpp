#pragma once

#include "harness/cli/corpus_choice.hpp"
#include "harness/corpus/generation.hpp"

namespace kernelpin::cli {

struct AuditNamesOptions {
    CorpusChoice choice;
    std::size_t bases = 24;
    std::filesystem::path kernels; ///< Like `generator`, as for `check`. Such kernels are only compared by name.
    std::string generator;
    std::filesystem::path llvm;
    unsigned jobs = 0;
    bool quiet = false;
    bool showsTable = true;
    std::filesystem::path json;
    corpus::GenerateFunction generate = kernelpin::generate;
};

/// Shows that each parameter that changes a kernel changes its name, and that each one said to change it does.
ExitStatus runAuditNames(const AuditNamesOptions& options, const Console& console);

} // namespace kernelpin::cli

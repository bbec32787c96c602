// Everything about a library that needs no LLVM: which solutions it has, their kernels' names, indices and tables.
#pragma once

#include "harness/corpus/generation.hpp"
#include "harness/corpus/logic_file.hpp"
#include "library/compose/compose.hpp"

#include <cstddef>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace kernelpin::library {

/// A solution of a logic file.
struct Origin {
    std::size_t part = 0;
    std::size_t position = 0;

    auto operator<=>(const Origin&) const = default;
};

/// A solution that gives no kernel.
struct Drop {
    Origin origin;
    Status status = Status::Failed;
    std::vector<solution::Diagnostic> diagnostics;
    std::size_t rows = 0; ///< Of its file's table, which go with it.
};

class Plan {
public:
    /// Generates each distinct solution once, and keeps only the code of helpers. Without a runtime, the library is
    /// for the oldest that all the files allow.
    Plan(std::span<const corpus::LogicFile> files, const corpus::GenerationOptions& options,
         std::optional<config::Release> runtime = {});

    const Library& library() const { return library_; }
    const std::vector<LogicPart>& parts() const { return parts_; }
    /// In the order of the files.
    const std::vector<Drop>& drops() const { return drops_; }
    /// A sentence for each kernel that has the name, or the file name, of a different one.
    const std::vector<std::string>& collisions() const { return collisions_; }
    /// Where the files say something that the library does not bear out.
    const std::vector<std::string>& warnings() const { return warnings_; }

    /// The first solution of the files that has this index.
    Origin originOf(int index) const { return origins_.at(index); }
    /// "FILE:LINE: solution 3".
    std::string describe(Origin origin) const;
    /// Generates a solution's kernel again.
    Outcome generate(Origin origin) const;
    const Helper& helper(const std::string& target, const std::string& name) const {
        return helpers_.at({target, name}).helper;
    }

    /// Leaves out every solution of a kernel that turned out not to assemble. Call `recompose` afterwards.
    void dropKernel(const Solution& solution, const std::string& cause);
    void recompose();

private:
    struct Trial;
    struct OwnedHelper {
        Helper helper;
        Origin owner; ///< The first solution that needs it.
    };

    const LogicSolution& solutionAt(Origin origin) const {
        return parts_[origin.part].logic->solutions[origin.position];
    }
    void chooseRuntime();
    config::Parameters parametersAt(Origin origin) const;
    std::vector<Trial> trialsOf();
    void deriveAll(const corpus::GenerationOptions& options);
    void admitHelpers(Trial& trial);
    void reportRemarks(std::span<const Trial> trials);
    void findCollisions(std::span<const Trial> trials);
    void compareWithFile(Origin origin, const Derivation& derivation);

    corpus::GenerateFunction generate_;
    const Runtime* runtime_ = nullptr;
    std::vector<LogicPart> parts_;
    std::map<std::pair<std::string, std::string>, OwnedHelper> helpers_; ///< By target and name.
    Library library_;
    std::map<int, Origin> origins_;
    std::vector<Drop> drops_;
    std::vector<std::string> collisions_;
    std::vector<std::string> warnings_;
};

} // namespace kernelpin::library

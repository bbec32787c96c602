#pragma once

#include "generator/config/parameters.hpp"
#include "generator/config/problem_type.hpp"
#include "generator/solution/diagnostic.hpp"
#include "generator/solution/host_settings.hpp"
#include "generator/solution/launch_values.hpp"
#include "generator/solution/limits.hpp"
#include "generator/solution/settled.hpp"
#include "generator/target/target.hpp"

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace kernelpin {

enum class Status {
    Accepted,    ///< A kernel came out.
    Rejected,    ///< The candidate is invalid.
    Unsupported, ///< Valid in TensileLite, not built here.
    Failed,      ///< A generator bug.
};

std::string_view toString(Status status);

struct Resources {
    int vgprs = 0;
    int agprs = 0;
    int sgprs = 0;
    int ldsBytes = 0;

    bool operator==(const Resources&) const = default;
};

/// A kernel that TensileLite's host launches before or after a main one, and finds by a name that it makes from the
/// problem. Many kernels can share it.
struct Helper {
    std::string name;
    const target::Target* target = nullptr;
    std::string code; ///< Its instructions.
    std::string descriptor;
    std::string metadata;

    bool operator==(const Helper&) const = default;
};

struct Kernel {
    std::string name;
    std::string fileName; ///< Ends in ".s". A long name is cut and hashed.
    std::string code;     ///< Instructions and descriptor. Plain LLVM syntax.
    std::string metadata; ///< Its item of the metadata, short of its launch values.
    Resources resources;
    std::vector<Helper> helpers;     ///< Each that the host can ask for.
    bool takesUserArguments = false; ///< A grouped launch may give it the user's structs.

    bool operator==(const Kernel&) const = default;
};

/// A value that derivation settled, under TensileLite's name for it.
struct DerivedValue {
    std::string_view name;
    int value;
};

struct Outcome {
    Status status = Status::Failed;
    std::vector<solution::Diagnostic> diagnostics; ///< Empty exactly when accepted.
    std::optional<Kernel> kernel;                  ///< Present exactly when accepted, like the fields below.
    solution::LaunchValues launch;
    std::vector<DerivedValue> derived;
    solution::Limits limits;
    solution::HostSettings host;
    solution::Settled settled;
};

/// The hand-written kernel that a candidate names, or nothing.
std::string_view handWrittenName(const config::Parameters& parameters);

/// Derives and emits one candidate. It is a pure function, safe on any thread; a generator bug becomes `Failed`.
Outcome generate(const config::ProblemType& problem, const config::Parameters& parameters,
                 const target::Target& target);

/// The helpers of a kernel that is not generated here, with these settings of GlobalSplitU and Stream-K.
std::vector<Helper> helpersFor(const config::ProblemType& problem, const config::Parameters& parameters,
                               const target::Target& target);

/// The complete `.s` file of a kernel and its helpers, with the launch values of every candidate that shares it.
std::string assemblyFile(const Kernel& kernel, std::span<const solution::LaunchValues> launches);

/// A library holds each helper once, apart from the kernels.
std::string assemblyFileWithoutHelpers(const Kernel& kernel, std::span<const solution::LaunchValues> launches);
std::string assemblyFile(const Helper& helper);

} // namespace kernelpin

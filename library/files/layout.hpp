// Which files a library has. The names are TensileCreateLibrary's, because runtimes look for them.
#pragma once

#include "harness/support/names.hpp"
#include "library/compose/library.hpp"

#include <map>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace kernelpin::library {

/// Within the output folder.
constexpr std::string_view libraryFolder = "library";
constexpr std::string_view sourceFolder = "assembly";

enum class Format { Msgpack, Yaml };
constexpr support::Names<Format, 2> formatNames{{"msgpack", "yaml"}};
constexpr support::Names<Format, 2> formatExtensions{{".dat", ".yaml"}};

struct Layout {
    Format format = Format::Msgpack;
    bool mergesFiles = true;
    bool separatesArchitectures = false;
    bool isLazy = false; ///< Needs the other two.
};

/// A file that a runtime is pointed at.
struct Master {
    std::string stem;
    std::string target; ///< Empty: all.
    std::span<const Branch> branches;
};

struct CodeObjectPlan {
    std::string file;
    std::string target;
    /// The solutions of each of its kernels, in the order of their indices.
    std::vector<std::vector<const Solution*>> kernels;
    std::set<std::string> helpers; ///< Only in the file of `helperFileOf`, which has no other kernels.
};

std::vector<Master> mastersOf(const Library& library, const Layout& layout);
std::vector<CodeObjectPlan> codeObjectsOf(const Library& library, const Layout& layout);

/// The code object of a solution. `branch` is the name of its branch.
std::string codeObjectOf(const Solution& solution, const std::string& branch, const Layout& layout);

/// The code object with the kernels that a host launches before and after a solution's own.
std::string helperFileOf(std::string_view target);

/// The files that tell a runtime which lazily loaded file has an index, each with its branches.
std::map<std::string, std::span<const Branch>> indexMapsOf(const Library& library, const Layout& layout);

/// Whether a file is a master, and not what a lazy one loads.
bool isMasterFile(std::string_view file);

} // namespace kernelpin::library

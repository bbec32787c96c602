// libFuzzer's entry points. It passes over flags that start with two dashes, so those are ours:
//   (no --target)   lists the targets
//   --target=NAME   chooses one
//   --seeds=FOLDER  writes its seeds there, and ends

#include "harness/support/files.hpp"
#include "harness/support/hash.hpp"
#include "tests/fuzz/garble.hpp"
#include "tests/fuzz/target.hpp"

#include <algorithm>
#include <iostream>

namespace {

using namespace kernelpin;

constexpr std::size_t seedBreadth = 256;

const fuzz::Target* chosen = nullptr;

std::string_view flag(std::span<char*> arguments, std::string_view prefix) {
    const auto found = std::ranges::find_if(arguments, [&](std::string_view each) { return each.starts_with(prefix); });
    return found == arguments.end() ? "" : *found + prefix.size();
}

std::string_view textOf(const std::uint8_t* data, std::size_t size) {
    return {reinterpret_cast<const char*>(data), size};
}

} // namespace

// NOLINTBEGIN(readability-identifier-naming): libFuzzer chooses these names.
extern "C" {

std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t maxSize);

int LLVMFuzzerInitialize(const int* argc, char*** argv) {
    const std::span arguments(*argv, *argc);
    const std::string_view name = flag(arguments, "--target=");
    const auto targets = fuzz::allTargets();
    const auto found = std::ranges::find(targets, name, &fuzz::Target::name);
    if (found == targets.end()) {
        std::ostream& out = name.empty() ? std::cout : std::cerr << "There is no target " << name << ", only:\n";
        for (const fuzz::Target* target : targets) {
            out << target->name << '\n';
        }
        std::exit(name.empty() ? EXIT_SUCCESS : EXIT_FAILURE);
    }
    chosen = *found;
    if (const std::filesystem::path folder = flag(arguments, "--seeds="); !folder.empty()) {
        for (const std::string& seed : chosen->seeds(seedBreadth)) {
            support::writeFile(folder / support::hexDigest(seed), seed);
        }
        std::exit(EXIT_SUCCESS);
    }
    return 0;
}

int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    chosen->read(textOf(data, size));
    return 0;
}

std::size_t LLVMFuzzerCustomCrossOver(const std::uint8_t* data, std::size_t size, const std::uint8_t* donor,
                                      std::size_t donorSize, std::uint8_t* out, std::size_t maxSize, unsigned seed) {
    return fuzz::garbled(textOf(data, size), textOf(donor, donorSize), seed)
        .copy(reinterpret_cast<char*>(out), maxSize);
}

/// libFuzzer calls this and the last equally often, so half of all changes are its own.
std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t maxSize, unsigned /*seed*/) {
    return LLVMFuzzerMutate(data, size, maxSize);
}
}
// NOLINTEND(readability-identifier-naming)

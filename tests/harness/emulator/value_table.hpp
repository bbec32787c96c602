// The files in values/, whose README.md has the format.
#pragma once

#include "harness/isa/target.hpp"

#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>
#include <vector>

namespace kernelpin::emulator::testing {

/// Where each thing that a table can name lies among the dwords of one case.
namespace slot {
constexpr unsigned vgprs = 0;  ///< v16 to v31.
constexpr unsigned sgprs = 16; ///< s16 to s31.
constexpr unsigned vcc = 32;
constexpr unsigned exec = 34;
constexpr unsigned scc = 36;
constexpr unsigned lds = 40;
constexpr unsigned global = 44;
constexpr unsigned count = 48;
} // namespace slot

/// The values whose bits in `mask` lie from `low` to `high`.
struct Allowed {
    std::uint64_t low = 0;
    std::uint64_t high = 0;
    std::uint64_t mask = ~std::uint64_t{0};

    bool has(std::uint64_t value) const { return low <= (value & mask) && (value & mask) <= high; }
};

/// One or two dwords, with a value for each case.
struct Series {
    std::string name;
    unsigned slot = 0;
    unsigned dwords = 1;
    std::vector<Allowed> cases;
};

struct ValueRow {
    std::string place; ///< File and line.
    std::string instruction;
    isa::Targets targets = 0;
    std::shared_ptr<const std::vector<Series>> given;
    std::vector<Series> results;
};

/// Throws std::runtime_error with the file, the line and the cause.
std::vector<ValueRow> readValueTable(const std::filesystem::path& path);

} // namespace kernelpin::emulator::testing

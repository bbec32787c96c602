#pragma once

#include "library/logic/logic.hpp"

#include <map>
#include <string>
#include <vector>

namespace kernelpin::library {

/// What lint refuses in a logic file, and reading lets through with a warning.
class Remarks {
public:
    void ignoreUnknown(const std::string& key, int line) { unknownKeys_.try_emplace(key, line); }
    /// The WorkGroupMappingXCC to launch with. Kernels take the lowest set bit of a field of 6 bits.
    int settleDieCount(int dies, int line);
    /// The file chooses its solutions by a kind of table that is not built here.
    void loseModel(const std::string& kind, int line);

    /// A file repeats its keys in every solution, so one warning names all the unknown ones.
    std::vector<LogicWarning> warnings() const;

private:
    std::map<std::string, int> unknownKeys_; ///< Each with its first line.
    std::vector<LogicWarning> changes_;
};

} // namespace kernelpin::library

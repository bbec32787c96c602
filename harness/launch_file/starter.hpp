#pragma once

#include "harness/run/launch_file.hpp"
#include "harness/toolchain/kernel.hpp"

#include <map>

namespace kernelpin::launch_file {

/// Gathers a launch file for users to start from. Its sizes and values are placeholders.
class Starter {
public:
    void add(const toolchain::Kernel& kernel, const run::Provenance& source);
    std::string text() const;

private:
    /// One build of a kernel.
    struct Build {
        std::string file;
        std::string launch;
        std::string remarks;
    };

    std::map<std::string, std::vector<Build>> builds_; ///< By the name in the source.
    std::size_t kernels_ = 0;
    std::size_t modelled_ = 0;
};

} // namespace kernelpin::launch_file

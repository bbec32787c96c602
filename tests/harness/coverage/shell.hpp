#pragma once

#include "harness/support/process.hpp"

#include <gtest/gtest.h>
#include <string>

namespace kernelpin::tests {

/// Runs a script that must succeed, and in which git has an author.
inline void shell(const std::string& script) {
    const support::ProcessResult result = support::runProcess(
        {"sh", "-ec", R"(git() { command git -c user.name=test -c user.email=test@example.org "$@"; }; )" + script});
    ASSERT_TRUE(result.succeeded()) << result.err;
}

} // namespace kernelpin::tests

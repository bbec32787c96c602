#include "tests/harness/emulator/test_kernel.hpp"

#include <gmock/gmock.h>

namespace kernelpin::emulator::testing {
namespace {

using ::testing::HasSubstr;

TEST(ColdCaches, ExcuseAMissingInvalidationOnlyForALineThatWasNotReadBefore) {
    // Workgroup 1 writes 256 bytes through its caches and sets a flag. Workgroup 0 loads them with no invalidation.
    const auto findingsWith = [](const std::string& earlyOffset, bool trustsColdCaches) {
        const std::string body = R"(s_cmp_eq_u32 s2, 0
                                    s_cbranch_scc1 early
                                    buffer_store_dword v0, v1, s[8:11], 0 offen sc1
                                    s_waitcnt vmcnt(0)
                                    v_mov_b32 v2, 1
                                    buffer_store_dword v2, off, s[8:11], 0 offset:512 sc1
                                    s_endpgm
                             early: buffer_load_dword v3, off, s[8:11], 0 offset:)" +
                                 earlyOffset + R"(
                              poll: buffer_load_dword v2, off, s[8:11], 0 offset:512 sc1
                                    s_waitcnt vmcnt(0)
                                    v_cmp_eq_u32 vcc, 1, v2
                                    s_cbranch_vccz poll
                                    buffer_load_dword v3, v1, s[8:11], 0 offen)";
        return run(TestKernel{body},
                   {.workgroups = 2, .zeroesOutput = true, .policy = {.trustsColdCaches = trustsColdCaches}})
            .findings();
    };
    EXPECT_EQ(findingsWith("768", true), "");
    EXPECT_THAT(findingsWith("768", false), HasSubstr("may find an old value"));
    EXPECT_THAT(findingsWith("200", true), HasSubstr("may find an old value"));
}

} // namespace
} // namespace kernelpin::emulator::testing

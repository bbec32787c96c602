// Inputs that once crashed a reader or were misread, each with the answer that it must get.
#include "harness/baseline/compare.hpp"
#include "harness/record/record.hpp"
#include "tests/fuzz/target.hpp"

#include <algorithm>
#include <fmt/core.h>
#include <gmock/gmock.h>
#include <map>
#include <regex>

namespace kernelpin::fuzz {
namespace {

using testing::HasSubstr;

/// The answer to the first seed that has this key, with another number after it.
std::string answerWith(const Target& target, const std::string& key, const std::string& number) {
    static std::map<const Target*, Inputs> seeds;
    const Inputs& known = seeds.contains(&target) ? seeds[&target] : seeds[&target] = target.seeds(2);
    const std::regex entry("(" + key + "\"?: ?)[0-9]+");
    const auto seed = std::ranges::find_if(known, [&](const std::string& each) { return regex_search(each, entry); });
    return seed == known.end()
               ? "no seed has " + key
               : target.read(regex_replace(*seed, entry, "$01" + number, std::regex_constants::format_first_only));
}

TEST(Findings, ANumberThatItsFieldCannotHoldIsRefused) {
    for (const std::string number : {"4294967297", "1e300", "0.5", "-4294967296"}) {
        for (const std::string key : {"vgprs", "problem", "shards"}) {
            EXPECT_THAT(answerWith(jsonTarget, key, number), HasSubstr(key + " must be a whole number")) << number;
        }
        for (const std::string key : {"line_total", "line_number", "num_statements"}) {
            EXPECT_THAT(answerWith(coverageJsonTarget, key, number), HasSubstr(key + " must be a whole number"))
                << number;
        }
        for (const std::string key : {"libraryLogicIndex", "depthU"}) {
            EXPECT_THAT(answerWith(libraryTarget, key, number), HasSubstr(key + " must be a whole number")) << number;
        }
    }
}

TEST(Findings, APartCannotExceedItsWhole) {
    EXPECT_THAT(answerWith(jsonTarget, "shard", "2"), HasSubstr("shard must be a whole number from 1 to 1"));
    EXPECT_THAT(answerWith(coverageJsonTarget, "line_covered", "4"),
                HasSubstr("line_covered must be a whole number from 0 to 3"));
}

TEST(Findings, ACandidateWithAnEmptyKeyIsLikeItself) {
    const baseline::Baseline saved{.entries = {{.status = Status::Rejected}}};
    EXPECT_THAT(baseline::compare(&saved, &saved, baseline::Level::Code), testing::IsEmpty());
}

TEST(Findings, AManifestMayListANameTooLongForAFile) {
    const std::string name(300, 'a');
    EXPECT_THAT(libraryTarget.read("# kernelpin manifest, format 1\n" + name),
                HasSubstr(name + ": it was planned, but never built"));
}

TEST(Findings, AWaveSizeFlagAboveOneCountsAsSetAndChangesTheDigest) {
    const auto recordWith = [](unsigned flag) {
        return record::recordOf(record::readAssembly(fmt::format(R"(.amdgcn_target "gfx1100"
s_endpgm
.amdhsa_kernel gemm
.amdhsa_wavefront_size32 {}
.amdhsa_group_segment_fixed_size 8192
.amdhsa_next_free_vgpr 41
)",
                                                                 flag)));
    };
    for (const unsigned flag : {2U, 9U, 30U, 64U, 4294967295U}) {
        const record::Record record = recordWith(flag);
        EXPECT_EQ(record.figures.allocatedVgprs, 48) << flag; // In granules of 8.
        EXPECT_EQ(record.figures.occupancy, 4) << flag;       // LDS holds 16 workgroups, over four SIMDs.
        EXPECT_NE(record.codeDigest, recordWith(1).codeDigest) << flag;
    }
}

TEST(Findings, AFieldThatNoEncodingHoldsIsNotModelled) {
    const std::map<std::string, std::string> causes{
        {"s_branch label", "the operand label"},
        {"s_set_vgpr_msb label", "the operand label"},
        {"s_setreg_imm32_b32 hwreg(HW_REG_WAVE_MODE, -1, 1), 1", "a negative field of s_setreg_imm32_b32"},
        {"ds_load_2addr_b32 v[2:3], v0 offset0:9223372036854775807", "the value 9223372036854775807"}};
    for (const auto& [instruction, cause] : causes) {
        EXPECT_THAT(emulatorTarget.read("gfx1250 32 0 0 0 0 0 0 0 0 0 0 0 0 f0000 0 400\n" + instruction),
                    HasSubstr(cause + " is not modelled"));
    }
}

} // namespace
} // namespace kernelpin::fuzz

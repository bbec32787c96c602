#include "harness/record/instruction_diff.hpp"
#include "harness/record/listing.hpp"

#include <algorithm>
#include <gmock/gmock.h>

namespace kernelpin::record {
namespace {

using testing::ElementsAre;

InstructionDiff diffOf(std::string before, std::string after, std::size_t maxRows = 100) {
    std::ranges::replace(before, ';', '\n');
    std::ranges::replace(after, ';', '\n');
    return diffInstructions(readAssembly(before), readAssembly(after), maxRows);
}

std::vector<std::string> changes(const std::string& before, const std::string& after) {
    std::vector<std::string> rows;
    for (const DiffRow& row : diffOf(before, after).rows) {
        if (row.kind == DiffRow::Kind::Changed) {
            rows.push_back(row.before + " => " + row.after);
        }
    }
    return rows;
}

TEST(InstructionDiff, ShowsOneChangeThroughANewAllocationAndNewLabels) {
    EXPECT_THAT(changes("a: v_mov_b32 v1, 1; v_cvt_f32_i32 v2, v1; ds_write_b32 v0, v2; s_cbranch_scc0 a",
                        "b: v_mov_b32 v5, 1; v_mov_b32 v6, v5; ds_write_b32 v0, v6; s_cbranch_scc0 b"),
                ElementsAre("v_cvt_f32_i32 v2, v1 => v_mov_b32 v6, v5"));
}

TEST(InstructionDiff, ShowsAnInstructionThatReadsAnotherValue) {
    EXPECT_THAT(changes("v_mov_b32 v1, 1; v_mov_b32 v2, 2; s_branch a; a: s_nop 0; ds_write_b32 v0, v1",
                        "v_mov_b32 v5, 1; v_mov_b32 v6, 2; s_branch a; a: s_nop 0; ds_write_b32 v0, v6"),
                ElementsAre("ds_write_b32 v0, v1 => ds_write_b32 v0, v6"));
}

TEST(InstructionDiff, PicksTheRightOneOfManyAlike) {
    EXPECT_THAT(changes("v_mov_b32 v1, 0; v_mov_b32 v2, 0; v_mov_b32 v3, 0; v_add3_u32 v4, v1, v2, v3",
                        "v_mov_b32 v2, 0; v_mov_b32 v3, 0; v_add3_u32 v4, v1, v2, v3"),
                ElementsAre("v_mov_b32 v1, 0 => "));
}

TEST(InstructionDiff, ShowsABranchThatGoesElsewhere) {
    EXPECT_THAT(changes("s_cbranch_scc0 a; a: s_nop 1; b: s_endpgm", "s_cbranch_scc0 b; a: s_nop 1; b: s_endpgm"),
                ElementsAre("s_cbranch_scc0 .L1 => s_cbranch_scc0 .L1"));
}

TEST(InstructionDiff, ShowsTheDescriptor) {
    EXPECT_THAT(changes("s_endpgm", "s_endpgm; .amdhsa_ieee_mode 0"),
                ElementsAre(".amdhsa_ieee_mode 1 => .amdhsa_ieee_mode 0"));
}

TEST(InstructionDiff, CountsWhatItLeavesOut) {
    const InstructionDiff diff = diffOf("s_nop 1; s_nop 2; s_nop 3; s_nop 4", "", 3);
    EXPECT_EQ(diff.rows.size(), 3);
    EXPECT_EQ(diff.omittedChanges, 2);
}

} // namespace
} // namespace kernelpin::record

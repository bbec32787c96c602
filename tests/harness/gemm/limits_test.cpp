// What follows from a kernel's limits: launches just inside them, and a sentence for each that a size breaks.
#include "harness/gemm/data/claims.hpp"
#include "harness/gemm/grid/grid.hpp"
#include "tests/harness/gemm/contracts.hpp"

#include <gmock/gmock.h>

namespace kernelpin::gemm {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

Launch launchNamed(const Contract& contract, std::string_view name) {
    const std::vector<Launch> launches = planLaunches(contract, std::nullopt);
    return launches.at(std::ranges::find(launches, name, &Launch::name) - launches.begin());
}

std::vector<std::string> brokenBy(const Contract& contract, const Launch& launch) {
    return brokenClaims(contract, launch, place(contract, launch, {}));
}

TEST(Limits, AreEachReachedExactly) {
    const Contract sized = contractWith(R"("limits": {"sizes": [1000001, 2000002, 3000003, 400004]})");
    EXPECT_EQ(launchNamed(sized, "most-rows").size.m, 1'000'001);
    EXPECT_EQ(launchNamed(sized, "most-columns").size.n, 2'000'002);
    EXPECT_EQ(launchNamed(sized, "most-batches").size.batch, 3'000'003);
    EXPECT_EQ(launchNamed(sized, "deepest").size.k, 400'004);
    EXPECT_EQ(launchNamed(sized, "deep").size.k, (1U << 18) + 1);

    const Contract counted = contractWith(R"("limits": {"workgroups": 70000})");
    EXPECT_EQ(launchNamed(counted, "most-rows").size.m, 70'000 * 16);
    EXPECT_EQ(launchNamed(counted, "most-batches").size.batch, 70'000);

    const Contract spanned = contractWith(R"("limits": {"tile_span": [3200000, 6400000, 4294967296]})");
    EXPECT_EQ(place(spanned, launchNamed(spanned, "far-rows"), {}).a.leading, 99'999);
    const Placement far = place(spanned, launchNamed(spanned, "far-columns"), {});
    EXPECT_EQ(far.b.leading, 199'999);
    EXPECT_EQ(far.d.leading, (1U << 26) - 1);
    EXPECT_EQ(launchNamed(spanned, "deepest").size.k, 99'999);
}

TEST(Limits, OfAKernelThatRunsBothWaysAreReachedBothWays) {
    const Contract contract = contractWith(R"("global_split_u": {"algorithm": "single_kernel", "unsplit": true},
                                              "limits": {"sizes": [100001, 2000, 3000, 4000]})");
    EXPECT_EQ(launchNamed(contract, "most-rows").ordering.split, 1);
    EXPECT_GT(launchNamed(contract, "split-most-rows").ordering.split, 1);
    EXPECT_EQ(launchNamed(contract, "split-most-rows").size.m, 100'001);
}

TEST(Limits, OfAKernelThatDeclaresNoneTakeEachIndexPast24Bits) {
    const Contract contract = contractWith(R"("depth_u": 16)");
    EXPECT_GT(launchNamed(contract, "most-rows").size.m, 1U << 24);
    EXPECT_GT(launchNamed(contract, "most-columns").size.n, 1U << 24);
    EXPECT_GT(launchNamed(contract, "most-batches").size.batch, 1U << 24);
    EXPECT_GT(mainGrid(contract, launchNamed(contract, "most-tiles"))[0], 30'000'000);
    EXPECT_GT(mainGrid(contract, launchNamed(contract, "most-workgroups"))[0], 30'000'000);
}

TEST(Limits, OfAThreeDimensionalGridAreLiftedByAFlatOne) {
    Contract contract = contractWith(R"("depth_u": 16)");
    contract.hasFlatGrid = false;
    const Size many{3, 3, 65'537, 3};
    EXPECT_EQ(launchNamed(contract, "most-batches").size.batch, 65'536);
    EXPECT_THAT(brokenBy(contract, hostLaunch(contract, many, {}, 1)),
                ElementsAre("the grid's z is 65537, and the limit is 65536"));
    contract.takesFlatGrid = true;
    EXPECT_GT(launchNamed(contract, "most-batches").size.batch, 1U << 24);
    EXPECT_EQ(launchNamed(contract, "many-batches").size.batch, 65'536);
    EXPECT_THAT(brokenBy(contract, hostLaunch(contract, many, {}, 1)), IsEmpty());
}

TEST(Limits, ThatASizeBreaksAreNamed) {
    const Contract contract = contractWith(R"("limits": {"sizes": [100000000, 50, 9, 9], "workgroups": 4194304})");
    EXPECT_THAT(brokenBy(contract, hostLaunch(contract, {(1U << 25) - 1, 32, 1, 9}, {}, 1)), IsEmpty());
    EXPECT_THAT(brokenBy(contract, hostLaunch(contract, {1U << 25, 51, 1, 9}, {}, 1)),
                ElementsAre("N is 51, and the limit is 50", HasSubstr("workgroups is 8388608"),
                            HasSubstr("tile of C or D, in bytes, is 2147483648")));
}

TEST(Limits, HoldInEveryPlannedLaunchHoweverTight) {
    const std::string split = R"("global_split_u": {"algorithm": "single_kernel"})";
    for (const std::string& kind : {ringShift, mx("fp6", "plain"), mx("fp8", "host_pre_swizzle"), split,
                                    std::string(R"("stream_k": {"mode": 2}, "transpose_a": false)")}) {
        for (const char* limits :
             {"{}", R"({"sizes": [20, 70, 1, 100]})", R"({"workgroups": 5})", R"({"tile_span": [5000, 70000, 3000]})",
              R"({"sizes": [4294967295, 4294967295, 4294967295, 4294967295],
                                       "workgroups": 4294967295, "tile_span": [4294967296, 4294967296, 4294967296]})"}) {
            const Contract contract = contractWith(kind + R"(, "limits": )" + limits);
            for (const Launch& launch : planLaunches(contract, std::nullopt)) {
                EXPECT_THAT(brokenBy(contract, launch), IsEmpty()) << kind << limits << launch.name;
            }
        }
    }
}

TEST(Limits, ThatLeaveNoLaunchAreNoPass) {
    EXPECT_THROW(planLaunches(contractWith(R"("limits": {"tile_span": [1, 1, 1]})"), std::nullopt), NotExecutable);
}

TEST(Plan, EndsATileOnEachMultipleOf16AlongMAndN) {
    const Contract contract = contractWith(R"("macro_tile": [256, 192])");
    std::vector<std::uint32_t> rows;
    std::vector<std::uint32_t> columns;
    for (const Launch& launch : planLaunches(contract, std::nullopt)) {
        if (launch.name.starts_with("aligned-")) {
            rows.push_back(launch.size.m);
            columns.push_back(launch.size.n);
        }
    }
    for (std::uint32_t length = 16; length <= 256; length += 16) {
        EXPECT_THAT(rows, testing::Contains(length));
        EXPECT_THAT(columns, testing::Contains(std::min(length, 192U)));
    }
}

} // namespace
} // namespace kernelpin::gemm

#include "harness/support/error.hpp"
#include "tests/harness/toolchain/compiling.hpp"

namespace kernelpin::tests {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class SideFiles : public testing::Test {
protected:
    SideFiles() {
        support::writeFile(folder.path() / "k.cl", R"(__attribute__((reqd_work_group_size(16, 4, 2)))
kernel void k(global const float* restrict in, global int* out, local double* shared) { *out = *in + *shared; })");
        runIn(folder.path(),
              {"clang-22", "--target=amdgcn-amd-amdhsa", "-mcpu=gfx942", "-nogpulib", "-O2", "k.cl", "-o", "k.hsaco"});
    }

    toolchain::LoadResult loadWith(std::string_view sideFile) const {
        support::writeFile(folder.path() / "k.json", sideFile);
        try {
            return decode(toolchain::readSource(folder.path() / "k.hsaco"));
        } catch (const support::InputError& error) {
            return {.error = error.what()};
        }
    }

    support::TemporaryFolder folder;
};

TEST_F(SideFiles, TheMetadataGivesTheBlockAndTheKindsOfArguments) {
    const toolchain::Kernel kernel = loadWith(R"({"of": "another program"})").kernels.at(0);
    EXPECT_FALSE(kernel.triton);
    EXPECT_THAT(kernel.metadata->requiredBlock, ElementsAre(16, 4, 2));
    EXPECT_EQ(kernel.metadata->requiredWorkgroupSize, 128);
    const std::vector<toolchain::Argument>& arguments = kernel.metadata->arguments;
    EXPECT_TRUE(arguments.at(0).isConst && !arguments.at(1).isConst);
    EXPECT_EQ(arguments[0].actualAccess, "read_only");
    EXPECT_EQ(arguments[1].typeName, "int*");
    EXPECT_EQ(arguments.at(2).addressSpace, "local");
    EXPECT_EQ(arguments[2].pointeeAlign, 8);
}

TEST_F(SideFiles, GiveTheLaunch) {
    const toolchain::Kernel kernel = loadWith(R"({"name": "k", "shared": 4096, "num_warps": 2, "num_ctas": 4,
        "global_scratch_size": null, "profile_scratch_size": 96, "profile_scratch_align": 32})")
                                         .kernels.at(0);
    ASSERT_TRUE(kernel.triton);
    EXPECT_EQ(kernel.image()->dynamicLdsBytes, 4096);
    EXPECT_EQ(kernel.triton->waves, 2);
    EXPECT_EQ(kernel.triton->clusterSize, 4);
    EXPECT_EQ(kernel.triton->globalScratch.bytes, 0);
    EXPECT_EQ(kernel.triton->profileScratch.bytes, 96);
    EXPECT_EQ(kernel.triton->profileScratch.alignment, 32);
}

TEST_F(SideFiles, ABrokenOneGetsTheFileAndTheCause) {
    const std::pair<const char*, const char*> faults[] = {
        {"", "not JSON"},
        {"{\"shared\": 1,\n\"num_warps\": }", "line 2"},
        {R"({"shared": 16})", "lacks `num_warps`"},
        {R"({"shared": -1, "num_warps": 4})", "`shared` must be a whole number"},
        {R"({"shared": 0, "num_warps": 0})", "`num_warps` must be a whole number from 1"},
        {R"({"shared": 0, "num_warps": 4, "name": 7})", "`name` must be a string"},
        {R"({"shared": 0, "num_warps": 4, "name": "other"})", "about the kernel other"},
    };
    for (const auto& [text, cause] : faults) {
        EXPECT_THAT(loadWith(text).error, testing::AllOf(HasSubstr("k.json: "), HasSubstr(cause)));
    }
}

} // namespace
} // namespace kernelpin::tests

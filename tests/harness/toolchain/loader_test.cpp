#include "harness/support/error.hpp"
#include "harness/support/files.hpp"
#include "harness/support/text.hpp"
#include "harness/toolchain/code_object.hpp"
#include "harness/toolchain/joined_assembly.hpp"
#include "harness/toolchain/loader.hpp"

#include <fmt/core.h>
#include <gmock/gmock.h>
#include <random>

namespace kernelpin::toolchain {
namespace {
namespace fs = std::filesystem;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

/// The body starts on line 6.
std::string assemblyOf(std::string_view name, std::string_view body, std::string_view target = "gfx942") {
    return fmt::format(R"(.amdgcn_target "amdgcn-amd-amdhsa--{2}"
.text
.globl {0}
.p2align 8
{0}:
{1}
.rodata
.p2align 6
.amdhsa_kernel {0}
  .amdhsa_group_segment_fixed_size 512
  .amdhsa_next_free_vgpr 8
  .amdhsa_next_free_sgpr 8
  {3}
.end_amdhsa_kernel
.amdgpu_metadata
amdhsa.version: [1, 2]
amdhsa.kernels:
  - .name: {0}
    .symbol: {0}.kd
    .args: [{{.name: out, .offset: 8, .size: 4, .value_kind: by_value}}]
    .kernarg_segment_size: 12
    .kernarg_segment_align: 8
    .group_segment_fixed_size: 512
    .private_segment_fixed_size: 0
    .wavefront_size: 64
    .sgpr_count: 8
    .vgpr_count: 8
    .max_flat_workgroup_size: 128
    .custom: 7
.end_amdgpu_metadata
)",
                       name, body, target, target.starts_with("gfx9") ? ".amdhsa_accum_offset 4" : "");
}

std::vector<std::string> textsOf(const Kernel& kernel) {
    std::vector<std::string> texts;
    texts.reserve(kernel.listing.size());
    for (const auto& instruction : kernel.listing) {
        texts.push_back(instruction.text);
    }
    return texts;
}

class Loader : public testing::Test {
protected:
    LoadResult load(const std::string& content, const LoadOptions& options = {}) const {
        return loadKernels(llvm, std::vector<Source>{{"in.s", content}}, options).front();
    }

    std::string objectOf(const std::string& name, std::string_view body) const {
        support::writeFile(folder.path() / "in.s", assemblyOf(name, body));
        llvm.run("llvm-mc", {"-triple=amdgcn-amd-amdhsa", "-mcpu=gfx942", "-filetype=obj", "in.s", "-o", name + ".o"},
                 {.folder = folder.path()});
        return support::readFile(folder.path() / (name + ".o"));
    }

    Llvm llvm;
    support::TemporaryFolder folder;
};

TEST_F(Loader, GivesListingDescriptorAndMetadata) {
    const auto result = load(assemblyOf("first", "s_mov_b32 s0, 0x1234\n.long 0xffffffff\nagain:\n"
                                                 "s_cbranch_scc0 again\ns_endpgm"));
    ASSERT_EQ(result.error, "");
    const Kernel& kernel = result.kernels.at(0);
    EXPECT_EQ(kernel.name, "first");
    EXPECT_EQ(kernel.target, "gfx942");
    EXPECT_THAT(textsOf(kernel),
                ElementsAre("s_mov_b32 s0, 0x1234", ".long 0xffffffff", "s_cbranch_scc0 65535", "s_endpgm"));
    EXPECT_EQ(kernel.listing[0].size, 8);
    EXPECT_EQ(kernel.listing[0].sourceLine, 6);
    EXPECT_EQ(kernel.listing[2].address, 12);
    EXPECT_EQ(kernel.listing[2].sourceLine, 9);
    EXPECT_EQ(kernel.descriptor[1], 512 / 256);
    EXPECT_EQ(kernel.metadata->maxWorkgroupSize, 128);
    EXPECT_EQ(kernel.metadata->arguments.at(0).offset, 8);
    EXPECT_THAT(kernel.metadata->json, HasSubstr("\".custom\":7"));
}

TEST_F(Loader, ABadSourceFailsOnlyItselfAndTargetsMayBeMixed) {
    const std::vector<Source> sources{{"a.s", assemblyOf("ka", "s_endpgm", "gfx90a:xnack-")},
                                      {"b.s", assemblyOf("kb", "s_nop 1\ns_bogus")},
                                      {"c.s", assemblyOf("kc", "s_wait_loadcnt 0\ns_endpgm", "gfx1201")},
                                      {"d.co", "\177ELF and no more"},
                                      {"e.s", ".text\ns_endpgm"},
                                      {"f.s", assemblyOf("kf", "v_mov_b64 v[0:1], 0\ns_endpgm")}};
    const auto results = loadKernels(llvm, sources, {.jobs = 1});
    EXPECT_EQ(results[0].kernels.at(0).target, "gfx90a");
    EXPECT_THAT(results[1].error, HasSubstr("b.s:7:1: error: invalid instruction"));
    EXPECT_THAT(textsOf(results[2].kernels.at(0)), ElementsAre("s_wait_loadcnt 0x0", "s_endpgm"));
    EXPECT_THAT(results[3].error, HasSubstr("d.co: the code object is truncated"));
    EXPECT_THAT(results[4].error, HasSubstr("e.s: it is read as assembly, and no .amdgcn_target"));
    EXPECT_THAT(textsOf(results[5].kernels.at(0)), ElementsAre("v_mov_b64_e32 v[0:1], 0", "s_endpgm"));
}

TEST_F(Loader, JoinedSourcesGiveWhatEachGivesAlone) {
    const std::vector<Source> sources{{"a.s", assemblyOf("ka", ".L1: \ns_nop 1\ns_branch .L1")},
                                      {"b.s", assemblyOf("kb", "s_branch .L1\n.p2align 4\n.L1:\ns_endpgm")},
                                      {"c.s", assemblyOf("kc", "s_bogus")},
                                      {"d.s", assemblyOf("kd", "s_branch .L1")},
                                      {"e.s", assemblyOf("ka", "s_endpgm")},
                                      {"f.s", assemblyOf("kf", ".set width, 3\ns_nop width")},
                                      {"g.s", assemblyOf("kg", "s_nop width")},
                                      {"h.s", assemblyOf("kh", "s_branch ka")}};
    EXPECT_TRUE(selfContained(sources[0].content) && selfContained(sources[1].content));
    const auto joined = loadKernels(llvm, sources, {.sourceLines = false, .jobs = 1});
    const auto alone = loadKernels(llvm, sources, {.sourceLines = true});
    for (std::size_t index = 0; index < sources.size(); ++index) {
        SCOPED_TRACE(sources[index].name);
        ASSERT_EQ(joined[index].error, alone[index].error);
        if (alone[index].error.empty()) {
            const Kernel& kernel = joined[index].kernels.at(0);
            EXPECT_EQ(textsOf(kernel), textsOf(alone[index].kernels[0]));
            EXPECT_EQ(kernel.listing.back().address, alone[index].kernels[0].listing.back().address);
            EXPECT_EQ(kernel.descriptor, alone[index].kernels[0].descriptor);
            EXPECT_EQ(kernel.metadata->json, alone[index].kernels[0].metadata->json);
        }
    }
}

TEST_F(Loader, ReadsAByteOrderMarkAndAnyLineEnding) {
    const std::string clean = assemblyOf("first", "s_nop 3\ns_endpgm");
    for (const char* ending : {"\r\n", "\r"}) {
        std::string text = "\xEF\xBB\xBF";
        for (const std::string_view line : support::linesOf(clean)) {
            text.append(line).append(ending);
        }
        const Kernel kernel = load(text).kernels.at(0);
        EXPECT_THAT(textsOf(kernel), ElementsAre("s_nop 3", "s_endpgm"));
        EXPECT_EQ(kernel.listing[1].sourceLine, 7);
    }
}

TEST_F(Loader, NamesAFileThatGitLfsHasNotFetched) {
    EXPECT_THAT(load("version https://git-lfs.github.com/spec/v1\nsize 1\n").error, testing::HasSubstr("git lfs pull"));
}

TEST_F(Loader, SeparatesTheKernelsOfALinkedObject) {
    objectOf("one", "s_nop 1\ns_endpgm");
    objectOf("two", "s_nop 2\ns_endpgm");
    llvm.run("ld.lld", {"-shared", "one.o", "two.o", "-o", "both.co"}, {.folder = folder.path()});
    const auto result = load(support::readFile(folder.path() / "both.co"));
    ASSERT_EQ(result.kernels.size(), 2) << result.error;
    EXPECT_THAT(textsOf(result.kernels[0]), ElementsAre("s_nop 1", "s_endpgm"));
    EXPECT_THAT(textsOf(result.kernels[1]), ElementsAre("s_nop 2", "s_endpgm"));
    EXPECT_EQ(result.kernels[1].entry, result.kernels[1].listing[0].address);
    EXPECT_TRUE(result.kernels[1].metadata.has_value());
}

TEST_F(Loader, LinksCodeWithRelocationsAndKeepsWhatItCalls) {
    const auto textsWith = [&](const std::string& address) {
        return textsOf(load(assemblyOf("caller", address + R"(
s_swappc_b64 s[30:31], s[0:1]
s_endpgm
.section .text.callee,"ax"
.type callee,@function
callee: s_setpc_b64 s[30:31]
.type other,@function
other: s_setpc_b64 s[28:29])"))
                           .kernels.at(0));
    };
    EXPECT_THAT(
        textsWith("s_getpc_b64 s[0:1]\ns_add_u32 s0, s0, callee@rel32@lo+4\ns_addc_u32 s1, s1, callee@rel32@hi+12"),
        ElementsAre("s_getpc_b64 s[0:1]", "s_add_u32 s0, s0, lit(0x18)", "s_addc_u32 s1, s1, lit(0x0)",
                    "s_swappc_b64 s[30:31], s[0:1]", "s_endpgm", "s_setpc_b64 s[30:31]"));
    // With an address that cannot be followed, it may call any function.
    for (const char* unknown : {"s_getpc_b64 s[0:1]\ns_add_u32 s0, s0, s2", "s_load_dwordx2 s[0:1], s[0:1], 0"}) {
        EXPECT_EQ(textsWith(unknown).back(), "s_setpc_b64 s[28:29]");
    }
}

TEST_F(Loader, DecodesInstructionsWhoseUnusedFieldsAreZero) {
    const std::string literal = "s_add_nc_u64 s[0:1], s[0:1], 0x1d0310000\n";
    const std::string spelt = literal + R"(tensor_load_to_lds s[0:3], s[4:11] th:TH_LOAD_NT
tensor_store_from_lds s[0:3], s[4:11]
s_nop 1
v_wmma_scale_f32_16x16x128_f8f6f4 v[0:7], v[8:23], v[24:39], v[0:7], v1, v2
s_nop 2
v_wmma_scale_f32_32x16x128_f4 v[0:15], v[16:31], v[32:39], v[0:15], v1, v2
v_wmma_f32_32x16x128_f4 v[0:15], v[16:31], v[32:39], v[0:15]
s_endpgm)";
    const std::string encoded = literal + R"(.long 0xd0310000, 0x00100000, 0x7c7c0400
.long 0xd0314000, 0, 0x7c7c0400
s_nop 1
.long 0xcc350000, 0x00020501, 0xcc330000, 0x04023108
s_nop 2
.long 0xcc350000, 0x04020501, 0xcc880000, 0x1c024110
.long 0xcc880000, 0x1c024110
s_endpgm)";
    EXPECT_EQ(textsOf(load(assemblyOf("k", encoded, "gfx1250")).kernels.at(0)),
              textsOf(load(assemblyOf("k", spelt, "gfx1250")).kernels.at(0)));
}

TEST_F(Loader, KeepsTheMaskOutOfAnAbsoluteSource) {
    const std::string text = "v_cndmask_b32_dpp v4, v2, -|v3|, vcc_lo row_shl:1 row_mask:0xf bank_mask:0xf";
    EXPECT_THAT(textsOf(load(assemblyOf("k", text, "gfx1201")).kernels.at(0)), ElementsAre(text));
}

TEST_F(Loader, ADamagedObjectIsReadOrRefused) {
    const std::string whole = objectOf("one", "s_endpgm");
    std::mt19937 random(1); // NOLINT(bugprone-random-generator-seed): the test must repeat.
    int refused = 0;
    for (int round = 0; round < 3000; ++round) {
        std::string damaged = whole;
        damaged[random() % damaged.size()] = static_cast<char>(random());
        try {
            readCodeObject(round % 4 == 0 ? damaged.substr(0, random() % damaged.size()) : damaged);
        } catch (const support::InputError&) {
            ++refused;
        }
    }
    EXPECT_GT(refused, 750);
}

TEST_F(Loader, AMissingOrOldLlvmSaysWhatToInstall) {
    EXPECT_THAT([&] { Llvm{folder.path()}; }, ThrowsMessage<support::InputError>(HasSubstr("apt install llvm-22")));
    for (const char* program : {"llvm-mc", "llvm-objdump", "llvm-dwarfdump", "ld.lld"}) {
        support::writeFile(folder.path() / "bin" / program, "#!/bin/sh\necho LLVM version 14.0.6 amdgcn\n");
        fs::permissions(folder.path() / "bin" / program, fs::perms::owner_all);
    }
    const std::vector<Source> sources{{"a.s", assemblyOf("ka", "s_endpgm")}};
    EXPECT_THAT([&] { loadKernels(Llvm(folder.path()), sources); },
                ThrowsMessage<support::InputError>(HasSubstr("is LLVM 14, which is too old")));
}

TEST_F(Loader, FindsKernelFilesInFolders) {
    const std::vector<fs::path> paths{folder.path()};
    EXPECT_THROW(findSources(paths), support::InputError);
    for (const char* name : {"b.co", "a/k.s", "notes.txt"}) {
        support::writeFile(folder.path() / name, "");
    }
    EXPECT_THAT(findSources(paths), ElementsAre(testing::Field(&SourceFile::id, "a/k.s"),
                                                testing::Field(&SourceFile::path, folder.path() / "b.co")));
}

TEST(KernelImages, KnowWhetherXnackMayBeOn) {
    const Llvm llvm;
    const auto mayHaveXnack = [&](const std::string& target) {
        const std::vector<Source> sources{{"a.s", assemblyOf("a", "s_endpgm", target)}};
        const LoadResult loaded = loadKernels(llvm, sources).front();
        EXPECT_EQ(loaded.error, "");
        return loaded.kernels.at(0).image()->mayHaveXnack;
    };
    EXPECT_TRUE(mayHaveXnack("gfx942"));
    EXPECT_TRUE(mayHaveXnack("gfx942:xnack+"));
    EXPECT_FALSE(mayHaveXnack("gfx942:xnack-"));
}

} // namespace
} // namespace kernelpin::toolchain

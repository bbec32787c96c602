#include "harness/support/error.hpp"
#include "harness/support/text.hpp"
#include "tests/harness/toolchain/compiling.hpp"

#include <cstring>
#include <zlib.h>
#include <zstd.h>

namespace kernelpin::tests {
namespace {

namespace fs = std::filesystem;
using support::readFile;
using support::writeFile;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;
using toolchain::SourceFile;
using Words = std::vector<std::string>;

const std::string helper = "static __global__ void clear(int* p) { *p = 0; }\nvoid* NAME = (void*)clear;\n";
const std::string scale = "#define NAME first\n" + helper + R"(namespace n {
template <class T> __global__ void scale(T* p) { *p *= 3; }
template __global__ void scale<int>(int*);
})";
const std::string shift = "#define NAME second\n" + helper + "extern \"C\" __global__ void shift(int* p) { *p += 3; }";

std::string littleEndian(std::uint64_t number, std::size_t width) {
    std::string bytes(width, '\0');
    std::memcpy(bytes.data(), &number, width);
    return bytes;
}

std::string compressed(std::string_view bundle, int version, bool isZstd, std::optional<std::size_t> declared = {}) {
    std::string stream(bundle.size() + 1024, '\0');
    uLongf size = stream.size();
    if (isZstd) {
        size = ZSTD_compress(stream.data(), size, bundle.data(), bundle.size(), 1);
    } else {
        compress(reinterpret_cast<Bytef*>(stream.data()), &size, reinterpret_cast<const Bytef*>(bundle.data()),
                 bundle.size());
    }
    const std::size_t width = version == 3 ? 8 : 4;
    return "CCOB" + littleEndian(version, 2) + littleEndian(isZstd ? 1 : 0, 2) +
           (version == 1 ? "" : littleEndian(16 + 2 * width + size, width)) +
           littleEndian(declared.value_or(bundle.size()), width) + std::string(8, '#') + stream.substr(0, size);
}

class Members : public testing::Test {
protected:
    fs::path compile(const std::string& name, const std::string& source, Words flags) const {
        flags.insert(flags.end(), {"--offload-arch=gfx90a:xnack-", "--offload-arch=gfx11-generic"});
        return compileHip(folder.path() / name, source, flags);
    }

    const std::string& bundle() const {
        static const std::string bytes = readFile(compile("made.hipfb", scale, {"-c", "--offload-device-only"}));
        return bytes;
    }

    std::vector<SourceFile> sourcesOf(std::string_view bytes) const {
        writeFile(folder.path() / "file", bytes);
        return toolchain::sourcesIn(folder.path() / "file");
    }

    /// Each id, with the target and the number of its kernels, or with what is wrong.
    static Words describe(std::span<const SourceFile> files) {
        Words lines;
        for (const SourceFile& file : files) {
            const toolchain::LoadResult loaded =
                file.error.empty() ? decode(readSource(file)) : toolchain::LoadResult{.error = file.error};
            lines.push_back(loaded.error.empty()
                                ? fmt::format("{} {} {}", file.id, loaded.kernels[0].target, loaded.kernels.size())
                                : loaded.error);
        }
        return lines;
    }

    const Words both{"gfx11-generic gfx11-generic 2", "gfx90a_xnack- gfx90a 2"};
    support::TemporaryFolder folder;
};

TEST_F(Members, AreFoundInWhateverClangLeaves) {
    for (const Words& flags : {Words{"-c"}, {"-c", "--offload-compress", "--offload-new-driver"}, {"-S"}}) {
        EXPECT_EQ(describe(toolchain::sourcesIn(compile("out", scale, flags))), both) << flags.back();
    }
    EXPECT_EQ(describe(sourcesOf(bundle())), both);
}

TEST_F(Members, AreFoundInEachKindOfCompressedBundle) {
    const std::string plain = readSource(sourcesOf(bundle()).at(1)).content;
    for (const int version : {1, 2, 3}) {
        for (const bool isZstd : {false, true}) {
            const std::string one = compressed(bundle(), version, isZstd);
            const std::vector<SourceFile> files = sourcesOf(fmt::format("{0}{0}{1}{0}", one, std::string(9, '\0')));
            ASSERT_EQ(files.size(), 6) << version << ' ' << isZstd << ' ' << files.at(0).error;
            EXPECT_EQ(files.back().id, "gfx90a_xnack-/clear.3");
            EXPECT_EQ(readSource(files.back()).content, plain);
        }
    }
}

TEST_F(Members, AreFoundInOffloadBinaries) {
    writeFile(folder.path() / "device.o", readSource(sourcesOf(bundle()).at(1)).content);
    runIn(folder.path(), {toolchain::Llvm().folder() / "llvm-offload-binary", "-o", "packed",
                          "--image=file=device.o,triple=amdgcn-amd-amdhsa,arch=gfx90a:xnack-,kind=hip"});
    EXPECT_THAT(describe(toolchain::sourcesIn(folder.path() / "packed")), ElementsAre(both[1]));
}

TEST_F(Members, OfBitcodeAreRefusedByName) {
    for (const char* driver : {"--offload-new-driver", "--no-offload-new-driver"}) {
        EXPECT_THAT(describe(toolchain::sourcesIn(compile("rdc.o", scale, {"-c", "-fgpu-rdc", driver}))),
                    ElementsAre(HasSubstr("rdc.o/gfx11-generic: this member is LLVM bitcode"), HasSubstr("bitcode")));
    }
}

TEST_F(Members, OfALibraryKeepTheirNamesInAnyOrderAndCanBeChosen) {
    compile("a.o", scale, {"-c"});
    compile("b.o", shift, {"-c", "--offload-compress"});
    compile("c.o", "__device__ int noKernel;", {"-c"});
    const fs::path lib = folder.path() / "lib";
    writeFile(folder.path() / "host.c", "int host;");
    fs::create_directory(lib);
    runIn(folder.path(), {"clang-22", "-c", "host.c", "-o", "lib/host.o"});
    fs::create_symlink("libk.so.1", lib / "libk.so");
    for (const auto& [first, last] : {std::pair("a.o", "b.o"), {"b.o", "a.o"}}) {
        runIn(folder.path(), {"ld.lld-22", "-shared", first, "c.o", last, "-o", "lib/libk.so.1"});
        EXPECT_THAT(describe(toolchain::sourcesIn(lib)),
                    ElementsAre("libk.so/gfx11-generic/scale gfx11-generic 2",
                                "libk.so/gfx11-generic/shift gfx11-generic 2", "libk.so/gfx90a_xnack-/scale gfx90a 2",
                                "libk.so/gfx90a_xnack-/shift gfx90a 2"));
    }
    const auto find = [&](const fs::path& path, std::string_view arch = "") {
        Words paths;
        for (const SourceFile& file : toolchain::findSources({&path, 1}, arch)) {
            paths.push_back(file.path.lexically_relative(lib));
        }
        return paths;
    };
    EXPECT_THAT(find(lib, "gfx1101"), ElementsAre("libk.so/gfx11-generic/scale", "libk.so/gfx11-generic/shift"));
    EXPECT_EQ(find(lib / "libk.so/gfx11-generic"), find(lib, "gfx1151"));
    EXPECT_THAT(find(lib / "libk.so/gfx90a_xnack-/shift"), ElementsAre("libk.so/gfx90a_xnack-/shift"));
    EXPECT_THAT([&] { find(lib, "gfx942"); },
                ThrowsMessage<support::InputError>(HasSubstr("no code for gfx942, only for gfx11-generic, gfx90a")));
    EXPECT_THAT([&] { find(lib / "libk.so/gfx90"); }, ThrowsMessage<support::InputError>(HasSubstr("no such member")));
    EXPECT_THAT([&] { find(lib / "host.o/gfx90a"); }, ThrowsMessage<support::InputError>(HasSubstr("no such file")));

    runIn(folder.path(), {toolchain::Llvm().folder() / "llvm-ar", "rc", "libk.a", "a.o", "lib/host.o", "b.o"});
    EXPECT_EQ(describe(toolchain::sourcesIn(folder.path() / "libk.a")),
              describe(toolchain::sourcesIn(lib / "libk.so")));
    fs::resize_file(folder.path() / "libk.a", fs::file_size(folder.path() / "libk.a") - 100);
    EXPECT_THAT(describe(toolchain::sourcesIn(folder.path() / "libk.a")), ElementsAre(HasSubstr("truncated")));

    fs::resize_file(lib / "libk.so.1", 4096);
    EXPECT_THAT(describe(toolchain::sourcesIn(lib)), ElementsAre(HasSubstr("libk.so: the ELF file is truncated")));
}

TEST_F(Members, DamageAndBombsGetTheFileAndTheCause) {
    const std::string zeros = "__CLANG_OFFLOAD_BUNDLE__" + std::string(40 << 20, '\0');
    const std::string bomb = compressed(zeros, 3, true);
    const std::string entry = littleEndian(0, 8) + littleEndian(80, 8) + littleEndian(5, 8) + "host-";
    const std::pair<std::string, std::string> faults[] = {
        {bundle().substr(0, bundle().size() - 1), "truncated"},
        {bundle() + "junk", fmt::format("at byte {}: it starts in no way", bundle().size())},
        {"__CLANG_OFFLOAD_BUNDLE__" + littleEndian(1ULL << 60, 8), "at most 256 entries"},
        {"__CLANG_OFFLOAD_BUNDLE__" + littleEndian(2, 8) + entry + entry, "overlap"},
        {compressed(bundle(), 4, true), "version 4"},
        {compressed(bundle(), 2, true).substr(0, 100), "truncated"},
        {compressed(bundle(), 1, false).substr(0, 100), "zlib"},
        {compressed(bundle(), 2, false, bundle().size() + 1), "ends early"},
        {compressed(zeros, 3, true, 100), "does not expand to the 100 bytes"},
        {compressed(bundle(), 3, true, 1ULL << 40), "at most 1073741824 bytes"},
        {compressed(bundle(), 3, true, 1ULL << 29), "64 MiB plus 256 times"},
        {bomb + bomb, "64 MiB plus 256 times"},
        {"\n# __CLANG_OFFLOAD_BUNDLE____START__ hip-amdgcn-amd-amdhsa--gfx942\n", "line 2 has no end"},
        {"\xEF\xBB\xBF\r\n# __CLANG_OFFLOAD_BUNDLE____START__ hip-amdgcn-amd-amdhsa--gfx942\r\n", "line 2 has no end"},
    };
    for (const auto& [bytes, cause] : faults) {
        EXPECT_THAT(describe(sourcesOf(bytes)), ElementsAre(testing::AllOf(HasSubstr("/file: "), HasSubstr(cause))));
    }
}

TEST_F(Members, KeepTheLinesOfTheirFileOrOfTheirSource) {
    const fs::path text = compile("all.s", scale, {"-S"});
    const std::string whole = readFile(text);
    const isa::ListedInstruction last =
        decode(readSource(toolchain::sourcesIn(text).at(1))).kernels.at(0).listing.back();
    EXPECT_EQ(support::trimmed(support::linesOf(whole).at(last.sourceLine - 1)), "s_endpgm");
    EXPECT_GT(last.sourceLine, support::linesOf(whole.substr(0, whole.find("__END__"))).size());

    const toolchain::LoadResult loaded =
        decode(readSource(toolchain::sourcesIn(compile("g.o", shift, {"-c", "-g"})).at(1)));
    const toolchain::Kernel& kernel = *std::ranges::find(loaded.kernels, "shift", &toolchain::Kernel::name);
    EXPECT_THAT(kernel.listing.back().origin, testing::EndsWith("source.hip:9"));
}

} // namespace
} // namespace kernelpin::tests

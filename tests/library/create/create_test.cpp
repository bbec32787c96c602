#include "harness/cli/progress.hpp"
#include "harness/support/drafts.hpp"
#include "harness/support/process.hpp"
#include "harness/toolchain/code_object.hpp"
#include "library/files/built_library.hpp"
#include "tests/library/library_workspace.hpp"

#include <csignal>
#include <ranges>

namespace kernelpin::tests {
namespace {

namespace fs = std::filesystem;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using LibraryCreate = LibraryWorkspace;
using LibraryVerify = LibraryWorkspace;

TEST_F(LibraryCreate, GivesTheSameBytesOnAnyThreadsAndInAnyFolder) {
    writeSeveral();
    EXPECT_TRUE(ends(create({"HIP", "-j", "1"}), 0,
                     {"6 of 6 solutions (100.0%) from 4 logic files; 0 dropped, 1 merged; 4 kernels"}));
    EXPECT_THAT(namesIn("out"), ElementsAre("library/TensileLibrary.dat", "library/TensileLibrary_gfx90a.co",
                                            "library/TensileLibrary_gfx942.co", "library/TensileManifest.txt"));
    EXPECT_TRUE(ends(verify(), 0, {"0 findings in 3 files and 5 solutions; 3 of 3 exact sizes"}));
    EXPECT_TRUE(ends(create({"-j", "3"}, "else/where"), 0));
    EXPECT_TRUE(filesIn("out") == filesIn("else/where"));
}

TEST_F(LibraryCreate, GivesOneLibraryInEveryLayoutAndPlansItsFiles) {
    writeSeveral();
    ASSERT_TRUE(ends(create(), 0));
    const library::Library expected = library::loadLibrary("out").library;
    int number = 0;
    for (std::vector<std::string> flags :
         std::vector<std::vector<std::string>>{{"--library-format=yaml", "--version", "1.0", "--no-merge-files",
                                                "--code-object-version=V4", "--embed-library", "gemm"},
                                               {"--separate-architectures", "--client-config"},
                                               {"--lazy-library-loading", "--write-master-solution-index"}}) {
        const std::string folder = std::to_string(number++);
        ASSERT_TRUE(ends(create(flags, folder), 0));
        EXPECT_TRUE(ends(verify(folder), 0));
        const library::BuiltLibrary built = library::loadLibrary(folder);
        EXPECT_TRUE(built.library == expected) << flags.front();

        flags.emplace_back("--generate-manifest-and-exit");
        ASSERT_TRUE(ends(create(flags, "planned"), 0));
        EXPECT_THAT(namesIn("planned"), ElementsAre("library/TensileManifest.txt"));
        EXPECT_TRUE(std::ranges::equal(std::views::keys(library::readManifest("planned/library")),
                                       std::views::keys(built.manifest)));
    }
    EXPECT_THAT(support::readFile("0/library/TensileLibrary.yaml"), HasSubstr("version: \"1.0\""));
    EXPECT_EQ(support::readFile("1/library/best-solution_gfx90a.ini"),
              "library-file=TensileLibrary_gfx90a.dat\ncode-object=TensileLibrary_gfx90a.co\nbest-solution=True\n");
    EXPECT_THAT(support::readFile("2/library/TensileMasterSolutionIndex.csv"),
                AllOf(HasSubstr("_gfx90a,0,606601216,Cijk"), HasSubstr("_gfx942,0,621281280,Cijk"),
                      HasSubstr("_Bias_UA_Type_HH_HPA_Contraction_l_Alik_Bljk_Cijk_Dijk_gfx942,0,621281283,Cijk")));
    EXPECT_TRUE(fs::exists("2/library/TensileLibrary_lazy_gfx942.dat"));
    constexpr std::size_t abiVersion = 8; // In an ELF header, where 2 stands for code object version 4.
    EXPECT_EQ(
        support::readFile(fs::path("0/library") / library::loadLibrary("0").codeObjects.begin()->second).at(abiVersion),
        2);
    EXPECT_TRUE(ends(verify("planned"), 1, {"planned, but never built"}));
    EXPECT_TRUE(ends(create({"--generate-manifest-and-exit"}), 2, {"would replace the library"}));
}

TEST_F(LibraryCreate, EmbedsTheFilesInSourceThatCompiles) {
    write("one.yaml", {});
    ASSERT_TRUE(ends(create({"--embed-library", "my-gemm", "--embed-library-key", "a\"b\n"}), 0));
    support::writeFile("main.cpp", R"(#include "out/library/my-gemm.cpp"
#include <cstdio>
int main() { std::fwrite(embedded_my_gemm::files[1].bytes, 1, embedded_my_gemm::files[1].size, stdout); })");
    ASSERT_EQ(support::runProcess({"c++", "-std=c++17", "main.cpp", "-o", "main"}).err, "");
    EXPECT_TRUE(support::runProcess({"./main"}).out == support::readFile("out/library/TensileLibrary_gfx942.co"));
    EXPECT_THAT(support::readFile("out/library/my-gemm.cpp"), HasSubstr(R"(("a\042b\012", )"));
}

TEST_F(LibraryCreate, FiltersByTheArchitectureThatAFileNames) {
    writeSeveral();
    support::writeFile("logic/broken.yaml", LogicText{.architecture = "gfx950", .rows = "["}.text());
    write("experimental/new.yaml", {.architecture = "gfx90a", .solutionKeys = {", DepthU: 64"}});
    EXPECT_TRUE(ends(create({"--architecture", "gfx90a;gfx1100", "--generate-sources-and-exit"}), 0,
                     {"1 of 1 solution", "no logic file is for gfx1100", "new.yaml is left out"}));
    EXPECT_THAT(namesIn("out"), ElementsAre(testing::EndsWith("_gfx90a.s"), "assembly/TensileManifest.txt"));
    EXPECT_TRUE(ends(create(), 2, {"logic/broken.yaml:9:"}));
    EXPECT_TRUE(ends(create({"--architecture", "gfx1201"}), 2, {"no logic file is for gfx1201"}));
    EXPECT_TRUE(ends(create({"--architecture", "gfx942:xnack-"}), 2, {"leave the features out"}));
    EXPECT_TRUE(ends(create({"--lazy-library-loading", "--no-merge-files"}), 2, {"needs merged files"}));
    EXPECT_TRUE(ends(create({"--embed-library", "../up"}), 2, {"letters, digits"}));
}

TEST_F(LibraryCreate, StopsAtAKernelThatCannotBeBuiltUnlessToldToKeepGoing) {
    write("one.yaml", {});
    ASSERT_TRUE(ends(create(), 0));
    const auto before = filesIn("out");
    write("one.yaml", {.solutionKeys = {", CustomKernelName: own", ", DepthU: 32"},
                       .rows = "[[1, 1, 1, 1], [0, 0]], [[2, 2, 1, 2], [0, 0]], [[3, 3, 1, 3], [1, 0]]"});
    EXPECT_TRUE(ends(create(), 1, {"logic/one.yaml:6: solution 0 cannot be built: CustomKernelName", "--keep-going"}));
    EXPECT_TRUE(filesIn("out") == before);
    EXPECT_TRUE(
        ends(create({"--keep-going", "-q", "--json", "report.json"}), 0, {"solution 0 is dropped, with 2 table rows"}));
    EXPECT_THAT(support::readFile("report.json"),
                AllOf(HasSubstr("\"dropped\": 1"), HasSubstr("\"index\": 621281280")));
    EXPECT_TRUE(ends(verify(), 0, {"1 solution; 1 of 1 exact size"}));
}

TEST_F(LibraryCreate, DropsWhatTheAssemblerRefuses) {
    write("one.yaml", {.solutionKeys = {"", ", DepthU: 32", ", StaggerU: 0"}, .rows = "[[1, 1, 1, 1], [1, 0]]"});
    tamper([](Kernel& kernel) {
        if (kernel.name.find("MT16x16x16") != std::string::npos) {
            kernel.code = replaceAll(kernel.code, "s_endpgm", "s_finish");
        }
    });
    EXPECT_TRUE(ends(
        createTampered(), 1,
        {"solution 0 cannot be built: LLVM cannot assemble the kernel: invalid instruction", "solution 2 cannot"}));
    EXPECT_THAT(namesIn("out"), ElementsAre());
    EXPECT_TRUE(ends(createTampered(true), 0, {"1 of 3 solutions"}));
    EXPECT_TRUE(ends(verify(), 0));
    EXPECT_EQ(library::loadLibrary("out").library.solutions.begin()->first, 621281280);
}

TEST_F(LibraryCreate, FailsAndNamesTheParametersThatANameLeavesOut) {
    fs::create_directory("logic");
    fs::copy(corpusLogic / "line_alignment.yaml", "logic");
    tamper([](Kernel& kernel) {
        for (std::string* text : {&kernel.name, &kernel.code, &kernel.metadata}) {
            *text = replaceAll(replaceAll(*text, "_BAI1", ""), "_KRS1", "");
        }
    });
    EXPECT_TRUE(ends(createTampered(true), 1,
                     {"are different kernels with one name", "They differ in BAddrInterleave, KRingShift."}));
    EXPECT_FALSE(fs::exists("out"));
}

TEST_F(LibraryCreate, LeavesThePreviousLibraryWholeWhenKilled) {
    write("one.yaml", {});
    ASSERT_TRUE(ends(create(), 0));
    const auto before = filesIn("out/library");
    write("one.yaml", {.solutionKeys = {", DepthU: 32"}});
    const auto hasDrafts = [] {
        return std::any_of(fs::directory_iterator("out"), fs::directory_iterator(),
                           [](const fs::directory_entry& each) { return support::holdsDrafts(each.path()); });
    };
    tamper([=](Kernel&) {
        if (hasDrafts()) {
            std::raise(SIGKILL);
        }
    });
    EXPECT_EXIT(createTampered(), testing::KilledBySignal(SIGKILL), "");
    EXPECT_TRUE(filesIn("out/library") == before);
    EXPECT_TRUE(ends(create(), 0));
    EXPECT_FALSE(hasDrafts());
    EXPECT_FALSE(filesIn("out/library") == before);
}

TEST_F(LibraryCreate, DeletesNoFileThatItDidNotWrite) {
    write("one.yaml", {});
    support::writeFile("out/library/notes.txt", "mine");
    EXPECT_TRUE(ends(create(), 2, {"notes.txt is not an output"}));
    EXPECT_THAT(namesIn("out"), ElementsAre("library/notes.txt"));
}

TEST_F(LibraryCreate, ShowsABarOnATerminal) {
    writeSeveral();
    std::ostringstream out;
    cli::ProgressBar bar(out, out,
                         [now = cli::ProgressBar::Time()]() mutable { return now += std::chrono::seconds(1); });
    cli::runLibraryCreate({.create = {.logic = "logic", .output = "out"}}, {.out = out, .err = out, .bar = &bar});
    EXPECT_THAT(out.str(), HasSubstr(" 50% reading, 0:02 left"));
}

TEST_F(LibraryVerify, FindsMissingExtraAndAlteredFilesAndAbsentKernels) {
    write("one.yaml", {.solutionKeys = {", DepthU: 64"}});
    ASSERT_TRUE(ends(create({}, "other"), 0));
    write("one.yaml", {});
    ASSERT_TRUE(ends(create(), 0));
    const fs::path object = "library/TensileLibrary_gfx942.co";

    support::writeFile("out/library/stray.co", "");
    EXPECT_TRUE(ends(verify(), 1, {"stray.co: the manifest does not list it [extra]", "1 finding"}));
    fs::remove("out/library/stray.co");
    fs::copy_file("other" / object, "out" / object, fs::copy_options::overwrite_existing);
    EXPECT_TRUE(ends(verify(), 1, {"gfx942.co: its hash is not the manifest's [altered]"}));
    library::writeManifest("out/library", library::manifestOf("out/library"));
    EXPECT_TRUE(ends(create({"--verify-manifest"}), 1, {"the kernel of solution 621281280 is absent", "1 finding"}));
    EXPECT_TRUE(ends(select({"--transA", "T", "--size", "64,64,1,64"}), 2, {"is absent"}));
    fs::remove("out" / object);
    EXPECT_TRUE(ends(verify(), 1, {"gfx942.co: the manifest lists it, but it is missing [missing]"}));
    support::writeFile("out/library/TensileLibrary.dat", std::string(100'000, '\x91'));
    EXPECT_TRUE(ends(verify(), 1, {"TensileLibrary.dat: cannot read the library"}));
}

TEST_F(LibraryCreate, PutsEachHelperOnceWhereTheRuntimeLooks) {
    write("one.yaml", {.solutionKeys = {", GlobalSplitU: 2", ", DepthU: 32, GlobalSplitU: 4"}, .rows = ""});
    ASSERT_TRUE(ends(create(), 0));
    EXPECT_THAT(toolchain::kernelNamesIn(support::readFile("out/library/Kernels.so-000-gfx942.hsaco")),
                ElementsAre("Cijk_SH_PostGSU2_VW1", "Cijk_SH_PostGSU2_VW2", "Cijk_SH_PostGSU2_VW4"));
    EXPECT_EQ(toolchain::kernelNamesIn(support::readFile("out/library/TensileLibrary_gfx942.co")).size(), 2);
    EXPECT_TRUE(ends(verify(), 0));
    EXPECT_TRUE(ends(run({"verify", "out"}), 0, {"2 passed"}));

    write("one.yaml", {});
    ASSERT_TRUE(ends(create({"--lazy-library-loading"}, "plain"), 0));
    EXPECT_TRUE(ends(run({"verify", "plain"}), 0, {"1 passed"}));
    fs::copy("plain/library/Kernels.so-000-gfx942.hsaco", "out/library", fs::copy_options::overwrite_existing);
    library::writeManifest("out/library", library::manifestOf("out/library"));
    EXPECT_TRUE(ends(verify(), 1, {"is absent: Cijk_SH_PostGSU2_VW4 [absent-helper]"}));
    EXPECT_TRUE(ends(run({"verify", "out"}), 1, {"lacks the helper kernel Cijk_SH_PostGSU2_VW1"}));
}

TEST_F(LibraryCreate, RefusesTwoHelpersWithOneName) {
    const std::string types = ", DataType: 8, DestDataType: 8, ComputeDataType: ";
    const std::vector<std::string> split{", MatrixInstruction: [16, 16, 32, 1], DepthU: 32, GlobalSplitU: 2"};
    write("a.yaml", {.problemKeys = types + "6", .solutionKeys = split, .rows = ""});
    write("b.yaml", {.problemKeys = types + "0", .solutionKeys = split, .rows = ""});
    EXPECT_TRUE(
        ends(create(), 1,
             {"b.yaml:6: solution 0 cannot be built", "a.yaml:6: solution 0 needs other code", "[helper-collision]"}));
}

TEST_F(LibraryVerify, RefusesALaterFormat) {
    write("one.yaml", {});
    ASSERT_TRUE(ends(create({"--library-format", "yaml"}), 0));
    const auto renumber = [](const fs::path& path) {
        support::writeFile(
            path, replaceAll(replaceAll(support::readFile(path), "format 2", "format 3"), "format 1", "format 3"));
    };
    renumber("out/library/TensileLibrary.yaml");
    EXPECT_TRUE(ends(select({"--size", "1,1,1,1"}), 2, {"it has format 3"}));
    renumber("out/library/TensileManifest.txt");
    EXPECT_TRUE(ends(verify(), 2, {"this manifest has format 3"}));
    EXPECT_TRUE(ends(create(), 2, {"this manifest has format 3"}));
    EXPECT_TRUE(ends(verify("logic"), 2, {"there is no library/TensileManifest.txt"}));
}

} // namespace
} // namespace kernelpin::tests

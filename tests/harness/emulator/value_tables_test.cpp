// Runs each row of the tables in values/ on each of its targets.

#include "harness/support/files.hpp"
#include "harness/support/text.hpp"
#include "harness/toolchain/llvm.hpp"
#include "tests/harness/emulator/value_table.hpp"
#include "tests/harness/emulator/value_test.hpp"

#include <fmt/core.h>

#include <cstring>

namespace kernelpin::emulator::testing {
namespace {

constexpr std::string_view placeholder = "s_nop 13";

/// A workgroup of one thread loads a case, runs the placeholder, and stores what an instruction may have changed.
KernelImage frameFor(Target target) {
    const bool isGfx12 = isIn(target, sinceGfx12);
    const std::string pause =
        std::string(isGfx12 ? "s_wait_loadcnt_dscnt 0\ns_wait_storecnt 0\ns_wait_kmcnt 0\ns_wait_alu 0"
                            : "s_waitcnt 0") +
        (waveSizeOf(target) == 64 ? "\ns_nop 7" : "\nv_nop\nv_nop");
    const std::string body = fmt::format(
        R"(s_load_dwordx2 s[4:5], s[0:1], 0
           s_load_dwordx2 s[6:7], s[0:1], 16
           s_mul_i32 s3, s2, 4 * {count}
           {pause}
           s_load_dwordx16 s[16:31], s[4:5], s3 offset:4 * {sgprs}
           s_load_dwordx8 s[32:39], s[4:5], s3 offset:4 * {vcc}
           {pause}
           s_mov_b64 exec, s[34:35]
           s_add_u32 s12, s3, 4 * {global}
           s_add_u32 s13, s12, s6
           v_mov_b32 v2, s3
           v_mov_b32 v12, 0
           v_mov_b32 v13, s12
           v_mov_b32 v14, s13
           v_mov_b32 v15, s7
           global_load_dwordx4 v[16:19], v2, s[4:5]
           global_load_dwordx4 v[20:23], v2, s[4:5] offset:16
           global_load_dwordx4 v[24:27], v2, s[4:5] offset:32
           global_load_dwordx4 v[28:31], v2, s[4:5] offset:48
           global_load_dwordx4 v[4:7], v2, s[4:5] offset:4 * {lds}
           global_load_dwordx4 v[8:11], v2, s[4:5] offset:4 * {global}
           {pause}
           ds_write_b128 v12, v[4:7]
           ds_write_b32 v12, v12 offset:1024
           ds_write_b32 v12, v12 offset:1028
           global_store_dwordx4 v2, v[8:11], s[6:7] offset:4 * {global}
           s_mov_b64 vcc, s[32:33]
           s_cmp_lg_u32 s36, 0
           {pause}
           {placeholder}
           {pause}
           s_mov_b64 s[32:33], exec
           s_cselect_b32 s36, 1, 0
           s_mov_b64 exec, s[34:35]
           ds_read_b128 v[4:7], v12
           {pause}
           global_store_dwordx4 v2, v[16:19], s[6:7]
           global_store_dwordx4 v2, v[20:23], s[6:7] offset:16
           global_store_dwordx4 v2, v[4:7], s[6:7] offset:4 * {lds}
           s_mov_b64 exec, 1
           v_mov_b32 v40, s3
           v_mov_b32 v32, vcc_lo
           v_mov_b32 v33, vcc_hi
           v_mov_b32 v34, s32
           v_mov_b32 v35, s33
           v_mov_b32 v36, s36
           v_mov_b32 v38, s16
           v_mov_b32 v39, s17
           global_store_dwordx4 v40, v[32:35], s[6:7] offset:4 * {vcc}
           global_store_dword v40, v36, s[6:7] offset:4 * {scc}
           global_store_dwordx2 v40, v[38:39], s[6:7] offset:4 * {sgprs})",
        fmt::arg("pause", pause), fmt::arg("placeholder", placeholder), fmt::arg("count", slot::count),
        fmt::arg("sgprs", slot::sgprs), fmt::arg("vcc", slot::vcc), fmt::arg("scc", slot::scc),
        fmt::arg("lds", slot::lds), fmt::arg("global", slot::global));
    return assemble({body, target, ".amdhsa_next_free_sgpr 48\n.amdhsa_group_segment_fixed_size 1032"}).image();
}

/// The rows' instructions as LLVM prints them. That also shows that the target has them.
std::vector<std::string> printedForms(Target target, const std::vector<ValueRow>& rows) {
    std::string source;
    for (const ValueRow& row : rows) {
        std::string text = row.instruction;
        for (std::size_t at = 0; waveSizeOf(target) == 32 && (at = text.find("vcc", at)) != std::string::npos;) {
            text.insert(at += 3, "_lo");
        }
        source += text + "\n";
    }
    const support::TemporaryFolder folder;
    support::writeFile(folder.path() / "rows.s", source);
    const support::ProcessResult printed = toolchain::Llvm().run(
        "llvm-mc", {"-triple=amdgcn-amd-amdhsa", fmt::format("-mcpu={}", nameOf(target)),
                    isIn(target, sinceGfx12) ? "-mattr=+real-true16" : "-mattr=", folder.path() / "rows.s"});
    EXPECT_EQ(printed.err, "");
    std::vector<std::string> forms;
    for (const std::string_view line : support::linesOf(printed.out)) {
        if (const std::string_view form = support::trimmed(line); !form.empty() && !form.starts_with('.')) {
            forms.emplace_back(form);
        }
    }
    return forms;
}

Launch launchFor(const std::vector<Series>& given) {
    const auto cases = static_cast<unsigned>(given.front().cases.size());
    Dwords usual(slot::count);
    std::fill_n(&usual[slot::vgprs], 4, 0xAAAA'AAAA);
    std::fill_n(&usual[slot::sgprs], 4, 0xAAAA'AAAA);
    usual[slot::exec] = 1;
    Launch launch{.threads = 1, .workgroups = cases, .outputDwords = cases * slot::count, .zeroesOutput = true};
    for (unsigned index = 0; index < cases; ++index) {
        launch.input.insert(launch.input.end(), usual.begin(), usual.end());
        for (const Series& series : given) {
            std::memcpy(&launch.input[index * slot::count + series.slot], &series.cases[index].low, 4 * series.dwords);
        }
    }
    return launch;
}

void expectResults(const ValueRow& row, const Dwords& output) {
    for (const Series& series : row.results) {
        for (std::size_t index = 0; index < series.cases.size(); ++index) {
            std::uint64_t value = 0;
            std::memcpy(&value, &output[index * slot::count + series.slot], 4 * series.dwords);
            if (!series.cases[index].has(value)) {
                FAIL() << fmt::format("in case {}, {} is {:x}", index + 1, series.name, value);
            }
        }
    }
}

VALUE_TEST(ValueTables, EachRowHoldsOnEachOfItsTargets) {
    std::vector<ValueRow> everyRow;
    for (const auto& file : std::filesystem::directory_iterator("tests/harness/emulator/values")) {
        if (file.path().extension() == ".txt") {
            std::ranges::move(readValueTable(file), std::back_inserter(everyRow));
        }
    }
    for (const Target target : tableTargets) {
        std::vector<ValueRow> rows;
        std::ranges::copy_if(everyRow, std::back_inserter(rows),
                             [&](const ValueRow& row) { return isIn(target, row.targets); });
        const std::vector<std::string> forms = printedForms(target, rows);
        ASSERT_EQ(forms.size(), rows.size());
        KernelImage image = frameFor(target);
        std::string& text = std::ranges::find(image.listing, placeholder, &ListedInstruction::text)->text;
        for (std::size_t index = 0; index < rows.size(); ++index) {
            const ValueRow& row = rows[index];
            text = forms[index];
            SCOPED_TRACE(fmt::format("{}: {} on {}", row.place, text, nameOf(target)));
            checkOutput(Program(image), launchFor(*row.given),
                        [&](const Dwords& output) { expectResults(row, output); });
        }
    }
}

VALUE_TEST(ValueTables, AgprsWhichNoTableCanNameHoldWhatIsMovedThere) {
    expectOutput({R"(v_accvgpr_write_b32 a1, v1
                     s_nop 2
                     v_accvgpr_mov_b32 a2, a1
                     s_nop 2
                     v_accvgpr_read_b32 v2, a2
                     buffer_store_dword v2, v1, s[8:11], 0 offen)"},
                 {.threads = 3, .outputDwords = 3}, {0, 4, 8});
}

} // namespace
} // namespace kernelpin::emulator::testing

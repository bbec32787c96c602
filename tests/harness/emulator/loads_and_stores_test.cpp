// The values of every plain load and store, in every family.
#include "tests/harness/emulator/memory_kernels.hpp"

#include <fmt/format.h>

#include <cstring>

namespace kernelpin::emulator::testing {
namespace {

constexpr unsigned accessingThreads = 8;
constexpr std::uint32_t filler = 0xAAAA'AAAA;
/// Together they have every name, and both ways of treating the other half of a register.
constexpr Target targets[] = {Target::Gfx942, Target::Gfx1100};

struct Width {
    const char* name;
    const char* nameInLds;
    unsigned bytes;
    bool isSigned = false;

    bool isHalf() const { return std::string_view(name).find("d16") != std::string_view::npos; }
    bool isHigh() const { return std::string_view(name).ends_with("_hi"); }
    std::string registers() const { return bytes <= 4 ? "v4" : fmt::format("v[4:{}]", 3 + bytes / 4); }
};

constexpr Width loads[] = {
    {"ubyte", "u8", 1},
    {"sbyte", "i8", 1, true},
    {"ushort", "u16", 2},
    {"sshort", "i16", 2, true},
    {"ubyte_d16", "u8_d16", 1},
    {"ubyte_d16_hi", "u8_d16_hi", 1},
    {"sbyte_d16", "i8_d16", 1, true},
    {"sbyte_d16_hi", "i8_d16_hi", 1, true},
    {"short_d16", "u16_d16", 2},
    {"short_d16_hi", "u16_d16_hi", 2},
    {"dword", "b32", 4},
    {"dwordx2", "b64", 8},
    {"dwordx3", "b96", 12},
    {"dwordx4", "b128", 16},
};

constexpr Width stores[] = {
    {"byte", "b8", 1},   {"byte_d16_hi", "b8_d16_hi", 1}, {"short", "b16", 2},    {"short_d16_hi", "b16_d16_hi", 2},
    {"dword", "b32", 4}, {"dwordx2", "b64", 8},           {"dwordx3", "b96", 12}, {"dwordx4", "b128", 16}};

/// A lane has 32 bytes. The access is at its byte 3, so that it crosses the dwords of scratch.
constexpr unsigned laneBytes = 32;
constexpr unsigned start = 3;

/// In its texts, {0} is the width's name, {1} its name in LDS, and {2} the registers. v1 is the lane's offset, and
/// v[2:3] its flat address.
struct Family {
    const char* load;
    const char* store;
    const char* flatAddress = "";
    /// They move the lane's bytes between v[8:15] and LDS or scratch.
    const char* fill = "";
    const char* drain = "";
};

constexpr const char* fillLds = "ds_write_b128 v1, v[8:11]\nds_write_b128 v1, v[12:15] offset:16";
constexpr const char* drainLds = "ds_read_b128 v[8:11], v1\nds_read_b128 v[12:15], v1 offset:16";
constexpr const char* fillScratch =
    "scratch_store_dwordx4 off, v[8:11], off\nscratch_store_dwordx4 off, v[12:15], off offset:16";
constexpr const char* drainScratch =
    "scratch_load_dwordx4 v[8:11], off, off\nscratch_load_dwordx4 v[12:15], off, off offset:16";
constexpr const char* flatLoad = "flat_load_{0} {2}, v[2:3] offset:3";
constexpr const char* flatStore = "flat_store_{0} v[2:3], {2} offset:3";

constexpr Family families[] = {
    {"buffer_load_{0} {2}, v1, s[4:7], ZERO offen offset:3", "buffer_store_{0} {2}, v1, s[8:11], ZERO offen offset:3"},
    {"global_load_{0} {2}, v1, s[12:13] offset:3", "global_store_{0} v1, {2}, s[14:15] offset:3"},
    {flatLoad, flatStore, "v_mad_u64_u32 v[2:3], CARRY, v0, 32, s[20:21]"},
    {flatLoad, flatStore, "s_mov_b64 s[20:21], src_shared_base\nv_mov_b32 v2, v1\nv_mov_b32 v3, s21", fillLds,
     drainLds},
    {flatLoad, flatStore, "s_mov_b64 s[20:21], src_private_base\nv_mov_b32 v2, 0\nv_mov_b32 v3, s21", fillScratch,
     drainScratch},
    {"scratch_load_{0} {2}, v2, s20 offset:1", "scratch_store_{0} v2, {2}, s20 offset:1",
     "v_mov_b32 v2, 1\ns_mov_b32 s20, 1", fillScratch, drainScratch},
    {"ds_read_{1} {2}, v1 offset:3", "ds_write_{1} v1, {2} offset:3", "", fillLds, drainLds},
};

std::string spelt(const char* text, const Width& width) {
    return fmt::format(fmt::runtime(text), width.name, width.nameInLds, width.registers());
}

const std::string fetchLane = R"(v_lshlrev_b32 v1, 5, v0
                                 buffer_load_dwordx4 v[8:11], v1, s[4:7], ZERO offen
                                 buffer_load_dwordx4 v[12:15], v1, s[4:7], ZERO offen offset:16
                                 WAIT
                                 )";

std::uint8_t* bytesOf(Dwords& dwords) {
    return reinterpret_cast<std::uint8_t*>(dwords.data());
}

Dwords loaded(Dwords input, const Width& width, Target target) {
    Dwords output(4 * accessingThreads, filler);
    for (unsigned lane = 0; lane < accessingThreads; ++lane) {
        std::uint32_t& first = output[4 * lane];
        first = 0;
        std::memcpy(&first, bytesOf(input) + lane * laneBytes + start, width.bytes);
        if (width.isSigned) {
            first = width.bytes == 1 ? static_cast<std::int8_t>(first) : static_cast<std::int16_t>(first);
        }
        if (width.isHalf()) {
            const std::uint32_t other = isIn(target, gfx9) ? 0 : filler & 0xFFFF;
            first = width.isHigh() ? first << 16 | other : other << 16 | (first & 0xFFFF);
        }
    }
    return output;
}

VALUE_TEST(Loads, ExtendAndPlaceEveryWidthInEveryFamily) {
    const Dwords input = scrambled(accessingThreads * laneBytes / 4);
    std::vector<ValueCase> cases;
    for (const Target target : targets) {
        for (const Family& family : families) {
            for (const Width& width : loads) {
                const std::string body =
                    fetchLane + fmt::format(R"({}
                                                                    s_mov_b64 s[20:21], s[12:13]
                                                                    {}
                                                                    .irp r,4,5,6,7
                                                                    v_mov_b32 v\r, {}
                                                                    .endr
                                                                    WAIT
                                                                    {}
                                                                    WAIT
                                                                    v_lshlrev_b32 v1, 4, v0
                                                                    buffer_store_dwordx4 v[4:7], v1, s[8:11], ZERO offen)",
                                            family.fill, family.flatAddress, filler, spelt(family.load, width));
                cases.push_back({memoryKernel(target, body), {input, accessingThreads}, loaded(input, width, target)});
            }
        }
    }
    expectOutputs(cases);
}

VALUE_TEST(Stores, ChangeOnlyTheirBytesInEveryFamily) {
    Dwords input = scrambled(accessingThreads * laneBytes / 4);
    std::vector<ValueCase> cases;
    for (const Width& width : stores) {
        Dwords expected = input;
        for (unsigned lane = 0; lane < accessingThreads; ++lane) {
            std::memcpy(bytesOf(expected) + lane * laneBytes + start,
                        bytesOf(input) + lane * laneBytes + 16 + (width.isHigh() ? 2 : 0), width.bytes);
        }
        for (const Target target : targets) {
            for (const Family& family : families) {
                const std::string copyOut = "buffer_store_dwordx4 v[8:11], v1, s[8:11], ZERO offen\n"
                                            "buffer_store_dwordx4 v[12:15], v1, s[8:11], ZERO offen offset:16";
                const bool isInMemory = std::string_view(family.fill).empty();
                const std::string body =
                    fetchLane + fmt::format(R"({}
                                                                    s_mov_b64 s[20:21], s[14:15]
                                                                    {}
                                                                    buffer_load_dwordx4 v[4:7], v1, s[4:7], ZERO offen offset:16
                                                                    WAIT
                                                                    {}
                                                                    WAIT
                                                                    {}
                                                                    WAIT
                                                                    {})",
                                            isInMemory ? copyOut : family.fill, family.flatAddress,
                                            spelt(family.store, width), family.drain, isInMemory ? "" : copyOut);
                cases.push_back({memoryKernel(target, body), {input, accessingThreads}, expected});
            }
        }
    }
    expectOutputs(cases);
}

VALUE_TEST(LdsPairs, CountTheirOffsetsInElements) {
    std::vector<ValueCase> cases;
    for (const Target target : targets) {
        for (const unsigned dwords : {1, 2}) {
            for (const unsigned stride : {1, 64}) {
                const std::string name = fmt::format("2{}_b{}", stride == 1 ? "" : "st64", 32 * dwords);
                const auto vectors = [](unsigned first, unsigned count) {
                    return fmt::format("v[{}:{}]", first, first + count - 1);
                };
                const std::string first = vectors(4, dwords);
                const std::string second = vectors(4 + dwords, dwords);
                const std::string both = vectors(4, 2 * dwords);
                const unsigned unit = 4 * dwords * stride;
                const auto kernel = [&](const std::string& middle) {
                    return memoryKernel(target, "buffer_load_dwordx4 v[4:7], off, s[4:7], ZERO\nWAIT\n" + middle +
                                                    "\nWAIT\nbuffer_store_dwordx4 v[4:7], off, s[8:11], ZERO");
                };
                const Dwords swapped = dwords == 1 ? Dwords{1, 0, 2, 3} : Dwords{2, 3, 0, 1};
                cases.push_back({kernel(fmt::format("ds_write{0} v1, {1}, {2} offset0:3 offset1:1\n"
                                                    "ds_read_b{3} {1}, v1 offset:{4}\nds_read_b{3} {2}, v1 offset:{5}",
                                                    name, first, second, 32 * dwords, unit, 3 * unit)),
                                 {counting(4), 1},
                                 swapped});
                cases.push_back(
                    {kernel(fmt::format("ds_write_b{3} v1, {1} offset:{4}\nds_write_b{3} v1, {2} offset:{5}\n"
                                        "ds_read{0} {6}, v1 offset0:3 offset1:1",
                                        name, first, second, 32 * dwords, unit, 3 * unit, both)),
                     {counting(4), 1},
                     swapped});
            }
        }
    }
    expectOutputs(cases);
}

VALUE_TEST(LdsPairs, WithEqualOffsetsStoreOnlyTheFirstData) {
    expectOutput(memoryKernel(Target::Gfx942, R"(ds_write2_b32 v1, v0, v1 offset0:2 offset1:2
                                                 ds_read_b32 v2, v1 offset:8
                                                 WAIT
                                                 buffer_store_dword v2, v1, s[8:11], 0 offen)"),
                 {.threads = 3, .outputDwords = 3}, {0, 1, 2});
}

VALUE_TEST(Addresses, FollowTheLaneInTheAddtidForms) {
    const std::string copyOut = "WAIT\nbuffer_store_dword v2, v1, s[8:11], ZERO offen";
    const auto withM0 = [&](const std::string& body) { return "s_mov_b32 m0, 0x30010\ns_nop 0\n" + body + copyOut; };
    std::vector<ValueCase> cases{
        {memoryKernel(Target::Gfx1100, "global_load_addtid_b32 v2, s[12:13] offset:8\n" + copyOut),
         {counting(8), 3},
         {2, 3, 4}},
        {memoryKernel(Target::Gfx1201, "global_store_addtid_b32 v0, s[14:15] offset:4"),
         {.threads = 3, .zeroesOutput = true},
         {0, 0, 1, 2}}};
    for (const Target target : targets) {
        cases.push_back(
            {memoryKernel(target, withM0("ds_write_addtid_b32 v1 offset:8\nds_read_b32 v2, v1 offset:24\n")),
             {.threads = 3},
             {0, 4, 8}});
        cases.push_back(
            {memoryKernel(target, withM0("ds_write_b32 v1, v0 offset:24\nds_read_addtid_b32 v2 offset:8\n")),
             {.threads = 3},
             {0, 1, 2}});
    }
    expectOutputs(cases);
}

VALUE_TEST(Blocks, MoveOnlyTheDwordsOfTheirMask) {
    const std::string setUp = ".irp r,4,5,6,7\nv_mov_b32 v\\r, \\r\n.endr\ns_mov_b32 m0, 10\n";
    const std::string copyOut = "WAIT\nbuffer_store_dwordx4 v[4:7], off, s[8:11], ZERO";
    const std::string fill = "buffer_load_dwordx4 v[40:43], off, s[4:7], ZERO\nWAIT\n"
                             "scratch_store_dwordx4 off, v[40:43], off offset:48\nWAIT\n";
    const Launch launch{.input = {10, 11, 12, 13}, .threads = 1, .zeroesOutput = true};
    const auto kernel = [&](const std::string& body) { return memoryKernel(Target::Gfx1201, setUp + body); };
    expectOutputs({
        {kernel("global_load_block v[4:35], v1, s[12:13]\n" + copyOut), launch, {4, 11, 6, 13}},
        {kernel("global_store_block v1, v[4:35], s[14:15]"), launch, {0, 5, 0, 7}},
        {kernel(fill + "scratch_load_block v[4:35], off, off offset:48\n" + copyOut), launch, {4, 11, 6, 13}},
        {kernel(fill +
                "scratch_store_block off, v[4:35], off offset:48\nscratch_load_dwordx4 v[4:7], off, off offset:48\n" +
                copyOut),
         launch,
         {10, 5, 12, 7}},
    });
}

VALUE_TEST(Loads, AreThePlainOnesWhenMonitoredOrMulticast) {
    std::vector<ValueCase> cases;
    for (const char* stem : {"global_load_monitor", "flat_load_monitor", "cluster_load"}) {
        for (const unsigned dwords : {1, 2, 4}) {
            const std::string body = fmt::format(R"(s_mov_b32 m0, 1
                                                    {0}_b{1} v[4:{2}], v1, s[12:13] offset:4
                                                    WAIT
                                                    buffer_store_b{1} v[4:{2}], off, s[8:11], null)",
                                                 stem, 32 * dwords, 3 + dwords);
            const Dwords input = counting(5);
            cases.push_back(
                {memoryKernel(Target::Gfx1250, body), {input, 1}, {input.begin() + 1, input.begin() + 1 + dwords}});
        }
    }
    expectOutputs(cases);
}

} // namespace
} // namespace kernelpin::emulator::testing

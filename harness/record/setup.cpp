#include "harness/record/setup.hpp"

#include "harness/isa/target.hpp"
#include "harness/record/mix.hpp"
#include "harness/support/patterns.hpp"

#include <algorithm>
#include <cstring>
#include <fmt/format.h>
#include <utility>

namespace kernelpin::record {
namespace {

using isa::Generation;
using isa::generationOf;

/// A row of "Kernel Descriptor" in LLVM's AMDGPUUsage.
struct Field {
    std::string_view directive;
    unsigned byte;
    unsigned shift;
    unsigned width;
    std::uint32_t byDefault = 0;
    unsigned userSgprs = 0; ///< For each unit of its value.
};

constexpr std::string_view directivePrefix = ".amdhsa_";
constexpr unsigned entryOffset = 16;
constexpr unsigned rsrc3 = 44;
constexpr unsigned rsrc1 = 48;
constexpr unsigned rsrc2 = 52;
constexpr unsigned properties = 56;

// In the order of `Setting`.
constexpr std::array<Field, static_cast<std::size_t>(Setting::Count)> fields = {{
    {".amdhsa_group_segment_fixed_size", 0, 0, 32},
    {".amdhsa_private_segment_fixed_size", 4, 0, 32},
    {".amdhsa_user_sgpr_private_segment_buffer", properties, 0, 1, 0, 4},
    {".amdhsa_user_sgpr_dispatch_ptr", properties, 1, 1, 0, 2},
    {".amdhsa_user_sgpr_queue_ptr", properties, 2, 1, 0, 2},
    {".amdhsa_user_sgpr_kernarg_segment_ptr", properties, 3, 1, 0, 2},
    {".amdhsa_user_sgpr_dispatch_id", properties, 4, 1, 0, 2},
    {".amdhsa_user_sgpr_flat_scratch_init", properties, 5, 1, 0, 2},
    {".amdhsa_user_sgpr_private_segment_size", properties, 6, 1, 0, 1},
    {".amdhsa_user_sgpr_kernarg_preload_length", properties, 16, 7, 0, 1},
    {".amdhsa_user_sgpr_kernarg_preload_offset", properties, 23, 9},
    {".amdhsa_user_sgpr_count", rsrc2, 1, 6},
    {".amdhsa_system_sgpr_workgroup_id_x", rsrc2, 7, 1, 1},
    {".amdhsa_system_sgpr_workgroup_id_y", rsrc2, 8, 1},
    {".amdhsa_system_sgpr_workgroup_id_z", rsrc2, 9, 1},
    {".amdhsa_system_sgpr_workgroup_info", rsrc2, 10, 1},
    {".amdhsa_system_vgpr_workitem_id", rsrc2, 11, 2},
    {".amdhsa_float_round_mode_32", rsrc1, 12, 2},
    {".amdhsa_float_round_mode_16_64", rsrc1, 14, 2},
    {".amdhsa_float_denorm_mode_32", rsrc1, 16, 2},
    {".amdhsa_float_denorm_mode_16_64", rsrc1, 18, 2, 3},
    {".amdhsa_dx10_clamp", rsrc1, 21, 1, 1},
    {".amdhsa_ieee_mode", rsrc1, 23, 1, 1},
    {".amdhsa_fp16_overflow", rsrc1, 26, 1},
    {".amdhsa_wavefront_size32", properties, 10, 1},
}};
constexpr Field vgprGranules = {".amdhsa_next_free_vgpr", rsrc1, 0, 6};
constexpr Field sgprGranules = {".amdhsa_next_free_sgpr", rsrc1, 6, 4};
constexpr Field accumOffset = {".amdhsa_accum_offset", rsrc3, 0, 6};

/// A field that the code digest does not see.
struct OtherField {
    Field field;
    std::string_view targets = "*";
    std::string_view reservedAs; ///< Set if it follows from the code: its name among those facts.
};

constexpr std::array<OtherField, 22> otherFields = {{
    {{".amdhsa_kernarg_size", 8, 0, 32}},
    {vgprGranules, "*", "vgpr_granules"},
    {sgprGranules, "*", "sgpr_granules"},
    {accumOffset, "gfx9*", "accum_granules"},
    {{".amdhsa_tg_split", rsrc3, 16, 1}, "gfx9*"},
    {{".amdhsa_shared_vgpr_count", rsrc3, 0, 4}, "gfx1[01]*"},
    {{".amdhsa_inst_pref_size", rsrc3, 4, 6}, "gfx11*", "inst_pref_size"},
    {{".amdhsa_inst_pref_size", rsrc3, 4, 8}, "gfx12*", "inst_pref_size"},
    {{".amdhsa_named_barrier_count", rsrc3, 14, 3}, "gfx125*"},
    {{".amdhsa_workgroup_processor_mode", rsrc1, 29, 1, 1}, "gfx1[01]*"},
    {{".amdhsa_workgroup_processor_mode", rsrc1, 29, 1, 1}, "gfx12[0-]*"},
    {{".amdhsa_memory_ordered", rsrc1, 30, 1, 1}, "gfx1*"},
    {{".amdhsa_forward_progress", rsrc1, 31, 1, 1}, "gfx1*"},
    {{".amdhsa_enable_private_segment", rsrc2, 0, 1}},
    {{".amdhsa_exception_fp_ieee_invalid_op", rsrc2, 24, 1}},
    {{".amdhsa_exception_fp_denorm_src", rsrc2, 25, 1}},
    {{".amdhsa_exception_fp_ieee_div_zero", rsrc2, 26, 1}},
    {{".amdhsa_exception_fp_ieee_overflow", rsrc2, 27, 1}},
    {{".amdhsa_exception_fp_ieee_underflow", rsrc2, 28, 1}},
    {{".amdhsa_exception_fp_ieee_inexact", rsrc2, 29, 1}},
    {{".amdhsa_exception_int_div_zero", rsrc2, 30, 1}},
    {{".amdhsa_uses_dynamic_stack", properties, 11, 1}},
}};

struct Machine {
    std::string_view targets;
    unsigned vgprGranule; ///< Like the file's size, for wave64; both double in wave32.
    unsigned vgprFile;
    unsigned maxWaves;
    unsigned ldsKib; ///< Shared by four SIMDs.
};

// The first match counts. A generic target has the limits of its smallest member.
constexpr std::array<Machine, 12> machines = {{
    {"gfx950", 8, 512, 8, 160},
    {"gfx94?", 8, 512, 8, 64},
    {"gfx90a", 8, 512, 8, 64},
    {"gfx90?", 4, 256, 10, 64},
    {"gfx125?", 8, 512, 16, 320},
    {"gfx110[01]", 4, 768, 16, 128},
    {"gfx120?", 4, 768, 16, 128},
    {"gfx1[01]??", 4, 512, 16, 128},
    {"gfx9-4-generic", 8, 512, 8, 64},
    {"gfx9-generic", 4, 256, 10, 64},
    {"gfx12-generic", 4, 768, 16, 128},
    {"gfx1[01]-*", 4, 512, 16, 128},
}};

const Machine* machineOf(std::string_view target) {
    const auto found =
        std::ranges::find_if(machines, [&](const Machine& m) { return support::matchesGlob(m.targets, target); });
    return found == machines.end() ? nullptr : &*found;
}

std::uint32_t extract(std::span<const std::uint8_t, 64> descriptor, const Field& field) {
    std::uint32_t word = 0;
    std::memcpy(&word, &descriptor[field.byte], sizeof word);
    return (word >> field.shift) & ((std::uint64_t{1} << field.width) - 1);
}

using Words = std::array<std::uint32_t, 16>;

/// Sets a field, and returns what it held.
std::uint32_t exchange(Words& words, const Field& field, std::uint32_t value) {
    const auto mask = static_cast<std::uint32_t>(((std::uint64_t{1} << field.width) - 1) << field.shift);
    std::uint32_t& word = words.at(field.byte / sizeof(std::uint32_t));
    return (std::exchange(word, (word & ~mask) | (value << field.shift & mask)) & mask) >> field.shift;
}

bool isOn(const OtherField& row, std::string_view target) {
    return row.targets == "*" || support::matchesGlob(row.targets, target);
}

unsigned divideUp(unsigned value, unsigned divisor) {
    return (value + divisor - 1) / divisor;
}

/// 1 or 0, whatever number a listing gives the flag.
unsigned wave32Bit(const Setup& setup) {
    return setup[Setting::Wave32] != 0 ? 1 : 0;
}

} // namespace

Setup::Setup(std::string_view target) {
    std::ranges::transform(fields, values_.begin(), &Field::byDefault);
    const Generation generation = generationOf(target);
    values_[static_cast<std::size_t>(Setting::Wave32)] = generation == Generation::Gfx9 ? 0 : 1;
    if (generation >= Generation::Gfx12) {
        values_[static_cast<std::size_t>(Setting::Dx10Clamp)] = 0;
        values_[static_cast<std::size_t>(Setting::IeeeMode)] = 0;
    }
    for (const OtherField& row : otherFields) {
        if (row.field.byDefault != 0 && isOn(row, target)) {
            exchange(words_, row.field, row.field.byDefault);
        }
    }
}

Setup Setup::fromDescriptor(std::span<const std::uint8_t, 64> descriptor, std::string_view target) {
    Setup setup;
    std::ranges::transform(fields, setup.values_.begin(), [&](const Field& f) { return extract(descriptor, f); });
    setup.allocatedVgprs_ = (extract(descriptor, vgprGranules) + 1) * setup.vgprGranule(target);
    std::memcpy(setup.words_.data(), descriptor.data(), descriptor.size());
    return setup;
}

void Setup::apply(std::string_view directive, std::uint32_t value, std::string_view target) {
    if (directive == vgprGranules.directive) {
        allocatedVgprs_ = divideUp(std::max(value, 1U), vgprGranule(target)) * vgprGranule(target);
        value = allocatedVgprs_ / vgprGranule(target) - 1;
    } else if (directive == sgprGranules.directive) {
        // gfx9 counts VCC, FLAT_SCRATCH and XNACK_MASK among the SGPRs. Later targets give a wave all there are.
        constexpr unsigned specialSgprs = 6;
        constexpr unsigned sgprGranule = 8;
        value = generationOf(target) == Generation::Gfx9 ? divideUp(value + specialSgprs, sgprGranule) - 1 : 0;
    } else if (directive == accumOffset.directive) {
        constexpr unsigned accumGranule = 4;
        value = value / accumGranule - 1;
    }
    const auto other = std::ranges::find_if(
        otherFields, [&](const OtherField& row) { return row.field.directive == directive && isOn(row, target); });
    if (other != otherFields.end()) {
        exchange(words_, other->field, value);
    } else if (std::ranges::count(fields, directive, &Field::directive) == 0) {
        addFact(unknownDirectives_, directive, std::to_string(value));
    }
    std::uint32_t impliedUserSgprs = 0;
    for (std::size_t i = 0; i < fields.size(); ++i) {
        if (fields[i].directive == directive) {
            values_[i] = value;
        }
        impliedUserSgprs += values_[i] * fields[i].userSgprs;
    }
    std::uint32_t& userSgprs = values_[static_cast<std::size_t>(Setting::UserSgprCount)];
    userSgprs = std::max(userSgprs, impliedUserSgprs);
}

unsigned Setup::vgprGranule(std::string_view target) const {
    constexpr unsigned usualGranule = 4;
    const Machine* machine = machineOf(target);
    return (machine != nullptr ? machine->vgprGranule : usualGranule) << wave32Bit(*this);
}

unsigned Setup::initialSgprs() const {
    const Setup& setup = *this;
    const unsigned scratchOffset = setup[Setting::ScratchBytes] != 0 ? 1 : 0;
    return setup[Setting::UserSgprCount] + setup[Setting::WorkgroupIdX] + setup[Setting::WorkgroupIdY] +
           setup[Setting::WorkgroupIdZ] + setup[Setting::WorkgroupInfo] + scratchOffset;
}

std::vector<std::string> Setup::directives() const {
    std::vector<std::string> lines;
    lines.reserve(fields.size());
    for (std::size_t i = 0; i < fields.size(); ++i) {
        lines.push_back(fmt::format("{} {}", fields[i].directive, values_[i]));
    }
    return lines;
}

std::uint64_t Setup::hash() const {
    std::uint64_t hash = 0;
    for (const std::uint32_t value : values_) {
        hash = mix(hash, value);
    }
    return hash;
}

void Setup::addTo(Interface& interface, std::string_view target) const {
    const auto add = [](std::string& part, std::string_view name, std::uint32_t value) {
        if (value != 0) {
            addFact(part, name.substr(name.starts_with(directivePrefix) ? directivePrefix.size() : 0),
                    std::to_string(value));
        }
    };
    Words rest = words_;
    for (std::size_t i = 0; i < fields.size(); ++i) {
        const bool isMemory = i <= static_cast<std::size_t>(Setting::ScratchBytes);
        add(isMemory ? interface.reserved : interface.descriptor, fields[i].directive, values_[i]);
        exchange(rest, fields[i], 0);
    }
    for (const OtherField& row : otherFields) {
        if (isOn(row, target)) {
            add(row.reservedAs.empty() ? interface.descriptor : interface.reserved,
                row.reservedAs.empty() ? row.field.directive : row.reservedAs, exchange(rest, row.field, 0));
        }
    }
    for (unsigned byte = 0; byte < sizeof rest; byte += sizeof(std::uint32_t)) {
        const std::uint32_t bits = rest.at(byte / sizeof(std::uint32_t));
        if (bits != 0 && (byte < entryOffset || byte >= entryOffset + sizeof(std::uint64_t))) {
            addFact(interface.descriptor, fmt::format("other_bits_at_{}", byte), fmt::format("{:#x}", bits));
        }
    }
    interface.descriptor += unknownDirectives_.empty() ? "" : "; " + unknownDirectives_;
}

unsigned occupancy(const Setup& setup, std::uint64_t ldsBytes, unsigned threads, std::string_view target) {
    const Machine* machine = machineOf(target);
    if (machine == nullptr || setup.allocatedVgprs() == 0) {
        return 0;
    }
    const unsigned wave32 = wave32Bit(setup);
    unsigned waves = std::min(machine->maxWaves, (machine->vgprFile << wave32) / setup.allocatedVgprs());
    if (ldsBytes != 0) {
        constexpr unsigned simds = 4;
        const unsigned workgroups = machine->ldsKib * 1024 / ldsBytes;
        const unsigned wavesPerWorkgroup = divideUp(std::max(threads, 1U), 64 >> wave32);
        waves = std::min(waves, divideUp(workgroups * wavesPerWorkgroup, simds));
    }
    return waves;
}

} // namespace kernelpin::record

#pragma once

#include "harness/emulator/code/lanes.hpp"
#include "harness/emulator/code/model.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

namespace kernelpin::emulator {

// Every bit of every register has a poison bit, set while its value is undefined.

/// Up to 64 bits of scalar data.
struct ScalarValue {
    std::uint64_t bits = 0;
    std::uint64_t poison = 0;

    /// Whether it is not known if the value is zero.
    bool zeroIsUndefined() const { return poison != 0 && (bits & ~poison) == 0; }
};

class ScalarFile {
public:
    void poisonAll() {
        values_.fill(0);
        poison_.fill(allBits);
    }

    /// One register or a pair.
    ScalarValue read(RegisterRange range) const {
        const unsigned index = range.first - reg::firstScalar;
        if (range.count == 1) {
            return {values_[index], poison_[index]};
        }
        return {std::uint64_t{values_[index + 1]} << 32 | values_[index],
                std::uint64_t{poison_[index + 1]} << 32 | poison_[index]};
    }
    ScalarValue read(Register number) const { return read({number, 1}); }

    void write(RegisterRange range, ScalarValue value) {
        const unsigned index = range.first - reg::firstScalar;
        values_[index] = value.bits;
        poison_[index] = value.poison;
        if (range.count == 2) {
            values_[index + 1] = value.bits >> 32;
            poison_[index + 1] = value.poison >> 32;
        }
    }
    void write(Register number, ScalarValue value) { write({number, 1}, value); }

    bool operator==(const ScalarFile&) const = default;

private:
    std::array<std::uint32_t, registerEnd - reg::firstScalar> values_{};
    std::array<std::uint32_t, registerEnd - reg::firstScalar> poison_{};
};

/// VGPRs and AGPRs. A register's poison bits are kept only while some are set and some are not, so clean registers
/// cost one byte to check, and a wave starts without touching its registers.
class VectorFile {
public:
    /// Gives a wave of `lanes` lanes undefined registers. They are one file, in which the AGPRs follow the VGPRs.
    void reset(unsigned vgprs, unsigned agprs, unsigned lanes) {
        agprShift_ = reg::firstAgpr - vgprs;
        values_.resize(std::max<std::size_t>(values_.size(), vgprs + agprs));
        poison_.resize(values_.size());
        contents_.fill(Content::Undefined);
        absentLanes_ = ~lowBits(lanes);
    }

    const Lanes& values(Register number) const { return values_[slotOf(number)]; }
    bool isClean(Register number) const { return contents_[slotOf(number)] <= Content::Clean; }
    /// Whether it is known to be clean, and the same in every lane.
    bool isUniform(Register number) const { return contents_[slotOf(number)] == Content::Uniform; }

    bool isClean(RegisterRange range) const {
        bool clean = true;
        for (Register number = range.first; number < range.end(); ++number) {
            clean &= isClean(number);
        }
        return clean;
    }

    const Lanes& poison(Register number) const {
        switch (contents_[slotOf(number)]) {
        case Content::Uniform:
        case Content::Clean: return noPoison;
        case Content::Undefined: return allPoison;
        default: return poison_[slotOf(number)];
        }
    }

    /// The lanes in which any of the registers has poison.
    LaneMask poisonedLanes(RegisterRange range) const {
        LaneMask lanes = 0;
        for (Register number = range.first; number < range.end(); ++number) {
            if (!isClean(number)) {
                lanes |= nonZeroLanes(poison(number));
            }
        }
        return lanes & ~absentLanes_;
    }

    /// Writes the lanes of `active`. `newPoison` is null for a clean value.
    void write(Register number, const Lanes& newValues, const Lanes* newPoison, LaneMask active) {
        if ((active | absentLanes_) == allLanes && newPoison == nullptr) {
            copyLanes(newValues, overwrite(number));
            return;
        }
        writeSome(number, newValues, newPoison, active);
    }

    /// The register's storage, for a caller that will give every lane a clean value.
    Lanes& overwrite(Register number) {
        contents_[slotOf(number)] = Content::Clean;
        return values_[slotOf(number)];
    }

    /// The same for consecutive registers, whose storage is consecutive too.
    Lanes* overwrite(RegisterRange range) {
        for (Register number = range.first; number < range.end(); ++number) {
            overwrite(number);
        }
        return &values_[slotOf(range.first)];
    }

    /// Gives every lane one clean value.
    void fill(Register number, std::uint32_t value) {
        contents_[slotOf(number)] = Content::Uniform;
        broadcast(value, values_[slotOf(number)]);
    }

    /// Makes exactly these lanes of the register undefined.
    void poisonLanes(Register number, LaneMask lanes) {
        contents_[slotOf(number)] = lanes == 0 ? Content::Clean : Content::PartlyUndefined;
        expand(lanes, poison_[slotOf(number)]);
    }

private:
    enum class Content : std::uint8_t { Uniform, Clean, PartlyUndefined, Undefined };

    static constexpr Lanes noPoison{};
    static constexpr Lanes allPoison = [] {
        Lanes lanes{};
        lanes.fill(allBits);
        return lanes;
    }();

    unsigned slotOf(Register number) const { return number - (number < reg::firstAgpr ? 0 : agprShift_); }

    [[gnu::noinline]] void writeSome(Register number, const Lanes& newValues, const Lanes* newPoison, LaneMask active);
    static void blend(VectorFile& file, Register number, const Lanes& newValues, const Lanes* newPoison,
                      LaneMask active);

    unsigned agprShift_ = 0;
    std::array<Content, reg::firstAgpr> contents_{};
    std::vector<Lanes> values_;
    std::vector<Lanes> poison_;
    LaneMask absentLanes_ = 0; ///< The upper lanes of a wave of 32. What they hold means nothing.
};

} // namespace kernelpin::emulator

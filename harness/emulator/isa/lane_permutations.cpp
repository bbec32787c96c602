#include "harness/emulator/isa/lane_permutations.hpp"

#include "harness/emulator/isa/lane_source.hpp"
#include "harness/emulator/isa/swizzle_pattern.hpp"

namespace kernelpin::emulator {
namespace {

/// What a lane gets when the lane that it reads is inactive.
enum class FromInactive { Value, Zero, Nothing, Undefined };

/// The operands that every permutation has.
struct Move {
    Register destination = 0;
    Register source = 0;
    FromInactive fromInactive = FromInactive::Value;
};

Move takeMove(Decoder& decoder, FromInactive fromInactive) {
    return {decoder.takeVectors(1).first, decoder.takeVectors(1).first, fromInactive};
}

/// A register's new lanes, before they are written.
struct Gathered {
    Lanes values;
    Lanes poison;
    LaneMask written = 0;
    bool isClean = false;

    void writeTo(Wave& wave, Register destination) const {
        wave.vectors.write(destination, values, isClean ? nullptr : &poison, written);
    }
};

/// The `undefined` lanes do not know which lane to read.
Gathered gather(const Wave& wave, const Move& move, const LaneMap& from, LaneMask undefined) {
    const LaneMask active = wave.exec();
    const LaneMask unread = move.fromInactive == FromInactive::Value || active == wave.everyLane()
                                ? 0
                                : lanesWhere([&](unsigned lane) { return !hasLane(active, from[lane]); }) & ~undefined;
    undefined |= move.fromInactive == FromInactive::Undefined ? unread : 0;
    Gathered result;
    result.written = active & ~(move.fromInactive == FromInactive::Nothing ? unread : 0);
    result.isClean = (undefined & active) == 0 && wave.vectors.isClean(move.source);
    const Lanes& values = wave.vectors.values(move.source);
    const Lanes& poison = wave.vectors.poison(move.source);
    for (unsigned lane = 0; lane < waveSize; ++lane) {
        result.values[lane] = values[from[lane]];
        result.poison[lane] = poison[from[lane]];
    }
    forEachLane(unread | undefined, [&](unsigned lane) {
        result.values[lane] = 0;
        result.poison[lane] = hasLane(undefined, lane) ? allBits : 0;
    });
    return result;
}

template <class SourceOf>
LaneMap mapOf(const SourceOf& sourceOf) {
    LaneMap map;
    for (unsigned lane = 0; lane < waveSize; ++lane) {
        map[lane] = sourceOf(lane);
    }
    return map;
}

/// The instruction alone says which lane each reads.
struct FixedPermutation {
    Move move;
    LaneMap from;
};

void permuteFixed(Wave& wave, const FixedPermutation& operation) {
    gather(wave, operation.move, operation.from, 0).writeTo(wave, operation.move.destination);
}

void decodeSwizzle(Decoder& decoder) {
    const std::optional<LaneMap> from = swizzlePattern(decoder.statement().takeText("offset").value_or("0"));
    if (!from) {
        decoder.refuse("this pattern");
    }
    decoder.run<permuteFixed>(FixedPermutation{takeMove(decoder, FromInactive::Zero), *from});
}

/// v_permlane64_b32 does nothing in a wave of 32.
void decodeHalvesSwap(Decoder& decoder) {
    Move move = takeMove(decoder, FromInactive::Value);
    move.source = decoder.lanes() == waveSize ? move.source : move.destination;
    const unsigned flip = decoder.lanes() - halfWave;
    decoder.run<permuteFixed>(FixedPermutation{move, mapOf([=](unsigned lane) { return lane ^ flip; })});
}

/// The wave is cut into runs of lanes. Each odd run of the first register changes places with the run before it in the
/// second.
struct RunSwap {
    Move move;
    LaneMap partners;
    LaneMask oddRuns;
};

void swapRuns(Wave& wave, const RunSwap& swap) {
    const auto& [first, second, fromInactive] = swap.move;
    Gathered intoFirst = gather(wave, swap.move, swap.partners, 0);
    Gathered intoSecond = gather(wave, {second, first, fromInactive}, swap.partners, 0);
    intoFirst.written &= swap.oddRuns;
    intoSecond.written &= ~swap.oddRuns;
    intoFirst.writeTo(wave, first);
    intoSecond.writeTo(wave, second);
}

/// AMD's pseudocode ignores EXEC, and LLVM gives the instruction the controls of DPP. They agree only if `fi` is set.
template <unsigned Run>
void decodeRunSwap(Decoder& decoder) {
    const bool fetchesInactive = decoder.statement().takeInteger("fi") != 0;
    decoder.statement().takeInteger("bound_ctrl");
    decoder.run<swapRuns>(RunSwap{takeMove(decoder, fetchesInactive ? FromInactive::Value : FromInactive::Undefined),
                                  mapOf([](unsigned lane) { return lane ^ Run; }),
                                  lanesWhere([](unsigned lane) { return (lane & Run) != 0; })});
}

constexpr unsigned lanesInRow = 16;

/// Each lane reads the lane that a 4-bit selector names in its own row of 16, or in the row beside it.
struct RowPermutation {
    Move move;
    LaneSource selectors;                    ///< One in each lane, or those of the first eight lanes of a row.
    std::optional<LaneSource> moreSelectors; ///< Those of the other eight.
    unsigned rowFlip = 0;
};

void permuteRows(Wave& wave, const RowPermutation& operation) {
    LaneMask undefined = 0;
    const LaneMap from = mapOf([&](unsigned lane) {
        const bool isLate = operation.moreSelectors && lane % lanesInRow >= lanesInRow / 2;
        const ScalarValue selectors = (isLate ? *operation.moreSelectors : operation.selectors).read(wave, lane);
        const unsigned shift = operation.moreSelectors ? lane % (lanesInRow / 2) * 4 : 0;
        undefined |= LaneMask{(selectors.poison >> shift) % lanesInRow != 0} << lane;
        return ((lane / lanesInRow * lanesInRow) ^ operation.rowFlip) + (selectors.bits >> shift) % lanesInRow;
    });
    gather(wave, operation.move, from, undefined).writeTo(wave, operation.move.destination);
}

/// The two bits of op_sel are FI and BOUND_CTRL.
template <unsigned RowFlip>
void decodeRowPermutation(Decoder& decoder) {
    using enum FromInactive;
    const unsigned controls = decoder.statement().takeBits("op_sel");
    RowPermutation operation{.move = takeMove(decoder, std::array{Nothing, Value, Zero, Value}[controls & 3]),
                             .selectors = {decoder, 1},
                             .rowFlip = RowFlip};
    if (decoder.hasOperand()) {
        operation.moreSelectors.emplace(decoder, 1);
    }
    decoder.run<permuteRows>(operation);
}

/// gfx1250's shuffles, within groups of lanes. A lane whose source is beyond its group reads itself.
using GroupRule = std::uint64_t (*)(unsigned lane, std::uint64_t selector, unsigned width);

struct GroupPermutation {
    Move move;
    ScalarSource selector;
    ScalarSource width;
    GroupRule sourceOf;
};

bool isGroupWidth(ScalarValue width) {
    return width.poison == 0 && std::has_single_bit(width.bits) && width.bits <= halfWave;
}

void permuteGroups(Wave& wave, const GroupPermutation& operation) {
    const ScalarValue selector = operation.selector.read(wave);
    const ScalarValue width = operation.width.read(wave);
    const bool isDefined = selector.poison == 0 && isGroupWidth(width);
    const LaneMap from =
        mapOf([&](unsigned lane) { return isDefined ? operation.sourceOf(lane, selector.bits, width.bits) : lane; });
    gather(wave, operation.move, from, isDefined ? 0 : allLanes).writeTo(wave, operation.move.destination);
}

Emulation groupOpcode(std::string mnemonic, GroupRule sourceOf) {
    return {std::move(mnemonic), gfx1250, [=](Decoder& decoder) {
                decoder.run<permuteGroups>(GroupPermutation{takeMove(decoder, FromInactive::Value),
                                                            decoder.takeScalarSource(32), decoder.takeScalarSource(32),
                                                            sourceOf});
            }};
}

/// v_permlane_idx_gen_b32 gives the address that makes ds_bpermute_b32 read a lane of the reader's own group.
struct GroupAddress {
    Register destination;
    LaneSource place;
    ScalarSource width;
};

void makeGroupAddress(Wave& wave, const GroupAddress& operation) {
    const ScalarValue width = operation.width.read(wave);
    const std::uint64_t inside = width.bits - 1;
    Lanes values;
    Lanes poison;
    for (unsigned lane = 0; lane < waveSize; ++lane) {
        const ScalarValue place = operation.place.read(wave, lane);
        values[lane] = 4 * ((lane & ~inside) | (place.bits & inside));
        poison[lane] = isGroupWidth(width) ? 4 * (place.poison & inside) : allBits;
    }
    wave.vectors.write(operation.destination, values, &poison, wave.exec());
}

void decodeGroupAddress(Decoder& decoder) {
    decoder.run<makeGroupAddress>(
        GroupAddress{decoder.takeVectors(1).first, {decoder, 1}, decoder.takeScalarSource(32)});
}

/// ds_bpermute_b32 and ds_permute_b32: each lane names another, as if by the address of a dword.
struct AddressedPermutation {
    Move move;
    Register address;
    std::uint32_t offset;
    unsigned reach; ///< The lanes that can reach one another.

    LaneMap namedLanes(const Wave& wave) const {
        const Lanes& addresses = wave.vectors.values(address);
        return mapOf([&](unsigned lane) { return (lane & -reach) | ((addresses[lane] + offset) / 4 & (reach - 1)); });
    }

    LaneMask undefinedLanes(const Wave& wave) const {
        if (wave.vectors.isClean(address)) {
            return 0;
        }
        const std::uint32_t read = 4 * reach - (offset % 4 == 0 ? 4 : 1);
        const Lanes& poison = wave.vectors.poison(address);
        return lanesWhere([&](unsigned lane) { return (poison[lane] & read) != 0; });
    }
};

void pull(Wave& wave, const AddressedPermutation& operation) {
    gather(wave, operation.move, operation.namedLanes(wave), operation.undefinedLanes(wave))
        .writeTo(wave, operation.move.destination);
}

/// Of several lanes that send to one, the highest wins. A lane that nothing is sent to gets zero.
void push(Wave& wave, const AddressedPermutation& operation) {
    const LaneMap to = operation.namedLanes(wave);
    const LaneMask undefined = operation.undefinedLanes(wave);
    Lanes values{};
    Lanes poison{};
    forEachLane(wave.exec(), [&](unsigned lane) {
        if (hasLane(undefined, lane)) {
            std::fill_n(poison.begin() + (lane & -operation.reach), operation.reach, allBits);
        } else {
            values[to[lane]] = wave.vectors.values(operation.move.source)[lane];
            poison[to[lane]] = wave.vectors.poison(operation.move.source)[lane];
        }
    });
    wave.vectors.write(operation.move.destination, values, &poison, wave.exec());
}

/// On gfx11, the halves of a wave of 64 permute apart.
template <auto Function, FromInactive Inactive = FromInactive::Zero>
void decodeAddressed(Decoder& decoder) {
    const Register destination = decoder.takeVectors(1).first;
    const Register address = decoder.takeVectors(1).first;
    decoder.run<Function>(AddressedPermutation{{destination, decoder.takeVectors(1).first, Inactive},
                                               address,
                                               static_cast<std::uint32_t>(decoder.statement().takeInteger("offset")),
                                               decoder.isOn(gfx11) ? halfWave : decoder.lanes()});
}

} // namespace

void addLanePermutationOpcodes(Emulations& opcodes) {
    using Selector = std::uint64_t;
    // clang-format off
    opcodes.insert(opcodes.end(), {
        {"ds_swizzle_b32", everyTarget, decodeSwizzle},
        {"ds_permute_b32", everyTarget, decodeAddressed<push>},
        {"ds_bpermute_b32", everyTarget, decodeAddressed<pull>},
        {"ds_bpermute_fi_b32", sinceGfx12, decodeAddressed<pull, FromInactive::Value>},
        {"v_permlane16_swap_b32", gfx950 | gfx1250, decodeRunSwap<lanesInRow>},
        {"v_permlane32_swap_b32", gfx950, decodeRunSwap<halfWave>},
        {"v_permlane64_b32", sinceGfx11, decodeHalvesSwap},
        {"v_permlane16_b32", sinceGfx11, decodeRowPermutation<0>},
        {"v_permlanex16_b32", sinceGfx11, decodeRowPermutation<lanesInRow>},
        {"v_permlane16_var_b32", sinceGfx12, decodeRowPermutation<0>},
        {"v_permlanex16_var_b32", sinceGfx12, decodeRowPermutation<lanesInRow>},
        {"v_permlane_idx_gen_b32", gfx1250, decodeGroupAddress},
        groupOpcode("v_permlane_bcast_b32", [](unsigned lane, Selector place, unsigned width) {
            return lane / width * width + place % width; }),
        groupOpcode("v_permlane_up_b32", [](unsigned lane, Selector distance, unsigned width) {
            return distance <= lane % width ? lane - distance : lane; }),
        groupOpcode("v_permlane_down_b32", [](unsigned lane, Selector distance, unsigned width) {
            return lane % width + distance < width ? lane + distance : lane; }),
        // As with HIP's __shfl_xor, an earlier group is within reach.
        groupOpcode("v_permlane_xor_b32", [](unsigned lane, Selector flip, unsigned width) {
            return flip < halfWave && (lane ^ flip) / width <= lane / width ? lane ^ flip : lane; }),
    });
    // clang-format on
}

} // namespace kernelpin::emulator

// Runs a vector ALU instruction: fetches the sources, calls the kernel, follows the poison, and writes the result.

#include "harness/emulator/isa/vector_operation.hpp"

#include "harness/emulator/isa/float_results.hpp"

namespace kernelpin::emulator {
namespace {

using Sources = std::span<const VectorSource>;

/// Values and poison take the same way from a register to the kernel.
enum class Plane { Values, Poison };

/// Room for the sources that cannot be read in place.
using Scratch = std::array<std::array<Lanes, 2>, mostSources>;

/// What one execution of an instruction has to read its sources with.
struct Reading {
    const Wave& wave;
    const Dpp* dpp;
    LaneMask withSource; ///< The lanes that DPP has a source for.
    Flushing flushing;   ///< The reasons to flush that hold now.
};

template <class Change>
void changeLanes(const Lanes& from, Lanes& to, const Change& change) {
#pragma omp simd
    for (unsigned lane = 0; lane < waveSize; ++lane) {
        to[lane] = change(from[lane]);
    }
}

template <Plane Which>
const Lanes* readDword(const Wave& wave, const VectorSource& source, unsigned dword, Lanes& scratch) {
    const RegisterRange registers = source.registers;
    if (registers.count != 0 && registers.isVector()) {
        const Register number = registers.first + dword;
        return Which == Plane::Values ? &wave.vectors.values(number) : &wave.vectors.poison(number);
    }
    const ScalarValue scalar = ScalarSource{registers, source.constant}.read(wave);
    const U64 bits = Which == Plane::Values ? scalar.bits : scalar.poison;
    if (source.type.isMask()) {
        expand(bits, scratch);
    } else {
        broadcast(bits >> 32 * dword, scratch);
    }
    return &scratch;
}

/// `top` is the dword with the sign. `rest` is the other one of an f64.
void flushDenormals(LaneType type, const Lanes& top, const Lanes& rest, Lanes& newTop, Lanes& newRest) {
    const U32 exponent = type.infinity();
    const U32 sign = type.sign();
    if (type.bits == 64) {
#pragma omp simd
        for (unsigned lane = 0; lane < waveSize; ++lane) {
            newRest[lane] = (top[lane] & exponent) == 0 ? 0 : rest[lane];
        }
    }
    changeLanes(top, newTop, [=](U32 bits) { return (bits & exponent) == 0 ? bits & sign : bits; });
}

/// `low` and `high` point to the same lanes unless the source has two dwords.
template <Plane Which>
void modify(const Reading& reading, const VectorSource& source, const Lanes*& low, const Lanes*& high,
            std::array<Lanes, 2>& scratch) {
    const bool isWide = source.type.dwords() == 2;
    Lanes& top = scratch[isWide ? 1 : 0];
    const auto change = [&](const auto& function) {
        changeLanes(*high, top, function);
        high = &top;
    };
    if (source.isShuffled) {
        reading.dpp->shuffle(*high, reading.withSource, top);
        high = &top;
        if (isWide) {
            reading.dpp->shuffle(*low, reading.withSource, scratch[0]);
            low = scratch.data();
        }
    }
    if (!source.field.isWhole()) {
        const unsigned up = 32 - source.field.shift - source.field.width;
        const unsigned down = 32 - source.field.width;
        const U32 kept = source.signExtends ? allBits : lowBits(source.field.width);
        change([=](U32 bits) { return static_cast<U32>(static_cast<I32>(bits << up) >> down) & kept; });
    }
    if (source.movesHalves()) {
        const unsigned first = source.takesHigh[0] ? 16 : 0;
        const unsigned second = source.takesHigh[1] ? 16 : 0;
        change([=](U32 bits) { return (bits >> first & 0xFFFF) | bits >> second << 16; });
    }
    if constexpr (Which == Plane::Values) {
        if ((source.flushing & reading.flushing) != 0) {
            flushDenormals(source.type, *high, *low, top, scratch[0]);
            high = &top;
            low = scratch.data();
        }
        if ((source.clearedSigns | source.flippedSigns) != 0) {
            change([kept = ~source.clearedSigns, flipped = source.flippedSigns](U32 bits) {
                return (bits & kept) ^ flipped;
            });
        }
        if (source.widens && source.type.isBf16) {
            change([](U32 bits) { return bitsOf(widenBf16(bits)); });
        } else if (source.widens) {
            change([](U32 bits) { return bitsOf(widen<f16>(bits)); });
        }
    }
    low = isWide ? low : high;
}

template <Plane Which>
void fetch(const Reading& reading, Sources sources, Scratch& scratch, LaneArguments& arguments) {
    for (unsigned index = 0; index < sources.size(); ++index) {
        const VectorSource& source = sources[index];
        const Lanes*& low = arguments.low[index];
        const Lanes*& high = arguments.high[index];
        low = readDword<Which>(reading.wave, source, 0, scratch[index][0]);
        high = source.type.dwords() == 1 ? low : readDword<Which>(reading.wave, source, 1, scratch[index][1]);
        if (source.isModified || (source.flushing & reading.flushing) != 0) {
            modify<Which>(reading, source, low, high, scratch[index]);
        }
    }
}

/// A bit for each source that has poison somewhere.
unsigned taintedSources(const Wave& wave, Sources sources) {
    unsigned tainted = 0;
    for (unsigned index = 0; index < sources.size(); ++index) {
        const RegisterRange registers = sources[index].registers;
        if (registers.count != 0) {
            const bool isClean = registers.isVector() ? wave.vectors.isClean(registers.first) &&
                                                            wave.vectors.isClean(registers.end() - 1)
                                                      : wave.scalars.read(registers).poison == 0;
            tainted |= isClean ? 0 : 1U << index;
        }
    }
    return tainted;
}

bool areUniform(const Wave& wave, Sources sources) {
    return std::ranges::all_of(sources, [&](const VectorSource& source) {
        const RegisterRange registers = source.registers;
        return registers.count != 0 && registers.isVector()
                   ? wave.vectors.isUniform(registers.first) && wave.vectors.isUniform(registers.end() - 1)
                   : !source.type.isMask();
    });
}

/// Adds to `poison` the result bits that change with the poisoned bits of the `varied` sources.
void tryPoisonedBits(const VectorOperation& operation, const LaneArguments& values, const LaneArguments& poisons,
                     unsigned varied, const LaneResults& actual, LaneResults& poison) {
    Scratch scratch;
    LaneArguments guesses = values;
    LaneResults result;
    const auto guess = [](const Lanes& value, const Lanes& undefined, U32 fill, Lanes& to) {
#pragma omp simd
        for (unsigned lane = 0; lane < waveSize; ++lane) {
            to[lane] = (value[lane] & ~undefined[lane]) | (fill & undefined[lane]);
        }
        return &to;
    };
    const auto addDifferences = [](const Lanes& a, const Lanes& b, Lanes& to) {
#pragma omp simd
        for (unsigned lane = 0; lane < waveSize; ++lane) {
            to[lane] |= a[lane] ^ b[lane];
        }
    };
    // Every subset of the varied sources has its poisoned bits set once.
    unsigned ones = 0;
    do {
        for (unsigned index = 0; index < operation.sourceCount; ++index) {
            if ((varied >> index & 1) != 0) {
                const U32 fill = 0 - (ones >> index & 1);
                guesses.low[index] = guess(*values.low[index], *poisons.low[index], fill, scratch[index][0]);
                guesses.high[index] = guess(*values.high[index], *poisons.high[index], fill, scratch[index][1]);
            }
        }
        operation.kernel(guesses, result);
        addDifferences(result.low, actual.low, poison.low);
        if (operation.result.dwords() == 2) {
            addDifferences(result.high, actual.high, poison.high);
        }
        ones = (ones - varied) & varied;
    } while (ones != 0);
}

/// Makes `to` nonzero in the lanes where one of the `chosen` sources has poison in a bit that the kernel reads.
void findPoison(const PoisonRule& rule, Sources sources, unsigned chosen, const LaneArguments& poisons, Lanes& to) {
    for (unsigned index = 0; index < sources.size(); ++index) {
        if ((chosen >> index & 1) != 0) {
            const U32 read = static_cast<U32>(lowBits(sources[index].type.bits)) & ~rule.unreadBits[index];
            const Lanes& low = *poisons.low[index];
            const Lanes& high = *poisons.high[index];
#pragma omp simd
            for (unsigned lane = 0; lane < waveSize; ++lane) {
                to[lane] |= (low[lane] | high[lane]) & read;
            }
        }
    }
}

void followPoison(const Reading& reading, const VectorOperation& operation, Sources sources, unsigned tainted,
                  const LaneArguments& values, const LaneResults& actual, LaneResults& poison) {
    Scratch scratch;
    LaneArguments poisons;
    fetch<Plane::Poison>(reading, sources, scratch, poisons);
    const PoisonRule& rule = operation.poison;
    broadcast(0, poison.flag);
    findPoison(rule, sources, tainted & ~rule.tracedSources, poisons, poison.flag);
    const auto whole = static_cast<U32>(lowBits(operation.result.bits));
    changeLanes(poison.flag, poison.low, [=](U32 any) { return any != 0 ? whole : 0; });
    copyLanes(poison.low, poison.high);
    const unsigned varied = tainted & rule.tracedSources;
    if (varied == 0) {
        return;
    }
    tryPoisonedBits(operation, values, poisons, varied, actual, poison);
    if (rule.carries) {
#pragma omp simd
        for (unsigned lane = 0; lane < waveSize; ++lane) {
            poison.high[lane] = poison.low[lane] != 0 ? allBits : withCarries(poison.high[lane]);
            poison.low[lane] = withCarries(poison.low[lane]) & whole;
        }
        findPoison(rule, sources, varied, poisons, poison.flag);
    }
}

Mode::Rounding roundingOf(const VectorOperation& operation, const Mode& mode) {
    const Mode heeded{mode.bits & operation.roundingBits};
    return operation.result.bits == 32 ? heeded.roundingOfF32() : heeded.roundingOfOthers();
}

void runKernel(const VectorOperation& operation, const Mode& mode, const LaneArguments& arguments,
               LaneResults& results) {
    if (!mode.has(operation.roundingBits)) [[likely]] {
        operation.kernel(arguments, results);
        return;
    }
    const Mode::Rounding rounding = roundingOf(operation, mode);
    runRounding(operation.kernel, rounding, arguments, results);
    if (operation.result.bits == 16) {
        roundSixteenBits(operation.result, rounding, mode.has(Mode::f16Overflow), results);
    }
}

void adjustResult(const VectorOperation& operation, const Reading& reading, LaneResults& results) {
    const LaneType type = operation.result;
    const Mode& mode = reading.wave.mode;
    if ((operation.flushing & reading.flushing) != 0) {
        Lanes& top = type.bits == 64 ? results.high : results.low;
        flushDenormals(type, top, results.low, top, results.low);
    }
    if (operation.scale != 0 && !mode.has(operation.bitsThatStopScaling)) {
        scaleResult(type, operation.scale, roundingOf(operation, mode), mode.has(Mode::f16Overflow), results);
    }
    if (operation.clamps) {
        clampResult(type, !mode.has(Mode::dx10Clamp), results);
    }
}

/// Joins the parts in the first, and moves the result into its field of `old`.
void arrange(const VectorOperation& operation, std::array<LaneResults, 2>& parts, const Lanes& old) {
    Lanes& result = parts[0].low;
    if (operation.partCount == 2 && operation.result.bits == 32) {
        copyLanes(parts[1].low, parts[0].high);
    } else if (operation.partCount == 2) {
        const unsigned shift = operation.result.bits;
        for (unsigned lane = 0; lane < waveSize; ++lane) {
            result[lane] |= parts[1].low[lane] << shift;
        }
    }
    const BitField field = operation.field;
    if (!field.isWhole()) {
        const U32 inside = lowBits(field.width) << field.shift;
        const U32 fromResult = operation.unusedBits == UnusedBits::SignExtend ? allBits << field.shift : inside;
        const U32 fromOld = operation.unusedBits == UnusedBits::Preserve ? ~inside : 0;
        const unsigned up = 32 - field.width;
        const unsigned down = up - field.shift;
#pragma omp simd
        for (unsigned lane = 0; lane < waveSize; ++lane) {
            const auto moved = static_cast<U32>(static_cast<I32>(result[lane] << up) >> down);
            result[lane] = (moved & fromResult) | (old[lane] & fromOld);
        }
    }
}

/// `poison` is null for a clean result.
void writeScalar(Wave& wave, const VectorOperation& operation, const LaneResults& result, const LaneResults* poison) {
    if (operation.destination.count != 0) {
        wave.scalars.write(operation.destination, {result.low[0], poison != nullptr ? poison->low[0] : 0});
    } else {
        wave.scalars.write(operation.flags, {result.flag[0], poison != nullptr && poison->flag[0] != 0 ? 1U : 0U});
    }
}

/// Where DPP has no source, a carry stays as it was. A comparison is false there, and in the rows and banks that are
/// switched off.
void writeFlags(Wave& wave, const VectorOperation& operation, ScalarValue flags, LaneMask active, LaneMask computed) {
    if (operation.dpp == nullptr || operation.destination.count == 0) {
        computed &= operation.dpp == nullptr ? allLanes : operation.dpp->enabled;
        flags = {flags.bits & computed, flags.poison & computed};
    } else {
        const ScalarValue old = wave.scalars.read(operation.flags);
        const LaneMask kept = active & ~computed;
        flags = {(flags.bits & computed) | (old.bits & kept), (flags.poison & computed) | (old.poison & kept)};
    }
    wave.scalars.write(operation.flags, flags);
    if (operation.flagsToExec) {
        wave.scalars.write(execPair, flags);
    }
}

void execute(Wave& wave, const VectorOperation& operation) {
    std::array<LaneResults, 2> results;
    std::array<LaneResults, 2> poisons;
    const RegisterRange destination = operation.destination;
    const auto sourcesOf = [&](unsigned part) {
        return Sources(operation.sources[part].data(), operation.sourceCount);
    };
    const std::array tainted{taintedSources(wave, sourcesOf(0)),
                             operation.partCount == 2 ? taintedSources(wave, sourcesOf(1)) : 0};
    const LaneMask active = wave.exec();
    const Dpp* dpp = operation.dpp.get();
    const Reading reading{wave, dpp, dpp == nullptr ? allLanes : dpp->lanesWithSource(active),
                          static_cast<Flushing>(~wave.mode.bits | alwaysFlushed)};
    const bool keepsPoison = operation.unusedBits == UnusedBits::Preserve && !wave.vectors.isClean(destination.first);
    const bool hasPoison = (tainted[0] | tainted[1]) != 0 || keepsPoison;

    for (unsigned part = 0; part < operation.partCount; ++part) {
        Scratch scratch;
        LaneArguments arguments;
        arguments.mode = floatModeOf(wave);
        fetch<Plane::Values>(reading, sourcesOf(part), scratch, arguments);
        const bool isUniform = !hasPoison && dpp == nullptr && areUniform(wave, sourcesOf(part));
        arguments.lanes = isUniform ? 1 : wave.lanes;
        runKernel(operation, wave.mode, arguments, results[part]);
        if (isUniform) {
            for (Lanes* lanes : {&results[part].low, &results[part].high, &results[part].flag}) {
                broadcast(lanes->front(), *lanes);
            }
        }
        if (hasPoison) [[unlikely]] {
            followPoison(reading, operation, sourcesOf(part), tainted[part], arguments, results[part], poisons[part]);
        }
        adjustResult(operation, reading, results[part]);
    }

    if (destination.count != 0 && (operation.partCount == 2 || !operation.field.isWhole())) {
        const Register kept = operation.isScalar ? 0 : destination.first;
        arrange(operation, results, wave.vectors.values(kept));
        if (hasPoison) [[unlikely]] {
            arrange(operation, poisons, wave.vectors.poison(kept));
        }
    }
    if (operation.isScalar) [[unlikely]] {
        writeScalar(wave, operation, results[0], hasPoison ? poisons.data() : nullptr);
        return;
    }
    const LaneMask computed = dpp == nullptr || dpp->readsZero ? active : active & reading.withSource;
    const LaneMask written = dpp == nullptr ? active : computed & dpp->enabled;
    if (destination.count != 0) {
        wave.vectors.write(destination.first, results[0].low, hasPoison ? &poisons[0].low : nullptr, written);
        if (destination.count == 2) {
            wave.vectors.write(destination.first + 1, results[0].high, hasPoison ? &poisons[0].high : nullptr, written);
        }
    }
    if (operation.flags.count != 0) {
        writeFlags(wave, operation, {nonZeroLanes(results[0].flag), hasPoison ? nonZeroLanes(poisons[0].flag) : 0},
                   active, computed);
    }
}

} // namespace

[[gnu::noinline]] void executeVectorOperation(Wave& wave, const VectorOperation& operation) {
    vectorised<&execute>()(wave, operation);
}

} // namespace kernelpin::emulator

#pragma once

#include "harness/emulator/code/lanes.hpp"
#include "harness/emulator/code/vectorised.hpp"
#include "harness/emulator/isa/bit_operations.hpp"
#include "harness/emulator/isa/number_formats.hpp"

#include <type_traits>
#include <utility>

namespace kernelpin::emulator {

// A vector opcode is written as a function of one lane. Its signature gives the types of the operands, and from it
// comes a loop over the wave.

/// An f16 operand, computed on as f32.
struct Half {
    float value;

    operator float() const { return value; }
};

/// The same for bf16.
struct Bf16 {
    float value;

    operator float() const { return value; }
};

/// A result with a bit for a lane mask, such as a carry.
template <class Value>
struct Flagged {
    Value value;
    bool flag;
};

/// What a result may depend on besides the operands. A kernel that needs it takes it last.
struct FloatMode {
    U32 errorSeed = 0;
    bool ieee = false;
    bool clampsOverflow = false;  ///< MODE's FP16_OVFL, for a result that is not a Half or a Bf16.
    std::uint8_t f32Rounding = 0; ///< MODE's code, for a result that is an integer.
};

/// Where an opcode departs from the rounding and the denormals that MODE asks for.
struct FloatRules {
    std::uint8_t keptSources = 0; ///< A bit for each whose denormals are never flushed.
    bool keepsResult = false;
    bool flushesF32 = false; ///< Sources and result, in every mode.
    bool roundsToNearest = false;
};

/// `bool` is a lane's bit of a mask in scalar registers.
struct LaneType {
    std::uint8_t bits = 0; ///< 0: no such operand.
    bool isFloat = false;
    bool isBf16 = false;
    bool isSigned = false; ///< Of an integer.

    bool isMask() const { return bits == 1; }
    unsigned dwords() const { return bits == 64 ? 2 : 1; }
    // The fields of a float, in the dword that holds its sign.
    U32 sign() const { return bits == 16 ? f16.sign() : f32Sign; }
    U32 leastNormal() const { return 1U << (bits == 32 ? 23 : (bits == 64 ? 20 : (isBf16 ? 7 : 10))); }
    U32 infinity() const { return sign() - leastNormal(); }
};

constexpr unsigned mostSources = 4;

struct LaneArguments {
    std::array<const Lanes*, mostSources> low;
    std::array<const Lanes*, mostSources> high; ///< For 64-bit sources.
    FloatMode mode;
    unsigned lanes = waveSize; ///< A kernel computes at least so many, from the first.
};

struct LaneResults {
    Lanes low;
    Lanes high; ///< For a Half or a Bf16, the f32 before it was rounded.
    Lanes flag;
};

/// Where a kernel puts its results. That may be where it finds a source.
struct LaneTargets {
    Lanes* low;
    Lanes* high;
    Lanes* flag;

    LaneTargets(LaneResults& results) : low(&results.low), high(&results.high), flag(&results.flag) {}
};

using RunKernel = void (*)(const LaneArguments&, const LaneTargets&);

struct LaneKernel {
    RunKernel run = nullptr;
    std::array<LaneType, mostSources> sources;
    unsigned sourceCount = 0;
    LaneType result;
    bool hasFlag = false;
    FloatRules floats;

    LaneKernel with(FloatRules rules) const {
        LaneKernel kernel = *this;
        kernel.floats = rules;
        return kernel;
    }
};

namespace detail {

template <class Value>
constexpr LaneType laneType{8 * sizeof(Value), std::is_floating_point_v<Value>, false,
                            std::is_integral_v<Value> && std::is_signed_v<Value>};
template <>
inline constexpr LaneType laneType<bool>{1, false};
template <>
inline constexpr LaneType laneType<Half>{16, true};
template <>
inline constexpr LaneType laneType<Bf16>{16, true, true};
template <class Value>
inline constexpr LaneType laneType<Flagged<Value>> = laneType<Value>;

template <class Value>
Value load(const LaneArguments& arguments, std::size_t source, std::size_t lane) {
    if constexpr (std::is_same_v<Value, FloatMode>) {
        return arguments.mode;
    } else if constexpr (std::is_same_v<Value, Half>) {
        return {widen<f16>((*arguments.low[source])[lane])};
    } else if constexpr (std::is_same_v<Value, Bf16>) {
        return {widenBf16((*arguments.low[source])[lane])};
    } else if constexpr (sizeof(Value) == 8) {
        return std::bit_cast<Value>(U64{(*arguments.high[source])[lane]} << 32 | (*arguments.low[source])[lane]);
    } else if constexpr (sizeof(Value) == 4) {
        return std::bit_cast<Value>((*arguments.low[source])[lane]);
    } else {
        return static_cast<Value>((*arguments.low[source])[lane]);
    }
}

template <class Value>
void store(Value value, const LaneTargets& results, std::size_t lane) {
    if constexpr (std::is_same_v<Value, bool>) {
        (*results.flag)[lane] = value;
    } else if constexpr (requires { value.flag; }) {
        store(value.value, results, lane);
        store(value.flag, results, lane);
    } else if constexpr (std::is_same_v<Value, Half> || std::is_same_v<Value, Bf16>) {
        (*results.low)[lane] = std::is_same_v<Value, Half> ? narrow<f16>(value.value) : narrowToBf16(value.value);
        (*results.high)[lane] = bitsOf(value.value);
    } else if constexpr (sizeof(Value) == 8) {
        (*results.low)[lane] = static_cast<U32>(std::bit_cast<U64>(value));
        (*results.high)[lane] = std::bit_cast<U64>(value) >> 32;
    } else if constexpr (sizeof(Value) == 4) {
        (*results.low)[lane] = std::bit_cast<U32>(value);
    } else {
        (*results.low)[lane] = static_cast<std::make_unsigned_t<Value>>(value);
    }
}

/// Takes `Step` lanes at a time, which fill the widest vector that it is compiled for.
template <std::size_t Step, class Function, class Result, class... Sources>
struct OverLanes {
    // The stores could change the originals of `arguments` and `results`, for all the compiler knows.
    template <std::size_t... Index>
    static void loop(const LaneArguments arguments, const LaneTargets results,
                     std::index_sequence<Index...> /*unused*/) {
        for (std::size_t first = 0; first < arguments.lanes; first += Step) {
#pragma omp simd
            for (std::size_t lane = 0; lane < Step; ++lane) {
                store(Function{}(load<Sources>(arguments, Index, first + lane)...), results, first + lane);
            }
        }
    }

    static void run(const LaneArguments& arguments, const LaneTargets& results) {
        loop(arguments, results, std::index_sequence_for<Sources...>{});
    }
};

template <bool Vectorise, class Function, class Result, class... Sources>
LaneKernel kernelOf(Result (Function::* /*signature*/)(Sources...) const) {
    constexpr auto run = &OverLanes < Vectorise ? 16 : 4, Function, Result, Sources... > ::run;
    constexpr bool isFlag = std::is_same_v<Result, bool>;
    constexpr unsigned operands = ((std::is_same_v<Sources, FloatMode> ? 0 : 1) + ...);
    LaneKernel kernel{run, {laneType<Sources>...}, operands, isFlag ? LaneType{} : laneType<Result>};
    kernel.hasFlag = isFlag || requires(Result result) { result.flag; };
    if constexpr (Vectorise) {
        kernel.run = vectorised<run>();
    }
    return kernel;
}

} // namespace detail

/// The kernel for a lambda of one lane.
template <class Function>
LaneKernel lanes(Function /*function*/) {
    return detail::kernelOf<true>(&Function::operator());
}

/// The same for an opcode that GEMM kernels seldom run. It is compiled once, which keeps the build short.
template <class Function>
LaneKernel rare(Function /*function*/) {
    return detail::kernelOf<false>(&Function::operator());
}

} // namespace kernelpin::emulator

#include "generator/kernel/conversion.hpp"

#include "generator/kernel/byte_selectors.hpp"

namespace kernelpin::kernel {
namespace {

using enum config::DataType;

float greatestFloat8(DataType type, target::Float8Format format) {
    if (type == B8) {
        return 57344.0F;
    }
    return format == target::Float8Format::Ocp ? 448.0F : 240.0F;
}

} // namespace

Reg widen(Builder& b, DataType stored, DataType compute, Reg data, int index, Reg destination) {
    const int bytes = config::bytesOf(stored);
    const Reg source = data.slice(index * bytes / 4, registersFor(bytes));
    if (stored == compute) {
        return source;
    }
    const Reg result = destination.count > 0 ? destination : b.vgpr();
    const int shift = index * bytes % 4 * 8;
    const auto lowBits = [&] { return shift == 0 ? source : b.vector(Op::VLshrrevB32, {shift, source}); };
    switch (stored) {
    case F16: b.emit(Op::VCvtF32F16, {result, lowBits()}); break;
    case F8:
    case B8:
        // The plain form is unreliable on gfx942. SDWA, which only gfx9 has, also saves the shift.
        if (b.target().family == target::Family::Gfx9) {
            b.emit(stored == F8 ? Op::VCvtF32Fp8Sdwa : Op::VCvtF32Bf8Sdwa, {result, source}).sourceByte = shift / 8;
        } else {
            b.emit(stored == F8 ? Op::VCvtF32Fp8 : Op::VCvtF32Bf8, {result, lowBits()});
        }
        break;
    case Bf16:
        b.emit(shift == 0 ? Op::VLshlrevB32 : Op::VAndB32, {result, shift == 0 ? 16U : 0xffff0000U, source});
        break;
    case I8: b.emit(Op::VBfeI32, {result, source, shift, 8}); break;
    default: break;
    }
    if (compute == F32 && (stored == I8 || stored == I32)) {
        b.emit(Op::VCvtF32I32, {result, stored == I8 ? result : source});
    }
    return result;
}

Narrowing::Narrowing(Builder& b, const target::Target& target, DataType compute, DataType output, int count,
                     std::optional<Dither> dither)
    : b_(b), output_(output), compute_(compute), convertsToBfloat16_(target.convertsToBfloat16), count_(count),
      dither_(dither) {
    const auto constant = [&](Operand value) { return b.scalar(Op::SMovB32, {value}); };
    const auto selector = [&](int forCount, int bits) { return count_ >= forCount ? constant(bits) : Reg{}; };
    if (output_ == F16) {
        pairSelector_ = selector(2, joinLowHalves);
    } else if (output_ == Bf16 && !convertsToBfloat16_) {
        limit_ = constant(0x7fff);
        notANumber_ = b.vector(Op::VMovB32, {0x7fc00000});
        pairSelector_ = selector(2, joinHighHalves);
    } else if (output_ == I8) {
        // An instruction reads only one scalar register.
        limit_ = constant(127);
        lowest_ = b.vector(Op::VMovB32, {-128});
        pairSelector_ = selector(2, interleaveLowBytes);
    } else if (output_ == F8 || output_ == B8) {
        limit_ = constant(greatestFloat8(output_, target.float8));
        pairSelector_ = dither_ ? selector(2, interleaveLowBytes) : Reg{};
    }
    if (config::bytesOf(output_) == 1) {
        halvesSelector_ = selector(4, joinLowHalves);
    }
}

void Narrowing::toInteger(Reg value) {
    if (compute_ == F32) {
        if (output_ == I8) {
            b_.emit(Op::VRndneF32, {value, value});
        }
        // The conversion truncates, and saturates to 32 bits.
        b_.emit(Op::VCvtI32F32, {value, value});
    }
    if (output_ == I8) {
        b_.emit(Op::VMed3I32, {value, value, lowest_, limit_});
    }
}

/// Leaves each result in the high half. Adding just under half a step, and the last kept bit, rounds to even.
void Narrowing::toBfloat16(Reg values) {
    for (int index = 0; index < values.count; ++index) {
        const Reg value = values[index];
        const Reg isNan = b_.mask(Op::VCmpUF32, value, value);
        const Reg rounded = b_.vector(Op::VAdd3U32, {value, b_.vector(Op::VBfeU32, {value, 16, 1}), limit_});
        b_.emit(Op::VCndmaskB32, {value, rounded, notANumber_, isNan});
    }
}

/// The conversion overflows to NaN or infinity. A median would lose a NaN, so that is put back.
void Narrowing::clampFloat8(Reg values) {
    for (int index = 0; index < values.count; ++index) {
        const Reg value = values[index];
        const Reg isNan = b_.mask(Op::VCmpUF32, value, value);
        b_.emit(Op::VCndmaskB32, {value, b_.vector(Op::VMed3F32, {value, limit_, -limit_}), value, isNan});
    }
}

void Narrowing::packPair(Reg destination, Reg first, Reg second) {
    if ((output_ == F8 || output_ == B8) && !dither_) {
        b_.emit(output_ == F8 ? Op::VCvtPkFp8F32 : Op::VCvtPkBf8F32, {destination, first, second});
    } else if (output_ == Bf16 && convertsToBfloat16_) {
        b_.emit(Op::VCvtPkBf16F32, {destination, first, second});
    } else if (count_ > 1) {
        b_.emit(Op::VPermB32, {destination, second, first, pairSelector_});
    } else if (output_ == Bf16) {
        b_.emit(Op::VLshrrevB32, {destination, 16, first});
    } else if (config::bytesOf(output_) == 1 && destination != first) {
        b_.emit(Op::VMovB32, {destination, first});
    }
}

Reg Narrowing::pack(Reg values, Reg destination) {
    const Reg result = destination.count > 0 ? destination : values;
    if (output_ == Bf16 && !convertsToBfloat16_) {
        toBfloat16(values);
    } else if (output_ == F8 || output_ == B8) {
        clampFloat8(values);
    }
    for (int index = 0; index < values.count; ++index) {
        if (output_ == F16) {
            b_.emit(Op::VCvtF16F32, {count_ == 1 ? result[0] : values[index], values[index]});
        } else if (output_ == I8 || output_ == I32) {
            toInteger(values[index]);
        } else if (dither_) {
            // This writes the lowest byte and keeps the others, so the results are then packed as integers are.
            b_.emit(output_ == F8 ? Op::VCvtSrFp8F32 : Op::VCvtSrBf8F32,
                    {values[index], values[index], dither_->next(b_)});
        }
    }
    const int bytes = config::bytesOf(output_);
    if (bytes >= 4) {
        return values;
    }
    // Results close up towards the start of the tuple.
    const Reg pairs = bytes == 1 && count_ >= 4 ? values : result;
    for (int index = 0; index < count_; index += 2) {
        packPair(pairs[index / 2], values[index], values[std::min(index + 1, count_ - 1)]);
    }
    for (int index = 0; bytes == 1 && index < count_ / 4; ++index) {
        b_.emit(Op::VPermB32, {result[index], values[2 * index + 1], values[2 * index], halvesSelector_});
    }
    return result.slice(0, registersFor(count_ * bytes));
}

Converter::Converter(Builder& b, const target::Target& target, DataType from, DataType to, int count,
                     std::optional<Reg> scale, std::optional<Dither> dither)
    : b_(b), from_(from), to_(to), count_(count), perRegister_(std::min(count, 4 / config::bytesOf(to))),
      scale_(scale) {
    // Every 8-bit float is also an f16 and a bf16.
    const bool isExact = to == F32 || (!scale && config::bytesOf(from) < config::bytesOf(to));
    if (!isExact) {
        narrowing_.emplace(b, target, F32, to, perRegister_, dither);
    } else if (to == Bf16) {
        highHalves_ = b.scalar(Op::SMovB32, {joinHighHalves});
    }
}

void Converter::widenInto(Reg values, Reg source, int first) {
    const bool inPairs = config::bytesOf(from_) == 1 && values.count > 1;
    for (int index = 0; inPairs && index < values.count; index += 2) {
        const Reg word = source[(first + index) / 4];
        b_.emit(from_ == F8 ? Op::VCvtPkF32Fp8 : Op::VCvtPkF32Bf8,
                {values.slice(index, 2), (first + index) % 4 == 0 ? word : b_.vector(Op::VLshrrevB32, {16, word})});
    }
    for (int index = 0; index < values.count; ++index) {
        const Reg value = inPairs ? values[index] : widen(b_, from_, F32, source, first + index, values[index]);
        if (scale_) {
            b_.emit(Op::VMulF32, {values[index], *scale_, value});
        } else if (value != values[index]) {
            b_.emit(Op::VMovB32, {values[index], value});
        }
    }
}

void Converter::convert(Reg destination, Reg source, int first) {
    for (int done = 0; done < count_; done += perRegister_) {
        const Reg result = destination[done / perRegister_];
        const Reg values = to_ == F32 ? result : b_.vgpr(perRegister_);
        widenInto(values, source, first + done);
        const Reg last = values[perRegister_ - 1];
        if (narrowing_) {
            narrowing_->pack(values, result);
        } else if (to_ == F16) {
            b_.emit(Op::VCvtPkrtzF16F32, {result, values[0], last});
        } else if (to_ == Bf16) {
            b_.emit(Op::VPermB32, {result, last, values[0], highHalves_});
        }
    }
}

} // namespace kernelpin::kernel

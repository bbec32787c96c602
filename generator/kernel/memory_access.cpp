#include "generator/kernel/memory_access.hpp"

namespace kernelpin::kernel {
namespace {

/// Indexed by log2 of the size.
using Sizes = std::array<Op, 5>;

struct Stores {
    Sizes low;
    std::array<Op, 2> highHalf; ///< A byte or two from bit 16 up.
};

constexpr Sizes bufferLoads{Op::BufferLoadUbyte, Op::BufferLoadUshort, Op::BufferLoadDword, Op::BufferLoadDwordx2,
                            Op::BufferLoadDwordx4};
constexpr Sizes ldsReads{Op::DsReadU8, Op::DsReadU16, Op::DsReadB32, Op::DsReadB64, Op::DsReadB128};
constexpr Stores bufferStores{
    {Op::BufferStoreByte, Op::BufferStoreShort, Op::BufferStoreDword, Op::BufferStoreDwordx2, Op::BufferStoreDwordx4},
    {Op::BufferStoreByteHi, Op::BufferStoreShortHi}};
constexpr Stores ldsWrites{{Op::DsWriteB8, Op::DsWriteB16, Op::DsWriteB32, Op::DsWriteB64, Op::DsWriteB128},
                           {Op::DsWriteB8Hi, Op::DsWriteB16Hi}};

Reg registersAt(Reg data, int firstByte, int bytes) {
    return data.slice(firstByte / 4, registersFor(bytes));
}

/// The opcode and source register that store one aligned piece.
std::pair<Op, Reg> storeOf(Builder& b, const Stores& stores, Reg data, int firstByte, int bytes) {
    const Reg source = registersAt(data, firstByte, bytes);
    switch (firstByte % 4) {
    case 0: return {stores.low.at(log2Of(bytes)), source};
    case 2: return {stores.highHalf.at(log2Of(bytes)), source};
    default: return {stores.low[0], b.vector(Op::VLshrrevB32, {firstByte % 4 * 8, source})};
    }
}

} // namespace

void accessBuffer(Builder& b, Op op, Reg data, Reg descriptor, Address address, ir::CachePolicy cache) {
    ir::Instruction& access = b.emit(op);
    for (const Reg operand : {data, address.base, descriptor, address.scalar}) {
        if (operand.count > 0) {
            access.operands.at(access.operandCount++) = operand;
        }
    }
    access.offset = address.offset;
    access.cache = cache;
}

void loadBuffer(Builder& b, Reg destination, int bytes, Reg descriptor, Address address, ir::CachePolicy cache) {
    const int piece = std::min(bytes, widestAccess);
    for (int done = 0; done < bytes; done += piece, address.offset += piece) {
        accessBuffer(b, bufferLoads.at(log2Of(piece)), registersAt(destination, done, piece), descriptor, address,
                     cache);
    }
}

void storeBuffer(Builder& b, Bytes source, Reg descriptor, Address address, ir::CachePolicy cache) {
    const int piece = std::min(source.count, widestAccess);
    for (int done = 0; done < source.count; done += piece, address.offset += piece) {
        const auto [op, data] = storeOf(b, bufferStores, source.data, source.first + done, piece);
        accessBuffer(b, op, data, descriptor, address, cache);
    }
}

void addToBuffer(Builder& b, DataType type, Reg value, Reg descriptor, Address address) {
    const DataType part = config::partOf(type);
    const Op floating = part == DataType::F64 ? Op::BufferAtomicAddF64 : Op::BufferAtomicAddF32;
    const int bytes = config::bytesOf(part);
    for (int done = 0; done < config::bytesOf(type); done += bytes, address.offset += bytes) {
        accessBuffer(b, type == DataType::I32 ? Op::BufferAtomicAddU32 : floating, registersAt(value, done, bytes),
                     descriptor, address);
    }
}

void readLds(Builder& b, Reg destination, int bytes, Address address, int alignment) {
    const int piece = std::min(bytes, alignment);
    for (int done = 0; done < bytes; done += piece) {
        b.emit(ldsReads.at(log2Of(piece)), {registersAt(destination, done, piece), address.base}).offset =
            address.offset + done;
    }
}

void writeLds(Builder& b, Bytes source, Address address, int alignment) {
    const int piece = std::min(source.count, alignment);
    for (int done = 0; done < source.count; done += piece) {
        const auto [op, data] = storeOf(b, ldsWrites, source.data, source.first + done, piece);
        b.emit(op, {address.base, data}).offset = address.offset + done;
    }
}

void meetOtherWaves(Builder& b, const Solution& solution) {
    b.emit(solution.waves() > 1 ? Op::SBarrier : Op::LdsFence);
}

void joinNarrow(Builder& b, Reg destination, std::span<const Reg> parts, int partBytes) {
    Reg joined = parts[0];
    for (int index = 1; index < std::ssize(parts); ++index) {
        b.emit(Op::VLshlOrB32, {destination, parts[index], 8 * partBytes * index, joined});
        joined = destination;
    }
}

} // namespace kernelpin::kernel

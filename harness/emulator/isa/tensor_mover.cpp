// gfx1250's tensor data mover, which copies a tile between memory and LDS for the whole wave, whatever EXEC is.

#include "harness/emulator/isa/cache_policy.hpp"
#include "harness/emulator/isa/device_access.hpp"
#include "harness/emulator/isa/lds_access.hpp"
#include "harness/emulator/isa/multicast.hpp"
#include "harness/emulator/isa/tensor_descriptor.hpp"

namespace kernelpin::emulator {
namespace {

struct TensorTransfer {
    std::array<RegisterRange, 4> groups; ///< The last two may be empty, and then read as zero.
    GlobalAccess policy;
};

/// Shows a transfer's LDS bytes to the wait and race checks, cut into pieces that stand for lanes.
class LdsFootprint {
public:
    LdsFootprint(Wave& wave, bool writes) : wave_(wave) {
        for (unsigned size = 0; size < batches_.size(); ++size) {
            batches_[size] = {.bytes = pieceSizes[size], .queue = Queue::Tensor, .writes = writes};
        }
    }

    void add(U32 address, U32 bytes) {
        for (LdsAccess& batch : batches_) {
            for (; bytes >= batch.bytes; address += batch.bytes, bytes -= batch.bytes) {
                batch.addresses[std::bit_width(batch.lanes)] = address;
                batch.lanes = batch.lanes << 1 | 1;
                if (batch.lanes == allLanes) {
                    submit(batch);
                }
            }
        }
    }

    void finish() {
        for (LdsAccess& batch : batches_) {
            submit(batch);
        }
    }

private:
    static constexpr std::array<U32, 3> pieceSizes{16, 4, 1};

    void submit(LdsAccess& batch) {
        admitLdsAccess(wave_, batch);
        batch.lanes = 0;
    }

    Wave& wave_;
    std::array<LdsAccess, pieceSizes.size()> batches_;
};

std::optional<TensorDescriptor> readDescriptor(Wave& wave, const TensorTransfer& operation) {
    TensorWords words{};
    unsigned next = 0;
    for (const RegisterRange group : operation.groups) {
        for (Register number = group.first; number < group.end(); ++number) {
            const ScalarValue word = wave.scalars.read(number);
            if (word.poison != 0) {
                wave.fault(FindingKind::Poison, "{} of the tensor's descriptor is undefined", registerName(number));
                return std::nullopt;
            }
            words[next++] = word.bits;
        }
    }
    const TensorDescriptor descriptor(words);
    if (const std::string_view mode = descriptor.unmodelledMode(); !mode.empty()) {
        wave.fault(FindingKind::NotModelled, "{} is not modelled", mode);
        return std::nullopt;
    }
    if (descriptor.tileBytes() > wave.lds->size) {
        wave.fault(FindingKind::ResourceLimit,
                   "a tile of {} bytes passes the {} bytes of LDS that the descriptor declares", descriptor.tileBytes(),
                   wave.lds->size);
        return std::nullopt;
    }
    return descriptor;
}

bool fitsInLds(Wave& wave, U64 address, U32 bytes) {
    if (address + bytes > wave.lds->size && wave.status != WaveStatus::Faulted) {
        wave.fault(FindingKind::ResourceLimit,
                   "{} bytes at LDS address {} pass the {} bytes that the descriptor declares", bytes, address,
                   wave.lds->size);
    }
    return wave.status != WaveStatus::Faulted;
}

/// Writes bytes `begin` to `end` of a row. `source` is empty if nothing could be fetched.
void deliver(Lds& lds, U32 address, const TensorRow& row, const std::optional<DeviceAccess::Bytes>& source, U32 begin,
             U32 end) {
    const U32 copied = std::clamp(source && !source->isUndefined ? row.certain : 0, begin, end) - begin;
    const U32 disputed = std::clamp(row.fetched, begin + copied, end) - begin - copied;
    std::fill_n(lds.data.begin() + address, end - begin, 0);
    std::fill_n(lds.state.begin() + address, copied + disputed, 0);
    if (copied != 0) {
        const DeviceMemory::Region& region = *source->region;
        region.forEachStretch(source->offset + begin, copied, [&](U64 place, U64 done, U64 count) {
            std::memcpy(&lds.data[address + done], region.data + place, count);
            std::memcpy(&lds.state[address + done], region.state + place, count);
        });
    }
    std::fill_n(lds.state.begin() + address + copied + disputed, end - begin - copied - disputed,
                DeviceMemory::defined);
}

void arriveIfAsked(Wave& wave, const TensorDescriptor& descriptor) {
    if (const std::optional<U32> address = descriptor.barrierAddress()) {
        LdsAccess access = ldsAccessAt({}, *address, 1);
        access.queue = Queue::Tensor;
        arriveInLds(wave, access);
    }
}

void loadTensor(Wave& wave, const TensorTransfer& operation) {
    const std::optional<TensorDescriptor> descriptor = readDescriptor(wave, operation);
    if (!descriptor || !joinsMulticast(wave, {descriptor->multicastMask()})) {
        return;
    }
    const U64 interval = descriptor->padInterval() != 0 ? descriptor->padInterval() : lowBits(64);
    const U64 padBytes = descriptor->padBytes();
    DeviceAccess access(wave, operation.policy);
    LdsFootprint footprint(wave, true);
    descriptor->forEachRow([&](const TensorRow& row) {
        std::optional<DeviceAccess::Bytes> source;
        if (row.fetched != 0) {
            source = access.load(row.address, row.fetched, {}, "tensor load");
            wave.visit(source ? source->region : nullptr, row.address);
        }
        for (U32 begin = 0; begin < row.bytes;) {
            const U64 offset = row.ldsOffset + begin;
            const U32 bytes = std::min<U64>(row.bytes - begin, interval - offset % interval);
            const U64 address = descriptor->ldsAddress() + offset + offset / interval * padBytes;
            if (fitsInLds(wave, address, bytes)) {
                deliver(*wave.lds, address, row, source, begin, begin + bytes);
                footprint.add(address, bytes);
            }
            begin += bytes;
        }
    });
    footprint.finish();
    arriveIfAsked(wave, *descriptor);
    ++wave.effects;
}

/// A store ignores the padding fields.
void storeTensor(Wave& wave, const TensorTransfer& operation) {
    const std::optional<TensorDescriptor> descriptor = readDescriptor(wave, operation);
    if (!descriptor) {
        return;
    }
    DeviceAccess access(wave, operation.policy);
    LdsFootprint footprint(wave, false);
    descriptor->forEachRow([&](const TensorRow& row) {
        const U64 address = descriptor->ldsAddress() + row.ldsOffset;
        if (row.certain != row.fetched) {
            wave.fault(FindingKind::NotModelled, "a repeated store that passes the tensor's end is not modelled");
        } else if (row.fetched != 0 && fitsInLds(wave, address, row.fetched)) {
            wave.visit(wave.device->memory.find(row.address, 1), row.address);
            access.store(row.address, {&wave.lds->data[address], row.fetched}, &wave.lds->state[address], {});
            footprint.add(address, row.fetched);
        }
    });
    footprint.finish();
    arriveIfAsked(wave, *descriptor);
}

TensorTransfer takeOperands(Decoder& decoder, GlobalAccess::Kind kind) {
    TensorTransfer operation{.policy = takeVectorPolicy(decoder, kind, DeviceMemory::widestLane)};
    for (unsigned group = 0; group < operation.groups.size() && (group < 2 || decoder.hasOperand()); ++group) {
        operation.groups[group] = decoder.takeScalars(group == 1 ? 8 : 4);
    }
    return operation;
}

} // namespace

void addTensorOpcodes(Emulations& opcodes) {
    opcodes.push_back({"tensor_load_to_lds", gfx1250, [](Decoder& decoder) {
                           decoder.run<loadTensor>(takeOperands(decoder, GlobalAccess::Kind::Load));
                       }});
    opcodes.push_back({"tensor_store_from_lds", gfx1250, [](Decoder& decoder) {
                           decoder.run<storeTensor>(takeOperands(decoder, GlobalAccess::Kind::Store));
                       }});
}

} // namespace kernelpin::emulator

// Buffer loads and stores that convert each component. A typed instruction names the format, and the others take the
// descriptor's, with its choice of components.

#include "harness/emulator/isa/buffer_formats.hpp"
#include "harness/emulator/isa/cache_policy.hpp"
#include "harness/emulator/isa/lane_access.hpp"
#include "harness/emulator/isa/memory_opcodes.hpp"
#include "harness/emulator/isa/number_formats.hpp"

#include <numeric>

namespace kernelpin::emulator {
namespace {

/// Where the components lie in registers.
struct Components {
    unsigned count = 1;
    bool areHalves = false;
    bool startHigh = false;

    unsigned dwords() const { return areHalves ? (count + 1) / 2 : count; }
    unsigned dwordOf(unsigned index) const { return areHalves ? index / 2 : index; }
    unsigned shiftOf(unsigned index) const { return areHalves && (index % 2 == 1 || startHigh) ? 16 : 0; }
    U32 mask() const { return areHalves ? 0xFFFF : allBits; }
};

struct FormattedAccess {
    Addressing addressing;
    GlobalAccess policy;
    Components components;
    std::optional<BufferFormat> format;
    Register data = 0;
};

// Three bits for each component of the registers: 0 and 1 give those numbers, and 4 to 7 a component of the element.
constexpr U32 firstComponent = 4;
constexpr U32 inOrder = 07654;

struct Conversion {
    BufferFormat format;
    U32 selectors = inOrder;

    U32 selectorOf(unsigned index) const { return selectors >> 3 * index & 7; }
    unsigned firstBitOf(unsigned component) const {
        return std::accumulate(format.widths.begin(), format.widths.begin() + component, 0U);
    }
};

std::optional<Conversion> conversionOf(Wave& wave, const FormattedAccess& access) {
    const std::optional<BufferDescriptor> buffer =
        wave.exec() == 0 ? std::nullopt : readBufferDescriptor(wave, access.addressing.scalarPart.first);
    if (!buffer) {
        return std::nullopt;
    }
    if (access.format) {
        return Conversion{*access.format};
    }
    if (!buffer->isBound) {
        return Conversion{{{8}}, 0};
    }
    const std::optional<BufferFormat> format = bufferFormatOf(wave.target(), buffer->format);
    if (!format) {
        wave.fault(FindingKind::NotModelled, "the buffer format {:#x} is not modelled", buffer->format);
        return std::nullopt;
    }
    return Conversion{*format, buffer->selectors};
}

void refuse(Wave& wave, std::string_view what) {
    if (wave.status != WaveStatus::Faulted) {
        wave.fault(FindingKind::NotModelled, "{} is not modelled", what);
    }
}

/// As an integer or an f32. No component crosses a dword.
ScalarValue selectComponent(Wave& wave, const Conversion& conversion, unsigned index, const LaneBytes& element) {
    const BufferFormat& format = conversion.format;
    const U32 selector = conversion.selectorOf(index);
    if (selector < firstComponent) {
        if (selector > 1) {
            refuse(wave, "a reserved choice of component");
        }
        return {format.isInteger() ? selector : bitsOf(static_cast<float>(selector))};
    }
    const unsigned width = format.widths[selector - firstComponent];
    const unsigned first = conversion.firstBitOf(selector - firstComponent);
    if (width == 0) {
        return {};
    }
    const ScalarValue dword = valueOfBytes(element.data + first / 32 * 4, element.states + first / 32 * 4, 4);
    return {format.unpack(dword.bits >> first % 32 & lowBits(width), width),
            (dword.poison >> first % 32 & lowBits(width)) != 0 ? allBits : 0};
}

U32 toHalf(Wave& wave, const BufferFormat& format, ScalarValue value) {
    if (format.isInteger()) {
        return value.bits;
    }
    const U32 half = narrow<f16>(floatOf(value.bits));
    if (format.widths[0] == 32 && value.poison == 0 && bitsOf(widen<f16>(half)) != value.bits) {
        refuse(wave, "a formatted load that rounds an f32 to 16 bits");
    }
    return half;
}

void load(Wave& wave, const FormattedAccess& access) {
    const std::optional<Conversion> conversion = conversionOf(wave, access);
    if (!conversion) {
        return;
    }
    const unsigned bytes = conversion->format.bytes();
    Transfer<16> transfer = loadEveryLane(wave, access.policy, addressesOf(wave, access.addressing, bytes), bytes);
    const LaneBytes elements = transfer.lanes();
    const Components& components = access.components;
    // With SRAM ECC the hardware writes whole registers.
    const bool clearsRest = isIn(wave.target(), gfx9);
    for (unsigned index = 0; index < components.count; ++index) {
        const Register number = access.data + components.dwordOf(index);
        const unsigned shift = components.shiftOf(index);
        const U32 kept = clearsRest && index % 2 == 0 ? 0 : ~(components.mask() << shift);
        Lanes values = wave.vectors.values(number);
        Lanes poison = wave.vectors.poison(number);
        forEachLane(wave.exec(), [&](unsigned lane) {
            const ScalarValue value =
                selectComponent(wave, *conversion, index, {elements.dataOf(lane), elements.statesOf(lane)});
            const U32 bits = components.areHalves ? toHalf(wave, conversion->format, value) : value.bits;
            values[lane] = (values[lane] & kept) | (bits & components.mask()) << shift;
            poison[lane] = (poison[lane] & kept) | (value.poison & components.mask()) << shift;
        });
        wave.vectors.write(number, values, &poison, wave.exec());
    }
}

/// As an integer or an f32.
ScalarValue storedComponent(const Wave& wave, const FormattedAccess& access, const BufferFormat& format, unsigned index,
                            unsigned lane) {
    const Components& components = access.components;
    const Register number = access.data + components.dwordOf(index);
    const U32 bits = wave.vectors.values(number)[lane] >> components.shiftOf(index) & components.mask();
    const U32 poison = wave.vectors.poison(number)[lane] >> components.shiftOf(index) & components.mask();
    const BufferFormat half{{16}, format.isInteger() ? format.number : BufferFormat::Number::Float};
    return {components.areHalves ? half.unpack(bits, 16) : bits, poison};
}

void store(Wave& wave, const FormattedAccess& access) {
    const std::optional<Conversion> conversion = conversionOf(wave, access);
    if (!conversion) {
        return;
    }
    const BufferFormat& format = conversion->format;
    const LaneAddresses addresses = addressesOf(wave, access.addressing, format.bytes());
    Transfer<16> transfer;
    transfer.clear();
    const LaneBytes elements = transfer.lanes();
    for (unsigned index = 0; index < format.widths.size() && format.widths[index] != 0; ++index) {
        const unsigned first = conversion->firstBitOf(index);
        const unsigned width = format.widths[index];
        forEachLane(addresses.whole | addresses.inScratch, [&](unsigned lane) {
            if (index >= access.components.count || conversion->selectorOf(index) != firstComponent + index) {
                return refuse(wave, "a formatted store that lacks or reorders a component of its format");
            }
            const ScalarValue value = storedComponent(wave, access, format, index, lane);
            const std::optional<U32> bits = value.poison != 0 ? 0 : format.pack(value.bits, width);
            if (!bits) {
                return refuse(wave, "a formatted store of a value that its format cannot hold");
            }
            for (unsigned byte = first / 8; 8 * byte < first + width; ++byte) {
                elements.dataOf(lane)[byte] |= U64{*bits} << first % 8 >> 8 * (byte - first / 8);
                elements.statesOf(lane)[byte] &= value.poison != 0 ? 0 : DeviceMemory::defined;
            }
        });
    }
    if (wave.status != WaveStatus::Faulted) {
        visitRegion(wave, addresses, format.bytes());
        DeviceAccess target(wave, access.policy);
        storeLanes(wave, target, addresses, allLanes, format.bytes(), elements);
    }
}

void decode(Decoder& decoder, Data data, Components components, bool isTyped) {
    const auto kind = data == Data::Loaded ? GlobalAccess::Kind::Load : GlobalAccess::Kind::Store;
    FormattedAccess access{{.segment = Segment::Buffer, .isFormatted = true},
                           takeVectorPolicy(decoder, kind, DeviceMemory::widestLane),
                           components};
    if (isTyped) {
        access.format = bufferFormatNamed(decoder.statement().takeText("format").value_or(""));
        if (!access.format) {
            decoder.refuse("this format");
        }
    }
    access.data = takeDataAndAddress(decoder, data, components.dwords(), 0, access.addressing);
    data == Data::Loaded ? decoder.run<load>(access) : decoder.run<store>(access);
}

} // namespace

void addFormattedOpcodes(Emulations& opcodes) {
    constexpr Targets rdna = gfx11 | gfx120x;
    for (const Data data : {Data::Loaded, Data::Stored}) {
        const auto add = [&](std::string_view form, Targets targets, Components components) {
            for (const bool isTyped : {false, true}) {
                if (!isTyped || !components.startHigh) {
                    opcodes.push_back(
                        {fmt::format("{}buffer_{}_{}_{}", isTyped ? "t" : "", data == Data::Loaded ? "load" : "store",
                                     form, std::string_view("xyzw", components.count)),
                         targets, [=](Decoder& decoder) { decode(decoder, data, components, isTyped); }});
                }
            }
        };
        for (unsigned count = 1; count <= 4; ++count) {
            add("format", gfx9 | rdna, {count});
            add("format_d16", gfx9, {count, true});
            add("d16_format", rdna, {count, true});
        }
        add("format_d16_hi", gfx9, {1, true, true});
        add("d16_hi_format", rdna, {1, true, true});
    }
}

} // namespace kernelpin::emulator

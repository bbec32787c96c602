#include "harness/run/pin.hpp"

#include "harness/run/array.hpp"
#include "harness/run/random.hpp"
#include "harness/support/hash.hpp"

#include <algorithm>
#include <cstring>
#include <fmt/format.h>
#include <limits>
#include <optional>

namespace kernelpin::run {
namespace {

/// JSON has no infinity.
double held(Number value) {
    constexpr Number most = std::numeric_limits<double>::max();
    return static_cast<double>(std::clamp(value, -most, most));
}

std::string describeExactly(const Array& before, const Array& after) {
    const unsigned bytes = after.type->bytes;
    std::uint64_t count = 0;
    std::uint64_t worst = 0;
    Number largest = -1;
    for (std::uint64_t index = 0; index < after.size(); ++index) {
        if (std::memcmp(&before.bytes[index * bytes], &after.bytes[index * bytes], bytes) == 0 ||
            (std::isnan(before[index]) && std::isnan(after[index]))) {
            continue;
        }
        ++count;
        const Number difference = std::abs(after[index] - before[index]);
        if (!std::isnan(largest) && !(difference <= largest)) {
            largest = difference;
            worst = index;
        }
    }
    return fmt::format("{} of {} elements differ, by up to {:.3g}: {} was {} and is {}", count, after.size(),
                       static_cast<double>(largest), placeOf(worst, after.shape), textOf(before[worst], *after.type),
                       textOf(after[worst], *after.type));
}

} // namespace

PinnedOutput pinOf(std::string name, const Array& elements, bool isCompared) {
    PinnedOutput pin{std::move(name), "", isCompared};
    std::optional<Array> withPlainNans;
    // The elements of one pattern of signs are summed first, so that each costs one addition.
    constexpr std::size_t sums = std::tuple_size_v<decltype(pin.sketch)>;
    std::array<Number, 1 << sums> bySigns{};
    Number squares = 0;
    Random random;
    for (std::uint64_t index = 0; index < elements.size(); ++index) {
        const Number value = elements[index];
        const std::size_t signs = random() % bySigns.size();
        if (std::isfinite(value)) {
            bySigns[signs] += value;
            squares += value * value;
        } else {
            ++pin.nonFinite;
        }
        // Which of two NaNs an operation passes on depends on the host, and on how the emulator was compiled.
        if (std::isnan(value)) {
            (withPlainNans ? *withPlainNans : withPlainNans.emplace(elements))
                .set(index, std::numeric_limits<Number>::quiet_NaN());
        }
    }
    const std::vector<std::byte>& bytes = withPlainNans ? withPlainNans->bytes : elements.bytes;
    pin.digest = support::hexDigest({reinterpret_cast<const char*>(bytes.data()), bytes.size()});
    for (std::size_t row = 0; row < sums; ++row) {
        Number sum = 0;
        for (std::size_t signs = 0; signs < bySigns.size(); ++signs) {
            sum += (signs >> row & 1) != 0 ? bySigns[signs] : -bySigns[signs];
        }
        pin.sketch[row] = held(sum);
    }
    pin.norm = held(std::sqrt(squares));
    return pin;
}

std::string describeDistance(const PinnedOutput& before, const PinnedOutput& after) {
    if (before.elements && after.elements && before.elements->type == after.elements->type &&
        before.elements->shape == after.elements->shape && after.elements->size() != 0) {
        return describeExactly(*before.elements, *after.elements);
    }
    if (before.nonFinite != after.nonFinite) {
        return fmt::format("{} elements are NaN or infinite, and {} were", after.nonFinite, before.nonFinite);
    }
    Number squares = 0;
    for (std::size_t row = 0; row < after.sketch.size(); ++row) {
        const Number difference = Number{after.sketch[row]} - before.sketch[row];
        squares += difference * difference;
    }
    const double distance = held(std::sqrt(squares / after.sketch.size()));
    if (distance == 0) {
        return "it differs too little to measure, or only in infinities, NaNs or the sign of zeros";
    }
    return before.norm == 0 ? fmt::format("it was all zeros, and has a norm of {:.2g}", after.norm)
                            : fmt::format("it differs by about {:.2g} of its norm", distance / before.norm);
}

} // namespace kernelpin::run

#pragma once

#include "harness/support/error.hpp"

#include <algorithm>
#include <array>
#include <string>
#include <string_view>

namespace kernelpin::support {

/// How files and flags spell the values of an enum, in their order.
template <typename Enum, std::size_t Count>
struct Names {
    std::array<std::string_view, Count> all;

    std::string_view operator[](Enum value) const { return all.at(static_cast<std::size_t>(value)); }

    /// Throws an InputError that lists the names.
    Enum parse(std::string_view name) const {
        const auto found = std::ranges::find(all, name);
        if (found == all.end()) {
            std::string message = "'" + std::string(name) + "' is not one of:";
            for (const std::string_view known : all) {
                message.append(" ").append(known);
            }
            throw InputError(message);
        }
        return static_cast<Enum>(found - all.begin());
    }
};

} // namespace kernelpin::support

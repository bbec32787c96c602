// Parsing all the solutions of a library takes tens of seconds, and a kernel needs a few dozen. So the solutions of a
// file that is laid out as TensileLite writes them are first told apart by their indentation alone.
#pragma once

#include "generator/config/document.hpp"

#include <array>
#include <cstdint>
#include <optional>

namespace kernelpin::logic_file {

constexpr std::size_t maxSolutions = 100'000; ///< In one file.

/// The text of one solution.
struct Passage {
    std::size_t offset = 0; ///< Of its first line.
    std::size_t bytes = 0;
    int line = 0;
    std::array<std::uint32_t, 3> tile{}; ///< MacroTile0, MacroTile1 and DepthU; 0 where that does not show.
    bool mayBeHandWritten = false;

    bool mayHave(const std::array<std::uint32_t, 3>& wanted) const;
};

/// The items of the list that starts at this place. None if only a parser can tell: if the list is in brackets, the
/// text has an anchor or is not plain ASCII, or what follows the list is not plainly the file's next part.
std::optional<std::vector<Passage>> outlineOf(std::string_view text, config::Position list);

} // namespace kernelpin::logic_file

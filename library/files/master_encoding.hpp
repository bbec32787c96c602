// A master file's bytes. The format version is a key of a MessagePack file, but a comment of a YAML one, because
// TensileLite's YAML reader refuses keys that it does not know.
#pragma once

#include "library/files/layout.hpp"

#include <cstddef>
#include <functional>
#include <nlohmann/json_fwd.hpp>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace kernelpin::library {

/// The solutions and table rows of a large library would take gigabytes as JSON values. So a master holds only marks
/// for those lists, and each item is made when it is written.
class LongLists {
public:
    struct List {
        std::size_t size = 0;
        std::function<nlohmann::json(std::size_t)> itemAt;
    };

    /// Returns the list's mark.
    nlohmann::json add(List list);
    /// Null if the value is no mark.
    const List* find(const nlohmann::json& value) const;

private:
    std::vector<List> lists_;
};

std::string encodeMaster(nlohmann::json master, const LongLists& lists, Format format);

/// The master and its format version. Throws a std::exception with the cause, to which the caller adds the file's name.
std::pair<nlohmann::json, int> decodeMaster(std::string_view bytes, Format format);

} // namespace kernelpin::library

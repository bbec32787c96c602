#pragma once

#include "generator/config/document.hpp"

#include <string>
#include <string_view>
#include <variant>

namespace kernelpin::lint {

enum class Kind {
    Unreadable, ///< Not YAML, past a limit, or not in the shape of a config.
    UnknownKey,
    MisplacedKey,
    DuplicateKey,
    NewerKey, ///< Newer than the TensileLite that the file says it needs.
    WrongType,
    OutOfRange,
    NoSuchProblem,
    ChangedProblem, ///< A selection names a problem that has since been edited.
    NoEffect,       ///< Valid, but TensileLite does nothing with it here.
};

/// The kind's stable name, such as "unknown-key".
std::string_view nameOf(Kind kind);

/// Writes the scalar at the finding's position anew.
struct Respell {
    std::string from; ///< Without any quotes.
    std::string to;
};

/// Turns the lines from the finding's to `lastLine` into comments, if only `lead` comes before the key.
struct CommentOut {
    int lastLine = 0;
    std::string_view lead;
};

using Fix = std::variant<std::monostate, Respell, CommentOut>;

struct Finding {
    config::Position position;
    Kind kind = Kind::Unreadable;
    std::string message;
    Fix fix;
    bool isIgnored = false; ///< TensileLite would pass over the key in silence.
    /// Another generator reads the file as it was meant, or the finding is only about kernelpin's own generator.
    bool isHarmless = false;
};

/// "FILE:LINE:COLUMN: message".
std::string located(const std::string& file, config::Position position, std::string_view message);

} // namespace kernelpin::lint

#include "harness/lint/finding.hpp"

#include <algorithm>

namespace kernelpin::lint {
namespace {

/// Counted from 1. Empty past the end.
std::string_view lineOf(std::string_view text, int number) {
    for (; number > 1 && !text.empty(); --number) {
        text.remove_prefix(std::min(text.find('\n'), text.size() - 1) + 1);
    }
    return text.substr(0, text.find('\n'));
}

} // namespace

std::string_view nameOf(Kind kind) {
    switch (kind) {
    case Kind::Unreadable: return "unreadable";
    case Kind::UnknownKey: return "unknown-key";
    case Kind::MisplacedKey: return "misplaced-key";
    case Kind::DuplicateKey: return "duplicate-key";
    case Kind::NewerKey: return "newer-key";
    case Kind::WrongType: return "wrong-type";
    case Kind::OutOfRange: return "out-of-range";
    case Kind::NoSuchProblem: return "no-such-problem";
    case Kind::ChangedProblem: return "changed-problem";
    case Kind::NoEffect: return "no-effect";
    }
    return {};
}

std::string causeOf(const config::ConfigError& error, std::string_view text) {
    const std::string_view line = lineOf(text, error.position.line);
    if (line.substr(0, line.find_first_not_of(" \t")).find('\t') != std::string_view::npos) {
        return fmt::format("{}; the line is indented with a tab, and YAML allows only spaces", error.what());
    }
    if (line.find("\u00A0") != std::string_view::npos) {
        return fmt::format("{}; the line has a no-break space", error.what());
    }
    // A key that such a space keeps from ending shows only at the next key.
    const std::string_view before =
        error.position.line >= 2 && !line.empty() ? lineOf(text, error.position.line - 1) : "";
    if (before.find(":\u00A0") != std::string_view::npos) {
        return fmt::format("{}; the line before has a no-break space", error.what());
    }
    return error.what();
}

std::string located(const std::string& file, config::Position position, std::string_view message) {
    return fmt::format("{}:{}:{}: {}", file, position.line, position.column, message);
}

} // namespace kernelpin::lint

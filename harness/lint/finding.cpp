#include "harness/lint/finding.hpp"

namespace kernelpin::lint {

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

std::string located(const std::string& file, config::Position position, std::string_view message) {
    return fmt::format("{}:{}:{}: {}", file, position.line, position.column, message);
}

} // namespace kernelpin::lint

#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace kernelpin::toolchain {

/// Assembly that means the same when other such assembly surrounds it: kernels that start their text section,
/// branches to local labels only, and no directive that leaves state behind.
struct SelfContained {
    std::vector<std::string_view> kernels; ///< In the order of the text.
    std::string settings;                  ///< The directives that must be equal throughout a file.
};

std::optional<SelfContained> selfContained(std::string_view assembly);

/// Starting llvm-mc costs more than assembling a kernel, so self-contained sources go through it as one file.
class JoinedAssembly {
public:
    void append(std::string_view assembly);

    const std::string& text() const { return text_; }
    /// Which of the appended sources holds this line, counted from 1.
    std::size_t partAt(std::size_t line) const;

private:
    std::string text_;
    std::vector<std::size_t> lastLines_;
};

} // namespace kernelpin::toolchain

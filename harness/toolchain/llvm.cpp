#include "harness/toolchain/llvm.hpp"

#include "harness/support/error.hpp"

#include <array>
#include <charconv>
#include <fmt/core.h>
#include <unistd.h>

namespace kernelpin::toolchain {
namespace fs = std::filesystem;
namespace {

constexpr std::string_view debianFolder = "/usr/lib/llvm-22/bin";
constexpr std::array<std::string_view, 4> programs{"llvm-mc", "llvm-objdump", "llvm-dwarfdump", "ld.lld"};
constexpr unsigned oldestVersion = 20; // The first to know gfx950.

unsigned oldestVersionFor(std::string_view target) {
    constexpr unsigned oldestForGfx1250 = 22; // 21 has the target, but not its register banks or MX instructions.
    return target == "gfx1250" ? oldestForGfx1250 : oldestVersion;
}

std::string_view targetOf(const std::vector<std::string>& arguments) {
    for (const std::string_view argument : arguments) {
        if (argument.starts_with("-mcpu=") || argument.starts_with("--mcpu=")) {
            return argument.substr(argument.find('=') + 1);
        }
    }
    return {};
}

[[noreturn]] void refuse(std::string_view cause) {
    throw support::InputError(fmt::format("{}. Install LLVM 22 (on Debian: apt install llvm-22 lld-22), or name the "
                                          "folder of another LLVM with --llvm DIR. gfx1250 needs {} or newer, and "
                                          "the other targets {}",
                                          cause, oldestVersionFor("gfx1250"), oldestVersion));
}

} // namespace

Llvm::Llvm(const fs::path& folder) : folder_(fs::absolute(folder.empty() ? fs::path(debianFolder) : folder)) {
    std::error_code error;
    if (fs::exists(folder_ / "bin" / programs.front(), error)) {
        folder_ /= "bin";
    }
    for (const std::string_view program : programs) {
        const fs::path path = folder_ / program;
        if (!fs::is_regular_file(path, error) || access(path.c_str(), X_OK) != 0) {
            refuse(fmt::format("{} is missing", path.string()));
        }
        identity_ += fmt::format("{} {} {}\n", fs::canonical(path).string(), fs::file_size(path),
                                 fs::last_write_time(path).time_since_epoch().count());
    }
}

void Llvm::requireVersion(std::string_view target) const {
    if (const unsigned found = version(); found < oldestVersionFor(target)) {
        refuse(fmt::format("{} is LLVM {}, which is too old{}", (folder_ / "llvm-mc").string(), found,
                           found < oldestVersion ? "" : fmt::format(" for {}", target)));
    }
}

support::ProcessResult Llvm::run(std::string_view program, std::vector<std::string> arguments,
                                 const support::ProcessOptions& options) const {
    requireVersion(targetOf(arguments));
    arguments.insert(arguments.begin(), folder_ / program);
    return support::runProcess(arguments, options);
}

unsigned Llvm::version() const {
    const std::scoped_lock lock(versionMutex_);
    if (version_ != 0) {
        return version_;
    }
    const std::string assembler = folder_ / "llvm-mc";
    const std::string text = support::runProcess({assembler, "--version"}).out;
    constexpr std::string_view marker = "LLVM version ";
    unsigned major = 0;
    if (const auto found = text.find(marker); found != std::string::npos) {
        std::from_chars(text.data() + found + marker.size(), text.data() + text.size(), major);
    }
    if (major == 0) {
        refuse(fmt::format("{} does not tell its version", assembler));
    }
    if (text.find("amdgcn") == std::string::npos) {
        refuse(fmt::format("{} was built without the AMDGPU target", assembler));
    }
    version_ = major;
    return version_;
}

} // namespace kernelpin::toolchain

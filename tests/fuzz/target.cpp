#include "tests/fuzz/target.hpp"

#include "harness/support/error.hpp"
#include "harness/support/files.hpp"

#include <array>

namespace kernelpin::fuzz {

namespace fs = std::filesystem;

std::span<const Target* const> allTargets() {
    static constexpr std::array targets{&configTarget,       &logicTarget,      &descriptionTarget, &jsonTarget,
                                        &assemblyTarget,     &codeObjectTarget, &bundleTarget,      &tritonTarget,
                                        &launchFileTarget,   &arrayTarget,      &libraryTarget,     &emulatorTarget,
                                        &coverageJsonTarget, &coberturaTarget,  &lcovTarget,        &handWrittenTarget};
    return targets;
}

void require(bool holds, std::string_view promise, std::string_view evidence) {
    if (!holds) {
        throw std::logic_error("broken promise: " + std::string(promise) + '\n' + std::string(evidence));
    }
}

const fs::path& scratchFolder() {
    static const support::TemporaryFolder folder;
    return folder.path();
}

fs::path scratchFile(const fs::path& name, std::string_view content) {
    fs::path path = scratchFolder() / name;
    support::writeFile(path, content);
    return path;
}

std::string naming(const fs::path& file, const std::string& message) {
    require(message.find(file.string()) != std::string::npos, "a message names its file", message);
    return message + '\n';
}

std::string attempt(const fs::path& file, const std::function<std::string()>& read) {
    try {
        return read();
    } catch (const support::InputError& error) {
        return naming(file, error.what());
    }
}

} // namespace kernelpin::fuzz

// What the fuzzer and the ordinary tests share. Both run at the top of the project. docs/contributors/fuzzing.md has
// the rules.
#pragma once

#include <filesystem>
#include <functional>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace kernelpin::fuzz {

using Inputs = std::vector<std::string>;

/// Some related readers, each of which is given every input.
struct Target {
    std::string_view name;
    /// Sound inputs, made from about `breadth` of the project's own files.
    Inputs (*seeds)(std::size_t breadth);
    /// Returns what the readers tell the user, a line each. To end in any other way is a finding.
    std::string (*read)(std::string_view input);
};

extern const Target configTarget;
extern const Target logicTarget;
extern const Target descriptionTarget;
extern const Target jsonTarget;
extern const Target coverageJsonTarget;
extern const Target coberturaTarget;
extern const Target lcovTarget;
extern const Target assemblyTarget;
extern const Target codeObjectTarget;
extern const Target bundleTarget;
extern const Target tritonTarget;
extern const Target launchFileTarget;
extern const Target arrayTarget;
extern const Target libraryTarget;
extern const Target handWrittenTarget;
extern const Target emulatorTarget;

std::span<const Target* const> allTargets();

/// A finding that no sanitizer would see: throws std::logic_error unless the promise holds.
void require(bool holds, std::string_view promise, std::string_view evidence = {});

/// Where the targets keep their files, until the process ends.
const std::filesystem::path& scratchFolder();

/// Writes a file, by its path within that folder.
std::filesystem::path scratchFile(const std::filesystem::path& name, std::string_view content);

/// The message and a newline, after requiring that it names the file.
std::string naming(const std::filesystem::path& file, const std::string& message);

/// What `read` returns, or else the message of its InputError, which must name the file.
std::string attempt(const std::filesystem::path& file, const std::function<std::string()>& read);

} // namespace kernelpin::fuzz

#pragma once

#include "generator/config/config.hpp"
#include "generator/config/document.hpp"

#include <array>
#include <cstdint>

namespace kernelpin::config {

/// The most candidates in one size group.
constexpr std::uint64_t maxForkSize = 1'000'000'000'000'000;
/// The most choices that the `Groups` of one file may expand to.
constexpr std::size_t maxGroupChoices = 100'000;

/// Keys of a size group that TensileLite allows only when they are empty.
constexpr std::array<std::string_view, 4> retiredSteps{"InitialSolutionParameters", "BenchmarkForkParameters",
                                                       "JoinParameters", "BenchmarkJoinParameters"};

/// Which program and release a config is written for. It takes any document, valid or not.
Release releaseOfConfig(const Node& root);

/// The entries that the steps of a size group list for its fork, in order, and with any repeats. Throws ConfigError.
std::vector<Node::Entry> forkEntries(const Node& group, Release release);

/// Reads what TensileLite reads, and passes over what it ignores. Throws a ConfigError at the first fault.
Config readConfig(const Node& root);

/// Whether a file is meant only for the targets with waves of 64, which is the default: it names no other
/// WavefrontSize anywhere, and its marks leave it one of those targets. It takes any document, valid or not.
bool isForWave64Only(const Node& root);

} // namespace kernelpin::config

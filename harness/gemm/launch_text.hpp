#pragma once

#include "harness/gemm/data/device_problem.hpp"

#include <string>

// The values of a launch, for people who read a finding.
namespace kernelpin::gemm {

/// Sizes, strides, scalars and launch values.
std::string describeLaunch(const DeviceProblem& problem);

/// What one element of an output is made of.
std::string describeTerms(const DeviceProblem& problem, const Element& element);

} // namespace kernelpin::gemm

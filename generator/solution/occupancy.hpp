#pragma once

#include "generator/solution/solution.hpp"

namespace kernelpin::solution {

/// Workgroups that a compute unit holds at once, when each wave has this many vector and accumulation registers.
int residentWorkgroups(const Solution& solution, int registers);

/// The parameters as they were asked for, with the choices that they leave open settled so as to save registers.
config::Parameters sparingRegisters(config::Parameters asked, const Solution& solution);

} // namespace kernelpin::solution

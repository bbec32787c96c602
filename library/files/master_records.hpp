// Predicates and solutions as TensileLite's runtime reads them. A reading function throws a std::exception at a value
// that is missing or of the wrong shape.
#pragma once

#include "library/compose/library.hpp"
#include "library/compose/runtime.hpp"

#include <nlohmann/json_fwd.hpp>
#include <vector>

namespace kernelpin::library {

nlohmann::json writeHardware(const Hardware& hardware);
Hardware readHardware(const nlohmann::json& predicate);

/// Their conjunction.
nlohmann::json writePredicates(const std::vector<Predicate>& predicates, const Runtime& runtime,
                               const Hardware& hardware);
std::vector<Predicate> readPredicates(const nlohmann::json& predicate);

nlohmann::json writeSolution(const Solution& solution);
Solution readSolution(const nlohmann::json& record);

} // namespace kernelpin::library

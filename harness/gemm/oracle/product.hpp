#pragma once

#include "harness/gemm/data/operands.hpp"

#include <optional>
#include <span>
#include <vector>

namespace kernelpin::gemm {

/// The product of one pair of matrices. Neighbouring columns are made together, so that they share their reads of A.
class Product {
public:
    /// Each element is summed in the order of K, over its first `depth`. Valid until the next call.
    std::span<const double> column(const Matrix& a, const Matrix& b, std::size_t index, std::size_t batch,
                                   std::size_t depth);

private:
    struct Place {
        std::size_t firstColumn = 0;
        std::size_t batch = 0;
        std::size_t depth = 0;

        bool operator==(const Place&) const = default;
    };

    std::optional<Place> held_;
    std::vector<double> columns_;
};

} // namespace kernelpin::gemm

#pragma once

#include "harness/gemm/grid/launch.hpp"

#include <optional>
#include <string>
#include <vector>

namespace kernelpin::gemm {

/// In bytes. No device has more.
constexpr double largestWorkspace = 0x1p38;

/// How much there is after the whole tiles or trips.
enum class Rest { None, Least, Some, Most };

struct Span {
    std::uint32_t whole = 0;
    Rest rest = Rest::None;
};

struct Shape {
    Span m;
    Span n;
    Span k;
    std::uint32_t batch = 1;
};

/// The least size from `size` up that the kernel claims to handle.
std::uint32_t fitted(std::uint32_t size, const Extent& extent);

/// Collects launches. It fills in what varies in turn, and takes out what the kernel does not offer or claim.
class Planner {
public:
    explicit Planner(const Contract& contract);

    const Contract& contract() const { return contract_; }
    /// With what BAddrInterleave asks of it.
    const Extent& n() const { return n_; }

    /// From now on, launches that have no GlobalSplitU of their own get one, and names get this prefix.
    void splitFromNowOn(std::string prefix);
    bool splits() const { return splits_; }
    void dropPrefix() { prefix_.clear(); }
    /// With none, the ways in which the kernel's solutions are called take turns.
    void passFromNowOn(std::optional<Passing> passing) { passing_ = passing; }
    /// For a kernel whose vectors can run along either dimension. With none, the two take turns.
    void alongNFromNowOn(std::optional<bool> alongN) { vectorsAlongN_ = alongN; }
    /// A launch's name in the plan.
    std::string nameOf(const std::string& name) const { return prefix_ + name; }

    /// For the next launch.
    Size sizeOf(const Shape& shape) const;
    bool vectorsRunAlongN() const;

    void add(const Shape& shape, Launch launch);
    /// Its size is rounded up to what the kernel takes, and cut to its limits.
    void add(Launch launch);
    /// One call for several GEMMs. Later ones may be empty.
    void addGroup(Launch first, std::vector<Launch> later);
    /// Once for each dimension that the kernel's vectors can run along. The second has `-along-n` after its name.
    void addForEachVectorDimension(const Shape& shape, const Launch& launch);
    /// At a size that the user chose, or not at all.
    void addAsItIs(Launch launch);

    std::vector<Launch> take() { return std::move(launches_); }

private:
    /// Says whether anything is left of it.
    bool fit(Launch& launch) const;
    void vary(Launch& launch) const;
    void divideDepth(Launch& launch) const;
    bool fitTensileLitesSplit(Launch& launch) const;

    const Contract& contract_;
    Extent n_;
    bool splits_ = false;
    std::string prefix_;
    std::optional<Passing> passing_;
    std::optional<bool> vectorsAlongN_; ///< Otherwise the dimensions take turns.
    std::vector<Launch> launches_;
};

/// In plan_values.cpp.
void addSpecialOperands(Planner& planner);
/// In plan_features.cpp.
void addFeatureLaunches(Planner& planner);
/// Whether a workspace holds D in the compute type, for a gradient's reduction. D in a narrower type may fit where not.
bool hasRoomForTerms(const Contract& contract, const Size& size);
/// Narrows a launch to what a host asks of a kernel with these features, and says whether anything is left of it.
bool fitFeatures(const Contract& contract, Launch& launch);
/// In plan_entries.cpp.
void addEntries(Planner& planner);
/// In plan_helpers.cpp. The first is for launches that are split, or Stream-K's.
void addHelpersOfSplit(Planner& planner);
void addReductions(Planner& planner);
/// In plan_paths.cpp.
void addCopiesOfEpilogue(Planner& planner);
void addShiftedEdges(Planner& planner);
/// In plan_limits.cpp.
void addLargestSizes(Planner& planner);
/// One dimension grows from its size in `launch`, in steps of `step`, as far as the limits let it.
void addGrown(Planner& planner, Launch launch, std::uint32_t Size::* dimension, std::uint32_t step);

} // namespace kernelpin::gemm

// The launches that take each of a kernel's entries: for one GEMM, for a group, for the user's structs, and for
// pointer arrays.
#include "harness/gemm/plan/hosts_calls.hpp"
#include "harness/gemm/plan/planner.hpp"

namespace kernelpin::gemm {
namespace {

using enum Rest;

class GroupPlanner {
public:
    GroupPlanner(Planner& planner, Passing passing)
        : planner_(planner), contract_(planner.contract()), isUsers_(passing == Passing::UserArguments),
          name_(isUsers_ ? "user-group" : "group") {}

    /// Two launches in a row have kernarg preload on and off.
    void addAll() {
        // Without user arguments, a single-kernel split's search steps over too few bytes. None ships as a group.
        if (!contract_.calls.grouped && !contract_.calls.withUserArguments &&
            contract_.splitsBy(SplitAlgorithm::SingleKernel)) {
            planner_.add({{1, Some}, {0, Some}, {1, Some}}, {.name = name_ + "-of-1"});
            planner_.add({{0, Some}, {1, Some}, {1, Some}}, {.name = name_ + "-of-1-again"});
            return;
        }
        addMixed("", 8, 0);
        if (!contract_.host) {
            const Size size = planner_.sizeOf({{0, Some}, {0, Some}, {0, Some}});
            planner_.addGroup({.name = name_ + "-hollow", .size = size},
                              {{.size = {0, size.n, 1, size.k}},
                               {.size = {size.m, size.n, contract_.batched ? 0U : 1U, size.k}},
                               {.size = size}});
        }
        if (!planner_.splits()) {
            addMixed("-again", 2, 4);
            planner_.add({{1, Some}, {0, Some}, {1, Some}}, {.name = name_ + "-of-1"});
            // A GEMM with no columns is passed over, and one with a single column must not be.
            planner_.addGroup({.name = name_ + "-thin", .size = planner_.sizeOf({{0, Some}, {0, Least}, {0, Least}})},
                              {{.size = planner_.sizeOf({{0, Least}, {0, Least}, {0, Some}})}});
        }
        if (!planner_.splits() && contract_.promises.workOrder) {
            // The search for a workgroup's GEMM counts past 2^16 tiles.
            planner_.addGroup({.name = name_ + "-long",
                               .size = planner_.sizeOf({{300, Least}, {256, Least}, {0, Least}}),
                               .beta = Beta::ZeroNoC,
                               .spacing = Spacing::Dense,
                               .scope = Scope::LastTiles},
                              {empty(), empty()});
        }
        if (!isUsers_ && !planner_.splits() && contract_.host && !contract_.host->compiledXccs.empty()) {
            planner_.add({{74, Least}, {0, Least}, {1}}, {.name = "xcc-compiled", .showsCompiledXcc = true});
        }
        if (isUsers_ && !planner_.splits()) {
            planner_.addGroup({.name = name_ + "-ending-empty",
                               .size = planner_.sizeOf({{0, Some}, {0, Some}, {0, Some}}),
                               .spareWorkgroups = 2},
                              {empty()});
        }
    }

private:
    Launch empty() const {
        Size size = planner_.sizeOf({{0, Some}, {}, {1}});
        size.n = 0;
        return {.size = size};
    }

    /// No two members have the same sizes, scalars or epilogue. Their 11 tiles leave an XCC mapping a remainder.
    void addMixed(const std::string& suffix, std::uint32_t xccs, int xccGroup) {
        const std::vector<Activation> activations = activationsOf(contract_);
        // TensileLite's single-kernel split steps from one GEMM's workspace to the next as if there were no batches.
        const std::uint32_t batch = planner_.splits() && contract_.host ? 1 : 2;
        planner_.addGroup(
            {.name = name_ + suffix,
             .size = planner_.sizeOf({{1, Some}, {0, Some}, {1, Some}}),
             .ordering = {.workGroupMapping = 2, .xcc = contract_.mapsXcc ? xccs : 1, .xccGroup = xccGroup},
             .spareWorkgroups = isUsers_ ? 2U : 0U},
            {{.size = planner_.sizeOf({{0, Least}, {1, Least}, {0, Some}, batch}), .beta = Beta::Zero},
             empty(),
             {.size = planner_.sizeOf({{1}, {1}, {2}}),
              .alpha = Alpha::One,
              .activation =
                  std::ranges::count(activations, Activation::Relu) != 0 ? Activation::Relu : Activation::None,
              .nullBias = true},
             {.size = planner_.sizeOf({{1, Least}, {1, Least}, {1}}), .nullScales = true}});
    }

    Planner& planner_;
    const Contract& contract_;
    bool isUsers_;
    std::string name_;
};

/// A beta-only kernel is not told that its pointers are to arrays.
void addPointerArrays(Planner& planner) {
    const Contract& contract = planner.contract();
    if (!contract.convention.passesBatchOffsets || !contract.batched || !contract.calls.single ||
        (contract.addsAtomically() && (contract.streamK || planner.splits()))) {
        return;
    }
    planner.passFromNowOn(Passing::PointerArrays);
    planner.add({{1, Some}, {0, Some}, {1, Some}, 3}, {.name = "pointers"});
    planner.add({{1}, {1}, {2}, 2}, {.name = "pointers-beta-0", .beta = Beta::ZeroNoC, .crossingTrip = 1});
    planner.add({{0, Some}, {0, Some}, {0, Some}, 2},
                {.name = "pointers-ones", .alpha = Alpha::One, .beta = Beta::One});
    planner.add({{0, Some}, {0, Some}, {1}, 2}, {.name = "pointers-alpha-0", .alpha = Alpha::Zero});
    planner.add({{0, Some}, {0, Least}, {0}, 2}, {.name = "pointers-k-0", .beta = Beta::InPlace});
    if (contract.promises.workOrder) {
        // The offset into an array passes 2^16 bytes.
        planner.add({{0, Least}, {0, Least}, {0, Least}, 9001},
                    {.name = "pointers-many", .streamKGrid = contract.streamK ? 6001U : 0U, .scope = Scope::LastTiles});
    }
}

} // namespace

void addEntries(Planner& planner) {
    const Contract& contract = planner.contract();
    for (const Passing passing : groupedPassings(contract, planner.splits())) {
        planner.passFromNowOn(passing);
        GroupPlanner(planner, passing).addAll();
    }
    if (!contract.calls.single && contract.convention.headerWords != 0 && !planner.splits()) {
        planner.passFromNowOn(Passing::Inline);
        planner.add({{1, Some}, {1, Least}, {1, Some}, 2}, {.name = "single"});
        planner.add({{0, Some}, {0, Some}, {0, Some}}, {.name = "single-again"});
    }
    addPointerArrays(planner);
    planner.passFromNowOn(std::nullopt);
}

} // namespace kernelpin::gemm

#include "harness/cli/library_select_command.hpp"

#include "harness/corpus/corpus.hpp"
#include "harness/report/summary.hpp"
#include "harness/support/error.hpp"
#include "harness/support/json.hpp"
#include "harness/support/text.hpp"
#include "harness/verify/verify.hpp"
#include "library/inspect/bench_line.hpp"
#include "library/inspect/launch.hpp"
#include "library/select/device.hpp"
#include "library/select/select.hpp"

#include <algorithm>
#include <fmt/format.h>
#include <nlohmann/json.hpp>
#include <set>
#include <utility>

namespace kernelpin::cli {
namespace {

using Json = nlohmann::ordered_json;
using library::Branch;
using library::PassedOver;
using library::Query;
using support::InputError;

constexpr int selectFormat = 1;

std::vector<std::string> benchArgumentsOf(const LibrarySelectOptions& options) {
    if (options.size.empty() && options.bench.empty()) {
        throw InputError("give --size and --type, or the arguments of hipblaslt-bench");
    }
    std::vector<std::string> arguments = options.bench;
    if (!options.type.empty()) {
        arguments.push_back(library::benchLineOf(options.type));
    }
    if (!options.size.empty()) {
        const std::vector<std::string_view> parts = support::split(options.size, ',');
        const auto isNumber = [](std::string_view part) {
            return !support::trimmed(part).empty() &&
                   support::trimmed(part).find_first_not_of("0123456789") == std::string_view::npos;
        };
        if (parts.size() != 4 || !std::ranges::all_of(parts, isNumber)) {
            throw InputError(fmt::format("--size: '{}' is not four whole numbers M,N,BATCH,K", options.size));
        }
        arguments.push_back(fmt::format("-m {} -n {} --batch_count {} -k {}", parts[0], parts[1], parts[2], parts[3]));
    }
    return arguments;
}

/// With no --arch, the library's one target.
std::string targetOf(const LibrarySelectOptions& options) {
    if (!options.arch.empty()) {
        return std::string(corpus::targetNamed(options.arch).name);
    }
    std::set<std::string> targets;
    for (const auto& [file, hash] : library::readManifest(library::folderOf(options.output))) {
        if (constexpr std::string_view extension = ".co"; file.ends_with(extension)) {
            const std::size_t start = file.rfind('_') + 1;
            targets.insert(file.substr(start, file.size() - extension.size() - start));
        }
    }
    if (targets.size() != 1) {
        throw InputError(fmt::format("choose a target with --arch; the library has [{}]", fmt::join(targets, ", ")));
    }
    return *targets.begin();
}

std::string describe(const Query& query) {
    const library::ProblemRecord& problem = query.problem;
    const auto ifSet = [](bool isSet, const std::string& text) { return isSet ? ", " + text : ""; };
    return fmt::format("{} with {} compute units, {}{}, {} x {} to {}, size {}{}{}", query.hardware.target,
                       query.hardware.computeUnits, problem.transA ? 'T' : 'N', problem.transB ? 'T' : 'N',
                       problem.aType, problem.bType, problem.dType, library::toString(query.size),
                       ifSet(problem.useBias != 0, problem.biasDataTypeWhiteList.front() + " bias"),
                       ifSet(problem.activationType != "None", problem.activationType));
}

Json toJson(const gemm::LaunchDescription& launch) {
    Json dispatches = Json::array();
    for (const gemm::DispatchDescription& each : launch.dispatches) {
        dispatches.push_back({{"kernel", each.kernel},
                              {"workgroups", each.workgroups},
                              {"threads", each.threads},
                              {"lds_bytes", each.ldsBytes}});
    }
    Json arguments = Json::array();
    for (const gemm::ArgumentWord& word : launch.words) {
        arguments.push_back({{"name", word.name}, {"offset", word.offset}, {"value", word.value}});
    }
    return {{"dispatches", std::move(dispatches)},
            {"tiles", launch.tiles},
            {"workspace_bytes", launch.workspaceBytes},
            {"flag_bytes", launch.flagBytes},
            {"stream_k_grid", launch.streamKGrid ? Json(*launch.streamKGrid) : Json()},
            {"arguments", std::move(arguments)}};
}

class Inquiry {
public:
    Inquiry(const LibrarySelectOptions& options, const Console& console) : options_(options), console_(console) {
        const std::vector<std::string> arguments = benchArgumentsOf(options);
        const std::string target = targetOf(options);
        call_ = library::readBenchLine(arguments,
                                       {target, options.computeUnits.value_or(library::usualComputeUnits(target))});
        built_ = library::loadLibrary(options.output, [&](const Branch& branch) { return isRelevant(branch); });
        if (!built_.faults.empty()) {
            throw InputError(built_.faults.front());
        }
    }

    ExitStatus run() {
        line("call", describe(query()));
        if (!call_.unusedOptions.empty()) {
            line("not used", fmt::to_string(fmt::join(call_.unusedOptions, " ")));
        }
        choose();
        bool isWell = selection_.solution != nullptr;
        if (isWell) {
            const library::Launch launch(built_, *selection_.solution, query());
            showSolution(launch);
            showLaunch(launch.description());
            addRunnersUp();
            showPassedOver();
            warnOfRuntime(launch.description());
            isWell = (!options_.runs || execute(launch)) && launch.description().brokenClaims.empty();
        } else if (!selection_.leftToModel.empty()) {
            line("solution", "unknown: its logic file leaves the choice to a model that kernelpin lacks");
            line("candidates", fmt::format("{}; --solution_index takes one", fmt::join(selection_.leftToModel, ", ")));
            json_["left_to_model"] = selection_.leftToModel;
            showPassedOver();
        } else {
            line("solution", "none");
            showPassedOver();
        }
        console_.out << (options_.quiet && isWell ? "" : text_);
        support::writeJson(options_.json, json_);
        return isWell ? ExitStatus::Success : ExitStatus::Findings;
    }

private:
    const Query& query() const { return call_.query; }

    bool isRelevant(const Branch& branch) const {
        return branch.hardware.target == query().hardware.target &&
               (branch.operation == query().problem.operation() || call_.solutionIndex);
    }

    void line(std::string_view label, std::string_view content) { text_ += fmt::format("{:<13}{}\n", label, content); }

    void choose() {
        const auto asked = built_.library.solutions.find(call_.solutionIndex.value_or(-1));
        if (asked != built_.library.solutions.end()) {
            const std::string objection = objectionTo(asked->second, query());
            if (objection.empty()) {
                selection_.solution = &asked->second;
            } else {
                selection_.passedOver.push_back({fmt::format("solution {}", asked->first), objection});
            }
            return;
        }
        if (call_.solutionIndex) {
            console_.err << fmt::format("warning: this library has no solution {}, so the size chooses one\n",
                                        *call_.solutionIndex);
        }
        selection_ = select(built_.library, query());
        if (selection_.solution == nullptr && selection_.passedOver.empty() && selection_.leftToModel.empty()) {
            selection_.passedOver.push_back(
                {"the library",
                 fmt::format("has no table for {} on {}", query().problem.operation(), query().hardware.target)});
        }
    }

    /// The solutions of the winner's branch that the search never came to.
    void addRunnersUp() {
        if (selection_.branch == nullptr) {
            return;
        }
        for (const int index : selection_.branch->solutions) {
            const bool wasAsked = std::ranges::count(selection_.passedOver, index, &PassedOver::solution) != 0;
            if (index != selection_.solution->index && !wasAsked) {
                const std::string objection = objectionTo(built_.library.solutions.at(index), query());
                selection_.passedOver.push_back(
                    {fmt::format("solution {}", index),
                     objection.empty() ? "would serve, but its rows rank lower for this size" : objection, index});
            }
        }
    }

    void showSolution(const library::Launch& launch) {
        const library::Solution& solution = *selection_.solution;
        const std::string origin = selection_.row != nullptr
                                       ? fmt::format("by the {} row {}", nameOf(selection_.table->matching),
                                                     selection_.table->keyText(*selection_.row))
                                       : "as --solution_index asks";
        line("solution",
             fmt::format("{} (number {} of its logic file), {}", solution.index, solution.logicIndex, origin));
        line("name", solution.name);
        line("kernel", solution.kernelName);
        line("code object", launch.codeObject().string());
        json_["solution"] = {
            {"index", solution.index},
            {"logic_index", solution.logicIndex},
            {"name", solution.name},
            {"kernel", solution.kernelName},
            {"code_object", launch.codeObject().string()},
            {"table", selection_.table != nullptr ? Json(nameOf(selection_.table->matching)) : Json()},
            {"row", selection_.row != nullptr ? Json(selection_.table->keyText(*selection_.row)) : Json()}};
    }

    void showLaunch(const gemm::LaunchDescription& launch) {
        const library::SizeMapping& mapping = selection_.solution->mapping;
        line("tiles", fmt::format("{} of {}x{}, DepthU {}{}", launch.tiles, mapping.macroTile[0], mapping.macroTile[1],
                                  mapping.depthU,
                                  mapping.slices() > 1 ? fmt::format(", K in {} slices", mapping.globalSplitU) : ""));
        if (launch.streamKGrid) {
            line("Stream-K", fmt::format("a predicted grid of {} workgroups, which share {} of the tiles",
                                         *launch.streamKGrid, launch.splitTiles.value_or(launch.tiles)));
        }
        for (const gemm::DispatchDescription& each : launch.dispatches) {
            const std::string& own = selection_.solution->kernelName;
            const std::string suffix = each.kernel.starts_with(own) ? each.kernel.substr(own.size()) : each.kernel;
            line("launch",
                 fmt::format("{} workgroups of {} threads, {} bytes of LDS{}", fmt::join(each.workgroups, " x "),
                             each.threads, each.ldsBytes, suffix.empty() ? "" : fmt::format(" ({})", suffix)));
        }
        if (launch.workspaceBytes + launch.flagBytes != 0) {
            line("workspace", fmt::format("{} bytes, and {} of flags", launch.workspaceBytes, launch.flagBytes));
        }
        for (const std::string& claim : launch.brokenClaims) {
            line("wrong choice", "the kernel itself refuses this call: " + claim);
        }
        json_["launch"] = toJson(launch);
    }

    void warnOfRuntime(const gemm::LaunchDescription& launch) const {
        if (built_.isUnsafe(*selection_.solution)) {
            console_.err << "warning: a runtime would give a wrong D with this solution, since an earlier kernelpin "
                            "built this library: build it again\n";
        }
        if (std::cmp_greater(launch.workspaceBytes, query().workspaceBytes)) {
            console_.err << "warning: the solution needs more than --workspace, and no predicate tests that for "
                            "Stream-K or amax\n";
        }
    }

    void showPassedOver() {
        constexpr std::size_t mostShown = 8;
        const std::vector<PassedOver>& all = selection_.passedOver;
        const std::size_t shown = options_.showsAll ? all.size() : std::min(all.size(), mostShown);
        for (std::size_t index = 0; index < all.size(); ++index) {
            json_["passed_over"].push_back({{"subject", all[index].subject}, {"reason", all[index].reason}});
            if (index < shown) {
                line(index == 0 ? "passed over" : "", fmt::format("{}: {}", all[index].subject, all[index].reason));
            }
        }
        if (shown < all.size()) {
            line("", fmt::format("and {} more; --all prints them", all.size() - shown));
        }
    }

    bool execute(const library::Launch& launch) {
        const run::KernelResult result = launch.run(options_.llvm);
        line("run", fmt::format("{}{}{}", nameOf(result.verdict), result.reason.empty() ? "" : ": ", result.reason));
        Json findings = Json::array();
        for (const std::string& note : result.notes) {
            line("", note);
        }
        for (const run::Finding& finding : result.findings) {
            line("", fmt::format("{} [{}]", finding.message, finding.kind));
            for (const run::Blame& instruction : finding.instructions) {
                line("", "  " + verify::describe(launch.codeObject(), instruction));
            }
            findings.push_back({{"kind", finding.kind}, {"message", finding.message}});
        }
        json_["run"] = {{"verdict", nameOf(result.verdict)},
                        {"reason", result.reason},
                        {"notes", result.notes},
                        {"findings", std::move(findings)}};
        return result.verdict == run::Verdict::Passed;
    }

    const LibrarySelectOptions& options_;
    const Console& console_;
    library::BenchCall call_;
    library::BuiltLibrary built_;
    library::Selection selection_;
    std::string text_;
    Json json_{{"format", selectFormat}, {"solution", nullptr}, {"launch", nullptr}, {"passed_over", Json::array()}};
};

} // namespace

ExitStatus runLibrarySelect(const LibrarySelectOptions& options, const Console& console) {
    return Inquiry(options, console).run();
}

} // namespace kernelpin::cli

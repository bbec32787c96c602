// Cases from `--kernels DIR`: one for each file, member of a bundle, or build in Triton's cache.
#include "harness/gate/foreign.hpp"
#include "harness/gate/tensile_build.hpp"
#include "harness/report/summary.hpp"
#include "harness/support/error.hpp"
#include "harness/support/progress.hpp"
#include "harness/verify/helper_files.hpp"

#include <fmt/core.h>

namespace kernelpin::gate {
namespace fs = std::filesystem;
namespace {

class KernelFolderSource : public CaseSource {
public:
    explicit KernelFolderSource(const Options& options) : options_(options) {
        KernelFolder folder = kernelCasesIn(options.kernels);
        files_ = std::move(folder.files);
        std::erase_if(files_, verify::isEmptyHelperFile);
        if (folder.copies != 0) {
            options.warn(
                fmt::format("{}: note: {} of TensileCreateLibrary left out, so that each kernel is pinned once",
                            options.kernels.string(), report::counted(folder.copies, "intermediate file")));
        }
        if (files_.empty()) {
            toolchain::findSources({&options.kernels, 1}); // It says what is wrong with any path but a plain file.
            throw support::InputError(fmt::format(
                "{}: is not a folder of kernels, an offload bundle or a file with one", options.kernels.string()));
        }
        for (const fs::path& file : toolchain::kernelsPassedOver(options.kernels)) {
            options.warn(fmt::format(
                "{}: warning: it seems to hold kernels, but is not pinned: assembly must be named .s, .asm or "
                ".amdgcn, and no file may be hidden",
                file.string()));
        }
    }

    baseline::Origin origin() const override { return baseline::Origin::Kernels; }

    std::vector<CaseName> names() const override {
        std::vector<CaseName> names;
        names.reserve(files_.size());
        for (const toolchain::SourceFile& file : files_) {
            names.push_back({file.id, file.target});
        }
        return names;
    }

    std::vector<FreshCase> make(std::span<const Request> requests) const override {
        const Progress progress = options_.progress("checking");
        std::vector<toolchain::SourceFile> chosen;
        chosen.reserve(requests.size());
        for (const Request& request : requests) {
            chosen.push_back(files_[request.index]);
        }
        std::vector<FreshCase> fresh(requests.size());
        std::size_t done = 0;
        for (const std::span<const toolchain::SourceFile> part : toolchain::inParts(chosen)) {
            std::vector<KernelFile> files;
            for (const toolchain::SourceFile& file : part) {
                const Request& request = requests[done];
                FreshCase& owner = fresh[done++];
                owner.baseline = {.id = file.id, .origin = origin(), .variant = file.variant};
                // Trees of linked code objects reuse kernel names on purpose.
                owner.report.roster.mayReuseNames = toolchain::isLoadedByFileName(file.path);
                try {
                    files.push_back(
                        {toolchain::readSource(file), &owner, {}, request.keepsAssembly, request.savedTarget});
                } catch (const support::InputError& error) {
                    owner.addProblem(report::ProblemKind::Unreadable, error.what());
                }
            }
            pinKernelFiles(std::move(files), true, options_,
                           support::partOf(progress, done - part.size(), part.size(), chosen.size()));
        }
        for (std::size_t i = 0; i < fresh.size(); ++i) {
            // Variants and members are told apart by their ids, so a name that they share is not worth a note.
            if (chosen[i].member || !chosen[i].variant.empty()) {
                fresh[i].report.roster.names.clear();
            }
        }
        return fresh;
    }

private:
    const Options& options_;
    std::vector<toolchain::SourceFile> files_;
};

} // namespace

std::unique_ptr<CaseSource> kernelFolderSource(const Options& options) {
    return std::make_unique<KernelFolderSource>(options);
}

} // namespace kernelpin::gate

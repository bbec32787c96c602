#include "harness/verify/helper_files.hpp"

#include "harness/gemm/grid/kernel_group.hpp"
#include "harness/support/error.hpp"
#include "harness/toolchain/code_object.hpp"

#include <algorithm>
#include <fmt/core.h>
#include <optional>
#include <string>
#include <string_view>

namespace kernelpin::verify {
namespace {

namespace fs = std::filesystem;
using toolchain::Kernel;

/// hipBLASLt loads them from a file of this name.
constexpr std::string_view namePrefix = "Kernels.so-000-";

// A file that cannot be read is no helper file, so that it is reported as any source is.
std::optional<std::string> contentIfNamedSo(const toolchain::SourceFile& file) {
    try {
        if (file.path.filename().string().starts_with(namePrefix)) {
            toolchain::Source source = toolchain::readSource(file);
            return source.isCodeObject() ? std::optional(std::move(source.content)) : std::nullopt;
        }
        return std::nullopt;
    } catch (const support::InputError&) {
        return std::nullopt;
    }
}

bool holdsNoKernel(std::string_view content) {
    try {
        return toolchain::kernelNamesIn(content).empty();
    } catch (const support::InputError&) {
        return false;
    }
}

} // namespace

bool isHelperFile(const toolchain::SourceFile& file) {
    // TensileLite's own has kernels that nothing here launches, and is a source like any other.
    const std::optional<std::string> content = contentIfNamedSo(file);
    return content && (content->find(".kernelpin") != std::string::npos || holdsNoKernel(*content));
}

bool isEmptyHelperFile(const toolchain::SourceFile& file) {
    const std::optional<std::string> content = contentIfNamedSo(file);
    return content && holdsNoKernel(*content);
}

bool mayUseHelperFile(const toolchain::Source& source) {
    return source.isCodeObject() && source.content.find("helpers") != std::string::npos;
}

std::vector<Kernel> HelperFiles::withHelpers(const Kernel& kernel, std::span<const Kernel> file,
                                             const toolchain::Source& source) {
    const std::size_t listed = kernel.metadata ? gemm::linksOf(kernel.metadata->json).helpers.size() : 0;
    if (listed == 0 || !source.isCodeObject()) {
        return {};
    }
    std::vector<const Kernel*> helpers = gemm::followUpsOf(kernel, file);
    const fs::path path = fs::path(source.name).replace_filename(fmt::format("{}{}.hsaco", namePrefix, kernel.target));
    if (std::error_code error; helpers.size() == listed || !fs::exists(path, error)) {
        return {};
    }
    for (const Kernel* helper : gemm::followUpsOf(kernel, kernelsOf(path))) {
        if (helper->target == kernel.target && std::ranges::count(helpers, helper->name, &Kernel::name) == 0) {
            helpers.push_back(helper);
        }
    }
    std::vector<Kernel> kernels{kernel};
    for (const Kernel* helper : helpers) {
        kernels.push_back(*helper);
    }
    return kernels;
}

const std::vector<Kernel>& HelperFiles::kernelsOf(const fs::path& path) {
    const std::scoped_lock lock(mutex_);
    if (!loaded_.contains(path)) {
        const toolchain::Source source = toolchain::readSource(path);
        loaded_[path] = holdsNoKernel(source.content)
                            ? toolchain::LoadResult()
                            : toolchain::loadKernels(llvm_, {&source, 1}, {.sourceLines = false, .jobs = 1}).front();
    }
    const toolchain::LoadResult& result = loaded_[path];
    if (!result.error.empty()) {
        throw support::InputError(result.error);
    }
    return result.kernels;
}

} // namespace kernelpin::verify

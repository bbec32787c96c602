#pragma once

#include "harness/isa/kernel_image.hpp"

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace kernelpin::toolchain {

/// An entry of `.args`.
struct Argument {
    std::string name; ///< May be empty.
    std::uint32_t offset = 0;
    std::uint32_t size = 0;
    std::string valueKind; ///< Such as "by_value" or "global_buffer".
    // Each of these is empty, false or 0 if the metadata leaves it out.
    std::string addressSpace; ///< Of a pointer: such as "global", "constant" or "local".
    std::string access;       ///< As the source declares it: "read_only", "write_only" or "read_write".
    std::string actualAccess; ///< The same, as the compiler found it.
    bool isConst = false;
    std::string typeName;  ///< In the source, such as "float*".
    std::string valueType; ///< Such as "f32".
    std::uint32_t pointeeAlign = 0;
};

/// A kernel's entry in `amdhsa.kernels`. A key that is absent reads as 0.
struct Metadata {
    std::vector<Argument> arguments;
    std::uint32_t kernargBytes = 0;
    std::uint32_t ldsBytes = 0;
    std::uint32_t scratchBytes = 0;
    std::uint32_t maxWorkgroupSize = 0;
    std::uint64_t requiredWorkgroupSize = 0;      ///< The product of `.reqd_workgroup_size`.
    std::array<std::uint32_t, 3> requiredBlock{}; ///< `.reqd_workgroup_size`.
    std::array<std::uint32_t, 3> clusterSize{};   ///< `.cluster_dims`, in workgroups.
    std::uint32_t wavefrontSize = 0;
    std::uint32_t sgprCount = 0;
    std::uint32_t vgprCount = 0;
    std::uint32_t agprCount = 0;
    std::uint32_t sgprSpills = 0;
    std::uint32_t vgprSpills = 0;
    std::string json;            ///< The whole entry, for keys that only some generators write.
    std::string fileJson = "{}"; ///< The keys that stand beside `amdhsa.kernels`, such as `amdhsa.version`.
};

/// How Triton launches a kernel, from the side file NAME.json beside NAME.hsaco or NAME.amdgcn.
struct TritonLaunch {
    /// A buffer that the launcher allocates, and passes after the kernel's own arguments.
    struct Scratch {
        std::uint32_t bytes = 0; ///< For each workgroup. With 0, the pointer is null.
        std::uint32_t alignment = 1;
    };

    std::uint32_t ldsBytes = 0; ///< `shared`: the dynamic LDS.
    std::uint32_t waves = 0;    ///< `num_warps`.
    /// `num_ctas`. The grid's first number is multiplied by it, and that many workgroups form a cluster.
    std::uint32_t clusterSize = 1;
    bool isCooperative = false;
    Scratch globalScratch;
    Scratch profileScratch;
};

/// What the loader reads of a file before it gets to a kernel's descriptor.
struct Envelope {
    std::uint32_t flags = 0; ///< The ELF header's `e_flags`: the target and its features.
    std::uint8_t osAbi = 0;
    std::uint8_t abiVersion = 0;
    bool isExported = true;       ///< The descriptor's symbol can be seen from outside the file.
    std::size_t strayEntries = 0; ///< Those of the file's metadata that name no descriptor, or one a second time.
};

/// Where a kernel's code leads. All places count from its entry.
struct Reach {
    /// One that the code works out from the PC.
    struct Address {
        std::int64_t lowAdd = 0; ///< Like the next, an instruction whose last operand is a part of the distance.
        std::int64_t highAdd = 0;
        /// Such as "data2+16", wherever the linker put that. Empty within the same function, and outside the file.
        std::string name;
        std::optional<std::int64_t> code; ///< The address, if it is in code.
    };

    std::vector<Address> addresses;
    std::vector<std::int64_t> pointedAt; ///< Code that a pointer from memory may lead to.
    std::string dataDigest;              ///< Empty if it reaches no data.
};

/// A kernel as LLVM assembled and decoded it.
struct Kernel {
    std::string name;
    std::string target; ///< "gfx942", without features.
    std::uint64_t entry = 0;
    /// The kernel, and the functions that it can reach, in address order. Branch operands are the encoded numbers.
    /// A word that LLVM cannot decode is kept as ".long 0x...". Trailing padding is left out.
    std::vector<isa::ListedInstruction> listing;
    std::array<std::uint8_t, 64> descriptor{};
    std::optional<Metadata> metadata;
    Envelope envelope;
    Reach reach;
    std::optional<TritonLaunch> triton;
    std::vector<std::shared_ptr<const isa::LoadedSection>> data; ///< See `isa::KernelImage`.
    /// Why it cannot run as its file stands, such as a symbol that another file must define. Empty if it can.
    std::string obstacleToLoad;

    /// What is checked and run, if the target is known. A generic target is not: see `isa::membersOf`.
    std::optional<isa::KernelImage> image() const;
};

} // namespace kernelpin::toolchain

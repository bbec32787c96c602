#include "harness/toolchain/mapped_file.hpp"

#include "harness/support/descriptor.hpp"

#include <sys/mman.h>
#include <sys/stat.h>

namespace kernelpin::toolchain {

MappedFile::MappedFile(const std::filesystem::path& path) {
    const support::Descriptor file(path, O_RDONLY | O_NONBLOCK);
    struct stat status{};
    if (!file || fstat(file.number(), &status) != 0) {
        support::failOn(path, "read", support::lastError());
    }
    size_ = status.st_size;
    start_ = mmap(nullptr, size_, PROT_READ, MAP_PRIVATE, file.number(), 0);
    if (start_ == MAP_FAILED) {
        support::failOn(path, "read", support::lastError());
    }
}

MappedFile::~MappedFile() {
    munmap(start_, size_);
}

void MappedFile::release() const {
    madvise(start_, size_, MADV_DONTNEED);
}

} // namespace kernelpin::toolchain

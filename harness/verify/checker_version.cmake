# Writes `output`, which defines checkerVersion() as a digest of the contents of `files`.
set(digests "")
foreach(file IN LISTS files)
  file(SHA256 "${file}" digest)
  string(APPEND digests "${digest}")
endforeach()
string(SHA256 version "${digests}")
string(SUBSTRING "${version}" 0 16 version)
file(WRITE "${output}" "#include \"harness/verify/checker_version.hpp\"

std::string_view kernelpin::verify::checkerVersion() {
    return \"${version}\";
}
")

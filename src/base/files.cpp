#include "base/files.hpp"

#include <fmt/core.h>

#include <cerrno>
#include <cstdlib>
#include <fstream>
#include <sstream>
#include <system_error>

#include "base/error.hpp"
#include "base/text.hpp"

namespace pendula {
namespace {

[[noreturn]] void fail(std::string_view action, const fs::path& path) {
  throw std::system_error(errno, std::generic_category(), fmt::format("cannot {} {}", action, path.string()));
}

fs::path resolved_target(const fs::path& target) {
  const auto status = fs::status(target);
  if (fs::exists(status) && !fs::is_regular_file(status)) {
    throw InputError(fmt::format("cannot write {}: it is a {}, and an output must be a file", target.string(),
                                 fs::is_directory(status) ? "folder" : "device or pipe"));
  }
  return fs::weakly_canonical(fs::absolute(target));
}

}  // namespace

ScratchFolder::ScratchFolder(const fs::path& parent) {
  std::error_code error;
  fs::create_directories(parent, error);
  if (error) throw std::system_error(error, "cannot make the folder " + parent.string());
  std::string name = (fs::absolute(parent) / ".pendula-XXXXXX").string();
  if (mkdtemp(name.data()) == nullptr) fail("write in", parent);
  path_ = name;
}

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

PendingFile::PendingFile(const fs::path& target)
    : target_(resolved_target(target)), scratch_(target_.parent_path()) {}

void PendingFile::commit() const { fs::rename(path(), target_); }

std::string read_file(const fs::path& file) {
  std::ifstream in(file, std::ios::binary);
  if (!in) fail("read", file);
  std::ostringstream bytes;
  bytes << in.rdbuf();
  return std::move(bytes).str();
}

void write_file(const fs::path& file, std::string_view bytes) {
  const PendingFile pending(file);
  std::ofstream out(pending.path(), std::ios::binary);
  out.write(bytes.data(), static_cast<std::streamsize>(bytes.size()));
  out.close();
  if (!out) fail("write", file);
  pending.commit();
}

std::string extension_of(const fs::path& file) { return lower_case(file.extension().string()); }

}  // namespace pendula

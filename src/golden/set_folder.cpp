#include "golden/set_folder.hpp"

#include <stdexcept>

namespace pendula {

namespace {

constexpr const char* update_name = ".update";

/// Without a manifest, no file here is known to be ours to remove.
void remove_frames(const fs::path& folder, const Manifest& kept, std::vector<fs::path>& removed) {
  Manifest old;
  try {
    old = parse_manifest(read_file(folder / Manifest::file_name));
  } catch (const std::runtime_error&) {
    return;
  }
  for (const Manifest::Frame& frame : old.frames) {
    if (const fs::path file = folder / (frame.stem() + ".png");
        kept.find(frame) == nullptr && fs::remove(file))
      removed.push_back(file);
  }
}

}  // namespace

bool SetFolder::exists() const {
  std::error_code absent;
  return fs::exists(path_ / Manifest::file_name, absent) ||
         fs::exists(path_ / update_name / Manifest::file_name, absent);
}

std::string SetFolder::read(const std::string& name) const {
  for (const fs::path& file : {path_ / update_name / name, path_ / name}) {
    if (fs::is_regular_file(file)) return read_file(file);
  }
  throw std::runtime_error("it is missing");
}

void SetFolder::stage(const std::string& name, std::string_view bytes) {
  write_file((scratch_ ? *scratch_ : scratch_.emplace(path_)).path() / update_name / name, bytes);
}

std::vector<fs::path> SetFolder::commit() {
  if (!scratch_) return {};
  fs::rename(scratch_->path() / update_name, path_ / update_name);
  scratch_.reset();
  return settle();
}

std::vector<fs::path> SetFolder::settle() const {
  const fs::path update = path_ / update_name;
  std::vector<fs::path> removed;
  if (fs::exists(update / Manifest::file_name)) {
    const Manifest now = manifest();
    for (const Manifest::Frame& frame : now.frames) {
      if (const std::string name = frame.stem() + ".png"; fs::exists(update / name))
        replace_file(update / name, path_ / name);
    }
    remove_frames(path_, now, removed);
    replace_file(update / Manifest::file_name, path_ / Manifest::file_name);
  }
  std::error_code absent;
  fs::remove(update, absent);
  return removed;
}

std::vector<fs::path> SetFolder::remove() const {
  std::vector<fs::path> removed = settle();
  remove_frames(path_, {}, removed);
  if (fs::remove(path_ / Manifest::file_name)) removed.push_back(path_ / Manifest::file_name);
  std::error_code not_empty;
  fs::remove(path_, not_empty);
  return removed;
}

}  // namespace pendula

#include "studio/drafts.hpp"

#include <algorithm>
#include <stdexcept>

#include <nlohmann/json.hpp>

#include "base/files.hpp"
#include "base/text.hpp"

namespace pendula {

namespace {

fs::path state_folder() { return user_folder("XDG_STATE_HOME", ".local/state"); }

fs::path draft_path(const fs::path& file) {
  return state_folder() / "drafts" / (digest(file.string()) + ".json");
}

void write_private(const fs::path& file, const std::string& bytes) {
  if (state_folder().empty()) throw std::runtime_error("neither HOME nor XDG_STATE_HOME is set");
  if (fs::create_directories(file.parent_path())) fs::permissions(file.parent_path(), fs::perms::owner_all);
  write_file(file, bytes);
}

std::optional<Draft> read_draft(const fs::path& kept) {
  try {
    const auto json = nlohmann::json::parse(read_file(kept));
    // A path need not be UTF-8.
    Draft draft{from_base64(json.at("file")), json.at("text")};
    if (json.contains("saved")) draft.saved = json.at("saved").get<std::string>();
    if (json.contains("rival")) draft.rival = json.at("rival").get<std::string>();
    return draft;
  } catch (const std::exception&) {
    return std::nullopt;
  }
}

}  // namespace

void keep_draft(const Draft& draft) {
  nlohmann::json json{{"file", base64(draft.file.string())}, {"text", draft.text}};
  if (draft.saved) json["saved"] = *draft.saved;
  if (draft.rival) json["rival"] = *draft.rival;
  write_private(draft_path(draft.file), json.dump());
}

void drop_draft(const fs::path& file) {
  std::error_code absent;
  fs::remove(draft_path(file), absent);
}

std::optional<Draft> find_draft(const fs::path& file) { return read_draft(draft_path(file)); }

std::vector<fs::path> drafted_files(const fs::path& folder) {
  std::vector<fs::path> files;
  std::error_code absent;
  for (const fs::directory_entry& entry : fs::directory_iterator(state_folder() / "drafts", absent)) {
    if (const auto draft = read_draft(entry.path()); draft && draft->file.parent_path() == folder)
      files.push_back(draft->file);
  }
  std::ranges::sort(files);
  return files;
}

fs::path set_aside(const fs::path& file, const std::string& text) {
  fs::path copy = state_folder() / "set-aside" /
                  (name_for_file(file.stem().string()) + "-" + digest(text).substr(0, 8) + ".toml");
  write_private(copy, text);
  return copy;
}

}  // namespace pendula

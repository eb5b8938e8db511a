#include "studio/drafts.hpp"

#include <algorithm>
#include <charconv>
#include <limits>
#include <random>
#include <set>
#include <stdexcept>
#include <utility>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "files/files.hpp"
#include "studio/folder.hpp"

namespace pendula {

namespace {

/// Empty for a user who has no home.
fs::path state_folder(const char* name) {
  const fs::path folder = user_folder("XDG_STATE_HOME", ".local/state");
  return folder.empty() ? folder : folder / name;
}

fs::path made_state_folder(const char* name) {
  fs::path folder = state_folder(name);
  if (folder.empty()) throw std::runtime_error("neither XDG_STATE_HOME nor HOME names a folder");
  make_private_folder(folder);
  return folder;
}

/// Each running studio locks one byte of this file. The system releases it however the studio ends.
constexpr const char* studio_locks = "studios.lock";

/// A draft's name is DIGEST-STUDIO-COUNT.json, with the digest of its file's path. Release 1.0 wrote
/// DIGEST.json. The newest comes first.
std::vector<fs::path> stored_drafts(const std::string& prefix) {
  std::vector<std::pair<fs::file_time_type, fs::path>> dated;
  std::error_code absent;
  for (const fs::directory_entry& entry : fs::directory_iterator(state_folder("drafts"), absent)) {
    if (entry.path().filename().string().starts_with(prefix) && entry.path().extension() == ".json")
      dated.emplace_back(entry.last_write_time(absent), entry.path());
  }
  std::ranges::sort(dated, std::greater());
  std::vector<fs::path> paths(dated.size());
  std::ranges::transform(dated, paths.begin(), [](const auto& one) { return one.second; });
  return paths;
}

std::optional<Draft> read_draft(const fs::path& stored) {
  try {
    const auto json = nlohmann::json::parse(read_file(stored));
    // A path need not be UTF-8.
    Draft draft{from_base64(json.at("file")), json.at("text")};
    if (json.contains("saved")) draft.saved = json.at("saved").get<std::string>();
    if (json.contains("rival")) draft.add_rival(json.at("rival"));
    for (const std::string& rival : json.value("later_rivals", std::vector<std::string>()))
      draft.add_rival(rival);
    return draft;
  } catch (const std::exception&) {
    return std::nullopt;
  }
}

std::string draft_json(const Draft& draft) {
  nlohmann::json json{{"file", base64(draft.file.string())}, {"text", draft.text}};
  if (draft.saved) json["saved"] = *draft.saved;
  if (!draft.rivals.empty()) json["rival"] = draft.rivals.front();
  for (std::size_t i = 1; i < draft.rivals.size(); ++i) json["later_rivals"].push_back(draft.rivals[i]);
  return json.dump();
}

}  // namespace

void Draft::add_rival(const std::string& rival) {
  if (rival != text && std::ranges::count(rivals, rival) == 0) rivals.push_back(rival);
}

Drafts::Drafts() {
  std::random_device random;
  number_ = std::uniform_int_distribution(1, std::numeric_limits<std::int32_t>::max() - 1)(random);
}

/// The lock is taken anew each time, since the folder may have been removed. It is a shared lock, so the old
/// one can stay until the new one is held.
void Drafts::renew_lock() {
  LockFile file =
      LockFile::open_or_create(made_state_folder("drafts") / studio_locks, LockFile::Access::read);
  file.lock_byte(number_);
  lock_ = std::move(file);
}

Drafts::Holder Drafts::holder_of(const fs::path& stored) const {
  const std::string name = stored.filename().string();
  const std::size_t dash = name.find('-');
  if (dash == std::string::npos) return Holder::nobody;
  std::int32_t studio = 0;
  std::from_chars(name.data() + dash + 1, name.data() + name.size(), studio);
  if (studio == number_) return Holder::this_studio;
  const LockFile file = LockFile::open(stored.parent_path() / studio_locks, LockFile::Access::read);
  return file.is_byte_locked(studio) ? Holder::another_studio : Holder::nobody;
}

fs::path Drafts::new_name(const fs::path& file) {
  renew_lock();
  return state_folder("drafts") / fmt::format("{}-{}-{}.json", digest(file.string()), number_, ++names_);
}

void Drafts::remove_own(const fs::path& file, const fs::path& except) const {
  for (const fs::path& stored : stored_drafts(digest(file.string()))) {
    if (std::error_code gone; stored != except && holder_of(stored) == Holder::this_studio)
      fs::remove(stored, gone);
  }
}

void Drafts::keep(const Draft& draft) {
  unwritten_[draft.file] = draft;
  const fs::path stored = new_name(draft.file);
  write_file(stored, draft_json(draft));
  remove_own(draft.file, stored);
  unwritten_.erase(draft.file);
}

void Drafts::drop(const fs::path& file) {
  remove_own(file, {});
  unwritten_.erase(file);
}

std::optional<Draft> Drafts::take(const fs::path& file) {
  if (unwritten_.contains(file)) return unwritten_.at(file);
  std::optional<Draft> newest;
  for (const fs::path& stored : stored_drafts(digest(file.string()))) {
    const auto draft = holder_of(stored) != Holder::another_studio ? read_draft(stored) : std::nullopt;
    if (!draft) continue;
    try {
      fs::rename(stored, new_name(file));
    } catch (const std::exception&) {
      // Either another studio was quicker, or the folder can only be read.
      if (std::error_code gone; !fs::exists(stored, gone)) continue;
    }
    if (!newest) newest = draft;
    newest->add_rival(draft->text);
    for (const std::string& rival : draft->rivals) newest->add_rival(rival);
  }
  return newest;
}

bool Drafts::has(const fs::path& file) const {
  return unwritten_.contains(file) ||
         std::ranges::any_of(stored_drafts(digest(file.string())), [&](const fs::path& stored) {
           return holder_of(stored) != Holder::another_studio && read_draft(stored);
         });
}

bool Drafts::held_elsewhere(const fs::path& file) const {
  return std::ranges::any_of(stored_drafts(digest(file.string())), [&](const fs::path& stored) {
    return holder_of(stored) == Holder::another_studio;
  });
}

std::vector<fs::path> Drafts::files_in(const fs::path& folder) const {
  std::set<fs::path> files;
  for (const auto& entry : unwritten_) files.insert(entry.first);
  for (const fs::path& stored : stored_drafts("")) {
    if (const auto draft = read_draft(stored); draft && holder_of(stored) != Holder::another_studio)
      files.insert(draft->file);
  }
  std::erase_if(files, [&](const fs::path& file) { return !is_within(file, folder); });
  return {files.begin(), files.end()};
}

fs::path set_aside(const fs::path& file, const std::string& bytes) {
  const std::string name = name_for_file(file.stem().string()) + "-" + digest(bytes).substr(0, 8) + ".toml";
  fs::path copy;
  try {
    copy = made_state_folder("set-aside") / name;
    write_file(copy, bytes);
  } catch (const std::exception&) {
    // With another ending, so that a command which is given the folder does not take it for a scene.
    copy = file.parent_path() / (name + ".bak");
    write_file(copy, bytes);
  }
  return copy;
}

}  // namespace pendula

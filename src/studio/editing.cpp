#include "studio/editing.hpp"

#include <algorithm>
#include <chrono>
#include <utility>

#include <set>
#include "app/commands.hpp"
#include "base/error.hpp"
#include "base/text.hpp"
#include "studio/edits/edit_request.hpp"
#include "studio/lab/filmed.hpp"

namespace pendula {
namespace {

fs::path first_free_name(const Drafts& drafts, const std::string& stem) {
  return first_name_that(stem + ".toml", [&](const fs::path& file) { return !is_taken(drafts, file); });
}

}  // namespace

Editing::Editing(const fs::path& scene, Context context) : context_(std::move(context)) {
  if (!scene.empty()) open(OpenFile(drafts_, scene));
}

Workspace& Editing::workspace() const {
  if (!workspace_) throw InputError("no scene is open");
  return *workspace_;
}

fs::path Editing::free_name(const std::string& stem) const {
  const std::lock_guard lock(mutex_);
  return first_free_name(drafts_, stem);
}

void Editing::offer(const fs::path& scene) {
  const std::lock_guard lock(mutex_);
  opened_.push_back(scene);
}

Revision Editing::good() const {
  const std::lock_guard lock(mutex_);
  return workspace().good();
}

Lesson Editing::lesson() const {
  const std::lock_guard lock(mutex_);
  return workspace().lesson();
}

void Editing::open(OpenFile scene) {
  if (workspace_) opened_.push_back(workspace_->files()[0].name());
  workspace_ = std::make_unique<Workspace>(drafts_, std::move(scene),
                                           workspace_ ? workspace_->good().number : 0, context_);
  ++scenes_;
}

/// Those that were open before, those of this folder that have unsaved work, and its others.
std::vector<fs::path> Editing::known_scenes() const {
  std::vector<fs::path> scenes;
  std::set<fs::path> listed;
  const auto add = [&](const fs::path& file) {
    const bool is_open = workspace_ && workspace_->number_of(file) == 0;
    if (!is_open && (fs::exists(file) || drafts_.has(whole_path(file))) &&
        listed.insert(whole_path(file)).second)
      scenes.push_back(file);
  };
  std::for_each(opened_.rbegin(), opened_.rend(), add);
  const fs::path folder = whole_path(fs::current_path());
  for (const fs::path& file : drafts_.files_in(folder)) add(file.lexically_relative(folder));
  for (const fs::path& file : saved_scenes()) add(file);
  return scenes;
}

fs::path Editing::listed_scene(const Json& request) const {
  fs::path file = request.at("name").get<std::string>();
  if (std::ranges::count(known_scenes(), file) == 0) throw InputError("that scene is not in the list");
  return file;
}

void Editing::discard_draft(const fs::path& scene, Json& answer) {
  const fs::path file = whole_path(scene);
  if (workspace_ && workspace_->number_of(scene))
    throw InputError("the open scene uses that file, so its edits stay");
  const std::optional<Draft> draft = drafts_.take(file);
  if (!draft) return;
  answer["setAside"].push_back(set_aside(scene, draft->text).string());
  for (const std::string& rival : draft->rivals)
    answer["setAside"].push_back(set_aside(scene, rival).string());
  drafts_.drop(file);
}

/// The answer is null until the last piece has come.
Json Editing::take_piece(const Json& request) {
  const auto name = request.at("name").get<std::string>();
  if (request.at("offset") == 0) {
    dropped_.reset();
    const bool is_for_scene = request.contains("file");
    dropped_ = std::make_unique<DroppedFile>(
        is_for_scene ? fs::absolute(workspace().file(request["file"]).name()).parent_path()
                     : fs::current_path(),
        name, request.at("bytes"));
  }
  // It is let go if this piece fails or is its last.
  std::unique_ptr<DroppedFile> file = std::move(dropped_);
  if (!file) throw InputError({}, name + " did not arrive whole", "drop it again");
  if (const auto kept = file->add(name, request["offset"], from_base64(request.at("piece")))) return *kept;
  dropped_ = std::move(file);
  return {};
}

Json Editing::gallery() const {
  Json json{{"scenes", Json::array()}, {"videos", nearby_videos()}};
  for (const fs::path& file : known_scenes())
    json["scenes"].push_back({{"name", file.string()}, {"unsaved", drafts_.has(whole_path(file))}});
  for (const Template& entry : templates())
    json["templates"].push_back({{"name", entry.name}, {"summary", entry.summary()}});
  return json;
}

void Editing::start_from_template(const std::string& name) {
  if (std::ranges::count(template_names(), name) == 0) throw InputError("there is no such template");
  const fs::path file = first_free_name(drafts_, name);
  // The scene waits to be saved, but it cannot load without the files that it reads.
  const auto files = files_of_template(name, file);
  for (std::size_t i = 1; i < files.size(); ++i) write_file(files[i].first, files[i].second);
  open(OpenFile(drafts_, file, std::string(files[0].second)));
}

void Editing::save(const Json& request, Json& answer) {
  if (OpenFile& scene = workspace().file(0); !scene.draft().saved && request.contains("name")) {
    const auto name = request["name"].get<std::string>();
    if (!is_plain_name(name))
      throw InputError({}, "that is not a name for a file in this folder",
                       "leave out slashes, and a dot at the start");
    scene.rename(extension_of(name) == ".toml" ? name : name + ".toml");
  }
  std::vector<OpenFile*> unsaved;
  for (std::size_t i = 0; i < workspace().files().size(); ++i) {
    if (workspace().file(i).unsaved() && workspace().in_use(i)) unsaved.push_back(&workspace().file(i));
  }
  // An edit may span the files, so none is written unless all can be.
  for (OpenFile* file : unsaved) file->check_save(request.value("replace", std::vector<std::string>()));
  for (OpenFile* file : unsaved) {
    if (const fs::path copy = file->save(); !copy.empty()) answer["setAside"].push_back(copy.string());
  }
}

void Editing::revert(const Json& request) {
  for (std::size_t i = 0; i < request.at("versions").size(); ++i) {
    OpenFile& file = workspace().file(i);
    if (const auto saved = file.draft().saved; saved && file.edited())
      file.set_text(*saved, request["versions"][i]);
  }
}

bool Editing::change(const std::string& name, const Json& request, Json& answer) {
  if (name == "start") {
    start_from_template(request.at("template"));
    return true;
  }
  if (name == "resume") {
    open(OpenFile(drafts_, listed_scene(request)));
    return true;
  }
  if (name == "discard") {
    discard_draft(listed_scene(request), answer);
    return true;
  }
  if (name != "edit" && name != "text" && name != "revert" && name != "settle" && name != "save")
    return false;
  if (request.at("scene") != scenes_) throw InputError("another scene has been opened meanwhile");
  if (name == "edit") {
    answer.update(apply_edits(workspace(), request));
    return true;
  }
  try {
    if (name == "save") {
      save(request, answer);
    } else if (name == "revert") {
      revert(request);
    } else if (OpenFile& file = workspace().file(request.at("file")); name == "text") {
      file.set_text(request.at("text"), request.at("version"));
    } else if (const fs::path copy = file.settle(request.at("rival"), request.at("takeRival"));
               !copy.empty()) {
      answer["setAside"].push_back(copy.string());
    }
  } catch (const std::exception&) {
    // It may have found a change on the disk before it failed.
    workspace().load();
    throw;
  }
  workspace().load();
  return true;
}

std::optional<Json> Editing::answer(const std::string& name, const Json& request) {
  const std::lock_guard lock(mutex_);
  if (name == "gallery") return gallery();
  if (name == "drop") return take_piece(request);
  if (name == "nearby") return Json(nearby_files(workspace().file(request.at("file")).name()));
  Json state = Json::object();
  if (name == "state") {
    if (workspace_ && workspace_->refresh()) ++serial_;
  } else {
    // Even a request that fails may have found a change on the disk.
    ++serial_;
    changed_.notify_all();
    if (!change(name, request, state)) return std::nullopt;
  }
  state.update({{"serial", serial_},
                {"scene", scenes_},
                {"workspace", workspace_ ? workspace_json(*workspace_) : Json()}});
  return state;
}

int Editing::wait_for_change(int seen) {
  std::unique_lock lock(mutex_);
  for (int looks = 0; looks < 200 && serial_ == seen && !context_.stopping(); ++looks) {
    if (workspace_ && workspace_->refresh()) return ++serial_;
    changed_.wait_for(lock, std::chrono::milliseconds(50));
  }
  return serial_;
}

}  // namespace pendula

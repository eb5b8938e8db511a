#include "app/goldens.hpp"

#include <fmt/format.h>

#include <set>

#include "app/frame_renderer.hpp"
#include "app/versions.hpp"
#include "base/text.hpp"
#include "golden/references.hpp"
#include "motion/diagnosis.hpp"
#include "scene/elements/title.hpp"

namespace pendula {
namespace {

std::set<std::int64_t> golden_frames(const PreparedScene& prepared) {
  const Scene& scene = prepared.scene;
  std::set<std::int64_t> frames;
  for (const double time : scene.golden.times)
    frames.insert(frame_for(scene, time, "one of 'golden.times'", scene.golden.times_where));
  if (!frames.empty()) return frames;
  for (int quarter = 0; quarter < 4; ++quarter) frames.insert(scene.frame_at(scene.duration * quarter / 4));
  frames.insert(scene.frame_count() - 1);
  for (const Element& element : scene.elements) {
    if (element.slot != Slot::foot) continue;
    const Schedule& caption = prepared.picture.schedule(element);
    if (caption.timing.from >= scene.duration || caption.timing.to <= 0) continue;
    frames.insert(scene.frame_at(
        (std::max(0.0, caption.timing.from) + std::min(caption.timing.to, scene.duration)) / 2));
  }
  return frames;
}

Subject subject_of(const PreparedScene& prepared, const Overrides& overrides, const Context& context) {
  const Scene& scene = prepared.scene;
  Subject subject{{scene.video.size, drawing_versions(), prepared.picture.fonts()}, scene.golden.tolerance};
  for (const std::int64_t index : golden_frames(prepared)) {
    Manifest::Frame frame{index, scene.video.rate.time_of(index),
                          scene.timeline.sim_time(scene.time_of(index))};
    for (std::size_t p = 0; p < scene.pendulums.size(); ++p) {
      // The first and last of a family are enough to tell that its motion changed.
      for (const MemberId id : {MemberId{p, 0}, MemberId{p, scene.pendulums[p].members.size() - 1}}) {
        frame.states[scene.name_of(id)] = packed(prepared.motion[id].state_at(frame.sim_time));
      }
    }
    subject.manifest.frames.push_back(frame);
  }
  subject.draw = [renderer = std::make_shared<StillRenderer>(prepared),
                  &context](const Manifest::Frame& frame) { return renderer->draw(frame.index, context); };
  subject.command = [&scene, overrides](const Manifest::Frame& frame) {
    const std::string file = scene.file.string();
    std::string command = "pendula frame " + shell_word(file.starts_with('-') ? "./" + file : file);
    for (const std::string& assignment : overrides.assignments) command += " --set " + shell_word(assignment);
    return command + fmt::format(" --at {} -r {}x{} -o {}.png", frame.time, scene.video.size.width,
                                 scene.video.size.height, frame.stem());
  };
  return subject;
}

Scene at_golden_size(Scene scene) {
  scene.video.size = scene.golden.size.value_or(scene.video.size);
  return scene;
}

fs::path references_of(const fs::path& scene, const fs::path& folder) {
  const fs::path stem = scene.stem();
  if (stem.empty() || stem == "." || stem == "..")
    throw InputError(scene.string() + " has no name to file its references under");
  return folder / stem;
}

}  // namespace

std::vector<std::string> update_golden(Scene scene, const fs::path& folder, const Context& context) {
  check_writable(references_of(scene.file, folder) / Manifest::file_name);
  const PreparedScene prepared(at_golden_size(std::move(scene)), context);
  for (const Diagnostic& warning : prepared.warnings(step_warnings(prepared.scene, prepared.motion, context)))
    context.report(warning);
  return update_references(subject_of(prepared, {}, context), references_of(prepared.scene.file, folder));
}

SceneReport test_golden(Scene scene, const Overrides& overrides, const fs::path& folder,
                        const Context& context) {
  const PreparedScene prepared(at_golden_size(std::move(scene)), context);
  const Subject subject = subject_of(prepared, overrides, context);
  const fs::path& file = prepared.scene.file;
  const auto titles = prepared.scene.all<Title>();
  return {file.stem().string(), titles.empty() ? "" : titles[0].value.words.text.source,
          subject.manifest.frames.size(), test_references(subject, references_of(file, folder))};
}

std::vector<fs::path> orphaned_references(const std::vector<fs::path>& scenes, const fs::path& folder) {
  std::set<fs::path> orphans;
  std::error_code absent;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, absent)) {
    if (fs::exists(entry.path() / Manifest::file_name, absent)) orphans.insert(entry.path());
  }
  for (const fs::path& scene : scenes) orphans.erase(folder / scene.stem());
  return {orphans.begin(), orphans.end()};
}

}  // namespace pendula

#include "scene/load.hpp"

#include <fmt/format.h>

#include <cstring>
#include <fstream>

#include "base/files.hpp"
#include "base/text.hpp"
#include "scene/expression.hpp"
#include "scene/override.hpp"
#include "scene/read.hpp"

namespace pendula {
namespace {

constexpr Bounds sides{2, limits::side};

fs::path read_path(const Table& table, std::string_view key, const Scene& scene) {
  const auto name = table.text(key);
  if (!name) return {};
  fs::path path = scene.file.parent_path() / *name;
  std::error_code unreadable;
  if (!fs::is_regular_file(path, unreadable)) {
    table.fail(key, fmt::format("names {}, which is not a file", path.string()),
               "the path starts from the scene's folder");
  }
  return path;
}

void read_video(const Table& table, const Overrides& overrides, Scene& scene) {
  Video& video = scene.video;
  video.size = read_size(table, "size", sides).value_or(video.size);
  video.size_where = table.where("size");
  if (overrides.shorter_side) {
    const double scale = 1.0 * *overrides.shorter_side / std::min(video.size.width, video.size.height);
    const auto even = [&](int side) { return 2 * static_cast<int>(std::lround(side * scale / 2)); };
    video.size = {even(video.size.width), even(video.size.height)};
    if (std::max(video.size.width, video.size.height) > limits::side) {
      table.fail("size", fmt::format("would have a side of more than {} at this quality", limits::side),
                 "choose a lower one");
    }
  }
  video.rate = frame_rate_of(table.number("fps", {0.1, limits::fps}).value_or(60));
  video.background = table.color("background").value_or(scene.theme.background);
  video.quality = table.whole("quality", {1, 51});
  video.motion_blur = table.number("motion_blur", share).value_or(0);
  video.audio = read_path(table, "audio", scene);
  video.audio_where = table.where("audio");
}

void read_font(const Table& table, Scene& scene) {
  scene.font = {table.text("family").value_or(""), read_path(table, "file", scene),
                table.where(table.either("family", "file"))};
}

void read_golden(const Table& table, Scene& scene) {
  scene.golden = {table.numbers("times", seconds).value_or(std::vector<double>{}), table.where("times"),
                  read_size(table, "size", sides), table.whole("tolerance", {0, 254})};
  if (table.has("times") && scene.golden.times.empty()) table.fail("times", "must have at least one time");
}

void check_crowd_sizes(const Scene& scene) {
  double links = 0;
  const auto add = [&](double states, std::size_t pendulum, const Location& where, std::string_view key) {
    links += states * static_cast<double>(scene.pendulums[pendulum].links());
    if (links <= limits::crowd_links) return;
    throw InputError(where,
                     fmt::format("'{}' is too large: a scene's ensembles and maps can have at most {:.0f} "
                                 "million links in all",
                                 key, limits::crowd_links / 1e6));
  };
  for (std::size_t i = 0; i < scene.pendulums.size(); ++i) {
    if (const auto& crowd = scene.pendulums[i].crowd)
      add(crowd->count, i, scene.pendulums[i].where, "pendulum.ensemble.count");
  }
  for (const Map& map : scene.maps) {
    add(static_cast<double>(map.cells.area()) * (map.kind == Map::Kind::divergence ? 2 : 1), map.of.pendulum,
        map.where, "map.cells");
  }
}

}  // namespace

Scene parse_scene(std::string_view text, const fs::path& file, const Overrides& overrides) {
  Node document = parse_document(text, file.string());
  for (const std::string& assignment : overrides.assignments) apply_override(document, assignment);
  Reading reading;
  const Table root(document, reading);

  Scene scene;
  scene.file = file;
  scene.duration = root.required_number("duration", {positive.low, limits::seconds});
  scene.duration_where = root.where("duration");
  scene.hold = root.number("hold", seconds).value_or(0);
  scene.theme = make_theme(root.choice<ThemeName>("theme").value_or(
                               theme_for(root.table("video").color("background").value_or(Color{}))),
                           root.choice<PaletteName>("palette").value_or(PaletteName::manim));
  read_video(root.table("video"), overrides, scene);
  if (scene.frame_count() < 1) {
    root.fail("duration", fmt::format("is too short to have a frame at {:g} frames per second",
                                      scene.video.rate.per_second()));
  }
  read_font(root.table("font"), scene);
  read_pendulums(root, scene);
  read_staging(root, scene);
  read_charts(root, scene);
  read_words(root, scene);
  read_golden(root.table("golden"), scene);
  root.finish();
  check_crowd_sizes(scene);
  if (scene.step) check_step_count(scene, *scene.step, scene.step_where);
  for (const Pendulum& pendulum : scene.pendulums) {
    if (pendulum.step) check_step_count(scene, *pendulum.step, pendulum.where);
  }
  warn_of_idle_keys(root, scene);
  scene.warnings = std::move(reading.warnings);
  scene.fingerprint = digest(document.canonical());
  return scene;
}

Scene load_scene(const fs::path& file, const Overrides& overrides) {
  std::ifstream in(file, std::ios::binary);
  std::string text(limits::file_bytes + 1, '\0');
  if (in) in.read(text.data(), static_cast<std::streamsize>(text.size()));
  if (!in && !in.eof())
    throw InputError({file.string()}, fmt::format("cannot read the scene: {}", std::strerror(errno)));
  text.resize(in.gcount());
  return parse_scene(text, file, overrides);
}

void check_step_count(const Scene& scene, double step, const Location& where) {
  const double steps = scene.timeline.sim_end() / step;
  if (steps <= limits::steps) return;
  throw InputError(where,
                   fmt::format("'duration' needs {:.3g} steps of {} s, and the limit is {:.0e}", steps, step,
                               limits::steps),
                   "shorten it, or set a longer 'step'");
}

std::optional<std::string> odd_size_message(const Video& video) {
  const auto [width, height] = video.size;
  if (width % 2 == 0 && height % 2 == 0) return std::nullopt;
  return fmt::format("'video.size' is {}x{}, but MP4 and WebM need even sides; use {}x{} or {}x{}", width,
                     height, width - width % 2, height - height % 2, width + width % 2, height + height % 2);
}

}  // namespace pendula

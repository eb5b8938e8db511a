#include "elements/illustration.hpp"

#include <fmt/format.h>

#include "base/error.hpp"
#include "files/files.hpp"
#include "physics/recorded/recording.hpp"

namespace pendula {

bool IllustrationKeys::is_video(const std::filesystem::path& path) {
  return path.has_extension() &&
         fmt::format("{} ", video_suffixes).find(extension_of(path) + " ") != std::string::npos;
}

Illustration::Tie IllustrationKeys::read_tie(const Table& table, const Scene& scene) const {
  const std::size_t index = read_member(table, of, scene).pendulum;
  const Pendulum& pendulum = scene.pendulums[index];
  const Recording* recording = pendulum.system().recording();
  if (recording == nullptr)
    table.fail(of, fmt::format("names \"{}\", which is not a measured pendulum", pendulum.name));
  if (!pendulum.visible)
    table.fail(of, fmt::format("names \"{}\", which has visible = false", pendulum.name),
               "to show the video alone, give it opacity = 0");
  const Recording::Source& source = recording->source();
  if (!source.clock_start)
    table.fail(of, fmt::format("names \"{}\", whose file has several runs", pendulum.name),
               "choose the one that was filmed, with 'where'");
  Illustration::Tie tie{.pendulum = index, .clock_start = *source.clock_start};
  if (!recording->is_of_derivatives() && pendulum.structure().state[0].is_angle())
    tie.tilt = source.offsets[0];
  // A circle of a few units is in metres, and not in pixels.
  if (const auto& arc = source.arc; arc && arc->y_down && arc->radius > 10) {
    const std::vector<Vec3> points = pendulum.system().points(recording->coordinates_at(0), 0);
    tie.pivot = {arc->pivot_x, arc->pivot_y};
    tie.pixels_per_metre = arc->radius / norm(points[1] - points[0]);
    tie.is_tracked = true;
  } else if (!table.has(pivot) || !table.has(scale)) {
    table.fail(of,
               fmt::format("names \"{}\", whose measurements are not in the video's pixels", pendulum.name),
               "give the image a 'pivot' and a 'scale'; or for points in pixels, give the measurements "
               "y_down = true");
  }
  tie.pivot = table.given(pivot).value_or(tie.pivot);
  tie.pixels_per_metre = table.given(scale).value_or(tie.pixels_per_metre);
  return tie;
}

Illustration IllustrationKeys::read(const Table& table, const Scene& scene) const {
  table.require(file);
  Illustration illustration{table.given(file).value()};
  const auto refuse = [&](const auto& key, const char* reason) {
    if (table.has(key)) table.fail(key, reason, "remove it");
  };
  if (!table.has(of)) {
    refuse(pivot, "is only for a video with 'of'");
    refuse(scale, "is only for a video with 'of'");
  }
  if (!is_video(illustration.file.path())) {
    std::apply([&](const auto&... keys) { (refuse(keys, "is only for a video"), ...); },
               std::tie(start, speed, crop, of));
    return illustration;
  }
  Illustration::Playing& playing =
      illustration.playing.emplace(Illustration::Playing{table[start], table[speed]});
  playing.crop = table.given(crop).value_or(playing.crop);
  if (!table.has(of)) return illustration;
  if (playing.speed == 0) table.fail(speed, "must be above 0 for a video with 'of'");
  playing.tie = read_tie(table, scene);
  return illustration;
}

void IllustrationKeys::finish(Scene& scene) const {
  for (Element& one : scene.elements) {
    const auto* illustration = std::any_cast<Illustration>(&one.value);
    if (illustration == nullptr || !illustration->playing || !illustration->playing->tie) continue;
    if (one.place)
      throw InputError(
          one.where,
          fmt::format("an image with '{}' lies behind its pendulum, and cannot have a 'place'", of.name()),
          "give that pendulum a [[panel]] with the 'place'");
    one.slot = Slot::attached;
  }
}

void IllustrationKeys::describe(const Illustration& illustration, const Scene& /*scene*/,
                                Facts& facts) const {
  facts.add(file, illustration.file);
  const auto& playing = illustration.playing;
  if (!playing) return;
  facts.add(start, playing->start);
  facts.add(speed, playing->speed);
  facts.add(crop, playing->crop);
  const auto& tie = playing->tie;
  if (!tie) return;
  facts.add(of, MemberId{tie->pendulum});
  facts.add(pivot, tie->pivot);
  facts.add(scale, tie->pixels_per_metre);
}

}  // namespace pendula

// libFuzzer's entry for Pendula's own parsers. The first byte picks one, which may refuse the rest, but must
// not crash or accept what its users cannot handle. docs/architecture.md says how to run it.
#include <algorithm>
#include <cmath>
#include <cstdint>
#include <functional>
#include <stdexcept>
#include <string>

#include "base/text.hpp"
#include "files/files.hpp"
#include "golden/manifest.hpp"
#include "media/parts/part_label.hpp"
#include "physics/recorded/recording.hpp"
#include "support/scenes.hpp"
#include "typeset/tex/readable.hpp"
#include "typeset/tex/svg_page.hpp"
#include "typeset/tex/tex_document.hpp"

using namespace pendula;

namespace {

void expect(bool holds, const char* rule) {
  if (!holds) throw std::logic_error(rule);
}

void try_override(const std::string& text) {
  static_cast<void>(test::scene_of(test::double_pendulum("[[caption]]\ntext = 'x'"), {text}));
}

/// Loads a scene from a folder that holds only `data`, as data.csv. A long computation is cancelled, since it
/// would only slow the search down.
Lesson lesson_beside(const std::string& scene, const std::string& data) {
  static const ScratchFolder folder;
  write_file(folder.path() / "data.csv", data);
  int reports = 0;
  const Context impatient{.on_progress = [&](std::string_view, double, double) {
    if (++reports > 3) throw Cancelled();
  }};
  return parse_lesson(scene, folder.path() / "s.toml", {}, {}, {}, impatient);
}

void try_scene(const std::string& text) {
  const Lesson lesson = lesson_beside(text, "t,x,y\n0,1,2\n0.1,2,2\n0.2,3,1\n0.3,2,1\n0.4,1,2\n");
  expect(!lesson.chapters.empty() && lesson.frame_count() > 0, "a lesson has frames");
  for (const Chapter& chapter : lesson.chapters)
    expect(std::isfinite(chapter.scene->duration), "a duration is finite");
}

/// `columns` is the key that says where the file has its angles.
void try_measured_file(const std::string& bytes, const std::string& columns) {
  const Lesson lesson = lesson_beside(
      "duration = 1\n[[pendulum]]\nlengths = [1]\n[pendulum.measured]\nfile = 'data.csv'\n" + columns, bytes);
  const Recording& recording = *lesson.chapters.at(0).scene->pendulums.at(0).system().recording();
  const Recording::Track& track = recording.tracks().at(0);
  expect(track.times.size() >= Recording::least_rows, "a recording has enough rows");
  expect(std::ranges::adjacent_find(track.times, std::greater_equal()) == track.times.end(),
         "its times rise");
  for (const double angle : track.values) expect(std::isfinite(angle), "its angles are finite");
  expect(std::isfinite(recording.coordinates_at(recording.end() / 3).at(0)), "it is finite between its rows");
}

void try_tex_document(const std::string& text) {
  static Shaper shaper("", {}, {});
  const TexDocument document = tex_document(text, {}, shaper, {});
  expect(document.source.find('\0') == std::string::npos, "a document has no NUL");
}

void try_manifest(const std::string& text) {
  const Manifest manifest = parse_manifest(text);
  expect(parse_manifest(to_json(manifest)).frames == manifest.frames, "a manifest reads back the same");
  for (const Manifest::Frame& frame : manifest.frames) expect(frame.index >= 0, "frames count from 0");
}

void try_part_label(const std::string& text) {
  const auto label = parse_part_label(text);
  if (!label) return;
  expect(label->frames().count() > 0, "a part has frames");
  expect(label->rate.frames > 0 && label->rate.seconds > 0, "a part has a rate");
}

void try_svg_page(const std::string& text) {
  for (const auto& mark : read_svg_page(text)) {
    const auto* path = std::get_if<Path>(&mark);
    if (path == nullptr || path->empty()) continue;
    expect(path->verbs().front() == Path::Verb::move, "a path starts with a move");
    for (const Point point : path->points()) expect(std::isfinite(point.x + point.y), "a path is finite");
  }
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  if (size == 0) return 0;
  const std::string text(bytes + 1, bytes + size);
  try {
    if (bytes[0] == 'o') try_override(text);
    if (bytes[0] == 'l') try_scene(text);
    if (bytes[0] == 'a') try_measured_file(text, "angles_deg = ['col2']");
    if (bytes[0] == 'x') try_measured_file(text, "points = [['col2', 'col3']]");
    if (bytes[0] == 'd') try_tex_document(text);
    if (bytes[0] == 'm') try_manifest(text);
    if (bytes[0] == 'p') try_part_label(text);
    if (bytes[0] == 's') try_svg_page(text);
    if (bytes[0] == 't') static_cast<void>(readable_text(printable(text)));
  } catch (const InputError&) {
    return 0;
  } catch (const std::runtime_error&) {
    return 0;
  }
  return 0;
}

#include "app/golden/golden_subject.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "analysis/state_digests.hpp"
#include "app/golden/golden_frames.hpp"
#include "base/error.hpp"
#include "base/text.hpp"
#include "reading/description.hpp"
#include "render/chapter_cursor.hpp"
#include "render/sounds.hpp"
#include "render/versions.hpp"
#include "resolve/variants.hpp"

namespace pendula {

namespace {

/// With two pixels for anti-aliasing.
Region region_of(const Box& box, Size size) {
  const Box inside = box.grown(2).within({0, 0, 1.0 * size.width, 1.0 * size.height}).rounded();
  return {static_cast<int>(inside.left), static_cast<int>(inside.top), static_cast<int>(inside.right),
          static_cast<int>(inside.bottom)};
}

/// The masks of one chapter.
struct ChapterMasks {
  const Scene& scene;
  std::vector<Box> places;
  std::vector<bool> named = std::vector<bool>(scene.elements.size());
  /// All that each element has covered in the frames seen.
  std::vector<Box> extents = std::vector<Box>(scene.elements.size());

  ChapterMasks(const Scene& own, const std::string& chapter, const std::vector<Mask>& masks) : scene(own) {
    for (const Mask& mask : masks) {
      if (!mask.is_for(chapter)) continue;
      if (mask.place)
        places.push_back(
            box_of(*mask.place, {0, 0, 1.0 * scene.video.size.width, 1.0 * scene.video.size.height}));
      for (const Element& element : scene.elements)
        named[element.index] = named[element.index] || mask.names(element);
    }
  }

  [[nodiscard]] std::vector<Region> regions() const {
    std::vector<Region> all(places.size());
    std::ranges::transform(places, all.begin(),
                           [&](const Box& place) { return region_of(place.grown(-2), scene.video.size); });
    return all;
  }

  /// Where the named elements are in a frame, and in the first if a loop is fading into that.
  std::vector<Region> look_at(const PreparedScene& prepared, std::int64_t frame, const Context& context) {
    if (places.empty() && std::ranges::count(named, true) == 0) return {};
    const DisplayList list = prepared.picture.at(scene.time_of(frame), prepared.with_cache(context));
    std::vector<Region> found;
    if (share_of_loop_start(scene, frame) > 0) found = look_at(prepared, 0, context);
    for (const Element& element : scene.elements) {
      const Box bounds = bounds_of(element, list);
      if (bounds.empty()) continue;
      extents[element.index].include(bounds);
      const bool glows = std::ranges::any_of(
          list, [&](const Item& item) { return item.owner == element.index && item.glow > 0; });
      if (named[element.index])
        found.push_back(
            region_of(bounds.grown(glows ? glow_reach * scene.video.unit() : 0), scene.video.size));
    }
    return found;
  }

  /// An element that lies wholly in a masked region is masked as if it were named.
  [[nodiscard]] std::vector<bool> masked() const {
    std::vector<bool> all = named;
    for (std::size_t i = 0; i < all.size(); ++i) {
      for (const Box& place : places)
        all[i] = all[i] || (!extents[i].empty() && extents[i].within(place) == extents[i]);
    }
    return all;
  }
};

Manifest::Frame recorded_frame(const PreparedScene& prepared, std::int64_t index, StateDigests& digests,
                               const Context& context) {
  const Scene& scene = prepared.scene;
  Manifest::Frame frame{index, scene.video.rate.time_of(index),
                        scene.timeline.sim_time(scene.time_of(index))};
  for (std::size_t p = 0; p < scene.pendulums.size(); ++p) {
    const Pendulum& pendulum = scene.pendulums[p];
    for (const MemberId id : {MemberId{p, 0}, MemberId{p, pendulum.members.size() - 1}})
      frame.states[scene.name_of(id)] = prepared.motion[id].state_at(frame.sim_time);
    if (pendulum.members.size() > 1)
      frame.digests[fmt::format("pendulum \"{}\"", pendulum.name)] = digests.of_pendulum(p, frame.sim_time);
  }
  for (std::size_t i = 0; i < scene.grids.size(); ++i)
    frame.digests[fmt::format("map {}", i + 1)] = digests.of_grid(i, frame.sim_time, context);
  return frame;
}

Resolved resolved_of(const PreparedScene& prepared, StateDigests& digests, const Context& context) {
  const Scene& scene = prepared.scene;
  Resolved resolved{prepared.motion.steps().usual};
  for (const Element& element : scene.elements)
    resolved.elements.push_back(prepared.picture.schedule(element).timing);
  for (std::size_t p = 0; p < scene.pendulums.size(); ++p) {
    resolved.pendulums.push_back(prepared.picture.pendulum_schedules()[p].timing);
    resolved.pendulum_motions.push_back(digests.of_pendulum(p, prepared.motion.end()));
  }
  for (std::size_t i = 0; i < scene.grids.size(); ++i)
    resolved.grid_motions.push_back(digests.of_grid(i, prepared.motion.end(), context));
  return resolved;
}

/// A chapter's frames are those that it has in the whole lesson, with its cross-fade.
struct GoldenLesson {
  const Lesson as_given;
  /// Whole, and at the size of its references.
  Lesson lesson = as_given;

  explicit GoldenLesson(Lesson given) : as_given(std::move(given)) {
    lesson.selected.reset();
    if (const auto size = lesson.golden.size)
      lesson = with_video(lesson, [&](Video& video) { video.size = *size; });
  }

  /// From the chapter's start.
  [[nodiscard]] std::set<std::int64_t> frames_for(std::size_t chapter, const PreparedScene& prepared,
                                                  const Manifest* tested) const {
    const FrameRange own = lesson.frames_of(chapter);
    std::set<std::int64_t> frames;
    for (const double time : lesson.golden.times)
      frames.insert(lesson.frame_for(time, "one of 'golden.times'", lesson.golden.times_where) - own.first);
    if (lesson.golden.times.empty()) {
      if (tested == nullptr) return covering_frames(prepared, lesson.crossfade_of(chapter), chapter == 0);
      if (tested->format == 1) return format_1_frames(prepared);
      // A change that would need other frames also changes the timeline, which is compared too.
      for (const Manifest::Frame& frame : tested->frames) {
        if (frame.chapter == lesson.chapters[chapter].name) frames.insert(frame.index);
      }
    }
    std::erase_if(frames, [&](std::int64_t frame) { return frame < 0 || frame >= own.count(); });
    return frames;
  }

  /// In a frame of another shape, the layout can run out of room where that of the references does not.
  void try_own_shape(std::size_t chapter, const PreparedScene& prepared, const Context& context) const {
    const Size own = as_given.video().size;
    const Size kept = lesson.video().size;
    if (std::abs(1.0 * own.width * kept.height / own.height / kept.width - 1) < 0.01) return;
    static_cast<void>(PreparedScene(as_given.chapters[chapter].scene, prepared.motion.steps(),
                                    prepared.with_cache(context)));
  }

  void draw_chapter(std::size_t chapter, const Manifest* tested, const Subject::Visit& visit,
                    ChapterCursor& cursor, Manifest& manifest, const Context& context) const {
    const auto masks_of = [&](std::size_t index) {
      return ChapterMasks(*lesson.chapters[index].scene, lesson.chapters[index].name, lesson.golden.masks);
    };
    // The picture that this chapter fades from is drawn now, while the chapter before is still in memory.
    const Opening opening = cursor.opening_of(chapter, 0, context);
    std::vector<Region> faded_masks;
    if (opening.before && !lesson.golden.masks.empty()) {
      ChapterMasks before = masks_of(chapter - 1);
      faded_masks = before.look_at(cursor.prepare(chapter - 1, context),
                                   lesson.frames_of(chapter - 1).count() - 1, context);
      std::ranges::copy(before.regions(), std::back_inserter(faded_masks));
    }
    const PreparedScene& prepared = cursor.prepare(chapter, context);
    try_own_shape(chapter, prepared, context);
    manifest.fonts.insert(prepared.picture.fonts().begin(), prepared.picture.fonts().end());
    ChapterMasks masks = masks_of(chapter);
    StateDigests digests(prepared.scene, prepared.motion);
    for (const std::int64_t index : frames_for(chapter, prepared, tested)) {
      Manifest::Frame& frame =
          manifest.frames.emplace_back(recorded_frame(prepared, index, digests, context));
      frame.chapter = lesson.chapters[chapter].name;
      frame.masks = masks.look_at(prepared, index, context);
      if (frame.time < opening.seconds) std::ranges::copy(faded_masks, std::back_inserter(frame.masks));
      visit(frame, cursor.draw(lesson.frames_of(chapter).first + index, context), masks.regions());
    }
    Resolved resolved = resolved_of(prepared, digests, context);
    resolved.masked = masks.masked();
    std::ranges::move(describe_chapter(as_given, chapter, resolved), std::back_inserter(manifest.timeline));
  }

  [[nodiscard]] Manifest draw(const Manifest* tested, const Subject::Visit& visit,
                              const Context& context) const {
    Manifest manifest{lesson.video().size, drawing_versions()};
    if (!as_given.selected) manifest.timeline = describe_lesson(as_given);
    ChapterCursor cursor(lesson, tested == nullptr ? ChapterCursor::Warnings::reported
                                                   : ChapterCursor::Warnings::left_to_caller);
    for (const std::size_t chapter : as_given.shown_chapters())
      draw_chapter(chapter, tested, visit, cursor, manifest, context);
    return manifest;
  }

  [[nodiscard]] std::string command_for(const Manifest::Frame& frame, const Overrides& overrides) const {
    const std::size_t chapter =
        std::ranges::find(lesson.chapters, frame.chapter, &Chapter::name) - lesson.chapters.begin();
    const Video& video = lesson.video();
    return fmt::format("pendula frame {}{} --at {} -r {}x{} -o {}.png", path_word(lesson.file),
                       flags_for(overrides),
                       video.rate.time_of(as_given.frames_of(chapter).first + frame.index), video.size.width,
                       video.size.height, frame.stem());
  }
};

}  // namespace

void check_renderable(const Lesson& lesson, const Context& context) {
  if (const auto odd = odd_size_warning(lesson.video()))
    throw InputError(odd->where, odd->message, odd->remedy);
  static_cast<void>(plan_sound(lesson, {0, lesson.frame_count()}, context, DraftVoice::is_left_out));
}

Subject subject_of(const Lesson& lesson, const Overrides& overrides, const Context& context) {
  const auto golden = std::make_shared<const GoldenLesson>(lesson);
  return {
      lesson.file, lesson.golden.tolerance,
      [golden, &context](const Manifest* tested, const Subject::Visit& visit) {
        return golden->draw(tested, visit, context);
      },
      lesson.selected ? std::optional(lesson.chapters[*lesson.selected].name) : std::nullopt,
      [golden, overrides](const Manifest::Frame& frame) { return golden->command_for(frame, overrides); }};
}

std::string flags_for(const Overrides& overrides) {
  std::string flags;
  for (const std::string& assignment : overrides.assignments) flags += " --set " + shell_word(assignment);
  return overrides.chapter ? flags + " --chapter=" + shell_word(*overrides.chapter) : flags;
}

std::string path_word(const std::filesystem::path& path) {
  return shell_word(path.string().starts_with('-') ? "./" + path.string() : path.string());
}

}  // namespace pendula

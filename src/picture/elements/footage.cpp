#include "picture/elements/footage.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "base/error.hpp"
#include "cache/cached_function.hpp"
#include "footage/frame_pixels.hpp"
#include "physics/recorded/recording.hpp"

namespace pendula {
namespace {

using Playing = Illustration::Playing;

Footage find_footage(const Context& /*context*/, const InputFile& file, const std::string& path) {
  return survey_footage(path, file.where());
}
constexpr CachedFunction surveyed_footage{"footage", keep::in_memory, find_footage};

Box crop_of(const Playing& playing, const Footage& footage) {
  return box_of(playing.crop, {0, 0, 1.0 * footage.size.width, 1.0 * footage.size.height});
}

/// Takes the video's pixels to flat() metres.
Affine into_world(const Illustration::Tie& tie, const Scene& scene) {
  return Affine{.offset = {-tie.pivot.x, -tie.pivot.y}}
      .then(Affine::turning(tie.tilt))
      .then(Affine::of({flat(scene.pendulums[tie.pendulum].pivot), 1 / tie.pixels_per_metre}));
}

/// Which frame is on screen, and where.
struct Showing {
  std::size_t frame = 0;
  Affine to_frame;
  Box clip;
  bool operator==(const Showing&) const = default;
};

/// The frames of a tied video, in simulated time.
struct FilmClock {
  std::shared_ptr<const Footage> footage;
  Playing playing;
  Illustration::Tie tie;
  const Recording& recording;

  [[nodiscard]] double video_time(double sim_time) const {
    return playing.start + playing.speed * (tie.clock_start + sim_time);
  }
  [[nodiscard]] double sim_time_of(std::size_t frame) const {
    return (footage->time_of(frame) - playing.start) / playing.speed - tie.clock_start;
  }

  /// The time of the frame that is on screen. One that only repeats an earlier frame, and so has no row of
  /// its own, has the time of that one.
  [[nodiscard]] double time_on_screen(double sim_time) const {
    const std::size_t frame = footage->frame_at(video_time(sim_time));
    if (frame + 1 == footage->frames.size() || video_time(sim_time) < 0) return sim_time;
    double time = sim_time_of(frame);
    const std::vector<double>& rows = recording.tracks()[0].times;
    const auto next = std::ranges::upper_bound(rows, std::midpoint(time, sim_time_of(frame + 1)));
    if (tie.is_tracked && next != rows.begin()) {
      const std::size_t of_row = footage->frame_nearest(video_time(next[-1]));
      if (of_row < frame && frame - of_row <= 3) time = sim_time_of(of_row);
    }
    return std::clamp(time, 0.0, sim_time);
  }
};

void add_footage(const Element& element, const InputFile& file, const Playing& playing,
                 const Schedule& around, const std::function<Showing(const Moment&)>& showing_at,
                 PictureBuilder& builder) {
  const auto footage = footage_of(file, builder.context);
  const Box crop = crop_of(playing, *footage);
  const auto open = [=, schedule = builder.schedule(element)] {
    struct Player {
      std::optional<FootageReader> reader;
      std::optional<Showing> last;
      Bitmap bitmap;
    };
    return timed(around, timed(schedule, [=, player = std::make_shared<Player>()](const Moment& moment,
                                                                                  DisplayList& list) {
                   const Showing showing = showing_at(moment);
                   const Box box = showing.to_frame(crop).grown(0.49).within(showing.clip).rounded();
                   if (box.empty()) return;
                   if (!player->reader) player->reader.emplace(*footage, moment.context.threads);
                   if (player->last != showing) {
                     Image image = picture_of(*footage, *player->reader->at(showing.frame, moment.context),
                                              crop, showing.to_frame.then({.offset = {-box.left, -box.top}}),
                                              {static_cast<int>(box.width()), static_cast<int>(box.height())},
                                              moment.context);
                     player->bitmap = {std::make_shared<const Image>(std::move(image)), box};
                     player->last = showing;
                   }
                   list.push_back({player->bitmap, Color{}});
                 }));
  };
  const Identity identity = [=, bytes = file.digest()](const Moment& moment) {
    return fingerprint(bytes, crop, showing_at(moment));
  };
  builder.add_sequential(element, {Depth::behind - 1}, open,
                         timed_identity(around, timed_identity(builder.schedule(element), identity)));
}

void add_placed(const Element& element, const InputFile& file, const Playing& playing, const Box& room,
                PictureBuilder& builder) {
  const auto footage = footage_of(file, builder.context);
  const Box crop = crop_of(playing, *footage);
  const double scale = std::min(room.width() / crop.width(), room.height() / crop.height());
  const Affine to_frame = Affine::of({room.center() - scale * crop.center(), scale});
  // Its edges are on whole pixels, and so are sharp.
  const Box clip = to_frame(crop).grown(-0.49).rounded().within(builder.frame());
  const auto showing_at = [=, from = element.timing.from,
                           end = builder.scene.duration](const Moment& moment) {
    return Showing{footage->frame_at(playing.start + playing.speed * (std::min(moment.time, end) - from)),
                   to_frame, clip};
  };
  add_footage(element, file, playing, {}, showing_at, builder);
}

void add_tied(const Element& element, const InputFile& file, const Playing& playing,
              const Illustration::Tie& tie, PictureBuilder& builder) {
  const Scene& scene = builder.scene;
  const FilmClock clock{footage_of(file, builder.context), playing, tie,
                        *scene.pendulums[tie.pendulum].system().recording()};
  for (const PanelView& view : builder.published<PanelView>()) {
    if (std::ranges::count(view.panel->pendulums, tie.pendulum) == 0) continue;
    if (!view.viewport.is_flat())
      throw InputError(element.where,
                       "a video can lie behind a pendulum only if the camera looks from the front",
                       "remove the camera's azimuth, elevation and orbit");
    const auto showing_at = [clock, viewport = view.viewport, to_world = into_world(tie, scene),
                             clip = view.viewport.clip().within(builder.frame())](const Moment& moment) {
      return Showing{clock.footage->frame_at(clock.video_time(moment.sim_time)),
                     to_world.then(Affine::of(viewport.at(moment.time, moment.sim_time).transform)), clip};
    };
    add_footage(element, file, playing, view.schedule, showing_at, builder);
  }
  if (builder.parts.shown_sim_time) return;
  builder.parts.shown_sim_time = [clock, schedule = builder.schedule(element)](const Moment& moment) {
    return schedule.at(moment).visible() ? std::optional(clock.time_on_screen(moment.sim_time))
                                         : std::nullopt;
  };
}

}  // namespace

std::shared_ptr<const Footage> footage_of(const InputFile& file, const Context& context) {
  return surveyed_footage(context, file, file.path().string()).value;
}

StageRegion footage_extent(const Panel& panel, const PictureBuilder& builder) {
  StageRegion region;
  for (const auto& [element, image] : builder.scene.all<Illustration>()) {
    const auto& playing = image.playing;
    if (!playing || !playing->tie || std::ranges::count(panel.pendulums, playing->tie->pendulum) == 0)
      continue;
    // It is framed as it was filmed, and only then turned level.
    Illustration::Tie upright = *playing->tie;
    upright.tilt = 0;
    const Box crop = crop_of(*playing, *footage_of(image.file, builder.context));
    const Box box = into_world(upright, builder.scene)(crop);
    region.front.include(box.moved(into_world(*playing->tie, builder.scene)(crop.center()) - box.center()));
  }
  return region;
}

PictureBuilder::Finish prepare_footage(const Element& element, const InputFile& file, const Playing& playing,
                                       PictureBuilder& builder) {
  const auto footage = footage_of(file, builder.context);
  const double first = playing.start + (playing.tie ? playing.speed * playing.tie->clock_start : 0);
  if (const double last = footage->time_of(footage->frames.size() - 1);
      first > last + footage->usual_interval())
    footage->fail(fmt::format("ends at {:.2f} s, before the {:.2f} s at which it is to start", last, first),
                  "give the image an earlier 'start'");
  if (const auto& tie = playing.tie)
    return [&, own = *tie] { add_tied(element, file, playing, own, builder); };
  return [&, request = builder.request_box(element, crop_of(playing, *footage))] {
    add_placed(element, file, playing, builder.placement(request).box, builder);
  };
}

}  // namespace pendula

#include "app/track/track_scene.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

#include "base/error.hpp"
#include "data/arc.hpp"
#include "fit/observations.hpp"
#include "reading/format/key_edits.hpp"
#include "toml/scene_text.hpp"

namespace pendula {
namespace {

void check_link(const Tracks& tracks, std::size_t bob) {
  std::vector<double> distances;
  for (const Tracks::Row& row : tracks.rows) {
    const std::optional<Point>& own = row.marks[bob];
    const std::optional<Point>& above = row.marks[bob - 1];
    if (own && above) distances.push_back(length(*own - *above));
  }
  std::ranges::sort(distances);
  if (distances.empty() || distances[distances.size() * 9 / 10] > 1.2 * distances[distances.size() / 10])
    throw InputError(
        {},
        fmt::format("bob {} does not keep its distance from bob {}, so they are not one pendulum", bob + 1,
                    bob),
        "give the bobs in order from the pivot; for separate pendulums, make a scene of each");
}

void review_arc(const Tracks& tracks, const Context& context) {
  std::vector<ArcCenter> points;
  for (const Point mark : tracks.marks_of(0)) points.push_back({mark.x, mark.y});
  if (!circle_through(points).shows_its_center())
    context.report(warning({}, "the marks do not show enough of a circle to find the pivot",
                           "write its place in the scene, in pixels, as in origin = [640, -200]; or film a "
                           "wider swing, with the camera still"));
}

/// Slow motion, or a length in another unit, would give a g that is far out.
void review_period(const Tracks& tracks, double metres, const Context& context) {
  const std::vector<Point> marks = tracks.marks_of(0);
  Box reach;
  double mean = 0;
  for (const Point mark : marks) {
    reach.include(mark);
    mean += mark.x / static_cast<double>(marks.size());
  }
  std::vector<double> halves;
  double side = 0;
  double last = NAN;
  for (const Tracks::Row& row : tracks.rows) {
    const double aside = row.marks[0].value_or(Point{mean, 0}).x - mean;
    if (std::abs(aside) < reach.width() / 20 || aside * side > 0) continue;
    if (std::exchange(side, aside) == 0) continue;
    if (const double before = std::exchange(last, row.time); !std::isnan(before))
      halves.push_back(row.time - before);
  }
  if (halves.size() < 2) return;
  const double period = 2 * median_among(halves);
  const double expected = 2 * std::numbers::pi * std::sqrt(metres / 9.81);
  if (period < 0.88 * expected || period > 1.2 * expected)
    context.report(warning({},
                           fmt::format("the bob swings with a period of about {:.2g} s, but on Earth a "
                                       "pendulum of {:g} m has one of {:.2g} s",
                                       period, metres, expected),
                           period > expected
                               ? "check the length; or if the video is in slow motion, give its true rate"
                               : "check that the length is in metres, and any --rate"));
}

/// Up to which every bob has a mark.
double seconds_of(const Tracks& tracks, std::size_t links) {
  std::vector<double> times;
  for (const Tracks::Row& row : tracks.rows) {
    if (std::all_of(row.marks.begin(), row.marks.begin() + static_cast<std::ptrdiff_t>(links),
                    [](const auto& mark) { return mark.has_value(); }))
      times.push_back(row.time);
  }
  return times.back() - times.front();
}

}  // namespace

std::string scene_of_tracks(const Footage& footage, const Tracks& tracks, const TrackRequest& request,
                            const std::string& marks, const Context& context) {
  const std::size_t links = request.lengths.size();
  std::vector<std::string> points;
  for (std::size_t bob = 0; bob < links; ++bob) {
    if (bob > 0) check_link(tracks, bob);
    points.push_back(fmt::format(R"(["x{0}", "y{0}"])", bob + 1));
  }
  if (links < tracks.radii.size())
    context.report(
        warning({},
                fmt::format("the scene has only the first {} of the {} bobs, one for each length", links,
                            tracks.radii.size()),
                "for a chain, give --length for each link; for separate pendulums, make a scene of each"));
  review_arc(tracks, context);
  // In points. The real bob shows round the model's.
  const double radius =
      std::clamp(0.5 * tracks.radii[0] * 1080 / std::min(footage.size.width, footage.size.height), 5.0, 16.0);
  if (links == 1) review_period(tracks, request.lengths[0], context);
  const double rate = tracks.slowness / footage.usual_interval();
  return fmt::format(
      R"(# A filmed pendulum, with a model to fit to it.
duration = {duration:.2f}

[video]
size = {size}
fps = {fps}

[[image]]
file = {video}
of = "lab"
{speed}
[[pendulum]]
name = "lab"
label = "measured"
color = "#3dd6ff"
lengths = {lengths}
style = {{ bob_radius = {small:.0f}, hide = ["rods", "pivot"] }}
trail = {{ fade = 0.5, width = 6 }}

[pendulum.measured]
file = {marks}
time = "t"
points = [{points}]
origin = "auto"
y_down = true

[[pendulum]]
name = "model"
label = "model"
color = "#ffc83d"
lengths = {lengths}
uncertainty = {{ lengths = {errors} }}  # how well you measured, in metres
start_from = "lab"
opacity = 0.7
style = {{ bob_radius = {large:.0f}, rod_color = "#ffc83d", hide = ["trail"] }}
)",
      fmt::arg("duration", std::max(std::floor(100 * seconds_of(tracks, links)) / 100, 0.01)),
      fmt::arg("size", footage.size.height > footage.size.width ? "[1080, 1920]" : "[1920, 1080]"),
      fmt::arg("fps", std::clamp(std::lround(rate), 10L, 60L)),
      fmt::arg("video", string_literal(fs::proximate(fs::absolute(footage.file),
                                                     fs::absolute(request.output).parent_path())
                                           .string())),
      fmt::arg("speed", tracks.slowness == 1
                            ? ""
                            : fmt::format("speed = {:.10g}  # the seconds of the video in a true second\n",
                                          tracks.slowness)),
      fmt::arg("large", radius), fmt::arg("small", 0.4 * radius),
      fmt::arg("lengths", list_literal(request.lengths)), fmt::arg("marks", string_literal(marks)),
      fmt::arg("points", fmt::join(points, ", ")),
      fmt::arg("errors", list_literal(std::vector(links, request.length_error))));
}

}  // namespace pendula

#pragma once

#include <any>
#include <functional>
#include <map>
#include <set>
#include <vector>

#include "motion/motion.hpp"
#include "picture/drawing.hpp"
#include "picture/handles.hpp"
#include "picture/layout.hpp"
#include "picture/plots/shown_plot.hpp"
#include "picture/text_colors.hpp"
#include "picture/writing.hpp"
#include "typeset/typesetter.hpp"

namespace pendula {

/// What a picture has chosen by itself, such as its layout and its plots' ranges, as numbers under names.
using Choices = std::map<std::string, std::vector<double>>;

/// What a picture is told, when it shows one state of an animated scene.
struct PictureState {
  /// The panels and charts that take no room, by their positions among the elements.
  std::set<std::size_t> away;
  /// In place of its own choices, while those are on their way from one state to another.
  Choices imposed;
};

/// What a built picture consists of.
struct PictureParts {
  std::vector<Drawing> drawings;
  /// For each of the scene's elements, where the layout put it.
  std::vector<Handles::Extent> extents;
  /// These add the handles that only one kind of element knows of.
  std::vector<std::function<void(const Moment&, Handles&)>> handle_finders;
  std::vector<ShownPlot> plots;
  /// For each of the scene's elements, and each of its pendulums.
  std::vector<Schedule> schedules;
  std::vector<Schedule> pendulum_schedules;
  /// For each pendulum, the fewest metres that a pixel ever spans.
  std::vector<double> pixel_sizes;
  /// Over a video of a pendulum, all that moves keeps time with that video's frames. This then gives the
  /// simulated time that is drawn for a moment, unless the video is not on screen.
  std::function<std::optional<double>(const Moment&)> shown_sim_time;
  Choices choices;
  /// Of its titles and captions. Where these change, no values between could make that gradual.
  std::vector<long> line_counts;
  Fonts fonts;
  std::vector<Diagnostic> warnings;
  /// Whether a painter steps a crowd or a video along with the time, which makes frames in order much the
  /// cheapest.
  bool sequential = false;
  /// Whether most of the frame moves at times.
  bool camera_moves = false;
};

/// What elements are prepared with. Each kind's prepare() measures its elements and asks for room, and
/// returns what to do once the layout is known.
class PictureBuilder {
 public:
  using Finish = std::function<void()>;

  const Scene& scene;
  const Motion& motion;
  const Context& context;
  /// Pixels in a point.
  const double unit = scene.video.unit();
  PictureParts parts;

  PictureBuilder(const Scene& to_draw, const Motion& its_motion, const Context& its_context,
                 const PictureState& state);
  /// Lays out, runs each of `finishes` in turn, and gives up the result.
  [[nodiscard]] PictureParts build(const std::vector<Finish>& finishes);

  [[nodiscard]] Box frame() const {
    return {0, 0, 1.0 * scene.video.size.width, 1.0 * scene.video.size.height};
  }
  /// What automatic layout keeps within.
  [[nodiscard]] Box safe_area() const { return box_of(scene.arrangement.safe_area, frame()); }
  [[nodiscard]] const Schedule& pendulum_schedule(std::size_t pendulum) const {
    return parts.pendulum_schedules[pendulum];
  }
  [[nodiscard]] Schedule member_schedule(MemberId id) const {
    return {pendulum_schedule(id.pendulum).timing, scene.member(id).turn,
            scene.pendulums[id.pendulum].opacity};
  }
  [[nodiscard]] const Schedule& schedule(const Element& element) const {
    return parts.schedules[element.index];
  }
  [[nodiscard]] Schedule schedule_of(Timing timing, double opacity) const;
  /// When a pair parts, in simulated time. Warns at `where` if it never does.
  [[nodiscard]] std::optional<double> parting(const Pair& pair, const Location& where);
  void warn(const Location& where, const std::string& message, const std::string& remedy = "");

  /// Text of `size` points, fitted within `width` and `height` pixels.
  [[nodiscard]] Lettering letter(const Text& text, double size, double width = INFINITY,
                                 double height = INFINITY,
                                 double least_shrink = Typesetter::Fit{}.least_shrink) {
    return typesetter_.set(with_scene_colors(text, scene), {size * unit, width, height, least_shrink, unit});
  }
  [[nodiscard]] Lettering letter(const std::string& text, double size, double width = INFINITY) {
    return letter(Text{text}, size, width, 1.2 * size * unit);
  }

  /// These ask for room in the element's slot, and return the number to give placement().
  std::size_t request_text(const Element& element, const Box& lines, const Box& ink,
                           Alignment alignment = Alignment::center, int rank = 0);
  std::size_t request_box(const Element& element, const Box& shape, int rank = 0);
  [[nodiscard]] const Placement& placement(std::size_t request) const { return placements_[request]; }
  /// The text that the layout has placed and that is on screen at a moment.
  [[nodiscard]] std::vector<Box> text_boxes(const Moment& moment) const;

  /// For a choice that would otherwise jump when a key is animated. It returns `own`, or while an animation
  /// is under way, what lies between the choices before and after that. `what` tells it from the element's
  /// others.
  [[nodiscard]] Range eased(const Element& element, const std::string& what, Range own);
  [[nodiscard]] Box eased(const Element& element, const std::string& what, const Box& own);

  void add(const Element& element, Depth depth, Painter painter);
  /// For a painter with a cursor, of which each consumer needs its own.
  void add_sequential(const Element& element, Depth depth, std::function<Painter()> open, Identity identity);

  /// How one kind leaves something, such as its axes, for the kinds after it.
  void publish(std::any thing) { published_.push_back(std::move(thing)); }
  template <class Thing>
  [[nodiscard]] std::vector<Thing> published() const {
    std::vector<Thing> things;
    for (const std::any& any : published_) {
      if (const auto* thing = std::any_cast<Thing>(&any)) things.push_back(*thing);
    }
    return things;
  }

 private:
  [[nodiscard]] std::vector<double> eased_numbers(const Element& element, const std::string& what,
                                                  const std::vector<double>& own);
  void ease_layout();
  void note_extents();
  void warn_of_covered_text();

  const PictureState& state_;
  Typesetter typesetter_;

  std::vector<LayoutRequest> requests_;
  /// The element that made each request.
  std::vector<const Element*> requesters_;
  std::vector<Placement> placements_;
  std::vector<std::any> published_;
};

/// For a kind whose elements are each prepared alone, by prepare_one(element, value).
template <class Value, class PrepareOne>
[[nodiscard]] PictureBuilder::Finish prepare_each(const std::vector<Instance<Value>>& instances,
                                                  const PrepareOne& prepare_one) {
  std::vector<PictureBuilder::Finish> finishes;
  finishes.reserve(instances.size());
  for (const Instance<Value>& instance : instances)
    finishes.push_back(prepare_one(instance.element, instance.value));
  return [finishes] {
    for (const PictureBuilder::Finish& finish : finishes) finish();
  };
}

}  // namespace pendula

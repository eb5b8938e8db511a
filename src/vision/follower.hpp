#pragma once

#include <deque>
#include <optional>
#include <span>
#include <vector>

#include "vision/circles.hpp"
#include "vision/route.hpp"
#include "vision/sighting.hpp"

namespace pendula::vision {

/// One frame, and what is known of the video when it comes.
struct View {
  std::size_t number = 0;
  double time = 0;
  /// The usual time between frames.
  double interval = 0;
  Frame frame;
  Frame background;
};

/// Follows one bob from frame to frame, and finds it again when it has been hidden.
class Follower {
 public:
  struct Mark {
    std::size_t frame = 0;
    double time = 0;
    Point place;
  };

  Follower(const View& view, const Circle& circle);

  /// Looks for the bob in the next frame. It is not where one of `others` is.
  void follow(const View& view, std::span<const Smear> others);
  /// Goes back to the start of the video, with all that it has learnt. `first` is about where the bob is
  /// there.
  /// `period` is that of its swing, or 0 if it has none.
  void start_again(std::optional<Point> first, double period);

  /// Whether the bob has stayed where it was in the frame before. Nothing if it was not expected to move.
  [[nodiscard]] std::optional<bool> has_stuck(const View& view, const Frame& before) const;

  [[nodiscard]] const std::vector<Mark>& marks() const { return marks_; }
  /// In the last frame, if it was found there.
  [[nodiscard]] const std::optional<Sighting>& sighting() const { return sighting_; }
  /// Where it will need the background in the next frames.
  [[nodiscard]] Box surroundings(double interval) const;
  /// What must be kept out of the background: the bob and its shadow.
  void add_cover(std::vector<Smear>& covers) const;
  [[nodiscard]] double radius() const { return appearance_.radius(); }
  [[nodiscard]] const Route& route() const { return route_; }
  [[nodiscard]] double usual_misfit() const { return usual_misfit_; }
  /// The best score that its circle has had.
  [[nodiscard]] double rim_score() const { return rim_score_; }

 private:
  struct Forecast {
    Point place;
    Point velocity;
    /// How far from there it may be.
    double doubt = 0;
    /// Unless it is jolted, it is no further from there than this.
    double tolerance = INFINITY;
  };
  [[nodiscard]] Forecast forecast(const View& view) const;
  /// From where it was a whole number of periods before or after.
  [[nodiscard]] std::optional<Point> place_by_rhythm(double time) const;
  [[nodiscard]] Smear smear_at(Point place, Point velocity) const {
    return {place, radius(), shutter_ * velocity};
  }
  [[nodiscard]] bool is_credible(const Sighting& found, const View& view, double most_misfit) const;
  [[nodiscard]] std::optional<Sighting> find_nearby(const View& view, std::span<const Smear> others) const;
  [[nodiscard]] std::optional<Sighting> find_named(const View& view, Point named) const;
  /// Nothing if there are several.
  [[nodiscard]] std::optional<Sighting> find_only_one(const View& view, const Box& area,
                                                      std::span<const Smear> others) const;
  [[nodiscard]] std::optional<Sighting> find_again(const View& view, std::span<const Smear> others) const;
  /// The first circle may be of a blurred bob, or of its highlight. True if this frame has shown a better
  /// one.
  bool finds_better_circle(const View& view, Point center);
  void learn(const View& view, const Sighting& found, Point velocity);
  /// Whether marks that were made since it was found again may stand.
  [[nodiscard]] bool passes_probation(const Mark& mark);

  Appearance appearance_;
  /// The seconds for which the shutter is open.
  double shutter_;
  static constexpr double first_misfit = 0.25;
  double usual_misfit_ = first_misfit;
  double rim_score_;
  Route route_;
  std::vector<Mark> marks_;
  /// The last few marks, unless it has been lost.
  std::deque<Mark> recent_;
  std::optional<Sighting> sighting_;
  /// The first of the marks that may yet prove to be of something else.
  std::optional<std::size_t> probation_;
  bool is_on_trial_ = true;
  bool has_been_fast_ = false;
  std::optional<Point> first_;
  /// Those from before it started again.
  std::vector<Mark> trial_marks_;
  double period_ = 0;
  /// The largest recent miss of a forecast for one frame.
  double forecast_error_ = INFINITY;
};

}  // namespace pendula::vision

#include "vision/follower.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "vision/search.hpp"

namespace pendula::vision {
namespace {

bool is_taken(Point place, std::span<const Smear> others) {
  return std::ranges::any_of(
      others, [&](const Smear& other) { return length(other.center - place) < 0.7 * other.radius; });
}

bool is_plausible(const Sighting& found) {
  return found.misfit < 0.62 && found.strength > 0.6 && found.strength < 2.5 && found.relief > 0.35;
}

Point slope(const Follower::Mark& from, const Follower::Mark& to) {
  return (1 / (to.time - from.time)) * (to.place - from.place);
}

/// How much worse a forecast for so many seconds is than one for a frame.
double growth_of_errors(double seconds, const View& view) {
  return std::pow(std::max(seconds / view.interval, 1.0), 1.5);
}

/// For so long, a hidden bob is taken to go on as it did.
double longest_forecast(const View& view) { return std::max(0.12, 4.5 * view.interval); }

}  // namespace

Follower::Follower(const View& view, const Circle& circle)
    : appearance_(view.frame, view.background, circle.center, circle.radius),
      shutter_(0.3 * view.interval),
      rim_score_(circle.score),
      marks_{{view.number, view.time, circle.center}},
      recent_{marks_[0]} {
  route_.add(circle.center, {}, radius() / 2);
}

void Follower::start_again(std::optional<Point> first, double period) {
  first_ = first;
  period_ = period;
  trial_marks_ = std::exchange(marks_, {});
  recent_.clear();
  sighting_.reset();
  probation_.reset();
  is_on_trial_ = false;
}

Follower::Forecast Follower::forecast(const View& view) const {
  const Mark& last = recent_.back();
  const double ahead = view.time - last.time;
  if (recent_.size() == 1) {
    const double reach =
        route_.top_speed() > 0 ? 1.3 * route_.top_speed() * ahead : view.frame.box().height() / 12;
    return {last.place, route_.velocity_near(last.place), reach + 2 * radius()};
  }
  const Mark& before = recent_[recent_.size() - 2];
  const Point velocity = slope(before, last);
  const Point bend = recent_.size() > 2
                         ? (1 / (last.time - recent_[0].time)) * (velocity - slope(recent_[0], before))
                         : Point{};
  const double since = view.time - before.time;
  // The doubt covers times that are out by most of a frame, as they are in a video whose rate was converted.
  return {last.place + ahead * (velocity + since * bend), velocity + (ahead + since) * bend,
          2 * radius() + ahead * (length(velocity) + since * length(bend)),
          recent_.size() < 3 ? INFINITY
                             : 2.5 * forecast_error_ * growth_of_errors(ahead, view) + 1 + 0.4 * radius()};
}

std::optional<Point> Follower::place_by_rhythm(double time) const {
  // After a few periods, someone may have given it a new start.
  if (period_ == 0 || (!marks_.empty() && time > marks_.back().time + 3 * period_)) return std::nullopt;
  for (const int periods : {-1, -2, -3, -4, 1, 2, 3, 4}) {
    const std::vector<Mark>& marks = periods < 0 ? marks_ : trial_marks_;
    const double then = time + periods * period_;
    const auto after = std::ranges::upper_bound(marks, then, {}, &Mark::time);
    if (after == marks.begin() || after == marks.end() || after->time - after[-1].time > period_ / 4)
      continue;
    return between(after[-1].place, after->place, (then - after[-1].time) / (after->time - after[-1].time));
  }
  return std::nullopt;
}

bool Follower::is_credible(const Sighting& found, const View& view, double most_misfit) const {
  const Box whole = view.frame.box().grown(0.15 * radius());
  return is_plausible(found) && found.misfit < std::max(5 * usual_misfit_, most_misfit) &&
         found.error < std::max(0.8, 0.08 * radius()) && found.smear.box().within(whole) == found.smear.box();
}

std::optional<Sighting> Follower::find_nearby(const View& view, std::span<const Smear> others) const {
  const Forecast expected = forecast(view);
  const auto miss = [&](const Sighting& one) { return length(one.smear.center - expected.place); };
  // What is half hidden just where the bob should be outweighs a whole bob that is somewhere else.
  const auto cost = [&](const Sighting& one) {
    return one.misfit + 0.6 * miss(one) / std::min(expected.tolerance, 2 * expected.doubt);
  };
  std::optional<Sighting> best;
  const auto try_at = [&](Point place) {
    const Mark& last = recent_.back();
    const bool has_velocity = recent_.size() > 1 || place == last.place;
    Sighting found =
        sight(view.frame, view.background, appearance_,
              smear_at(place, has_velocity ? expected.velocity : slope(last, {0, view.time, place})));
    if (is_plausible(found) && miss(found) < expected.tolerance && !is_taken(found.smear.center, others) &&
        (!best || cost(found) < cost(*best)))
      best = std::move(found);
  };
  try_at(expected.place);
  if (!best || best->misfit > 2 * usual_misfit_ + 0.05) {
    const double reach = std::min(expected.doubt, expected.tolerance + radius());
    for (const Point place :
         likely_places(view.frame, view.background, appearance_, shutter_ * expected.velocity,
                       around(expected.place, reach), [&](Point at) { return !is_taken(at, others); })) {
      if (!best || length(place - best->smear.center) > radius() / 2) try_at(place);
    }
  }
  // A mark that agrees with the forecast needs less evidence.
  return best && is_credible(*best, view, miss(*best) < 1 ? 0.25 : 0.1) ? best : std::nullopt;
}

std::optional<Sighting> Follower::find_named(const View& view, Point named) const {
  const Point velocity = trial_marks_.size() > 1 ? slope(trial_marks_[0], trial_marks_[1]) : Point{};
  std::vector<Point> places = likely_places(view.frame, view.background, appearance_, shutter_ * velocity,
                                            around(named, 1.5 * radius()), [](Point) { return true; });
  places.push_back(named);
  for (const Point place : places) {
    Sighting found = sight(view.frame, view.background, appearance_, smear_at(place, velocity));
    if (is_credible(found, view, 0.5)) return found;
  }
  return std::nullopt;
}

std::optional<Sighting> Follower::find_only_one(const View& view, const Box& area,
                                                std::span<const Smear> others) const {
  const auto is_allowed = [&](Point place) {
    return !is_taken(place, others) && route_.could_reach(place, 1.5 * radius());
  };
  const Point sweep = 0.5 * shutter_ * route_.velocity_near(area.center());
  std::optional<Sighting> only;
  for (const Point place : likely_places(view.frame, view.background, appearance_, sweep, area, is_allowed)) {
    Sighting found =
        sight(view.frame, view.background, appearance_, smear_at(place, route_.velocity_near(place)));
    if (!is_credible(found, view, 0.1) || !route_.could_reach(found.smear.center, 0.7 * radius() + 1))
      continue;
    if (only && length(only->smear.center - found.smear.center) > 2 * radius()) return std::nullopt;
    if (!only) only = std::move(found);
  }
  return only;
}

std::optional<Sighting> Follower::find_again(const View& view, std::span<const Smear> others) const {
  if (first_ && view.number == 0) return find_named(view, *first_);
  const Box area = route_.box().grown(4 * radius() + (period_ > 0 ? 0.1 : 0.6) * route_.extent());
  if (const auto due = place_by_rhythm(view.time)) {
    auto found =
        find_only_one(view, area.within(around(*due, 2 * radius() + 0.12 * route_.extent())), others);
    // Before its first mark, it may still be held.
    if (found || !marks_.empty()) return found;
  }
  return find_only_one(view, area, others);
}

bool Follower::passes_probation(const Mark& mark) {
  if (!probation_) return true;
  if (!route_.could_reach(mark.place, 0.7 * radius() + 1)) return false;
  if (marks_.size() < *probation_ + 4) return true;
  Box covered;
  for (const Mark& earlier : std::span(marks_).subspan(*probation_)) covered.include(earlier.place);
  if (std::hypot(covered.width(), covered.height()) > 0.3 * route_.extent() ||
      mark.time > marks_[*probation_].time + 0.7)
    probation_.reset();
  return true;
}

void Follower::follow(const View& view, std::span<const Smear> others) {
  if (!recent_.empty() && view.time - recent_.back().time > longest_forecast(view)) {
    recent_.clear();
    // A glimpse of a frame or two proves nothing.
    if (probation_ && marks_.size() < *probation_ + 3) marks_.resize(*probation_);
    probation_.reset();
  }
  const bool is_lost = recent_.empty();
  sighting_ = is_lost ? find_again(view, others) : find_nearby(view, others);
  if (!sighting_) return;
  if (is_lost && !(first_ && view.number == 0)) probation_ = marks_.size();
  Mark mark{view.number, view.time, sighting_->smear.center};
  if (!passes_probation(mark)) {
    marks_.resize(std::exchange(probation_, std::nullopt).value_or(0));
    recent_.clear();
    sighting_.reset();
    return;
  }
  if (recent_.size() == 3) {
    const double miss =
        length(forecast(view).place - mark.place) / growth_of_errors(view.time - recent_.back().time, view);
    forecast_error_ = std::max(miss, std::isinf(forecast_error_) ? miss + 1 : 0.97 * forecast_error_);
  }
  marks_.push_back(mark);
  recent_.push_back(mark);
  if (recent_.size() > 3) recent_.pop_front();
  if (recent_.size() == 1 || probation_) return;
  const Point velocity = forecast(view).velocity;
  route_.add(mark.place, velocity, radius() / 2);
  learn(view, *sighting_, velocity);
}

bool Follower::finds_better_circle(const View& view, Point center) {
  const Circle circle =
      circle_round(view.frame, view.background, center, std::max(2.0, radius() / 2), 2 * radius() + 16);
  // Here a hand may hold it, or the wall be of its own colour. But a highlight can score as well as its bob.
  const bool encloses =
      circle.radius > 1.5 * radius() && length(circle.center - center) + radius() < 1.15 * circle.radius;
  if (circle.score < (encloses ? 0.6 : usual_misfit_ < 0.08 ? 1.05 : 0.85) * rim_score_) return false;
  rim_score_ = std::max(circle.score, rim_score_);
  const Point shift = circle.center - center;
  if (length(shift) + std::abs(circle.radius - radius()) < 0.5 + 0.06 * radius()) return false;
  appearance_ = Appearance(view.frame, view.background, circle.center, circle.radius);
  usual_misfit_ = first_misfit;
  for (Mark& mark : recent_) mark.place = mark.place + shift;
  route_ = {};
  for (std::size_t i = 0; i < marks_.size(); ++i) {
    marks_[i].place = marks_[i].place + shift;
    route_.add(marks_[i].place, i > 0 ? slope(marks_[i - 1], marks_[i]) : Point{}, radius() / 2);
  }
  return true;
}

void Follower::learn(const View& view, const Sighting& found, Point velocity) {
  const bool is_usual = found.misfit < 3 * usual_misfit_ + 0.03;
  usual_misfit_ += (is_usual ? 0.06 : 0.02) * (found.misfit - usual_misfit_);
  const Smear& smear = found.smear;
  const bool is_slow = length(velocity) < 0.2 * route_.top_speed();
  has_been_fast_ =
      has_been_fast_ || (length(velocity) > 0.5 * route_.top_speed() && route_.extent() > radius());
  if (is_on_trial_ && is_slow && std::exchange(has_been_fast_, false) &&
      finds_better_circle(view, smear.center))
    return;
  if (!is_usual) return;

  const double cell = appearance_.step();
  double new_radius = radius();
  if (length(velocity) > std::max(0.5 * route_.top_speed(), 3 * cell / view.interval)) {
    const double longer = std::max(1.5 * cell / length(velocity), 0.1 * shutter_);
    const double pull =
        found.pull_towards({smear.center, smear.radius, (shutter_ + longer) * velocity}, appearance_);
    shutter_ = std::clamp(shutter_ + 0.3 * std::clamp(pull, -2.0, 2.0) * longer, 0.0, 1.1 * view.interval);
  }
  if (appearance_.is_sharp(smear) && view.number % 2 == 0) {
    const double pull = found.pull_towards({smear.center, smear.radius + cell / 2, smear.sweep}, appearance_);
    new_radius += 0.25 * std::clamp(pull, -2.0, 2.0) * cell / 2;
    if (view.number % 4 == 0) appearance_.learn_shadow(view.frame, view.background, smear.center, 0.6F);
  }
  appearance_.learn(found.residuals, smear);
  if (new_radius != radius()) appearance_.set_radius(new_radius);
}

std::optional<bool> Follower::has_stuck(const View& view, const Frame& before) const {
  if (!sighting_ || recent_.size() < 2) return std::nullopt;
  const double travel = length(forecast(view).place - recent_.back().place);
  if (travel < 0.4) return std::nullopt;
  const Box area = sighting_->smear.box();
  const double change = cv::norm(view.frame.patch(area, appearance_.step()).colors,
                                 before.patch(area, appearance_.step()).colors, cv::NORM_L2SQR);
  return change < 0.25 * std::min(sighting_->contrast, sighting_->sharpness * travel * travel);
}

void Follower::add_cover(std::vector<Smear>& covers) const {
  if (!sighting_) return;
  covers.push_back(sighting_->smear);
  if (const std::optional<Smear> shadow = appearance_.shadow_of(sighting_->smear)) covers.push_back(*shadow);
}

Box Follower::surroundings(double interval) const {
  if (!sighting_) return {};
  const Smear& smear = sighting_->smear;
  const Point ahead =
      recent_.size() > 1 ? forecast({.time = recent_.back().time + 2 * interval}).place : smear.center;
  Box area = smear.box();
  area.include(around(ahead, smear.radius));
  return area.grown(0.5 * smear.radius + 6);
}

}  // namespace pendula::vision

#include "vision/route.hpp"

#include <algorithm>
#include <cmath>

namespace pendula::vision {
namespace {

constexpr std::size_t least_stops = 8;
constexpr std::size_t most_stops = 1000;

}  // namespace

void Route::add(Point place, Point velocity, double spacing) {
  box_.include(place);
  top_speed_ = std::max(top_speed_, length(velocity));
  const auto old =
      std::ranges::find_if(stops_, [&](const Stop& stop) { return length(stop.place - place) < spacing; });
  if (old != stops_.end()) {
    old->velocity = velocity;
  } else if (stops_.size() < most_stops) {
    stops_.push_back({place, velocity});
    fit_circle();
  }
}

Point Route::velocity_near(Point place) const {
  if (stops_.empty()) return {};
  return std::ranges::min(stops_, {}, [&](const Stop& stop) { return length(stop.place - place); }).velocity;
}

cv::Matx41d Route::terms_of(Point place) const {
  const Point own = (1 / scale_) * (place - origin_);
  return {dot(own, own), own.x, own.y, 1};
}

double Route::distance_from_circle(Point place) const {
  const cv::Matx41d terms = terms_of(place);
  return scale_ * std::abs(circle_.dot(terms)) /
         (std::hypot(2 * circle_(0) * terms(1) + circle_(1), 2 * circle_(0) * terms(2) + circle_(2)) + 1e-9);
}

void Route::fit_circle() {
  if (stops_.size() < least_stops) return;
  origin_ = box_.center();
  scale_ = extent();
  cv::Matx44d moments;
  for (const Stop& stop : stops_) moments += terms_of(stop.place) * terms_of(stop.place).t();
  cv::SVD::solveZ(moments, circle_);
  double squares = 0;
  for (const Stop& stop : stops_) squares += std::pow(distance_from_circle(stop.place), 2);
  scatter_ = std::sqrt(squares / static_cast<double>(stops_.size()));
}

bool Route::wanders() const { return scatter_ > 0.7 + 0.025 * extent(); }

bool Route::could_reach(Point place, double slack) const {
  // Beyond its ends, the circle is less and less sure.
  return stops_.size() < least_stops || wanders() ||
         distance_from_circle(place) < slack + 3 * scatter_ + 0.1 * length(box_.nearest_to(place) - place);
}

}  // namespace pendula::vision

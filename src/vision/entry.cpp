// A video is gone through twice. A trial of the first few swings finds the bobs and learns what they look
// like, and then they are followed from the first frame to the last.
#include "vision/entry.hpp"

#include <algorithm>
#include <cmath>
#include <opencv2/core/utility.hpp>
#include <optional>
#include <utility>

#include "vision/circles.hpp"
#include "vision/swings.hpp"

namespace pendula::vision {
namespace {

class Tracker {
 public:
  explicit Tracker(const Job& job) : job_(job) {
    view_.interval = (job.times.back() - job.times.front()) / static_cast<double>(job.times.size() - 1);
    view_.background = background_of(job);
  }

  Outcome run() {
    job_.bobs.empty() ? find_bobs() : try_named_bobs();
    for (std::size_t i = 0; i < followers_.size(); ++i)
      followers_[i].start_again(job_.bobs.empty() ? std::nullopt : std::optional(job_.bobs[i]),
                                rhythm_of(followers_[i], job_.down).period);
    if (job_.bobs.empty() && followers_.size() != 1) return {.rivals = first_places()};
    Outcome outcome;
    for (std::size_t frame = 0; frame < job_.times.size(); ++frame) {
      job_.progress("tracking", frame, job_.times.size());
      outcome.repeats.push_back(!advance_to(frame));
    }
    for (const Follower& follower : followers_) {
      Track& track = outcome.tracks.emplace_back(Track{follower.radius()});
      track.marks.resize(job_.times.size());
      for (const Follower::Mark& mark : follower.marks()) track.marks[mark.frame] = mark.place;
    }
    return outcome;
  }

 private:
  [[nodiscard]] std::size_t turns_of(const Follower& one) const { return rhythm_of(one, job_.down).turns; }

  bool repeats(const Frame& before) const {
    bool any = false;
    for (const Follower& follower : followers_) {
      const std::optional<bool> has_stuck = follower.has_stuck(view_, before);
      if (has_stuck == false) return false;
      any = any || has_stuck;
    }
    return any && view_.frame.looks_like(before);
  }

  /// Whether all were found. Those that were in sight choose first.
  bool follow_named_bobs() {
    std::vector<Follower*> order;
    for (Follower& follower : followers_)
      order.insert(follower.sighting() ? order.begin() : order.end(), &follower);
    std::vector<Smear> found;
    for (Follower* follower : order) {
      follower->follow(view_, found);
      if (const auto& sighting = follower->sighting()) found.push_back(sighting->smear);
    }
    return found.size() == followers_.size();
  }

  /// False for a frame that only repeats the one before.
  bool advance_to(std::size_t frame) {
    view_.frame = Frame(job_.frame(frame));
    view_.number = frame;
    view_.time = job_.times[frame];
    if (frame > 0 && repeats(last_new_)) return false;
    last_new_ = view_.frame;
    if (job_.bobs.empty()) {
      // Candidates may all be of one bob, and the best of them is chosen later.
      job_.for_each(followers_.size(), [&](std::size_t i) { followers_[i].follow(view_, {}); });
    } else if (!follow_named_bobs()) {
      // A bob that was missed would be taken into the background.
      return true;
    }
    std::vector<Smear> covers;
    for (const Follower& follower : followers_) follower.add_cover(covers);
    for (const Follower& follower : followers_)
      refresh(view_.background, view_.frame, follower.surroundings(view_.interval), covers);
    return true;
  }

  void add_follower(const Circle& circle) {
    paint_out(view_.background, view_.frame, {circle.center, circle.radius});
    followers_.emplace_back(view_, circle);
  }

  void try_named_bobs() {
    advance_to(0);
    const Box whole = view_.frame.box();
    for (const Point place : job_.bobs)
      add_follower(circle_round(view_.frame, view_.background, place, 2.5,
                                std::max(std::min(whole.right, whole.bottom) / 6, 3.0)));
    const auto is_known = [&](const Follower& one) { return turns_of(one) >= 3; };
    constexpr double longest = 12;
    for (std::size_t frame = 1;
         frame < job_.times.size() && view_.time < longest && !std::ranges::all_of(followers_, is_known);
         ++frame) {
      job_.progress("learning what the bob looks like", frame, job_.times.size());
      advance_to(frame);
    }
  }

  void add_candidates() {
    constexpr std::size_t most = 6;
    constexpr double least_rim_score = 6;
    std::vector<Smear> taken;
    for (const Follower& one : followers_) {
      if (const auto& sighting = one.sighting()) taken.push_back(sighting->smear);
    }
    const auto is_free = [&](const Circle& circle) {
      return std::ranges::none_of(taken, [&](const Smear& other) {
        return length(other.center - circle.center) <
               std::max(other.radius, circle.radius) + length(other.sweep) / 2;
      });
    };
    const std::size_t followed = taken.size();
    std::vector<Circle> circles;
    for (const Circle& blob : blobs_in(view_.frame, view_.background)) {
      if (circles.size() == 4 || !is_free(blob)) continue;
      circles.push_back(blob);
      taken.push_back({blob.center, blob.radius});
    }
    job_.for_each(circles.size(), [&](std::size_t i) {
      const Circle blob = circles[i];
      circles[i] = circle_round(view_.frame, view_.background, blob.center, std::max(2.5, 0.6 * blob.radius),
                                2 * blob.radius);
    });
    taken.resize(followed);
    for (const Circle& circle : circles) {
      if (circle.score < least_rim_score || !is_free(circle)) continue;
      add_follower(circle);
      taken.push_back({circle.center, circle.radius});
    }
    std::ranges::stable_sort(followers_, std::greater(), [&](const Follower& one) {
      return one.rim_score() + 3.0 * static_cast<double>(turns_of(one));
    });
    while (followers_.size() > most) followers_.pop_back();
  }

  /// Whether it has been lost, stands still, or wanders.
  [[nodiscard]] bool is_hopeless(const Follower& one) const {
    const std::vector<Follower::Mark>& marks = one.marks();
    const std::size_t turns = turns_of(one);
    const std::size_t age = view_.number - marks.front().frame;
    const std::size_t lost_for = view_.number - marks.back().frame;
    if (turns >= 2) return false;
    return lost_for > std::clamp<std::size_t>(marks.size(), 3, 40) || one.route().wanders() || age > 1000 ||
           (age > 20 && one.route().extent() < std::max(2.0, 0.1 * one.radius()));
  }

  /// Of two that have come to be on the same circle, the first stays.
  void drop_doubles() {
    std::vector<Smear> kept;
    std::erase_if(followers_, [&](const Follower& one) {
      const std::optional<Sighting>& sighting = one.sighting();
      if (!sighting) return false;
      const Smear& own = sighting->smear;
      const auto is_same = [&](const Smear& other) {
        return length(other.center - own.center) + std::abs(other.radius - own.radius) +
                   length(other.sweep - own.sweep) / 4 <
               0.25 * own.radius;
      };
      if (std::ranges::any_of(kept, is_same)) return true;
      kept.push_back(own);
      return false;
    });
  }

  /// Whether one that is as plainly a bob as any that swings is on its way, and may be about to turn.
  [[nodiscard]] bool has_slower_rival() const {
    double best = 0;
    for (const Follower& one : followers_) best = std::max(best, turns_of(one) >= 3 ? one.rim_score() : 0);
    return std::ranges::any_of(followers_, [&](const Follower& one) {
      return one.sighting() && turns_of(one) < 2 && one.rim_score() > 0.85 * best &&
             one.usual_misfit() < 0.1 && one.route().extent() > 3 * one.radius();
    });
  }

  void find_bobs() {
    constexpr double longest = 120;
    double first_swing = INFINITY;
    double next_look = 0;
    for (std::size_t frame = 0; frame < job_.times.size() && view_.time < longest; ++frame) {
      job_.progress("looking for the bob", frame, job_.times.size());
      if (!advance_to(frame)) continue;
      std::erase_if(followers_, [&](const Follower& one) { return is_hopeless(one); });
      drop_doubles();
      if (std::ranges::any_of(followers_, [&](const Follower& one) { return turns_of(one) >= 3; })) {
        // Any other has a while to show that it swings too.
        first_swing = std::min(first_swing, view_.time);
        if (view_.time > first_swing + (has_slower_rival() ? 6 : 0.8)) break;
      } else if (view_.time >= next_look) {
        first_swing = INFINITY;
        add_candidates();
        // The longer that nothing swings, the less often it looks.
        next_look = view_.time + std::max(6.5 * view_.interval, 0.2 * std::sqrt(view_.time));
      }
    }
    std::erase_if(followers_, [&](const Follower& one) { return turns_of(one) < 2; });
    if (!followers_.empty()) followers_ = bobs_among(std::move(followers_), job_.down);
  }

  std::vector<Point> first_places() {
    for (std::size_t frame = 0; frame < std::min<std::size_t>(job_.times.size(), 3); ++frame)
      advance_to(frame);
    std::vector<Point> places(followers_.size());
    std::ranges::transform(followers_, places.begin(), [](const Follower& one) {
      return one.marks().empty() ? one.route().box().center() : one.marks().front().place;
    });
    return places;
  }

  const Job& job_;
  View view_;
  /// The last frame that was no repeat.
  Frame last_new_;
  std::vector<Follower> followers_;
};

}  // namespace
}  // namespace pendula::vision

void pendula_track_bobs(const pendula::vision::Job& job, pendula::vision::Outcome& outcome) {
  // The parts of the picture that it works on are too small to share out, and the decoder has the other
  // cores.
  cv::setNumThreads(0);
  outcome = pendula::vision::Tracker(job).run();
}

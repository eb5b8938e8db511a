#include "vision/background.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <opencv2/imgproc.hpp>
#include <set>
#include <vector>

namespace pendula::vision {
namespace {

/// Uneven, so that they do not keep time with a swing, and soon after keyframes, so that they are cheap.
std::set<std::size_t> frames_to_sample(const Job& job) {
  constexpr int count = 15;
  std::vector<std::size_t> wanted;
  std::set<std::size_t> keyframes;
  for (int i = 0; i < count; ++i) {
    const double share = (i + std::fmod(i * std::numbers::phi, 1.0)) / count;
    wanted.push_back(static_cast<std::size_t>(share * static_cast<double>(job.times.size())));
    keyframes.insert(job.keyframes[wanted.back()]);
  }
  const std::size_t reach =
      std::max<std::size_t>(13, 300 / keyframes.size() / (keyframes.size() > 4 ? 2 : 1));
  std::set<std::size_t> frames;
  for (const std::size_t frame : wanted)
    frames.insert(job.keyframes[frame] + (frame - job.keyframes[frame]) % reach);
  return frames;
}

/// It sorts them pixel by pixel, in bands that fit the processor's cache.
cv::Mat median_of(const std::vector<cv::Mat>& samples) {
  cv::Mat least;
  for (int top = 0; top < samples[0].rows; top += 8) {
    const cv::Range band(top, std::min(top + 8, samples[0].rows));
    for (std::size_t i = 0; i <= samples.size() / 2; ++i) {
      cv::Mat low = samples[i].rowRange(band);
      for (std::size_t k = i + 1; k < samples.size(); ++k) {
        cv::Mat high = samples[k].rowRange(band);
        cv::min(low, high, least);
        cv::max(low, high, high);
        least.copyTo(low);
      }
    }
  }
  return samples[samples.size() / 2];
}

/// On a part of a plane that starts at `corner`.
void draw(cv::Mat part, cv::Point corner, cv::Size subsampling, const Smear& smear, double level) {
  const auto place = [&](Point point) {
    return cv::Point(static_cast<int>(point.x) / subsampling.width,
                     static_cast<int>(point.y) / subsampling.height) -
           corner;
  };
  const double width = 2 * smear.radius / std::min(subsampling.width, subsampling.height);
  cv::line(part, place(smear.center - 0.5 * smear.sweep), place(smear.center + 0.5 * smear.sweep), level,
           static_cast<int>(width) + 2);
}

}  // namespace

Frame background_of(const Job& job) {
  std::array<std::vector<cv::Mat>, 3> samples;
  const std::set<std::size_t> frames = frames_to_sample(job);
  for (const std::size_t number : frames) {
    job.progress("finding the background", samples[0].size(), frames.size());
    const Frame frame(job.frame(number));
    for (std::size_t i = 0; i < samples.size(); ++i)
      frame.planes[i].convertTo(samples[i].emplace_back(), CV_8U, frame.gain);
  }
  Frame background;
  job.for_each(samples.size(), [&](std::size_t i) { background.planes[i] = median_of(samples[i]); });
  return background;
}

void refresh(Frame& background, const Frame& frame, const Box& area, std::span<const Smear> bobs) {
  constexpr double rate = 0.3;
  const Box inside = area.within(frame.box());
  if (inside.empty()) return;
  for (std::size_t i = 0; i < frame.planes.size(); ++i) {
    const cv::Size by = frame.subsampling(i);
    const cv::Rect part(static_cast<int>(inside.left) / by.width, static_cast<int>(inside.top) / by.height,
                        static_cast<int>(inside.width()) / by.width,
                        static_cast<int>(inside.height()) / by.height);
    if (part.empty()) continue;
    cv::Mat1b is_free(part.size(), 1);
    for (const Smear& bob : bobs)
      draw(is_free, part.tl(), by, {bob.center, 1.25 * bob.radius + 3, 1.3 * bob.sweep}, 0);
    cv::Mat mixed;
    frame.planes[i](part).convertTo(mixed, CV_8U, frame.gain);
    cv::addWeighted(background.planes[i](part), 1 - rate, mixed, rate, 0, mixed);
    mixed.copyTo(background.planes[i](part), is_free);
  }
}

void paint_out(Frame& background, const Frame& frame, const Smear& bob) {
  const int step = step_for(bob.radius, 8);
  const Box area = around(bob.center, 1.3 * bob.radius + 4 * step);
  const Patch seen = frame.patch(area, step);
  const Patch known = background.patch(area, step);
  constexpr int rays = 24;
  const auto on_ray = [&](const Patch& patch, int ray, double distance) {
    const double angle = 2 * std::numbers::pi * ray / rays;
    return color_at(patch.colors,
                    patch.index_of(bob.center + distance * Point{std::cos(angle), std::sin(angle)}));
  };
  cv::Vec4f wall;
  for (int i = 0; i < 3; ++i) {
    std::array<float, rays> levels{};
    for (int ray = 0; ray < rays; ++ray) levels[ray] = on_ray(seen, ray, 1.2 * bob.radius + 2 * step)[i];
    std::ranges::sort(levels);
    wall[i] = levels[rays / 2];
  }
  float from_known = 0;
  float from_wall = 0;
  for (int ray = 0; ray < rays; ++ray) {
    const double distance = bob.radius * (0.2 + 0.2 * (ray % 4));
    from_known += std::sqrt(square(on_ray(seen, ray, distance) - on_ray(known, ray, distance)));
    from_wall += std::sqrt(square(on_ray(seen, ray, distance) - wall));
  }
  if (from_known > from_wall / 2) return;
  for (int i = 0; i < 3; ++i)
    draw(background.planes[i], {}, background.subsampling(i), {bob.center, bob.radius + 1},
         wall[i] + (i == 0 ? 16.0 : 128.0));
}

}  // namespace pendula::vision

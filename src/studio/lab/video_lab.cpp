#include "studio/lab/video_lab.hpp"

#include <algorithm>
#include <cmath>
#include <sstream>

#include "base/error.hpp"
#include "base/text.hpp"
#include "footage/frame_pixels.hpp"
#include "png/png.hpp"
#include "studio/lab/filmed.hpp"

namespace pendula {
namespace {

Point point_in(const Json& pair) { return {pair.at(0).get<double>(), pair.at(1).get<double>()}; }

}  // namespace

Json VideoLab::answer(const std::string& name, const Json& request) {
  const std::lock_guard lock(mutex_);
  if (name == "video") {
    const auto video = request.at("name").get<std::string>();
    if (std::ranges::count(nearby_videos(), video) == 0) throw InputError("that video is not in the list");
    return open(video);
  }
  if (name == "marks") return open_marks();
  if (name == "save") {
    save_marks(request);
  } else if (name == "track") {
    start_tracking(request);
  } else if (name == "cancel" && job_) {
    job_->cancel();
  }
  return tracking();
}

Json VideoLab::open(const fs::path& video) {
  Footage footage = survey_footage(video);
  reader_.reset();
  marks_.reset();
  reader_.emplace(footage_.emplace(std::move(footage)), context_.threads);
  return {{"id", ++opened_}, {"width", footage_->size.width}, {"height", footage_->size.height}};
}

Json VideoLab::open_marks() {
  const std::optional<FilmedPendulum> filmed = filmed_pendulum_in(editing_.lesson());
  if (!filmed) throw InputError("the scene has no video with marks");
  Json json = open(filmed->video);
  json["file"] = filmed->marks.filename().string();
  for (const Tracks::Row& row : marks_.emplace(filmed->marks).rows()) {
    Json marks = Json::array();
    for (const std::optional<Point>& mark : row.marks)
      marks.push_back(mark ? Json{mark->x, mark->y} : Json());
    json["rows"].push_back(
        {{"frame", footage_.value().frame_nearest(filmed->start + filmed->speed * row.time)},
         {"time", row.time},
         {"marks", marks}});
  }
  return json;
}

void VideoLab::check_is_open(const Json& request) const {
  if (!footage_ || request.at("video") != opened_)
    throw InputError("another video has been opened meanwhile");
}

std::string VideoLab::picture(const Json& request) {
  const std::lock_guard lock(mutex_);
  check_is_open(request);
  const Footage& footage = footage_.value();
  const auto [width, height] = footage.size;
  const double scale = std::min(1920.0 / std::max(width, height), 1.0);
  const std::size_t frame = std::min(request.at("frame").get<std::size_t>(), footage.frames.size() - 1);
  const auto side = [&](int whole) { return std::max(static_cast<int>(std::lround(scale * whole)), 1); };
  return encode_png(
      picture_of(footage, *reader_.value().at(frame, context_), {0, 0, 1.0 * width, 1.0 * height},
                 Affine::of({{}, scale}), {side(width), side(height)}, context_),
      Compression::fast);
}

void VideoLab::start_tracking(const Json& request) {
  check_is_open(request);
  if (job_ && !job_->outcome().finished) throw InputError("a video is still being tracked");
  const fs::path& video = footage_.value().file;
  TrackRequest wanted{.video = video,
                      .output = editing_.free_name(video.stem().string()),
                      .lengths = request.at("lengths"),
                      .length_error = request.at("lengthError"),
                      .is_clicked = true};
  for (const Json& bob : request.at("bobs")) wanted.bobs.push_back(point_in(bob));
  if (request.contains("rate")) wanted.rate = request["rate"].get<double>();
  job_.emplace(
      [this, wanted](const Context& context) {
        std::ostringstream unused;
        TrackResult result = track(wanted, unused, context);
        editing_.offer(result.scene);
        return result;
      },
      context_.threads);
}

Json VideoLab::tracking() const {
  if (!job_) return {};
  const auto outcome = job_->outcome();
  Json json = job_->json_of(outcome);
  json["scene"] = outcome.result ? Json(outcome.result->scene.string()) : Json();
  return json;
}

void VideoLab::save_marks(const Json& request) {
  check_is_open(request);
  if (!marks_) throw InputError("no marks are open");
  MarksFile changed = *marks_;
  for (const Json& change : request.at("changes")) {
    const Json& mark = change.at("mark");
    changed.set(change.at("row"), change.at("bob"),
                mark.is_null() ? std::nullopt : std::optional(point_in(mark)));
  }
  changed.save();
  marks_ = std::move(changed);
}

}  // namespace pendula

#include "app/page/page_plan.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>
#include <utility>

#include "app/page/chapter_study.hpp"
#include "app/page/page_words.hpp"
#include "base/fingerprint.hpp"
#include "base/text.hpp"

namespace pendula {
namespace {

using nlohmann::json;

/// Where a thing is in a list, to which it is added if it is new.
template <class List, class Thing>
std::size_t position_in(List& list, const Thing& thing) {
  const auto position = static_cast<std::size_t>(std::find(list.begin(), list.end(), thing) - list.begin());
  if (position == list.size()) list.push_back(thing);
  return position;
}

double share_that_is_true(const Trust& trust) {
  double least = INFINITY;
  for (const auto* verdicts : {&trust.pendulums, &trust.maps}) {
    for (const Trust::Verdict& verdict : *verdicts) {
      if (!verdict.measured_until) least = std::min(least, verdict.true_until / trust.end);
    }
  }
  return least;
}

class PagePlanner {
 public:
  PagePlanner(const Lesson& lesson, const LessonVersions& versions) : lesson_(lesson), versions_(versions) {
    for (const LessonVersion& version : versions.all()) {
      for (const std::size_t chapter : shown_)
        rivals_[chapter].insert(version.lesson.chapters[chapter].fingerprint);
    }
  }

  PagePlan run(const Context& context) {
    for (double done = 0; const std::size_t version : versions_.order()) {
      context.progress("comparing the versions", done++, static_cast<double>(versions_.all().size()));
      versions_.work_on(version, context.quiet(), [&](const Lesson& own, const Context& reporting) {
        add_version(version, own, reporting);
      });
    }
    for (std::size_t i = 0; i < stops_.size(); ++i) {
      if (!reached_.contains(i))
        throw InputError(stops_[i], "the page would never wait at this stop, since 'at' is past the end",
                         "give it an earlier time, or remove it");
    }
    json& contents = plan_.contents = words_of_page(versions_.all()[versions_.order()[0]].lesson);
    contents["choices"] = json::array();
    for (const std::size_t choice : versions_.varied()) contents["choices"].push_back(choice_json(choice));
    contents["takes"] = takes_;
    contents["versions"] = takes_of_;
    for (const auto& [chapter, trust] : trust_) plan_.trust.push_back(trust);
    return std::move(plan_);
  }

 private:
  const ChapterStudy& study_of(const Lesson& lesson, std::size_t chapter, ChapterCursor& cursor,
                               const Context& context) {
    const auto [known, is_new] = studies_.try_emplace({chapter, lesson.chapters[chapter].fingerprint});
    ChapterStudy& study = known->second;
    if (!is_new) return study;
    study = study_chapter(lesson, chapter, rivals_[chapter].size() > 1, cursor, context);
    if (!study.details.empty()) study.details = gzipped(study.details);
    if (!study.trust.pendulums.empty() &&
        (!trust_.contains(chapter) || share_that_is_true(study.trust) < share_that_is_true(trust_[chapter])))
      trust_[chapter] = study.trust;
    return study;
  }

  /// Where some frames are stored. Those that are new go on from the last video if they can.
  json piece_for(const std::string& key, std::size_t version, FrameRange frames) {
    const auto [known, is_new] = pieces_.try_emplace(key);
    if (!is_new) return known->second;
    std::vector<PagePlan::Excerpt>& videos = plan_.videos;
    if (videos.empty() || videos.back().version != version || videos.back().frames.end != frames.first)
      videos.push_back({version, frames});
    videos.back().frames.end = frames.end;
    return known->second = {{"video", videos.size() - 1},
                            {"first", frames.first - videos.back().frames.first},
                            {"frames", frames.count()}};
  }

  json stops_json(const Chapter& chapter) {
    const Scene& scene = *chapter.scene;
    std::multimap<std::int64_t, json> by_frame;
    for (const Stop& stop : chapter.stops) {
      const std::size_t id = position_in(stops_, stop.where);
      if (stop.at >
          std::max(scene.duration + scene.hold, scene.video.rate.time_of(scene.frame_count())) + 1e-9)
        continue;
      reached_.insert(id);
      const std::int64_t frame = scene.frame_at(stop.at);
      const std::int64_t loop = stop.loop_from ? scene.frame_at(*stop.loop_from) : frame;
      json own{{"id", id},
               {"frame", frame},
               {"loopFrom", loop < frame ? json(loop) : json()},
               {"question", stop.question},
               {"answers", json::array()}};
      for (const Stop::Answer& answer : stop.answers)
        own["answers"].push_back(
            {{"text", answer.text}, {"reply", answer.reply}, {"isRight", answer.is_right}});
      by_frame.emplace(frame, std::move(own));
    }
    json all = json::array();
    for (const auto& [frame, stop] : by_frame) all.push_back(stop);
    return all;
  }

  void add_version(std::size_t version, const Lesson& lesson, const Context& context) {
    ChapterCursor cursor(lesson, ChapterCursor::Warnings::left_to_caller);
    std::string picture_before;
    for (const std::size_t chapter : shown_) {
      const ChapterStudy& study = study_of(lesson, chapter, cursor, context);
      const FrameRange frames = lesson.frames_of(chapter);
      const FrameRange opening{frames.first, frames.first + study.opening_frames};
      const FrameRange body{opening.end, frames.end};
      const Video& video = lesson.video();
      json take = words_of_chapter(lesson, chapter);
      take.update(
          {{"frames", frames.count()},
           {"fps", video.rate.per_second()},
           {"width", video.size.width},
           {"height", video.size.height},
           {"stops", stops_json(lesson.chapters[chapter])},
           {"details", study.details.empty() ? json() : json(position_in(plan_.details, study.details))}});
      const std::string own_opening = fingerprint(chapter, study.opening, identify_sound(lesson, opening));
      const std::string own_body = fingerprint(chapter, study.body, identify_sound(lesson, body));
      contents_of_[version].push_back(
          fingerprint(own_opening, own_body, take.dump(-1, ' ', false, json::error_handler_t::replace)));
      if (opening.count() > 0)
        take["pieces"].push_back(piece_for(fingerprint(own_opening, picture_before), version, opening));
      if (body.count() > 0) take["pieces"].push_back(piece_for(own_body, version, body));
      takes_of_[version].push_back(position_in(takes_, take));
      picture_before = study.last;
    }
  }

  /// The chapters that it changes, less those of which it changes only what they fade in from.
  [[nodiscard]] std::set<std::size_t> chapters_changed_by(std::size_t choice) const {
    std::map<Picks, std::size_t> first_with_others;
    std::set<std::size_t> changed;
    for (std::size_t version = 0; version < versions_.all().size(); ++version) {
      Picks others = versions_.all()[version].picks;
      others[choice].reset();
      const std::size_t first = first_with_others.emplace(others, version).first->second;
      for (std::size_t i = 0; i < shown_.size(); ++i) {
        if (contents_of_[version][i] != contents_of_[first][i]) changed.insert(i);
      }
    }
    return changed;
  }

  [[nodiscard]] json choice_json(std::size_t position) const {
    const Choice& choice = lesson_.choices[position];
    const std::set<std::size_t> changed = chapters_changed_by(position);
    if (changed.empty() && !lesson_.selected)
      throw InputError(choice.where,
                       fmt::format("the choice of '{}' changes nothing that is seen or heard", choice.key),
                       "if a pendulum or a chapter has a value of its own, name that key instead");
    json own{{"label", choice.label},
             {"first", choice.first},
             {"isSlider", choice.is_slider},
             {"chapters", changed}};
    for (const Choice::Value& value : choice.values) own["values"].push_back(value.label);
    return own;
  }

  const Lesson& lesson_;
  const LessonVersions& versions_;
  const std::vector<std::size_t> shown_ = lesson_.shown_chapters();
  PagePlan plan_;
  /// For each chapter, the fingerprints of its versions.
  std::map<std::size_t, std::set<std::string>> rivals_;
  std::map<std::pair<std::size_t, std::string>, ChapterStudy> studies_;
  std::map<std::string, json> pieces_;
  std::map<std::size_t, Trust> trust_;
  std::vector<Location> stops_;
  std::set<std::size_t> reached_;
  /// A take is one version of a chapter, as the page plays it.
  json takes_ = json::array();
  /// For each version and each of its chapters: its take, and a digest of what it shows of its own.
  std::vector<std::vector<std::size_t>> takes_of_{versions_.all().size()};
  std::vector<std::vector<std::string>> contents_of_{versions_.all().size()};
};

}  // namespace

PagePlan plan_page(const Lesson& lesson, const LessonVersions& versions, const Context& context) {
  return PagePlanner(lesson, versions).run(context);
}

}  // namespace pendula

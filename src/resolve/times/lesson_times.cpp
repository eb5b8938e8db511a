#include "resolve/times/lesson_times.hpp"

#include <cmath>
#include <map>
#include <set>
#include <string>
#include <vector>

#include <fmt/format.h>

#include "reading/tables/root_keys.hpp"
#include "resolve/times/time_values.hpp"

namespace pendula {
namespace {

std::multimap<std::string, double> moments_across(const Lesson& lesson, std::size_t first, std::size_t end) {
  std::multimap<std::string, double> moments;
  const auto time_of = [&](std::int64_t frame) {
    return lesson.video().rate.time_of(frame - lesson.frames_of(first).first);
  };
  for (std::size_t i = first; i < end; ++i) {
    const Chapter& chapter = lesson.chapters[i];
    const FrameRange frames = lesson.frames_of(i);
    const std::string by_number = fmt::format("chapter.{}", i - first + 1);
    for (const std::string& name : std::set{chapter.name, "chapter." + chapter.name, by_number}) {
      moments.emplace(name + ".start", time_of(frames.first));
      moments.emplace(name + ".end", time_of(frames.end));
    }
    for (const auto& [name, time] : chapter.scene->named_times.moments) {
      for (const std::string& prefix : std::set<std::string>{"", chapter.name + ".", by_number + "."})
        moments.emplace(prefix + name, time_of(frames.first) + time);
    }
  }
  moments.emplace("end", time_of(lesson.frames_of(end - 1).end));
  return moments;
}

double time_among(const std::multimap<std::string, double>& moments, const TimeValue& value) {
  const double time = value.evaluate_with([&](const Token& name) {
    if (moments.count(name.text) == 1) return moments.find(name.text)->second;
    if (moments.contains(name.text))
      value.fail_at(name, fmt::format("has '{}', but several things in the lesson have that name", name.text),
                    fmt::format("rename one, or say which chapter, as in chapter.2.{}", name.text));
    std::vector<std::string> known;
    for (const auto& entry : moments) known.push_back(entry.first);
    value.refuse_unknown(name, known,
                         "outside the chapters, write a number, end, or the start or end of a chapter or "
                         "of something that has a name");
  });
  if (std::isinf(time)) value.fail("waits for a moment that never comes");
  return time;
}

}  // namespace

Node with_lesson_times(const Node& document, std::size_t first, std::size_t end, Lesson& lesson) {
  Node own{.where = document.where};
  for (const char* key : {"video", "audio", "stop", "golden"}) {
    if (const Node* entry = document.find(key)) own.children.push_back(*entry);
  }
  std::multimap<std::string, double> moments;
  for (const TimeValue& value : time_values_in(own, keys_of<RootKeys>().section)) {
    if (!value.names_moments()) continue;
    if (moments.empty()) moments = moments_across(lesson, first, end);
    const double time = time_among(moments, value);
    lesson.named_times.written.push_back({value.node->where, time});
    value.settle(time);
  }
  return own;
}

double time_in_lesson(const Lesson& lesson, const std::string& text, const std::string& flag) {
  const std::vector<std::size_t> shown = lesson.shown_chapters();
  Node node{.kind = Node::Kind::text, .text = text};
  return time_among(moments_across(lesson, shown.front(), shown.back() + 1),
                    {&node, nullptr, keys_of<RootKeys>().section.find("handout_at"), flag});
}

}  // namespace pendula

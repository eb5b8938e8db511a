#include "app/handout_notes.hpp"

#include <algorithm>
#include <utility>

#include <string>
#include "picture/equations/marks.hpp"
#include "picture/equations/steps.hpp"
#include "picture/text_colors.hpp"
#include "picture/writing.hpp"
#include "typeset/typesetter.hpp"

namespace pendula {
namespace {

/// Fills pages of the frame's shape from the top.
class NotesWriter {
 public:
  NotesWriter(const Scene& scene, const Context& context)
      : scene_(scene),
        typesetter_(scene.font.family, scene.font.file, scene.font.where, scene.language.tag, context) {}

  void add_derivation(const Equation& equation) {
    const SetText set = [&](const Text& text, double size) {
      return typesetter_.set(with_scene_colors(text, scene_), {size});
    };
    double size = 1.5 * text_size_;
    std::vector<SetStep> steps = set_steps(equation, size, true, set);
    if (const double shrink =
            std::min(room_.width() / across(steps).width(), room_.height() / across(steps).height());
        shrink < 1)
      steps = set_steps(equation, size *= shrink, true, set);
    const double relation_x = room_.center().x - across(steps).center().x;
    for (const SetStep& step : steps) {
      const Point origin{relation_x - step.relation_x,
                         take_room(step.extent.height(), 0.5 * size) - step.extent.top};
      DisplayList& list = pages_.back().layers[0].list;
      list.push_back({Figure{step.text.whole, origin}, Color{}});
      for (const SetMark& place : step.marks)
        draw_mark(list, equation.marks[place.mark].kind, place, place.box.moved(origin), size,
                  Color::from_hex(0x505050), {});
    }
    top_ += text_size_;
  }

  void add_paragraph(const std::string& text, const Location& where, double scale = 1) {
    const double size = scale * text_size_;
    for (SelectableLine& row : typesetter_.selectable_lines(text, where, size, room_.width())) {
      const double top = take_room(size, 0.35 * size);
      pages_.back().lines.emplace_back(Point{room_.left, top + 0.8 * size}, std::move(row));
    }
    top_ += 0.25 * size;
  }

  [[nodiscard]] std::vector<VectorPage> pages() && { return std::move(pages_); }

 private:
  /// Holds each step, with its relation at an x of 0 and its top at a y of 0.
  static Box across(const std::vector<SetStep>& steps) {
    Box all;
    for (const SetStep& step : steps) all.include(step.extent.moved({-step.relation_x, -step.extent.top}));
    return all;
  }

  /// Returns its top, which may be on a new page.
  double take_room(double height, double gap) {
    if (pages_.empty() || top_ + height > room_.bottom + 1e-6) {
      pages_.push_back({{{{}, Color{1, 1, 1}}}});
      top_ = room_.top;
    }
    return std::exchange(top_, top_ + height + gap);
  }

  const Scene& scene_;
  Typesetter typesetter_;
  Box frame_{0, 0, 1.0 * scene_.video.size.width, 1.0 * scene_.video.size.height};
  /// About 13 points on A4.
  double text_size_ = std::max(frame_.right, frame_.bottom) / 60;
  Box room_ = frame_.grown(-std::min(2 * text_size_, std::min(frame_.right, frame_.bottom) / 8));
  std::vector<VectorPage> pages_;
  double top_ = 0;
};

}  // namespace

std::vector<VectorPage> pages_of_notes(const Chapter& chapter, const Context& context) {
  const Scene& scene = *chapter.scene;
  if (scene.script.empty() && scene.all<Equation>().empty()) return {};
  NotesWriter writer(scene, context);
  if (!chapter.name.empty()) writer.add_paragraph(chapter.name, chapter.where, 1.5);
  for (const auto& [element, equation] : scene.all<Equation>()) {
    if (element.timing.from < scene.duration) writer.add_derivation(equation);
  }
  for (const ScriptLine& line : scene.script) writer.add_paragraph(line.text, line.where);
  return std::move(writer).pages();
}

}  // namespace pendula

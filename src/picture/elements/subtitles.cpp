#include "elements/subtitles.hpp"

#include <algorithm>
#include <vector>

#include "picture/builder.hpp"
#include "picture/script_cues.hpp"

namespace pendula {
namespace {

struct DrawnCue {
  Lettering text;
  Schedule schedule;
};

PictureBuilder::Finish prepare_subtitles(const Element& element, const Subtitles& subtitles,
                                         PictureBuilder& builder) {
  if (!subtitles.visible || builder.scene.script.empty()) return [] {};
  const double width = builder.safe_area().width() - 2 * text_margin * builder.unit;
  std::vector<DrawnCue> cues;
  // The room is that of the largest, and each stands at the bottom of it.
  Box room;
  const auto offset_of = [](const Lettering& text) { return aligned(text, {}, {0.5, 1}); };
  for (const SubtitleCue& cue : script_cues(builder.scene)) {
    const Lettering text = builder.letter({cue.text, Text::Form::plain, element.where, subtitles.style},
                                          subtitles.size, width, INFINITY, 0.6);
    room.include(text.line_box().moved(offset_of(text)).grown(text.padding()));
    cues.push_back({text, builder.schedule_of({cue.from, cue.to}, 1)});
  }
  return [=, &element, &builder, color = subtitles.color,
          request = builder.request_text(element, room, room, Alignment::center, 1)] {
    builder.add(element, {Depth::front, 2},
                [=, origin = builder.placement(request).origin](const Moment& moment, DisplayList& list) {
                  const auto shown = std::ranges::find_if(
                      cues, [&](const DrawnCue& cue) { return cue.schedule.at(moment).visible(); });
                  if (shown != cues.end()) write(list, shown->text, origin + offset_of(shown->text), color);
                });
  };
}

}  // namespace

PictureBuilder::Finish prepare(const std::vector<Instance<Subtitles>>& all, PictureBuilder& builder) {
  return prepare_each(all, [&](const Element& element, const Subtitles& subtitles) {
    return prepare_subtitles(element, subtitles, builder);
  });
}

}  // namespace pendula

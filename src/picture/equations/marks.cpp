#include "picture/equations/marks.hpp"

#include <algorithm>

#include "picture/writing.hpp"

namespace pendula {
namespace {

using MarkKind = Equation::Mark::Kind;

// In ems.
constexpr double box_margin = 0.13;
constexpr double mark_width = 0.04;
constexpr double brace_gap = 0.14;
constexpr double brace_height = 0.26;
constexpr double note_gap = 0.1;

/// The y that is this many ems from the term, on the side of its brace.
double beside(const SetMark& place, const Box& term, double ems, double em) {
  return place.is_above ? term.top - ems * em : term.bottom + ems * em;
}

Point note_origin(const SetMark& place, const Box& term, double em) {
  return aligned(
      place.note,
      {term.center().x, beside(place, term, brace_gap + brace_height + note_gap + place.note_shift / em, em)},
      {0.5, place.is_above ? 1.0 : 0.0});
}

/// Thick along its arms, and thin at its three points, as a printer's brace is.
Path brace_round(const SetMark& place, const Box& term, double em) {
  const double half = std::max(term.width() / 2, 0.22 * em);
  const double bend = std::min(0.2 * em, half / 2);
  const auto at = [&](double x, double share) {
    return Point{term.center().x + x, beside(place, term, brace_gap + share * brace_height, em)};
  };
  Path path;
  path.move_to(at(-half, 0));
  // Out along the far edge, and back along the near one.
  for (const double way : {1.0, -1.0}) {
    const double arm = 0.5 + 0.11 * way;
    const double tip = way > 0 ? 1 : 0.88;
    path.curve_to(at(-way * half, 0.6 * arm), at(-way * (half - 0.3 * bend), arm),
                  at(-way * (half - bend), arm))
        .line_to(at(-way * bend, arm))
        .curve_to(at(-way * 0.3 * bend, arm), at(0, arm + 0.1), at(0, tip))
        .curve_to(at(0, arm + 0.1), at(way * 0.3 * bend, arm), at(way * bend, arm))
        .line_to(at(way * (half - bend), arm))
        .curve_to(at(way * (half - 0.3 * bend), arm), at(way * half, 0.6 * arm), at(way * half, 0));
  }
  return path.close();
}

}  // namespace

Box box_of_note(const SetMark& place, double em) {
  return place.note.line_box().moved(note_origin(place, place.box, em));
}

Box extent_of_mark(const Equation::Mark& mark, const SetMark& place, double em) {
  if (mark.kind == MarkKind::color) return place.box;
  if (mark.kind != MarkKind::brace) return place.box.grown((box_margin + mark_width) * em);
  Box extent = brace_round(place, place.box, em).bounds();
  if (!place.note.glyphs.empty()) extent.include(box_of_note(place, em));
  return extent;
}

void draw_mark(DisplayList& list, MarkKind kind, const SetMark& place, const Box& term, double em,
               const Color& color, Presence presence) {
  if (!presence.visible() || kind == MarkKind::color) return;
  if (kind == MarkKind::brace) {
    list.push_back(filled(brace_round(place, term, em), color.faded(presence.level())));
    return write(list, place.note, note_origin(place, term, em), color, {presence.level()});
  }
  const Box box = term.grown((kind == MarkKind::box ? box_margin : 0.07) * em);
  const Point start{box.left, box.bottom};
  list.push_back(stroked(kind == MarkKind::box
                             ? Path().rounded_rectangle(box, 0.1 * em).beginning(presence.written)
                             : Path().segment(start, between(start, {box.right, box.top}, presence.written)),
                         (kind == MarkKind::box ? 1 : 1.3) * mark_width * em, color.faded(presence.opacity)));
}

}  // namespace pendula

#include "studio/edits/twins.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "base/text.hpp"
#include "reading/format/key_edits.hpp"
#include "reading/pendulum/pendulum_table.hpp"
#include "studio/edits/adding/new_table.hpp"
#include "studio/edits/pendulum_names.hpp"

namespace pendula {
namespace {

/// The farthest that a coordinate can be written from its model's, and still count as a nudge.
constexpr double largest_nudge = 0.02;

bool has_nudge(const Node& table) {
  return std::ranges::any_of(table.children, [](const Node& one) { return one.key.starts_with("nudge"); });
}

/// A chain says how it is nudged. Any other kind has its start written out, close to the model's.
bool is_twin_of(const Pendulum& model, const Pendulum& own, const Node& table) {
  if (!model.visible || model.is_measured() || model.swept) return false;
  const auto has = [&](const auto& test) { return std::ranges::any_of(table.children, test); };
  if (has_nudge(table)) {
    return !has([](const Node& one) {
      return one.key.starts_with("angles") || one.key == "lengths" || one.key == "pivot";
    });
  }
  const auto is_near = [](double a, double b) { return std::abs(a - b) <= largest_nudge; };
  return table.find("start") != nullptr && !own.swept &&
         !has([](const Node& one) { return one.key == "coordinates" || one.key == "pivot"; }) &&
         std::ranges::equal(own.members[0].start, model.members[0].start, is_near);
}

}  // namespace

Target add_twin(LessonTexts& texts, std::size_t chapter, const Target& pendulum) {
  const Pendulum& own = pendulum_with_table(texts, pendulum);
  const Node* written_trail = texts.written({pendulum.file, below(pendulum.path, "trail")});
  const std::string trail = written_trail != nullptr ? value_literal(*written_trail) : "";
  const Target list = list_in(texts, chapter, "pendulum");
  Target added =
      write_new(texts, chapter, list,
                table_of_entries({"name = " + string_literal(free_name(texts, chapter, list, "twin", "")),
                                  "like = " + string_literal(own.name)}));
  kind_keys(own).write_nudge(texts.text(added.file), added.path, own.structure(), own.members[0].start);
  texts.end_step();
  // The scene's trails may be coloured by something that this pendulum lacks.
  if (!trail.empty() && texts.fault()) {
    texts.text(added.file).set(below(added.path, "trail"), trail);
    texts.end_step();
  }
  return added;
}

Target model_of(const LessonTexts& texts, const Target& pendulum) {
  const Pendulum& own = pendulum_with_table(texts, pendulum);
  const Node& table = *texts.written(pendulum);
  const Node* like = table.find("like");
  for (const Chapter& chapter : texts.lesson()->chapters) {
    const std::vector<Pendulum>& all = chapter.scene->pendulums;
    if (like == nullptr || std::ranges::count(all, own.where, &Pendulum::where) == 0) continue;
    const auto model = std::ranges::find(all, like->text, &Pendulum::name);
    if (model != all.end() && is_twin_of(*model, own, table))
      return model_of(texts, texts.table_at(model->where).value());
  }
  return pendulum;
}

void move_with_twins(LessonTexts& texts, const Target& model, const std::function<void()>& move) {
  const State before = pendulum_with_table(texts, model).members[0].start;
  std::vector<std::pair<Target, const Pendulum*>> written_out;
  for (const Chapter& chapter : texts.lesson()->chapters) {
    for (const Pendulum& one : chapter.scene->pendulums) {
      const std::optional<Target> table = texts.table_at(one.where);
      if (!table || *table == model || texts.written(*table)->find("start") == nullptr) continue;
      if (&pendulum_with_table(texts, *table) == &one && model_of(texts, *table) == model)
        written_out.emplace_back(*table, &one);
    }
  }
  move();
  if (written_out.empty()) return;
  texts.end_step();
  if (texts.fault()) return;
  const State after = pendulum_with_table(texts, model).members[0].start;
  for (const auto& [table, twin] : written_out) {
    State start = twin->members[0].start;
    for (std::size_t i = 0; i < start.size(); ++i) start[i] += after[i] - before[i];
    kind_keys(*twin).write_start(texts.text(table.file), table.path, twin->structure(), start, false);
  }
}

}  // namespace pendula

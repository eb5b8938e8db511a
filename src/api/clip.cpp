#include <fmt/format.h>

#include <mutex>
#include <pendula/pendula.hpp>

#include "app/commands.hpp"
#include "app/golden/goldens.hpp"
#include "cache/memory_cache.hpp"
#include "keys/quantity_names.hpp"
#include "render/chapter_cursor.hpp"
#include "render/open_lesson.hpp"

namespace pendula {

struct Clip::Contents {
  Overrides overrides;
  Lesson lesson;
  /// Lets a render or a golden test share a scene's own motion. A lesson would have all its chapters in it.
  MemoryCache memory_cache;
  Context context{.threads = processor_count(),
                  .memory_cache = lesson.shown_chapters().size() == 1 ? &memory_cache : nullptr};
  /// Kept between calls, so that a crowd is not stepped from its start for each frame.
  mutable std::mutex mutex;
  mutable ChapterCursor cursor{lesson, ChapterCursor::Warnings::left_to_caller};

  Contents(Lesson loaded, Overrides settings) : overrides(std::move(settings)), lesson(std::move(loaded)) {
    if (context.memory_cache != nullptr) cursor.prepare(lesson.chapter_at(0), context);
  }

  [[nodiscard]] std::size_t only_chapter(const char* call) const {
    return lesson.only_chapter(call, "chapter(NAME)");
  }

  struct Found {
    const PreparedScene& prepared;
    MemberId id;
    Instant now;
  };

  [[nodiscard]] Found find(const char* call, const std::string& pendulum, double sim_time, int member) const {
    const std::size_t chapter = only_chapter(call);
    std::unique_lock lock(mutex);
    const PreparedScene& prepared = cursor.prepare(chapter, context);
    // With one chapter, it is there for good.
    lock.unlock();
    const Scene& scene = prepared.scene;
    const Motion& motion = prepared.motion;
    const auto found = std::ranges::find(scene.pendulums, pendulum, &Pendulum::name);
    if (found == scene.pendulums.end() || member < 0 || member > found->members.back().number)
      throw InputError(fmt::format("the scene has no pendulum \"{}\" with a member {}", pendulum, member));
    if (!(sim_time >= 0 && sim_time <= motion.end()))
      throw InputError(fmt::format("the motion runs from 0 to {} s, not to {}", motion.end(), sim_time));
    const MemberId id{static_cast<std::size_t>(found - scene.pendulums.begin()),
                      found->is_crowd() ? 0 : static_cast<std::size_t>(member)};
    const Member& own = scene.member(id);
    if (own.traced && !found->is_crowd()) return {prepared, id, {motion[id], sim_time}};
    // A member of a crowd, or of a sweep that is only measured, moves alone exactly as it does among the
    // rest.
    const Trajectory alone(motion.run(id).stepping,
                           found->is_crowd() ? found->ensemble->start_of(member, *own.system) : own.start,
                           sim_time);
    return {prepared, id, {*own.system, alone.state_at(sim_time), sim_time}};
  }
};

Clip Clip::load(const fs::path& file, const std::vector<std::string>& settings) {
  return Clip(std::make_shared<Contents>(open_lesson(file, Overrides{settings}), Overrides{settings}));
}

Clip Clip::build(const std::string& name, const std::string& text, const std::vector<std::string>& settings) {
  return Clip(std::make_shared<Contents>(open_text(text, name + ".toml", {settings}), Overrides{settings}));
}

std::int64_t Clip::frame_count() const { return contents_->lesson.frame_count(); }

std::vector<std::string> Clip::chapters() const {
  std::vector<std::string> names;
  for (const std::size_t index : contents_->lesson.shown_chapters()) {
    if (contents_->lesson.has_chapters()) names.push_back(contents_->lesson.chapters[index].name);
  }
  return names;
}

Clip Clip::chapter(const std::string& name) const {
  Lesson lesson = contents_->lesson;
  lesson.selected = lesson.selected.value_or(0) + find_chapter(chapters(), name, {lesson.file.string()});
  return Clip(std::make_shared<Contents>(std::move(lesson), contents_->overrides));
}

std::vector<std::string> Clip::pendulums() const {
  const Lesson& lesson = contents_->lesson;
  const std::size_t chapter =
      lesson.shown_chapters().size() == 1 ? lesson.chapter_at(0) : contents_->only_chapter("pendulums()");
  std::vector<std::string> names;
  for (const Pendulum& pendulum : lesson.chapters[chapter].scene->pendulums) names.push_back(pendulum.name);
  return names;
}

Sample Clip::sample(const std::string& pendulum, double sim_time, int member) const {
  const auto [prepared, id, now] = contents_->find("sample()", pendulum, sim_time, member);
  const State& state = now.state();
  const Snapshot snapshot = snapshot_of(prepared.scene, prepared.scene.pendulums[id.pendulum], now);
  const auto count = static_cast<std::ptrdiff_t>(now.system.coordinate_count());
  const auto rates = state.begin() + count;
  Sample result{{state.begin(), rates}, {rates, rates + count}, {}, {}, snapshot.energy.value_or(NAN)};
  for (const Vec3 end : snapshot.bobs) {
    result.x.push_back(end.x);
    result.y.push_back(end.y);
  }
  return result;
}

double Clip::value(const std::string& quantity, const std::string& pendulum, double sim_time,
                   int member) const {
  const auto [prepared, id, now] = contents_->find("value()", pendulum, sim_time, member);
  const Quantity parsed = parse_quantity(quantity, {{}, "the quantity", {{id}}}, prepared.scene);
  if (parsed.needs(Quantity::Of::pair))
    throw InputError("a separation needs two pendulums, and value() has one");
  return prepared.motion.signal(parsed, {id, id}).in(now);
}

Frame Clip::frame(double time) const {
  const std::int64_t index = contents_->lesson.frame_for(time, "the time");
  const std::lock_guard lock(contents_->mutex);
  const Image& image = contents_->cursor.draw(index, contents_->context);
  Frame result{image.size.width, image.size.height};
  result.rgba.reserve(4 * image.size.area());
  for (const Pixel pixel : image.pixels) {
    for (const unsigned shift : {16U, 8U, 0U, 24U})
      result.rgba.push_back(static_cast<std::uint8_t>(straight_alpha(pixel) >> shift));
  }
  return result;
}

void Clip::render(const fs::path& file) const {
  pendula::render(contents_->lesson, {file}, contents_->context);
}

void Clip::update_golden(const fs::path& folder) const {
  pendula::update_golden(contents_->lesson, folder, contents_->context);
}

GoldenResult Clip::compare_with_golden(const fs::path& folder, const fs::path& report) const {
  const SceneReport result = test_golden(contents_->lesson, contents_->overrides, folder, contents_->context);
  if (!report.empty()) write_report({result}, report);
  return {result.passed(), result.text()};
}

}  // namespace pendula

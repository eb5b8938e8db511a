#include <cmath>
#include <functional>
#include <pendula/pendula.hpp>
#include <utility>

#include "app/commands.hpp"
#include "app/golden/goldens.hpp"
#include "app/open_clip.hpp"
#include "render/open_lesson.hpp"

namespace pendula {

struct Clip::Contents {
  std::shared_ptr<const OpenClip> clip;
  const Lesson& lesson = clip->lesson();
  Context context = clip->with_cache({.threads = processor_count()});

  explicit Contents(std::shared_ptr<const OpenClip> opened) : clip(std::move(opened)) {
    if (lesson.shown_chapters().size() == 1 && !clip->pendulums().empty()) clip->sampler("").motion(context);
  }

  [[nodiscard]] DataTable table(const char* call,
                                const std::function<void(const TableOutput&)>& command) const {
    static_cast<void>(clip->sampler(call));
    DataTable columns;
    for (TableColumn& column : table_in_memory(command)) {
      DataColumn& own = columns.emplace_back(DataColumn{column.name});
      if (column.words.empty()) {
        own.numbers = std::move(column.numbers);
        continue;
      }
      for (const double word : column.numbers)
        own.texts.push_back(column.words[static_cast<std::size_t>(word)]);
    }
    return columns;
  }
};

Clip Clip::load(const fs::path& file, const std::vector<std::string>& settings) {
  return Clip(std::make_shared<Contents>(
      std::make_shared<OpenClip>(open_lesson(file, {settings}), Overrides{settings})));
}

Clip Clip::build(const std::string& name, const std::string& text, const std::vector<std::string>& settings) {
  return Clip(std::make_shared<Contents>(
      std::make_shared<OpenClip>(open_text(text, name + ".toml", {settings}), Overrides{settings})));
}

std::int64_t Clip::frame_count() const { return contents_->lesson.frame_count(); }

std::vector<std::string> Clip::chapters() const { return contents_->clip->chapters(); }

Clip Clip::chapter(const std::string& name) const {
  return Clip(std::make_shared<Contents>(contents_->clip->chapter(name)));
}

std::vector<std::string> Clip::pendulums() const { return contents_->clip->pendulums(); }

Sample Clip::sample(const std::string& pendulum, double sim_time, int member) const {
  return samples(pendulum, {sim_time}, member)[0];
}

std::vector<Sample> Clip::samples(const std::string& pendulum, const std::vector<double>& sim_times,
                                  int member) const {
  const Sampler& sampler = contents_->clip->sampler("sample()");
  const Pendulum& own = sampler.scene().pendulums[sampler.find(pendulum)];
  std::vector<Sample> all(sim_times.size());
  const auto take = [&](std::size_t /*member*/, std::size_t time, const Instant& now) {
    const State& state = now.state();
    const Snapshot snapshot = snapshot_of(sampler.scene(), own, now);
    const auto count = static_cast<std::ptrdiff_t>(now.system.coordinate_count());
    const auto rates = state.begin() + count;
    all[time] = {{state.begin(), rates}, {rates, rates + count}, {}, {}, snapshot.energy.value_or(NAN)};
    for (const Vec3 end : snapshot.bobs) {
      all[time].x.push_back(end.x);
      all[time].y.push_back(end.y);
    }
  };
  sampler.for_each({pendulum, sim_times, member}, take, contents_->context);
  return all;
}

double Clip::value(const std::string& quantity, const std::string& pendulum, double sim_time,
                   int member) const {
  return values(quantity, pendulum, {sim_time}, member).all[0];
}

Values Clip::values(const std::string& quantity, const std::string& pendulum,
                    const std::vector<double>& sim_times, std::optional<int> member) const {
  SampledValues found = contents_->clip->sampler("value()").values({quantity}, {pendulum, sim_times, member},
                                                                   contents_->context);
  return {found.members.value_or(1), sim_times.size(), std::move(found.values[0])};
}

DataTable Clip::simulate(double every, const std::vector<std::string>& added) const {
  return contents_->table("simulate()", [&](const TableOutput& output) {
    pendula::simulate(contents_->lesson, every, added, output, contents_->context);
  });
}

DataTable Clip::map(int number, std::optional<double> time) const {
  return contents_->table("map()", [&](const TableOutput& output) {
    export_map(contents_->lesson, number, time, output, contents_->context);
  });
}

DataTable Clip::plot(int number) const {
  return contents_->table("plot()", [&](const TableOutput& output) {
    export_plot(contents_->lesson, number, output, contents_->context);
  });
}

double Clip::horizon(const std::string& pendulum) const {
  return contents_->clip->horizon(pendulum, contents_->context);
}

Frame Clip::frame(double time) const {
  const Size size = contents_->lesson.video().size;
  return {size.width, size.height, contents_->clip->frame(time, contents_->context)};
}

void Clip::render(const fs::path& file) const {
  pendula::render(contents_->lesson, {file}, contents_->context);
}

void Clip::page(const fs::path& file) const { write_page(contents_->lesson, {{file}}, contents_->context); }

void Clip::update_golden(const fs::path& folder) const {
  pendula::update_golden(contents_->lesson, folder, contents_->context);
}

GoldenResult Clip::compare_with_golden(const fs::path& folder, const fs::path& report) const {
  const SceneReport result =
      test_golden(contents_->lesson, contents_->clip->overrides(), folder, contents_->context);
  if (!report.empty()) write_report({result}, report);
  return {result.passed(), result.text()};
}

}  // namespace pendula

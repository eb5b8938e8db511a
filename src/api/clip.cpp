#include <fmt/format.h>

#include <mutex>
#include <pendula/pendula.hpp>

#include "app/frame_renderer.hpp"
#include "app/goldens.hpp"
#include "base/memo.hpp"

namespace pendula {

struct Clip::Contents {
  Overrides overrides;
  /// Lets a render or a golden test share the clip's own motion.
  Memo memo;
  Context context{.threads = processor_count(), .memo = &memo};
  PreparedScene prepared;
  /// Kept between calls of frame(), so that a crowd is not stepped from its start for each.
  mutable std::mutex drawing;
  mutable std::optional<StillRenderer> renderer;

  Contents(Scene scene, Overrides settings)
      : overrides(std::move(settings)), prepared(std::move(scene), context) {}
};

Clip Clip::load(const fs::path& file, const std::vector<std::string>& settings) {
  return Clip(std::make_shared<Contents>(load_scene(file, {settings}), Overrides{settings}));
}

Clip Clip::build(const std::string& name, const std::string& text, const std::vector<std::string>& settings) {
  return Clip(std::make_shared<Contents>(parse_scene(text, name + ".toml", {settings}), Overrides{settings}));
}

std::int64_t Clip::frame_count() const { return contents_->prepared.scene.frame_count(); }

std::vector<std::string> Clip::pendulums() const {
  std::vector<std::string> names;
  for (const Pendulum& pendulum : contents_->prepared.scene.pendulums) names.push_back(pendulum.name);
  return names;
}

Sample Clip::sample(const std::string& pendulum, double sim_time, int member) const {
  const Scene& scene = contents_->prepared.scene;
  const Motion& motion = contents_->prepared.motion;
  const auto found = std::ranges::find(scene.pendulums, pendulum, &Pendulum::name);
  if (found == scene.pendulums.end() || member < 0 || member > found->members.back().number) {
    throw InputError(fmt::format("the scene has no pendulum \"{}\" with a member {}", pendulum, member));
  }
  if (!(sim_time >= 0 && sim_time <= motion.end()))
    throw InputError(fmt::format("the motion runs from 0 to {} s, not to {}", motion.end(), sim_time));
  const MemberId id{static_cast<std::size_t>(found - scene.pendulums.begin()),
                    found->is_crowd() ? 0 : static_cast<std::size_t>(member)};
  // A member of a crowd moves alone exactly as it does among the rest.
  const State state =
      found->is_crowd()
          ? Trajectory(motion[id].stepping(), found->ensemble->start_of(member), sim_time).state_at(sim_time)
          : motion[id].state_at(sim_time);
  const Snapshot snapshot = snapshot_of(*found, motion[id].chain(), state, sim_time);
  Sample result{state.theta, state.omega, {}, {}, snapshot.energy};
  for (const Vec2 end : snapshot.ends) {
    result.x.push_back(end.x);
    result.y.push_back(end.y);
  }
  return result;
}

Frame Clip::frame(double time) const {
  const std::int64_t index = frame_for(contents_->prepared.scene, time, "the time");
  const std::lock_guard lock(contents_->drawing);
  if (!contents_->renderer) contents_->renderer.emplace(contents_->prepared);
  const Image& image = contents_->renderer->draw(index, contents_->context);
  Frame result{image.size.width, image.size.height};
  result.rgba.reserve(4 * image.size.area());
  for (const Pixel pixel : image.pixels) {
    for (const unsigned shift : {16U, 8U, 0U, 24U})
      result.rgba.push_back(static_cast<std::uint8_t>(straight_alpha(pixel) >> shift));
  }
  return result;
}

void Clip::render(const fs::path& file) const {
  pendula::render(contents_->prepared.scene, {file}, contents_->context);
}

void Clip::update_golden(const fs::path& folder) const {
  pendula::update_golden(contents_->prepared.scene, folder, contents_->context);
}

GoldenResult Clip::compare_with_golden(const fs::path& folder, const fs::path& report) const {
  const SceneReport result =
      test_golden(contents_->prepared.scene, contents_->overrides, folder, contents_->context);
  if (!report.empty()) write_report({result}, report);
  return {result.failures.empty(), result.text()};
}

}  // namespace pendula

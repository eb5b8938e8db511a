#include <fmt/format.h>

#include <pendula/pendula.hpp>
#include <sstream>

#include "app/goldens.hpp"
#include "app/prepared_scene.hpp"
#include "physics/energy.hpp"

namespace pendula {

struct Clip::Contents {
  Overrides overrides;
  Context context{processor_count()};
  PreparedScene prepared;

  Contents(Scene scene, Overrides settings)
      : overrides(std::move(settings)), prepared(std::move(scene), context) {}
};

Clip Clip::load(const fs::path& file, const std::vector<std::string>& settings) {
  return Clip(std::make_shared<const Contents>(load_scene(file, {settings}), Overrides{settings}));
}

Clip Clip::build(const std::string& name, const std::string& text, const std::vector<std::string>& settings) {
  return Clip(
      std::make_shared<const Contents>(parse_scene(text, name + ".toml", {settings}), Overrides{settings}));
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
                    found->crowd ? 0 : static_cast<std::size_t>(member)};
  // A member of a crowd moves alone exactly as it does among the rest.
  const State state =
      found->crowd
          ? Trajectory(motion[id].stepping(), found->crowd->start_of(member), sim_time).state_at(sim_time)
          : motion[id].state_at(sim_time);
  Sample result{state.theta, state.omega, {}, {}, energy(motion[id].chain(), state).total()};
  const std::vector<Vec2> places = joints(motion[id].chain(), state.theta, sim_time);
  for (std::size_t i = 1; i < places.size(); ++i) {
    result.x.push_back(found->pivot.x + places[i].x);
    result.y.push_back(found->pivot.y + places[i].y);
  }
  return result;
}

Frame Clip::frame(double time) const {
  const Image image = draw_frame(contents_->prepared, frame_for(contents_->prepared.scene, time, "the time"),
                                 contents_->context);
  Frame result{image.size.width, image.size.height};
  result.rgba.reserve(4 * image.size.area());
  for (const Pixel pixel : image.pixels) {
    for (const unsigned shift : {16U, 8U, 0U, 24U})
      result.rgba.push_back(static_cast<std::uint8_t>(straight_alpha(pixel) >> shift));
  }
  return result;
}

void Clip::render(const fs::path& file) const {
  std::ostringstream summary;
  pendula::render(contents_->prepared.scene, {file}, summary, contents_->context);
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

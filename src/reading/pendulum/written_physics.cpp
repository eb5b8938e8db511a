#include "reading/pendulum/written_physics.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "base/text.hpp"
#include "keys/names.hpp"
#include "physics/taylor/series_plan.hpp"
#include "reading/pendulum/pendulum_table.hpp"

namespace pendula {
namespace {

class PhysicsReader {
 public:
  PhysicsReader(const PendulumTables& tables, const Scene& scene)
      : tables_(tables.pendulums),
        scene_(scene),
        defaults_{.gravity = tables.physics[keys_of<PhysicsKeys>().gravity],
                  .pivot = keys_.pivot.fallback(),
                  .method = tables.physics[keys_of<PhysicsKeys>().method]} {}

  /// Follows `like` and `start_from` back to pendulums that stand on their own.
  const WrittenPhysics& physics_of(std::size_t index, std::size_t depth = 0) {
    if (known_[index].system) return known_[index];
    const Table& table = tables_[index];
    if (depth > tables_.size())
      table.fail(table.has(keys_.start_from) ? keys_.start_from : keys_.like, "leads round in a circle",
                 "one of these pendulums must have its own physics");
    const auto like = named(table, keys_.like);
    WrittenPhysics physics = like ? physics_of(*like, depth + 1) : defaults_;
    physics.like = like;
    physics.start_from = named(table, keys_.start_from);
    const WrittenPhysics* lender = physics.start_from ? &physics_of(*physics.start_from, depth + 1) : nullptr;

    read_system(table, physics);
    if (lender != nullptr) check_lender(table, *lender->system, *physics.system);
    read_mode(table, physics);
    physics.pivot = table.given(keys_.pivot).value_or(physics.pivot);
    read_method(table, physics);
    return known_[index] = std::move(physics);
  }

 private:
  [[nodiscard]] std::optional<std::size_t> named(const Table& table, const Key<std::string>& key) const {
    const auto name = table.given(key);
    return name ? std::optional(find_members(table, key, *name, scene_).front().pendulum) : std::nullopt;
  }

  void read_system(const Table& table, WrittenPhysics& physics) const {
    const auto leads = [&](const auto& kind) { return kind->claims(table); };
    const auto own = static_cast<std::size_t>(std::ranges::find_if(keys_.kinds, leads) - keys_.kinds.begin());
    // One that is like another kind takes only what all kinds have.
    if (own < keys_.kinds.size() && std::exchange(physics.kind, own) != own) {
      physics.system.reset();
      physics.like.reset();
      physics.mode.reset();
    }
    physics.gravity = table.given(keys_.gravity).value_or(physics.gravity);
    physics.system = keys_.kinds[physics.kind]->read_system(table, physics.system.get(), physics.gravity);
  }

  void check_lender(const Table& table, const System& lender, const System& own) const {
    if (own.structure().has_state_of(lender.structure())) return;
    table.fail(keys_.start_from,
               lender.bob_count() == own.bob_count() || own.rigid_links() == nullptr
                   ? "names another kind of pendulum, or one with other coordinates"
                   : fmt::format("names a pendulum of {}, and this one has {}",
                                 counted(static_cast<long long>(lender.bob_count()), lender.structure().noun),
                                 own.bob_count()));
  }

  /// One that is like a pendulum in a mode starts in its own, unless it is given another start.
  void read_mode(const Table& table, WrittenPhysics& physics) const {
    const SystemKeys& kind = *keys_.kinds[physics.kind];
    const auto given = [&](const std::string& key) { return table.has(*keys_.section.find(key)); };
    if (physics.start_from || table.has(keys_.measured) ||
        std::ranges::any_of(split_words(kind.start_keys().coordinates), given))
      physics.mode.reset();
    const std::size_t count = physics.system->coordinate_count();
    if (const Table mode = table.table(keys_.mode); mode.present()) {
      const auto& own = keys_of<ModeKeys>();
      mode.require(own.number);
      physics.mode = {static_cast<std::size_t>(
                          mode.given(own.number, {Bounds{1, static_cast<double>(count)}}).value() - 1),
                      mode.has(own.size) ? mode[own.size] : mode[own.amplitude] * radians_per_degree};
      if (!mode.has(own.size) &&
          !std::ranges::all_of(std::span(physics.system->structure().state).first(count),
                               &Variable::is_angle))
        mode.fail(own.amplitude, "needs a pendulum whose coordinates are all angles",
                  "give 'amplitude' in its place");
    }
    if (physics.mode && physics.mode->index >= count)
      table.fail(kind.leading_key(),
                 fmt::format("has fewer {}s than the number of the mode that it starts in",
                             physics.system->structure().noun));
  }

  void read_method(const Table& table, WrittenPhysics& physics) const {
    physics.method = table.given(keys_.method).value_or(physics.method);
    if (const auto step = table.given(keys_.step)) physics.step = step;
    if (!uses_series(physics.method) || table.has(keys_.measured) || physics.system->events() != nullptr)
      return;
    const std::string method = physics.method == Method::exact ? R"("exact")" : R"("taylor")";
    if (const Roughness* rough = roughness_in(*physics.system))
      throw InputError(
          rough->where,
          fmt::format("'{}' is not smooth, so it has no Taylor series, and method = {} cannot take it",
                      rough->path, method),
          R"(use "rk4", or round off its corner, as with tanh)");
    // The method may be that of [physics], or of a pendulum that this one is like.
    const auto refuse = [&](const std::string& why, const std::string& remedy) {
      if (table.has(keys_.method)) table.fail(keys_.method, why, remedy);
      throw InputError(table.where(), "this pendulum's 'method' " + why, remedy);
    };
    if (physics.system->taylor_series() == nullptr)
      refuse("is " + method +
                 (physics.system->structure().find_parameter("quadratic_drag")
                      ? ", but 'quadratic_drag' has no Taylor series where a bob is at rest"
                      : ", which this kind of pendulum cannot take"),
             R"(use "rk4")");
    if (physics.system->coordinate_count() > limits::exact_links)
      table.fail(keys_.kinds[physics.kind]->leading_key(),
                 fmt::format("can have at most {} {}s with method = {}", limits::exact_links,
                             physics.system->structure().noun, method));
    if (physics.method == Method::taylor && physics.system->taylor_series()->plan()->can_jump)
      refuse(R"(is "taylor", which cannot follow an angle from atan2 or LQR when that jumps by a whole turn)",
             R"(use "rk4")");
  }

  const PendulumKeys& keys_ = pendulum_keys();
  const std::vector<Table>& tables_;
  const Scene& scene_;
  const WrittenPhysics defaults_;
  std::vector<WrittenPhysics> known_ = std::vector<WrittenPhysics>(tables_.size());
};

}  // namespace

std::vector<WrittenPhysics> read_physics(const PendulumTables& tables, const Scene& scene) {
  PhysicsReader reader(tables, scene);
  std::vector<WrittenPhysics> all(tables.pendulums.size());
  for (std::size_t i = 0; i < all.size(); ++i) all[i] = reader.physics_of(i);
  return all;
}

}  // namespace pendula

#include "physics/events/event_system.hpp"

#include <algorithm>
#include <stdexcept>
#include <utility>
#include "base/fingerprint.hpp"
#include "physics/events/assembly_events.hpp"
#include "physics/events/event_run.hpp"
#include "physics/wrapper.hpp"

namespace pendula {
namespace {

class EventSystem final : public Wrapper {
 public:
  explicit EventSystem(const SystemPtr& its_smooth)
      : Wrapper(its_smooth), smooth(its_smooth), events_({{{its_smooth}}}) {}

  const SystemPtr smooth;

  [[nodiscard]] std::string key() const override { return "events " + smooth->key(); }
  [[nodiscard]] SystemPtr with(std::span<const Assignment> assignments) const override {
    return with_events(smooth->with(assignments));
  }
  [[nodiscard]] FitScale fit_scale(std::size_t index, const State& start) const override {
    return alone().fit_scale(index, start);
  }
  [[nodiscard]] std::vector<std::string> keys_worth_fitting() const override {
    return alone().keys_worth_fitting();
  }
  [[nodiscard]] State written_start() const override { return smooth->written_start(); }
  [[nodiscard]] SystemPtr started_at(const State& start) const override {
    const SystemPtr sized = smooth->started_at(start);
    return sized ? with_events(sized) : nullptr;
  }
  void complete(State& state, double time) const override { smooth->complete(state, time); }
  [[nodiscard]] WorldBox region(const State& start, bool any_energy) const override {
    return alone().region(start, any_energy);
  }

  [[nodiscard]] Accelerator accelerator() const override { return events_.accelerator(); }
  void advance(Scheme scheme, StepRange steps, double* state, double* history) const override {
    events_.advance(scheme, steps, {state, 1, 1}, history);
  }
  void advance_rows(std::span<const SystemPtr> systems, Scheme scheme, StepRange steps, Rows rows,
                    double* history, InstructionSet set) const override {
    systems.size() == 1 ? events_.advance(scheme, steps, rows, history)
                        : System::advance_rows(systems, scheme, steps, rows, history, set);
  }

  [[nodiscard]] const Events* events() const override { return &events_; }
  [[nodiscard]] const Hazards* hazards() const override { return events_.has_hazards() ? &events_ : nullptr; }
  [[nodiscard]] std::optional<Controller> controller() const override { return smooth->controller(); }
  [[nodiscard]] SystemPtr in_full() const override {
    const SystemPtr full = alone().in_full();
    return full ? with_events(full) : nullptr;
  }

 private:
  AssemblyEvents events_;
};

/// What is stepped. Its coordinates are those of its first part, and the rest of its state is memory. Its
/// points are in the scene's metres.
class JoinedByEvents final : public System, public Energetics {
 public:
  explicit JoinedByEvents(Assembly assembly)
      : joint(std::move(assembly)), structure_{parts()[0].system->structure().state} {
    for (const Assembly::Part& part : parts())
      structure_.bobs.resize(structure_.bobs.size() + part.system->bob_count());
    structure_.sizes = "lengths, masses and velocities";
  }

  const AssemblyEvents joint;

  [[nodiscard]] std::string key() const override {
    return fingerprint(std::string_view("assembly"), joint.assembly);
  }
  [[nodiscard]] const Structure& structure() const override { return structure_; }
  // A scene varies and drags only the parts.
  [[nodiscard]] double parameter(std::size_t /*index*/) const override {
    throw std::logic_error("an assembly has no parameter");
  }
  [[nodiscard]] SystemPtr with(std::span<const Assignment> /*assignments*/) const override {
    throw std::logic_error("an assembly has no parameter");
  }
  [[nodiscard]] State dragged(State start, std::size_t /*bob*/, const Ray& /*target*/) const override {
    return start;
  }

  void place(const double* coordinates, double time, Vec3* points) const override {
    *points++ = {};
    for (std::size_t p = 0; p < parts().size(); ++p) {
      const std::vector<Vec3> own =
          parts()[p].system->points(joint.share_of({coordinates, state_size()}, p), time);
      for (const Vec3 point : std::span(own).subspan(1)) *points++ = parts()[p].pivot + point;
    }
  }
  [[nodiscard]] std::vector<Vec3> velocities(const State& state, double time) const override {
    std::vector<Vec3> all(1);
    for (std::size_t p = 0; p < parts().size(); ++p) {
      const std::vector<Vec3> own = parts()[p].system->velocities(joint.share_of(state, p), time);
      all.insert(all.end(), own.begin() + 1, own.end());
    }
    return all;
  }
  [[nodiscard]] double reach() const override { return most_of(&System::reach); }
  [[nodiscard]] double fall_seconds() const override { return most_of(&System::fall_seconds); }
  [[nodiscard]] Drive drive() const override {
    return std::ranges::max_element(parts(), {},
                                    [](const Assembly::Part& part) { return part.system->drive().fastest; })
        ->system->drive();
  }
  [[nodiscard]] Accelerator accelerator() const override { return joint.accelerator(); }
  void advance(Scheme scheme, StepRange steps, double* state, double* history) const override {
    joint.advance(scheme, steps, {state, 1, 1}, history);
  }
  [[nodiscard]] const Events* events() const override { return &joint; }
  [[nodiscard]] const Hazards* hazards() const override { return joint.has_hazards() ? &joint : nullptr; }

  [[nodiscard]] const Energetics* energetics() const override { return this; }
  [[nodiscard]] Energy energy(std::span<const double> state, double time) const override {
    Energy sum;
    for (std::size_t p = 0; p < parts().size(); ++p) {
      const Energy own = parts()[p].system->energetics()->energy(joint.share_of(state, p), time);
      sum = {sum.kinetic + own.kinetic, sum.potential + own.potential};
    }
    return sum;
  }
  [[nodiscard]] std::vector<double> momenta(const State& state, double time) const override {
    return parts()[0].system->energetics()->momenta(joint.share_of(state, 0), time);
  }
  [[nodiscard]] bool conservative() const override { return false; }
  // Its state keeps count of the work and the heat.
  [[nodiscard]] double power(std::span<const double> /*state*/, double /*time*/) const override {
    throw std::logic_error("an assembly counts its own work");
  }
  [[nodiscard]] double energy_scale() const override { return sum_of(&Energetics::energy_scale); }
  [[nodiscard]] double resting_potential() const override { return sum_of(&Energetics::resting_potential); }
  [[nodiscard]] double weight() const override { return sum_of(&Energetics::weight); }

 private:
  [[nodiscard]] const std::vector<Assembly::Part>& parts() const { return joint.assembly.parts; }
  [[nodiscard]] double most_of(double (System::*measure)() const) const {
    double most = 0;
    for (const Assembly::Part& part : parts()) most = std::max(most, (*part.system.*measure)());
    return most;
  }
  [[nodiscard]] double sum_of(double (Energetics::*measure)() const) const {
    double sum = 0;
    for (const Assembly::Part& part : parts()) sum += (part.system->energetics()->*measure)();
    return sum;
  }

  Structure structure_;
};

class AssemblyPart final : public Wrapper, public Whole {
 public:
  AssemblyPart(const std::shared_ptr<const JoinedByEvents>& all, State start, std::size_t part)
      : Wrapper(with_events(all->joint.assembly.parts[part].system)),
        whole_(all),
        joint_(all->joint),
        start_(std::move(start)),
        part_(part) {}

  [[nodiscard]] std::string key() const override { return fingerprint(whole_, start_, part_); }
  [[nodiscard]] bool knows_its_region() const override { return false; }
  [[nodiscard]] std::vector<NormalMode> normal_modes() const override {
    return joint_.assembly.springs.empty() ? Wrapper::normal_modes() : std::vector<NormalMode>();
  }

  [[nodiscard]] const Whole* whole() const override { return this; }
  [[nodiscard]] const SystemPtr& whole_system() const override { return whole_; }
  [[nodiscard]] const State& whole_start() const override { return start_; }
  [[nodiscard]] std::size_t part_number() const override { return part_; }
  [[nodiscard]] std::vector<double> share_of(std::span<const double> all) const override {
    return joint_.share_of(all, part_);
  }
  [[nodiscard]] Rates rates_in(const State& whole_state, double time) const override {
    return EventRun(joint_.assembly).rates(whole_state.data(), time, part_);
  }

 private:
  SystemPtr whole_;
  const AssemblyEvents& joint_;
  State start_;
  std::size_t part_;
};

}  // namespace

SystemPtr with_events(SystemPtr smooth) {
  return smooth->events() != nullptr ? std::move(smooth) : std::make_shared<const EventSystem>(smooth);
}

SystemPtr without_events(const SystemPtr& system) {
  const auto* own = dynamic_cast<const EventSystem*>(system.get());
  return own != nullptr ? own->smooth : system;
}

std::vector<SystemPtr> joined_by_events(Assembly assembly) {
  for (Assembly::Part& part : assembly.parts) part.system = without_events(part.system);
  const State start = std::exchange(assembly.parts[0].start, {});
  const auto whole = std::make_shared<const JoinedByEvents>(std::move(assembly));
  std::vector<SystemPtr> joined(whole->joint.assembly.parts.size());
  for (std::size_t p = 0; p < joined.size(); ++p)
    joined[p] = std::make_shared<const AssemblyPart>(whole, start, p);
  return joined;
}

}  // namespace pendula

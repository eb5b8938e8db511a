#pragma once

#include <memory>
#include <string>
#include <vector>
#include "physics/events/assembly.hpp"
#include "physics/system.hpp"

namespace pendula {

/// What a system whose motion is that of an assembly offers.
class AssemblyEvents final : public Events, public Hazards {
 public:
  explicit AssemblyEvents(Assembly its_assembly);

  const Assembly assembly;

  /// Where a part's numbers start in a state. After the last part's come the rest.
  [[nodiscard]] std::size_t offset_of(std::size_t part) const { return offsets_[part]; }
  /// As a state of that part alone.
  [[nodiscard]] State share_of(std::span<const double> state, std::size_t part) const;
  [[nodiscard]] Accelerator accelerator() const;
  void advance(Scheme scheme, StepRange steps, Rows rows, double* history) const;
  [[nodiscard]] bool has_hazards() const;

  [[nodiscard]] std::size_t state_size() const override { return state_size_; }
  [[nodiscard]] State begun(State start, double time) const override;
  [[nodiscard]] EventStepper stepper() const override;
  [[nodiscard]] double work(std::span<const double> state) const override { return state.back(); }
  [[nodiscard]] double heat(std::span<const double> state) const override { return state[heat_]; }
  [[nodiscard]] bool same_regime(std::span<const double> a, std::span<const double> b) const override;
  [[nodiscard]] std::vector<FiringSource> sources() const override;

  void look_ahead(const State& state, Span span, const Monitor& monitor) const override;
  [[nodiscard]] std::unique_ptr<Watch> watch(double step, const State& start,
                                             std::int64_t first_step) const override;
  [[nodiscard]] const Roughness* roughness() const override;

 private:
  std::size_t state_size_ = 0;
  std::size_t heat_ = 0;
  std::vector<std::size_t> offsets_;
  /// Of each row's regime in a state.
  std::vector<std::size_t> regimes_;
};

}  // namespace pendula

#pragma once

#include <mpfr.h>

#include <type_traits>
#include <unordered_map>
#include <vector>

#include "expressions/graph.hpp"

namespace pendula {

/// A row of multiple-precision numbers.
class Reals {
 public:
  Reals(std::size_t count, mpfr_prec_t bits);
  Reals(const Reals&) = delete;
  Reals& operator=(const Reals&) = delete;
  Reals(Reals&&) noexcept = default;
  ~Reals();

  mpfr_ptr operator[](std::size_t index) { return &values_[index]; }
  /// Keeps the values, rounded.
  void set_precision(mpfr_prec_t bits);

 private:
  std::vector<std::remove_pointer_t<mpfr_ptr>> values_;
};

/// Differential equations of first order, as nodes of a graph.
struct Flow {
  struct Unknown {
    /// An input that has a tag.
    NodeId node = 0;
    NodeId rate = 0;
    double start = 0;
  };

  Graph graph;
  std::vector<Unknown> variables;
  /// The inputs that have no tag, with their values.
  std::vector<std::pair<NodeId, double>> constants;
  /// The numbers of a state, each a variable or the rate of one.
  std::vector<NodeId> outputs;
  /// The variables whose series decide the length of a step.
  std::vector<NodeId> watched;
};

/// A flow's graph, run on Taylor series one order at a time. Nothing in it that varies may have a corner.
class Tape {
 public:
  Tape(Flow flow, std::size_t highest_order, mpfr_prec_t bits);

  [[nodiscard]] Reals& coefficients(NodeId node) { return slots_[slot_of_.at(node)].coefficients; }
  /// How many products of two series an order takes.
  [[nodiscard]] std::size_t products() const;
  /// Computes the variables' coefficients up to this order, from their values.
  void expand(std::size_t order);
  void set_precision(mpfr_prec_t bits);

 private:
  struct Slot {
    Op op;
    std::array<std::size_t, 3> operands{};
    /// Its coefficients past the first are zero.
    bool constant = false;
    Reals coefficients;
    /// For a variable, or a function that is no arithmetic, the slot of its derivative by time.
    std::size_t rate = 0;
  };

  /// result = Σ a[j] b[order - j], for j from `first` to `order`.
  void convolve(mpfr_ptr result, Reals& a, Reals& b, std::size_t first, std::size_t order);
  void compute(Slot& slot, std::size_t order);
  void evaluate_function(Slot& slot);

  mpfr_prec_t bits_;
  Reals scratch_;
  std::vector<Slot> slots_;
  std::unordered_map<NodeId, std::size_t> slot_of_;
  bool is_first_ = true;
};

}  // namespace pendula

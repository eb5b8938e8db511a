#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "expressions/graph.hpp"
#include "expressions/instruction_set.hpp"

namespace pendula {

/// One operation on registers.
struct Instruction {
  /// A product and a sum make one instruction, though each still rounds. So do a sine and its cosine.
  enum class Form : std::uint8_t { plain, product_plus, product_minus, minus_product, sin_cos };

  Form form = Form::plain;
  Op op = Op::number;
  std::uint32_t to = 0;
  /// For sin_cos, `b` is where the cosine goes. For a product, `c` is the other term.
  std::uint32_t a = 0;
  std::uint32_t b = 0;
  std::uint32_t c = 0;
};

/// Some nodes of a graph, as a list of instructions. The first registers are the graph's inputs.
struct Program {
  /// A motion uses the chain kernel's sine and cosine, which are good to 3.5 ulp and twice as fast.
  enum class Sines { precise, quick };

  Program() = default;
  Program(const Graph& graph, std::span<const NodeId> wanted, std::size_t inputs, Sines sines);

  std::size_t registers = 0;
  std::vector<std::pair<std::uint32_t, double>> numbers;
  /// For the nodes that have no tags, and for the rest.
  std::vector<Instruction> setup;
  std::vector<Instruction> body;
  /// The register of each node that was wanted.
  std::vector<std::uint32_t> outputs;
};

/// Registers in which a program runs, on one value or on many side by side. Each gets the same bits either
/// way. One thread may use it, and the program must outlive it.
class Evaluator {
 public:
  /// For more than one value, width() is rounded up to whole lanes.
  explicit Evaluator(const Program& program, std::size_t values = 1,
                     InstructionSet set = instruction_sets().back());
  Evaluator(const Evaluator&) = delete;
  Evaluator(Evaluator&&) = default;

  [[nodiscard]] std::size_t width() const { return width_; }
  [[nodiscard]] double* input(std::size_t position) { return first_ + position * width_; }
  [[nodiscard]] const double* output(std::size_t position) const {
    return first_ + program_->outputs[position] * width_;
  }

  /// Once the inputs that have no tags are there.
  void set_up() { interpret_(program_->setup, first_, width_); }
  void run() { interpret_(program_->body, first_, width_); }

 private:
  const Program* program_;
  std::size_t width_;
  void (*interpret_)(std::span<const Instruction>, double*, std::size_t);
  std::vector<double> registers_;
  double* first_;
};

/// lanes.cpp is compiled once for each vector instruction set, and defines this for that set.
template <InstructionSet Set>
void interpret_lanes(std::span<const Instruction> instructions, double* registers, std::size_t width);

}  // namespace pendula

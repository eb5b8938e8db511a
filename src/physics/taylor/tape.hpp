#pragma once

#include <mpfr.h>

#include <memory>
#include <unordered_map>
#include <vector>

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

/// A scalar that computes nothing, but remembers the arithmetic that was done with it.
class Term {
 public:
  enum class Op { input, number, add, subtract, multiply, divide, root };
  struct Node {
    Op op;
    double number = 0;
    std::shared_ptr<const Node> left;
    std::shared_ptr<const Node> right;
  };

  Term() = default;
  explicit Term(double number) : Term(Node{Op::number, number}) {}
  /// A series whose coefficients are supplied from outside.
  static Term input() { return Term(Node{Op::input}); }

  friend Term operator+(const Term& a, const Term& b) { return Term(Node{Op::add, 0, a.node_, b.node_}); }
  friend Term operator-(const Term& a, const Term& b) {
    return Term(Node{Op::subtract, 0, a.node_, b.node_});
  }
  friend Term operator*(const Term& a, const Term& b) {
    return Term(Node{Op::multiply, 0, a.node_, b.node_});
  }
  friend Term operator/(const Term& a, const Term& b) { return Term(Node{Op::divide, 0, a.node_, b.node_}); }
  friend Term operator-(const Term& a) { return Term(-1.0) * a; }
  friend Term sqrt(const Term& a) { return Term(Node{Op::root, 0, a.node_, a.node_}); }

  [[nodiscard]] const Node* node() const { return node_.get(); }

 private:
  explicit Term(Node node) : node_(std::make_shared<const Node>(std::move(node))) {}
  std::shared_ptr<const Node> node_;
};

/// Recorded arithmetic, replayed on Taylor series one order at a time.
class Tape {
 public:
  Tape(std::size_t highest_order, mpfr_prec_t bits)
      : highest_order_(highest_order), bits_(bits), scratch_(2, bits) {}

  /// Adds a term and all that it depends on, and returns its slot. The term must outlive later calls of this.
  std::size_t record(const Term& term) { return record(term.node()); }
  [[nodiscard]] Reals& coefficients(std::size_t slot) { return slots_[slot].coefficients; }
  /// How many products of two series a replay takes.
  [[nodiscard]] std::size_t products() const;

  /// Computes every term's coefficient of this order, from the inputs' up to it.
  void replay(std::size_t order);
  /// result = Σ a[j] b[order - j], for j from `first` to `order`.
  void convolve(mpfr_ptr result, Reals& a, Reals& b, std::size_t first, std::size_t order);
  void set_precision(mpfr_prec_t bits);

 private:
  struct Slot {
    Term::Op op;
    std::size_t left = 0;
    std::size_t right = 0;
    /// Its coefficients past the first are zero.
    bool constant = false;
    Reals coefficients;
  };

  std::size_t record(const Term::Node* node);
  void compute(Slot& slot, std::size_t order);

  std::size_t highest_order_;
  mpfr_prec_t bits_;
  Reals scratch_;
  std::vector<Slot> slots_;
  std::unordered_map<const Term::Node*, std::size_t> slot_of_;
};

}  // namespace pendula

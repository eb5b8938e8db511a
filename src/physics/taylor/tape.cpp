#include "physics/taylor/tape.hpp"

#include <algorithm>

namespace pendula {

using Op = Term::Op;

Reals::Reals(std::size_t count, mpfr_prec_t bits) : values_(count) {
  for (auto& value : values_) {
    mpfr_init2(&value, bits);
    mpfr_set_zero(&value, 1);
  }
}

Reals::~Reals() {
  for (auto& value : values_) mpfr_clear(&value);
}

void Reals::set_precision(mpfr_prec_t bits) {
  for (auto& value : values_) mpfr_prec_round(&value, bits, MPFR_RNDN);
}

std::size_t Tape::record(const Term::Node* node) {
  if (const auto known = slot_of_.find(node); known != slot_of_.end()) return known->second;
  Slot slot{node->op, 0, 0, node->op == Op::number, Reals(highest_order_ + 1, bits_)};
  if (node->op == Op::number) {
    mpfr_set_d(slot.coefficients[0], node->number, MPFR_RNDN);
  } else if (node->op != Op::input) {
    slot.left = record(node->left.get());
    slot.right = record(node->right.get());
    slot.constant = slots_[slot.left].constant && slots_[slot.right].constant;
    if (slot.constant) compute(slot, 0);
  }
  slots_.push_back(std::move(slot));
  return slot_of_[node] = slots_.size() - 1;
}

std::size_t Tape::products() const {
  return std::ranges::count_if(slots_, [&](const Slot& slot) {
    return (slot.op == Op::divide || slot.op == Op::root ||
            (slot.op == Op::multiply && !slots_[slot.left].constant)) &&
           !slots_[slot.right].constant;
  });
}

void Tape::convolve(mpfr_ptr result, Reals& a, Reals& b, std::size_t first, std::size_t order) {
  mpfr_set_zero(result, 1);
  for (std::size_t j = first; j <= order; ++j) {
    mpfr_mul(scratch_[0], a[j], b[order - j], MPFR_RNDN);
    mpfr_add(result, result, scratch_[0], MPFR_RNDN);
  }
}

void Tape::compute(Slot& slot, std::size_t order) {
  mpfr_ptr result = slot.coefficients[order];
  Reals& left = coefficients(slot.left);
  Reals& right = coefficients(slot.right);
  if (slot.op == Op::add) {
    mpfr_add(result, left[order], right[order], MPFR_RNDN);
  } else if (slot.op == Op::subtract) {
    mpfr_sub(result, left[order], right[order], MPFR_RNDN);
  } else if (slot.op == Op::divide) {
    // From left = quotient · right, solved for the quotient's newest coefficient.
    convolve(scratch_[1], right, slot.coefficients, 1, order);
    mpfr_sub(result, left[order], scratch_[1], MPFR_RNDN);
    mpfr_div(result, result, right[0], MPFR_RNDN);
  } else if (slot.op == Op::root && order == 0) {
    mpfr_sqrt(result, left[0], MPFR_RNDN);
  } else if (slot.op == Op::root) {
    // From left = root · root, in which the newest coefficient comes twice.
    mpfr_set_zero(result, 1);
    convolve(scratch_[1], slot.coefficients, slot.coefficients, 1, order);
    mpfr_sub(result, left[order], scratch_[1], MPFR_RNDN);
    mpfr_div(result, result, slot.coefficients[0], MPFR_RNDN);
    mpfr_div_2ui(result, result, 1, MPFR_RNDN);
  } else if (slots_[slot.left].constant) {
    mpfr_mul(result, left[0], right[order], MPFR_RNDN);
  } else {
    convolve(result, left, right, slots_[slot.right].constant ? order : 0, order);
  }
}

void Tape::replay(std::size_t order) {
  for (Slot& slot : slots_) {
    if (!slot.constant && slot.op != Op::input) compute(slot, order);
  }
}

void Tape::set_precision(mpfr_prec_t bits) {
  if (bits == bits_) return;
  bits_ = bits;
  scratch_.set_precision(bits);
  for (Slot& slot : slots_) slot.coefficients.set_precision(bits);
}

}  // namespace pendula

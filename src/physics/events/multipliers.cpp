#include "physics/events/multipliers.hpp"

#include <cmath>

namespace pendula {

void factorise(std::span<double> matrix, std::size_t size) {
  for (std::size_t i = 0; i < size; ++i) {
    double* row = &matrix[i * size];
    const double whole = row[i];
    for (std::size_t k = 0; k < i; ++k) {
      if (row[k] == 0) continue;
      const double factor = row[k] /= matrix[k * size + k];
      for (std::size_t j = k + 1; j < size; ++j) row[j] -= factor * matrix[k * size + j];
    }
    if (std::abs(row[i]) <= 1e-13 * std::abs(whole)) row[i] = INFINITY;
  }
}

void substitute(std::span<const double> factors, std::span<double> values) {
  const std::size_t size = values.size();
  for (std::size_t i = 0; i < size; ++i) {
    for (std::size_t k = 0; k < i; ++k) values[i] -= factors[i * size + k] * values[k];
  }
  for (std::size_t i = size; i-- > 0;) {
    for (std::size_t k = i + 1; k < size; ++k) values[i] -= factors[i * size + k] * values[k];
    values[i] /= factors[i * size + i];
  }
}

void Multipliers::solve_in_places() {
  const std::size_t size = bias.size();
  factors_ = coupling;
  for (std::size_t i = 0; i < size; ++i) {
    values[i] = places[i] == Place::between ? -bias[i] : places[i] == Place::low ? low[i] : high[i];
    for (std::size_t j = 0; places[i] != Place::between && j < size; ++j)
      factors_[i * size + j] = i == j ? 1 : 0;
  }
  factorise(factors_, size);
  substitute(factors_, values);
}

void Multipliers::solve() {
  const std::size_t size = bias.size();
  values.resize(size);
  places.assign(size, Place::between);
  const auto right_place = [&](std::size_t i) {
    if (places[i] == Place::between)
      return values[i] < low[i] ? Place::low : values[i] > high[i] ? Place::high : Place::between;
    double push = bias[i];
    for (std::size_t j = 0; j < size; ++j) push += coupling[i * size + j] * values[j];
    return (places[i] == Place::low ? push : -push) < -slack[i] && low[i] < high[i] ? Place::between
                                                                                    : places[i];
  };
  for (std::size_t tries = 0; tries < 20 + 10 * size * size; ++tries) {
    solve_in_places();
    std::size_t wrong = 0;
    while (wrong < size && right_place(wrong) == places[wrong]) ++wrong;
    if (wrong == size) return;
    places[wrong] = right_place(wrong);
  }
}

}  // namespace pendula

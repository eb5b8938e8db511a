#pragma once

#include <memory>
#include <string>
#include <vector>
#include "base/diagnostic.hpp"
#include "physics/events/mechanism.hpp"
#include "physics/scheme.hpp"

namespace pendula {

/// Pendulums that move as one, and what joins them. Most have only one part.
struct Assembly {
  struct Part {
    /// It offers a Mechanism.
    SystemPtr system;
    Vec2 pivot;
    /// Of all but the first, whose start is the assembly's.
    State start;
  };
  /// These two are between the last bobs of two parts.
  struct Spring {
    std::size_t a = 0;
    std::size_t b = 0;
    double stiffness = 0;  // N/m
    double length = 0;     // at rest
  };
  struct Contact {
    std::size_t a = 0;
    std::size_t b = 0;
    /// Between their centres when they touch.
    double distance = 0;
    double restitution = 1;
    std::string name;
    Location where;
  };

  std::vector<Part> parts;
  std::vector<Spring> springs;
  std::vector<Contact> contacts;
};

/// Bobs that are within this many metres of each other touch.
constexpr double touching = 1e-9;

/// The mechanisms of an assembly, and where everything is in its state: each part's numbers in turn, two for
/// each contact, and last the work that has been done on it all.
struct Machine {
  struct Part {
    std::unique_ptr<Mechanism> mechanism;
    Vec2 pivot;
    /// Of its first number in a state, and of its first freedom among all of them.
    std::size_t offset = 0;
    std::size_t first_freedom = 0;
  };
  /// Its number among them all, and where it and its rate are in a state.
  struct Freedom {
    std::size_t number = 0;
    std::size_t position = 0;
    std::size_t velocity = 0;
  };
  /// A limit of a part, or a contact.
  struct Row {
    Limit::Kind kind{};
    std::size_t part = 0;
    /// The same, unless it is a contact.
    std::size_t other = 0;
    /// Among its part's limits, or among the contacts.
    std::size_t index = 0;
    /// Of its regime in a state. After that comes the level through which its gap must fall, which is a
    /// rounding error below zero where the gap has been left at zero.
    std::size_t memory = 0;
    /// A typical gap, and a typical rate of it.
    double size = 0;
    double speed = 0;
  };

  /// The assembly must outlive it.
  explicit Machine(const Assembly& its_assembly);

  const Assembly& assembly;
  std::vector<Part> parts;
  std::vector<Row> rows;
  std::size_t freedoms = 0;
  std::size_t state_size = 0;

  [[nodiscard]] const std::string& name_of(const Row& row) const;
};

}  // namespace pendula

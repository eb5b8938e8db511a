#include "physics/events/assembly.hpp"

#include <algorithm>
#include "physics/system.hpp"

namespace pendula {

Machine::Machine(const Assembly& its_assembly) : assembly(its_assembly) {
  const auto add_row = [&](Row row) {
    const Mechanism& a = *parts[row.part].mechanism;
    const Mechanism& b = *parts[row.other].mechanism;
    row.size += std::max(a.reach, b.reach) + norm(parts[row.part].pivot);
    row.speed = row.size * std::max({a.rate, b.rate, 1.0});
    rows.push_back(row);
  };
  for (const Assembly::Part& part : assembly.parts) {
    const std::size_t number = parts.size();
    const Mechanism& own =
        *parts.emplace_back(Part{part.system->mechanism(), part.pivot, state_size, freedoms}).mechanism;
    for (std::size_t k = 0; k < own.limits.size(); ++k)
      add_row({own.limits[k].kind, number, number, k, state_size + own.layout.regime(k)});
    state_size += own.layout.regime(own.limits.size());
    freedoms += own.layout.freedoms;
  }
  for (std::size_t k = 0; k < assembly.contacts.size(); ++k, state_size += 2) {
    const Assembly::Contact& contact = assembly.contacts[k];
    add_row({Limit::Kind::contact, contact.a, contact.b, k, state_size, contact.distance});
  }
  ++state_size;
}

const std::string& Machine::name_of(const Row& row) const {
  return row.kind == Limit::Kind::contact ? assembly.contacts[row.index].name
                                          : parts[row.part].mechanism->limits[row.index].name;
}

}  // namespace pendula

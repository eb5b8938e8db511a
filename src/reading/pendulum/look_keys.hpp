#pragma once

#include <vector>

#include "keys/facts.hpp"
#include "keys/table.hpp"
#include "scene/scene.hpp"

namespace pendula {

[[nodiscard]] const Section& style_section();
[[nodiscard]] const Section& trail_section();

/// The scene's, or one pendulum's.
struct LookTables {
  Table style;
  Table trail;
};

/// The defaults that suit the pendulum, under the scene's tables, under its own. `most_bobs` is that of the
/// scene's pendulum that has the most.
void read_look(const LookTables& shared, const LookTables& own, const Theme& theme, std::size_t most_bobs,
               Pendulum& pendulum);

/// Once all the pendulums are known, since a quantity may name any of them.
void read_trail_colors(const Table& shared, const Table& own, std::size_t pendulum, Scene& scene);

/// Once the elements are read, warns of keys for parts that are not drawn. `own` has one for each pendulum.
void review_looks(const LookTables& shared, const std::vector<LookTables>& own, const Scene& scene);

void describe_look(const Pendulum& pendulum, Facts& facts);

}  // namespace pendula

#pragma once

#include "keys/facts.hpp"
#include "keys/table.hpp"
#include "scene/scene.hpp"

namespace pendula {

[[nodiscard]] const Section& layout_section();
[[nodiscard]] Arrangement read_layout(const Table& table, const Scene& scene);
/// Once the elements are read, warns of keys that have none to arrange.
void review_layout(const Table& table, const Scene& scene);

void describe_layout(const Arrangement& arrangement, Record& record);

}  // namespace pendula

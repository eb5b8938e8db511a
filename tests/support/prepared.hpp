#pragma once

#include "motion/step_search.hpp"
#include "render/prepared_scene.hpp"

namespace pendula::test {

inline PreparedScene prepared_scene(const Scene& scene, const Context& context) {
  return {std::make_shared<const Scene>(scene), choose_steps(scene, context), context};
}

}  // namespace pendula::test

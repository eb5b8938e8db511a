#pragma once

#include <functional>

#include "keys/table.hpp"
#include "scene/scene.hpp"

namespace pendula {

/// Resolves a document that differs from a scene's own only in its look. It throws if `changed`, a value in
/// that document, has no effect.
using ResolveLook = std::function<Scene(const Node& document, const Node* changed, const Context&)>;

/// Reads the [[animate]] tables, and checks the scene as each leaves it. An animation only writes another
/// value into the document, so no key needs code of its own for it. The times in `document` are settled.
void resolve_animations(const Table& root, const Node& document, const Section& section,
                        const ResolveLook& resolve, Scene& scene, const Context& context);

/// A chapter's table as it was written, with the values that its animations have left.
[[nodiscard]] Node as_animated(Node chapter, const Section& section, const Scene& scene);

}  // namespace pendula

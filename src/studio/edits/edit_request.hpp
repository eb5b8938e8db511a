#pragma once

#include "reading/format/key_paths.hpp"
#include "studio/json.hpp"
#include "studio/workspace.hpp"

namespace pendula {

/// Makes all the changes of a request, or none. The answer has the table that they have `added`, and their
/// `consequences`. If the request `asks` and there are any, it changes nothing, and `isDone` is false.
[[nodiscard]] Json apply_edits(Workspace& workspace, const Json& request);

}  // namespace pendula

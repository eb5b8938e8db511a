#pragma once

#include <optional>
#include <string>
#include <string_view>

#include <nlohmann/json.hpp>

#include "base/diagnostic.hpp"
#include "studio/preview/preview.hpp"
#include "studio/workspace.hpp"
#include "toml/document.hpp"

namespace pendula {

// What the page is told. page/protocol.ts has the same shapes.

using Json = nlohmann::json;

/// Every section and key, for fields and completion.
[[nodiscard]] Json declarations_json();

/// The open files, their faults, and the things of the last lesson that loaded.
[[nodiscard]] Json workspace_json(const Workspace& workspace);

/// What is known only once the motion is computed: a chapter's warnings, partings and horizon, and what its
/// sounds are like.
[[nodiscard]] Json findings_json(const Lesson& lesson, std::size_t chapter, const Context& context);

/// Everything about a frame except its pixels.
[[nodiscard]] Json frame_json(const PreviewFrame& frame);

[[nodiscard]] Json diagnostic_json(const Diagnostic& diagnostic);

/// What the page calls the `number`th thing of a kind in a chapter.
[[nodiscard]] std::string thing_id(std::size_t chapter, std::string_view kind, std::size_t number);

}  // namespace pendula

#pragma once

#include <filesystem>
#include <functional>
#include <string>

#include "base/context.hpp"

namespace pendula {

struct StudioRequest {
  /// Empty for the gallery of templates.
  std::filesystem::path scene;
  int port = 0;
};

/// Serves the studio until the context is stopped. `on_listening` is given the address to open.
void serve_studio(const StudioRequest& request, const std::function<void(const std::string&)>& on_listening,
                  const Context& context);

}  // namespace pendula

#pragma once

#include <cstdlib>

#include "base/files.hpp"

namespace pendula::test {

/// An empty cache for as long as it lives.
struct FreshCache {
  ScratchFolder folder;
  FreshCache() { setenv("XDG_CACHE_HOME", folder.path().c_str(), 1); }
};

}  // namespace pendula::test

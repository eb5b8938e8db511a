#pragma once

#include <memory>

namespace pendula {

template <class T, auto release>
struct Releaser {
  void operator()(T* handle) const {
    // FFmpeg's release functions take the address of the pointer.
    if constexpr (requires { release(handle); }) {
      release(handle);
    } else {
      release(&handle);
    }
  }
};

/// The owner of a C library's handle.
template <class T, auto release>
using Handle = std::unique_ptr<T, Releaser<T, release>>;

}  // namespace pendula

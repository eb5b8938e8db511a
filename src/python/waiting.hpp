#pragma once

#include <pybind11/pybind11.h>

#include <functional>
#include <optional>
#include <string_view>
#include <utility>

#include "base/context.hpp"

namespace pendula::python {

namespace py = pybind11;

/// Bytes that are not UTF-8 come through as they do in Python's own file names.
[[nodiscard]] py::str to_text(std::string_view bytes);

/// Does work on a thread of its own, so that this one can give up the GIL, pass on progress and warnings,
/// and hear an interrupt. The work must touch no Python object. `listener` is a pendula._work.Listener, which
/// also raises any fault.
void wait_for(const py::object& listener, const std::function<void(const Context&)>& work);

template <class Work>
auto result_of(const py::object& listener, const Work& work) {
  std::optional<decltype(work(Context{}))> result;
  wait_for(listener, [&](const Context& context) { result.emplace(work(context)); });
  return std::move(result).value();
}

}  // namespace pendula::python

#pragma once

#include <pybind11/pybind11.h>

#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "app/results.hpp"
#include "toml/document.hpp"

// The engine's values as Python's own. Arrays go by the buffer protocol, so one build serves every NumPy.
namespace pendula::python {

namespace py = pybind11;

/// Memory that an array can use as it is.
template <class Item>
struct Block {
  std::vector<Item> items;
};

void declare_blocks(py::module_& module);

template <class Item>
[[nodiscard]] py::object to_block(std::vector<Item> items) {
  return py::cast(Block<Item>{std::move(items)});
}

[[nodiscard]] py::list to_texts(const std::vector<std::string>& texts);
/// A name, a block of numbers and any words, for each column.
[[nodiscard]] py::list to_columns(std::vector<TableColumn> columns);
[[nodiscard]] py::object to_plain(const Node& node);
/// The declarations of every table's keys, the top level first.
[[nodiscard]] py::list key_declarations();

}  // namespace pendula::python

// It takes libzip and pugixml, since Debian 12's one library for .xlsx, Orcus, finds no cells in what
// openpyxl and pandas write.
#include "data/workbook.hpp"

#include <algorithm>
#include <map>
#include <pugixml.hpp>
#include <stdexcept>
#include <string_view>
#include <utility>

#include "base/text.hpp"

namespace pendula {
namespace {

/// Some programs give every name a prefix.
template <class Named>
bool is_called(const Named& named, std::string_view name) {
  const std::string_view whole = named.name();
  return whole.substr(whole.find(':') + 1) == name;
}

std::vector<pugi::xml_node> children_called(pugi::xml_node parent, std::string_view name) {
  std::vector<pugi::xml_node> found;
  std::copy_if(parent.begin(), parent.end(), std::back_inserter(found),
               [&](pugi::xml_node one) { return is_called(one, name); });
  return found;
}

pugi::xml_node child_called(pugi::xml_node parent, std::string_view name) {
  return parent.find_child([&](pugi::xml_node one) { return is_called(one, name); });
}

pugi::xml_document part_of(ZipFile& workbook, const std::string& name) {
  pugi::xml_document document;
  const std::string bytes = workbook.read(name);
  if (!document.load_buffer(bytes.data(), bytes.size(), pugi::parse_default | pugi::parse_ws_pcdata_single))
    throw std::runtime_error("it is damaged");
  return document;
}

/// Text in several styles is in several runs.
std::string words_in(pugi::xml_node holder) {
  std::string words = child_called(holder, "t").child_value();
  for (const pugi::xml_node run : children_called(holder, "r")) words += child_called(run, "t").child_value();
  return words;
}

std::string value_of_cell(pugi::xml_node cell, const std::vector<std::string>& shared) {
  const std::string_view type = cell.attribute("t").value();
  const pugi::xml_text value = child_called(cell, "v").text();
  if (type == "inlineStr") return words_in(child_called(cell, "is"));
  if (value.empty())
    return type != "str" && !child_called(cell, "f").empty() ? "a formula with no saved value" : "";
  if (type != "s") return value.get();
  if (value.as_ullong() >= shared.size()) throw std::runtime_error("it is damaged");
  return shared[value.as_ullong()];
}

/// From 1, of a name such as "AB12". It is 0 for no name.
std::size_t column_of_cell(std::string_view name) {
  std::size_t column = 0;
  for (const char letter :
       name.substr(0, std::min<std::size_t>(name.find_first_not_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ"), 3)))
    column = 26 * column + (letter - 'A' + 1);
  return column;
}

/// Each cell keeps its row and column, so that a message can name it.
std::string text_of_sheet(ZipFile& workbook, pugi::xml_node sheet, const std::vector<std::string>& shared) {
  std::string text;
  const auto add = [&](std::size_t count, char separator, const std::string& cell) {
    workbook.spend(count + cell.size());
    text.append(count, separator).append(cell);
  };
  std::size_t row = 0;
  std::size_t line = 1;
  for (const pugi::xml_node cells : children_called(child_called(sheet, "sheetData"), "row")) {
    row = std::max<std::size_t>(cells.attribute("r").as_uint(), row + 1);
    std::size_t column = 0;
    std::size_t place = 1;
    for (const pugi::xml_node cell : children_called(cells, "c")) {
      column = std::max(column_of_cell(cell.attribute("r").value()), column + 1);
      const std::string value = single_spaced(value_of_cell(cell, shared));
      if (value.empty()) continue;
      add(row - std::exchange(line, row), '\n', "");
      add(column - std::exchange(place, column), ',',
          value.find_first_of(",\"") == std::string::npos ? value
                                                          : '"' + replaced(value, "\"", "\"\"") + '"');
    }
  }
  return text;
}

}  // namespace

std::vector<PackedTable> sheets_of(ZipFile& workbook) {
  std::map<std::string, std::string> worksheets;
  std::vector<std::string> shared;
  const pugi::xml_document relations = part_of(workbook, "xl/_rels/workbook.xml.rels");
  for (const pugi::xml_node relation : relations.document_element()) {
    const std::string_view type = relation.attribute("Type").value();
    const std::string part = (std::filesystem::path("/xl") / relation.attribute("Target").value())
                                 .lexically_normal()
                                 .relative_path()
                                 .string();
    if (type.ends_with("/worksheet")) worksheets[relation.attribute("Id").value()] = part;
    if (!type.ends_with("/sharedStrings")) continue;
    const pugi::xml_document strings = part_of(workbook, part);
    for (const pugi::xml_node one : children_called(strings.document_element(), "si"))
      shared.push_back(words_in(one));
  }
  std::vector<PackedTable> sheets;
  const pugi::xml_document book = part_of(workbook, workbook_part);
  for (const pugi::xml_node sheet : child_called(book.document_element(), "sheets")) {
    const auto part = worksheets.find(
        sheet.find_attribute([](pugi::xml_attribute one) { return is_called(one, "id"); }).value());
    if (part == worksheets.end()) continue;
    std::string text = text_of_sheet(workbook, part_of(workbook, part->second).document_element(), shared);
    if (!text.empty()) sheets.push_back({sheet.attribute("name").value(), std::move(text)});
  }
  return sheets;
}

}  // namespace pendula

#pragma once

#include <span>
#include <string_view>

#include "tools/monitor-trace/export/output/destination.hpp"

namespace lifeline::exports {

struct Request;

struct Format {
  std::string_view name;
  std::string_view suffix;  // The one from which the format is inferred.
  std::string_view description;
  void (*write)(const Request&);
  Shape shape = Shape::file;
  bool suits_terminal = false;
  Recognizer recognizes = nullptr;   // only if its files cannot hold the signature
  std::string_view other_name = {};  // a second suffix in common use
};

std::span<const Format> formats();

bool looks_folded(std::string_view start);

void write_coz(const Request& request);
void write_folded(const Request& request);
void write_html(const Request& request);
void write_jsonl(const Request& request);
void write_otf2(const Request& request);
void write_paraver(const Request& request);
void write_perfetto(const Request& request);

}  // namespace lifeline::exports

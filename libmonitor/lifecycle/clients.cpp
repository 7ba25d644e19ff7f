#include "libmonitor/lifecycle/clients.hpp"

#include "libmonitor/sys/loaded_objects.hpp"

namespace lifeline::core {

constinit Clients clients;

namespace {

const monitor_client* table_of_note(const char* contents) {
  const int32_t distance = *reinterpret_cast<const int32_t*>(contents);
  return *reinterpret_cast<const monitor_client* const*>(contents + distance);
}

template <class Visit>
void for_each_table(Visit visit) {
  const void* classic = classic_client_address();
  sys::for_each_object([&](const dl_phdr_info& object) {
    if (classic != nullptr && sys::contains(object, classic)) visit(&classic_client);
    sys::for_each_note(object, MONITOR_NOTE_NAME, MONITOR_NOTE_CLIENT,
                       [&](const char* contents, size_t) { visit(table_of_note(contents)); });
    return false;
  });
}

bool is_usable(const monitor_client& table) {
  if (table.version >= 1 && table.version <= MONITOR_CLIENT_VERSION) return true;
  sys::say("monitor: leaving out client ", table.name, ": its table has version ", table.version,
           " and this core knows up to ", MONITOR_CLIENT_VERSION,
           ". Set .version = MONITOR_CLIENT_VERSION and build it against this core's headers.");
  return false;
}

}  // namespace

void find_clients() {
  size_t capacity = 0;
  for_each_table([&](const monitor_client*) { ++capacity; });
  auto* list = static_cast<Client*>(process.arena.allocate(capacity * sizeof(Client)));
  if (list == nullptr) return;
  size_t count = 0;
  for_each_table([&](const monitor_client* table) {
    if (count == capacity || !is_usable(*table)) return;
    list[count++] = {table, clients.storage_size, nullptr};
    clients.storage_size += sys::round_up(table->thread_storage_size, sys::cache_line);
  });
  clients.all = {list, count};
}

LIFELINE_EXPORT void* monitor_process_data(const monitor_client* client) {
  const size_t index = index_of(client);
  return index < clients.all.size() ? clients.all[index].process_data : nullptr;
}

}  // namespace lifeline::core

// The clients of this process, in load order. The list is fixed before the first callback.
#pragma once

#include <span>

#include "libmonitor/lifecycle/state.hpp"

#pragma GCC visibility push(hidden)
namespace lifeline::core {

struct Client {
  const monitor_client* hooks;
  size_t storage_offset;  // within a thread's storage for all clients
  void* process_data;
};

struct Clients {
  std::span<Client> all;
  size_t storage_size = 0;
  // How many have entered init_process. Only those hear of threads and forks.
  std::atomic<size_t> begun{0};
};

extern constinit Clients clients;

// The classic client's callbacks as one more table; null for those that nobody defines.
extern const monitor_client classic_client;

// Some callback of the classic client, or null if there is no such client.
const void* classic_client_address();

void find_clients();

// The position of a table in the list, or the list's size.
inline size_t index_of(const monitor_client* hooks) {
  size_t index = 0;
  while (index < clients.all.size() && clients.all[index].hooks != hooks) ++index;
  return index;
}

template <class Hook>
bool anyone_listens(Hook monitor_client::*hook) {
  for (const Client& client : clients.all) {
    if (client.hooks->*hook != nullptr) return true;
  }
  return false;
}

}  // namespace lifeline::core
#pragma GCC visibility pop

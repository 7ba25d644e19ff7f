// The bytes of a collective call are those of this member's own buffers; MPI_IN_PLACE counts as if
// there were two. Arguments that MPI ignores in this member may hold anything, and are not read.
#include "callbacks/trace/recorder/events.hpp"
#include "callbacks/trace/sources/mpi/handlers.hpp"
#include "callbacks/trace/sources/mpi/library.hpp"
#include "callbacks/trace/sources/mpi/requests.hpp"

namespace lifeline::trace::mpi {
namespace {

using enum Arg;
using format::Awaits;

// The parameters that describe one buffer: a count and a type, or an array in place of either.
struct Side {
  Arg buffer, count, counts, type, types;
};
constexpr Side outgoing{buffer, count, counts, type, types};
constexpr Side incoming{rbuffer, rcount, rcounts, rtype, rtypes};

struct Bytes {
  Number sent;
  Number received;
};

// A call that has succeeded, as this member sees it.
struct View {
  const Call& call;
  const Members& members;

  Number part(const Side& side, int index) const {
    return bytes_of(
        call.has(side.counts) ? call.count_at(side.counts, index) : call.count(side.count),
        call.has(side.types) ? adapter.handle_at(call.pointer(side.types), index)
                             : call.handle(side.type));
  }
  Number own(const Side& side) const { return part(side, members.rank); }

  Number first(const Side& side, int parts) const {
    if (!call.has(side.counts)) return parts * part(side, 0);
    Number bytes = 0;
    int64_t elements = 0;
    for (int i = 0; i < parts; ++i) {
      if (call.has(side.types)) bytes += part(side, i);
      elements += call.count_at(side.counts, i);
    }
    return call.has(side.types) ? bytes : bytes_of(elements, call.handle(side.type));
  }
  Number all(const Side& side) const { return first(side, members.peer_count()); }

  bool in_place(const Side& side) const { return call.word(side.buffer) == adapter.in_place; }
  Number own_unless_in_place(const Side& side, const Side& other) const {
    return own(in_place(side) ? other : side);
  }

  bool is_root() const {
    return call.integer(root) == (members.is_inter() ? adapter.root : members.rank);
  }
  // In an intercommunicator, the root's own group takes no part.
  bool is_leaf() const { return call.integer(root) >= 0; }

  int root_world_rank() const {
    if (!call.has(root)) return -1;
    return is_root() ? members.own_world_rank() : members.world_rank_of_peer(call.integer(root));
  }
};

int collective(Call& call, Awaits awaits, Bytes (*measure)(const View&)) {
  Use used(call.handle(comm));
  const int result = call.run();
  if (result != 0 || !used.find_or_adopt(call.handle(comm))) return result;

  const View view{call, used->members};
  const Bytes bytes = measure(view);
  if (view.members.is_inter()) awaits = Awaits::some;
  if (call.has(request)) awaits = Awaits::nobody;
  format::MpiCollective record{used->id, view.root_world_rank(), bytes.sent, bytes.received, 0,
                               awaits};
  if (call.has(info)) {
    add_request(adapter.handle_at(call.pointer(request)),
                {std::move(used), Request::Kind::collective, true, {}, record});
  } else {
    record.sequence = ++used->collectives;
    emit(record);
  }
  return result;
}

Bytes same_both_ways(const View& view) {
  const Number bytes = view.own(outgoing);
  return {bytes, bytes};
}

struct Degrees {
  int in;
  int out;
};

Degrees neighbor_degrees(const View& view) {
  const Handle handle = view.call.handle(comm);
  int topology = 0;
  int number = 0;
  pmpi::Topo_test(handle, &topology);
  if (topology == adapter.cartesian_topology) {
    pmpi::Cartdim_get(handle, &number);
    return {2 * number, 2 * number};
  }
  if (topology == adapter.graph_topology) {
    pmpi::Graph_neighbors_count(handle, view.members.rank, &number);
    return {number, number};
  }
  Degrees degrees{};
  pmpi::Dist_graph_neighbors_count(handle, &degrees.in, &degrees.out, &number);
  return degrees;
}

}  // namespace

int on::barrier(Call& call) {
  return collective(call, Awaits::everyone, [](const View&) { return Bytes{}; });
}

int on::broadcast(Call& call) {
  return collective(call, Awaits::root, [](const View& view) {
    if (view.is_root()) return Bytes{view.own(outgoing), 0};
    return Bytes{0, view.is_leaf() ? view.own(outgoing) : 0};
  });
}

int on::reduce(Call& call) {
  return collective(call, Awaits::root_awaits, [](const View& view) {
    return Bytes{view.is_leaf() ? view.own(outgoing) : 0, view.is_root() ? view.own(outgoing) : 0};
  });
}

int on::all_reduce(Call& call) { return collective(call, Awaits::everyone, same_both_ways); }

int on::scan(Call& call) { return collective(call, Awaits::some, same_both_ways); }

int on::gather(Call& call) {
  return collective(call, Awaits::root_awaits, [](const View& view) {
    return Bytes{view.is_leaf() ? view.own_unless_in_place(outgoing, incoming) : 0,
                 view.is_root() ? view.all(incoming) : 0};
  });
}

int on::scatter(Call& call) {
  return collective(call, Awaits::root, [](const View& view) {
    return Bytes{view.is_root() ? view.all(outgoing) : 0,
                 view.is_leaf() ? view.own_unless_in_place(incoming, outgoing) : 0};
  });
}

int on::all_gather(Call& call) {
  return collective(call, Awaits::everyone, [](const View& view) {
    return Bytes{view.own_unless_in_place(outgoing, incoming), view.all(incoming)};
  });
}

int on::all_to_all(Call& call) {
  return collective(call, Awaits::everyone, [](const View& view) {
    const Number received = view.all(incoming);
    return Bytes{view.in_place(outgoing) ? received : view.all(outgoing), received};
  });
}

int on::reduce_scatter(Call& call) {
  return collective(call, Awaits::everyone, [](const View& view) {
    return Bytes{view.first(incoming, view.members.local_size), view.own(incoming)};
  });
}

int on::neighbor_gather(Call& call) {
  return collective(call, Awaits::some, [](const View& view) {
    return Bytes{view.own(outgoing), view.first(incoming, neighbor_degrees(view).in)};
  });
}

int on::neighbor_to_all(Call& call) {
  return collective(call, Awaits::some, [](const View& view) {
    const Degrees degrees = neighbor_degrees(view);
    return Bytes{view.first(outgoing, degrees.out), view.first(incoming, degrees.in)};
  });
}

}  // namespace lifeline::trace::mpi

// A netcode library whose server commits the fault in its settings, on tick 77.
#include <laglab/netcode.h>

#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <stdexcept>
#include <string_view>

namespace {

const laglab_node* a_client = nullptr;

void* start(const laglab_node* node) {
  if (node->address != LAGLAB_SERVER) a_client = node;
  return const_cast<laglab_node*>(node);
}

void tick(void* self, std::int64_t number, const double* /*input*/) {
  const auto* node = static_cast<const laglab_node*>(self);
  const std::string_view fault = node->setting(node, "fault");
  if (node->address != LAGLAB_SERVER || number != 77) return;
  if (fault == "nan") laglab_placed(node, number, 0, {NAN, 0, 0, 0});
  if (fault == "handle") a_client->send(a_client, LAGLAB_SERVER, "", 1);
  if (fault == "throw") throw std::runtime_error("oops");
  if (fault == "abort") std::abort();
}

}  // namespace

const laglab_netcode* laglab_netcode_entry() {
  static const laglab_netcode netcode{.abi = LAGLAB_NETCODE_ABI, .start = start, .tick = tick};
  return &netcode;
}

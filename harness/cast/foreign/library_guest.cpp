// A user's netcode in a shared library, called through laglab/netcode.h.
#include <fmt/core.h>

#include "cast/foreign/guest.hpp"
#include "catalog/shared_library.hpp"
#include "metrics/errors.hpp"

namespace laglab::foreign {

namespace {

const laglab_netcode& netcode_of(const SharedLibrary& library) {
  const laglab_netcode* netcode = library.function<const laglab_netcode*()>(
      "laglab_netcode_entry", "<laglab/netcode.h> declares for a netcode to define")();
  if (netcode != nullptr) library.require_abi(netcode->abi, LAGLAB_NETCODE_ABI, "laglab/netcode.h");
  if (netcode == nullptr || netcode->start == nullptr) {
    throw InputError(
        fmt::format("the plug-in {} gives no `start` from laglab_netcode_entry", library.path()));
  }
  if ((netcode->traits & (LAGLAB_KICKS | LAGLAB_ROUNDS)) != 0 && netcode->event == nullptr) {
    throw InputError(fmt::format("the plug-in {} has LAGLAB_KICKS or LAGLAB_ROUNDS, but no `event`",
                                 library.path()));
  }
  return *netcode;
}

std::string_view text_at(const char* text) { return text == nullptr ? "" : text; }

class LibraryGuest final : public Guest {
 public:
  explicit LibraryGuest(const Props& props);

  unsigned greet() override { return netcode_.traits; }
  void play(const Turn& turn, Host& host) override;

 private:
  struct Instance {
    laglab_node node;
    void* self = nullptr;
  };

  static LibraryGuest& behind(const laglab_node* node) {
    return *static_cast<LibraryGuest*>(node->host);
  }

  /// No exception may pass through the library, so the first waits until its call returns.
  template <class Answer>
  static void guarded(const laglab_node* node, Answer answer) {
    LibraryGuest& guest = behind(node);
    if (guest.thrown_ || guest.host_ == nullptr) return;
    try {
      if (node->address != guest.called_) {
        throw Misbehaviour("bad_call", "it used another node's laglab_node; keep none in a global");
      }
      answer(*guest.host_);
    } catch (...) {
      guest.thrown_ = std::current_exception();
    }
  }

  laglab_node blank_node(const Scenario& scenario);
  void make_call(Instance& instance, const Call& call) const;

  SharedLibrary library_;
  const laglab_netcode& netcode_;
  std::vector<const char*> input_names_;
  /// The server's comes first.
  std::vector<Instance> instances_;
  Host* host_ = nullptr;
  Address called_ = 0;
  std::exception_ptr thrown_;
};

LibraryGuest::LibraryGuest(const Props& props)
    : Guest(*props.scenario.model_code),
      library_(props.scenario.model_code->path),
      netcode_(netcode_of(library_)) {
  for (const Field& field : props.game->schema().input.fields())
    input_names_.push_back(field.name.c_str());
  instances_.assign(props.scenario.clients.size() + 1, {blank_node(props.scenario)});
}

laglab_node LibraryGuest::blank_node(const Scenario& scenario) {
  laglab_node blank{.clients = static_cast<std::int32_t>(scenario.clients.size()),
                    .tick_rate = scenario.tick_rate.hertz(),
                    .input_count = static_cast<std::int32_t>(input_names_.size()),
                    .input_names = input_names_.data(),
                    .host = this};
  blank.send = [](const laglab_node* node, std::int32_t to, const void* bytes, std::size_t size) {
    guarded(node, [&](Host& host) {
      if (bytes == nullptr && size > 0) throw Misbehaviour("bad_call", "it sent a null pointer");
      host.send(to, {static_cast<const std::uint8_t*>(bytes), size});
    });
  };
  blank.wake_at = [](const laglab_node* node, std::int64_t time) {
    guarded(node, [&](Host& host) { host.wake_at(Time{time}); });
  };
  blank.setting = [](const laglab_node* node, const char* name) {
    return behind(node).setting(text_at(name));
  };
  blank.count = [](const laglab_node* node, const char* name, double amount) {
    guarded(node, [&](Host& host) { host.count(text_at(name), amount); });
  };
  blank.sample = [](const laglab_node* node, const char* name, double value) {
    guarded(node, [&](Host& host) { host.sample(text_at(name), value); });
  };
  blank.fail = [](const laglab_node* node, const char* message) {
    guarded(node, [&](Host&) { throw Misbehaviour("code_failed", std::string(text_at(message))); });
  };
  blank.report = [](const laglab_node* node, std::int32_t kind, const double* values,
                    std::size_t count) {
    guarded(node, [&](Host& host) { host.report(kind, {values, count}); });
  };
  return blank;
}

void LibraryGuest::play(const Turn& turn, Host& host) {
  Instance& instance = instances_[turn.node + 1];
  instance.node.address = called_ = turn.node;
  instance.node.now = turn.now.count();
  for (const Call& call : turn.calls) {
    host.begin(call);
    host_ = &host;
    try {
      make_call(instance, call);
    } catch (const std::exception& error) {
      throw Misbehaviour("crash", std::string("it threw an exception: ") + error.what());
    } catch (...) {
      throw Misbehaviour("crash", "it threw an exception");
    }
    host_ = nullptr;
    if (thrown_) std::rethrow_exception(thrown_);
    host.end();
  }
}

void LibraryGuest::make_call(Instance& instance, const Call& call) const {
  const auto offer = [&](auto* function, auto... arguments) {
    if (function != nullptr) function(instance.self, arguments...);
  };
  switch (call.kind) {
    case Call::Kind::start:
      instance.node.seed = static_cast<std::uint32_t>(call.number);
      instance.node.is_spectator = call.other;
      instance.self = netcode_.start(&instance.node);
      return;
    case Call::Kind::receive:
      return offer(netcode_.receive, call.other, call.bytes.data(), call.bytes.size(),
                   call.arrival.count());
    case Call::Kind::tick:
      return offer(netcode_.tick, call.number, call.input.empty() ? nullptr : call.input.data());
    case Call::Kind::wake: return offer(netcode_.wake);
    case Call::Kind::event:
      return offer(netcode_.event, static_cast<std::int32_t>(call.number), call.other);
    case Call::Kind::stop: return offer(netcode_.stop);
  }
}

}  // namespace

std::unique_ptr<Guest> make_library_guest(const Props& props) {
  return std::make_unique<LibraryGuest>(props);
}

}  // namespace laglab::foreign

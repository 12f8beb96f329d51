// Chooses which entities one client's snapshot has room for. Each gains priority while it waits,
// faster when it is near, so that none waits for ever.
#pragma once

#include <span>
#include <vector>

#include "netcode/authoritative/server/scene.hpp"
#include "netcode/authoritative/view.hpp"

namespace laglab {

/// What a snapshot is made from.
struct Composition {
  const RoomFormat& format;
  const Scene& scene;
  Slot viewer;
  ConstRow own;
  std::span<const EntityId> visible;
  const View* baseline;
};

class Budget {
 public:
  /// Fills `view`, deferring what does not fit.
  void compose(const Composition& parts, ViewCodec& codec, View& view);

 private:
  struct Claim {
    EntityId id = 0;
    double priority = 0;
    std::int64_t bits = 0;
    bool granted = false;
  };

  void renew_claims(const Composition& parts, const ViewCodec& codec);
  void fill(const Composition& parts, const ViewCodec& codec, View& view) const;

  /// In order of id.
  std::vector<Claim> claims_;
  std::vector<Claim> earlier_;
  std::vector<Claim*> ranked_;
  BitWriter trial_;
};

}  // namespace laglab

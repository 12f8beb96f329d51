#include "netcode/authoritative/server/budget.hpp"

#include <algorithm>

namespace laglab {

namespace {

/// An entity this many metres away gains priority half as fast as one at arm's length.
constexpr double half_priority_distance = 10;
/// The header and the checksum, at their usual largest.
constexpr std::int64_t framing_bits = 14 * 8;

double weight_of(const Composition& parts, EntityId id) {
  const Scene& scene = parts.scene;
  if (parts.viewer < 0 || !scene.has_position(parts.viewer) || !scene.has_position(id)) return 1;
  const double distance = length(scene.pose(id).position - scene.pose(parts.viewer).position);
  return 1 / (1 + distance / half_priority_distance);
}

}  // namespace

void Budget::renew_claims(const Composition& parts, const ViewCodec& codec) {
  earlier_.swap(claims_);
  claims_.clear();
  auto earlier = earlier_.begin();
  View::Cursor before(parts.format, codec.or_nothing(parts.baseline));
  for (const EntityId id : parts.visible) {
    while (earlier != earlier_.end() && earlier->id < id) ++earlier;
    const bool waited = earlier != earlier_.end() && earlier->id == id && !earlier->granted;
    trial_.clear();
    codec.write_entity(trial_, id, parts.scene.row(id), before.seek(id));
    const std::int64_t bits = trial_.bit_count();
    // One bit says that nothing has changed, which is never worth holding back.
    claims_.push_back(
        {id, (waited ? earlier->priority : 0) + weight_of(parts, id), bits, bits <= 1});
  }
}

void Budget::fill(const Composition& parts, const ViewCodec& codec, View& view) const {
  copy_row(parts.own, view.start(parts.format));
  View::Cursor before(parts.format, codec.or_nothing(parts.baseline));
  for (const Claim& claim : claims_) {
    if (claim.granted) {
      copy_row(parts.scene.row(claim.id), view.add(parts.format, claim.id));
    } else {
      view.defer(parts.format, claim.id, before.seek(claim.id));
    }
  }
}

void Budget::compose(const Composition& parts, ViewCodec& codec, View& view) {
  renew_claims(parts, codec);
  fill(parts, codec, view);
  trial_.clear();
  codec.write(trial_, view, parts.baseline);
  const NetcodeSettings& settings = parts.format.settings;
  std::int64_t left = round_to_whole(8 * settings.budget / settings.snapshot_rate.hertz()) -
                      framing_bits - trial_.bit_count();

  ranked_.clear();
  for (Claim& claim : claims_) {
    if (!claim.granted) ranked_.push_back(&claim);
  }
  std::ranges::sort(ranked_, [](const Claim* a, const Claim* b) {
    return a->priority != b->priority ? a->priority > b->priority : a->id < b->id;
  });
  for (Claim* claim : ranked_) {
    // The first always goes, or too small a budget would freeze the whole world.
    claim->granted = claim->bits <= left || claim == ranked_.front();
    if (claim->granted) left -= claim->bits;
  }
  fill(parts, codec, view);
}

}  // namespace laglab

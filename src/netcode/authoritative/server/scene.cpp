#include "netcode/authoritative/server/scene.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <utility>

namespace laglab {

namespace {

/// An entity leaves view this much further out than it enters, so that one at the edge does not
/// flicker and get sent whole again and again.
constexpr double leaving_ratio = 1.1;
constexpr std::int64_t cells_a_row = std::int64_t{1} << 32;

}  // namespace

Scene::Scene(const RoomFormat& format)
    : format_(format), in_sight_(format.entity_count()), found_(format.entity_count() / 64 + 1) {
  everything_.start(format);
  for (EntityId id = 0; id < format.entity_count(); ++id) everything_.add(format, id);
  for (View::Cursor entity(format, everything_); !entity.done(); entity.next())
    entries_.push_back(entity.entry());
  entries_.push_back(everything_.end());
}

std::int64_t Scene::cell_of(Vec3 position) const {
  const auto index = [side = format_.interest * leaving_ratio](double metres) {
    return static_cast<std::int64_t>(std::clamp(std::floor(metres / side), -1e9, 1e9));
  };
  return index(position.y) * cells_a_row + index(position.x);
}

void Scene::capture(Tick tick, const World& world) {
  tick_ = tick;
  existing_.clear();
  for (View::Editor entity(format_, everything_); !entity.done(); entity.next()) {
    const EntityId id = entity.id();
    if (!world.exists(id)) continue;
    existing_.push_back(id);
    format_.seen(id).project(world.row(id), entity.row());
  }
  if (format_.interest == 0) return;

  placed_.clear();
  placeless_.clear();
  for (const EntityId id : existing_) {
    if (has_position(id)) {
      const Vec3 position = pose(id).position;
      placed_.push_back({cell_of(position), id, position.x, position.y});
    } else {
      placeless_.push_back(id);
    }
  }
  std::ranges::sort(placed_, {}, &Placed::cell);
}

void Scene::update_visible(Slot viewer, std::vector<EntityId>& visible) {
  if (format_.interest == 0 || viewer < 0 || !has_position(viewer)) {
    visible = existing_;
  } else {
    find_near(pose(viewer).position, visible);
  }
  std::erase(visible, viewer);
}

void Scene::find_near(Vec3 eye, std::vector<EntityId>& visible) {
  const double entering = format_.interest * format_.interest;
  const double leaving = entering * leaving_ratio * leaving_ratio;
  for (const EntityId id : visible) in_sight_[id] = 1;
  const auto note = [&](EntityId id, bool seen) {
    found_[id / 64] |= std::uint64_t{seen} << (id % 64);
  };
  for (const EntityId id : placeless_) note(id, true);
  const std::array<double, 2> reach{entering, leaving};
  const std::int64_t cell = cell_of(eye);
  for (const std::int64_t middle : {cell - cells_a_row, cell, cell + cells_a_row}) {
    for (auto other = std::ranges::lower_bound(placed_, middle - 1, {}, &Placed::cell);
         other != placed_.end() && other->cell <= middle + 1; ++other) {
      const Vec3 apart{other->x - eye.x, other->y - eye.y, 0};
      note(other->id, dot(apart, apart) <= reach[in_sight_[other->id]]);
    }
  }
  for (const EntityId id : visible) in_sight_[id] = 0;

  visible.clear();
  for (std::size_t word = 0; word < found_.size(); ++word) {
    for (std::uint64_t bits = std::exchange(found_[word], 0); bits != 0; bits &= bits - 1) {
      visible.push_back(static_cast<EntityId>(64 * word + std::countr_zero(bits)));
    }
  }
}

void Scene::show(std::span<const EntityId> ids, View& view) const {
  for (auto id = ids.begin(); id != ids.end();) {
    const EntityId first = *id;
    EntityId end = first;
    for (; id != ids.end() && *id == end; ++id) ++end;
    view.add_run(entries_[first], entries_[end]);
  }
}

}  // namespace laglab

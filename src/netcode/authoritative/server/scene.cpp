#include "netcode/authoritative/server/scene.hpp"

#include <algorithm>
#include <cmath>

namespace laglab {

namespace {

/// An entity leaves view this much further out than it enters, so that one at the edge does not
/// flicker and get sent whole again and again.
constexpr double leaving_ratio = 1.1;
constexpr std::int64_t cells_a_row = std::int64_t{1} << 32;

}  // namespace

Scene::Scene(const RoomFormat& format) : format_(format) {
  std::size_t size = 0;
  for (EntityId id = 0; id < format.entity_count(); ++id) {
    offsets_.push_back(size);
    size += format.seen(id).width();
  }
  // One more, so that a type with nothing to show still has a place.
  words_.resize(size + 1);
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
  for (EntityId id = 0; id < world.size(); ++id) {
    if (!world.exists(id)) continue;
    existing_.push_back(id);
    const Projection& seen = format_.seen(id);
    seen.project(world.row(id), {&words_[offsets_[id]], seen.width()});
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
    std::erase(visible, viewer);
    return;
  }
  const Vec3 eye = pose(viewer).position;
  const double entering = format_.interest * format_.interest;
  const double leaving = entering * leaving_ratio * leaving_ratio;
  found_ = placeless_;
  for (const std::int64_t row : {-cells_a_row, std::int64_t{0}, cells_a_row}) {
    const std::int64_t middle = cell_of(eye) + row;
    for (auto other = std::ranges::lower_bound(placed_, middle - 1, {}, &Placed::cell);
         other != placed_.end() && other->cell <= middle + 1; ++other) {
      const Vec3 apart{other->x - eye.x, other->y - eye.y, 0};
      const double squared = dot(apart, apart);
      if (squared > leaving || other->id == viewer) continue;
      if (squared <= entering || std::ranges::binary_search(visible, other->id)) {
        found_.push_back(other->id);
      }
    }
  }
  std::ranges::sort(found_);
  visible.swap(found_);
}

}  // namespace laglab

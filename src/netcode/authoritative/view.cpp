#include "netcode/authoritative/view.hpp"

#include "core/hash.hpp"

namespace laglab {

namespace {

void write_ids(BitWriter& writer, const std::vector<EntityId>& ids) {
  writer.write_number(static_cast<std::uint32_t>(ids.size()), 0);
  EntityId next = 0;
  for (const EntityId id : ids) {
    writer.write_number(id - next, 0);
    next = id + 1;
  }
}

bool read_ids(BitReader& reader, EntityId limit, std::vector<EntityId>& ids) {
  ids.clear();
  std::int64_t next = 0;
  for (std::uint32_t count = reader.read_number(0); count > 0; --count) {
    next += reader.read_number(0);
    if (next >= limit || !reader.ok()) return false;
    ids.push_back(static_cast<EntityId>(next++));
  }
  return true;
}

}  // namespace

std::uint64_t View::hash() const { return hash_words({words_.data(), size_}); }

void View::grow() { words_.resize(size_ + 1); }

ViewCodec::ViewCodec(const RoomFormat& format)
    : format_(format), may_defer_(format.settings.budget > 0) {
  nothing_.start(format);
}

void ViewCodec::list_differences(const View& view, const View& baseline) {
  removed_.clear();
  added_.clear();
  View::Cursor now(format_, view);
  View::Cursor before(format_, baseline);
  while (!now.done() || !before.done()) {
    if (now.id() == before.id()) [[likely]] {
      now.next();
      before.next();
    } else if (now.id() < before.id()) {
      added_.push_back(now.id());
      now.next();
    } else {
      removed_.push_back(before.id());
      before.next();
    }
  }
}

void ViewCodec::write(BitWriter& writer, const View& view, const View* baseline,
                      std::optional<Stamps> stamps) {
  if (baseline != nullptr) {
    format_.own.codec().write_delta(writer, view.own(format_), baseline->own(format_));
  } else {
    format_.own.codec().write_whole(writer, view.own(format_));
    baseline = &nothing_;
  }
  list_differences(view, *baseline);
  write_ids(writer, removed_);
  write_ids(writer, added_);

  View::Cursor before(format_, *baseline);
  for (View::Cursor now(format_, view); !now.done(); now.next()) {
    if (may_defer_) writer.write_flag(now.is_deferred());
    if (now.is_deferred()) continue;
    const ConstRow earlier = before.seek(now.id());
    // Under a budget, a baseline's row may be older than its snapshot.
    if (stamps && !may_defer_ && !earlier.empty()) {
      writer.append(shared_delta(now.id(), now.row(), earlier, *stamps));
    } else {
      write_entity(writer, now.id(), now.row(), earlier);
    }
  }
}

const BitWriter& ViewCodec::shared_delta(EntityId id, ConstRow row, ConstRow before,
                                         Stamps stamps) {
  if (deltas_.empty()) deltas_.resize(2 * static_cast<std::size_t>(format_.entity_count()));
  Delta& delta = deltas_[2 * id + (stamps.baseline & 1)];
  if (delta.stamps != stamps) {
    delta.stamps = stamps;
    delta.bits.clear();
    write_entity(delta.bits, id, row, before);
  }
  return delta.bits;
}

void ViewCodec::write_entity(BitWriter& writer, EntityId id, ConstRow row, ConstRow before) const {
  const RowCodec& codec = format_.seen(id).codec();
  if (before.empty()) {
    codec.write_whole(writer, row);
  } else {
    codec.write_delta(writer, row, before);
  }
}

bool ViewCodec::read(BitReader& reader, View& view, const View* baseline) {
  const Row own = view.start(format_);
  if (baseline != nullptr) {
    format_.own.codec().read_delta(reader, own, baseline->own(format_));
  } else {
    format_.own.codec().read_whole(reader, own);
    baseline = &nothing_;
  }
  if (!read_ids(reader, format_.entity_count(), removed_) ||
      !read_ids(reader, format_.entity_count(), added_) || !carry_over(view, *baseline)) {
    return false;
  }
  read_entities(reader, view);
  return reader.ok();
}

bool ViewCodec::carry_over(View& view, const View& baseline) const {
  auto removed = removed_.begin();
  auto added = added_.begin();
  View::Cursor before(format_, baseline);
  while (removed != removed_.end() || added != added_.end()) {
    const bool adds = removed == removed_.end() || (added != added_.end() && *added <= *removed);
    const EntityId id = adds ? *added++ : *removed++;
    const Word* run = before.entry();
    before.seek(id);
    view.add_run(run, before.entry());
    if ((before.id() == id) == adds) return false;
    if (adds) {
      view.defer(format_, id, {});
    } else {
      before.next();
    }
  }
  view.add_run(before.entry(), baseline.end());
  return true;
}

void ViewCodec::read_entities(BitReader& reader, View& view) const {
  auto added = added_.begin();
  for (View::Editor entity(format_, view); !entity.done(); entity.next()) {
    const bool is_new = added != added_.end() && *added == entity.id();
    if (is_new || may_defer_) [[unlikely]] {
      added += is_new ? 1 : 0;
      entity.set_deferred(may_defer_ && reader.read_flag());
      if (entity.is_deferred()) continue;
    }
    const RowCodec& codec = format_.seen(entity.id()).codec();
    if (is_new || entity.row().empty()) {
      codec.read_whole(reader, entity.row());
    } else {
      codec.apply_delta(reader, entity.row());
    }
  }
}

}  // namespace laglab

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
    const EntityId now_id = now.id();
    const EntityId before_id = before.id();
    if (now_id < before_id) added_.push_back(now_id);
    if (before_id < now_id) removed_.push_back(before_id);
    if (now_id <= before_id) now.next();
    if (before_id <= now_id) before.next();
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

void ViewCodec::read_entity(BitReader& reader, View& view, EntityId id, ConstRow before) const {
  const RowCodec& codec = format_.seen(id).codec();
  if (may_defer_ && reader.read_flag()) {
    view.defer(format_, id, before);
  } else if (before.empty()) {
    codec.read_whole(reader, view.add(format_, id));
  } else {
    codec.read_delta(reader, view.add(format_, id), before);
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
  return read_ids(reader, format_.entity_count(), removed_) &&
         read_ids(reader, format_.entity_count(), added_) && read_entities(reader, view, *baseline);
}

bool ViewCodec::read_entities(BitReader& reader, View& view, const View& baseline) const {
  auto removed = removed_.begin();
  auto added = added_.begin();
  View::Cursor before(format_, baseline);
  while (!before.done() || added != added_.end()) {
    const EntityId id = before.id();
    if (added != added_.end() && *added <= id) {
      if (*added == id) return false;
      read_entity(reader, view, *added++, {});
      continue;
    }
    if (removed != removed_.end() && *removed == id) {
      ++removed;
    } else {
      read_entity(reader, view, id, before.row());
    }
    before.next();
  }
  return removed == removed_.end() && reader.ok();
}

}  // namespace laglab

#include "metrics/defining.hpp"

namespace laglab::defining {

Count size_of(const std::function<const Histogram&(const Tally&)>& samples) {
  return number([samples](const Tally& tally) { return samples(tally).count(); });
}

double always(const Tally& /*tally*/) { return 1; }

Definition distribution(std::string name, Unit unit, std::string meaning,
                        std::function<const Histogram&(const Tally&)> samples) {
  return {std::move(name), unit, Better::lower, std::move(meaning), std::move(samples)};
}

Definition count(std::string name, Better better, std::string meaning, Count amount, Count known) {
  auto read = [amount = std::move(amount), known = std::move(known)](const Tally& tally) {
    return Fraction{amount(tally), known(tally) > 0 ? 1.0 : 0.0};
  };
  return {std::move(name), Unit::number, better, std::move(meaning), {}, read, Pooling::sum};
}

Definition ratio(std::string name, Unit unit, Better better, std::string meaning, Count amount,
                 Count among) {
  auto read = [amount = std::move(amount), among = std::move(among)](const Tally& tally) {
    return Fraction{amount(tally), among(tally)};
  };
  return {std::move(name), unit, better, std::move(meaning), {}, read, Pooling::ratio};
}

Definition rate(std::string name, Unit unit, Better better, std::string meaning, Count amount,
                Count known) {
  auto seconds = [known = std::move(known)](const Tally& tally) {
    return known(tally) > 0 ? tally.seconds : 0;
  };
  return pooled(
      Pooling::mean_per_client, unit,
      ratio(std::move(name), unit, better, std::move(meaning), std::move(amount), seconds));
}

Definition pooled(Pooling pooling, Unit unit, Definition definition) {
  definition.unit = unit;
  definition.pooling = pooling;
  return definition;
}

Definition headline(Definition definition, std::vector<std::string> endings) {
  definition.headlines = std::move(endings);
  return definition;
}

Definition rare_events(Definition definition) {
  definition.tolerance = {.share = 0.2, .floor = definition.unit == Unit::hertz ? 0.05 : 3};
  return definition;
}

Definition counted_by(std::string count, Definition definition) {
  definition.counted_by = std::move(count);
  return definition;
}

Definition known_to_client(Definition definition) {
  definition.vantage = Vantage::client;
  return definition;
}

Definitions seen_from(Vantage vantage, Definitions definitions) {
  for (Definition& definition : definitions) definition.vantage = vantage;
  return definitions;
}

}  // namespace laglab::defining

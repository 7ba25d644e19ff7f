#include <random>
#include <vector>

#include "callbacks/trace/format/decode.hpp"
#include "callbacks/trace/format/encode_crossing.hpp"
#include "callbacks/trace/format/option_values.hpp"
#include "callbacks/trace/format/records/counters.hpp"
#include "callbacks/trace/format/records/process.hpp"
#include "tests/support/catch.hpp"

using namespace lifeline;
using namespace lifeline::format;

namespace {

// Of any length, and often at the edge of one.
uint64_t any_number(std::mt19937_64& random) {
  const uint64_t edge = (uint64_t{1} << random() % 64) * 2 - random() % 3;
  return random() % 2 == 0 ? edge : random() >> random() % 64;
}

RawRecord decode_one(const std::vector<Word>& words, size_t count) {
  REQUIRE(std::count(words.begin(), words.begin() + count, 0) == 0);
  Decoder decoder(words.data(), count, 0);
  RawRecord record;
  REQUIRE(decoder.next(record));
  REQUIRE(decoder.words_left() == 0);
  return record;
}

}  // namespace

TEST_CASE("enters and leaves survive in every form, with no word zero") {
  std::mt19937_64 random(1);
  std::vector<Word> words(max_crossing_words);
  for (int i = 0; i < 5000; ++i) {
    const Tag tag = i % 2 == 0 ? Tag::enter : Tag::leave;
    const auto region = static_cast<RegionId>(any_number(random) >> random() % 64);
    const Ticks delta = any_number(random) >> random() % 64;
    const RawRecord record = decode_one(words, encode_crossing(tag, region, delta, words.data()));
    REQUIRE((record.is<Enter>() == (tag == Tag::enter) && record.region == region &&
             record.time == delta));
  }
}

TEST_CASE("numbers, texts and lists survive, with no word zero") {
  std::mt19937_64 random(2);
  for (int i = 0; i < 2000; ++i) {
    std::vector<uint64_t> values(random() % 80);
    for (uint64_t& value : values) value = any_number(random);
    const CounterTotals list{{values.data(), values.size()}};
    std::vector<Word> words(max_words(list) + 400);
    std::vector<uint64_t> read;
    decode_one(words, encode(list, 0, words.data()))
        .as<CounterTotals>()
        .values.for_each([&](uint64_t value) { read.push_back(value); });
    REQUIRE(read == values);

    const Value value{any_number(random), static_cast<int64_t>(any_number(random))};
    const auto decoded = decode_one(words, encode(value, 0, words.data())).as<Value>();
    REQUIRE((decoded.label == value.label && decoded.value == value.value));

    const std::string zeros(random() % 1000, '\0');
    REQUIRE(decode_one(words, encode(Note{zeros}, 0, words.data())).as<Note>().text ==
            std::string(zeros.size(), ' '));
  }
}

TEST_CASE("random words never lead the decoder outside them") {
  std::mt19937_64 random(3);
  for (int i = 0; i < 20000; ++i) {
    std::vector<Word> words(1 + random() % 12);
    for (Word& word : words) word = random() & (random() % 2 == 0 ? ~0U : 0xffff07fc);
    const auto* const end = reinterpret_cast<const char*>(words.data() + words.size());
    Decoder decoder(words.data(), words.size(), 0);
    for (RawRecord record; decoder.next(record);) {
      const Text text = record.is_crossing() ? Text() : record.as<Note>().text;
      REQUIRE((decoder.words_left() < words.size() && (text.empty() || text.end() <= end)));
    }
  }
}

TEST_CASE("option values are read as people type them") {
  using options::parse;
  CHECK(parse(options::delay, "1.5") == 1'500'000'000);
  CHECK(parse(options::delay, " 20 MS ") == 20'000'000);
  CHECK(parse(options::delay, "2min") == 120'000'000'000);
  CHECK(parse(options::max_size, "1.5 MiB") == 3 << 19);
  CHECK(parse(options::sample, "2kHz") == 2000);
  CHECK(parse(options::launched, "1798901091880003071") == 1798901091880003071);
  CHECK(parse(options::locks, "ALL") == 1);
  CHECK(parse(options::sources, " MPI,,regions; ") == 0b10001);
  for (const char* bad : {"", "-1", "1e3", "1,5s", "soon", "1 day", "99999999999h"}) {
    CHECK_FALSE(parse(options::delay, bad));
  }
  CHECK_FALSE(parse(options::sources, "regions,cuda"));
}

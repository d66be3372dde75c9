#pragma once

#include "rvsdg/Hash.hpp"

#include <algorithm>
#include <bit>
#include <memory_resource>
#include <utility>
#include <vector>

namespace jlm::rvsdg {

/// A hash map in one array, for the many small tables of a conversion. The standard one, with a
/// heap node per entry, spends most of its time on cache misses. An insertion moves the entries.
template <class Key, class Value>
class FlatMap {
public:
  explicit FlatMap(std::pmr::memory_resource *memory = std::pmr::get_default_resource())
      : buckets_(memory) {}

  Value *Find(const Key &key) {
    Bucket *bucket = buckets_.empty() ? nullptr : &BucketFor(key);
    return bucket && bucket->isUsed ? &bucket->value : nullptr;
  }

  const Value *Find(const Key &key) const { return const_cast<FlatMap *>(this)->Find(key); }

  Value &operator[](const Key &key) {
    Bucket *bucket = buckets_.empty() ? nullptr : &BucketFor(key);
    if (bucket && bucket->isUsed)
      return bucket->value;
    if (Reserve(++size_) || !bucket)
      bucket = &BucketFor(key);
    return (*bucket = {key, true, Value()}).value;
  }

  /// Makes room for so many entries in all, and says whether that moved them.
  bool Reserve(size_t count) {
    const bool isFull = count * 4 > buckets_.size() * 3;
    if (isFull)
      Rehash(std::bit_ceil(std::max<size_t>(4, (count * 4 / 3) + 1)));
    return isFull;
  }

private:
  struct Bucket {
    Key key{};
    bool isUsed = false;
    Value value{};
  };

  Bucket &BucketFor(const Key &key) {
    const size_t mask = buckets_.size() - 1;
    size_t index = MixHash(0, HashOf(key)) & mask;
    while (buckets_[index].isUsed && buckets_[index].key != key)
      index = (index + 1) & mask;
    return buckets_[index];
  }

  void Rehash(size_t numBuckets) {
    std::pmr::vector<Bucket> old(numBuckets, buckets_.get_allocator());
    old.swap(buckets_);
    for (Bucket &bucket : old) {
      if (Bucket *target = bucket.isUsed ? &BucketFor(bucket.key) : nullptr)
        *target = std::move(bucket);
    }
  }

  std::pmr::vector<Bucket> buckets_;
  size_t size_ = 0;
};

} // namespace jlm::rvsdg

// Calls generated kernels with many sizes and overlaps, and prints what they did to memory.
//
// Each call is first made to the kernel's probe, a twin that reports its accesses. A call that
// would leave its arrays is dropped. For the others, the data is put directly before or behind a
// page that traps, so that an access too many is seen even if it is only a load.

#include <sys/mman.h>

#include <algorithm>
#include <array>
#include <cinttypes>
#include <cmath>
#include <cstdio>
#include <cstring>
#include <map>
#include <random>
#include <string_view>
#include <vector>

namespace {

constexpr long ArenaElements = 1 << 16;
constexpr long PageBytes = 1 << 16;
/// Around what a call touches, so many elements are checked for stray stores.
constexpr long Margin = 64;
constexpr int NumSizes = 3; // As in kernel.py; the row length follows them.
constexpr int CallsPerLoop = 150;
constexpr int CallsPerNest = 60;

using Kernel = uint64_t(char **arrays, const long *sizes);

uint64_t Mix(uint64_t hash, uint64_t value) {
  hash = (hash ^ value) * 0x100000001b3;
  return hash ^ hash >> 29;
}

/// Elements `[low, high)`.
struct Extent {
  long low = ArenaElements;
  long high = 0;

  bool Overlaps(const Extent &other) const { return low < other.high && other.low < high; }
  void Cover(const Extent &other) {
    *this = {std::min(low, other.low), std::max(high, other.high)};
  }
};

/// The memory for all arrays of one element type, which is named by a letter as in kernel.py.
class Arena {
public:
  explicit Arena(char type)
      : type_(type), size_(type == 'b'                  ? 1
                           : type == 'h'                ? 2
                           : type == 'w' || type == 'f' ? 4
                                                        : 8),
        pristine_(ArenaElements * size_) {
    std::mt19937_64 random(type);
    for (long i = 0; i < ArenaElements; ++i) {
      // Equal values, and zeros, must be common.
      const uint64_t bits = random() % 2 ? random() : random() % 8;
      const double wide = static_cast<double>(bits % 1999) / 1000 - (bits < 4 ? 0 : 1);
      const auto narrow = static_cast<float>(wide);
      const void *value = type == 'd' ? &wide : type == 'f' ? (const void *)&narrow : &bits;
      std::memcpy(&pristine_[i * size_], value, size_);
    }
    scratch_ = pristine_;
    void *mapped = mmap(nullptr, pristine_.size() + 2 * PageBytes, PROT_NONE,
                        MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    guarded_ = static_cast<char *>(mapped) + PageBytes;
    mprotect(guarded_, pristine_.size(), PROT_READ | PROT_WRITE);
  }

  char *ForProbe(long index) { return scratch_.data() + index * size_; }
  long IndexInProbe(const char *address) const { return (address - scratch_.data()) / size_; }

  /// Undoes the probe, and lays out the data for the real call.
  void Prepare(const Extent &used, bool trapsBehind) {
    window_ = {};
    if (used.low >= used.high)
      return;
    window_ = {trapsBehind ? std::max(used.low - Margin, 0L) : used.low,
               trapsBehind ? used.high : std::min(used.high + Margin, ArenaElements)};
    shift_ = trapsBehind ? ArenaElements - used.high : -used.low;
    for (char *target : {ForProbe(window_.low), ForKernel(window_.low)})
      std::memcpy(target, &pristine_[window_.low * size_], (window_.high - window_.low) * size_);
  }

  char *ForKernel(long index) const { return guarded_ + (index + shift_) * size_; }

  uint64_t Hash(uint64_t hash) const {
    for (long i = window_.low; i < window_.high; ++i) {
      const char *element = ForKernel(i);
      const bool isNaN = (type_ == 'f' && std::isnan(*reinterpret_cast<const float *>(element))) ||
                         (type_ == 'd' && std::isnan(*reinterpret_cast<const double *>(element)));
      uint64_t bits = 0;
      std::memcpy(&bits, element, size_);
      hash = Mix(hash, isNaN ? 1 : bits);
    }
    return hash;
  }

private:
  char type_;
  long size_;
  std::vector<char> pristine_;
  std::vector<char> scratch_;
  char *guarded_;
  Extent window_;
  long shift_ = 0;
};

struct Array {
  Arena *arena;
  long start;
  Extent used = {};
};

std::map<char, Arena> arenas;
std::vector<Array> arrays;
bool leftArena;

/// Single loops get every small trip count. In nests, at most one loop is long.
std::array<long, NumSizes + 1> DrawSizes(std::mt19937 &random, int call, bool isNest) {
  std::array<long, NumSizes + 1> sizes{};
  for (long &size : sizes)
    size = isNest ? random() % 12 + (random() % 4 > 0) : call % (CallsPerLoop / 2);
  if (!isNest)
    sizes[1] = random() % 80;
  if (random() % 4 == 0)
    sizes[random() % NumSizes] = isNest ? 16 + random() % 30 : 128 + random() % 200;
  const long longest = *std::max_element(sizes.begin(), sizes.begin() + NumSizes);
  // Rows that are too short run into each other.
  sizes.back() = random() % 5 ? longest + random() % 5 : random() % (longest + 1);
  return sizes;
}

/// Apart, or at a small distance from each other.
void DrawArrays(std::mt19937 &random, std::string_view types, bool mayOverlap) {
  const bool overlap = mayOverlap && random() % 5 < 2;
  const long reach = 1L << random() % 8;
  arrays.clear();
  for (const char type : types) {
    const long apart = ArenaElements * (2 * arrays.size() + 1) / (2 * types.size() + 1);
    const long start = overlap && random() % 4 ? ArenaElements / 2 + random() % reach : apart;
    arrays.push_back({&arenas.try_emplace(type, type).first->second, start});
  }
}

bool AreDisjoint() {
  for (size_t i = 0; i < arrays.size(); ++i) {
    for (size_t j = 0; j < i; ++j) {
      if (arrays[i].arena == arrays[j].arena && arrays[i].used.Overlaps(arrays[j].used))
        return false;
    }
  }
  return true;
}

/// False if the call is dropped.
bool Probe(Kernel *probe, const long *sizes, bool mayOverlap, bool trapsBehind) {
  std::vector<char *> pointers;
  for (const Array &array : arrays)
    pointers.push_back(array.arena->ForProbe(array.start));
  leftArena = false;
  probe(pointers.data(), sizes);
  for (auto &[type, arena] : arenas) {
    Extent used;
    for (const Array &array : arrays) {
      if (array.arena == &arena)
        used.Cover(array.used);
    }
    arena.Prepare(used, trapsBehind);
  }
  return !leftArena && (mayOverlap || AreDisjoint());
}

} // namespace

extern "C" void *touch(int number, void *address) {
  static uint64_t elsewhere;
  Array &array = arrays[number];
  const long index = array.arena->IndexInProbe(static_cast<char *>(address));
  if (index < 0 || index >= ArenaElements) {
    leftArena = true;
    return &elsewhere;
  }
  array.used.Cover({index, index + 1});
  return address;
}

extern "C" void exercise(const char *name, Kernel *kernel, Kernel *probe, const char *types,
                         int isNest, int mayOverlap) {
  std::mt19937 random(name[1]);
  for (int call = 0; call < (isNest ? CallsPerNest : CallsPerLoop); ++call) {
    const auto sizes = DrawSizes(random, call, isNest);
    DrawArrays(random, types, mayOverlap);
    if (!Probe(probe, sizes.data(), mayOverlap, random() % 4 > 0))
      continue;
    std::printf("%s, sizes %ld %ld %ld, row %ld, starts", name, sizes[0], sizes[1], sizes[2],
                sizes[3]);
    std::vector<char *> pointers;
    for (const Array &array : arrays) {
      pointers.push_back(array.arena->ForKernel(array.start));
      std::printf(" %ld", array.start);
    }
    uint64_t hash = kernel(pointers.data(), sizes.data());
    for (const auto &[type, arena] : arenas)
      hash = arena.Hash(hash);
    std::printf(": %016" PRIx64 "\n", hash);
  }
}

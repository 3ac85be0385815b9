// Which accesses to memory happen before which, by PTX's memory model. Kept as vector clocks.
//
// Time is one counter for the launch, which moves on at every synchronisation. An agent is whatever
// accesses memory in order: a thread, or a stream of asynchronous operations.
#pragma once

#include <map>
#include <unordered_map>

#include "machine.h"

using Time = int32_t;

// What a thread knows of an access: that it is done, and which fences have followed it.
enum Plane { kDone, kBlockFenced, kDeviceFenced, kProxyFenced };
using Times = Time __attribute__((vector_size(16)));  // by plane

// One access.
struct Stamp {
  Time time;  // zero if there has been none
  u32 pc;
  uint16_t agent;
  Access access;
  bool is_strong : 1;    // It may overlap others that are.
  bool in_lockstep : 1;  // It follows its warp's others that are.
  bool is_async : 1;
  bool in_async_proxy : 1;  // as bulk copies and wgmma are
};

// A thread's agents are neighbours, so that most clocks hold a short range of them.
inline int agent_of(int thread) { return 2 * thread; }
inline int copies_of(int thread) { return 2 * thread + 1; }
constexpr int kAgentsOfWarp = 2 * kWarpSize;

// For each agent, the time before which its accesses are known.
class Clock {
 public:
  Times floor{};              // holds for all the block's threads
  std::map<u64, Time> flags;  // by address: the releases before this time have been acquired

  bool covers(const Stamp& stamp, Plane plane) const {
    if (!stamp.is_async && stamp.time < floor[plane]) return true;
    const size_t index = stamp.agent - first_;
    return index < agents_.size() && stamp.time < agents_[index][plane];
  }

  void learn(int agent, Time time);
  void join(const Clock& other);
  void copy_plane(Plane from, Plane to);
  void clear() { floor = Times{}, flags.clear(), agents_.clear(); }

 private:
  void include(int first, int count);

  int first_ = 0;
  std::vector<Times> agents_;
};

class Order {
 public:
  explicit Order(int threads) : clocks_(threads), observed_(threads) {}

  void start_block();
  Time now() const { return now_; }
  // Returns a time that is after every access so far.
  Time tick();
  bool is_of_this_block(const Stamp& stamp) const { return stamp.time >= starts_.back(); }
  bool is_before_barrier(const Stamp& stamp) const {
    return !stamp.is_async && stamp.time < common_.floor[kDone];
  }

  bool knows(int thread, const Stamp& stamp, Plane plane = kDone) const {
    if (!is_of_this_block(stamp)) return has_acquired(thread, stamp);
    if (plane == kDone && stamp.agent == agent_of(thread)) return true;
    return common_.covers(stamp, plane) || clocks_[thread].covers(stamp, plane);
  }

  Clock& clock(int thread) { return clocks_[thread]; }
  // An agent beyond the threads' own, which is the same for one key throughout the block.
  int agent_for(const void* key);
  // Some thread must know the agent's latest access to be done by the end of the block.
  void expect_wait(const Stamp& stamp) { unawaited_[stamp.agent] = stamp; }
  void end_block();
  // Adds what these lanes have done and know to `into`.
  void publish(const Warp& warp, Mask lanes, Clock& into);
  void receive(const Warp& warp, Mask lanes, const Clock& from);
  void synchronise_block();
  void fence(int thread, Plane plane);

  // Strong accesses, through which fences order the accesses of different threads.
  void write_flag(int thread, u64 address);
  void read_flag(int thread, u64 address);
  void acquire(int thread, Plane plane);

 private:
  struct Release {
    u64 address;
    Time time;
    Clock clock;
  };

  // Counted in the order in which the blocks ran.
  i64 block_of(const Stamp& stamp) const;
  bool has_acquired(int thread, const Stamp& stamp) const;

  Time now_ = 1;
  std::vector<Time> starts_;  // by block
  Clock common_;              // what every thread of the block knows
  std::vector<Clock> clocks_;
  std::vector<Clock> observed_;  // what a thread will know after its next fence
  std::unordered_map<const void*, int> agents_;
  std::map<int, Stamp> unawaited_;
  bool has_fenced_ = false;
  std::unordered_map<u64, Clock> flags_;
  std::unordered_map<i64, std::vector<Release>> releases_;  // by block
};

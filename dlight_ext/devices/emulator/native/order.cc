#include "order.h"

#include <algorithm>

void Clock::include(int first, int count) {
  if (agents_.empty()) first_ = first;
  if (first < first_) {
    agents_.insert(agents_.begin(), first_ - first, Times{});
    first_ = first;
  }
  if (size_t(first + count - first_) > agents_.size()) agents_.resize(first + count - first_);
}

void Clock::learn(int agent, Time time) {
  include(agent, 1);
  Times& times = agents_[agent - first_];
  if (time > times[kDone]) times[kDone] = time;
}

void Clock::join(const Clock& other) {
  floor = floor > other.floor ? floor : other.floor;
  for (const auto& [address, time] : other.flags) flags[address] = std::max(flags[address], time);
  if (other.agents_.empty()) return;
  include(other.first_, other.agents_.size());
  Times* own = &agents_[other.first_ - first_];
  for (const Times& times : other.agents_) *own = *own > times ? *own : times, ++own;
}

void Clock::copy_plane(Plane from, Plane to) {
  floor[to] = floor[from];
  for (Times& times : agents_) times[to] = times[from];
}

void Order::start_block() {
  starts_.push_back(tick());
  common_.clear();
  for (Clock& clock : clocks_) clock.clear();
  for (Clock& clock : observed_) clock.clear();
  has_fenced_ = false;
  agents_.clear();
  unawaited_.clear();
}

void Order::end_block() {
  for (const auto& [agent, stamp] : unawaited_) {
    if (!common_.covers(stamp, kDone)) {
      fail_after(stamp.pc, 0, "the block ends while its shared memory is in asynchronous use");
    }
  }
}

int Order::agent_for(const void* key) {
  const int warps = (clocks_.size() + kWarpSize - 1) / kWarpSize;
  return agents_.try_emplace(key, warps * kAgentsOfWarp + agents_.size()).first->second;
}

Time Order::tick() {
  if (now_ == INT32_MAX) fail(0, "the launch synchronises too often to be checked for races");
  return ++now_;
}

i64 Order::block_of(const Stamp& stamp) const {
  return std::upper_bound(starts_.begin(), starts_.end(), stamp.time) - starts_.begin() - 1;
}

void Order::publish(const Warp& warp, Mask lanes, Clock& into) {
  const Time time = tick();
  for (int lane : Lanes{lanes}) {
    into.join(clocks_[warp.thread(lane)]);
    into.learn(agent_of(warp.thread(lane)), time);
  }
}

void Order::receive(const Warp& warp, Mask lanes, const Clock& from) {
  for (int lane : Lanes{lanes}) clocks_[warp.thread(lane)].join(from);
}

void Order::synchronise_block() {
  for (Clock& clock : clocks_) common_.join(clock), clock.clear();
  common_.floor[kDone] = tick();
}

void Order::fence(int thread, Plane plane) {
  Clock& clock = clocks_[thread];
  clock.join(common_);
  clock.learn(agent_of(thread), tick());
  clock.copy_plane(kDone, plane);
  if (plane == kDeviceFenced) clock.copy_plane(kDone, kBlockFenced);
  has_fenced_ |= plane != kProxyFenced;
}

// Any thread's fence will do if a barrier follows it. PTX promises less, but CUDA's own samples
// count on that.
void Order::write_flag(int thread, u64 address) {
  if (!has_fenced_) return;
  Clock released = clocks_[thread];
  released.join(common_);
  released.copy_plane(kBlockFenced, kDone);
  const Time time = released.flags[address] = tick();
  flags_[address].join(released);
  releases_[starts_.size() - 1].push_back({address, time, std::move(released)});
}

void Order::read_flag(int thread, u64 address) {
  if (flags_.empty()) return;
  if (auto flag = flags_.find(address); flag != flags_.end()) observed_[thread].join(flag->second);
}

void Order::acquire(int thread, Plane plane) {
  Clock acquired = observed_[thread];
  if (plane == kBlockFenced) acquired.flags.clear();
  clocks_[thread].join(acquired);
}

bool Order::has_acquired(int thread, const Stamp& stamp) const {
  const auto releases = releases_.find(block_of(stamp));
  if (releases == releases_.end()) return false;
  for (const Release& release : releases->second) {
    if (!release.clock.covers(stamp, kDeviceFenced)) continue;
    for (const Clock* clock : {&common_, &clocks_[thread]}) {
      const auto flag = clock->flags.find(release.address);
      if (flag != clock->flags.end() && flag->second >= release.time) return true;
    }
  }
  return false;
}

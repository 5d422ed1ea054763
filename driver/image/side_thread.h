#pragma once

#include <pthread.h>
#include <sched.h>

#include <thread>

namespace framegate::image {

// A thread for a few milliseconds of work, kept off the caller's core. Left alone, the kernel often
// runs two threads that wake each other on one core, and parts them too late to be of use.
template <typename Work>
std::jthread side_thread(Work work) {
  std::jthread thread([task = std::move(work)]() mutable { task(); });
  cpu_set_t cores;
  if (::sched_getaffinity(0, sizeof cores, &cores) == 0 && CPU_COUNT(&cores) > 1) {
    CPU_CLR(::sched_getcpu(), &cores);
    ::pthread_setaffinity_np(thread.native_handle(), sizeof cores, &cores);
  }
  return thread;
}

}  // namespace framegate::image

#include "supervisor/interrupt.h"

#include <sys/signalfd.h>

#include <csignal>
#include <cstring>

#include "async/stream.h"
#include "async/task.h"
#include "base/error.h"

namespace framegate {

void run_until_interrupted(const std::function<void()>& body) {
  sigset_t stopping;
  sigemptyset(&stopping);
  sigaddset(&stopping, SIGINT);
  sigaddset(&stopping, SIGTERM);
  struct sigaction on_hangup{};
  ::sigaction(SIGHUP, nullptr, &on_hangup);
  if (on_hangup.sa_handler != SIG_IGN) {  // as under nohup
    sigaddset(&stopping, SIGHUP);
  }
  // They stay blocked afterwards too: all that is left then is to write the results.
  ::pthread_sigmask(SIG_BLOCK, &stopping, nullptr);
  Stream signals(Descriptor(::signalfd(-1, &stopping, SFD_CLOEXEC)));

  signalfd_siginfo received{};
  Task work(body);
  const Task watcher([&] {
    const std::string bytes = signals.read_exactly(sizeof received).value_or("");
    std::memcpy(&received, bytes.data(), bytes.size());
    work.cancel();
    // `make` and `timeout` pass on a signal that the whole group has had already.
    for (const Deadline echoes = Deadline::after(1s); signals.read_some(echoes);) {
    }
    ::pthread_sigmask(SIG_UNBLOCK, &stopping, nullptr);
  });
  work.join();
  if (received.ssi_signo != 0) {
    throw Broken("the run was stopped by SIG{}",
                 ::sigabbrev_np(static_cast<int>(received.ssi_signo)));
  }
}

}  // namespace framegate

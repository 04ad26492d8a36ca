#include "base/interrupt.h"

#include <sys/eventfd.h>

#include <atomic>
#include <csignal>

namespace judge {
namespace {

// A signal handler can reach nothing but statics.
std::atomic<bool> seen{false};
int event = -1;

void note_interrupt(int /*signal*/) {
  seen = true;
  eventfd_write(event, 1);
}

}  // namespace

void catch_interrupts() {
  event = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
  struct sigaction action{};
  action.sa_handler = note_interrupt;
  for (int signal : {SIGINT, SIGTERM, SIGHUP}) {
    struct sigaction before{};
    sigaction(signal, nullptr, &before);
    const bool under_nohup = signal == SIGHUP && before.sa_handler == SIG_IGN;
    if (!under_nohup) sigaction(signal, &action, nullptr);
  }
  std::signal(SIGPIPE, SIG_IGN);
}

bool interrupted() { return seen; }

void throw_if_interrupted() {
  if (seen) throw Interrupted{};
}

int interrupt_fd() { return event; }

}  // namespace judge

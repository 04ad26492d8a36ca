// spawn RUNS INPUT COMMAND...: the least that running a program takes. Each run has INPUT on stdin,
// and its output is read from a pipe. Prints the wall ms and CPU ms of all runs, and the peak MiB.
// It is in C because a child's peak memory starts at that of its parent.
#define _GNU_SOURCE
#include <err.h>
#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

static double now_ms(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return now.tv_sec * 1e3 + now.tv_nsec / 1e6;
}

static double to_ms(struct timeval time) { return time.tv_sec * 1e3 + time.tv_usec / 1e3; }

static void run_once(const char* input, char** command) {
  int output[2];
  if (pipe2(output, O_CLOEXEC) != 0) err(1, "pipe");
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, 0, input, O_RDONLY, 0);
  posix_spawn_file_actions_adddup2(&actions, output[1], 1);
  pid_t child;
  errno = posix_spawnp(&child, command[0], &actions, NULL, command, environ);
  if (errno != 0) err(1, "%s", command[0]);
  posix_spawn_file_actions_destroy(&actions);
  close(output[1]);
  static char block[1 << 16];
  while (read(output[0], block, sizeof block) > 0) continue;
  close(output[0]);
  int status;
  if (waitpid(child, &status, 0) < 0 || status != 0) errx(1, "%s failed", command[0]);
}

int main(int count, char** words) {
  if (count < 4) errx(2, "usage: spawn RUNS INPUT COMMAND...");
  const double start = now_ms();
  for (int left = atoi(words[1]); left > 0; --left) run_once(words[2], words + 3);
  const double wall_ms = now_ms() - start;
  struct rusage usage;
  getrusage(RUSAGE_CHILDREN, &usage);
  printf("%f %f %f\n", wall_ms, to_ms(usage.ru_utime) + to_ms(usage.ru_stime),
         usage.ru_maxrss / 1024.0);
}

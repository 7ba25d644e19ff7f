// sockets deadline|interrupt|ready|exit: one thread in each call on a socket with a timeout. It
// runs to its deadline, or the program's handler interrupts it, or it succeeds, or the process
// exits.
#include "common.h"

#include <sys/sendfile.h>
#include <sys/socket.h>
#include <sys/uio.h>
#include <sys/un.h>

// Those that send come last.
static const char* const names[] = {"accept",   "accept4", "connect",  "read",    "readv",  "recv",
                                    "recvfrom", "recvmsg", "recvmmsg", "write",   "writev", "send",
                                    "sendto",   "sendmsg", "sendmmsg", "sendfile"};
enum { first_reader = 3, first_sender = 9 };

static long milliseconds;
static int own_end[COUNT(names)], other_end[COUNT(names)], file;
static sem_t started;
static char results[COUNT(names)][64], bytes[1 << 16];

static struct sockaddr_un address_of(int index) {
  struct sockaddr_un address = {AF_UNIX, ""};
  strcpy(address.sun_path, names[index]);
  return address;
}

static int connect_to(int socket, int index) {
  const struct sockaddr_un address = address_of(index);
  return connect(socket, (const struct sockaddr*)&address, sizeof address);
}

static int listen_at(int index) {
  const struct sockaddr_un address = address_of(index);
  const int listener = socket(AF_UNIX, SOCK_STREAM, 0);
  EXPECT(bind(listener, (const struct sockaddr*)&address, sizeof address) == 0);
  listen(listener, 0);
  return listener;
}

// Leaves nothing to accept or read, and no room to connect or send.
static void make_socket(int index) {
  int ends[2] = {socket(AF_UNIX, SOCK_STREAM, 0), -1};
  if (is(names[index], "connect")) {
    ends[1] = listen_at(index);
    while (connect_to(socket(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK, 0), index) == 0) continue;
  } else if (index < first_reader) {
    ends[1] = ends[0];
    ends[0] = listen_at(index);
  } else {
    socketpair(AF_UNIX, SOCK_STREAM, 0, ends);
    while (index >= first_sender && send(ends[0], bytes, sizeof bytes, MSG_DONTWAIT) > 0) continue;
  }
  const struct timeval timeout = {milliseconds / 1000, milliseconds % 1000 * 1000};
  const int sends = index >= first_sender || is(names[index], "connect");
  setsockopt(ends[0], SOL_SOCKET, sends ? SO_SNDTIMEO : SO_RCVTIMEO, &timeout, sizeof timeout);
  own_end[index] = ends[0];
  other_end[index] = ends[1];
}

static void make_ready(int index) {
  const int other = other_end[index];
  if (is(names[index], "connect")) {
    accept(other, NULL, NULL);
  } else if (index < first_reader) {
    connect_to(other, index);
  } else if (index < first_sender) {
    write(other, "x", 1);
  } else {
    while (recv(other, bytes, sizeof bytes, MSG_DONTWAIT) > 0) continue;
  }
}

static long wait_in(int index) {
  const char* name = names[index];
  const int own = own_end[index];
  char byte = 0;
  struct iovec part = {&byte, 1};
  struct mmsghdr message = {{.msg_iov = &part, .msg_iovlen = 1}, 0};
  if (is(name, "accept")) return accept(own, NULL, NULL);
  if (is(name, "accept4")) return accept4(own, NULL, NULL, 0);
  if (is(name, "connect")) return connect_to(own, index);
  if (is(name, "read")) return read(own, &byte, 1);
  if (is(name, "readv")) return readv(own, &part, 1);
  if (is(name, "recv")) return recv(own, &byte, 1, 0);
  if (is(name, "recvfrom")) return recvfrom(own, &byte, 1, 0, NULL, NULL);
  if (is(name, "recvmsg")) return recvmsg(own, &message.msg_hdr, 0);
  if (is(name, "recvmmsg")) return recvmmsg(own, &message, 1, 0, NULL);
  if (is(name, "write")) return write(own, &byte, 1);
  if (is(name, "writev")) return writev(own, &part, 1);
  if (is(name, "send")) return send(own, &byte, 1, 0);
  if (is(name, "sendto")) return sendto(own, &byte, 1, 0, NULL, 0);
  if (is(name, "sendmsg")) return sendmsg(own, &message.msg_hdr, 0);
  if (is(name, "sendmmsg")) return sendmmsg(own, &message, 1, 0);
  return sendfile(own, file, NULL, 1);
}

// The kernel counts these timeouts in ticks, and may be one early.
static void* waiter(void* argument) {
  const int index = (int)(long)argument;
  const long began = milliseconds_now();
  sem_post(&started);
  errno = 0;
  const long result = wait_in(index);
  snprintf(results[index], sizeof results[index], "%s errno %d %s", result < 0 ? "failed" : "done",
           errno, milliseconds_now() - began >= milliseconds / 2 ? "on time" : "early");
  return NULL;
}

static void finish(void) {
  usleep(50000);
  for (int i = 0; i < COUNT(names); ++i) PRINT("%s: %s\n", names[i], results[i]);
}

int main(int argc, char** argv) {
  const char* how = argv[1];
  milliseconds = is(how, "deadline") ? 80 : 1000000;
  file = open("/proc/self/exe", O_RDONLY);
  sem_init(&started, 0, 0);
  handle(SIGUSR1, do_nothing, SA_RESTART);
  atexit(finish);
  pthread_t threads[COUNT(names)];
  for (int i = 0; i < COUNT(names); ++i) make_socket(i);
  for (long i = 0; i < COUNT(names); ++i) threads[i] = spawn_thread(waiter, (void*)i);
  for (int i = 0; i < COUNT(names); ++i) await(&started);
  usleep(20000);
  if (is(how, "exit")) return 0;
  for (int i = 0; i < COUNT(names); ++i) {
    if (is(how, "ready")) make_ready(i);
    // A signal that comes just before the wait begins does not end it.
    while (is(how, "interrupt") && results[i][0] == '\0' &&
           pthread_kill(threads[i], SIGUSR1) == 0) {
      usleep(1000);
    }
    pthread_join(threads[i], NULL);
  }
}

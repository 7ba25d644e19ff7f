// Starts a thread without naming pthread_create: the call is in libstdc++.
#include <thread>

int main() {
  std::thread([] {}).join();
}

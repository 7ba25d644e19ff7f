// Three threads do all their work under one lock, and so wait for about two thirds of their time.

#include <pthread.h>
#include <stdio.h>

#include "planted.h"

enum { thread_count = 3 };

static pthread_mutex_t hot = PTHREAD_MUTEX_INITIALIZER;
static double waited, lived;

static void* contend(void* unused) {
  const double begin = seconds();
  for (int i = 0; i < 10; ++i) {
    const double asked = seconds();
    pthread_mutex_lock(&hot);
    waited += seconds() - asked;
    work(20);
    if (i == 9) lived += seconds() - begin;
    pthread_mutex_unlock(&hot);
    if (i != 9) work(1);
  }
  return unused;
}

int main(void) {
  pthread_t threads[thread_count];
  for (int i = 0; i < thread_count; ++i) pthread_create(&threads[i], NULL, contend, NULL);
  for (int i = 0; i < thread_count; ++i) pthread_join(threads[i], NULL);
  printf("%f\n", 100 * waited / lived);
}

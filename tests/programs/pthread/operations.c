/* Makes each call 100 times, or more if several need it, and none of them blocks. */
#include "objects.h"

int main(void) {
  init_objects();
  int failed = 0;
  for (int i = 0; i < 100; ++i) {
    failed |= pthread_mutex_lock(&mutex) || !pthread_mutex_trylock(&mutex);
    failed |= pthread_mutex_unlock(&mutex);
    failed |= pthread_rwlock_rdlock(&rwlock) || pthread_rwlock_tryrdlock(&rwlock);
    failed |= pthread_rwlock_unlock(&rwlock);
    failed |= !pthread_rwlock_trywrlock(&rwlock) || pthread_rwlock_unlock(&rwlock);
    failed |=
        pthread_spin_lock(&spin) || !pthread_spin_trylock(&spin) || pthread_spin_unlock(&spin);
    failed |= mtx_lock(&mtx) || !mtx_trylock(&mtx) || mtx_unlock(&mtx);
    failed |= pthread_cond_signal(&condition) || pthread_cond_broadcast(&condition);
    failed |= cnd_signal(&cnd) || cnd_broadcast(&cnd);
    failed |= sem_post(&semaphore) || sem_wait(&semaphore) || !sem_trywait(&semaphore);
  }
  return failed;
}

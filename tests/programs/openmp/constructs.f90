! Three threads run each construct a known number of times. Stops with 1 if the sum is wrong.
program constructs
  use omp_lib
  implicit none
  integer :: round, i, total
  integer(omp_lock_kind) :: lock

  total = 0
  call omp_init_lock(lock)
  do round = 1, 5
    !$omp parallel num_threads(3)
    !$omp do schedule(dynamic) reduction(+:total)
    do i = 1, 10
      total = total + i
    end do
    !$omp critical
    call omp_set_lock(lock)
    total = total + 1
    call omp_unset_lock(lock)
    !$omp end critical
    !$omp task
    !$omp critical
    total = total + 1
    !$omp end critical
    !$omp end task
    !$omp end parallel
  end do
  if (total /= 5 * (55 + 6)) stop 1
end program

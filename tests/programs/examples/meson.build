executable('two_workers', 'two_workers.c', dependencies: threads)

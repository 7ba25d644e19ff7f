support_sources = files(
  'parallel.cpp',
  'progress.cpp',
  'scratch_file.cpp',
)

sys_library = static_library(
  'sys',
  'arena.cpp',
  'stack_pool.cpp',
  'symbols.cpp',
  dependencies: in_process,
  pic: true,
)
sys = declare_dependency(link_with: sys_library, dependencies: in_process)

# For each shared library. In an archive it would rebind the program's own calls.
sanitizer_bypass = files('sanitizer_bypass.cpp')

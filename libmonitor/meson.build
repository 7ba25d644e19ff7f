# Code that lives inside the monitored process needs libc alone. Unwind tables stay, because
# exceptions and cancellation cross our frames.
in_process = declare_dependency(
  include_directories: [root_include, public_include],
  compile_args: [
    '-fno-exceptions',
    '-fno-rtti',
    '-fno-threadsafe-statics',
    '-fasynchronous-unwind-tables',
    '-ftls-model=initial-exec',
    '-fvisibility=hidden',
    '-fvisibility-inlines-hidden',
    '-U_FORTIFY_SOURCE',
    '-U_FILE_OFFSET_BITS',
  ],
  link_args: ['-Wl,-z,defs', '-Wl,-z,now'],
)

subdir('sys')

pthread_programs = ['abandoned_waits', 'deadlock', 'hot_lock', 'operations', 'results', 'waits']
if host_machine.cpu_family() == 'x86_64'
  pthread_programs += 'old_versions'
endif
foreach name : pthread_programs
  executable(name, name + '.c', c_args: ['-D_GNU_SOURCE', '-g'], dependencies: threads)
endforeach

static_library('listener', 'listener.cpp', dependencies: [in_process, format], pic: true)

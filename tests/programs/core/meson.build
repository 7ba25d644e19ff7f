# Programs that must behave as they do bare. The tests also link most of them statically.
foreach name : [
  'actions', 'children', 'daemonises', 'disturbed_exit', 'ends', 'exec_fails', 'execs',
  'exit_in_vfork_child', 'expands_words', 'fork_amid_threads', 'fork_handler_threads',
  'main_leaves_first', 'masks', 'racing_exits', 'raw_mask', 'relay', 'restarts',
  'shootdown_signal_in_use', 'sleepers', 'sockets', 'stack_overflow', 'system_rules', 'thread_ends', 'threads_in_exit_handler',
  'usable_stack', 'waits',
] + (host_machine.cpu_family() == 'x86_64' ? ['old_versions'] : [])
  executable(name, name + '.c', dependencies: [threads, cc.find_library('util'), cc.find_library('rt')],
             link_args: '-Wl,-z,now')
endforeach

early_library = shared_library('core-early', 'early_library.c', dependencies: threads)
executable('early_thread', 'early_thread.c', link_with: early_library)
executable('opens_libraries', 'opens_libraries.c', dependencies: [threads, dependency('dl')],
           link_args: '-Wl,--enable-new-dtags', build_rpath: '$ORIGIN')

# Programs that are their own client, through plain linking, and print "ok".
foreach name : [
  'adoption', 'cancelled_in_handler', 'client_signals', 'deferred_shootdown', 'jumps', 'queries',
  'real_functions', 'revival', 'signal_during_callback', 'stack_size', 'threads_in_callbacks',
  'unwanted_threads',
]
  executable(name, 'selfcheck' / name + '.c', dependencies: [libmonitor_dep, threads, cc.find_library('rt')])
endforeach
# The tests link this one statically; it is compiled here for the warnings.
static_library('wraps_main', 'selfcheck/wraps_main.c', include_directories: public_include)

foreach name, client : {
  'logger': ['logger.c'],
  'pest': ['pest.c'],
  'typed': ['typed.cpp'],
  'unmonitored-child': ['unmonitored_child.c'],
  'first': ['ordered.c', '-DNAME="first"', '-DVERSION=MONITOR_CLIENT_VERSION'],
  'second': ['ordered.c', '-DNAME="second"', '-DVERSION=MONITOR_CLIENT_VERSION'],
  'future': ['ordered.c', '-DNAME="future"', '-DVERSION=1000'],
}
  shared_module(name, 'clients' / client[0], name_prefix: '', include_directories: public_include,
                c_args: client.length() > 1 ? [client[1], client[2]] : [], link_args: '-Wl,-z,now')
endforeach

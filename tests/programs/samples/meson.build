# Plain -O2 with debug information, whatever the build type.
sampled_program = {
  'include_directories': public_include,
  'dependencies': [threads, cc.find_library('dl', required: false)],
  'override_options': ['optimization=2', 'debug=true'],
}
foreach name : [
  'blocked_at_first', 'deep', 'in_step', 'kernel_time', 'lowest_descriptor', 'mixed_lives',
  'odd_frames', 'origins', 'own_timers', 'paused', 'relatives', 'replaced_library', 'small_stacks',
  'split', 'switching', 'waits', 'wild_frames', 'without_perf',
]
  executable(name, name + '.c', kwargs: sampled_program)
endforeach
executable('inside', 'inside.cpp', kwargs: sampled_program)
foreach name : ['first', 'other']
  shared_module(name + '_sampled', 'plugin.c', c_args: '-DNAME=' + name + '_work', kwargs: sampled_program)
endforeach

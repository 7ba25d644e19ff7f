recorder_program = {
  'include_directories': public_include,
  'dependencies': [threads, dependency('dl'), cc.find_library('rt')],
}
foreach name : [
  'annotations', 'descriptors', 'endings', 'flood', 'forks', 'handlers', 'many_names',
  'many_threads', 'pages', 'pauses', 'plugins', 'strangers', 'thread_endings', 'timed', 'vfork',
  'window', 'fork_during_lookup', 'signalled_births',
]
  executable(name, name + '.c', c_args: '-D_GNU_SOURCE', kwargs: recorder_program)
endforeach

executable('functions', 'functions.cpp', cpp_args: '-finstrument-functions')
foreach name : ['one', 'two']
  shared_module(
    'plugin_' + name,
    'plugin.c',
    c_args: ['-finstrument-functions', '-DFUNCTION=work_' + name, '-DCONSTRUCTOR=load_' + name],
  )
endforeach

shared_module('force_pmu', 'force_pmu.c', dependencies: dependency('dl'))
if papi_package.found()
  executable('own_papi', 'own_papi.c', c_args: '-D_GNU_SOURCE', include_directories: public_include,
             dependencies: [threads, papi_package])
endif

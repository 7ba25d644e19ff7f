examples = {'classic.c': [], 'event_log.cpp': [], 'timer_sampler.cpp': []}
example_papi = dependency('papi', required: get_option('papi'))
if example_papi.found()
  examples += {'papi_totals.cpp': [example_papi]}
endif

foreach source, libraries : examples
  shared_module(
    source.split('.')[0],
    source,
    name_prefix: '',
    # C has no way to leave a parameter unnamed.
    c_args: '-Wno-unused-parameter',
    cpp_args: '-fno-exceptions',
    link_language: 'c',
    dependencies: [libmonitor_dep, cc.find_library('rt')] + libraries,
    install: true,
    install_dir: get_option('libdir') / 'lifeline' / 'examples',
  )
endforeach

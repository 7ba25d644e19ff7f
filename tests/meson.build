subdir('support')

# Tests run the installed product, so the first one to start stages an install.
stage_root = meson.project_build_root() / 'stage'
add_test_setup(
  'staged',
  exe_wrapper: [find_program('support/with-stage'), meson.global_build_root(), stage_root],
  is_default: true,
)

# Hangs are caught, with stacks, by the watchdog on each command. This is only the last resort.
test_defaults = {'timeout': 1800}

test('support', executable('test-support', 'support/self_test.cpp', dependencies: test_support),
     kwargs: test_defaults)

areas = ['core', 'scripts', 'examples']
if with_tracer
  areas += ['recorder', 'mpi', 'pthread', 'openmp', 'report', 'export', 'samples', 'causal', 'stress',
            'debugging']
endif
foreach area : areas
  subdir('programs' / area)
endforeach
foreach area : areas
  subdir(area)
endforeach
subdir('layers')
subdir('bench')

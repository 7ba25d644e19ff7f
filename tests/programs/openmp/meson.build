# Each compiler brings its own runtime, so these are built with every one that is installed,
# whichever builds the product: NAME-gcc, NAME-clang and NAME-gfortran.
openmp_programs = {
  'gcc': ['constructs.c', 'debts.c', 'extension.c', 'old_abi.c', 'pages.c', 'rare_constructs.c',
          'task_data.c', 'waits.c'],
  'clang': ['constructs.c', 'debts.c', 'extension.c', 'rare_constructs.c', 'waits.c'],
  'gfortran': ['constructs.f90'],
}
openmp_compilers = {}
foreach compiler, sources : openmp_programs
  found = find_program(compiler, required: false)
  if cc.get_id() == compiler
    command = cc.cmd_array()
  elif found.found() and not meson.is_cross_build()
    command = [found]
  else
    continue
  endif
  command += ['-fopenmp', '-O2', '-g', '-D_GNU_SOURCE']
  probe = run_command(command, files(sources[0]), '-o', '/dev/null', check: false)
  if probe.returncode() != 0
    continue
  endif
  openmp_compilers += {compiler: command}
  foreach source : sources
    custom_target(
      input: source,
      output: '@BASENAME@-' + compiler,
      command: [command, source == 'extension.c' ? ['-shared', '-fPIC'] : [], '@INPUT@', '-o', '@OUTPUT@'],
      depend_files: ['../causal/burn.h', '../pthread/stopwatch.h', '../samples/work.h'],
      build_by_default: true,
    )
  endforeach
endforeach

executable('host', 'host.c', dependencies: cc.find_library('dl'))
shared_module('own_tool', 'own_tool.c', name_prefix: '')

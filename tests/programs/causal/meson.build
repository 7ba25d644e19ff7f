annotated = declare_dependency(include_directories: include_directories('../../../include'), dependencies: threads)
gnu_source = declare_dependency(compile_args: '-D_GNU_SOURCE')
causal_program = {'dependencies': [annotated, gnu_source], 'override_options': ['optimization=2', 'debug=false']}

causal_variants = {
  'rounds': ['-gdwarf-5'],
  'rounds-dwarf4': ['-gdwarf-4'],
  'rounds-no-debug': [],
  'rounds-no-points': ['-g', '-DNO_POINTS'],
}
if cc.has_header('coz.h')
  causal_variants += {'rounds-coz': ['-g', '-DWITH_COZ']}
endif
foreach name, arguments : causal_variants
  executable(name, 'rounds.c', c_args: arguments, link_args: '-ldl', kwargs: causal_program)
endforeach

executable('debts', 'debts.c', c_args: '-g', kwargs: causal_program)
executable('task_pool', 'task_pool.c', c_args: '-g', kwargs: causal_program)
executable('plugin_host', 'plugin_host.c', c_args: '-g', link_args: '-ldl', kwargs: causal_program)
shared_module('causal_plugin', 'plugin.cpp', cpp_args: '-g', name_prefix: '', kwargs: causal_program)

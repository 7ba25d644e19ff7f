# Headers only, so that the tracer and the tools can each compile them with their own flags.
format = declare_dependency(include_directories: root_include, dependencies: dependency('boost'))

# PAPI is loaded at run time, so only its header and its folder matter here.
papi_package = dependency('papi', required: get_option('papi'))
papi_header = declare_dependency()
if papi_package.found()
  papi_header = declare_dependency(
    compile_args: '-DLIFELINE_PAPI_FOLDER="@0@"'.format(papi_package.get_variable('libdir')),
    dependencies: [papi_package.partial_dependency(compile_args: true), dependency('dl')],
  )
endif

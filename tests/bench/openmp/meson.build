bench_sources += files('rows.cpp')
foreach compiler : ['gcc', 'clang']
  if compiler in openmp_compilers
    custom_target(input: 'regions.c', output: 'regions-' + compiler, build_by_default: true,
                  command: [openmp_compilers[compiler], '@INPUT@', '-o', '@OUTPUT@'])
  endif
endforeach

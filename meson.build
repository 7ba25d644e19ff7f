project(
  'lifeline', 'c', 'cpp',
  version: '0.1.0',
  license: 'BSD-3-Clause',
  meson_version: '>=0.63',
  default_options: [
    'buildtype=debugoptimized',
    'c_std=gnu11',
    'cpp_std=gnu++20',
    'pkgconfig.relocatable=true',
    'warning_level=2',
  ],
)

cc = meson.get_compiler('c')
cxx = meson.get_compiler('cpp')
threads = dependency('threads')
if not cc.has_header_symbol('features.h', '__GLIBC__') or not cc.has_header('threads.h')
  error('Lifeline needs Linux with glibc 2.28 or later.')
endif

# A project that embeds Lifeline wants the core; it gets the rest only by asking.
tracer_option = get_option('tracer').disable_auto_if(meson.is_subproject())
tests_option = get_option('tests').disable_auto_if(meson.is_subproject())

cli11_dep = dependency('CLI11', required: tracer_option, include_type: 'system')
fmt_dep = dependency('fmt', required: tracer_option, include_type: 'system')
json_dep = dependency('nlohmann_json', required: tracer_option, include_type: 'system')
libdw_dep = dependency('libdw', required: tracer_option)
# protozero's packages come with no pkg-config file.
if cxx.has_header('protozero/version.hpp')
  protozero_dep = declare_dependency()
else
  protozero_dep = dependency('protozero', required: tracer_option, include_type: 'system')
endif

with_tracer = true
foreach library : [cli11_dep, fmt_dep, json_dep, libdw_dep, protozero_dep]
  with_tracer = with_tracer and library.found()
endforeach
if tracer_option.auto() and not with_tracer
  message('Building the core alone. -Dtracer=enabled fetches or names what the tracer lacks.')
endif

catch2_dep = dependency('catch2', required: tests_option, include_type: 'system')

# Private headers are included by their path from the root, which makes the layers visible.
root_include = include_directories('.')

subdir('include')
subdir('libmonitor')
subdir('callbacks')
subdir('packaging')
subdir('tools')
if catch2_dep.found()
  subdir('tests')
endif

summary({'tracer': with_tracer, 'tests': catch2_dep.found()}, bool_yn: true)

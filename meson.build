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

# Private headers are included by their path from the root, which makes the layers visible.
root_include = include_directories('.')

subdir('include')
subdir('libmonitor')
subdir('callbacks')
subdir('tools')
if not get_option('tests').disabled()
  subdir('tests')
endif

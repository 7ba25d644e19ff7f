project('fmt', 'cpp', version: '12.0.0', license: 'MIT')

meson.override_dependency(
  'fmt',
  declare_dependency(include_directories: 'include', compile_args: '-DFMT_HEADER_ONLY'),
)

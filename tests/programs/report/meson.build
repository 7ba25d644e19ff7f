executable(
  'places', 'places.cpp',
  link_args: '-Wl,--build-id=0x0123456789abcdef',
  override_options: ['debug=true', 'optimization=2'],
  pie: true,
)

page_parts = {
  'markup': files('page/page.html'),
  'style': files('page/theme.css', 'page/page.css'),
  'script': files(
    'page/elements.js',
    'page/units.js',
    'page/colors.js',
    'page/table.js',
    'page/summary.js',
    'page/timeline_model.js',
    'page/timeline_paint.js',
    'page/timeline_input.js',
    'page/timeline.js',
    'page/flame.js',
    'page/causal.js',
    'page/messages.js',
    'page/details.js',
    'page/main.js',
  ),
}
foreach part, sources : page_parts
  export_sources += custom_target(
    input: sources,
    output: 'page_@0@.cpp'.format(part),
    command: [find_program('embed'), 'page_' + part, '@INPUT@'],
    capture: true,
  )
endforeach

export_sources += files(
  'flame_data.cpp',
  'html.cpp',
  'report_data.cpp',
  'sketch.cpp',
  'timeline_data.cpp',
)

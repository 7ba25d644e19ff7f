public_include = include_directories('.')
install_subdir('.', install_dir: get_option('includedir'), exclude_files: 'meson.build')

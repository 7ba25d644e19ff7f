executable('export-workers', 'workers.c', include_directories: public_include, dependencies: threads)

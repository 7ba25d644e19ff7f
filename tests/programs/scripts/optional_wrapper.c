// Wraps a function that the program may or may not have.
__attribute__((weak)) int __real_optional_function(void);

int __wrap_optional_function(void) { return __real_optional_function() + 2; }

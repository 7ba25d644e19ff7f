// Stands for a library, such as MPI, that only some programs have.
int optional_function(void) { return 40; }

/* Built twice, with names of one length, so that both have the same addresses. */
void FUNCTION(void) {}
__attribute__((constructor)) static void CONSTRUCTOR(void) {}
void run(void) { FUNCTION(); }

int optional_function(void);

int main(void) { return optional_function(); }

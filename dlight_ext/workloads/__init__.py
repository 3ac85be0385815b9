"""Weight formats, single linears and whole models to compile, with their references."""

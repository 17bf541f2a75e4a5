"""From files to recordings. Every guess about a file is made here, and has an option."""

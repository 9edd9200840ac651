"""Files that are whole or absent: atomic writes, and a cache that checks what it reads."""

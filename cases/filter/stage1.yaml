# yaml-language-server: $schema=../../grader/assignment/schema.json#/$defs/case_file
# Shared by filter and filter-python.
format: 1
cases:
  - name: can_match passes the handout's five asserts
    points: 20
    call:
      function: can_match
      examples:
        - {args: [abcde, axbxf, ".-?--"], returns: true}
        - {args: [abcde, axbxd, ".-?--"], returns: false}
        - {args: [abcde, easty, "??---"], returns: true}
        - {args: [abcde, abcdf, "....."], returns: false}
        - {args: [abcde, uvwxy, "-----"], returns: true}

  - name: No words and no guesses
    points: 10
    io: {stdin: "END\n", stdout: "Possible guesses after : 0\n"}

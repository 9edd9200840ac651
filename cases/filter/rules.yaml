# yaml-language-server: $schema=../../grader/assignment/schema.json#/$defs/case_file
format: 1
cases:
  - name: At least 4 functions besides main and run_checks
    cap: 40
    hint: Give each step, such as reading the words or printing the answer, its own function.
    rule: {min_functions: {count: 4, except: [main, run_checks], used_by: main}}
  - name: Arrays and no library containers
    deduct: 25
    hint: Use a plain array of strings, and a variable that counts how many of them are in use.
    rule: {no_containers: true}
  - name: No library class but string and the console streams
    deduct: 10
    waived_by: Arrays and no library containers
    rule:
      only_classes: [string, basic_string, istream, ostream, iostream, ios, ios_base]
  - name: The filtering goes through can_match
    deduct: 15
    # Not charged to a program that does no filtering yet.
    waived_by: The handout's example
    rule:
      goes_through:
        function: can_match
        returns: bool
        parameters: [string, string, string]
        except: [run_checks]
  - name: main starts with run_checks and that with the five asserts
    deduct: 5
    rule:
      starts_with:
        main: ["run_checks();"]
        run_checks:
          - 'assert(can_match("abcde", "axbxf", ".-\?--"));'
          - 'assert(!can_match("abcde", "axbxd", ".-\?--"));'
          - 'assert(can_match("abcde", "easty", "\?\?---"));'
          - 'assert(!can_match("abcde", "abcdf", "....."));'
          - 'assert(can_match("abcde", "uvwxy", "-----"));'
  - name: No function body is over 15 lines
    deduct: 5
    hint: Give a part of the long function a name, and make it a function of its own.
    rule: {max_function_lines: {count: 15, except: [run_checks]}}
  - name: main is the first function defined
    deduct: 3
    hint: Prototypes let main call functions that are defined further down.
    rule: {first_function: main}
  - name: No sizeof
    deduct: 3
    hint: Keep the number of items in a variable, and pass it along with the array.
    rule: {forbid: [sizeof]}
  - name: Output goes through cout
    deduct: 3
    hint: Build each line with cout and <<.
    rule:
      forbid:
        [printf, fprintf, sprintf, snprintf, dprintf, vprintf, vfprintf, wprintf, puts, fputs,
         putchar, putc, fputc, fwrite, write, format, vformat, format_to, print, println]

# yaml-language-server: $schema=../../grader/assignment/schema.json#/$defs/equivalents_file
format: 1
equivalents:
  - mutant: 'letter_fits: if mark {== => >=} "?":'
    reason: Of the three marks, ? sorts last.
  - mutant:
      - 'top level: if {__name__ == "__main__" => True}:'
      - 'top level: if __name__ {== => <=} "__main__":'
      - 'top level: if __name__ {== => >=} "__main__":'
    reason: Running the file still filters, and a file needs no guard against being imported.

# yaml-language-server: $schema=schema.json#/$defs/equivalents_file
# Mutants that survive verify --mutate because they are as right as the reference.
format: 1
equivalents: []
# To add one, take away the [] and follow this:
#  - mutant: "largest: if item {> => >=} best:"
#    reason: Replacing the best item with an equal one changes nothing.

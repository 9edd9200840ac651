# yaml-language-server: $schema=schema.json#/$defs/samples_file
# Programs that verify grades, each with the grade that it must get.
format: 1
samples: []
# To add one, take away the [] and follow this:
#  - name: subtracts instead
#    edits: [{replace: "a + b", with: "a - b"}]
#    score: 1
#    fails: [Two numbers]

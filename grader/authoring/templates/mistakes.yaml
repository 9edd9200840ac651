# yaml-language-server: $schema=schema.json#/$defs/mistakes_file
# A submission that behaves exactly like one of these edits of the reference is given its hint.
format: 1
mistakes: []
# To add one, take away the [] and follow this:
#  - name: the last item is left out
#    hint: Write down each value that your loop's index takes.
#    edits: [{replace: "i < count", with: "i < count - 1"}]
#    shown_by: [Two numbers]

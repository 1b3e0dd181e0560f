slides:
  template: deck.html.jinja # mkslides' own loads a script from the network
  theme: white
  highlight_theme: github
  separator: "^@slide$"
  separator_notes: "^@notes$"

format: jb-book
root: book/index
parts:
  - caption: I · Mixed strategies
    chapters:
      - file: book/mixed/01-why-randomise

- id: cuegrammar-fmt
  name: cuegrammar fmt
  description: Put rule files into the canonical layout.
  entry: cuegrammar fmt
  language: python
  files: \.cues$

- id: cuegrammar-check
  name: cuegrammar check
  description: Find errors in rule files. With the argument --strict, warnings fail too.
  entry: cuegrammar check
  language: python
  files: \.cues$

- id: cuegrammar-test
  name: cuegrammar test
  description: Run the test lines of rule files. A file with none fails.
  entry: cuegrammar test
  language: python
  files: \.cues$

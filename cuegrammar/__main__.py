from cuegrammar.cli import main

main()

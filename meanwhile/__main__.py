from meanwhile.cli import main

main()

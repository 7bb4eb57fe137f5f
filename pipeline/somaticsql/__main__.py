from somaticsql.cli import main

main()

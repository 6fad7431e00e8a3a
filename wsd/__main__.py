from wsd.cli import main

main(prog_name="wsd")

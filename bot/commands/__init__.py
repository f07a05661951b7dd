"""The subcommands of `rather`. Each imports what it needs when it runs, so `--help` is quick."""

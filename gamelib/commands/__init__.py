"""One module a subcommand of `gamelib`, each with `configure(parser)` and `run(args)`."""

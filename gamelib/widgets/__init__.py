"""One module an experiment or card table. Each runs in a notebook and in the published pages."""

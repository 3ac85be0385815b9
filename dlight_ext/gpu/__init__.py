"""From a description and a config to a GPU kernel."""

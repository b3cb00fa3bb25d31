"""The `titusen` command. Each command imports only what it needs."""

"""`uno lsp`. Only this package knows the Language Server Protocol."""

"""Help with writing a rule file, over unsaved text: for the language server and the studio."""

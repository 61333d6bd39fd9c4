-- For Neovim 0.11 or later. Copy it to ~/.config/nvim/plugin/.
vim.lsp.config("uno", {
  cmd = { "uno", "lsp" },
  filetypes = { "yaml" },
  root_markers = { ".git" },
})
vim.lsp.enable("uno")

-- Mends the open file's typo with the server's fix, completes a phrase, and saves.
local function await(what, condition)
  assert(vim.wait(60000, condition, 20), "no " .. what)
end

await("diagnostic", function() return #vim.diagnostic.get(0) == 1 end)
local found = vim.diagnostic.get(0)[1]
io.write(vim.fn.getline(found.lnum + 1):sub(found.col + 1, found.end_col), "\n")
vim.api.nvim_win_set_cursor(0, { found.lnum + 1, found.col })
vim.lsp.buf.code_action({ apply = true })
await("fix", function() return vim.bo.modified and #vim.diagnostic.get(0) == 0 end)

local client = vim.lsp.get_clients({ name = "uno" })[1]
local place = vim.lsp.util.make_position_params(0, client.offset_encoding)
local items = client:request_sync("textDocument/completion", place, 60000).result.items
io.write(vim.iter(items):find(function(item) return item.label == "owes 1" end).detail, "\n")
vim.cmd("silent write")
client:stop()
await("exit", function() return #vim.lsp.get_clients() == 0 end)

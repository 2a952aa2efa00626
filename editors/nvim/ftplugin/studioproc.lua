-- Attaches `studioproc lsp` to a trigger file. One server serves every buffer.
local command = vim.g.studioproc_command or { "studioproc", "lsp" }

vim.bo.commentstring = "* %s"
if vim.fn.executable(command[1]) == 0 then
  vim.notify(command[1] .. " is not on the PATH, so trigger files are not checked", vim.log.levels.WARN)
  return
end

if vim.lsp.start then
  vim.lsp.start({ name = "studioproc", cmd = command })
else
  -- Neovim 0.7
  if not (vim.g.studioproc_client and vim.lsp.get_client_by_id(vim.g.studioproc_client)) then
    vim.g.studioproc_client = vim.lsp.start_client({ name = "studioproc", cmd = command })
  end
  vim.lsp.buf_attach_client(0, vim.g.studioproc_client)
end

vim.bo.omnifunc = "v:lua.vim.lsp.omnifunc"
for keys, action in pairs({ K = "hover", gr = "references", gd = "definition" }) do
  vim.keymap.set("n", keys, function() vim.lsp.buf[action]() end, { buffer = true })
end

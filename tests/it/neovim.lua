-- Drives the language server through Neovim's own client and the plugin in editors/nvim.
local function ask(method, line, character)
  local params = {
    textDocument = vim.lsp.util.make_text_document_params(),
    position = { line = line, character = character },
    context = { includeDeclaration = true, triggerKind = 1 },
  }
  local _, answer = next(assert(vim.lsp.buf_request_sync(0, "textDocument/" .. method, params, 20000)))
  return assert(answer.result, method)
end

local function await_diagnostics(count)
  assert(vim.wait(20000, function() return #vim.diagnostic.get(0) == count end), vim.inspect(vim.diagnostic.get(0)))
  return vim.diagnostic.get(0)
end

local ok, problem = pcall(function()
  vim.cmd("edit areas/trg/village.trg")
  assert(vim.bo.filetype == "studioproc")
  assert(vim.fn.synIDattr(vim.fn.synID(2, 4, 1), "name") == "studioprocEvent")
  assert(vim.wait(20000, function()
    local _, client = next((vim.lsp.get_clients or vim.lsp.get_active_clients)())
    return client ~= nil and client.initialized
  end))

  vim.api.nvim_buf_set_lines(0, 4, 4, true, { "echo Café 🔔 ${actr}" })
  local found = await_diagnostics(1)[1]
  print(("%d:%d %s"):format(found.lnum + 1, found.col + 1, found.message))
  vim.api.nvim_buf_set_text(0, 4, 21, 4, 21, { "o" })
  await_diagnostics(0)

  vim.api.nvim_buf_set_lines(0, 4, 5, true, { "cast 'fire s" })
  for _, item in ipairs(ask("completion", 4, 12).items) do
    if item.label == "fire shield" then
      vim.lsp.util.apply_text_edits({ item.textEdit }, vim.api.nvim_get_current_buf(), "utf-16")
    end
  end
  print(vim.fn.getline(5))
  print(ask("hover", 0, 2).contents.value:match("[^\n]*"))
  for _, place in ipairs(ask("references", 2, 6)) do
    print(vim.fn.fnamemodify(vim.uri_to_fname(place.uri), ":t") .. ":" .. place.range.start.line + 1)
  end
end)
if not ok then
  print(problem)
end
vim.cmd(ok and "qall!" or "cquit!")

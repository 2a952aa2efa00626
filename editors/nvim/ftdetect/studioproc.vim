autocmd BufRead,BufNewFile *.trg set filetype=studioproc

" Colours go by a word's place in its line; the language server finds the wrong words.
if exists("b:current_syntax")
  finish
endif
syntax case ignore

syntax match studioprocNumber /\<\d\+\%(d\d\+\|\.\d\+\)\?[%s]\?/
syntax match studioprocCode /\${[^}]*}\|\$[$nmes]\|&\%([-+].\|=..\|n\)/
syntax region studioprocText start=/\s\zs\z(["']\)/ end=/\z1\|$/ oneline contains=studioprocCode
syntax match studioprocAction /^\s*\a\+/
syntax region studioprocText matchgroup=studioprocAction start=/^\s*\%(say\|emote\|z\?echo\|\%(send\|tell\|around\)\s\+[a-z,]\+\)\>/ end=/$/ contains=studioprocCode
syntax match studioprocFlow /^\s*\%(if\|when\|else\%(\s\+when\)\?\|end\|pick\|option\|oneof\)\>/
syntax match studioprocEvent /^\s*T\s\+\a\+/
syntax match studioprocRecord /^\s*\%(#.*\|[S~]\s*$\)/
syntax match studioprocComment /^\s*\*.*/

highlight default link studioprocNumber Number
highlight default link studioprocCode Special
highlight default link studioprocText String
highlight default link studioprocAction Function
highlight default link studioprocFlow Conditional
highlight default link studioprocEvent Type
highlight default link studioprocRecord PreProc
highlight default link studioprocComment Comment
let b:current_syntax = "studioproc"

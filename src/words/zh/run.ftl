# A run on the terminal.

verbatim = { $text }
list = { $first }；{ $next }
lines =
    { $first }
    { $next }

frames-not-saved = 无法把画面保存到 { $folder }：{ $cause }

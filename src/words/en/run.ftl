# A run on the terminal.

verbatim = { $text }
list = { $first }; { $next }
lines =
    { $first }
    { $next }

frames-not-saved = cannot save frames in { $folder }: { $cause }

# A run on the terminal.

verbatim = { $text }
list = { $first }; { $next }
lines =
    { $first }
    { $next }

frames-not-saved = cannot save frames in { $folder }: { $cause }
frames-saved = The last frames are in { $folder }
error = error:
warning = warning:
watch-at = Watch at { $address }

time-seconds = { $seconds } s
time-minutes = { $minutes } min { $seconds } s
time-hours = { $hours } h { $minutes } min

## As it goes

board-found = board { $number }: { $size }, { $tiles } tiles{ $cross ->
        [true] , Color Tiles
       *[false] {""}
    }
grid-misfit = the saved grid does not fit the screen, so the board was found again
played-as-color-tiles = this looks like Color Tiles, so it is played as that; --rules link overrides this
looks-like-color-tiles = this looks like Color Tiles: if it is, use --rules cross
plan-clears = planned a full clear in { $moves } moves
plan-impossible = no full clear exists as read; the plan leaves { $tiles } tiles
plan-gave-up = no full clear found yet; the plan leaves { $tiles } tiles
tile-tapped = tap row { $row }, column { $col }
tiles-left = { $tiles } tiles left
learnt = learnt: { $lesson }
remembered = remembered: { $lessons }
move-failed = a move did not take
pair-refused = the game refused a pair that looks alike
board-changed = the board changed; planning again
waiting = waiting: { $reason }
button-tapped = tapped the button "{ $name }"
control-tapped = tapped the button "{ $name }" ({ $way })
back-key = pressed Back to close an advert
revived = { $app } had died, and was started again
reconnecting = Reconnecting.
link-restored = reconnected

## Summaries

board-won = cleared { $tiles } tiles
board-lost = lost with { $left } of { $tiles } tiles left
board-left = left { $left } of { $tiles } tiles
board-summary = Board { $number }: { $result } in { $time } with { $taps } { $taps ->
        [one] tap
       *[other] taps
    }{ $failed ->
        [0] {""}
        [one] , 1 failed move
       *[other] , { $failed } failed moves
    }
run-summary = Cleared { $boards } { $boards ->
        [one] board
       *[other] boards
    } in { $time } with { $taps } { $taps ->
        [one] tap
       *[other] taps
    }.
dry-run-summary = Dry run: planned { $moves } { $moves ->
        [one] move
       *[other] moves
    }, tapped nothing.

## Calling a person. The first two become part of a script, so they hold no quote and no value.

alert-waiting = llk is waiting for you.
alert-stopped = llk has stopped.
notice-failed = cannot show a notice: { $cause }; it needs { $program }, or use --notify bell
notify-failed = --notify: { $program } failed: { $cause }
notify-too-slow = it was ended after { $seconds } s

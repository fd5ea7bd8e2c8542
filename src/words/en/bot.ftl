# What the bot learns, and why it waits or stops.

lesson-gravity = gravity is { $mode }: { $mode ->
        [down] tiles fall
        [up] tiles rise
        [left] tiles slide to the left edge
        [right] tiles slide to the right edge
        [in-vertical] tiles slide to the middle row
        [out-vertical] tiles slide to the top and the bottom
        [in-horizontal] tiles slide to the middle column
        [out-horizontal] tiles slide to the sides
        [in] tiles slide to the centre
        [out] tiles slide to the corners
        [shear-horizontal] the top half slides left, the bottom half right
        [shear-vertical] the left half slides down, the right half up
       *[none] tiles stay where they are
    }
lesson-gravity-shifts = slides cannot be foreseen, so llk looks after each pair
lesson-edge-paths = paths may run around the outside
lesson-no-edge-paths = paths may not run around the outside
lesson-lock = the game takes taps again { $ms } ms after a match
lesson-mismatch-clears = a mismatch clears the selection
lesson-mismatch-moves = a mismatch moves the selection
lesson-mismatch-keeps = a mismatch keeps the first tile selected
lesson-obstacle = kind { $kind } is an obstacle
lesson-class = kind { $first } matches kind { $second }
lesson-some-classes = some unlike tiles match
lesson-upside-down = frames arrive upside down, so taps are turned to match
lesson-none = nothing yet

## Waits

wait-no-board = no board is showing
wait-board-gone = the board has gone with { $tiles } tiles left; the level may be over or paused
wait-covered = the board is covered
wait-unreadable = the tiles of the next move cannot be made out
wait-dead-end = no move is left for the last { $tiles } tiles
wait-only-obstacles = only obstacles, or cells that cannot be read, are left
wait-other-window = another window has the focus, not the game
wait-window = { $window } has the focus, not the game
wait-paused = paused
wait-frozen = the picture is frozen, whatever is tapped
wait-dark = the screen has gone dark, and taps do nothing
wait-near-miss = { $cause }; the button "{ $name }" nearly shows, so teach it again if it is there
wait-spent = { $cause }; the button "{ $name }" shows, but its budget is spent
wait-held-back = { $cause }; "{ $label }" is not tapped, as { $why }
wait-led-nowhere = { $cause }; "{ $label }" was tapped, and led nowhere
wait-no-lives = no life is left; llk tries again in { $time }
wait-given-up = the board is left until the game ends the level: { $why }

## Endings

stopped = stopped: { $reason }
ending-done = every board that was asked for is cleared
ending-time-up = the time that the run was given is over
ending-dry-run = the dry run has read and planned its board
ending-interrupted = llk was told to stop
ending-losses = { $count } { $count ->
        [one] level was lost
       *[other] levels in a row were lost
    }, which may cost lives; --max-losses allows more
ending-no-board = no board to play for { $seconds } s: { $seen }
ending-stuck = stuck: { $why }
advice-teach = If the game waits for a button, `llk teach` or `llk play --watch` can teach it.
advice-open-level = Open a level. If one is open, `llk calibrate` shows what llk sees, and takes a grid by hand.
advice-other-window = Bring the game to the front, and start llk again.
advice-paused = A pause lasts only while the page is open.
stuck-dead-end =
    { $reason }, and the game did not reshuffle
    If it has a shuffle button, `--shuffles N` lets llk use it, and `llk teach --dead-end` can teach it.
stuck-covered = { $reason }; move whatever lies on the board off it
stuck-frozen = { $reason }; if the game still moves on the device, end any screen recorder or mirror and reconnect, else restart the game
stuck-dark = { $reason }; turn off the touch lock of the phone's game booster
stuck-misread = the game refused more than { $most } moves on this board, so it is probably misread; `llk calibrate` shows what llk sees
stuck-other-game = the pieces do not come in pairs and the first taps matched nothing, so this is probably another game
stuck-taps-ignored = the game does not react to taps, long ones included; see whether it takes your own, and run `llk doctor`
stuck-no-progress = nothing has cleared for a long time

# What the commands print that do not play: solve, calibrate, teach, replay and memory.

count-tiles = { $count } { $count ->
        [one] tile
       *[other] tiles
    }
count-moves = { $count } { $count ->
        [one] move
       *[other] moves
    }
cannot-read = cannot read { $file }
cannot-write = cannot write { $file }
double-click =
    llk is run from a terminal, not by a double click:
      1. Start your emulator or plug in your phone, and open the game.
      2. In the address bar of llk.exe's folder, type  cmd  and press Enter.
      3. Type  llk play  and press Enter. If it fails,  llk doctor  says why.
    For a game in a browser or another window:  llk play --window TITLE
    Press Enter to close this window.

## Reading a picture

board-described = { $size } board, { $tiles } of { $kinds } { $kinds ->
        [one] kind
       *[other] kinds
    }
board-bounds = { $board }, bounds { $bounds }
cells-doubtful = Read with doubt
cells-unpaired = Tiles without a twin
no-board-here = no board here: { $seen }
saved-grid-misfit = the saved grid ({ $grid } on a { $screen } screen) does not fit this picture, so the board was found again; `llk calibrate` saves the new one
grid-drawn = { $picture } shows the grid that was given
grid-saved =
    Saved the grid in { $config }.
    Look at { $picture }: tiles that match should have the same number.
advice-cross = this looks like Color Tiles: if it is, add --rules cross
advice-check-grid = Check the grid: --grid is ROWSxCOLS, and --bounds are the outer edges of the cells in pixels. With neither, llk looks for the board itself.
advice-give-grid = If there is a board, give its grid by hand: --grid ROWSxCOLS --bounds LEFT,TOP,RIGHT,BOTTOM (the outer edges of the cells in pixels).
advice-new-grid = The saved grid does not fit either. { advice-give-grid }

## llk solve

moves-heading = Moves, as (row,column) from 0:
move-kind = kind { $kind }
move-removes = removes { $cells }
advice-match = If some of them match, as mahjong flowers do, name each class: --match "{ $cells }"
solved = Cleared in { $moves }.
solved-but-unpaired = Cleared in { $moves }, but for { $left } without a twin.
unsolvable = This board cannot be cleared. The best plan found leaves { $left }.
unsolvable-as-read = As read, this board cannot be cleared; --annotate shows the doubts. The best plan leaves { $left }.
solver-gave-up = Gave up. The best plan found leaves { $left }; a larger --budget-ms may do better.

## llk replay

replay-same = The bot decides as recorded: the same { $taps } { $taps ->
        [one] tap
       *[other] taps
    }.
replay-differs = After the same { $taps } { $taps ->
        [one] tap
       *[other] taps
    }, { $difference }.
replay-frames = The frames up to there are in { $folder }

## llk memory

memory-empty = No game is remembered in { $file }.
memory-heading = Remembered in { $file }, the latest first:
memory-unknown-app = unknown app
memory-forgot = Forgot game { $number }.
memory-cleared = Forgot every game.
memory-no-such-game = no game has that number: `llk memory` lists them
memory-not-kept = this game will not be remembered: { $file }: { $cause }

## llk teach

teach-on-board = this is a piece of the board, which llk plays by itself; if it is no button, use --remove
teach-saved =
    { $replaced ->
        [true] Replaced
       *[false] Saved
    } the button "{ $name }" in { $config }.
    Look at { $picture }: it should show the button and little else.
teach-removed = Removed the button "{ $name }" from { $config }.
teach-no-such-button = { $config } has no button "{ $name }": { $advice }
teach-did-you-mean = did you mean "{ $name }"?
teach-see-list = `llk teach --list` names those that it has
teach-none = No buttons are taught in { $config }.
teach-showing = at { $x },{ $y }
teach-nearly-showing = not showing, but something like it is
teach-not-showing = not showing
teach-at-dead-ends = at dead ends
teach-after-win = after a win
teach-after-loss = after a loss
teach-between-boards = between boards
teach-in-app = { $when } in { $app }
teach-budget = { $when }, at most { $taps } { $taps ->
        [one] tap
       *[other] taps
    }
teach-order = { $when }, order { $order }
teach-place = { $fixed ->
        [true] only at
       *[false] from
    } { $region } of { $screen }

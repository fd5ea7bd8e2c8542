# The log of a run.

log-heading = Run { $number }: llk { $command }, started { $started }
log-dropped = The first { $count } entries were dropped for room. The totals include them.
log-waited = waited { $time }: { $reason }
log-results = { $won } won, { $lost } lost, { $unknown } unknown
log-totals = In { $time }: { $results }; { $buttons } { $buttons ->
        [one] button
       *[other] buttons
    } tapped; { $waited } of waiting.
log-pictures = The buttons' pictures are in { $folder }
log-is-running = The run is still going on.
log-was-killed = The log breaks off here: llk was killed, or the computer went down.
log-earlier = Earlier runs, which `llk log N` shows:
log-running = still running
log-killed = broke off
log-ending = { $ending ->
        [done] done
        [time-up] time was up
        [dry-run] dry run
        [interrupted] told to stop
        [no-board] no board showed
        [stuck] stuck
        [losses] too many losses
        [device] the device failed
       *[failed] failed
    }

log-none = No run is logged in { $folder } yet. `llk play` keeps a log of each.
log-no-such-run = there is no such run: the log holds { $count }, which `llk log` lists
log-no-home = there is no home folder to keep logs in: set HOME
log-unreadable = cannot read the log in { $folder }
log-newer = a newer llk wrote it: update llk
log-damaged = its first line is damaged: delete the folder
log-not-kept = the log of this run cannot be written: { $cause }

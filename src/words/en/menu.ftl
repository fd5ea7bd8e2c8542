# The screens between boards.

menu-scene = Screen: { $scene }
menu-no-news = nothing is announced
menu-control = { $number }. { $label } at { $x },{ $y } ({ $way }): { $verdict }
menu-chosen = llk would tap this
menu-in-reserve = next in line
menu-held-back = not tapped, as { $why }
menu-nothing = llk would tap nothing.
menu-text = Read: { $text }

way-unknown = leads nowhere that llk knows
way = { $way ->
    [shuffle] shuffle
    [next] next level
    [resume] resume
    [continue] continue
    [retry] retry
    [start] start
    [claim] take a reward
    [level] a level by its number
    [give-up] give up
    [decline] decline
    [again] the same level again
    [difficulty] a difficulty
    [map] a level on a map
    [anywhere] tap anywhere
    [play] a play triangle
    [new-game] new game
    [close] close
    [confirm] acknowledge
    [back] back
    [home] to the title screen
   *[only-button] the screen's only button
    }
topic = { $topic ->
    [no-lives] no life is left
    [lost] the level is lost
    [no-moves] no move is left
    [paused] the game is paused
    [won] the level is won
   *[reward] a reward
    }
danger = { $danger ->
    [money] money
    [consent] consent
    [login] a login
    [reset] a reset
    [advert] an advert
    [price] a purchase
    [shop] a shop
    [video] a video or a bonus for one
    [share] sharing
    [rate] a rating
    [quit] quitting
   *[terms] legal terms
    }

objection-says = its words speak of { $danger }
objection-screen-asks = the screen speaks of { $danger }
objection-for-a-person = the screen asks for consent or a login, which is for a person
objection-price = it has a price on it
objection-token = it has a coin, a gem or a video icon on it
objection-none-left = none are left
objection-unknown-words = its words name no way on
objection-not-on-top = it lies behind a dialog or in a banner
objection-may-be-an-offer = it may take up an offer
objection-level-goes-on = it would end a level that may be going on
objection-no-leave-to-shuffle = a shuffle may have been bought; --shuffles N allows N on each board, at a dead end
objection-not-a-game = llk has seen no board in this app, and this does not plainly start a game
objection-out-of-place = it has no use on this screen

menus-not-read = the screens between levels are not read, so only taught buttons are tapped: { $cause }
region-too-large = the region has more than { $most } million pixels: draw it close round the button
buttons-elsewhere = this game was last played with the buttons of { $config }; --config names that file

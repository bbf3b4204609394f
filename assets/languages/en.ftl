### The English messages, in Fluent's format. To add a language, copy this file to assets/languages/TAG.ftl
### under the root, and translate what follows each `=`. What is left out stays in English.

# The language's own name for itself.
language-name = English

## The window's title

window-playing = Cubecade: { $game }
window-get-ready = Cubecade: { $game }, get ready
window-paused = Cubecade: { $game }, paused
window-results = Cubecade: { $game }, results
window-inspector = Cubecade: { $game }, inspector
window-replay = Cubecade: { $game }, replay
window-standings = Cubecade: Party, standings
window-podium = Cubecade: Party, podium

## Menus. A message that ends in -help is shown under the list.

game-and-mode = { $game }: { $mode }
menu-home = CUBECADE
menu-party = Party
menu-party-help = Short rounds of every game, for two to four. Bots fill empty seats.
menu-scores = Scores
menu-scores-help = The ten best runs of every mode and level.
menu-replays = Replays
menu-replays-help = Watch your last and best runs.
menu-settings = Settings
menu-settings-help = Language, looks, sound, keys and assists.
menu-quit = Quit
menu-back = Back
menu-back-help = There is nothing here yet.
menu-players = Players
menu-players-help = Bring in friends or bots, up to four in all.
menu-for-several = 2-4 players
menu-paused = Paused
menu-replay = Replay
menu-resume = Resume
menu-retry = Retry
menu-levels = Levels
menu-main = Main menu
menu-from-the-start = From the start
menu-other-replays = Other replays
menu-next-level = Next level
menu-play-again = Play again
menu-watch = Watch replay
menu-keys = Keys
menu-keys-help = Choose your own keys and gamepad buttons.

## Players

player-1 = Player 1
player-2 = Player 2
player-3 = Player 3
player-4 = Player 4
bot-1 = Bot 1
bot-2 = Bot 2
bot-3 = Bot 3
bot-4 = Bot 4
# Names of up to eight letters for a player who has no keyboard, with a space between each two.
names-to-choose = Ace Biscuit Comet Dice Ember Fizz Gizmo Jelly Mochi Noodle Pixel Rocket
players-start = Start
players-done = Done
players-done-help = All who are here play this game's modes together.
players-seat-help = Change this player, or free the seat.
players-add-bot = Add a bot
players-add-bot-help = A person who joins takes a bot's seat.
seat-empty = Empty seat
seat-join = Press to join
seat-pad-button = Pad A
seat-keyboard = Keyboard
seat-keyboard-left = Left of the keyboard
seat-keyboard-right = Right of the keyboard
seat-gamepad = Gamepad
seat-unplugged = Waiting for a gamepad
seat-name = Name
seat-typing = Type up to { $most } letters, or go through some names with left and right.
seat-colour = Colour
seat-skill = Strength
seat-remove = Free the seat
skill-easy = Easy
skill-normal = Normal
skill-hard = Hard
colour-blue = Blue
colour-orange = Orange
colour-pink = Pink
colour-green = Green
colour-yellow = Yellow
colour-violet = Violet
colour-teal = Teal
colour-white = White

## A party

party-rounds = Rounds
party-rounds-help = Each takes about a minute.
party-round = Round { $round } of { $rounds }
party-rule = Each rival that you beat is a point.
party-last-round = Scores in the last round
party-leave = Leave the party
party-again = Another party

## Results and scores

results-won = You win!
results-lost = Game over
results-finished = Time's up!
results-winner = { $name } wins!
results-draw = A draw!
results-time = Time
results-record = ★ New record!
results-best-time = ★ Best time!
results-place = Number { $place } of your best
scores-top-ten = TOP TEN
scores-aided = ASSISTED AND CUSTOM RUNS
scores-best-of-levels = BEST OF EACH LEVEL
scores-by-level = Each level has a top ten of its own.
scores-none = No scores yet.
aid-level = own level
aid-level-apart = Scored apart: own level
aid-company = together
aid-company-apart = Scored apart: together
aid-seed = chosen seed
aid-seed-apart = Scored apart: chosen seed
aid-slowed = slowed
aid-slowed-apart = Scored apart: slowed
aid-inspector = inspector
aid-inspector-apart = Scored apart: inspector
aid-tuning = own tuning
aid-tuning-apart = Scored apart: own tuning
aid-script = script
aid-script-apart = Scored apart: script
aid-autopilot = autopilot
aid-autopilot-apart = Scored apart: autopilot
aid-rewound = Rewound, so not scored
replays-last = Last
replays-best = Best
replays-won = { $mode }. Won after { $time }, with a score of { $score }.
replays-lost = { $mode }. Lost after { $time }, with a score of { $score }.
replays-finished = { $mode }. Finished after { $time }, with a score of { $score }.
replays-left = { $mode }. Left after { $time }, with a score of { $score }.

## Settings

settings-on = On
settings-off = Off
settings-auto = Auto
settings-low = Low
settings-medium = Medium
settings-high = High
settings-language = Language
settings-language-help = Auto follows the system. The Korean is model-translated.
settings-look = Look
settings-look-help = The style of the picture. F2 changes it at any time.
settings-slider-help = A slider of this look. F4 shows them during play.
settings-quality = Quality
settings-quality-help = Lower it if the game stutters. Auto is low without a GPU, and high with one.
settings-full-screen = Full screen
settings-full-screen-help = F11 and Alt+Enter do this too.
settings-vsync = Vsync
settings-vsync-help = Off answers keys sooner, but the picture may tear.
settings-music = Music
settings-effects = Effects
settings-reduced-motion = Reduced motion
settings-reduced-motion-help = No screen shake, and menus do not slide.
settings-game-speed = Game speed
settings-game-speed-help = Slows every game down, with the same physics. Slowed runs have their own score table.

## Keys

button-up = Up
button-down = Down
button-left = Left
button-right = Right
button-jump = Jump
button-attack = Attack
button-dash = Dash
button-rewind = Rewind
button-retry = Retry
key-click = Click
key-right-click = Right click
key-drag = Drag
keys-on-the-left = { $button }, left side
keys-on-the-right = { $button }, right side
keys-left-side = Left side
keys-left-side-help = The keys of the player on the left, when two share the keyboard.
keys-right-side = Right side
keys-right-side-help = The keys of the player on the right, when two share the keyboard.
keys-reset = Reset all
keys-of-all =
    Keys: { $keys }
    Gamepad: { $gamepad }
keys-of-side = Keys: { $keys }
keys-change-help = Change or remove this key. The others stay.
keys-add = Add a key
keys-press = Press a key
keys-press-to-add = Press a key, mouse button or gamepad button to add it.
keys-press-to-change = Press a key, mouse button or gamepad button in place of { $key }, or { $key } itself to remove it.

## What keys do, in the rows at the bottom of the screen

hint-move = Move
hint-choose = Choose
hint-change = Change
hint-back = Back
hint-cancel = Cancel
hint-done = Done
hint-look = Look
hint-full-screen = Full screen
hint-screenshot = Screenshot
hint-clip = Save a clip
hint-inspect = Inspect
hint-hold-to-rewind = Hold to rewind
hint-rewind = Rewind
hint-retry = Retry
hint-pause = Pause
hint-play = Play
hint-stop = Stop
hint-seek = Seek
hint-speed = Speed
hint-step = Step
hint-menu = Menu
hint-next-subject = Next subject
hint-save-test = Save as test
hint-close = Close
hint-turn = Turn
hint-zoom = Zoom
hint-frame = Frame
hint-sliders = Sliders
hint-arcade = Arcade
control-turn = Turn
control-pick = Pick a cube
control-pick-or-click = Pick a cube, or click it
control-run = Run
control-jump = Jump
control-drop = Drop
control-move = Move
control-strike = Strike
control-dash = Dash
control-upgrade = Upgrade

## During play

gauge-score = SCORE
gauge-time = TIME
play-press-to-start = Press a direction to start
play-needs-pad = { $name }, press a button on a gamepad
play-rewinding = ◀◀ REWIND
play-rewinding-unscored = From here on, this run is not scored
play-seeking = Seeking: { $percent }%
play-pace = tick { $tick }   ×{ $speed }
play-parted = The rules have changed: by { $time } this differs from the record

## Notices. A $problem is told in English, as on the command line.

notice-hold-to-rewind = Hold the key to rewind. A rewound run is not scored.
notice-look = Look: { $look }
notice-look-lost = There is no look called { $look }. The nearest name is { $nearest }.
notice-new-look = New look: { $look }. F2 goes through the looks.
notice-retuned = Playing on with the changed tuning
notice-restarted = Started again with the changed files
notice-bad-replay = That replay cannot be shown: { $problem }
notice-key-moved = { $key } is now { $now }, and no longer { $before }
notice-key-unfit = { $key } cannot be used here: press another
notice-key-needed = { $key } is the only key for { $button }: press another
notice-clip-begun = Saving the last ten seconds as a clip. Play on meanwhile.
notice-clip-progress = The last clip is still being saved: { $percent }%
notice-no-clip = Play a little first: a clip is the last ten seconds of a run.
notice-saved = Saved { $path }
notice-not-saved = Not saved. { $problem }
notice-not-opened = Not opened. { $problem }
notice-not-watching = Files that you save will not show until a restart: { $problem }
notice-taken-in = In use until you quit. To keep it, save it under the root as { $path }
notice-adapter-failed = The graphics adapter failed twice with the look { $look }.
notice-test-to-run =
    Saved { $path }
    Run it with: cargo test --test { $name }
notice-test-to-copy =
    Saved { $path }
    Copy it into a checkout's tests/, then: cargo test --test { $name }
notice-test-to-paste =
    Saved { $path }
    Paste it at the end of the file that holds your game.
problem-last-good = The last good version stays until the file is mended.
problem-stand-in = A magenta block stands in until the file is there.
problem-more = and { $count } more

## Tools

statistics-frame = Frame
statistics-tick = Tick
statistics-gpu = GPU
statistics-not-timed = not timed
statistics-cubes = Cubes drawn
sliders-none = It has no sliders.
viewer-caption = { $name }   { $voxels } { $voxels ->
        [one] voxel
       *[other] voxels
    }   { $size }
viewer-frame = Frame { $frame } of { $frames }
inspector-nothing = Nothing to inspect
inspector-named = { $name }
inspector-numbered = { $name } { $number }
inspector-machine = STATE MACHINE
inspector-change = { $from } -> { $to }: { $reason }
inspector-seconds = { $seconds } s
inspector-animator = ANIMATOR: { $clip }
inspector-timers = TIMERS AND ROUTINES

## Snake

snake = Snake
snake-classic = Classic
snake-classic-goal = Eat apples and grow. Keep clear of the walls and of your own tail.
snake-maze = Maze
snake-maze-goal = Eat every apple, through portals and open edges, as the pace rises. Stars score extra.
snake-cube = Cube
snake-cube-goal = Hunt apples over all six faces of a cube. There are no walls, only you.
snake-versus = Versus
snake-versus-goal = Be the last alive to take a round. Apples add a little. Late in a round, all snakes keep growing.
snake-gauge-apples = APPLES
snake-gauge-length = LENGTH
snake-gauge-star = STAR
snake-gauge-round = ROUND
snake-round = ROUND { $number }
snake-all-growth = NO MORE ROOM!
snake-survivor = { $name } survives!
snake-no-survivor = Nobody survives
snake-end = The end
snake-end-hit-wall = It hit a wall
snake-end-bit-itself = It bit itself
snake-end-filled-board = It filled the board
snake-end-ate-enough = It ate every apple
snake-length = Length
snake-apples = Apples
snake-stars = Stars

## RGB. What stands between asterisks is written in the colour that it names.

rgb = RGB
rgb-classic = Classic
rgb-classic-goal = Pick a red cube, then a green, then a blue, for a point. A wrong pick starts you at red.
rgb-rush = Rush
rgb-rush-goal = Six cubes that change ever faster. Each red, green, blue wins time, and combos score more.
rgb-duel = Duel
rgb-duel-goal = Wait for the colour that is called, and pick it before anyone else. A wrong pick locks you out.
rgb-pick-red = Pick *RED*
rgb-pick-green = Pick *GREEN*
rgb-pick-blue = Pick *BLUE*
rgb-wait-red = Wait for *RED*
rgb-wait-green = Wait for *GREEN*
rgb-wait-blue = Wait for *BLUE*
rgb-taken = Get ready…
rgb-gauge-combo = COMBO
rgb-miss = MISS
rgb-combo-up = COMBO UP
rgb-more-time = +TIME
rgb-accuracy = Accuracy
rgb-mean-reaction = Mean reaction
rgb-best-reaction = Best reaction
rgb-longest-streak = Longest streak

## The platformer

platformer = Platformer
platformer-classic = Classic
platformer-classic-goal = Run and jump to the flag. Stomp monsters, and find the gems on the way.
platformer-race = Race
platformer-race-goal = The most points win, and the flag is worth the most. Falling, or falling behind, costs points.
platformer-gauge-hearts = HEARTS
platformer-gauge-gems = GEMS
platformer-checkpoint = CHECKPOINT
platformer-gems = Gems
platformer-coins = Coins
platformer-stomps = Stomps

## The arena

arena = Arena
arena-classic = Classic
arena-classic-goal = Defeat every monster. Most chase only what they see.
arena-waves = Waves
arena-waves-goal = Clear eight waves and their warlords. Kills in a row, unhurt, multiply the score.
arena-waves-goal-party = Clear a few waves together, and outscore your friends. Stand by a fallen one to revive them.
arena-horde = Horde
arena-horde-goal = Survive five minutes against tens of thousands. Kills earn upgrades.
arena-horde-goal-party = Hold out together, and outscore your friends. You take turns to choose upgrades for all.
arena-horde-hint = Hold { $attack } to strike. Kills earn upgrades: keep moving while you choose.
arena-gauge-health = HEALTH
arena-gauge-monsters = MONSTERS
arena-gauge-fury = FURY
arena-gauge-wave = WAVE
arena-gauge-left = LEFT
arena-gauge-streak = STREAK
arena-gauge-boss = BOSS
arena-gauge-horde = HORDE
arena-gauge-upgrade = NEXT UPGRADE
arena-wave-banner = WAVE { $number }
arena-last-wave = LAST WAVE
arena-clear = CLEAR!
arena-healed = HEALED
arena-fury = FURY!
arena-boom = BOOM!
arena-help = HELP!
arena-chooser = { $name } chooses for all
arena-cleave = Cleave
arena-cleave-first = A longer, keener sword
arena-cleave-further = Longer and keener still
arena-nova = Nova
arena-nova-first = Shock waves burst out
arena-nova-further = Wider, harder waves
arena-blades = Blades
arena-blades-first = Blades circle you
arena-blades-further = One more blade
arena-meteors = Meteors
arena-meteors-first = Fire falls on the crowd
arena-meteors-further = One more meteor
arena-comet = Comet
arena-comet-first = Your dash burns a path
arena-comet-further = A wider, hotter path
arena-haste = Haste
arena-haste-first = Run and strike faster
arena-haste-further = Faster still
arena-heart = Heart
arena-heart-first = Heal, and gain health
arena-health-left = Health left
arena-wave = Wave
arena-upgrades = Upgrades
arena-kills = Kills
arena-best-streak = Best streak
arena-hits-taken = Hits taken

## Levels. Each is used only while its English is just what the level's file says.

arena-level-the-keep = The Keep
arena-level-the-keep-hint = Hold { $attack } to strike: every third is a spin. { $dash } dashes through danger.
arena-level-the-menagerie = The Menagerie
arena-level-the-menagerie-hint = Catch the healers first, and lead the bombers to their friends.
arena-level-courtyard = Courtyard
arena-level-courtyard-hint = Step out of red marks before they land. A strike knocks shots out of the air.
arena-level-forge = Forge
arena-level-forge-hint = Nobody walks on lava, but shots fly over it.
arena-level-glacier = Glacier
arena-level-glacier-hint = Walls stop sight and shots. Fight in the gaps, where few can reach you at once.
platformer-level-first-steps = First steps
platformer-level-first-steps-hint = Run with { $left } and { $right }, and jump with { $jump }. Hold it to jump higher.
platformer-level-stomping-ground = Stomping ground
platformer-level-stomping-ground-hint = Land on a monster to squash it. Hold { $jump } as you do, and you bounce high.
platformer-level-thorn-field = Thorn field
platformer-level-thorn-field-hint = Spikes send you back to the last blue flag. A new flag refills your hearts.
platformer-level-treetops = Treetops
platformer-level-treetops-hint = Jump up through planks from below. Press { $down } to drop through one.
platformer-level-prickly-hollow = Prickly hollow
platformer-level-prickly-hollow-hint = Bristlers are too sharp to stomp. Jump over them.
platformer-level-the-ferry = The ferry
platformer-level-the-ferry-hint = Lifts wait a moment at each end of their track. Step on and ride.
platformer-level-hop-hall = Hop hall
platformer-level-hop-hall-hint = Hoppers crouch before they leap. Run under one, or stomp it when it lands.
platformer-level-spring-peak = Spring peak
platformer-level-spring-peak-hint = Springs throw you high. Steer with { $left } and { $right } while you fly.
platformer-level-ram-ridge = Ram ridge
platformer-level-ram-ridge-hint = Rammers charge when they see you. Jump clear, then stomp them while they are dazed.
platformer-level-the-summit = The summit
platformer-level-the-summit-hint = All that you have learnt, on the way to the top.
platformer-level-windmill-way = Windmill way
platformer-level-windmill-way-hint = This level is a Tiled map. Open it there, paint, save, and it changes here.
snake-level-garden-gates = Garden gates
snake-level-garden-gates-hint = Leave by a gate, and you come back by the one across from it.
snake-level-two-rooms = Two rooms
snake-level-two-rooms-hint = Go into a portal from any side, and you come out of its twin.
snake-level-orchard = Orchard
snake-level-orchard-hint = Every edge is open here. Catch a star early: it is worth more.
snake-level-four-courts = Four courts
snake-level-four-courts-hint = Portals with the same letter are twins.
snake-level-switchback = Switchback
snake-level-switchback-hint = The portal and the gates save you the long way round.
snake-level-snowflake = Snowflake
snake-level-snowflake-hint = Two quick presses make a tight turn.
snake-level-the-keep = The keep
snake-level-the-keep-hint = Only the portals lead into the keep.
snake-level-coil = Coil
snake-level-coil-hint = Mind your tail in the lanes. The portals are short cuts.
snake-level-archipelago = Archipelago
snake-level-archipelago-hint = Six rooms, four portals. Look before you leap.
snake-level-the-lawn = The lawn
snake-level-the-lawn-hint = Cut across a rival's way. Heads that meet both lose.
snake-level-no-fences = No fences
snake-level-no-fences-hint = Every edge is open: leave by one, and strike from the other.
snake-level-crossroads = Crossroads
snake-level-crossroads-hint = The corner portals come out behind your rivals.
snake-level-the-die = The die
snake-level-the-die-hint = Each of you sees the same cube from your own side.

## The names of states, clips and their parameters. In English they are shown as the code or the file has them.

term-any = Any
term-idle = Idle
term-patrol = Patrol
term-chase = Chase
term-combat = Combat
term-flee = Flee
term-got-hit = GotHit
term-dead = Dead
term-on-foot = OnFoot
term-dashing = Dashing
term-down = Down
term-reviving = Reviving
term-ground = Ground
term-grace = Grace
term-jump = Jump
term-bounce = Bounce
term-sprung = Sprung
term-fall = Fall
term-hurt = Hurt
term-away = Away
term-won = Won
term-stand = Stand
term-walk = Walk
term-turn = Turn
term-wind-up = WindUp
term-hop = Hop
term-charge = Charge
term-dazed = Dazed
term-squashed = Squashed
term-moving = Moving
term-playing = Playing
term-over = Over
term-attack = attack
term-dash = dash
term-cheer = cheer
term-flinch = flinch
term-death = death
term-walk-speed = walk_speed
term-rising = rising
term-falling = falling

## What the inspector lists and draws

term-a-sequence-scores = a sequence scores
term-attack-range = attack range
term-box = box
term-chase-range = chase range
term-colour = colour
term-colours-last = colours last
term-cube = cube
term-distance = distance
term-facing = facing
term-flee-range = flee range
term-give-up-range = give-up range
term-head = head
term-heading = heading
term-health = health
term-hearts = hearts
term-hero = hero
term-ledge-ray = ledge ray
term-length = length
term-path = path
term-player = player
term-position = position
term-reach = reach
term-round = round
term-sight = sight
term-clear = clear
term-blocked = blocked
term-snake = snake
term-speed = speed
term-streak = streak
term-target = target
term-ticks-a-move = ticks a move
term-turns = turns
term-velocity = velocity
term-way-to-the-apple = way to the apple
term-red = red
term-green = green
term-blue = blue
term-apple = apple
term-star = star

## Kinds of monster

term-wanderer = wanderer
term-bristler = bristler
term-hopper = hopper
term-rammer = rammer
term-grunt = grunt
term-runner = runner
term-spitter = spitter
term-brute = brute
term-warlord = warlord
term-coward = coward
term-healer = healer
term-archer = archer
term-bomber = bomber
term-summoner = summoner

## Looks and their sliders

term-blueprint = blueprint
term-contrast = contrast
term-crt = crt
term-default = default
term-dream = dream
term-handheld = handheld
term-hologram = hologram
term-jelly = jelly
term-miniature = miniature
term-neon = neon
term-plain = plain
term-toon = toon
term-crystal = crystal
term-haze = haze
term-print = print
term-rain = rain
term-tint = tint
term-bend = bend
term-warmth = warmth
term-murk = murk
term-carving = carving
term-pen = pen
term-hatching = hatching
term-set-brightness = set_brightness
term-curve = curve
term-scan-lines = scan_lines
term-fringe = fringe
term-exposure = exposure
term-saturation = saturation
term-wake = wake
term-drift = drift
term-rows = rows
term-dither = dither
term-density = density
term-wobble = wobble
term-blur = blur
term-sharp-band = sharp_band
term-glow = glow
term-tube = tube
term-ink = ink
term-dots = dots

## Why a state machine changed its state

reason-a-friend-is-near = a friend is near
reason-a-wall-hides-its-target = a wall hides its target
reason-ate-every-apple = ate every apple
reason-back-at-the-checkpoint = back at the checkpoint
reason-bit-itself = bit itself
reason-coyote-time-is-up = coyote time is up
reason-cramped-a-walk-is-seconds = cramped: a walk is { $a } seconds
reason-damaged-with-health-left = damaged, with health { $a } left
reason-dash-was-pressed = dash was pressed
reason-distance-under-flee-range = distance { $a } < flee range { $b }
reason-distance-within-attack-range = distance { $a } <= attack range { $b }
reason-distance-within-chase-range = distance { $a } <= chase range { $b }
reason-distance-beyond-attack-range = distance { $a } > attack range { $b }
reason-distance-beyond-chase-range = distance { $a } > chase range { $b }
reason-distance-beyond-give-up-range = distance { $a } > give-up range { $b }
reason-falling-fast = falling { $a } fast
reason-fell-in-a-pit-with-left = fell in a pit, with { $a } left
reason-filled-the-board = filled the board
reason-hit-a-rival = hit a rival
reason-hit-a-wall = hit a wall
reason-hurt-by-a-monster-with-left = hurt by a monster, with { $a } left
reason-hurt-by-spikes-with-left = hurt by spikes, with { $a } left
reason-it-has-waited = it has waited
reason-it-has-walked = it has walked
reason-it-turns-at-bay = it turns at bay
reason-jump-pressed = jump pressed
reason-knocked-back = knocked back
reason-landed = landed
reason-ledge-or-wall = ledge or wall
reason-left-behind = left behind
reason-lost-the-last-heart = lost the last heart
reason-met-a-rival-head-on = met a rival head on
reason-no-ally-is-hurt = no ally is hurt
reason-no-ground = no ground
reason-no-ground-ahead = no ground { $a } ahead
reason-no-health-left = no health left
reason-no-health-left-but-a-friend-stands = no health left, but a friend stands
reason-off-the-course = off the course
reason-reached-the-goal = reached the goal
reason-recovered = recovered
reason-rested = rested
reason-revived = revived
reason-safe-at-distance = safe at distance { $a }
reason-sees-the-hero-off = sees the hero { $a } off
reason-stomped = stomped
reason-stomped-a-monster = stomped a monster
reason-the-attack-interval-is-not-over = the attack interval is not over
reason-the-clock-ran-out = the clock ran out
reason-the-dash-is-over = the dash is over
reason-the-friend-has-gone = the friend has gone
reason-the-last-alive = the last alive
reason-the-player-is-dead = the player is dead
reason-thought-of-speed = thought of speed { $a }
reason-touched-a-spring = touched a spring
reason-turned-to-speed = turned to speed { $a }
reason-up-with-the-leader = up with the leader
reason-wall = wall
reason-wound-up = wound up
reason-it-starts-here = it starts here

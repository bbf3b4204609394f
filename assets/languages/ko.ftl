### The Korean messages. They are model-translated, and no native speaker has read them over.
### en.ftl has the originals, and notes on them.

language-name = 한국어

## The window's title

window-playing = Cubecade: { $game }
window-get-ready = Cubecade: { $game }, 준비
window-paused = Cubecade: { $game }, 일시 정지
window-results = Cubecade: { $game }, 결과
window-inspector = Cubecade: { $game }, 인스펙터
window-replay = Cubecade: { $game }, 리플레이
window-standings = Cubecade: 파티, 순위
window-podium = Cubecade: 파티, 시상식

## Menus

game-and-mode = { $game }: { $mode }
menu-home = CUBECADE
menu-party = 파티
menu-party-help = 2~4명이 모든 게임을 짧게 한 판씩 겨룹니다. 빈자리는 봇이 채웁니다.
menu-scores = 기록
menu-scores-help = 모드와 레벨별 최고 기록 10개를 봅니다.
menu-replays = 리플레이
menu-replays-help = 최근 플레이와 최고 플레이를 다시 봅니다.
menu-settings = 설정
menu-settings-help = 언어, 화면 스타일, 소리, 키, 보조 기능을 바꿉니다.
menu-quit = 종료
menu-back = 뒤로
menu-back-help = 아직 아무것도 없습니다.
menu-players = 플레이어
menu-players-help = 친구나 봇을 불러 최대 4명이 함께합니다.
menu-for-several = 2~4인
menu-paused = 일시 정지
menu-replay = 리플레이
menu-resume = 계속하기
menu-retry = 다시 하기
menu-levels = 레벨 목록
menu-main = 메인 메뉴
menu-from-the-start = 처음부터 보기
menu-other-replays = 다른 리플레이
menu-next-level = 다음 레벨
menu-play-again = 한 판 더
menu-watch = 리플레이 보기
menu-keys = 키 설정
menu-keys-help = 키와 게임패드 버튼을 원하는 대로 바꿉니다.

## Players

player-1 = 플레이어 1
player-2 = 플레이어 2
player-3 = 플레이어 3
player-4 = 플레이어 4
bot-1 = 봇 1
bot-2 = 봇 2
bot-3 = 봇 3
bot-4 = 봇 4
names-to-choose = 감자 구름 나비 두부 만두 번개 보리 봄이 별이 초코 콩이 호두
players-start = 시작
players-done = 완료
players-done-help = 여기 모인 모두가 이 게임을 함께합니다.
players-seat-help = 이 플레이어를 바꾸거나 자리를 비웁니다.
players-add-bot = 봇 추가
players-add-bot-help = 사람이 참가하면 봇이 자리를 내줍니다.
seat-empty = 빈자리
seat-join = 눌러서 참가
seat-pad-button = 패드 A
seat-keyboard = 키보드
seat-keyboard-left = 키보드 왼쪽
seat-keyboard-right = 키보드 오른쪽
seat-gamepad = 게임패드
seat-unplugged = 게임패드를 기다리는 중
seat-name = 이름
seat-typing = { $most }자까지 입력하거나, 좌우 키로 준비된 이름을 고르세요.
seat-colour = 색상
seat-skill = 실력
seat-remove = 자리 비우기
skill-easy = 쉬움
skill-normal = 보통
skill-hard = 어려움
colour-blue = 파랑
colour-orange = 주황
colour-pink = 분홍
colour-green = 초록
colour-yellow = 노랑
colour-violet = 보라
colour-teal = 청록
colour-white = 하양

## A party

party-rounds = 라운드 수
party-rounds-help = 한 라운드는 1분쯤 걸립니다.
party-round = { $round } / { $rounds } 라운드
party-rule = 한 명을 앞설 때마다 1점을 얻습니다.
party-last-round = 지난 라운드 점수
party-leave = 파티 끝내기
party-again = 파티 한 번 더

## Results and scores

results-won = 승리!
results-lost = 게임 오버
results-finished = 시간 종료!
results-winner = { $name } 승리!
results-draw = 무승부!
results-time = 시간
results-record = ★ 신기록!
results-best-time = ★ 최단 시간!
results-place = 내 기록 중 { $place }위
scores-top-ten = 최고 기록 10
scores-aided = 보조·사용자 설정 기록
scores-best-of-levels = 레벨별 최고 기록
scores-by-level = 레벨마다 최고 기록 10개가 따로 있습니다.
scores-none = 아직 기록이 없습니다.
aid-level = 내 레벨
aid-level-apart = 내 레벨은 따로 기록됩니다
aid-company = 협동
aid-company-apart = 협동 플레이는 따로 기록됩니다
aid-seed = 시드 지정
aid-seed-apart = 시드를 지정해 따로 기록됩니다
aid-slowed = 느린 속도
aid-slowed-apart = 속도를 낮춰 따로 기록됩니다
aid-inspector = 인스펙터
aid-inspector-apart = 인스펙터를 써서 따로 기록됩니다
aid-tuning = 수치 조정
aid-tuning-apart = 수치를 바꿔 따로 기록됩니다
aid-script = 스크립트
aid-script-apart = 스크립트는 따로 기록됩니다
aid-autopilot = 자동 조종
aid-autopilot-apart = 자동 조종은 따로 기록됩니다
aid-rewound = 되감아서 기록되지 않습니다
replays-last = 최근
replays-best = 최고
replays-won = { $mode }. { $time } 만에 { $score }점으로 이겼습니다.
replays-lost = { $mode }. { $time } 만에 { $score }점으로 졌습니다.
replays-finished = { $mode }. { $time } 만에 { $score }점으로 마쳤습니다.
replays-left = { $mode }. { $time }에 { $score }점에서 그만두었습니다.

## Settings

settings-on = 켜짐
settings-off = 꺼짐
settings-auto = 자동
settings-low = 낮음
settings-medium = 보통
settings-high = 높음
settings-language = 언어
settings-language-help = 자동은 시스템 언어를 따릅니다. 한국어는 AI 모델이 번역했습니다.
settings-look = 화면 스타일
settings-look-help = 화면의 그림체입니다. 언제든 F2로 바꿀 수 있습니다.
settings-slider-help = 이 스타일의 조절 값입니다. 플레이 중에는 F4로 엽니다.
settings-quality = 화질
settings-quality-help = 게임이 끊기면 낮추세요. 자동은 GPU가 있으면 높음, 없으면 낮음입니다.
settings-full-screen = 전체 화면
settings-full-screen-help = F11이나 Alt+Enter로도 바꿀 수 있습니다.
settings-vsync = 수직 동기화
settings-vsync-help = 끄면 반응이 빨라지지만 화면이 찢어져 보일 수 있습니다.
settings-music = 음악
settings-effects = 효과음
settings-reduced-motion = 움직임 줄이기
settings-reduced-motion-help = 화면이 흔들리지 않고, 메뉴도 움직이지 않습니다.
settings-game-speed = 게임 속도
settings-game-speed-help = 물리는 그대로 두고 모든 게임을 느리게 합니다. 기록은 따로 남습니다.

## Keys

button-up = 위
button-down = 아래
button-left = 왼쪽
button-right = 오른쪽
button-jump = 점프
button-attack = 공격
button-dash = 대시
button-rewind = 되감기
button-retry = 다시 하기
key-click = 클릭
key-right-click = 우클릭
key-drag = 드래그
keys-on-the-left = { $button } (왼편)
keys-on-the-right = { $button } (오른편)
keys-left-side = 키보드 왼쪽
keys-left-side-help = 두 명이 키보드를 나눠 쓸 때 왼쪽 사람의 키입니다.
keys-right-side = 키보드 오른쪽
keys-right-side-help = 두 명이 키보드를 나눠 쓸 때 오른쪽 사람의 키입니다.
keys-reset = 모두 초기화
keys-of-all =
    키: { $keys }
    게임패드: { $gamepad }
keys-of-side = 키: { $keys }
keys-change-help = 이 키를 바꾸거나 지웁니다. 다른 키는 그대로입니다.
keys-add = 키 추가
keys-press = 키를 누르세요
keys-press-to-add = 추가할 키나 마우스, 게임패드 버튼을 누르세요.
keys-press-to-change = { $key } 대신 쓸 키나 버튼을 누르세요. { $key } 키를 다시 누르면 지워집니다.

## What keys do, in the rows at the bottom of the screen

hint-move = 이동
hint-choose = 선택
hint-change = 변경
hint-back = 뒤로
hint-cancel = 취소
hint-done = 완료
hint-look = 스타일
hint-full-screen = 전체 화면
hint-screenshot = 스크린샷
hint-clip = 영상 저장
hint-inspect = 인스펙터
hint-hold-to-rewind = 길게 눌러 되감기
hint-rewind = 되감기
hint-retry = 다시 하기
hint-pause = 일시 정지
hint-play = 재생
hint-stop = 정지
hint-seek = 탐색
hint-speed = 속도
hint-step = 한 틱씩
hint-menu = 메뉴
hint-next-subject = 다음 대상
hint-save-test = 테스트로 저장
hint-close = 닫기
hint-turn = 회전
hint-zoom = 확대
hint-frame = 프레임
hint-sliders = 조절 값
hint-arcade = 아케이드
control-turn = 방향 전환
control-pick = 큐브 고르기
control-pick-or-click = 큐브 고르기 (클릭도 가능)
control-run = 달리기
control-jump = 점프
control-drop = 내려가기
control-move = 이동
control-strike = 공격
control-dash = 대시
control-upgrade = 강화

## During play

gauge-score = 점수
gauge-time = 시간
play-press-to-start = 방향키를 누르면 시작합니다
play-needs-pad = { $name } 님, 게임패드 버튼을 누르세요
play-rewinding = ◀◀ 되감기
play-rewinding-unscored = 이제부터 이 판은 기록되지 않습니다
play-seeking = 찾는 중: { $percent }%
play-pace = { $tick }틱   ×{ $speed }
play-parted = 규칙이 바뀌어 { $time }부터는 기록과 다릅니다

## Notices

notice-hold-to-rewind = 되감으려면 키를 길게 누르세요. 되감은 판은 기록되지 않습니다.
notice-look = 화면 스타일: { $look }
notice-look-lost = { $look } 스타일이 없습니다. 가장 비슷한 이름은 { $nearest }입니다.
notice-new-look = 새 스타일: { $look }. F2로 스타일을 바꿀 수 있습니다.
notice-retuned = 바뀐 수치로 계속합니다
notice-restarted = 바뀐 파일로 다시 시작했습니다
notice-bad-replay = 이 리플레이는 재생할 수 없습니다: { $problem }
notice-key-moved = { $key } 키는 이제 { $before } 대신 { $now }에 쓰입니다
notice-key-unfit = { $key } 키는 여기에 쓸 수 없습니다. 다른 키를 누르세요
notice-key-needed = { $key } 키는 { $button }의 하나뿐인 키입니다. 다른 키를 누르세요
notice-clip-begun = 최근 10초를 영상으로 저장합니다. 계속 플레이해도 됩니다.
notice-clip-progress = 이전 영상을 아직 저장하고 있습니다: { $percent }%
notice-no-clip = 먼저 조금 플레이하세요. 플레이의 최근 10초가 영상으로 저장됩니다.
notice-saved = 저장했습니다: { $path }
notice-not-saved = 저장하지 못했습니다. { $problem }
notice-not-opened = 열지 못했습니다. { $problem }
notice-not-watching = 다시 시작하기 전에는 저장한 파일이 반영되지 않습니다: { $problem }
notice-taken-in = 종료할 때까지만 적용됩니다. 계속 쓰려면 루트 폴더의 { $path }에 저장하세요
notice-adapter-failed = { $look } 스타일에서 그래픽 장치가 두 번 멈췄습니다.
notice-test-to-run =
    저장했습니다: { $path }
    실행하려면: cargo test --test { $name }
notice-test-to-copy =
    저장했습니다: { $path }
    소스의 tests/ 폴더에 복사한 뒤 실행하세요: cargo test --test { $name }
notice-test-to-paste =
    저장했습니다: { $path }
    게임이 들어 있는 파일 끝에 붙여 넣으세요.
problem-last-good = 파일을 고칠 때까지 마지막 정상 버전을 씁니다.
problem-stand-in = 파일이 생길 때까지 자홍색 블록으로 대신합니다.
problem-more = 외 { $count }건

## Tools

statistics-frame = 프레임
statistics-tick = 틱
statistics-gpu = GPU
statistics-not-timed = 측정 안 됨
statistics-cubes = 그린 큐브
sliders-none = 조절할 값이 없습니다.
viewer-caption = { $name }   복셀 { $voxels }개   { $size }
viewer-frame = { $frames }개 중 { $frame }번째 프레임
inspector-nothing = 살펴볼 대상이 없습니다
inspector-named = { $name }
inspector-numbered = { $name } { $number }
inspector-machine = 상태 머신
inspector-change = { $from } → { $to }: { $reason }
inspector-seconds = { $seconds }초
inspector-animator = 애니메이터: { $clip }
inspector-timers = 타이머와 루틴

## Snake

snake = 스네이크
snake-classic = 클래식
snake-classic-goal = 사과를 먹고 자라세요. 벽과 자기 꼬리에 부딪히면 안 됩니다.
snake-maze = 미로
snake-maze-goal = 포털과 열린 가장자리를 넘나들며 사과를 모두 먹으세요. 갈수록 빨라지고, 별은 보너스입니다.
snake-cube = 큐브
snake-cube-goal = 큐브의 여섯 면을 돌며 사과를 찾으세요. 벽은 없고, 조심할 것은 자기 몸뿐입니다.
snake-versus = 대전
snake-versus-goal = 끝까지 살아남으면 라운드를 가져갑니다. 사과는 추가 점수이고, 후반에는 모두 계속 자랍니다.
snake-gauge-apples = 사과
snake-gauge-length = 길이
snake-gauge-star = 별
snake-gauge-round = 라운드
snake-round = { $number }라운드
snake-all-growth = 계속 자랍니다!
snake-survivor = { $name } 생존!
snake-no-survivor = 생존자 없음
snake-end = 결말
snake-end-hit-wall = 벽에 부딪힘
snake-end-bit-itself = 자기 몸을 물었음
snake-end-filled-board = 판을 가득 채움
snake-end-ate-enough = 사과를 모두 먹음
snake-length = 길이
snake-apples = 사과
snake-stars = 별

## RGB

rgb = RGB
rgb-classic = 클래식
rgb-classic-goal = 빨강, 초록, 파랑 큐브를 차례로 고르면 1점입니다. 틀리면 빨강부터 다시 시작합니다.
rgb-rush = 러시
rgb-rush-goal = 큐브 여섯 개가 점점 빨리 바뀝니다. 빨강, 초록, 파랑을 맞히면 시간이 늘고, 콤보는 점수를 높입니다.
rgb-duel = 결투
rgb-duel-goal = 제시된 색이 나오면 누구보다 먼저 고르세요. 틀리면 잠시 고를 수 없습니다.
rgb-pick-red = *빨강* 고르기
rgb-pick-green = *초록* 고르기
rgb-pick-blue = *파랑* 고르기
rgb-wait-red = *빨강* 기다리기
rgb-wait-green = *초록* 기다리기
rgb-wait-blue = *파랑* 기다리기
rgb-taken = 준비…
rgb-gauge-combo = 콤보
rgb-miss = 실수
rgb-combo-up = 콤보 상승
rgb-more-time = +시간
rgb-accuracy = 정확도
rgb-mean-reaction = 평균 반응 속도
rgb-best-reaction = 최고 반응 속도
rgb-longest-streak = 최다 연속 성공

## The platformer

platformer = 플랫포머
platformer-classic = 클래식
platformer-classic-goal = 달리고 뛰어서 깃발까지 가세요. 몬스터를 밟고, 가는 길에 보석도 찾아보세요.
platformer-race = 레이스
platformer-race-goal = 점수가 가장 높은 사람이 이기고, 깃발 점수가 가장 큽니다. 떨어지거나 뒤처지면 점수를 잃습니다.
platformer-gauge-hearts = 하트
platformer-gauge-gems = 보석
platformer-checkpoint = 체크포인트
platformer-gems = 보석
platformer-coins = 동전
platformer-stomps = 밟은 몬스터

## The arena

arena = 아레나
arena-classic = 클래식
arena-classic-goal = 몬스터를 모두 물리치세요. 대부분은 눈에 띄어야만 쫓아옵니다.
arena-waves = 웨이브
arena-waves-goal = 여덟 번의 웨이브와 대장들을 막아 내세요. 맞지 않고 연속으로 처치하면 점수가 곱절이 됩니다.
arena-waves-goal-party = 함께 웨이브를 막으면서 더 많은 점수를 올리세요. 쓰러진 친구 곁에 서면 살릴 수 있습니다.
arena-horde = 대군
arena-horde-goal = 수만 마리를 상대로 5분을 버티세요. 처치할수록 강해집니다.
arena-horde-goal-party = 함께 버티면서 더 많은 점수를 올리세요. 모두에게 적용되는 강화를 돌아가며 고릅니다.
arena-horde-hint = { $attack } 키를 누르고 있으면 공격합니다. 강화를 고르는 동안에도 계속 움직이세요.
arena-gauge-health = 체력
arena-gauge-monsters = 몬스터
arena-gauge-fury = 분노
arena-gauge-wave = 웨이브
arena-gauge-left = 남은 적
arena-gauge-streak = 연속 처치
arena-gauge-boss = 보스
arena-gauge-horde = 대군
arena-gauge-upgrade = 다음 강화
arena-wave-banner = 웨이브 { $number }
arena-last-wave = 마지막 웨이브
arena-clear = 클리어!
arena-healed = 회복
arena-fury = 분노!
arena-boom = 쾅!
arena-help = 도와줘!
arena-chooser = { $name } 님이 고를 차례
arena-cleave = 대검
arena-cleave-first = 더 길고 날카로운 검
arena-cleave-further = 한층 길고 날카롭게
arena-nova = 충격파
arena-nova-first = 충격파가 퍼져 나갑니다
arena-nova-further = 더 넓고 강한 충격파
arena-blades = 칼날
arena-blades-first = 칼날이 주위를 돕니다
arena-blades-further = 칼날 하나 추가
arena-meteors = 운석
arena-meteors-first = 적에게 불이 떨어집니다
arena-meteors-further = 운석 하나 추가
arena-comet = 혜성
arena-comet-first = 대시한 길을 불태웁니다
arena-comet-further = 더 넓고 뜨거운 불길
arena-haste = 신속
arena-haste-first = 이동과 공격이 빨라집니다
arena-haste-further = 한층 더 빠르게
arena-heart = 심장
arena-heart-first = 회복하고 체력이 늘어납니다
arena-health-left = 남은 체력
arena-wave = 웨이브
arena-upgrades = 강화 횟수
arena-kills = 처치 수
arena-best-streak = 최다 연속 처치
arena-hits-taken = 맞은 횟수

## Levels

arena-level-the-keep = 성채
arena-level-the-keep-hint = { $attack } 키를 누르고 있으면 공격하고, 세 번째마다 회전합니다. { $dash } 키로 위험을 뚫고 대시하세요.
arena-level-the-menagerie = 괴물 우리
arena-level-the-menagerie-hint = 치유사부터 잡고, 폭탄병은 그 동료들 쪽으로 유인하세요.
arena-level-courtyard = 안뜰
arena-level-courtyard-hint = 붉은 표시가 터지기 전에 벗어나세요. 날아오는 탄은 검으로 쳐낼 수 있습니다.
arena-level-forge = 대장간
arena-level-forge-hint = 용암 위는 걸을 수 없지만 탄은 넘어옵니다.
arena-level-glacier = 빙하
arena-level-glacier-hint = 벽은 시야와 탄을 막아 줍니다. 적이 몰려들 수 없는 좁은 틈에서 싸우세요.
platformer-level-first-steps = 첫걸음
platformer-level-first-steps-hint = { $left } { $right } 키로 달리고 { $jump } 키로 점프하세요. 길게 누르면 더 높이 뜁니다.
platformer-level-stomping-ground = 밟기 연습장
platformer-level-stomping-ground-hint = 몬스터 위로 떨어지면 납작해집니다. 그때 { $jump } 키를 누르고 있으면 높이 튀어 오릅니다.
platformer-level-thorn-field = 가시밭
platformer-level-thorn-field-hint = 가시에 닿으면 마지막 파란 깃발로 돌아갑니다. 새 깃발은 하트를 채워 줍니다.
platformer-level-treetops = 나무 꼭대기
platformer-level-treetops-hint = 발판은 아래에서 뚫고 올라갈 수 있습니다. { $down } 키를 누르면 아래로 내려갑니다.
platformer-level-prickly-hollow = 가시 굴
platformer-level-prickly-hollow-hint = 가시돌이는 뾰족해서 밟을 수 없습니다. 뛰어넘으세요.
platformer-level-the-ferry = 나룻배
platformer-level-the-ferry-hint = 리프트는 양 끝에서 잠시 멈춥니다. 그때 올라타세요.
platformer-level-hop-hall = 깡충 동굴
platformer-level-hop-hall-hint = 깡충이는 뛰기 전에 몸을 웅크립니다. 밑으로 지나가거나, 내려앉을 때 밟으세요.
platformer-level-spring-peak = 용수철 봉우리
platformer-level-spring-peak-hint = 용수철을 밟으면 높이 튀어 오릅니다. 공중에서 { $left } { $right } 키로 방향을 잡으세요.
platformer-level-ram-ridge = 박치기 능선
platformer-level-ram-ridge-hint = 박치기는 눈에 띄면 돌진합니다. 뛰어서 피한 뒤, 어지러워할 때 밟으세요.
platformer-level-the-summit = 정상
platformer-level-the-summit-hint = 지금까지 배운 모든 것으로 꼭대기까지 오르세요.
platformer-level-windmill-way = 풍차 길
platformer-level-windmill-way-hint = 이 레벨은 Tiled 맵입니다. Tiled에서 고쳐 저장하면 여기에 바로 반영됩니다.
snake-level-garden-gates = 정원의 문
snake-level-garden-gates-hint = 문으로 나가면 맞은편 문으로 들어옵니다.
snake-level-two-rooms = 두 개의 방
snake-level-two-rooms-hint = 어느 쪽에서든 포털에 들어가면 짝 포털로 나옵니다.
snake-level-orchard = 과수원
snake-level-orchard-hint = 여기는 가장자리가 모두 열려 있습니다. 별은 빨리 먹을수록 점수가 높습니다.
snake-level-four-courts = 네 개의 뜰
snake-level-four-courts-hint = 같은 글자가 적힌 포털끼리 이어져 있습니다.
snake-level-switchback = 굽이길
snake-level-switchback-hint = 포털과 문을 쓰면 멀리 돌아가지 않아도 됩니다.
snake-level-snowflake = 눈송이
snake-level-snowflake-hint = 빠르게 두 번 누르면 급하게 돌 수 있습니다.
snake-level-the-keep = 성채
snake-level-the-keep-hint = 성채 안으로는 포털로만 들어갈 수 있습니다.
snake-level-coil = 소용돌이
snake-level-coil-hint = 좁은 길에서는 꼬리를 조심하세요. 포털이 지름길입니다.
snake-level-archipelago = 섬마을
snake-level-archipelago-hint = 방 여섯, 포털 넷. 뛰어들기 전에 살펴보세요.
snake-level-the-lawn = 잔디밭
snake-level-the-lawn-hint = 상대의 앞길을 가로막으세요. 머리끼리 부딪히면 둘 다 집니다.
snake-level-no-fences = 울타리 없는 들판
snake-level-no-fences-hint = 가장자리가 모두 열려 있습니다. 한쪽으로 나가 반대쪽에서 덮치세요.
snake-level-crossroads = 네거리
snake-level-crossroads-hint = 모퉁이 포털로 들어가면 상대의 뒤로 나옵니다.
snake-level-the-die = 주사위
snake-level-the-die-hint = 모두 같은 큐브를 저마다의 방향에서 봅니다.

## The names of states, clips and their parameters

term-any = 모든 상태
term-idle = 대기
term-patrol = 순찰
term-chase = 추격
term-combat = 전투
term-flee = 도주
term-got-hit = 피격
term-dead = 사망
term-on-foot = 걷기
term-dashing = 대시 중
term-down = 쓰러짐
term-reviving = 부활 중
term-ground = 지상
term-grace = 코요테
term-jump = 점프
term-bounce = 튕김
term-sprung = 용수철
term-fall = 낙하
term-hurt = 부상
term-away = 복귀 중
term-won = 승리
term-stand = 정지
term-walk = 걸음
term-turn = 회전
term-wind-up = 준비
term-hop = 도약
term-charge = 돌진
term-dazed = 기절
term-squashed = 납작
term-moving = 이동
term-playing = 진행
term-over = 종료
term-attack = 공격
term-dash = 대시
term-cheer = 환호
term-flinch = 움찔
term-death = 죽음
term-walk-speed = 걷는 속도
term-rising = 상승 중
term-falling = 하강 중

## What the inspector lists and draws

term-a-sequence-scores = 한 바퀴 점수
term-attack-range = 공격 범위
term-box = 충돌 상자
term-chase-range = 추격 범위
term-colour = 색
term-colours-last = 색 유지 시간
term-cube = 큐브
term-distance = 거리
term-facing = 바라보는 쪽
term-flee-range = 도주 범위
term-give-up-range = 포기 범위
term-head = 머리
term-heading = 진행 방향
term-health = 체력
term-hearts = 하트
term-hero = 주인공
term-ledge-ray = 낭떠러지 감지선
term-length = 길이
term-path = 경로
term-player = 플레이어
term-position = 위치
term-reach = 검 범위
term-round = 라운드
term-sight = 시야
term-clear = 트임
term-blocked = 막힘
term-snake = 뱀
term-speed = 속도
term-streak = 연속 성공
term-target = 목표
term-ticks-a-move = 한 칸당 틱
term-turns = 예약된 방향
term-velocity = 속도
term-way-to-the-apple = 사과까지 가는 길
term-red = 빨강
term-green = 초록
term-blue = 파랑
term-apple = 사과
term-star = 별

## Kinds of monster

term-wanderer = 떠돌이
term-bristler = 가시돌이
term-hopper = 깡충이
term-rammer = 박치기
term-grunt = 졸병
term-runner = 날쌘이
term-spitter = 침뱉이
term-brute = 덩치
term-warlord = 대장
term-coward = 겁쟁이
term-healer = 치유사
term-archer = 궁수
term-bomber = 폭탄병
term-summoner = 소환사

## Looks and their sliders

term-blueprint = 청사진
term-contrast = 고대비
term-crt = 브라운관
term-default = 기본
term-dream = 꿈결
term-handheld = 휴대용 게임기
term-hologram = 홀로그램
term-jelly = 젤리
term-miniature = 미니어처
term-neon = 네온
term-plain = 단순
term-toon = 만화
term-crystal = 수정
term-haze = 아지랑이
term-print = 목판화
term-rain = 빗물
term-tint = 색조
term-bend = 굴절
term-warmth = 온기
term-murk = 탁한 정도
term-carving = 조각 자국
term-pen = 펜 굵기
term-hatching = 빗금
term-set-brightness = 배경 밝기
term-curve = 곡률
term-scan-lines = 주사선
term-fringe = 색 번짐
term-exposure = 노출
term-saturation = 채도
term-wake = 잔상
term-drift = 흐름
term-rows = 세로 해상도
term-dither = 디더링
term-density = 밀도
term-wobble = 출렁임
term-blur = 흐림
term-sharp-band = 초점 폭
term-glow = 빛 번짐
term-tube = 선 굵기
term-ink = 외곽선
term-dots = 망점

## Why a state machine changed its state

reason-a-friend-is-near = 동료가 가까이 있음
reason-a-wall-hides-its-target = 벽이 대상을 가림
reason-ate-every-apple = 사과를 모두 먹음
reason-back-at-the-checkpoint = 체크포인트로 돌아옴
reason-bit-itself = 자기 몸을 물었음
reason-coyote-time-is-up = 코요테 타임이 끝남
reason-cramped-a-walk-is-seconds = 비좁음: { $a }초만 걸을 수 있음
reason-damaged-with-health-left = 피해를 입음, 남은 체력 { $a }
reason-dash-was-pressed = 대시를 누름
reason-distance-under-flee-range = 거리 { $a } < 도주 범위 { $b }
reason-distance-within-attack-range = 거리 { $a } <= 공격 범위 { $b }
reason-distance-within-chase-range = 거리 { $a } <= 추격 범위 { $b }
reason-distance-beyond-attack-range = 거리 { $a } > 공격 범위 { $b }
reason-distance-beyond-chase-range = 거리 { $a } > 추격 범위 { $b }
reason-distance-beyond-give-up-range = 거리 { $a } > 포기 범위 { $b }
reason-falling-fast = 속도 { $a }로 떨어지는 중
reason-fell-in-a-pit-with-left = 구덩이에 빠짐, 남은 하트 { $a }
reason-filled-the-board = 판을 가득 채움
reason-hit-a-rival = 상대와 부딪힘
reason-hit-a-wall = 벽에 부딪힘
reason-hurt-by-a-monster-with-left = 몬스터에게 맞음, 남은 하트 { $a }
reason-hurt-by-spikes-with-left = 가시에 찔림, 남은 하트 { $a }
reason-it-has-waited = 충분히 기다림
reason-it-has-walked = 충분히 걸음
reason-it-turns-at-bay = 궁지에 몰려 돌아섬
reason-jump-pressed = 점프를 누름
reason-knocked-back = 뒤로 밀려남
reason-landed = 착지함
reason-ledge-or-wall = 낭떠러지나 벽
reason-left-behind = 뒤처짐
reason-lost-the-last-heart = 마지막 하트를 잃음
reason-met-a-rival-head-on = 상대와 정면충돌함
reason-no-ally-is-hurt = 다친 아군이 없음
reason-no-ground = 발밑에 땅이 없음
reason-no-ground-ahead = { $a }칸 앞에 땅이 없음
reason-no-health-left = 체력이 바닥남
reason-no-health-left-but-a-friend-stands = 체력이 바닥났지만 동료가 살아 있음
reason-off-the-course = 코스를 벗어남
reason-reached-the-goal = 골에 도착함
reason-recovered = 정신을 차림
reason-rested = 충분히 쉼
reason-revived = 되살아남
reason-safe-at-distance = 거리 { $a }에서 안전함
reason-sees-the-hero-off = { $a }칸 앞에서 주인공을 봄
reason-stomped = 밟힘
reason-stomped-a-monster = 몬스터를 밟음
reason-the-attack-interval-is-not-over = 공격 간격이 아직 남음
reason-the-clock-ran-out = 시간이 다 됨
reason-the-dash-is-over = 대시가 끝남
reason-the-friend-has-gone = 동료가 멀어짐
reason-the-last-alive = 마지막까지 살아남음
reason-the-player-is-dead = 플레이어가 죽음
reason-thought-of-speed = 속도를 정함: { $a }
reason-touched-a-spring = 용수철에 닿음
reason-turned-to-speed = 돌아섬, 속도 { $a }
reason-up-with-the-leader = 선두를 따라잡음
reason-wall = 벽
reason-wound-up = 준비 동작이 끝남
reason-it-starts-here = 여기서 시작함

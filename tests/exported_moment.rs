//! A moment of arena, rebuilt from its inputs.

#[test]
fn arena_classic_at_tick_120() {
    use cubecade::games::arena::Arena;
    use cubecade::games::kit::{Game, Outcome};
    use cubecade::sim::Ticks;

    let given = Arena::given().mode("classic").seed(1);
    let mut game = given.tuning(TUNING).level(LEVEL).script(SCRIPT).start();
    game.run(Ticks(120));

    assert_eq!((game.status().outcome, game.status().score), (Outcome::Playing, 0));
    assert_eq!(game.state("/player/position"), "[3.3310246,1.5]");
    assert_eq!(game.state("/player/health"), "5");
    assert_eq!(game.state("/player/state"), "\"on_foot\"");
    assert_eq!(game.state("/alive"), "1");
    assert_eq!(game.state("/kills"), "0");
    assert_eq!(game.state("/hits_taken"), "2");
    assert_eq!(game.state("/wave"), "0");
    assert_eq!(game.state("/offer"), "[]");
    assert_eq!(game.state("/monsters/0/number"), "0");
    assert_eq!(game.state("/monsters/0/kind"), "\"grunt\"");
    assert_eq!(game.state("/monsters/0/position"), "[4.515788,1.5]");
    assert_eq!(game.state("/monsters/0/health"), "20");
    assert_eq!(game.state("/monsters/0/state"), "\"combat\"");
    assert_eq!(game.digest("/monsters"), "f5b9f7b2f5b344a2");

    const TUNING: &str = "\
arena.player.health = 25
";

    const LEVEL: &str = "\
name: A \"quoted\" \\ name
########
#P....M#
########
";

    const SCRIPT: &str = "\
10 hold right
30 release right
70 tap attack
";
}

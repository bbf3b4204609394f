// A moment of march. Paste it at the end of the file that holds `March`.
#[test]
fn march_classic_at_tick_30() {
    use crate::March;
    use cubecade::games::kit::{Game, Outcome};
    use cubecade::sim::Ticks;

    let given = March::given().mode("classic").seed(1);
    let mut game = given.start();
    game.run(Ticks(30));

    assert_eq!((game.status().outcome, game.status().score), (Outcome::Playing, 0));
    assert_eq!(game.digest("/stones"), "ee3bd4d9e25aea33");
    assert_eq!(game.state("/monsters/0"), "[30,0]");
    assert_eq!(game.state("/monsters/1"), "[30,1]");
    assert_eq!(game.state("/monsters/2"), "[30,2]");
    assert_eq!(game.digest("/monsters"), "5a7afa192813a3f8");
}

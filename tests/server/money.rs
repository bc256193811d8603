//! Money across a crash.

use std::time::Duration;

use rustix::process::Signal;

use crate::support::*;

const PURSE: u32 = 1_000_000;
const WORLD: &str = r#"(name: "The Test Inn", start: "taproom",
    currency: (coins: [(name: "groat", worth: 1)], purse: 1000000),
    prototypes: [(id: "gem", name: "gem")],
    rooms: [(id: "taproom", name: "taproom", farthest: Nearby, things: [
        (id: "stall", name: "stall", fixed: true, shop: (sells: [(thing: "gem", price: 7)], buys: [(thing: "gem", price: 7)])),
    ])])"#;

/// What someone has in money, and in a gem at its price.
fn wealth(client: &mut Client) -> u32 {
    let inventory = client.run("inventory");
    let (_, rest) = inventory.split_once("You have ").unwrap();
    let money: u32 = rest.split(' ').next().unwrap().parse().unwrap();
    money + if inventory.contains("a gem") { 7 } else { 0 }
}

#[test]
fn kill_9_amid_paying_and_shopping_neither_makes_nor_loses_money() {
    let mut server = Server::prepare("", "");
    server.write("world/inn.ron", WORLD);
    server.start();
    let mut clients = ["Ann", "Bob"].map(|name| server.create(name));
    for client in &mut clients {
        client.run("consent accept everyone for pay");
    }
    let mut random = fastrand::Rng::with_seed(9);
    for _ in 0..4 {
        let mut playing = Vec::new();
        for (mut client, payment) in clients.into_iter().zip(["pay bob 3", "pay ann 5"]) {
            assert_has(&client.run(payment), "You pay");
            let round = format!("sell gem\r\n{payment}\r\nbuy gem");
            playing.push(std::thread::spawn(
                move || while client.try_run(&round).is_ok() {},
            ));
        }
        std::thread::sleep(Duration::from_millis(random.u64(20..200)));
        server.stop(Signal::KILL);
        for thread in playing {
            thread.join().unwrap();
        }
        server.start();
        clients = ["Ann", "Bob"].map(|name| server.connect(name));
        assert_eq!(clients.iter_mut().map(wealth).sum::<u32>(), 2 * PURSE);
    }
}

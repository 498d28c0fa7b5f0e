// Producing units.

fn on_offer() {                                                 // WS-36
    let offered = [];
    for building in tokens("my building") { offered += building.spawns; }
    offered
}

fn tiles(card, producer) {                                      // WS-37, WS-R12
    let free = card.fitting("empty");
    let sources = producer | producer.near("my spawn building adjacent");
    let beside = free & card.covering(sources.adjacent());
    if !beside.is_empty || free.is_empty { return beside; }
    free & producer.within(distance(producer, free))
}

fn produce(player, card, producer, tile) {
    player.spawning = true;                                     // WS-28
    producer.produced = true;
    create(card, player, tile);
}

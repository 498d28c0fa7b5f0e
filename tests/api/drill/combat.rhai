fn settle() { destroy("hp_left <= 0"); }

fn resolve(orders) { for order in orders { then_play(order); } }

fn hurt(token, amount) { raise("damaged", token, amount, ()); }

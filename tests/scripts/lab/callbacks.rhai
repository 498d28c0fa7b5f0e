// Each of these divides by every item, so a list that holds 0 makes the callback fail.

fn sorted(items) { items.sort(|a, b| 12 / a - 12 / b); `${items}` }

fn filtered(items) { items.filter(|n| 12 / n > 3) }

fn mapped(items) { items.map(|n| 12 / n) }

fn any_small(items) { items.some(|n| 12 / n > 6) }

fn all_small(items) { items.all(|n| 12 / n > 2) }

fn first_small(items) { items.find(|n| 12 / n > 4) }

fn retained(items) { items.retain(|n| 12 / n > 3); items }

fn without_repeats(items) { items.dedup(|a, b| 12 / a == 12 / b); items }

fn summed(items) { items.reduce(|sum, n| sum + 12 / n, 0) }

const SIZE = 3;
const DOUBLE = SIZE * 2;
const STEPS = [0, 1, 3];
const PRICES = #{ pawn: 1, ox: 4 };
const GRID = [[1, 2], [3, 4]];

fn plain() { SIZE + DOUBLE }

fn by_parameter(SIZE) { SIZE }

fn by_let() { let before = SIZE; let SIZE = 10; SIZE += 1; before * 100 + SIZE }

fn by_inner_let() { let inner = { let SIZE = 10; SIZE }; inner * 100 + SIZE }

fn by_loop() { let sum = 0; for SIZE in [10, 20] { sum += SIZE; } sum * 100 + SIZE }

fn by_callback() { [10, 20].map(|SIZE| SIZE + 1) }

fn not_in_what_is_called(SIZE) { SIZE * 100 + plain() }

fn step(index) { STEPS[index] }

fn steps() { STEPS.len() * 100 + STEPS.len }

fn is_step(number) { STEPS.contains(number) && number in STEPS }

fn long_steps() { STEPS.filter(|step| step > 0) }

fn sum_of_steps() { let sum = 0; for step in STEPS { sum += step; } sum }

fn price(name) { PRICES[name] ?? 0 }

fn price_of_an_ox() { PRICES.ox }

fn priced() { PRICES.keys() }

fn grid(row, column) { GRID[row][column] }

fn changed_copy() { let copy = STEPS; copy.push(9); copy.len * 100 + STEPS.len }

//! Impossible differentials, by linear algebra and one fact: a bijection's input difference is zero
//! exactly when its output difference is. A difference that must be nonzero but is forced to zero
//! proves impossibility. Finding none proves nothing.

use super::ciphers::Shape;
use super::field::Field;
use super::matrix::Matrix;
use crate::jobs;

/// A cell's difference, as coefficients of the unknowns. Unknowns 0 and 1 are α and β.
type Form = Vec<u8>;

/// `0`, `a` (α) or `b` (β) for each cell.
pub type Difference = String;

pub enum Network {
    /// Camellia without FL layers or the last swap, on bytes.
    Feistel(Matrix),
    /// CLEFIA without the last rotation, on words, with any bijections as F.
    Gfn,
    /// The Square family without the last matrix, on bytes.
    Spn(Shape, Matrix),
}

#[derive(Clone)]
struct System {
    field: Field,
    unknowns: usize,
    used: usize,
    /// α, β, the input cells, the output cells, then each bijection's input and output.
    forms: Vec<Form>,
    cells: usize,
}

impl Network {
    fn cells(&self) -> usize {
        match self {
            Self::Feistel(p) => 2 * p.size(),
            Self::Gfn => 4,
            Self::Spn(shape, _) => shape.source.len(),
        }
    }

    /// The inputs and outputs to try: one active byte, or for words every mix of 0, α and β.
    pub fn candidates(&self) -> (Vec<Difference>, Vec<Difference>) {
        let cells = self.cells();
        let single = |symbol| {
            let at = |i| (0..cells).map(|j| if i == j { symbol } else { '0' }).collect();
            (0..cells).map(at).collect()
        };
        let every = |symbols: &[char]| {
            let symbol = |n: usize, place| symbols[n / symbols.len().pow(place) % symbols.len()];
            (1..symbols.len().pow(4)).map(|n| (0..4).map(|i| symbol(n, i)).collect()).collect()
        };
        match self {
            Self::Gfn => (every(&['0', 'a']), every(&['0', 'a', 'b'])),
            _ => (single('a'), single('b')),
        }
    }

    /// The candidates that are impossible over `rounds` rounds.
    pub fn impossible(&self, rounds: usize) -> Vec<(Difference, Difference)> {
        let (inputs, outputs) = self.candidates();
        let system = self.system(rounds);
        let found = jobs::run("impossible differentials", inputs.len(), |i| {
            let mut system = system.clone();
            system.fix(2, &inputs[i]);
            let contradicts = |output: &&Difference| {
                let mut system = system.clone();
                system.fix(2 + system.cells, output);
                system.forms[..2].iter().any(|form| is_zero(form))
            };
            let pair = |output: &Difference| (inputs[i].clone(), output.clone());
            outputs.iter().filter(contradicts).map(pair).collect::<Vec<_>>()
        });
        found.concat()
    }

    fn system(&self, rounds: usize) -> System {
        let cells = self.cells();
        let field = match self {
            Self::Feistel(matrix) | Self::Spn(_, matrix) => matrix.field.clone(),
            Self::Gfn => Field::known(0b11),
        };
        let unknowns = 2 + cells * (rounds + 1);
        let mut system = System { field, unknowns, used: 0, forms: Vec::new(), cells };
        system.forms = (0..2 + cells).map(|_| system.unknown()).collect();
        let mut state = system.forms[2..].to_vec();
        for round in 1..=rounds {
            match self {
                Self::Feistel(p) => {
                    let (left, right) = state.split_at_mut(cells / 2);
                    let y = system.substitute(left);
                    add_product(right, p, &y);
                    state.rotate_left(if round < rounds { cells / 2 } else { 0 });
                }
                Self::Gfn => {
                    for pair in state.chunks_mut(2) {
                        let y = system.substitute(&pair[..1]);
                        system.field.add_multiple(&mut pair[1], 1, &y[0]);
                    }
                    state.rotate_left(usize::from(round < rounds));
                }
                Self::Spn(shape, matrix) => {
                    let y = system.substitute(&state);
                    state = shape.source.iter().map(|&from| y[from].clone()).collect();
                    for column in state.chunks_mut(shape.rows).filter(|_| round < rounds) {
                        let input = column.to_vec();
                        column.fill(vec![0; unknowns]);
                        add_product(column, matrix, &input);
                    }
                }
            }
        }
        system.forms.splice(2 + cells..2 + cells, state);
        system.forms.iter_mut().for_each(|form| form.truncate(system.used));
        system
    }
}

impl System {
    fn unknown(&mut self) -> Form {
        let mut form = vec![0; self.unknowns];
        form[self.used] = 1;
        self.used += 1;
        form
    }

    /// Passes each cell through a bijection.
    fn substitute(&mut self, inputs: &[Form]) -> Vec<Form> {
        let pass = |input: &Form| {
            let output = self.unknown();
            self.forms.extend([input.clone(), output.clone()]);
            output
        };
        inputs.iter().map(pass).collect()
    }

    /// Gives the cells from form `first` on this difference, and draws every consequence.
    fn fix(&mut self, first: usize, difference: &str) {
        for (cell, symbol) in difference.chars().enumerate() {
            let mut equation = self.forms[first + cell].clone();
            if let Some(unknown) = "ab".find(symbol) {
                self.field.add_multiple(&mut equation, 1, &self.forms[unknown]);
            }
            self.make_zero(&equation);
        }
        let mut changed = true;
        while std::mem::take(&mut changed) {
            for i in 2 + 2 * self.cells..self.forms.len() {
                if is_zero(&self.forms[i ^ 1]) && !is_zero(&self.forms[i]) {
                    self.make_zero(&self.forms[i].clone());
                    changed = true;
                }
            }
        }
    }

    fn make_zero(&mut self, equation: &[u8]) {
        let Some(pivot) = equation.iter().rposition(|&x| x != 0) else { return };
        let scale = self.field.inverse(equation[pivot]);
        for form in self.forms.iter_mut().filter(|form| form[pivot] != 0) {
            let factor = self.field.mul(scale, form[pivot]);
            self.field.add_multiple(form, factor, &equation[..=pivot]);
        }
    }
}

fn add_product(sums: &mut [Form], matrix: &Matrix, forms: &[Form]) {
    for (sum, row) in sums.iter_mut().zip(&matrix.rows) {
        row.iter()
            .zip(forms)
            .for_each(|(&entry, form)| matrix.field.add_multiple(sum, entry, form));
    }
}

fn is_zero(form: &[u8]) -> bool {
    form.iter().fold(0, |any, x| any | x) == 0
}

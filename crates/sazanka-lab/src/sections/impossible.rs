//! Impossible differentials.

use super::design::{Design, only_for};
use crate::analysis::ciphers::Cipher;
use crate::analysis::impossible::Network;
use crate::document::{Section, Verdict, row};
use crate::error::{Result, too_large};
use crate::options::Impossible;
use crate::paper;

const MOST_ROUNDS: usize = 24;
const LISTED: usize = 16;
/// Pairs times forms times unknowns: a few seconds' copying.
const MOST_WORK: usize = 1_000_000_000;

pub fn section(options: &Impossible) -> Result<Section> {
    let cipher = options.cipher;
    let has_matrix = !options.diffusion.matrices.is_empty();
    only_for(
        has_matrix,
        "--matrix",
        cipher != Cipher::Clefia,
        "the byte-wise searches, not CLEFIA's",
    )?;
    let Design { mut matrices, shape, original } = Design::new(cipher, &options.diffusion)?;
    let (network, scope) = match shape {
        Some(shape) => (
            Network::Spn(shape, matrices.remove(0)),
            "single bytes, without the last round's matrix",
        ),
        None if cipher == Cipher::Clefia => {
            (Network::Gfn, "words of 0, a or b, without the last rotation")
        }
        None => (
            Network::Feistel(matrices.remove(0)),
            "single bytes, without FL layers or the last swap",
        ),
    };
    let (inputs, outputs) = network.candidates();
    let tried = inputs.len() * outputs.len();
    let mut found = Vec::new();
    for rounds in 1..=options.rounds.unwrap_or(MOST_ROUNDS) {
        if tried * 2 * (inputs[0].len() * options.rounds.unwrap_or(rounds)).pow(2) > MOST_WORK {
            return too_large(format!(
                "{tried} pairs over so many rounds; give a smaller --rounds"
            ));
        }
        found.push(network.impossible(rounds));
        if options.rounds.is_none() && found[rounds - 1].is_empty() {
            break;
        }
    }
    let mut section =
        Section::new("impossible", format!("Impossible differentials: {}", cipher.name()));
    let counts = (1..).zip(&found).map(|(rounds, pairs)| {
        row("rounds", rounds).put("impossible", pairs.len()).put("tried", tried)
    });
    section.table("rounds", format!("{}: {scope}", cipher.name()), counts);
    let Some(last) = found.iter().rposition(|pairs| !pairs.is_empty()) else { return Ok(section) };
    let (longest, pairs) = (last + 1, &found[last]);
    // A search that was cut short says nothing about the longest.
    let comparable = original && longest < found.len();
    let summary = row("rounds", longest);
    let summary = match (cipher, paper::camellia::IMPOSSIBLE_ROUNDS) {
        (Cipher::Camellia, cited) if comparable && longest > cited => {
            summary.judged(cited, Verdict::Stronger)
        }
        (Cipher::Camellia, cited) => summary.against(comparable.then_some(cited)),
        (Cipher::Clefia, _) => {
            summary.against(comparable.then_some(paper::clefia::IMPOSSIBLE_ROUNDS))
        }
        _ => summary,
    };
    section.table(
        "longest",
        "The longest found",
        [summary.put("count", pairs.len()).put("all", serde_json::json!(pairs)).json_only()],
    );
    let listed = pairs.iter().take(LISTED).map(|(input, output)| {
        let claim = paper::clefia::IMPOSSIBLE.iter().find(|claim| comparable && claim.0 == input);
        row("input", input.as_str())
            .put("output", output.as_str())
            .against(claim.map(|claim| claim.1))
    });
    let title = format!(
        "{} of those {}; a and b are any nonzero differences",
        LISTED.min(pairs.len()),
        pairs.len()
    );
    section.table("examples", title, listed);
    Ok(section)
}

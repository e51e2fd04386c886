//! The project's speed goals, each a ratio between two figures of one run.

use crate::case::Op::*;
use crate::case::*;
use crate::measure::{Results, Who};
use crate::peers::Peer;
use crate::plan;
use sazanka::Backend;

pub struct Target {
    pub case: Case,
    pub who: Who,
    pub rival_case: Case,
    /// `None` for whichever peer is fastest.
    rival: Option<Who>,
    pub at_least: f64,
}

impl Target {
    fn new(case: Case, at_least: f64, rival: Option<Who>, rival_case: Case) -> Self {
        Self { case, who: Who::Ours, rival_case, rival, at_least }
    }

    /// The rival and our speed over theirs, if both were measured.
    pub fn outcome(&self, results: &Results) -> Option<(Who, f64)> {
        let rival = self.rival.or_else(|| results.best_peer(self.rival_case))?;
        Some((rival, results.speed(self.case, self.who)? / results.speed(self.rival_case, rival)?))
    }
}

pub fn all() -> Vec<Target> {
    let peer = |peer| Some(Who::Peer(peer));
    let (gcrypt, openssl) = (peer(Peer::Gcrypt), peer(Peer::OpenSsl));
    let bulk = |cipher, op| Case::new(cipher, op, BULK);
    let camellia = |op| bulk(CAMELLIA_128, op);
    let like_for_like = |case, at_least, rival| Target::new(case, at_least, rival, case);
    // Where libgcrypt has no vector code, its fastest comparable mode stands in.
    let against_cbc = |case, at_least| Target::new(case, at_least, gcrypt, camellia(CbcDecrypt));
    let against_ctr = |case, at_least| Target::new(case, at_least, gcrypt, camellia(Ctr));
    let [panama, seal, open] = plan::STREAMS;

    let mut targets = vec![
        like_for_like(camellia(Ctr), 1.6, gcrypt),
        against_cbc(camellia(EcbEncrypt), 1.55),
        against_cbc(camellia(CbcDecrypt), 1.55),
        against_cbc(camellia(CfbDecrypt), 1.3),
        against_cbc(Case::new(CAMELLIA_128, Xts, SECTOR), 1.25),
        like_for_like(camellia(Gcm), 1.55, gcrypt),
        like_for_like(camellia(Ocb), 1.2, gcrypt),
        like_for_like(camellia(CbcEncrypt), 0.8, gcrypt),
        like_for_like(camellia(CbcEncrypt), 0.75, openssl),
        like_for_like(plan::rekey(CAMELLIA_128), 0.7, openssl),
        like_for_like(camellia(ManyCbc), 5.0, openssl),
        like_for_like(camellia(ManyCmac), 5.0, openssl),
        Target {
            who: Who::OursOn(Backend::Portable),
            ..like_for_like(camellia(EcbEncrypt), 1.0, peer(Peer::RustCrypto))
        },
        against_ctr(bulk(CLEFIA_128, EcbEncrypt), 1.1),
        against_ctr(bulk(RIJNDAEL_256, EcbEncrypt), 2.5),
        against_ctr(bulk(SQUARE, EcbEncrypt), 1.2),
        against_ctr(bulk(BKSQ_96, EcbEncrypt), 0.9),
        against_ctr(panama, 2.3),
        against_ctr(seal, 2.4),
        against_ctr(open, 1.5),
        like_for_like(bulk(AES_128, Ctr), 0.85, openssl),
    ];
    for cipher in [CAMELLIA_128, CLEFIA_128, AES_128, RIJNDAEL_256, SQUARE, BKSQ_96] {
        let (decrypt, encrypt) = (bulk(cipher, EcbDecrypt), bulk(cipher, EcbEncrypt));
        targets.push(Target::new(decrypt, 0.85, Some(Who::Ours), encrypt));
    }
    for (size, at_least) in [(512, 1.2), (256, 1.0), (128, 1.0), (64, 1.0)] {
        let short = plan::PARALLEL.map(|op| Case::new(CAMELLIA_128, op, Size(size)));
        targets.extend(short.map(|case| like_for_like(case, at_least, None)));
    }
    targets
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_full_run_measures_both_sides_of_every_target() {
        let cases = crate::plan::all();
        for target in super::all() {
            assert!(cases.contains(&target.case), "{}", target.case);
            assert!(cases.contains(&target.rival_case), "{}", target.rival_case);
        }
    }
}

use serde_json::json;

use crate::{column, json, near};

#[test]
fn the_best_forgery_is_within_the_bound() {
    let found = json("multi-s01 forgery --words 3 --quick");
    let rows = found["forgeries"].as_array().unwrap();
    let same_length: Vec<_> = rows.iter().filter(|row| row["forgery"] == "same length").collect();
    assert_eq!(same_length.len(), 3);
    // A forger picks a polynomial with as many roots, among the 15 values of A, as there are words.
    for (row, words) in same_length.into_iter().zip(1..) {
        near(&row["worst"], f64::from(words) / 15.0, 1e-4);
    }
    // A shorter one must guess S, and can at best be sure of R.
    for row in rows.iter().filter(|row| row["forgery"] == "shorter, S independent") {
        assert!((1.0 / 256.0..=1.0 / 16.0).contains(&row["worst"].as_f64().unwrap()), "{row}");
    }
    assert_eq!(found["caveat"][0]["chance"], 1.0);
}

#[test]
fn theta_gives_table_6() {
    let rows = &json("multi-s01 theta")["theta"];
    assert_eq!(rows[4]["counts"], "4:119 6:561 8:1071 10:578 12:51");
    assert_eq!(rows[15]["counts"], "11:85 13:51");
    let verdict = |weight| if matches!(weight, 15 | 16) { "erratum" } else { "match" };
    assert_eq!(column(rows, "counts_verdict"), json!((0..18).map(verdict).collect::<Vec<_>>()));
}

/// Daemen's thesis: a difference weighs its own weight plus its count of 001, and a mask its
/// weight plus its count of odd runs of ones. All ones weighs 16.
#[test]
fn gamma_follows_its_closed_forms() {
    let rows = &json("multi-s01 gamma")["gamma"];
    let least = |cost: &dyn Fn(u32) -> u32| {
        let mut least = [u32::MAX; 17];
        for x in 1..(1_u32 << 17) - 1 {
            let entry = &mut least[x.count_ones() as usize - 1];
            *entry = (x.count_ones() + cost(x)).min(*entry);
        }
        least[16] = 16;
        json!(least.map(|weight| -i64::from(weight)))
    };
    let turn = |x: u32, by: u32| (x << by | x >> (17 - by)) % (1 << 17);
    assert_eq!(column(rows, "log2_dp"), least(&|x| (x & !turn(x, 1) & !turn(x, 2)).count_ones()));
    assert_eq!(column(rows, "log2_lp"), least(&|x| x.count_ones() % 2));
}

#[test]
fn the_linear_bias_is_half_the_printed_one() {
    let found = json("multi-s01 bias --quick");
    let best = &found["approximation"][0];
    assert_eq!(best["output_bits"], json!(["9.0", "10.0", "11.0", "12.0", "15.0"]));
    assert_eq!(best["input_bits"], json!(["12.19", "13.23", "14.29"]));
    near(&best["measured_probability"], 0.5625, 0.005);
    assert_eq!(column(&found["bias"], "log2"), json!([-4.0, -3.0, -190.0, 388.0]));
}

#[test]
fn the_toy_generators_fall() {
    let rows = &json("multi-s01 toys --quick")["toys"];
    assert_eq!((&rows[0]["result"], &rows[3]["result"]), (&json!(21), &json!(100)));
    near(&rows[1]["result"], 0.75, 0.005);
    near(&rows[2]["result"], 0.5625, 0.005);
}

#[test]
fn the_statistical_tests_pass_panama_and_catch_a_biased_generator() {
    let found = json("multi-s01 statistics --streams 100 --log-bits 17 --control biased");
    let rows = found["tests"].as_array().unwrap();
    assert_eq!(rows.len(), 9);
    for row in rows {
        let count = |value: &serde_json::Value| value.as_u64().unwrap();
        assert!(count(&row["panama"]) <= count(&row["plausible"][1]), "{row}");
        assert!(count(&row["control"]) > 90, "{row}");
    }
    assert_eq!((&rows[0]["control"], &rows[0]["plausible"]), (&json!(100), &json!([0, 13])));
    // With no failure in n trials, the interval starts at the n-th root of 0.025.
    near(&rows[0]["control_ci95"][0], 0.025_f64.powf(0.01), 1e-3);
    near(&found["longest_run"][0]["panama"], 29.0, 6.0);
}
